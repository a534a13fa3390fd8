; about: Both arms end in inline assembly with an immediate operand.
; right: Neither pair sinks: an immediate cannot be a phi, and SimplifyCFG refuses all inline assembly, even identical copies.
; llvm22: right - `opt-22 -S -passes='simplifycfg<sink-common-insts>'` leaves both pairs in place.
; expect: valid
; expect: sunk @immediates 0
; expect: sunk @identical 0
; RUN: sink
; SAME: opt -S -passes=sink-common == opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false

declare void @mark_left()
declare void @mark_right()

define void @immediates(i1 %c) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  call void asm sideeffect "int $0", "i"(i32 3)
  br label %join

right:
  call void @mark_right()
  call void asm sideeffect "int $0", "i"(i32 4)
  br label %join

join:
  ret void
}

define void @identical(i1 %c) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  call void asm sideeffect "int $0", "i"(i32 3)
  br label %join

right:
  call void @mark_right()
  call void asm sideeffect "int $0", "i"(i32 3)
  br label %join

join:
  ret void
}
