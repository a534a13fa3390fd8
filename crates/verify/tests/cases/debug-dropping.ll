; No case gives the version of its debug information that LLVM reads, so each loses it.

; CASE debug-version
define void @f(i1 %c) {
  br label %loop
loop:
  br i1 %c, label %loop, label %latch, !llvm.loop !0
latch:
  br label %loop, !llvm.loop !0
}
!0 = distinct !{!0, !9, !9}
!9 = !DILocation(scope: !{})

; CASE debug-version
define void @f(i1 %c) {
  br label %loop
loop:
  br i1 %c, label %loop, label %latch, !llvm.loop !0
latch:
  br label %loop, !llvm.loop !0
}
!0 = distinct !{!0, !9, !1, null}
!1 = !{!"llvm.loop.mustprogress"}
!9 = !DILocation(scope: !{})

; CASE debug-version
define void @f(i1 %c) {
  br label %loop
loop:
  br i1 %c, label %loop, label %latch, !llvm.loop !0
latch:
  br label %loop, !llvm.loop !0
}
!0 = distinct !{!0, !1, !{!9}}
!1 = !{!"llvm.loop.unroll.followup_all", !2, !3}
!2 = distinct !{!2, !9, !{!"kept"}}
!3 = distinct !{!3, !9}
!9 = !DILocation(scope: !{})

; CASE valid
define void @f(i1 %c) {
  br label %loop
loop:
  br i1 %c, label %loop, label %latch, !llvm.loop !0
latch:
  br label %loop, !llvm.loop !0
}
!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
!9 = !DILocation(scope: !{})

; CASE debug-version
@v = global i8 0, !dbg !{}, !mine !{}
define void @f() {
  %a = alloca i8, !DIAssignID !0, !heapallocsite !{}, !mine !{}
  ret void
}
!llvm.gcov = !{}
!llvm.module.flags = !{!1}
!0 = distinct !DIAssignID()
!1 = !{i32 2, !"Debug Info Version", i32 2}
