; Orderings between values, with offsets. Each `unknown` is a near miss that can wrap or be equal.

; expect: cmp @transitive %ok true
define i1 @transitive(i32 %a, i32 %b, i32 %c) {
entry:
  %guard = icmp ult i32 %a, %b
  br i1 %guard, label %passed, label %failed
passed:
  %guard2 = icmp ule i32 %b, %c
  br i1 %guard2, label %passed2, label %failed
passed2:
  %ok = icmp ult i32 %a, %c
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @transitive_weak %ok unknown
define i1 @transitive_weak(i32 %a, i32 %b, i32 %c) {
entry:
  %guard = icmp ule i32 %a, %b
  br i1 %guard, label %passed, label %failed
passed:
  %guard2 = icmp ule i32 %b, %c
  br i1 %guard2, label %passed2, label %failed
passed2:
  %ok = icmp ult i32 %a, %c
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @mixed_signs %ok unknown
define i1 @mixed_signs(i32 %a, i32 %b, i32 %c) {
entry:
  %guard = icmp slt i32 %a, %b
  br i1 %guard, label %passed, label %failed
passed:
  %guard2 = icmp ult i32 %b, %c
  br i1 %guard2, label %passed2, label %failed
passed2:
  %ok = icmp ult i32 %a, %c
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @signed_to_unsigned %ok true
define i1 @signed_to_unsigned(i32 %a, i32 %b, i32 %c) {
entry:
  %guard = icmp sge i32 %a, 0
  br i1 %guard, label %passed, label %failed
passed:
  %guard2 = icmp slt i32 %a, %b
  br i1 %guard2, label %passed2, label %failed
passed2:
  %ok = icmp ult i32 %a, %b
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @unsigned_to_signed %ok false
define i1 @unsigned_to_signed(i32 %a, i32 %b, i32 %c) {
entry:
  %guard = icmp sge i32 %b, 0
  br i1 %guard, label %passed, label %failed
passed:
  %guard2 = icmp ult i32 %a, %b
  br i1 %guard2, label %passed2, label %failed
passed2:
  %ok = icmp sge i32 %a, %b
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @same_sign %ok true
define i1 @same_sign(i32 %a, i32 %b, i32 %c) {
entry:
  %guard = icmp samesign ult i32 %a, %b
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp slt i32 %a, %b
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @successor %ok true
define i1 @successor(i64 %i, i64 %n) {
entry:
  %guard = icmp ult i64 %i, %n
  br i1 %guard, label %passed, label %failed
passed:
  %next = add i64 %i, 1
  %ok = icmp ule i64 %next, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @successor_differs %ok true
define i1 @successor_differs(i64 %i, i64 %n) {
entry:
  %guard = icmp ult i64 %i, %n
  br i1 %guard, label %passed, label %failed
passed:
  %next = add i64 %i, 1
  %guard2 = icmp ne i64 %next, %n
  br i1 %guard2, label %passed2, label %failed
passed2:
  %ok = icmp ult i64 %next, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @window %ok true
define i1 @window(i64 %i, i64 %n) {
entry:
  %end = add nuw i64 %i, 4
  %guard = icmp ule i64 %end, %n
  br i1 %guard, label %passed, label %failed
passed:
  %at = add i64 %i, 3
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @window_wraps %ok unknown
define i1 @window_wraps(i64 %i, i64 %n) {
entry:
  %end = add i64 %i, 4
  %guard = icmp ule i64 %end, %n
  br i1 %guard, label %passed, label %failed
passed:
  %at = add i64 %i, 3
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @margin %ok true
define i1 @margin(i64 %i, i64 %n) {
entry:
  %guard = icmp uge i64 %n, 8
  br i1 %guard, label %passed, label %failed
passed:
  %last = add i64 %n, -8
  %guard2 = icmp ule i64 %i, %last
  br i1 %guard2, label %passed2, label %failed
passed2:
  %at = add i64 %i, 7
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @margin_wraps %ok unknown
define i1 @margin_wraps(i64 %i, i64 %n) {
entry:
  %last = add i64 %n, -8
  %guard = icmp ule i64 %i, %last
  br i1 %guard, label %passed, label %failed
passed:
  %at = add i64 %i, 7
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @mirrored %ok true
define i1 @mirrored(i64 %i, i64 %n) {
entry:
  %guard = icmp ult i64 %i, %n
  br i1 %guard, label %passed, label %failed
passed:
  %flipped = xor i64 %i, -1
  %at = add i64 %n, %flipped
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @subslice %ok true
define i1 @subslice(i64 %i, i64 %n, i64 %from) {
entry:
  %guard = icmp ule i64 %from, %n
  br i1 %guard, label %passed, label %failed
passed:
  %rest = sub i64 %n, %from
  %guard2 = icmp ult i64 %i, %rest
  br i1 %guard2, label %passed2, label %failed
passed2:
  %at = add i64 %from, %i
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @midpoint %ok true
define i1 @midpoint(i64 %low, i64 %high) {
entry:
  %guard = icmp ult i64 %low, %high
  br i1 %guard, label %passed, label %failed
passed:
  %span = sub i64 %high, %low
  %half = lshr i64 %span, 1
  %mid = add i64 %low, %half
  %ok = icmp ult i64 %mid, %high
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @midpoint_of_sum %ok unknown
define i1 @midpoint_of_sum(i64 %low, i64 %high) {
entry:
  %guard = icmp ult i64 %low, %high
  br i1 %guard, label %passed, label %failed
passed:
  %sum = add i64 %high, %low
  %mid = lshr i64 %sum, 1
  %ok = icmp uge i64 %mid, %low
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @through_equality %ok true
define i1 @through_equality(i32 %a, i32 %b, i32 %c) {
entry:
  %guard = icmp eq i32 %a, %b
  br i1 %guard, label %passed, label %failed
passed:
  %guard2 = icmp slt i32 %c, %a
  br i1 %guard2, label %passed2, label %failed
passed2:
  %ok = icmp slt i32 %c, %b
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @either_way %ok true
define i1 @either_way(i32 %a, i32 %b, i32 %c) {
entry:
  %first = icmp ult i32 %a, %b
  %second = icmp ult i32 %a, %c
  %either = select i1 %first, i1 true, i1 %second
  br i1 %either, label %passed, label %failed
passed:
  %guard2 = icmp ule i32 %c, %b
  br i1 %guard2, label %passed2, label %failed
passed2:
  %ok = icmp ult i32 %a, %b
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @fused_checks %ok true
define i1 @fused_checks(i32 %a, i32 %b, i32 %c) {
entry:
  %both = or i32 %a, %b
  %guard = icmp ult i32 %both, %c
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp ult i32 %b, %c
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @assumed %ok true
define i1 @assumed(i32 %a, i32 %b, i32 %c) {
entry:
  %holds = icmp ult i32 %a, %b
  call void @llvm.assume(i1 %holds)
  %ok = icmp ne i32 %a, %b
  ret i1 %ok
}

; expect: cmp @assumed_later %ok unknown
define i1 @assumed_later(i32 %a, i32 %b, i32 %c) {
entry:
  %ok = icmp ne i32 %a, %b
  %holds = icmp ult i32 %a, %b
  call void @may_not_return()
  call void @llvm.assume(i1 %holds)
  ret i1 %ok
}

; expect: cmp @checked_sum %ok true
define i1 @checked_sum(i32 %a, i32 %b, i32 %c) {
entry:
  %pair = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
  %wraps = extractvalue { i32, i1 } %pair, 1
  %fits = xor i1 %wraps, true
  br i1 %fits, label %passed, label %failed
passed:
  %sum = extractvalue { i32, i1 } %pair, 0
  %guard2 = icmp ult i32 %sum, %c
  br i1 %guard2, label %passed2, label %failed
passed2:
  %ok = icmp ult i32 %b, %c
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @addresses %ok true
define i1 @addresses(ptr %base, i64 %i, i64 %n) {
entry:
  %guard = icmp ult i64 %i, %n
  br i1 %guard, label %passed, label %failed
passed:
  %end = getelementptr inbounds nuw i32, ptr %base, i64 %n
  %guard2 = icmp ne ptr %end, null
  br i1 %guard2, label %passed2, label %failed
passed2:
  %at = getelementptr inbounds nuw i32, ptr %base, i64 %i
  %ok = icmp ult ptr %at, %end
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @addresses_wrap %ok unknown
define i1 @addresses_wrap(ptr %base, i64 %i, i64 %n) {
entry:
  %guard = icmp ult i64 %i, %n
  br i1 %guard, label %passed, label %failed
passed:
  %end = getelementptr i32, ptr %base, i64 %n
  %at = getelementptr i32, ptr %base, i64 %i
  %ok = icmp ult ptr %at, %end
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @flag_of_unused_arm %ok unknown
define i1 @flag_of_unused_arm(i8 %x, i1 %c) {
entry:
  %big = add nuw i8 %x, 200
  %arm = select i1 %c, i8 %big, i8 %x
  %same = icmp ne i8 %arm, %x
  %wide = zext i1 %same to i8
  %sum = or i8 %x, %wide
  %ok = icmp ult i8 %sum, 56
  ret i1 %ok
}

declare void @may_not_return()
