; Induction variables.

; expect: cmp @until_equal %ok true
define void @until_equal(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %body ]
  %more = icmp ne i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  %ok = icmp ult i64 %i, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 1
  br label %loop
exit:
  ret void
}

; expect: cmp @until_equal_by_two %ok unknown
define void @until_equal_by_two(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %body ]
  %more = icmp ne i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  %ok = icmp ult i64 %i, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 2
  br label %loop
exit:
  ret void
}

; expect: cmp @until_even %ok true
define void @until_even(i64 %n) {
entry:
  %even = and i64 %n, -2
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %body ]
  %more = icmp ne i64 %i, %even
  br i1 %more, label %body, label %exit
body:
  %at = or i64 %i, 1
  %ok = icmp ult i64 %at, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 2
  br label %loop
exit:
  ret void
}

; expect: cmp @unrolled %ok true
define void @unrolled(i64 %n) {
entry:
  %whole = and i64 %n, -4
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %body ]
  %more = icmp ult i64 %i, %whole
  br i1 %more, label %body, label %exit
body:
  %at = add i64 %i, 3
  %ok = icmp ult i64 %at, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 4
  br label %loop
exit:
  ret void
}

; expect: cmp @in_threes %ok true
define void @in_threes(i64 %n) {
entry:
  %rest = urem i64 %n, 3
  %whole = sub i64 %n, %rest
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %body ]
  %more = icmp ult i64 %i, %whole
  br i1 %more, label %body, label %exit
body:
  %at = add i64 %i, 2
  %ok = icmp ult i64 %at, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 3
  br label %loop
exit:
  ret void
}

; expect: cmp @rotated %ok true
define void @rotated(i64 %n) {
entry:
  %enter = icmp ne i64 %n, 0
  br i1 %enter, label %loop, label %exit
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %ok = icmp ult i64 %i, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 1
  %again = icmp ne i64 %i.next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; expect: cmp @rotated_unguarded %ok unknown
define void @rotated_unguarded(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %ok = icmp ult i64 %i, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 1
  %again = icmp ne i64 %i.next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; expect: cmp @to_a_constant %ok true
define void @to_a_constant() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %ok = icmp ult i64 %i, 100
  call void @use(i1 %ok)
  %i.next = add i64 %i, 1
  %again = icmp ne i64 %i.next, 100
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; expect: cmp @to_the_shorter %ok true
define void @to_the_shorter(i64 %n, i64 %m) {
entry:
  %min = call i64 @llvm.umin.i64(i64 %n, i64 %m)
  %enter = icmp ne i64 %min, 0
  br i1 %enter, label %loop, label %exit
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %ok = icmp ult i64 %i, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 1
  %again = icmp ne i64 %i.next, %min
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; expect: cmp @from_a_start %ok true
define void @from_a_start(i64 %start, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %start, %entry ], [ %i.next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  %ok = icmp uge i64 %i, %start
  call void @use(i1 %ok)
  %i.next = add i64 %i, 1
  br label %loop
exit:
  ret void
}

; expect: cmp @from_a_start_wrapping %ok unknown
define void @from_a_start_wrapping(i64 %start, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %start, %entry ], [ %i.next, %body ]
  %more = icmp ne i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  %ok = icmp uge i64 %i, %start
  call void @use(i1 %ok)
  %i.next = add i64 %i, 1
  br label %loop
exit:
  ret void
}

; expect: cmp @from_one %ok true
define void @from_one(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  %at = add i64 %i, -1
  %ok = icmp ult i64 %at, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 1
  br label %loop
exit:
  ret void
}

; expect: cmp @downwards %ok true
define void @downwards(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %n, %entry ], [ %i.next, %body ]
  %more = icmp ne i64 %i, 0
  br i1 %more, label %body, label %exit
body:
  %i.next = add i64 %i, -1
  %ok = icmp ult i64 %i.next, %n
  call void @use(i1 %ok)
  br label %loop
exit:
  ret void
}

; expect: cmp @downwards_by_sub %ok true
define void @downwards_by_sub(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %n, %entry ], [ %i.next, %body ]
  %more = icmp ugt i64 %i, 0
  br i1 %more, label %body, label %exit
body:
  %i.next = sub i64 %i, 1
  %ok = icmp ult i64 %i.next, %n
  call void @use(i1 %ok)
  br label %loop
exit:
  ret void
}

