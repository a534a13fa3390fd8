; RUN: export --format lit --lens sink
; LIT: --lens sink
; LIT: --lens ranges

; LLVM's passes delete or skip dead blocks, so the checks leave them out.
define void @f(ptr %p, i1 %c) {
entry:
  br i1 true, label %left, label %right
left:
  store i8 0, ptr %p
  br label %join
right:
  store i8 0, ptr %p
  br label %join
lost:
  %wide = zext i1 %c to i8
  %small = icmp ult i8 %wide, 2
  ret void
join:
  ret void
}
