; On an edge that fixes one operand, the other may be a select or phi whose every choice gives the same.
; expect: range @divisor %quotient %one [0,1)
; expect: range @mask %masked %two [0,1)
; expect: range @mask %kept %two [0,6)
; expect: range @identity %shifted %zero full-set
; A select's condition narrows its arms only if it cannot be undef.
; expect: range @own_value %chosen %loop [0,8)
; expect: range @count %plain %entry [-3,-2)
; expect: range @count %flagged %entry [-3,1)

define i8 @divisor(i8 %x, i1 %c) {
entry:
  %divisor = select i1 %c, i8 100, i8 0
  %quotient = udiv i8 %x, %divisor
  switch i8 %x, label %other [ i8 1, label %one ]
one:
  ret i8 %quotient
other:
  ret i8 0
}

define i8 @mask(i8 %x, i1 %c) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %without = phi i8 [ 5, %entry ], [ 1, %side ]
  %with = phi i8 [ 5, %entry ], [ 2, %side ]
  %masked = and i8 %x, %without
  %kept = and i8 %x, %with
  switch i8 %x, label %other [ i8 2, label %two ]
two:
  %sum = add i8 %masked, %kept
  ret i8 %sum
other:
  ret i8 0
}

define void @own_value(i8 noundef %x, ptr %p) {
entry:
  br label %loop
loop:
  %same = phi i8 [ %x, %entry ], [ %same, %loop ]
  %small = icmp ult i8 %same, 8
  %chosen = select i1 %small, i8 %same, i8 0
  store i8 %chosen, ptr %p
  br label %loop
}

define i8 @count() {
entry:
  %a = call i8 @llvm.ctlz.i8(i8 -3, i1 false)
  %b = call i8 @llvm.ctlz.i8(i8 -3, i1 true)
  %never_a = icmp ult i8 %a, 0
  %never_b = icmp ult i8 %b, 0
  %plain = select i1 %never_a, i8 %a, i8 -3
  %flagged = select i1 %never_b, i8 %b, i8 -3
  %sum = add i8 %plain, %flagged
  ret i8 %sum
}

define i8 @identity(i8 %x) {
entry:
  br label %next
next:
  %only = phi i8 [ -1, %entry ]
  %shifted = lshr i8 %only, %x
  switch i8 %x, label %other [ i8 0, label %zero ]
zero:
  ret i8 %shifted
other:
  ret i8 0
}
