; Intrinsics on integers and floats.

; CASE valid
define void @f(i16 %x, <2 x float> %v) {
  call i16 @llvm.bswap(i16 %x)
  call i2 @llvm.scmp(i16 %x, i16 1)
  call i16 @llvm.umul.fix(i16 %x, i16 1, i32 16)
  call i16 @llvm.smul.fix(i16 %x, i16 1, i32 15)
  call <2 x i64> @llvm.lrint(<2 x float> %v)
  call <2 x i1> @llvm.is.fpclass(<2 x float> %v, i32 1023)
  call float @llvm.experimental.constrained.fadd(float 1.0, float 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call i1 @llvm.experimental.constrained.fcmps(float 1.0, float 1.0, metadata !"uno", metadata !"fpexcept.strict")
  call float @llvm.experimental.constrained.trunc(float 1.0, metadata !"fpexcept.strict")
  call double @llvm.experimental.constrained.fpext(float 1.0, metadata !"fpexcept.strict")
  call <2 x i8> @llvm.vp.fptosi(<2 x float> %v, <2 x i1> poison, i32 2)
  ret void
}

; CASE bswap-width
define void @f() {
  call i24 @llvm.bswap(i24 1)
  ret void
}

; CASE three-way-compare-width
define void @f() {
  call i1 @llvm.ucmp(i8 1, i8 2)
  ret void
}

; CASE intrinsic-lanes
define void @f() {
  call <2 x i8> @llvm.ucmp(i8 1, i8 2)
  ret void
}

; CASE intrinsic-lanes
define void @f() {
  call <2 x i64> @llvm.llround(<3 x float> poison)
  ret void
}

; CASE intrinsic-immediate
define void @f() {
  call i16 @llvm.sdiv.fix(i16 1, i16 1, i32 16)
  ret void
}

; CASE intrinsic-immediate
define void @f() {
  call i1 @llvm.is.fpclass(float 1.0, i32 1024)
  ret void
}

; CASE rounding-mode
define void @f() {
  call half @llvm.fptrunc.round(float 1.0, metadata !"round.dynamic")
  ret void
}

; CASE rounding-mode
define void @f() {
  call float @llvm.experimental.constrained.sqrt(float 1.0, metadata !"round.up", metadata !"fpexcept.strict")
  ret void
}

; CASE exception-behaviour
define void @f() {
  call float @llvm.experimental.constrained.ceil(float 1.0, metadata !{})
  ret void
}

; CASE intrinsic-predicate
define void @f() {
  call i1 @llvm.experimental.constrained.fcmp(float 1.0, float 1.0, metadata !"true", metadata !"fpexcept.strict")
  ret void
}

; CASE intrinsic-lanes
define void @f() {
  call <2 x i64> @llvm.experimental.constrained.lround(<2 x float> poison, metadata !"fpexcept.strict")
  ret void
}

; CASE intrinsic-conversion
define void @f() {
  call double @llvm.experimental.constrained.fptrunc(float 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret void
}

; CASE intrinsic-conversion
define void @f() {
  call <2 x i8> @llvm.vp.zext(<2 x i16> poison, <2 x i1> poison, i32 2)
  ret void
}

; CASE intrinsic-predicate
define void @f() {
  call <2 x i1> @llvm.vp.icmp(<2 x i8> poison, <2 x i8> poison, metadata !"oeq", <2 x i1> poison, i32 2)
  ret void
}
