; A swifterror pointer in the first candidate.
; %right is the first predecessor of %join, so it holds the first candidate.
; Right: nothing sinks, because a swifterror value may not feed a phi.
; LLVM 22.1.8: right. llvm22-wrong-swifterror-second.ll swaps the arms.
; expect: sunk @f 0
; RUN: sink
; SAME: opt -S -passes=sink-common == opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false

declare void @mark(i32)

define void @f(i1 %c, ptr %plain, ptr swifterror %error) {
entry:
  call void @mark(i32 0) nomerge
  br i1 %c, label %left, label %right
left:
  call void @mark(i32 1) nomerge
  store ptr null, ptr %plain, align 8
  br label %join
right:
  call void @mark(i32 2) nomerge
  store ptr null, ptr %error, align 8
  br label %join
join:
  call void @mark(i32 3) nomerge
  ret void
}
