; LIT: --lens sink -f impossible_case
; LIT: --lens sink -f never_returns
; LIT: --lens sink -f folded_phi
; LIT: --lens sink -f merged_attributes
; RUN: export --format lit --lens sink -f impossible_case

; SimplifyCFG changes other things before it sinks. The first join here is out of their reach.
define void @impossible_case(ptr %p, i1 %c, i8 range(i8 0, 4) %small) {
entry:
  br i1 %c, label %left, label %right
left:
  store i8 0, ptr %p
  br label %checked
right:
  store i8 0, ptr %p
  br label %checked
checked:
  switch i8 %small, label %usual [ i8 9, label %never  i8 20, label %never ]
usual:
  store i8 1, ptr %p
  br label %unchecked
never:
  store i8 1, ptr %p
  br label %unchecked
unchecked:
  ret void
}

define void @never_returns(ptr %p, i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @stop()
  store i8 0, ptr %p
  br label %join
right:
  store i8 0, ptr %p
  br label %join
join:
  ret void
}

define void @folded_phi(ptr %p, i1 %c, i8 %x) {
entry:
  br i1 %c, label %fork, label %right
fork:
  br i1 %c, label %left, label %left
left:
  %same = phi i8 [ %x, %fork ], [ %x, %fork ]
  store volatile i8 %same, ptr %p
  br label %join
right:
  store i8 %x, ptr %p
  br label %join
join:
  ret void
}

define void @merged_attributes(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @work() memory(read)
  br label %join
right:
  call void @work() memory(write)
  br label %join
join:
  ret void
}

declare void @stop() noreturn
declare void @work()
