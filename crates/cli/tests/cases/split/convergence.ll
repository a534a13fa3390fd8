; Convergence tokens tie calls to the entry block and to their cycles.
; FAIL: split -f f -b entry --at 0
; REFUSE: probe split f entry 0
; SAME: split -f f -b entry --at 1 == probe split f entry 1
; FAIL: split -f f -b loop --at 0
; REFUSE: probe split f loop 0
; SAME: split -f f -b loop --at 1 == probe split f loop 1
; The same intrinsic outside a cycle may move.
; SAME: split -b once --at 0 == probe split f once 0
; FAIL: split -b loop --preds entry,latch
; REFUSE: probe split-preds f loop entry latch
; SAME: split -b loop --preds entry == probe split-preds f loop entry
; SAME: split -b loop --preds latch == probe split-preds f loop latch
; FAIL: split -b latch --at 1 --back-edge
; REFUSE: probe split-fuzz f latch 1
; SAME: split -b latch --at 0 --back-edge == probe split-fuzz f latch 0
; SAME: split -b loop --at 2 --back-edge == probe split-fuzz f loop 2
; SAME: split -b once --at 2 --back-edge == probe split-fuzz f once 2

declare void @barrier() convergent

define void @f(i1 %c) convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  call void @barrier() [ "convergencectrl"(token %heart) ]
  br label %latch
latch:
  call void @barrier() [ "convergencectrl"(token %heart) ]
  br i1 %c, label %loop, label %once
once:
  %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  call void @barrier() [ "convergencectrl"(token %inner) ]
  ret void
}
