; Ranges from branch conditions, switch cases
; and a loop's back edge. Select a value to see
; its range in every block.

define i8 @branch(i8 %x) {
entry:
  %shifted = add i8 %x, -10
  %inside = icmp ult i8 %shifted, 20
  br i1 %inside, label %yes, label %no
yes:
  %double = shl i8 %x, 1
  %small = icmp ult i8 %x, 30
  ret i8 %double
no:
  ret i8 %x
}

define i8 @cases(i8 %x) {
entry:
  switch i8 %x, label %other [ i8 0, label %low
                               i8 2, label %low
                               i8 9, label %nine ]
low:
  ret i8 %x
nine:
  ret i8 %x
other:
  ret i8 %x
}

define i8 @counter() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i8 %next
}
