define i32 @f(i64 %y) {
  %c = call i32 @llvm.nvvm.popc.ll(i64 %y)
  %d = add i32 %c, 1
  ret i32 %d
}
