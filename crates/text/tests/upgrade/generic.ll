; Generic intrinsics whose name or parameters have changed.
declare i32 @llvm.ctlz.i32(i32)
declare i8 @llvm.cttz.i8(i8)
declare i64 @llvm.objectsize.i64.p0i8(i8*, i1)
declare i32 @llvm.objectsize.i32.p0(ptr, i1, i1)
declare i1 @llvm.coro.end(ptr, i1)
declare ptr @llvm.ptr.annotation.p0i8(ptr, ptr, ptr, i32)
declare void @llvm.var.annotation(ptr, ptr, ptr, i32)
declare i32 @llvm.flt.rounds()
declare ptr @llvm.invariant.group.barrier(ptr)
declare void @llvm.stackprotectorcheck(ptr)
declare void @llvm.memcpy.p0i8.p0i8.i32(ptr, ptr, i32, i32, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i32, i1)

define void @scalars(i32 %x, ptr %p) {
  %a = tail call i32 @llvm.ctlz.i32(i32 %x)
  %b = call i64 @llvm.objectsize.i64.p0i8(i8* %p, i1 true)
  %c = call i32 @llvm.objectsize.i32.p0(ptr %p, i1 false, i1 true)
  call i1 @llvm.coro.end(ptr null, i1 false)
  %d = call ptr @llvm.ptr.annotation.p0i8(ptr %p, ptr null, ptr null, i32 %a)
  call void @llvm.var.annotation(ptr %d, ptr null, ptr null, i32 %c)
  %e = tail call i32 @llvm.flt.rounds()
  %f = tail call nonnull ptr @llvm.invariant.group.barrier(ptr %p)
  call void @llvm.stackprotectorcheck(ptr %f)
  tail call void @llvm.memcpy.p0i8.p0i8.i32(ptr nonnull align 8 %p, ptr %d, i32 %e, i32 0, i1 false) nounwind
  call void @llvm.memcpy.p0i8.p0i8.i32(ptr %p, ptr %d, i32 1, i32 4, i1 zeroext true), !note !{}
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %b, i32 16, i1 false)
  ret void
}

define void @lifetimes(ptr %p) {
  %slot = alloca i32
  %far = alloca i32, addrspace(5)
  %same = getelementptr i8, ptr %slot, i32 0
  %near = addrspacecast ptr addrspace(5) %far to ptr
  tail call void @llvm.lifetime.start.p0(i64 4, ptr nonnull %same), !note !{}
  call void @llvm.lifetime.start.p0(i64 4, ptr %near)
  call void @llvm.lifetime.start.p0(i64 4, ptr %p)
  call void @llvm.lifetime.end.p0(i64 4, ptr %near)
  call void @llvm.lifetime.end.p0(i64 4, ptr %slot)
  ret void
dead:
  %ring = getelementptr i8, ptr %ring, i32 0
  call void @llvm.lifetime.end.p0(i64 4, ptr %ring)
  ret void
}

declare void @llvm.lifetime.start.p0(i64, ptr)
declare <4 x i32> @llvm.masked.load.v4i32.p0v4i32(ptr, i32, <4 x i1>, <4 x i32>)
declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, i32, <4 x i1>)
declare <4 x float> @llvm.masked.gather.v4f32(<4 x ptr>, i32, <4 x i1>, <4 x float>)
declare <4 x i32> @llvm.vector.splice.v4i32(<4 x i32>, <4 x i32>, i32)
declare i32 @llvm.experimental.vector.reduce.add.i32.v4i32(<4 x i32>)
declare float @llvm.experimental.vector.reduce.v2.fadd.f32.v4f32(float, <4 x float>)
declare <2 x i32> @llvm.experimental.vector.extract.v2i32.v4i32(<4 x i32>, i64)
declare i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32>, <4 x i1>, i32)

define void @vectors(ptr %p, <4 x ptr> %ps, <4 x i1> %m) {
  %a = tail call <4 x i32> @llvm.masked.load.v4i32.p0v4i32(ptr nonnull %p, i32 1, <4 x i1> %m, <4 x i32> undef) nounwind, !note !{}
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %a, ptr %p, i32 8, <4 x i1> %m)
  %b = call fast <4 x float> @llvm.masked.gather.v4f32(<4 x ptr> %ps, i32 0, <4 x i1> %m, <4 x float> poison)
  call void @llvm.masked.scatter.v4f32.v4p0(<4 x float> %b, <4 x ptr> %ps, i32 2, <4 x i1> %m)
  %c = call <4 x i32> @llvm.vector.splice.v4i32(<4 x i32> %a, <4 x i32> %a, i32 -4)
  %d = call <4 x i32> @llvm.vector.splice.v4i32(<4 x i32> %a, <4 x i32> %c, i32 3)
  %e = call i32 @llvm.experimental.vector.reduce.add.i32.v4i32(<4 x i32> %d)
  %f = call fast float @llvm.experimental.vector.reduce.v2.fadd.f32.v4f32(float 0.0, <4 x float> %b)
  %g = call <2 x i32> @llvm.experimental.vector.extract.v2i32.v4i32(<4 x i32> %a, i64 2)
  %h = call <4 x i32> @llvm.experimental.stepvector.v4i32()
  ret void
}
