define i32 @f(i1) {
  br i1 %0, label %2, label %4

; <label>:3:
  %3 = select i1 %0, i32 1, i32 2
  ret i32 %3

; <label>:5:
  ret i32 0
}
