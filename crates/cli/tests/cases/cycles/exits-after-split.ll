; After an exit edge is split, the new block is the exit. LLVM 22's cache still names the old one.
; RUN: split --block inner --edge-to latch | cycles
; RUN: split --block latch --edge-to exit | cycles

define void @f(i1 %skip, i1 %stay, i1 %again) {
entry:
  br i1 %skip, label %exit, label %outer
outer:
  br i1 %skip, label %latch, label %inner
inner:
  br i1 %stay, label %inner, label %latch
latch:
  br i1 %again, label %outer, label %exit
exit:
  ret void
}
