define void @snippet(ptr %p, i32 %"7") {
start:
  %"0" = load i32, ptr %p
  %"1" = add i32 %"0", %"7"
  ret void
}
