declare void @takes_error(ptr swifterror)
declare void @takes(ptr)

; CASE alloca-type
define void @f() {
  %a = alloca target("amdgcn.named.barrier", 0)
  ret void
}

; CASE gep-source-type
%opaque = type opaque
define void @f(ptr %p) {
  %a = getelementptr %opaque, ptr %p
  ret void
}

; CASE atomic-type
define void @f(ptr %p) {
  %a = load atomic { i32 }, ptr %p acquire, align 4
  ret void
}

; CASE atomic-type
define void @f(ptr %p) {
  %a = cmpxchg ptr %p, float 0.0, float 1.0 monotonic monotonic
  ret void
}

; CASE atomic-size
define void @f(ptr %p) {
  store atomic i24 0, ptr %p release, align 4
  ret void
}

; CASE atomic-size
define void @f(ptr %p) {
  %a = atomicrmw xchg ptr %p, i1 true monotonic
  ret void
}

; CASE valid
define void @f(ptr %p) {
  %a = load atomic <2 x float>, ptr %p acquire, align 8
  ret void
}

; CASE ptrtoaddr-width
define void @f(ptr %p) {
  %a = ptrtoaddr ptr %p to i32
  ret void
}

; CASE ptrtoaddr-width
@a = global i32 ptrtoaddr (ptr @takes to i32)

; CASE swifterror-alloca
define void @f() {
  %e = alloca swifterror i32
  ret void
}

; CASE swifterror-alloca
define void @f() {
  %e = alloca swifterror ptr, i32 2
  ret void
}

; CASE swifterror-use
define void @f(ptr swifterror %e) {
  %s = select i1 true, ptr %e, ptr null
  ret void
}

; CASE swifterror-use
define void @f(ptr swifterror %e) {
  store ptr %e, ptr null
  ret void
}

; CASE swifterror-use
define void @f() {
  %e = alloca swifterror ptr
  call void @takes(ptr %e)
  ret void
}

; CASE swifterror-argument
define void @f() {
  %e = alloca ptr
  call void @takes_error(ptr %e)
  ret void
}

; CASE swifterror-argument
define void @f(ptr %p) {
  call void @takes_error(ptr %p)
  ret void
}

; CASE valid
define void @f(ptr swifterror %e) {
  store ptr null, ptr %e
  call void @takes_error(ptr %e)
  %v = load ptr, ptr %e
  ret void
}
