; A convergence loop token does not make a cycle.
; RUN: cycles
; expect: valid

declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()
declare i32 @wave_sum(i32) convergent

define i32 @runs_once(i32 %x) convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br label %body

body:
  %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  %s = call i32 @wave_sum(i32 %x) [ "convergencectrl"(token %inner) ]
  ret i32 %s
}
