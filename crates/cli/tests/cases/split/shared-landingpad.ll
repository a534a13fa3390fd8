; about: Two invokes share one landing pad, so both unwind edges are critical.
; right: No plain block fits on those edges; a split must give each new block its own landingpad and join them with a phi.
; llvm22: right - `opt-22 -S -passes=break-crit-edges` declines to split either edge.
; expect: valid
; FAIL: split -b entry --edge-to pad --json
; REFUSE: probe split-edge two_throwers entry pad
; SAME: split -b pad --preds entry == probe split-preds two_throwers pad entry

declare void @step(i32)
declare void @note(i32)
declare i32 @__gxx_personality_v0(...)

define void @two_throwers() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @step(i32 1) to label %next unwind label %pad

next:
  invoke void @step(i32 2) to label %done unwind label %pad

pad:
  %stage = phi i32 [ 1, %entry ], [ 2, %next ]
  %exn = landingpad { ptr, i32 } cleanup
  call void @note(i32 %stage)
  resume { ptr, i32 } %exn

done:
  ret void
}
