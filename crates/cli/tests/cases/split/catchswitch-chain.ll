; about: A phi in a catchswitch block takes a value along the unwind edge of another catchswitch.
; right: Neither catchswitch block can hold an ordinary instruction and that edge takes no plain block, so the store must go earlier or the phi must stay.
; llvm22: crash - `opt-22 -S -passes=reg2mem` aborts with 'Broken module found' because %cs.in no longer comes first in its block.
; expect: valid
; RUN: pads
; FAIL: split -b outer --at 1
; FAIL: split -b inner --edge-to outer
; REFUSE: probe split-edge nested inner outer
; SAME: split -b inner --edge-to inner.catch == probe split-edge nested inner inner.catch

declare void @step(i32)
declare void @note(i32)
declare i32 @__CxxFrameHandler3(...)

define void @nested() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @step(i32 1) to label %next unwind label %outer

next:
  invoke void @step(i32 2) to label %done unwind label %inner

inner:
  %cs.in = catchswitch within none [label %inner.catch] unwind label %outer

inner.catch:
  %pad.in = catchpad within %cs.in [ptr null, i32 64, ptr null]
  catchret from %pad.in to label %done

outer:
  %stage = phi i32 [ 1, %entry ], [ 2, %inner ]
  %cs.out = catchswitch within none [label %outer.catch] unwind to caller

outer.catch:
  %pad.out = catchpad within %cs.out [ptr null, i32 64, ptr null]
  call void @note(i32 %stage) [ "funclet"(token %pad.out) ]
  catchret from %pad.out to label %done

done:
  ret void
}
