declare void @g(...)
declare void @takes(ptr)

; CASE call-convention
define void @f(ptr %p) {
  call amdgpu_kernel void %p()
  ret void
}

; CASE call-alignment
define void @f(ptr %p) {
  call void %p(<2147483649 x i16> poison)
  ret void
}

; CASE call-attribute
define void @f() {
  call void @takes(ptr null) speculatable
  ret void
}

; CASE call-attribute
define void @f() {
  call void @takes(ptr null) preallocated(i8)
  ret void
}

; CASE call-attribute
define void @f() {
  %x = call i32 @llvm.smax.i32(i32 immarg 1, i32 2)
  ret void
}

; CASE intrinsic-only-type
define void @f(ptr %p) {
  call void %p(token none)
  ret void
}

; CASE intrinsic-only-type
define void @f(ptr %p) {
  %t = call token %p()
  ret void
}

; CASE intrinsic-call-type
declare void @llvm.trap()
define void @f() {
  call void @llvm.trap(i32 0)
  ret void
}

; CASE intrinsic-address
declare void @llvm.trap()
define void @f() {
  call void @takes(ptr @llvm.trap)
  ret void
}

; CASE intrinsic-address
declare void @llvm.trap()
@table = global [1 x ptr] [ptr @llvm.trap]

; CASE intrinsic-invoked
define void @f() personality ptr null {
  invoke void @llvm.trap() to label %a unwind label %b
a:
  ret void
b:
  %e = landingpad i32 cleanup
  ret void
}

; CASE immarg-not-constant
define void @f(i1 %c) {
  %r = call i32 @llvm.abs.i32(i32 1, i1 %c)
  ret void
}

; CASE immarg-not-constant
define void @f() {
  %r = call i32 @llvm.abs.i32(i32 1, i1 poison)
  ret void
}

; CASE immarg-out-of-range
declare void @llvm.unknown(i8 immarg range(i8 -2, 2))
define void @f() {
  call void @llvm.unknown(i8 2)
  ret void
}

; CASE valid
declare void @llvm.unknown(i8 immarg range(i8 -2, 2))
define void @f() {
  call void @llvm.unknown(i8 -2)
  ret void
}

; CASE amx-constant
define void @f() {
  call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr null, i64 0, x86_amx undef)
  ret void
}

; CASE inalloca-argument
define void @f() {
  %a = alloca i32
  call void @takes(ptr inalloca(i32) %a)
  ret void
}

; CASE preallocated-argument
define void @f(ptr %p) {
  call void @takes(ptr preallocated(i32) %p)
  ret void
}

; CASE attribute-position
define void @f(ptr %p) {
  call void (...) @g(ptr sret(i32) %p)
  ret void
}

; CASE attribute-position
define void @f(ptr %p) {
  call void (...) @g(ptr inalloca(i32) %p, i32 0)
  ret void
}

; CASE attribute-type
define void @f() {
  call void (...) @g(i32 nonnull 0)
  ret void
}

; CASE attribute-repeated
define void @f(ptr %p) {
  call void (...) @g(ptr nest %p, ptr nest %p)
  ret void
}

; CASE asm-indirect-operand
define void @f() {
  call void asm "", "=*m"(i32 0)
  ret void
}

; CASE asm-elementtype
define void @f(ptr %p) {
  call void asm "", "=*m"(ptr %p)
  ret void
}

; CASE asm-elementtype
define void @f(ptr %p) {
  call void asm "", "r"(ptr elementtype(i32) %p)
  ret void
}

; CASE asm-labels
define void @f() {
  call void asm "", "!i"()
  ret void
}

; CASE asm-labels
define void @f() {
  callbr void asm "", ""() to label %a [label %b]
a:
  ret void
b:
  unreachable
}

; CASE callbr-callee
define void @f() {
  callbr void asm unwind "", "!i"() to label %a [label %b]
a:
  ret void
b:
  unreachable
}

; CASE callbr-callee
define void @f() {
  callbr void @takes(ptr null) to label %a [label %b]
a:
  ret void
b:
  unreachable
}

; CASE valid
define void @f(i1 %c) {
  callbr void @llvm.amdgcn.kill(i1 %c) to label %a [label %b]
a:
  ret void
b:
  unreachable
}

; CASE bundle-repeated
define void @f(ptr %p) {
  call void %p() [ "deopt"(), "deopt"(i32 1) ]
  ret void
}

; CASE valid
define void @f(ptr %p) {
  call void %p() [ "mine"(), "mine"(i32 1) ]
  ret void
}

; CASE bundle-inputs
define void @f(ptr %p) {
  call void %p() [ "funclet"(token none) ]
  ret void
}

; CASE bundle-inputs
define void @f(ptr %p) {
  call void %p() [ "kcfi"(i64 1) ]
  ret void
}

; CASE bundle-inputs
define void @f(ptr %p) {
  call void %p() [ "ptrauth"(i32 1) ]
  ret void
}

; CASE bundle-inputs
define void @f(ptr %p) {
  call void %p() [ "ptrauth"(i32 1, i32 2) ]
  ret void
}

; CASE bundle-inputs
define void @f(ptr %p) {
  call void %p() [ "preallocated"(token none) ]
  ret void
}

; CASE bundle-inputs
define void @f(ptr %p) {
  %r = call ptr %p() [ "clang.arc.attachedcall"(ptr @takes) ]
  ret void
}

; CASE bundle-callee
define void @f() {
  call void @takes(ptr null) [ "ptrauth"(i32 1, i64 2) ]
  ret void
}

; CASE bundle-callee
declare ptr @objc_claimAutoreleasedReturnValue(ptr)
define void @f(ptr %p) {
  call void %p() [ "clang.arc.attachedcall"(ptr @objc_claimAutoreleasedReturnValue) ]
  ret void
}

; CASE valid
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
define void @f(ptr %p) {
  %r = call ptr %p() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
  ret void
}

; CASE musttail-asm
define void @f() {
  musttail call void asm "", ""()
  ret void
}

; CASE musttail-convention
define void @f(ptr %p) {
  musttail call fastcc void %p(ptr %p)
  ret void
}

; CASE musttail-type
define void @f(ptr %p) {
  musttail call void %p()
  ret void
}

; CASE valid
define tailcc void @f(ptr %p) {
  musttail call tailcc void %p()
  ret void
}

; CASE musttail-attribute
define void @f(ptr %p) {
  musttail call void %p(ptr inreg %p)
  ret void
}

; CASE musttail-attribute
define void @f(ptr byval(i32) align 4 %p) {
  musttail call void %p(ptr byval(i32) align 8 %p)
  ret void
}

; CASE musttail-attribute
define tailcc void @f(ptr %p) {
  musttail call tailcc void %p(ptr inreg %p)
  ret void
}

; CASE musttail-return
define void @f(ptr %p) {
  musttail call void %p(ptr %p)
  unreachable
}

; CASE musttail-return
define ptr @f(ptr %p) {
  %r = musttail call ptr %p(ptr %p)
  ret ptr %p
}

; CASE valid
define ptr @f(ptr %p) {
  %r = musttail call ptr %p(ptr %p)
  %s = bitcast ptr %r to ptr
  ret ptr %s
}
