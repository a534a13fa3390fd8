; Minimum, maximum, magnitude and saturating arithmetic, as intrinsics and as selects.

; expect: cmp @below_minimum %ok true
define i1 @below_minimum(i32 %a, i32 %b, i32 %c) {
entry:
  %min = call i32 @llvm.umin.i32(i32 %b, i32 %c)
  %guard = icmp ult i32 %a, %min
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp ult i32 %a, %c
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @below_maximum %ok unknown
define i1 @below_maximum(i32 %a, i32 %b, i32 %c) {
entry:
  %max = call i32 @llvm.umax.i32(i32 %b, i32 %c)
  %guard = icmp ult i32 %a, %max
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp ult i32 %a, %c
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @maximum_below %ok true
define i1 @maximum_below(i32 %a, i32 %b, i32 %c) {
entry:
  %max = call i32 @llvm.smax.i32(i32 %a, i32 %b)
  %guard = icmp slt i32 %max, %c
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp slt i32 %b, %c
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @minimum_of_three %ok true
define i1 @minimum_of_three(i32 %a, i32 %b, i32 %c, i32 %i) {
entry:
  %inner = call i32 @llvm.umin.i32(i32 %a, i32 %b)
  %min = call i32 @llvm.umin.i32(i32 %inner, i32 %c)
  %guard = icmp ult i32 %i, %min
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp ult i32 %i, %a
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @clamped %ok true
define i1 @clamped(i64 %i, i64 %n) {
entry:
  %guard = icmp ne i64 %n, 0
  br i1 %guard, label %passed, label %failed
passed:
  %last = add i64 %n, -1
  %at = call i64 @llvm.umin.i64(i64 %i, i64 %last)
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @clamped_to_empty %ok unknown
define i1 @clamped_to_empty(i64 %i, i64 %n) {
entry:
  %last = add i64 %n, -1
  %at = call i64 @llvm.umin.i64(i64 %i, i64 %last)
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
}

; expect: cmp @clamped_signed %ok true
define i1 @clamped_signed(i32 %x, i32 %y) {
entry:
  %guard = icmp sgt i32 %y, 0
  br i1 %guard, label %passed, label %failed
passed:
  %last = add i32 %y, -1
  %low = call i32 @llvm.smax.i32(i32 %x, i32 0)
  %at = call i32 @llvm.smin.i32(i32 %low, i32 %last)
  %ok = icmp ult i32 %at, %y
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @selected %ok true
define i1 @selected(i64 %i, i64 %n) {
entry:
  %guard = icmp ne i64 %n, 0
  br i1 %guard, label %passed, label %failed
passed:
  %fits = icmp ult i64 %i, %n
  %at = select i1 %fits, i64 %i, i64 0
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @ring %ok true
define i1 @ring(i64 %i, i64 %n) {
entry:
  %guard = icmp ult i64 %i, %n
  br i1 %guard, label %passed, label %failed
passed:
  %next = add i64 %i, 1
  %ends = icmp eq i64 %next, %n
  %at = select i1 %ends, i64 0, i64 %next
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @saturated_difference %ok true
define i1 @saturated_difference(i64 %i, i64 %n) {
entry:
  %last = call i64 @llvm.usub.sat.i64(i64 %n, i64 3)
  %guard = icmp ult i64 %i, %last
  br i1 %guard, label %passed, label %failed
passed:
  %at = add i64 %i, 3
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @saturated_too_little %ok unknown
define i1 @saturated_too_little(i64 %i, i64 %n) {
entry:
  %last = call i64 @llvm.usub.sat.i64(i64 %n, i64 3)
  %guard = icmp ule i64 %i, %last
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp ult i64 %i, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @saturated_sum %ok true
define i1 @saturated_sum(i64 %i, i64 %n, i64 %k) {
entry:
  %end = call i64 @llvm.uadd.sat.i64(i64 %i, i64 %k)
  %guard = icmp ult i64 %end, %n
  br i1 %guard, label %passed, label %failed
passed:
  %at = add i64 %i, %k
  %ok = icmp ult i64 %at, %n
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @saturated_signed %ok true
define i1 @saturated_signed(i32 %x, i32 %y) {
entry:
  %guard = icmp sge i32 %y, 0
  br i1 %guard, label %passed, label %failed
passed:
  %sum = call i32 @llvm.sadd.sat.i32(i32 %x, i32 %y)
  %ok = icmp sge i32 %sum, %x
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @magnitude %ok true
define i1 @magnitude(i32 %x, i32 %y) {
entry:
  %size = call i32 @llvm.abs.i32(i32 %x, i1 true)
  %guard = icmp slt i32 %size, %y
  br i1 %guard, label %passed, label %failed
passed:
  %ok = icmp slt i32 %x, %y
  ret i1 %ok
failed:
  ret i1 false
}

; expect: cmp @magnitude_of_least %ok unknown
define i1 @magnitude_of_least(i32 %x, i32 %y) {
entry:
  %size = call i32 @llvm.abs.i32(i32 %x, i1 false)
  %ok = icmp sge i32 %size, 0
  ret i1 %ok
}

; expect: cmp @counted_under_select %ok true
define i1 @counted_under_select(i32 %x) {
entry:
  %big = icmp ugt i32 %x, 255
  %zeros = call i32 @llvm.ctlz.i32(i32 %x, i1 false)
  %capped = select i1 %big, i32 %zeros, i32 0
  %ok = icmp ult i32 %capped, 24
  ret i1 %ok
}
