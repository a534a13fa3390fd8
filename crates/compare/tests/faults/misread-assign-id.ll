; Each store has an id of its own.
; LLVM 22 drops !1, which is defined before its use. If it reuses the memory of a forward reference,
; it also gives a store of @f the id of the store of @g.

!1 = distinct !DIAssignID()

define void @f(ptr %p) {
  store i32 1, ptr %p, !DIAssignID !1
  store i32 2, ptr %p, !DIAssignID !2
  store i32 3, ptr %p, !DIAssignID !3
  ret void
}

!2 = distinct !DIAssignID()
!3 = distinct !DIAssignID()

define void @g(ptr %p) {
  store i32 4, ptr %p, !DIAssignID !4
  ret void
}

!4 = distinct !DIAssignID()

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
