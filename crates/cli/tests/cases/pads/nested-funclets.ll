; A `catchret` goes on in the funclet around its `catchswitch`, and two funclets may share a block.
; RUN: pads

declare void @work()
declare i32 @__CxxFrameHandler3(...)

define void @f(i1 %c) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %cleanup
cleanup:
  %clean = cleanuppad within none []
  invoke void @work() [ "funclet"(token %clean) ] to label %finish unwind label %dispatch
dispatch:
  %switch = catchswitch within %clean [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  br i1 %c, label %handled, label %trap
handled:
  catchret from %catch to label %caught
caught:
  br i1 %c, label %finish, label %trap
finish:
  cleanupret from %clean unwind to caller
trap:
  unreachable
done:
  ret void
}

define void @no_pads() {
  ret void
}
