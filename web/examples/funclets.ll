; Windows exception handling. %dispatch holds
; only its catchswitch, so it has no place
; where code could be inserted.

declare void @may_throw()
declare void @work()
declare i32 @__CxxFrameHandler3(...)

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @may_throw() to label %second unwind label %dispatch
second:
  invoke void @may_throw() to label %done unwind label %cleanup
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  call void @work() [ "funclet"(token %catch) ]
  catchret from %catch to label %done
cleanup:
  %clean = cleanuppad within none []
  call void @work() [ "funclet"(token %clean) ]
  cleanupret from %clean unwind to caller
done:
  ret void
}
