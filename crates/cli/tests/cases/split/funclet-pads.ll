; Splitting around catchswitch, catchpad and cleanuppad.
; Right, and what LLVM 22.1.8 does (`probe MODE FILE f ...`):
;   split or split-fuzz, handler 1 or cleanup 1   valid; split-fuzz adds no back edge
;   split-preds of dispatch, handler or cleanup   refused
;   split-edge second cleanup                     refused (a critical edge into a pad)
;   split-edge dispatch handler                   valid; the catchpad moves up into
;                                                 the new %handler.split
; Index 0 of any of the three pad blocks is illegal, so %dispatch has no split point.
; LLVM does not check: the result fails verification (probe exits with 3).
; RUN: pads
; SAME: split -f f -b handler --at 1 == probe split f handler 1
; SAME: split -f f -b cleanup --at 1 == probe split f cleanup 1
; SAME: split -f f -b handler --at 1 --back-edge == probe split-fuzz f handler 1
; SAME: split -f f -b cleanup --at 1 --back-edge == probe split-fuzz f cleanup 1
; SAME: split -f f -b dispatch --edge-to handler == probe split-edge f dispatch handler
; SAME: split -f f -b handler --edge-to done == probe split-edge f handler done
; FAIL: split -f f -b dispatch --preds entry
; FAIL: split -f f -b handler --preds dispatch
; FAIL: split -f f -b cleanup --preds second
; FAIL: split -f f -b second --edge-to cleanup
; FAIL: split -f f -b entry --edge-to dispatch
; FAIL: split -f f -b dispatch --at 0
; FAIL: split -f f -b handler --at 0
; FAIL: split -f f -b cleanup --at 0
; REFUSE: probe split-preds f cleanup second
; REFUSE: probe split-edge f entry dispatch
; REFUSE: probe split f dispatch 0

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
