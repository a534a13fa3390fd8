; about: The arms end in an xor that differs in both operands, or in just one.
; right: Two new phis for one instruction is legal but unprofitable; one new phi is accepted.
; llvm22: right - `opt-22 -S -passes='simplifycfg<sink-common-insts>'` sinks only in @one_phi.
; expect: valid
; expect: sunk @two_phis 0
; expect: sunk @one_phi 1
; RUN: sink
; SAME: opt -S -passes=sink-common == opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false

declare void @mark_left()
declare void @mark_right()

define i32 @two_phis(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  %l = xor i32 %x, 85
  br label %join

right:
  call void @mark_right()
  %r = xor i32 %y, 51
  br label %join

join:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  ret i32 %v
}

define i32 @one_phi(i1 %c, i32 %x) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  %l = xor i32 %x, 85
  br label %join

right:
  call void @mark_right()
  %r = xor i32 %x, 51
  br label %join

join:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  ret i32 %v
}
