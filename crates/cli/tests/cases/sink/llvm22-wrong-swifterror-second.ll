; A swifterror pointer in the second candidate only.
; %right is the first predecessor of %join, so it holds the first candidate.
; Right: nothing sinks, as in swifterror-first.ll (and as in LLVM 19).
; LLVM 22.1.8: sinks the store through `%plain.sink = phi ptr [ %plain, %right ],
; [ %error, %left ]`; opt then aborts in the verifier, and probe exits with 3.
; Fixed by llvm-project PR 217372.
; expect: sunk @f 0
; RUN: sink
; RUN: sink --json
; REFUSE: opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false
; ACCEPT: sink --apply | opt-22 -disable-output

declare void @mark(i32)

define void @f(i1 %c, ptr %plain, ptr swifterror %error) {
entry:
  call void @mark(i32 0) nomerge
  br i1 %c, label %left, label %right
left:
  call void @mark(i32 1) nomerge
  store ptr null, ptr %error, align 8
  br label %join
right:
  call void @mark(i32 2) nomerge
  store ptr null, ptr %plain, align 8
  br label %join
join:
  call void @mark(i32 3) nomerge
  ret void
}
