; about: Two index checks have been fused into one compare of their bitwise or.
; right: %col is below 16 in %access, so %ok is always true.
; llvm22: right - `opt-22 -S -passes=correlated-propagation` folds %ok to true.
; expect: valid
; expect: cmp @cell %ok true
; expect: range @cell %col %access [0,16)
; RUN: ranges

define i1 @cell(i8 %row, i8 %col) {
entry:
  %either = or i8 %row, %col
  %guard = icmp ult i8 %either, 16
  br i1 %guard, label %access, label %reject

access:
  %ok = icmp ult i8 %col, 16
  ret i1 %ok

reject:
  ret i1 false
}
