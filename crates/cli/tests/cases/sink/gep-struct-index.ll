; GEP indices at and behind a struct field.
; %right is the first predecessor of %join, so it holds the first candidate.
; Right: @field_differs never sinks, since a field number must be a constant. The
; other two differ in an array index, which may legally become a phi; LLVM's rule
; is stricter and pins every constant index from the first struct field on.
; LLVM 22.1.8: keeps @field_differs and @constant_first, but sinks @constant_second
; (`i64 %i.sink`), since it applies the rule to the first candidate only. That
; result is valid and correct, only dependent on arm order. Checking every
; candidate (llvm-project PR 217372) would keep all three.
; expect: sunk @field_differs 0
; expect: sunk @constant_first 0
; expect: sunk @constant_second 0
; RUN: sink
; DIFFER: sink --apply != opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false

%record = type { i32, [4 x i32] }

declare void @mark(i32)

define ptr @field_differs(i1 %c, ptr %p) {
entry:
  call void @mark(i32 0) nomerge
  br i1 %c, label %left, label %right
left:
  call void @mark(i32 1) nomerge
  %l = getelementptr %record, ptr %p, i64 0, i32 0
  br label %join
right:
  call void @mark(i32 2) nomerge
  %m = getelementptr %record, ptr %p, i64 0, i32 1
  br label %join
join:
  %r = phi ptr [ %l, %left ], [ %m, %right ]
  call void @mark(i32 3) nomerge
  ret ptr %r
}

define ptr @constant_first(i1 %c, ptr %p, i64 %i) {
entry:
  call void @mark(i32 0) nomerge
  br i1 %c, label %left, label %right
left:
  call void @mark(i32 1) nomerge
  %l = getelementptr %record, ptr %p, i64 0, i32 1, i64 %i
  br label %join
right:
  call void @mark(i32 2) nomerge
  %m = getelementptr %record, ptr %p, i64 0, i32 1, i64 2
  br label %join
join:
  %r = phi ptr [ %l, %left ], [ %m, %right ]
  call void @mark(i32 3) nomerge
  ret ptr %r
}

define ptr @constant_second(i1 %c, ptr %p, i64 %i) {
entry:
  call void @mark(i32 0) nomerge
  br i1 %c, label %left, label %right
left:
  call void @mark(i32 1) nomerge
  %l = getelementptr %record, ptr %p, i64 0, i32 1, i64 2
  br label %join
right:
  call void @mark(i32 2) nomerge
  %m = getelementptr %record, ptr %p, i64 0, i32 1, i64 %i
  br label %join
join:
  %r = phi ptr [ %l, %left ], [ %m, %right ]
  call void @mark(i32 3) nomerge
  ret ptr %r
}
