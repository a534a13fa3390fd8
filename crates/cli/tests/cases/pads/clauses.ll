; A landing pad's clauses, and the blocks that only it leads to.
; RUN: pads

@int = external constant ptr

declare void @work()
declare i32 @__gxx_personality_v0(...)

define void @f() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @work() to label %done unwind label %pad
pad:
  %exn = landingpad { ptr, i32 } cleanup catch ptr @int filter [1 x ptr] [ptr @int]
  br label %handler
handler:
  invoke void @work() to label %done unwind label %terminate
terminate:
  %any = landingpad { ptr, i32 } catch ptr null
  unreachable
done:
  ret void
}
