; Like the real one, `opt` verifies its input even when it runs no pass.
; REFUSE: opt-22 -S
; REFUSE: opt -S
; expect: invalid

define i32 @f() {
  %early = add i32 %late, 1
  %late = add i32 1, 1
  ret i32 %early
}
