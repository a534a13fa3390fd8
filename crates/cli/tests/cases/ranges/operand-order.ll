; about: One operand of a sum is itself computed from the other operand.
; right: Without wrapping the sum is at least 17, so %ok folds to true.
; llvm22: right - `opt-22 -S -passes=correlated-propagation` folds %ok to true.
; expect: valid
; expect: cmp @chain %ok true
; RUN: ranges

define i1 @chain(i8 %x) {
entry:
  %first = add nuw nsw i8 %x, 5
  %second = add nuw nsw i8 %first, 7
  %sum = add nuw nsw i8 %first, %second
  %ok = icmp uge i8 %sum, 17
  ret i1 %ok
}
