; What is said beside the verdicts: the order of predecessors, a swap that helps, the steps of
; SimplifyCFG that come first, and `optnone`.
; expect: sunk @order 1
; expect: sunk @unoptimised 0
; RUN: sink
; RUN: sink --summary

declare void @use(i32)

define i32 @order(i1 %c, i32 %a, i32 %b) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = udiv i32 %a, 3
  br label %join
right:
  %r = udiv i32 %a, %b
  br label %join
join:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  ret i32 %v
}

define i32 @swap(i1 %c, i32 %a, ptr %p) {
entry:
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  %l = mul i32 %a, %a
  br label %join
right:
  store i32 2, ptr %p
  br label %join
join:
  %v = phi i32 [ %l, %left ], [ 0, %right ]
  ret i32 %v
}

define void @hoisted(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @use(i32 0)
  br label %join
right:
  call void @use(i32 0)
  br label %join
join:
  ret void
}

define i32 @selected(i1 %c, i32 %a) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = add i32 %a, 1
  br label %join
right:
  %r = shl i32 %a, 1
  br label %join
join:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  ret i32 %v
}

define void @forwarded(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  br label %join
right:
  call void @use(i32 0)
  br label %join
join:
  ret void
}

define void @unoptimised(i1 %c) noinline optnone {
entry:
  br i1 %c, label %left, label %right
left:
  call void @use(i32 1)
  br label %join
right:
  call void @use(i32 2)
  br label %join
join:
  ret void
}
