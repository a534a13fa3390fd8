; LIT: --lens sink

; LLVM 22 refuses the calls while %constant is first. The stores then sink into a new block, whose
; predecessors are the other way round, and there it merges the calls too.
define void @f(i32 %which, ptr %callee, i64 %key, ptr %p) {
entry:
  switch i32 %which, label %join [ i32 3, label %variable  i32 7, label %constant ]
variable:
  call void %callee() [ "ptrauth"(i32 0, i64 %key) ]
  store i8 0, ptr %p
  br label %join
constant:
  call void %callee() [ "ptrauth"(i32 0, i64 2) ]
  store i8 0, ptr %p
  br label %join
join:
  ret void
}
