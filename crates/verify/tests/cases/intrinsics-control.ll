; Intrinsics that depend on the code around them.
declare void @callee(ptr)

; CASE valid
define i8 @f(ptr %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 8), "nonnull"(ptr %p), "cold"(), "ignore"(), "anything"()]
  %token = call token @llvm.call.preallocated.setup(i32 1)
  %arg = call ptr @llvm.call.preallocated.arg(token %token, i32 0) preallocated(i8)
  call void @callee(ptr preallocated(i8) %arg) ["preallocated"(token %token)]
  %result = call i8 (...) @llvm.experimental.deoptimize() ["deopt"()]
  ret i8 %result
}

; CASE assume-condition
define void @f(i1 %c) {
  call void @llvm.assume(i1 %c) ["cold"()]
  ret void
}

; CASE assume-bundle-tag
define void @f() {
  call void @llvm.assume(i1 true) ["anything"()]
  ret void
}

; CASE assume-bundle-inputs
define void @f(ptr %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p)]
  ret void
}

; CASE assume-bundle-inputs
define void @f(ptr %p, i64 %n) {
  call void @llvm.assume(i1 true) ["dereferenceable_or_null"(ptr %p, i64 %n)]
  ret void
}

; CASE scope-declaration
define void @f() {
  call void @llvm.experimental.noalias.scope.decl(metadata !{})
  ret void
}

; CASE deopt-bundle-missing
define void @f() {
  call void (i1, ...) @llvm.experimental.guard(i1 true)
  ret void
}

; CASE deoptimize-return
define i8 @f() {
  call i8 (...) @llvm.experimental.deoptimize() ["deopt"()]
  ret i8 0
}

; CASE deoptimize-convention
declare i8 @llvm.experimental.deoptimize.i8(...)
declare swiftcc i16 @llvm.experimental.deoptimize.i16(...)

; CASE patchpoint-result
define void @f() {
  call anyregcc { i8 } (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint(i64 0, i32 0, ptr null, i32 0)
  ret void
}

; CASE valid
define void @f() {
  %out = callbr i8 asm "", "=r,!i"() to label %direct [label %indirect]
indirect:
  call i8 @llvm.callbr.landingpad(i8 %out)
  ret void
direct:
  ret void
}

; CASE callbr-landingpad
define void @f() {
  %out = callbr i8 asm "", "=r,!i"() to label %direct [label %indirect]
direct:
  call i8 @llvm.callbr.landingpad(i8 %out)
  ret void
indirect:
  ret void
}

; CASE coroutine-info
@info = global [1 x ptr] [ptr @f]
define void @f() {
  call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @info)
  ret void
}

; CASE exception-token
define void @f() {
  call i32 @llvm.eh.exceptioncode(token none)
  ret void
}

; CASE intrinsic-metadata
define void @f() {
  call void @llvm.reloc.none(metadata !{})
  ret void
}

; CASE preallocated-index
define void @f() {
  %token = call token @llvm.call.preallocated.setup(i32 1)
  %arg = call ptr @llvm.call.preallocated.arg(token %token, i32 1) preallocated(i8)
  call void @callee(ptr preallocated(i8) %arg) ["preallocated"(token %token)]
  ret void
}

; CASE preallocated-type
define void @f() {
  %token = call token @llvm.call.preallocated.setup(i32 1)
  %arg = call ptr @llvm.call.preallocated.arg(token %token, i32 0)
  call void @callee(ptr preallocated(i8) %arg) ["preallocated"(token %token)]
  ret void
}

; CASE preallocated-token
define void @f() {
  %arg = call ptr @llvm.call.preallocated.arg(token none, i32 0) preallocated(i8)
  ret void
}

; CASE preallocated-use
define void @f() {
  %token = call token @llvm.call.preallocated.setup(i32 1)
  %arg = call ptr @llvm.call.preallocated.arg(token %token, i32 0) preallocated(i8)
  call void @callee(ptr preallocated(i8) %arg) ["preallocated"(token %token)]
  call void @callee(ptr preallocated(i8) %arg) ["preallocated"(token %token)]
  ret void
}

; CASE preallocated-count
define void @f() {
  %token = call token @llvm.call.preallocated.setup(i32 2)
  %arg = call ptr @llvm.call.preallocated.arg(token %token, i32 0) preallocated(i8)
  call void @callee(ptr preallocated(i8) %arg) ["preallocated"(token %token)]
  ret void
}
