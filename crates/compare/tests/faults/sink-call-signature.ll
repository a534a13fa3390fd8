; A variadic call may pass its arguments otherwise than a plain one, so nothing may sink.
; LLVM 22 compares only the operands' types, and keeps %right's call for both.

define void @f(i1 %c, ptr %callee) {
entry:
  br i1 %c, label %left, label %right
left:
  call void (...) %callee(double 1.0)
  br label %join
right:
  call void %callee(double 1.0)
  br label %join
join:
  ret void
}
