declare i32 @llvm.ctpop.i64(i32)
declare i64 @llvm.ctpop.i32(i64)

define i32 @f(i32 %x, i64 %y) {
  %a = call i32 @llvm.nvvm.popc.ll(i64 %y)
  %b = call i32 @llvm.ctpop.i64(i32 %a)
  %c = call i64 @llvm.ctpop.i32(i64 %y)
  ret i32 %b
}