; expect: cmp @downwards_signed %ok true
define void @downwards_signed(i64 %n) {
entry:
  %last = add nsw i64 %n, -1
  br label %loop
loop:
  %i = phi i64 [ %last, %entry ], [ %i.next, %body ]
  %more = icmp sge i64 %i, 0
  br i1 %more, label %body, label %exit
body:
  %ok = icmp ult i64 %i, %n
  call void @use(i1 %ok)
  %i.next = add nsw i64 %i, -1
  br label %loop
exit:
  ret void
}

; expect: cmp @downwards_rotated %ok true
define void @downwards_rotated(i64 %n) {
entry:
  %last = add i64 %n, -1
  %enter = icmp ne i64 %n, 0
  br i1 %enter, label %loop, label %exit
loop:
  %i = phi i64 [ %last, %entry ], [ %i.next, %loop ]
  %ok = icmp ult i64 %i, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, -1
  %again = icmp ne i64 %i, 0
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; expect: cmp @signed_index %ok true
define void @signed_index(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  %at = sext i32 %i to i64
  %end = zext i32 %n to i64
  %ok = icmp ult i64 %at, %end
  call void @use(i1 %ok)
  %i.next = add i32 %i, 1
  br label %loop
exit:
  ret void
}

; expect: cmp @widened_index %ok true
define void @widened_index(i32 %n) {
entry:
  %end = zext i32 %n to i64
  %enter = icmp sgt i32 %n, 0
  br i1 %enter, label %loop, label %exit
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %at = trunc i64 %i to i32
  %ok = icmp slt i32 %at, %n
  call void @use(i1 %ok)
  %i.next = add nuw nsw i64 %i, 1
  %again = icmp ne i64 %i.next, %end
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; expect: cmp @scaled %ok true
define void @scaled(i64 %n) {
entry:
  %count = udiv i64 %n, 6
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %body ]
  %more = icmp ne i64 %i, %count
  br i1 %more, label %body, label %exit
body:
  %at = mul i64 %i, 6
  %ok = icmp ult i64 %at, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 1
  br label %loop
exit:
  ret void
}

; expect: cmp @in_step %ok true
define void @in_step(i64 %n) {
entry:
  %count = udiv i64 %n, 3
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %body ]
  %j = phi i64 [ 0, %entry ], [ %j.next, %body ]
  %more = icmp ult i64 %i, %count
  br i1 %more, label %body, label %exit
body:
  %ok = icmp ult i64 %j, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 1
  %j.next = add i64 %j, 3
  br label %loop
exit:
  ret void
}

; expect: cmp @in_opposite_steps %ok true
define void @in_opposite_steps(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %body ]
  %left = phi i64 [ %n, %entry ], [ %left.next, %body ]
  %more = icmp ne i64 %left, 0
  br i1 %more, label %body, label %exit
body:
  %ok = icmp ult i64 %i, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 1
  %left.next = add i64 %left, -1
  br label %loop
exit:
  ret void
}

; expect: cmp @from_both_ends %ok true
define void @from_both_ends(i64 %n) {
entry:
  %last = add i64 %n, -1
  %enter = icmp ne i64 %n, 0
  br i1 %enter, label %loop, label %exit
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %body ]
  %j = phi i64 [ %last, %entry ], [ %j.next, %body ]
  %more = icmp ult i64 %i, %j
  br i1 %more, label %body, label %exit
body:
  %ok = icmp ult i64 %j, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 1
  %j.next = add i64 %j, -1
  br label %loop
exit:
  ret void
}

; expect: cmp @compacting %ok true
define void @compacting(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %body ]
  %j = phi i64 [ 0, %entry ], [ %j.next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  %ok = icmp ult i64 %j, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 1
  %keep = call i1 @choose()
  %step = zext i1 %keep to i64
  %j.next = add i64 %j, %step
  br label %loop
exit:
  ret void
}

