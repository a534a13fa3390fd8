; about: Two calls differ in a deopt bundle operand that is a constant in only one arm.
; right: A constant bundle operand has to stay constant whichever arm holds it; two variable operands may be merged.
; llvm22: wrong - `opt-22 -S -passes='simplifycfg<sink-common-insts>'` sinks the call in @const_in_left, turning the constant 7 into a phi that still verifies; the other two functions are handled correctly.
; expect: valid
; expect: sunk @const_in_left 0
; expect: sunk @const_in_right 0
; expect: sunk @both_variable 1
; RUN: sink
; DIFFER: sink --apply != opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false

declare void @mark_left()
declare void @mark_right()
declare void @poll()

define void @const_in_left(i1 %c, i32 %state) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  call void @poll() [ "deopt"(i32 7) ]
  br label %join

right:
  call void @mark_right()
  call void @poll() [ "deopt"(i32 %state) ]
  br label %join

join:
  ret void
}

define void @const_in_right(i1 %c, i32 %state) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  call void @poll() [ "deopt"(i32 %state) ]
  br label %join

right:
  call void @mark_right()
  call void @poll() [ "deopt"(i32 7) ]
  br label %join

join:
  ret void
}

define void @both_variable(i1 %c, i32 %s0, i32 %s1) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  call void @poll() [ "deopt"(i32 %s0) ]
  br label %join

right:
  call void @mark_right()
  call void @poll() [ "deopt"(i32 %s1) ]
  br label %join

join:
  ret void
}
