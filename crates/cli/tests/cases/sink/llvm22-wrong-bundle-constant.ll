; A constant operand of an operand bundle must stay a constant.
; %right is the first predecessor of %join, so it holds the first candidate.
; Right: nothing sinks in either function.
; LLVM 22.1.8: leaves @constant_first alone, but sinks the call in @constant_second
; with `[ "deopt"(i32 %x.sink) ]`. The result verifies, so nothing is reported.
; Fixed by llvm-project PR 217372.
; expect: sunk @constant_second 0
; expect: sunk @constant_first 0
; RUN: sink
; DIFFER: sink --apply != opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false

declare void @mark(i32)
declare void @callee()

define void @constant_second(i1 %c, i32 %x) {
entry:
  call void @mark(i32 0) nomerge
  br i1 %c, label %left, label %right
left:
  call void @mark(i32 1) nomerge
  call void @callee() [ "deopt"(i32 7) ]
  br label %join
right:
  call void @mark(i32 2) nomerge
  call void @callee() [ "deopt"(i32 %x) ]
  br label %join
join:
  call void @mark(i32 3) nomerge
  ret void
}

define void @constant_first(i1 %c, i32 %x) {
entry:
  call void @mark(i32 0) nomerge
  br i1 %c, label %left, label %right
left:
  call void @mark(i32 1) nomerge
  call void @callee() [ "deopt"(i32 %x) ]
  br label %join
right:
  call void @mark(i32 2) nomerge
  call void @callee() [ "deopt"(i32 7) ]
  br label %join
join:
  call void @mark(i32 3) nomerge
  ret void
}
