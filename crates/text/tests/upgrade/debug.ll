; Calls of llvm.dbg.* become records, and new instructions keep their place among them.
define i32 @f(i32 %x) !dbg !3 {
  %slot = alloca i32, !DIAssignID !7
  call void @llvm.dbg.assign(metadata i1 poison, metadata !5, metadata !DIExpression(), metadata !7, metadata ptr %slot, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.declare(metadata ptr %slot, metadata !5, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.value(metadata i32 %x, i64 0, metadata !5, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.value(metadata i32 %x, i64 8, metadata !5, metadata !DIExpression()), !dbg !6
  %zeros = call i32 @llvm.ctlz.i32(i32 %x), !dbg !6
  call void @llvm.dbg.value(metadata !DIArgList(i32 %zeros, i32 1), i64 0, metadata !5, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus)), !dbg !6
  call void @llvm.dbg.addr(metadata ptr %slot, metadata !5, metadata !DIExpression(DW_OP_plus_uconst, 4, DW_OP_LLVM_fragment, 0, 8)), !dbg !6
  call void @llvm.dbg.label(metadata !8), !dbg !6
  ret i32 %zeros
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
declare void @llvm.dbg.addr(metadata, metadata, metadata)
declare i32 @llvm.ctlz.i32(i32)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "int", size: 32)
!5 = !DILocalVariable(name: "x", scope: !3, type: !4)
!6 = !DILocation(line: 1, scope: !3)
!7 = distinct !DIAssignID()
!8 = !DILabel(scope: !3, name: "out", file: !1, line: 2)
