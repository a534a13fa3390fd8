; Division followed by multiplication, by constants, variables and shifts.

; expect: cmp @last_field %ok true
define i1 @last_field(i64 %i, i64 %n) {
entry:
  %count = udiv i64 %n, 12
  %guard = icmp ult i64 %i, %count
  br i1 %guard, label %passed, label %failed
passed:
  %start = mul i64 %i, 12
  %at = add i64 %start, 11
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @past_last_field %ok unknown
define i1 @past_last_field(i64 %i, i64 %n) {
entry:
  %count = udiv i64 %n, 12
  %guard = icmp ult i64 %i, %count
  br i1 %guard, label %passed, label %failed
passed:
  %start = mul i64 %i, 12
  %at = add i64 %start, 12
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @shifted %ok true
define i1 @shifted(i64 %i, i64 %n) {
entry:
  %count = lshr i64 %n, 2
  %guard = icmp ult i64 %i, %count
  br i1 %guard, label %passed, label %failed
passed:
  %start = shl i64 %i, 2
  %at = or i64 %start, 3
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @rounded_down %ok true
define i1 @rounded_down(i64 %i, i64 %n) {
entry:
  %whole = and i64 %n, -8
  %guard = icmp ult i64 %i, %whole
  br i1 %guard, label %passed, label %failed
passed:
  %at = or i64 %i, 7
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @by_variable %ok true
define i1 @by_variable(i64 %i, i64 %n, i64 %size) {
entry:
  %count = udiv i64 %n, %size
  %guard = icmp ult i64 %i, %count
  br i1 %guard, label %passed, label %failed
passed:
  %at = mul i64 %i, %size
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @by_variable_with_field %ok true
define i1 @by_variable_with_field(i64 %i, i64 %n, i64 %size, i64 %field) {
entry:
  %count = udiv i64 %n, %size
  %guard = icmp ult i64 %i, %count
  br i1 %guard, label %passed, label %failed
passed:
  %guard2 = icmp ult i64 %field, %size
  br i1 %guard2, label %passed2, label %failed
passed2:
  %start = mul i64 %size, %i
  %at = add i64 %start, %field
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @by_another_variable %ok unknown
define i1 @by_another_variable(i64 %i, i64 %n, i64 %size, i64 %other) {
entry:
  %count = udiv i64 %n, %size
  %guard = icmp ult i64 %i, %count
  br i1 %guard, label %passed, label %failed
passed:
  %at = mul i64 %i, %other
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @by_variable_shift %ok true
define i1 @by_variable_shift(i64 %i, i64 %n, i64 %bits) {
entry:
  %count = lshr i64 %n, %bits
  %guard = icmp ult i64 %i, %count
  br i1 %guard, label %passed, label %failed
passed:
  %at = shl i64 %i, %bits
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @round_trip %ok true
define i1 @round_trip(i32 %x, i32 %y) {
entry:
  %count = udiv i32 %x, %y
  %back = mul i32 %count, %y
  %ok = icmp ule i32 %back, %x
  ret i1 %ok
}

; expect: cmp @signed %ok true
define i1 @signed(i32 %x, i32 %y) {
entry:
  %count = sdiv i32 %y, 3
  %guard = icmp sge i32 %x, 0
  br i1 %guard, label %passed, label %failed
passed:
  %guard2 = icmp slt i32 %x, %count
  br i1 %guard2, label %passed2, label %failed
passed2:
  %at = mul i32 %x, 3
  %ok = icmp slt i32 %at, %y
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @signed_may_be_negative %ok unknown
define i1 @signed_may_be_negative(i32 %x, i32 %y) {
entry:
  %count = sdiv i32 %y, 3
  %guard = icmp slt i32 %x, %count
  br i1 %guard, label %passed, label %failed
passed:
  %at = mul i32 %x, 3
  %ok = icmp slt i32 %at, %y
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @remainder %ok true
define i1 @remainder(i32 %x, i32 %y) {
entry:
  %at = urem i32 %x, %y
  %ok = icmp ult i32 %at, %y
  ret i1 %ok
}

; expect: cmp @without_remainder %ok true
define i1 @without_remainder(i32 %x, i32 %y) {
entry:
  %rest = urem i32 %x, %y
  %whole = sub i32 %x, %rest
  %ok = icmp ule i32 %whole, %x
  ret i1 %ok
}

; expect: cmp @quotient_shrinks %ok true
define i1 @quotient_shrinks(i32 %a, i32 %b, i32 %c) {
entry:
  %guard = icmp ult i32 %a, %b
  br i1 %guard, label %passed, label %failed
passed:
  %part = udiv i32 %a, %c
  %ok = icmp ult i32 %part, %b
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @half_of_nonzero %ok true
define i1 @half_of_nonzero(i32 %x) {
entry:
  %guard = icmp ne i32 %x, 0
  br i1 %guard, label %passed, label %failed
passed:
  %half = lshr i32 %x, 1
  %ok = icmp ult i32 %half, %x
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @word_of_bit %ok true
define i1 @word_of_bit(i64 %i, i64 %n) {
entry:
  %bits = mul nuw i64 %n, 64
  %guard = icmp ult i64 %i, %bits
  br i1 %guard, label %passed, label %failed
passed:
  %word = lshr i64 %i, 6
  %ok = icmp ult i64 %word, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @word_rounded_up %ok true
define i1 @word_rounded_up(i64 %i, i64 %n) {
entry:
  %guard = icmp ult i64 %i, %n
  br i1 %guard, label %passed, label %failed
passed:
  %padded = add nuw i64 %n, 7
  %words = udiv i64 %padded, 8
  %word = udiv i64 %i, 8
  %ok = icmp ult i64 %word, %words
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @matrix %ok true
define i1 @matrix(i64 %row, i64 %column, i64 %height, i64 %width) {
entry:
  %guard = icmp ult i64 %row, %height
  br i1 %guard, label %passed, label %failed
passed:
  %guard2 = icmp ult i64 %column, %width
  br i1 %guard2, label %passed2, label %failed
passed2:
  %size = mul nuw i64 %height, %width
  %start = mul i64 %row, %width
  %at = add i64 %start, %column
  %ok = icmp ult i64 %at, %size
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @matrix_wraps %ok unknown
define i1 @matrix_wraps(i64 %row, i64 %column, i64 %height, i64 %width) {
entry:
  %guard = icmp ult i64 %row, %height
  br i1 %guard, label %passed, label %failed
passed:
  %guard2 = icmp ult i64 %column, %width
  br i1 %guard2, label %passed2, label %failed
passed2:
  %size = mul i64 %height, %width
  %start = mul i64 %row, %width
  %at = add i64 %start, %column
  %ok = icmp ult i64 %at, %size
  ret i1 %ok
failed:
  ret i1 false
}
