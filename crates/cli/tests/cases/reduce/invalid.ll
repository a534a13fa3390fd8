; An invalid module is reduced to the rule that it breaks.
; FAIL: reduce --keep verifier-rule=use-not-dominated | verify
; FAIL: reduce --keep verifier-rule=landingpad-edge

define i32 @f(i1 %c, i32 %a) {
entry:
  %square = mul i32 %a, %a
  br i1 %c, label %then, label %join
then:
  %sum = add nsw i32 %square, 1
  br label %join
join:
  %twice = shl i32 %sum, 1
  ret i32 %twice
}
