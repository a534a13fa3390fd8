; Roots, barriers and statepoints.
declare i1 @callee(i8)

; CASE valid
define void @f(ptr addrspace(1) %p) gc "statepoint-example" {
  %root = alloca ptr
  call void @llvm.gcroot(ptr %root, ptr null)
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i1 (i8)) @callee, i32 1, i32 0, i8 7, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %p, i8 0)]
  call i1 @llvm.experimental.gc.result(token %token)
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token %token, i32 0, i32 0)
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token poison, i32 0, i32 0)
  ret void
}

; CASE valid
define void @f(ptr addrspace(1) %p) gc "statepoint-example" personality ptr @callee {
  %token = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i1 (i8)) @callee, i32 1, i32 0, i8 7, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %p, i8 0)] to label %done unwind label %pad
pad:
  %caught = landingpad token cleanup
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token %caught, i32 0, i32 0)
  br label %done
done:
  ret void
}

; CASE gc-missing
define void @f(ptr %p) {
  call ptr @llvm.gcread(ptr %p, ptr %p)
  ret void
}

; CASE gcroot-arguments
define void @f() gc "statepoint-example" {
  %root = alloca i8
  call void @llvm.gcroot(ptr %root, ptr null)
  ret void
}

; CASE intrinsic-needs-elementtype
define void @f(ptr addrspace(1) %p) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr @callee, i32 1, i32 0, i8 7, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %p, i8 0)]
  ret void
}

; CASE statepoint-memory
define void @f(ptr addrspace(1) %p) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i1 (i8)) @callee, i32 1, i32 0, i8 7, i32 0, i32 0) memory(read)
  ret void
}

; CASE statepoint-arguments
define void @f(ptr addrspace(1) %p) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i1 (i8)) @callee, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %p, i8 0)]
  ret void
}

; CASE statepoint-arguments
define void @f(ptr addrspace(1) %p) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i1 (i8)) @callee, i32 1, i32 0, i16 7, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %p, i8 0)]
  ret void
}

; CASE statepoint-arguments
define void @f(ptr addrspace(1) %p) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i1 (i8)) @callee, i32 1, i32 0, i8 7, i32 0, i32 1, i8 0) ["gc-live"(ptr addrspace(1) %p, i8 0)]
  ret void
}

; CASE statepoint-use
define void @f(ptr addrspace(1) %p) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i1 (i8)) @callee, i32 1, i32 0, i8 7, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %p, i8 0)]
  call i1 @callee(i8 0) ["deopt"(token %token)]
  ret void
}

; CASE gc-token
define void @f() gc "statepoint-example" {
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token none, i32 0, i32 0)
  ret void
}

; CASE gc-result-type
define void @f(ptr addrspace(1) %p) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i1 (i8)) @callee, i32 1, i32 0, i8 7, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %p, i8 0)]
  call i8 @llvm.experimental.gc.result(token %token)
  ret void
}

; CASE gc-relocate-index
define void @f(ptr addrspace(1) %p) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i1 (i8)) @callee, i32 1, i32 0, i8 7, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %p, i8 0)]
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token %token, i32 0, i32 2)
  ret void
}

; CASE gc-relocate-type
define void @f(ptr addrspace(1) %p) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i1 (i8)) @callee, i32 1, i32 0, i8 7, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %p, i8 0)]
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token %token, i32 0, i32 1)
  ret void
}

; CASE gc-relocate-type
define void @f(ptr addrspace(1) %p) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i1 (i8)) @callee, i32 1, i32 0, i8 7, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %p, i8 0)]
  call ptr @llvm.experimental.gc.relocate(token %token, i32 0, i32 0)
  ret void
}

; CASE gc-unknown
define void @f(ptr addrspace(1) %p) gc "home-made" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(i64 0, i32 0, ptr elementtype(i1 (i8)) @callee, i32 1, i32 0, i8 7, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %p, i8 0)]
  call ptr addrspace(1) @llvm.experimental.gc.relocate(token %token, i32 0, i32 0)
  ret void
}
