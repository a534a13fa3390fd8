; %i is below %len / 6, so %i * 6 is below %len.
; LLVM keeps the check, because ranges cannot
; relate two values.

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
