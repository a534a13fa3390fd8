; A switch leaves the loop by two exits, which crashes LLVM 22's unify-loop-exits.
; RUN: cycles

define void @f(i1 %c, i32 %n) {
entry:
  br label %head
head:
  br i1 %c, label %body, label %first
body:
  switch i32 %n, label %head [ i32 0, label %first
                               i32 1, label %second ]
first:
  ret void
second:
  ret void
}
