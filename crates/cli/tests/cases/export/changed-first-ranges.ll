; LIT: --lens ranges -f folded_guard
; LIT: --lens ranges -f impossible_case
; LIT: --lens ranges -f folded_operand --value last
; LIT: --lens split -f flagged_phi
; RUN: export --format lit --lens ranges -f folded_guard

; Once %never is folded, its branch says nothing of %x.
define i1 @folded_guard(i8 range(i8 0, 100) %y, i8 %x) {
entry:
  %rest = urem i8 %x, 7
  %never = icmp uge i8 %rest, 7
  br i1 %never, label %dead, label %alive
dead:
  %large = icmp uge i8 %x, 7
  ret i1 %large
alive:
  %sure = icmp ult i8 %y, 100
  ret i1 %sure
}

define i1 @impossible_case(i8 range(i8 0, 4) %small) {
entry:
  switch i8 %small, label %usual [ i8 9, label %never ]
usual:
  ret i1 false
never:
  %skipped = icmp ult i8 %small, 50
  ret i1 %skipped
}

define i1 @folded_operand(ptr nonnull %p) {
  %first = icmp eq ptr %p, null
  %wide = sext i1 %first to i32
  %last = icmp uge i32 %wide, 3
  ret i1 %last
}

; The parser, too, changes something first: it drops these flags.
define float @flagged_phi(float %x) {
entry:
  br label %next
next:
  %same = phi fast float [ %x, %entry ], !note !{}
  ret float %same
}
