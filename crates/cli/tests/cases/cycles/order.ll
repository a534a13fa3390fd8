; RUN: cycles
; RUN: cycles --json
; RUN: uniformity
; RUN: uniformity --divergent c
; FAIL: uniformity --divergent nothing
; SAME: opt -disable-output -passes=print<cycles>,print<domtree>,print<postdomtree>,print<loops> == opt-22 -disable-output -passes=print<cycles>,print<domtree>,print<postdomtree>,print<loops>
; The order of cycles, of their blocks and of their exits; a cycle without exits.
; Right, and what LLVM 22.1.8 does (the two outputs side by side):
;   depth=1: entries(forever)                        exits=[]
;   depth=1: entries(outer) latch second body first  exits=[%early %late %middle]
;       depth=2: entries(second) body                exits=[%middle %latch]
;       depth=2: entries(first)                      exits=[%second]

define void @f(i1 %c) {
entry:
  br label %outer
outer:
  br i1 %c, label %first, label %early
first:
  br i1 %c, label %first, label %second
second:
  br i1 %c, label %body, label %middle
body:
  br i1 %c, label %second, label %latch
latch:
  br i1 %c, label %outer, label %late
early:
  ret void
middle:
  ret void
late:
  br label %forever
forever:
  br label %forever
}
