%pair = type { i32, i32 }

@g0 = global %pair zeroinitializer, align 4
@g1 = external global i32

declare void @mark(i32)
declare void @keep(...)
declare void @use(i32, ptr)
declare void @throw(ptr swifterror)
declare i32 @get(i32)
declare i32 @pure(i32) memory(none) speculatable
declare i32 @llvm.umin.i32(i32, i32)

!llvm.dbg.cu = !{!50}
!llvm.module.flags = !{!54}

!0 = !{}
!1 = !{i32 0, i32 10}
!2 = !{i32 -20, i32 -10, i32 10, i32 20}
!3 = !{i32 15, i32 -15}
!4 = !{i32 40, i32 50, i32 60, i32 70}
!5 = !{i64 4}
!6 = !{i64 16}
!7 = !{i32 1}
!8 = !{float 2.5}
!9 = !{float 1.0}

!10 = !{!"root"}
!11 = !{!"char", !10, i64 0}
!12 = !{!"int", !11, i64 0}
!13 = !{!"enum", !11, i64 0}
!14 = !{!"inner", !12, i64 0, !12, i64 4}
!15 = !{!"outer", !13, i64 0, !14, i64 4}
!16 = !{!12, !12, i64 0}
!17 = !{!13, !13, i64 0}
!18 = !{!14, !12, i64 4}
!19 = !{!15, !12, i64 8}
!20 = !{!15, !12, i64 4}
!21 = !{!10, i64 1, !"char"}
!22 = !{!21, i64 4, !"int"}
!23 = !{!21, i64 8, !"pair", !22, i64 0, i64 4, !22, i64 4, i64 4}
!24 = !{!22, !22, i64 0, i64 4}
!25 = !{!23, !22, i64 4, i64 4}
!26 = !{!23, !23, i64 0, i64 8}
!27 = !{!23, !22, i64 0, i64 4}

!30 = distinct !{!30, !"one domain"}
!31 = distinct !{!31, !"another"}
!32 = distinct !{!32, !30}
!33 = distinct !{!33, !30}
!34 = distinct !{!34, !31}
!35 = distinct !{}
!36 = distinct !{}
!37 = distinct !{}

!50 = distinct !DICompileUnit(language: DW_LANG_C11, file: !51, emissionKind: FullDebug)
!51 = !DIFile(filename: "main.c", directory: "/")
!52 = !DIFile(filename: "included.h", directory: "/")
!53 = !DISubroutineType(types: !0)
!54 = !{i32 2, !"Debug Info Version", i32 3}
!55 = distinct !DISubprogram(name: "inlined", file: !52, line: 40, type: !53, spFlags: DISPFlagDefinition, unit: !50, keyInstructions: true)
!56 = distinct !DILexicalBlock(scope: !55, file: !52, line: 41, column: 2)
!57 = distinct !DISubprogram(name: "also", file: !52, line: 50, type: !53, spFlags: DISPFlagDefinition, unit: !50, keyInstructions: true)
