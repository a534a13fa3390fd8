; Intrinsics on whole vectors and on matrices.

; CASE valid
define void @f(<4 x i8> %v, <vscale x 2 x i8> %s, ptr %p) vscale_range(2) {
  call <4 x i8> @llvm.vector.extract(<vscale x 2 x i8> %s, i64 8)
  call <4 x i8> @llvm.vector.insert(<4 x i8> %v, <2 x i8> poison, i64 2)
  call <vscale x 2 x i8> @llvm.vector.splice.left(<vscale x 2 x i8> %s, <vscale x 2 x i8> %s, i32 3)
  call <4 x i8> @llvm.vector.splice.right(<4 x i8> %v, <4 x i8> %v, i32 4)
  call <4 x i8> @llvm.matrix.multiply(<2 x i8> poison, <2 x i8> poison, i32 2, i32 1, i32 2)
  call void @llvm.matrix.column.major.store(<4 x i8> %v, ptr %p, i64 2, i1 false, i32 2, i32 2)
  call i8 @llvm.vector.reduce.fmaximum(<4 x i8> %v)
  ret void
}

; CASE intrinsic-element-type
define void @f() {
  call float @llvm.vector.reduce.add(<2 x float> poison)
  ret void
}

; CASE intrinsic-element-type
define void @f() {
  call i8 @llvm.vector.reduce.fadd(i8 0, <4 x i8> poison)
  ret void
}

; CASE intrinsic-element-type
define void @f() {
  call <2 x i4> @llvm.stepvector()
  ret void
}

; CASE intrinsic-element-type
define void @f() {
  call <4 x i8> @llvm.get.active.lane.mask(i32 0, i32 1)
  ret void
}

; CASE intrinsic-element-type
define void @f() {
  call <2 x i16> @llvm.vector.extract(<4 x i8> poison, i64 0)
  ret void
}

; CASE subvector-index
define void @f() {
  call <2 x i8> @llvm.vector.extract(<4 x i8> poison, i64 1)
  ret void
}

; CASE subvector-overrun
define void @f() {
  call <4 x i8> @llvm.vector.insert(<4 x i8> poison, <3 x i8> poison, i64 3)
  ret void
}

; CASE splice-offset
define void @f() vscale_range(2) {
  call <4 x i8> @llvm.vector.splice.left(<4 x i8> poison, <4 x i8> poison, i32 4)
  ret void
}

; CASE splice-offset
define void @f() {
  call <4 x i8> @llvm.experimental.vp.splice(<4 x i8> poison, <4 x i8> poison, i32 -5, <4 x i1> poison, i32 1, i32 1)
  ret void
}

; CASE intrinsic-lanes
define void @f() {
  call <3 x i8> @llvm.vector.partial.reduce.add(<3 x i8> poison, <4 x i8> poison)
  ret void
}

; CASE intrinsic-lanes
define void @f() {
  call <4 x i1> @llvm.experimental.vector.match(<4 x i8> poison, <vscale x 2 x i8> poison, <4 x i1> poison)
  ret void
}

; CASE intrinsic-immediate
define void @f() {
  call i32 @llvm.experimental.get.vector.length(i64 1, i32 0, i1 true)
  ret void
}

; CASE matrix-shape
define void @f() {
  call <4 x i8> @llvm.matrix.transpose(<4 x i8> poison, i32 2, i32 3)
  ret void
}

; CASE matrix-stride
define void @f() {
  call <4 x i8> @llvm.matrix.column.major.load(ptr null, i64 1, i1 false, i32 2, i32 2)
  ret void
}
