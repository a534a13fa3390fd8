; Once the edge from %loop to %exit is split, the cycle's exit is the new block.
; After splitCriticalEdge, LLVM 22's getExitBlocks still gives %exit.

define void @f(i1 %skip, i1 %again) {
entry:
  br i1 %skip, label %exit, label %loop
loop:
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
