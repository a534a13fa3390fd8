; With the arms swapped, LLVM 22 keeps the constant index after the field. In this order it gives
; it a phi. Both results are valid; irlens keeps the constant in either order.

define ptr @f(i1 %c, ptr %p, i64 %i) {
entry:
  br i1 %c, label %left, label %right
left:
  %a = getelementptr { [4 x i32] }, ptr %p, i64 0, i32 0, i64 1
  br label %join
right:
  %b = getelementptr { [4 x i32] }, ptr %p, i64 0, i32 0, i64 %i
  br label %join
join:
  %address = phi ptr [ %a, %left ], [ %b, %right ]
  ret ptr %address
}
