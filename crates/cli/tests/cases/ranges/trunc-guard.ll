; about: The low byte is tested through a trunc and then read again through a mask.
; right: %low is exactly 42 in %access, so %ok is always true.
; llvm22: missed - `opt-22 -S -passes=correlated-propagation` keeps %ok, as does -O2.
; expect: valid
; expect: cmp @tag %ok true
; RUN: ranges

define i1 @tag(i16 %word) {
entry:
  %byte = trunc i16 %word to i8
  %guard = icmp eq i8 %byte, 42
  br i1 %guard, label %access, label %reject

access:
  %low = and i16 %word, 255
  %ok = icmp eq i16 %low, 42
  ret i1 %ok

reject:
  ret i1 false
}
