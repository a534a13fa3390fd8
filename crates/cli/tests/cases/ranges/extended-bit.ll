; A divisor or shift amount that is an extended `i1` is defined for only one of its two values.
; expect: range @f %quotient %seven [7,8)
; expect: range @f %shifted %seven [7,8)

define i8 @f(i8 %x, i1 %c) {
entry:
  %divisor = zext i1 %c to i8
  %amount = sext i1 %c to i8
  %quotient = sdiv i8 %x, %divisor
  %shifted = lshr i8 %x, %amount
  switch i8 %x, label %other [ i8 7, label %seven ]
seven:
  %sum = add i8 %quotient, %shifted
  ret i8 %sum
other:
  ret i8 0
}
