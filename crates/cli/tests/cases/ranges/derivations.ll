; Each way to know a range, and each place where knowledge is lost.
; RUN: ranges -f lost --value argument
; RUN: ranges -f lost --value loaded --block entry
; RUN: ranges -f lost --value returned --block entry
; RUN: ranges -f lost --value wrapped --block entry
; RUN: ranges -f lost --value frozen --block entry
; RUN: ranges -f lost --value i --block loop
; RUN: ranges -f lost --value partial --block loop
; RUN: ranges -f known --value sum --block join
; RUN: ranges -f known --value five
; RUN: ranges -f known --value open
; RUN: ranges -f known
; FAIL: ranges -f lost --value real

declare i8 @get()

define void @lost(i8 %argument, ptr %p, i8 range(i8 0, -56) %most, float %real) {
entry:
  %loaded = load i8, ptr %p
  %returned = call i8 @get()
  %wrapped = add i8 %most, %most
  %frozen = freeze i8 %most
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %partial = phi i8 [ undef, %entry ], [ %most, %loop ]
  %next = add i8 %i, 1
  br label %loop
}

define i8 @known(i8 %x, i8 range(i8 0, 4) %small, i1 %c) {
entry:
  %below = icmp ult i8 %x, 20
  call void @llvm.assume(i1 %below)
  %big = icmp ugt i8 %x, %small
  br i1 %big, label %left, label %right
left:
  br label %join
right:
  switch i8 %small, label %join [ i8 9, label %never ]
join:
  %p = phi i8 [ 1, %left ], [ 9, %right ]
  %q = phi i8 [ %x, %left ], [ %small, %right ]
  %sum = add i8 %p, %q
  %open = icmp ult i8 %sum, 7
  %five = icmp eq i8 %p, 5
  br i1 %five, label %never, label %done
never:
  ret i8 0
done:
  ret i8 %sum
}
