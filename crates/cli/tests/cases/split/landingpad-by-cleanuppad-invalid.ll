; about: An unwind edge into a landingpad has been split with a cleanuppad and cleanupret.
; right: The module is invalid: only an invoke's unwind edge may enter a landingpad block.
; llvm22: right - `opt-22 -disable-output -passes=verify` rejects the cleanupret.
; expect: invalid
; REFUSE: opt-22 -disable-output
; REFUSE: split -b done --at 0

declare void @step(i32)
declare void @note(i32)
declare i32 @__gxx_personality_v0(...)

define void @bad_split() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @step(i32 1) to label %next unwind label %pad

next:
  invoke void @step(i32 2) to label %done unwind label %edge

edge:
  %tok = cleanuppad within none []
  cleanupret from %tok unwind label %pad

pad:
  %exn = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exn

done:
  ret void
}
