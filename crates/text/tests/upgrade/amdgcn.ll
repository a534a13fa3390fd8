declare i32 @llvm.amdgcn.atomic.inc.i32.p0(ptr, i32, i32, i32, i1)
declare i64 @llvm.amdgcn.atomic.dec.i64.p3(ptr addrspace(3), i64, i32, i32, i1)
declare <2 x i16> @llvm.amdgcn.ds.fadd.v2bf16(ptr addrspace(3), <2 x i16>)
declare float @llvm.amdgcn.global.atomic.fadd.f32.p1.f32(ptr addrspace(1), float)
declare float @llvm.amdgcn.flat.atomic.fmin.num.f32.p0(ptr, float)
declare i32 @llvm.amdgcn.alignbit(i32, i32, i32)
declare half @llvm.amdgcn.ldexp.f16(half, i32)

define <2 x i16> @f(ptr %flat, ptr addrspace(1) %global, ptr addrspace(3) %local, <2 x i16> %v, <8 x i32> %m, i1 %unknown) {
  %a = call i32 @llvm.amdgcn.atomic.inc.i32.p0(ptr %flat, i32 1, i32 2, i32 0, i1 false)
  %b = call i64 @llvm.amdgcn.atomic.dec.i64.p3(ptr addrspace(3) %local, i64 1, i32 0, i32 0, i1 %unknown)
  %c = call <2 x i16> @llvm.amdgcn.ds.fadd.v2bf16(ptr addrspace(3) %local, <2 x i16> %v)
  %d = call float @llvm.amdgcn.global.atomic.fadd.f32.p1.f32(ptr addrspace(1) %global, float 1.0)
  %e = call double @llvm.amdgcn.flat.atomic.fmax.f64.p0(ptr %flat, double 1.0)
  %f = call float @llvm.amdgcn.flat.atomic.fmin.num.f32.p0(ptr %flat, float %d)
  %g = call i32 @llvm.amdgcn.atomic.cond.sub.u32.p1(ptr addrspace(1) %global, i32 %a)
  %i = tail call i32 @llvm.amdgcn.alignbit(i32 %a, i32 %g, i32 3)
  %j = call half @llvm.amdgcn.ldexp.f16(half 1.0, i32 %i)
  %k = tail call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x64.iu8.v8i32.v8i32(i1 false, <8 x i32> %m, i1 true, <8 x i32> %m, <8 x i32> %m, i1 false, i1 true) nounwind, !note !{}
  %l = call <8 x i32> @llvm.amdgcn.swmmac.i32.16x16x128.iu8.v8i32.v8i32.v8i32.i32(i1 false, <8 x i32> %k, i1 false, <8 x i32> %m, <8 x i32> %m, i32 0, i1 false, i1 false)
  ret <2 x i16> %c
}
