; The type of an intrinsic that is called.

; CASE valid
declare ptr @llvm.ctpop.unused(i8)
define void @f() {
  ret void
}

; CASE intrinsic-result-type
declare float @llvm.ctpop.f32(float)
define void @f() {
  call float @llvm.ctpop.f32(float 1.0)
  ret void
}

; CASE intrinsic-parameter-type
declare i8 @llvm.umin.i8(i8, i16)
define void @f() {
  call i8 @llvm.umin.i8(i8 1, i16 1)
  ret void
}

; CASE intrinsic-parameter-type
declare <2 x i1> @llvm.is.fpclass.v2f32(<2 x float>, i8)
define void @f() {
  call <2 x i1> @llvm.is.fpclass.v2f32(<2 x float> poison, i8 1)
  ret void
}

; CASE intrinsic-result-type
declare i1 @llvm.is.fpclass.v2f32(<2 x float>, i32)
define void @f() {
  call i1 @llvm.is.fpclass.v2f32(<2 x float> poison, i32 1)
  ret void
}

; CASE intrinsic-parameter-count
declare void @llvm.trap(i8)
define void @f() {
  call void @llvm.trap(i8 1)
  ret void
}

; CASE intrinsic-variadic
declare void @llvm.trap(...)
define void @f() {
  call void (...) @llvm.trap()
  ret void
}

; CASE intrinsic-variadic
declare void @llvm.localescape()
define void @f() {
  call void @llvm.localescape()
  ret void
}
