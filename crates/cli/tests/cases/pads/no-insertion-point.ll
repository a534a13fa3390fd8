; about: A boolean phi lives in a catchswitch block and is later used under a negation.
; right: The module is valid, and there is no insertion point after %late, so a rewrite needing one must give up.
; llvm22: crash - `opt-22 -S -passes=instcombine` dies with a segmentation fault.
; expect: valid
; RUN: pads --json

declare void @step(i32)
declare i32 @__CxxFrameHandler3(...)

define i1 @which_threw(i32 %x) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @step(i32 1) to label %next unwind label %dispatch

next:
  invoke void @step(i32 2) to label %done unwind label %dispatch

dispatch:
  %late = phi i1 [ false, %entry ], [ true, %next ]
  %cs = catchswitch within none [label %handler] unwind to caller

handler:
  %pad = catchpad within %cs [ptr null, i32 64, ptr null]
  catchret from %pad to label %caught

caught:
  %small = icmp ult i32 %x, 10
  %both = and i1 %late, %small
  %neither = xor i1 %both, true
  ret i1 %neither

done:
  ret i1 false
}
