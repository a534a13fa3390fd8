; New branches take LLVM's source positions, less their atoms, and debug records stay or move as in LLVM.
; SAME: split -b plain --at 0 == probe split f plain 0
; SAME: split -b plain --at 1 == probe split f plain 1
; SAME: split -b plain --at 0 --back-edge == probe split-fuzz f plain 0
; SAME: split -b plain --at 1 --back-edge == probe split-fuzz f plain 1
; SAME: split -b entry --edge-to plain == probe split-edge f entry plain
; SAME: split -b entry --edge-to thrower == probe split-edge f entry thrower
; SAME: split -b plain --edge-to join == probe split-edge f plain join
; SAME: split -b again --edge-to join == probe split-edge f again join
; SAME: split -b join --preds plain == probe split-preds f join plain
; SAME: split -b pad --preds again == probe split-preds f pad again
; SAME: split -b pad --preds again,thrower == probe split-preds f pad again thrower

declare void @work()
declare i32 @personality(...)

define void @f(i1 %c) personality ptr @personality !dbg !3 {
entry:
  br i1 %c, label %plain, label %thrower, !dbg !4
plain:
    #dbg_value(i32 1, !6, !DIExpression(), !4)
  call void @work(), !dbg !5
    #dbg_value(i32 2, !6, !DIExpression(), !4)
  br label %join, !dbg !4
thrower:
  %same = phi i1 [ %c, %entry ]
    #dbg_value(i1 %same, !6, !DIExpression(), !4)
  invoke void @work() to label %again unwind label %pad, !dbg !5
again:
  invoke void @work() to label %join unwind label %pad, !dbg !5
pad:
  %exn = landingpad { ptr, i32 } cleanup, !dbg !5
    #dbg_value({ ptr, i32 } %exn, !6, !DIExpression(), !4)
  br label %join
join:
  call void @llvm.pseudoprobe(i64 1, i64 1, i32 0, i64 -1), !dbg !4
  ret void, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition, keyInstructions: true)
!4 = !DILocation(line: 1, scope: !3)
!5 = !DILocation(line: 2, column: 3, scope: !3, atomGroup: 1, atomRank: 2)
!6 = !DILocalVariable(name: "x", scope: !3)
