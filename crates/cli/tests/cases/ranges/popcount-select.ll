; about: A bit count is only used when its input is below 8, once behind a select and once behind a branch.
; right: At most three bits are set, so %ok is always true in both functions.
; llvm22: missed - `opt-22 -S -passes=correlated-propagation` folds %ok in @branched but keeps it in @flattened.
; expect: valid
; expect: cmp @flattened %ok true
; expect: cmp @branched %ok true
; expect: range @branched %bits %access [0,4)
; RUN: ranges

declare i8 @llvm.ctpop.i8(i8)

define i1 @flattened(i8 noundef %x) {
entry:
  %small = icmp ult i8 %x, 8
  %bits = call i8 @llvm.ctpop.i8(i8 %x)
  %capped = select i1 %small, i8 %bits, i8 0
  %ok = icmp ult i8 %capped, 4
  ret i1 %ok
}

define i1 @branched(i8 noundef %x) {
entry:
  %guard = icmp ult i8 %x, 8
  br i1 %guard, label %access, label %reject

access:
  %bits = call i8 @llvm.ctpop.i8(i8 %x)
  %ok = icmp ult i8 %bits, 4
  ret i1 %ok

reject:
  ret i1 false
}
