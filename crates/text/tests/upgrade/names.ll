; Suffixes are corrected, and declarations added for what is only called.
%0 = type { i32 }
%1 = type { i64 }
%pair = type { i32, i1 }

declare i1 @llvm.is.constant.first(%0)
declare i1 @llvm.is.constant.s_s.0(%1)
declare i1 @llvm.is.constant.target(target("a.b", i32, 1))
declare i1 @llvm.is.constant.nested({ i32, [2 x %pair], <vscale x 2 x ptr addrspace(3)>, <{ x86_fp80 }> })
declare %pair @llvm.sadd.with.overflow.i32(i32, i32)
declare fastcc float @llvm.fabs(float) section "lost"
declare i32 @llvm.ctpop.i64(i32)
declare i64 @llvm.ctpop.i32(i64)
declare i32 @llvm.ctlz(i32, i1)
declare ptr @llvm.thread.pointer()
declare i64 @llvm.objectsize.i64.p0i8(ptr, i1, i1, i1)
declare void @llvm.trap() readnone "lost"
declare void @llvm.assume(i8) cold
declare void @llvm.unheard.of()

define i32 @f(ptr %p, <2 x i8> %v) {
  %a = call %pair @llvm.sadd.with.overflow.i32(i32 1, i32 2)
  %b = extractvalue %pair %a, 0
  %c = tail call i32 @llvm.ctpop.i64(i32 %b)
  %d = tail call i64 @llvm.ctpop.i32(i64 1)
  %e = tail call i32 @llvm.ctlz(i32 %c, i1 true)
  %f = tail call ptr @llvm.thread.pointer()
  %g = tail call i64 @llvm.objectsize.i64.p0i8(ptr %p, i1 false, i1 true, i1 true)
  %h = tail call i32 @llvm.umin(i32 %e, i32 1)
  %i = call <2 x i8> @llvm.umin(<2 x i8> %v, <2 x i8> %v)
  %j = call <2 x i2> @llvm.scmp.anything(<2 x i8> %v, <2 x i8> %i)
  %k = call i32 @llvm.cttz.i32(i32 %h)
  call void @llvm.unheard.of()
  call void @llvm.nvvm.tensormap.replace.fill.mode(ptr %p, i32 1)
  ret i32 %k
}
