; about: Calls with a swifterror argument, first on one shared slot and then on two different slots.
; right: The shared-slot calls merge with a phi for the integer; the two-slot calls stay apart.
; llvm22: right - `opt-22 -S -passes='simplifycfg<sink-common-insts>'` sinks only in @same_slot.
; expect: valid
; expect: sunk @same_slot 1
; expect: sunk @two_slots 0
; RUN: sink
; SAME: opt -S -passes=sink-common == opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false

declare void @mark_left()
declare void @mark_right()
declare swiftcc void @may_fail(i32, ptr swifterror)

define swiftcc void @same_slot(i1 %c, ptr swifterror %err) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  call swiftcc void @may_fail(i32 1, ptr swifterror %err)
  br label %join

right:
  call void @mark_right()
  call swiftcc void @may_fail(i32 2, ptr swifterror %err)
  br label %join

join:
  ret void
}

define swiftcc void @two_slots(i1 %c, ptr swifterror %err) {
entry:
  %local = alloca swifterror ptr, align 8
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  call swiftcc void @may_fail(i32 1, ptr swifterror %err)
  br label %join

right:
  call void @mark_right()
  call swiftcc void @may_fail(i32 1, ptr swifterror %local)
  br label %join

join:
  ret void
}
