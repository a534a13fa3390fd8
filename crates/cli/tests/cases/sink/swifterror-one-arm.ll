; about: Both arms end in a store, but only one of them stores to a swifterror slot.
; right: Nothing sinks in either order, because the merged store would need a phi of the swifterror address.
; llvm22: crash - `opt-22 -S -passes='simplifycfg<sink-common-insts>'` sinks in @err_in_left (not in @err_in_right) and then aborts with 'Broken module found'.
; expect: valid
; expect: sunk @err_in_left 0
; expect: sunk @err_in_right 0
; RUN: sink
; REFUSE: opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false
; ACCEPT: sink --apply | opt-22 -disable-output

declare void @mark_left()
declare void @mark_right()

define swiftcc void @err_in_left(i1 %c, ptr %plain, ptr swifterror %err) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  store ptr null, ptr %err, align 8
  br label %join

right:
  call void @mark_right()
  store ptr null, ptr %plain, align 8
  br label %join

join:
  ret void
}

define swiftcc void @err_in_right(i1 %c, ptr %plain, ptr swifterror %err) {
entry:
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  store ptr null, ptr %plain, align 8
  br label %join

right:
  call void @mark_right()
  store ptr null, ptr %err, align 8
  br label %join

join:
  ret void
}
