; about: An index below %len / 6 is multiplied by 6 and checked against %len.
; right: %ok is always true and the product never wraps; this needs a relation between values, which ranges alone cannot give.
; llvm22: missed - `opt-22 -S -passes=correlated-propagation` keeps %ok, as does -O2.
; expect: valid
; expect: cmp @record %ok true
; RUN: ranges
; RUN: ranges --value ok

define i1 @record(i8 %i, i8 %len) {
entry:
  %count = udiv i8 %len, 6
  %guard = icmp ult i8 %i, %count
  br i1 %guard, label %access, label %reject

access:
  %at = mul i8 %i, 6
  %ok = icmp ult i8 %at, %len
  ret i1 %ok

reject:
  ret i1 false
}
