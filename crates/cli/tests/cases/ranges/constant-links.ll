; A branch narrows a value that shares only a constant with it.
; expect: range @offset %sum %again [-126,12)
; expect: range @tested %same %never [-1,0)

define void @offset(ptr %p) {
entry:
  %sum = add i8 1, 2
  br label %loop
loop:
  %loaded = load i8, ptr %p, !range !{i8 0, i8 10}
  %small = icmp slt i8 %loaded, 1
  br i1 %small, label %done, label %again
again:
  store i8 %sum, ptr %p
  br label %loop
done:
  ret void
}

define i1 @tested() {
entry:
  %same = bitcast i1 false to i1
  br i1 false, label %never, label %always
never:
  ret i1 %same
always:
  ret i1 %same
}
