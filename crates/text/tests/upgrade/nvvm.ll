declare float @llvm.nvvm.fabs.f(float)
declare float @llvm.nvvm.ex2.approx.ftz.f(float)
declare i16 @llvm.nvvm.fmax.bf16(i16, i16)
declare ptr addrspace(3) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3), i32)
declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.1d(ptr addrspace(3), ptr addrspace(3), ptr, i32, i16, i64, i1, i1)
declare i32 @llvm.nvvm.popc.i(i32)

define void @arithmetic(i32 %x, i64 %y, i16 %h, float %f) {
  %a = call i32 @llvm.nvvm.brev32(i32 %x)
  %b = call i32 @llvm.nvvm.clz.ll(i64 %y)
  %c = call i32 @llvm.nvvm.popc.ll(i64 %y)
  %d = call i32 @llvm.nvvm.abs.i(i32 %b)
  %e = call i32 @llvm.nvvm.max.ui(i32 %c, i32 %d)
  %g = tail call i32 @llvm.nvvm.max.ui(i32 %e, i32 1)
  %i = call i64 @llvm.nvvm.min.ll(i64 %y, i64 1)
  %j = call i32 @llvm.nvvm.abs.bf16x2(i32 %x)
  %k = call i16 @llvm.nvvm.fmax.bf16(i16 %h, i16 %h)
  %l = call float @llvm.nvvm.h2f(i16 %k)
  %m = call float @llvm.nvvm.fabs.f(float %l)
  %n = call float @llvm.nvvm.ex2.approx.ftz.f(float %m)
  %o = call float @llvm.nvvm.tanh.approx.f32(float %n)
  %p = call i32 @llvm.nvvm.bitcast.f2i(float %o)
  %q = call i64 @llvm.nvvm.rotate.right.b64(i64 %i, i32 %p)
  %r = call i64 @llvm.nvvm.rotate.b64(i64 %q, i32 3)
  %s = call i64 @llvm.nvvm.swap.lo.hi.b64(i64 %r)
  ret void
}

define void @memory(ptr %p, ptr addrspace(3) %shared, i32 %x) {
  %a = call float @llvm.nvvm.atomic.load.add.f32.p0(ptr %p, float 1.0)
  %b = call i32 @llvm.nvvm.atomic.load.inc.32.p0(ptr %p, i32 %x)
  %c = call ptr @llvm.nvvm.ptr.shared.to.gen.p0.p3(ptr addrspace(3) %shared)
  %d = call i32 @llvm.nvvm.ldg.global.i.i32.p0(ptr %c, i32 4)
  %e = call ptr addrspace(3) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) %shared, i32 %d)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.1d(ptr addrspace(3) %e, ptr addrspace(3) %shared, ptr %p, i32 0, i16 0, i64 0, i1 false, i1 true)
  call void @llvm.nvvm.barrier0()
  call void @llvm.nvvm.barrier(i32 1, i32 %x)
  call void @llvm.nvvm.barrier.sync(i32 2)
  %f = call i32 @llvm.nvvm.barrier0.popc(i32 %x)
  %g = call i32 @llvm.nvvm.barrier0.and(i32 1)
  ret void
}

@texture = addrspace(1) global i64 0

define i32 @kernel(ptr byval(i32) %a, i32 %b) "nvvm.maxntid"="2, 3" {
  ret i32 0
}

!nvvm.annotations = !{!0, !0, !1, !2, !3, !4}
!0 = !{ptr @arithmetic, !"kernel", i32 1, !"reqntidz", i32 4, !"unknown", i32 1}
!1 = !{ptr @kernel, !"maxntidx", i32 8, !"align", i32 8, !"align", i32 131088, !"grid_constant", !{i32 1}}
!2 = !{ptr @memory, !"cluster_max_blocks", i32 2, !"maxnreg", i32 32, !"cluster_dim_y", i32 5, !"kernel", i32 0}
!3 = !{ptr addrspace(1) @texture, !"texture", i32 1}
!4 = !{null, !"kernel", i32 1}
