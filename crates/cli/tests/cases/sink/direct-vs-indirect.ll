; about: The arms call different targets, so sinking would need a phi of callees.
; right: A direct call is never made indirect; calls that are all indirect already may merge.
; llvm22: right - `opt-22 -S -passes='simplifycfg<sink-common-insts>'` sinks only in @two_indirect.
; expect: valid
; expect: sunk @two_direct 0
; expect: sunk @one_direct 0
; expect: sunk @two_indirect 1
; RUN: sink
; SAME: opt -S -passes=sink-common == opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false

declare void @mark_left()
declare void @mark_right()
declare i32 @grow(i32)
declare i32 @shrink(i32)

define i32 @two_direct(i1 %c, i32 %x) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  %l = call i32 @grow(i32 %x)
  br label %join

right:
  call void @mark_right()
  %r = call i32 @shrink(i32 %x)
  br label %join

join:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  ret i32 %v
}

define i32 @one_direct(i1 %c, i32 %x, ptr %f) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  %l = call i32 %f(i32 %x)
  br label %join

right:
  call void @mark_right()
  %r = call i32 @shrink(i32 %x)
  br label %join

join:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  ret i32 %v
}

define i32 @two_indirect(i1 %c, i32 %x, ptr %f, ptr %g) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  %l = call i32 %f(i32 %x)
  br label %join

right:
  call void @mark_right()
  %r = call i32 %g(i32 %x)
  br label %join

join:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  ret i32 %v
}
