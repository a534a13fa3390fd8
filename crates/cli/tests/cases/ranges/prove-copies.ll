; Conditions on a truncated, extended or masked copy of a value.

; expect: cmp @mask_then_trunc %ok true
define i1 @mask_then_trunc(i32 %x) {
entry:
  %low = and i32 %x, 255
  %guard = icmp ult i32 %low, 10
  br i1 %guard, label %passed, label %failed
passed:
  %byte = trunc i32 %x to i8
  %ok = icmp ult i8 %byte, 10
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @narrower_mask %ok true
define i1 @narrower_mask(i32 %x) {
entry:
  %byte = trunc i32 %x to i8
  %guard = icmp eq i8 %byte, 42
  br i1 %guard, label %passed, label %failed
passed:
  %low = and i32 %x, 15
  %ok = icmp eq i32 %low, 10
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @wider_mask %ok unknown
define i1 @wider_mask(i32 %x) {
entry:
  %byte = trunc i32 %x to i8
  %guard = icmp eq i8 %byte, 42
  br i1 %guard, label %passed, label %failed
passed:
  %low = and i32 %x, 511
  %ok = icmp eq i32 %low, 42
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @whole_value %ok unknown
define i1 @whole_value(i32 %x) {
entry:
  %byte = trunc i32 %x to i8
  %guard = icmp ult i8 %byte, 42
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp ult i32 %x, 42
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @impossible_value %ok false
define i1 @impossible_value(i32 %x) {
entry:
  %byte = trunc i32 %x to i8
  %guard = icmp eq i8 %byte, 42
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp eq i32 %x, 299
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @lossless %ok true
define i1 @lossless(i32 %x) {
entry:
  %byte = trunc nsw i32 %x to i8
  %guard = icmp slt i8 %byte, 42
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp slt i32 %x, 42
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @two_truncations %ok true
define i1 @two_truncations(i64 %x) {
entry:
  %half = trunc i64 %x to i16
  %guard = icmp ult i16 %half, 100
  br i1 %guard, label %passed, label %failed
passed:
  %byte = trunc i64 %x to i8
  %ok = icmp ult i8 %byte, 100
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @zero_extended %ok true
define i1 @zero_extended(i8 %x) {
entry:
  %wide = zext i8 %x to i64
  %guard = icmp ult i64 %wide, 10
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp ult i8 %x, 10
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @sign_extended %ok true
define i1 @sign_extended(i32 %x) {
entry:
  %wide = sext i32 %x to i64
  %guard = icmp ult i64 %wide, 10
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp sge i32 %x, 0
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @both_extended %ok true
define i1 @both_extended(i32 %x, i32 %y) {
entry:
  %guard = icmp ult i32 %x, %y
  br i1 %guard, label %passed, label %failed
passed:
  %at = zext i32 %x to i64
  %end = zext i32 %y to i64
  %ok = icmp ult i64 %at, %end
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @extended_differently %ok unknown
define i1 @extended_differently(i32 %x, i32 %y) {
entry:
  %guard = icmp slt i32 %x, %y
  br i1 %guard, label %passed, label %failed
passed:
  %at = zext i32 %x to i64
  %end = zext i32 %y to i64
  %ok = icmp ult i64 %at, %end
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @narrowed_length %ok true
define i1 @narrowed_length(i32 %i, i64 %n) {
entry:
  %short = trunc i64 %n to i32
  %guard = icmp ult i32 %i, %short
  br i1 %guard, label %passed, label %failed
passed:
  %at = zext i32 %i to i64
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @high_bits_clear %ok true
define i1 @high_bits_clear(i32 %x) {
entry:
  %high = lshr i32 %x, 8
  %guard = icmp eq i32 %high, 0
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp ult i32 %x, 256
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @middle_byte %ok true
define i1 @middle_byte(i32 %x) {
entry:
  %field = and i32 %x, 65280
  %guard = icmp eq i32 %field, 768
  br i1 %guard, label %passed, label %failed
passed:
  %moved = lshr i32 %x, 8
  %byte = trunc i32 %moved to i8
  %ok = icmp eq i8 %byte, 3
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @aligned %ok true
define i1 @aligned(i64 %x) {
entry:
  %low = and i64 %x, 15
  %guard = icmp eq i64 %low, 0
  br i1 %guard, label %passed, label %failed
passed:
  %rest = urem i64 %x, 4
  %ok = icmp eq i64 %rest, 0
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @one_bit_of_many %ok false
define i1 @one_bit_of_many(i32 %x) {
entry:
  %flags = and i32 %x, 181
  %guard = icmp eq i32 %flags, 0
  br i1 %guard, label %passed, label %failed
passed:
  %flag = and i32 %x, 16
  %ok = icmp ne i32 %flag, 0
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @set_bits %ok true
define i1 @set_bits(i32 %x) {
entry:
  %flags = and i32 %x, 12
  %guard = icmp eq i32 %flags, 12
  br i1 %guard, label %passed, label %failed
passed:
  %flag = and i32 %x, 4
  %ok = icmp ne i32 %flag, 0
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @odd %ok true
define i1 @odd(i32 %x) {
entry:
  %odd = trunc i32 %x to i1
  br i1 %odd, label %passed, label %failed
passed:
  %low = and i32 %x, 1
  %ok = icmp eq i32 %low, 1
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @sign_of_byte %ok true
define i1 @sign_of_byte(i32 %x) {
entry:
  %byte = trunc i32 %x to i8
  %guard = icmp slt i8 %byte, 0
  br i1 %guard, label %passed, label %failed
passed:
  %top = and i32 %x, 128
  %ok = icmp ne i32 %top, 0
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @masked_by_length %ok true
define i1 @masked_by_length(i64 %i, i64 %n) {
entry:
  %guard = icmp ne i64 %n, 0
  br i1 %guard, label %passed, label %failed
passed:
  %mask = add i64 %n, -1
  %at = and i64 %i, %mask
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @masked_copy_shrinks %ok true
define i1 @masked_copy_shrinks(i64 %i, i64 %n) {
entry:
  %guard = icmp ult i64 %i, %n
  br i1 %guard, label %passed, label %failed
passed:
  %at = and i64 %i, 21845
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @frozen %ok true
define i1 @frozen(i32 noundef %x, i32 %y) {
entry:
  %copy = freeze i32 %x
  %guard = icmp ult i32 %copy, %y
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp ult i32 %x, %y
  ret i1 %ok
failed:
  ret i1 false
}
