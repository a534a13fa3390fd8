; about: Two indirect calls each carry a !callees list.
; right: The call sinks, and the best result keeps the union of the lists: @red, @green and @blue.
; llvm22: missed - `opt-22 -S -passes='simplifycfg<sink-common-insts>'` sinks the call but drops !callees, which is safe and loses information.
; expect: valid
; expect: sunk @dispatch 1
; RUN: sink
; SAME: opt -S -passes=sink-common == opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false

declare void @mark_left()
declare void @mark_right()
declare void @red()
declare void @green()
declare void @blue()

define void @dispatch(i1 %c, ptr %f) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  call void %f(), !callees !0
  br label %join

right:
  call void @mark_right()
  call void %f(), !callees !1
  br label %join

join:
  ret void
}

!0 = !{ptr @red, ptr @green}
!1 = !{ptr @green, ptr @blue}
