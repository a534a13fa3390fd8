; The stores would sink into a new block between %entry, %latch and %loop, which would become the
; cycle's header in place of the one with its heart. LLVM 22 does that, and aborts in the verifier.

define void @f(i1 %c, ptr %p) convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  store i32 0, ptr %p
  br label %loop
loop:
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  br i1 %c, label %loop, label %latch
latch:
  store i32 0, ptr %p
  br label %loop
}
