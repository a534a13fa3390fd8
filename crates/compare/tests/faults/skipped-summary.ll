; This is valid, and llvm-as reads it. opt passes over the summary, and then takes no label.
; It also refuses any entry of the kind typeidCompatibleVTable.

^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))

define void @f() {
entry:
  br label %next
next:
  ret void
}
