define i32 @f(i32 %x) {
entry:
  %twice = shl i32 %x, 1
  ret i32 %twice
}