; expect: cmp @expanding %ok unknown
define void @expanding(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %body ]
  %j = phi i64 [ 0, %entry ], [ %j.next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  %ok = icmp ult i64 %j, %n
  call void @use(i1 %ok)
  %i.next = add i64 %i, 1
  %keep = call i1 @choose()
  %step = select i1 %keep, i64 2, i64 0
  %j.next = add i64 %j, %step
  br label %loop
exit:
  ret void
}

; expect: cmp @by_any_step %ok true
define void @by_any_step(i64 %start, i64 %step, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %start, %entry ], [ %i.next, %body ]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %exit
body:
  %ok = icmp uge i64 %i, %start
  call void @use(i1 %ok)
  %i.next = add nuw i64 %i, %step
  br label %loop
exit:
  ret void
}

; expect: cmp @halving %ok true
define void @halving(i64 %n, i64 %start) {
entry:
  %enter = icmp ult i64 %start, %n
  br i1 %enter, label %loop, label %exit
loop:
  %i = phi i64 [ %start, %entry ], [ %i.next, %body ]
  %more = icmp ne i64 %i, 0
  br i1 %more, label %body, label %exit
body:
  %ok = icmp ult i64 %i, %n
  call void @use(i1 %ok)
  %below = add i64 %i, -1
  %i.next = lshr i64 %below, 1
  br label %loop
exit:
  ret void
}

; expect: cmp @binary_search %ok true
define void @binary_search(i64 %n) {
entry:
  br label %loop
loop:
  %low = phi i64 [ 0, %entry ], [ %low.next, %body ]
  %high = phi i64 [ %n, %entry ], [ %high.next, %body ]
  %more = icmp ult i64 %low, %high
  br i1 %more, label %body, label %exit
body:
  %span = sub i64 %high, %low
  %half = lshr i64 %span, 1
  %mid = add i64 %low, %half
  %ok = icmp ult i64 %mid, %n
  call void @use(i1 %ok)
  %less = call i1 @choose()
  %above = add i64 %mid, 1
  %low.next = select i1 %less, i64 %above, i64 %low
  %high.next = select i1 %less, i64 %high, i64 %mid
  br label %loop
exit:
  ret void
}

; expect: cmp @walking %ok true
define void @walking(ptr %base, i64 %n) {
entry:
  %end = getelementptr inbounds nuw i32, ptr %base, i64 %n
  br label %loop
loop:
  %p = phi ptr [ %base, %entry ], [ %p.next, %body ]
  %more = icmp ne ptr %p, %end
  br i1 %more, label %body, label %exit
body:
  %ok = icmp ult ptr %p, %end
  call void @use(i1 %ok)
  %p.next = getelementptr inbounds nuw i8, ptr %p, i64 4
  br label %loop
exit:
  ret void
}

; expect: cmp @triangle %ok true
; expect: cmp @triangle %done true
define void @triangle(i64 %n) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %inner ]
  %i.next = add i64 %i, 1
  %more = icmp ne i64 %i, %n
  br i1 %more, label %inner, label %exit
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %inner ]
  %ok = icmp ult i64 %j, %n
  %j.next = add i64 %j, 1
  %again = icmp ne i64 %j, %i
  br i1 %again, label %inner, label %outer
exit:
  %done = icmp ule i64 %i, %n
  ret void
}

; expect: cmp @checked_on_each_path %ok true
; expect: cmp @checked_on_each_path %also true
define void @checked_on_each_path(i64 %i, i64 %j, i64 %k, i64 %n, i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  %first = icmp ult i64 %i, %n
  %second = icmp ult i64 %k, %i
  %both = and i1 %first, %second
  br i1 %both, label %join, label %exit
right:
  %third = icmp ult i64 %j, %n
  %fourth = icmp ult i64 %k, %n
  %all = and i1 %third, %fourth
  br i1 %all, label %join, label %exit
join:
  %at = phi i64 [ %i, %left ], [ %j, %right ]
  %ok = icmp ult i64 %at, %n
  %also = icmp ult i64 %k, %n
  br label %exit
exit:
  ret void
}

declare void @use(i1)
declare i1 @choose()
