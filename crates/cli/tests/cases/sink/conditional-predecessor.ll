; A join with two unconditional predecessors and a conditional one.
; Right, and what LLVM 22.1.8 does:
;   @may_trap      the udiv sinks into a new %join.sink.split, and %r becomes
;                  [ 0, %entry ], [ %m, %join.sink.split ]
;   @speculatable  nothing sinks: an add alone does not pay for the new block
; expect: sunk @may_trap 1
; expect: sunk @speculatable 0
; RUN: sink
; SAME: opt -S -passes=sink-common == opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false

declare void @mark(i32)

define i32 @may_trap(i32 %s, i32 %a, i32 %b, i32 %d) {
entry:
  call void @mark(i32 0) nomerge
  switch i32 %s, label %join [ i32 0, label %left
                               i32 3, label %right ]
left:
  call void @mark(i32 1) nomerge
  %l = udiv i32 %a, %d
  br label %join
right:
  call void @mark(i32 2) nomerge
  %m = udiv i32 %b, %d
  br label %join
join:
  %r = phi i32 [ 0, %entry ], [ %l, %left ], [ %m, %right ]
  call void @mark(i32 3) nomerge
  ret i32 %r
}

define i32 @speculatable(i32 %s, i32 %a, i32 %b, i32 %d) {
entry:
  call void @mark(i32 0) nomerge
  switch i32 %s, label %join [ i32 0, label %left
                               i32 3, label %right ]
left:
  call void @mark(i32 1) nomerge
  %l = add i32 %a, %d
  br label %join
right:
  call void @mark(i32 2) nomerge
  %m = add i32 %b, %d
  br label %join
join:
  %r = phi i32 [ 0, %entry ], [ %l, %left ], [ %m, %right ]
  call void @mark(i32 3) nomerge
  ret i32 %r
}
