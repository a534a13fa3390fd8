; Intrinsics on memory, pointers and the stack frame.

; CASE valid
@local = thread_local global i8 0
define void @f(ptr %p, ...) {
  %slot = alloca i8
  call void @llvm.lifetime.start(ptr %slot)
  call void @llvm.lifetime.end(ptr poison)
  call void (...) @llvm.localescape(ptr null, ptr %slot)
  call ptr @llvm.localrecover(ptr @f, ptr %p, i32 1)
  call void @llvm.memset.element.unordered.atomic(ptr align 4 %p, i8 0, i32 8, i32 4)
  call ptr @llvm.ptrmask(ptr %p, i64 -8)
  call ptr @llvm.threadlocal.address(ptr @local)
  call ptr @llvm.invariant.start(i64 -1, ptr %p)
  call void @llvm.va_start(ptr %p)
  ret void
}

; CASE lifetime-object
define void @f(ptr %p) {
  call void @llvm.lifetime.start(ptr %p)
  ret void
}

; CASE atomic-element-size
define void @f(ptr %p) {
  call void @llvm.memset.element.unordered.atomic(ptr align 4 %p, i8 0, i32 6, i32 3)
  ret void
}

; CASE atomic-element-alignment
define void @f(ptr %p) {
  call void @llvm.memcpy.element.unordered.atomic(ptr align 4 %p, ptr align 2 %p, i32 8, i32 4)
  ret void
}

; CASE memset-pattern
define void @f(ptr %p) {
  call void @llvm.experimental.memset.pattern(ptr %p, target("x") poison, i32 1, i1 false)
  ret void
}

; CASE ptrmask-types
define void @f(ptr %p) {
  call ptr @llvm.ptrmask(ptr %p, i32 1)
  ret void
}

; CASE ptrmask-types
define void @f() {
  call i64 @llvm.ptrmask(i64 0, i64 1)
  ret void
}

; CASE intrinsic-immediate
define void @f(ptr %p) {
  call void @llvm.prefetch(ptr %p, i32 0, i32 4, i32 1)
  ret void
}

; CASE intrinsic-immediate
define void @f(ptr %p) {
  call ptr @llvm.invariant.start(i64 -2, ptr %p)
  ret void
}

; CASE intrinsic-address-space
define void @f() {
  call ptr addrspace(1) @llvm.thread.pointer()
  ret void
}

; CASE threadlocal-global
define void @f() {
  call ptr @llvm.threadlocal.address(ptr @f)
  ret void
}

; CASE dynamic-area-offset-width
define void @f() {
  call i32 @llvm.get.dynamic.area.offset()
  ret void
}

; CASE stackprotector-slot
define void @f(ptr %p) {
  call void @llvm.stackprotector(ptr null, ptr %p)
  ret void
}

; CASE intrinsic-needs-elementtype
define void @f(ptr %p) {
  call i32 @llvm.arm.strex(i32 0, ptr %p)
  ret void
}

; CASE localescape-place
define void @f() {
  br label %next
next:
  call void (...) @llvm.localescape()
  ret void
}

; CASE localescape-alloca
define void @f(i32 %n) {
  %slot = alloca i8, i32 %n
  call void (...) @llvm.localescape(ptr %slot)
  ret void
}

; CASE localescape-repeated
define void @f() {
  call void (...) @llvm.localescape()
  call void (...) @llvm.localescape()
  ret void
}

; CASE localrecover-function
define void @f(ptr %p) {
  call ptr @llvm.localrecover(ptr %p, ptr %p, i32 0)
  ret void
}

; CASE localrecover-index
define void @f(ptr %p) {
  call ptr @llvm.localrecover(ptr @f, ptr %p, i32 0)
  ret void
}

; CASE va-start-caller
define void @f(ptr %p) {
  call void @llvm.va_start(ptr %p)
  ret void
}

; CASE trampoline-function
define void @f(ptr %p) {
  call void @llvm.init.trampoline(ptr %p, ptr %p, ptr null)
  ret void
}
