; about: Two stores to one address differ in value and, in @unequal, in alignment.
; right: Merging @unequal with align 2 would be sound, but LLVM's rules demand equal alignment, so the count under those rules is 0.
; llvm22: missed - `opt-22 -S -passes='simplifycfg<sink-common-insts>'` sinks only in @equal.
; expect: valid
; expect: sunk @unequal 0
; expect: sunk @equal 1
; RUN: sink
; SAME: opt -S -passes=sink-common == opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false

declare void @mark_left()
declare void @mark_right()

define void @unequal(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  store i64 10, ptr %p, align 8
  br label %join

right:
  call void @mark_right()
  store i64 20, ptr %p, align 2
  br label %join

join:
  ret void
}

define void @equal(i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  store i64 10, ptr %p, align 8
  br label %join

right:
  call void @mark_right()
  store i64 20, ptr %p, align 8
  br label %join

join:
  ret void
}
