; A constant in an operand bundle has to stay a constant, so nothing may sink.
; LLVM 22 asks only %right's call, and sinks it with a phi of 7 and %x. The result verifies.

declare void @callee()

define void @f(i1 %c, i32 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @callee() [ "deopt"(i32 7) ]
  br label %join
right:
  call void @callee() [ "deopt"(i32 %x) ]
  br label %join
join:
  ret void
}
