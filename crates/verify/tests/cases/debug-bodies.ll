!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "f", unit: !1)
!4 = distinct !DISubprogram(name: "g", unit: !1)
!5 = !DIBasicType(name: "int", size: 32)
!6 = !DILocation(line: 1, scope: !3)
!7 = !DILocalVariable(name: "x", scope: !3, type: !5)

; CASE valid
define void @f(i32 %x, float %y) !dbg !3 {
  #dbg_value(i32 %x, !7, !DIExpression(DW_OP_LLVM_fragment, 16, 16), !6)
  #dbg_value(!{}, !7, !DIExpression(), !6)
  ret void, !dbg !DILocation(scope: !4, inlinedAt: !6)
}

; CASE debug-attachment
define void @f(i32 %x, float %y) !dbg !3 {
  ret void, !dbg !2
}

; CASE debug-subprogram-shared
define void @f(i32 %x, float %y) !dbg !3 {
  ret void
}
define void @g() !dbg !3 {
  ret void
}

; CASE debug-wrong-subprogram
define void @f(i32 %x, float %y) !dbg !3 {
  ret void, !dbg !DILocation(scope: !4)
}

; CASE debug-atom-group
define void @f(i32 %x, float %y) !dbg !3 {
  ret void, !dbg !DILocation(scope: !3, atomGroup: 1, atomRank: 1)
}

; CASE debug-call-without-location
define void @f(i32 %x, float %y) !dbg !3 {
  call void @g()
  ret void
}
define void @g() !dbg !4 {
  ret void
}

; CASE valid
define void @f(i32 %x, float %y) !dbg !3 {
  call void @g()
  ret void
}
define weak void @g() !dbg !4 {
  ret void
}

; CASE debug-location-misplaced
define void @f(i32 %x, float %y) !dbg !3 {
  ret void, !mine !{!6}
}

; CASE debug-record
define void @f(i32 %x, float %y) !dbg !3 {
  #dbg_value(i32 %x, !5, !DIExpression(), !6)
  ret void
}

; CASE debug-record
define void @f(i32 %x, float %y) !dbg !3 {
  #dbg_value(!2, !7, !DIExpression(), !6)
  ret void
}

; CASE debug-record
define void @f(i32 %x, float %y) !dbg !3 {
  #dbg_value(i32 %x, !7, !DIExpression(), !2)
  ret void
}

; CASE debug-record
define void @f(i32 %x, float %y) !dbg !3 {
  #dbg_label(!7, !6)
  ret void
}

; CASE debug-record
define void @f(i32 %x, float %y) !dbg !3 {
  #dbg_declare(float %y, !7, !DIExpression(), !6)
  ret void
}

; CASE debug-record
define void @f(i32 %x, float %y) !dbg !3 {
  br label %next
next:
  #dbg_value(i32 %x, !7, !DIExpression(), !6)
  %p = phi i32 [ 0, %0 ]
  ret void
}

; CASE debug-record-subprogram
define void @f(i32 %x, float %y) !dbg !3 {
  #dbg_value(i32 %x, !DILocalVariable(scope: !4), !DIExpression(), !6)
  ret void
}

; CASE debug-parameter-conflict
define void @f(i32 %x, float %y) !dbg !3 {
  #dbg_value(i32 %x, !DILocalVariable(name: "a", arg: 1, scope: !3), !DIExpression(), !6)
  #dbg_value(i32 %x, !DILocalVariable(name: "b", arg: 1, scope: !3), !DIExpression(), !6)
  ret void
}

; CASE debug-fragment
define void @f(i32 %x, float %y) !dbg !3 {
  #dbg_value(i32 %x, !7, !DIExpression(DW_OP_LLVM_fragment, 16, 32), !6)
  ret void
}

; CASE debug-entry-value
define void @f(i32 %x, float %y) !dbg !3 {
  #dbg_value(i32 %x, !7, !DIExpression(DW_OP_LLVM_entry_value, 1), !6)
  ret void
}

; CASE valid
define void @f(ptr swiftasync %p) !dbg !3 {
  #dbg_value(ptr %p, !7, !DIExpression(DW_OP_LLVM_entry_value, 1), !6)
  ret void
}

; CASE debug-assign-id
define void @f(i32 %x, float %y) !dbg !3 {
  %s = add i32 %x, 1, !DIAssignID !8
  ret void
}
!8 = distinct !DIAssignID()

; CASE debug-assign-id
define void @f(i32 %x, float %y) !dbg !3 {
  #dbg_assign(i32 0, !7, !DIExpression(), !8, ptr null, !DIExpression(), !6)
  ret void
}
define void @g() !dbg !4 {
  store i32 0, ptr null, !DIAssignID !8
  ret void
}
!8 = distinct !DIAssignID()

; CASE valid
define void @f(i32 %x, float %y) !dbg !3 {
  store i32 0, ptr null, !DIAssignID !8
  #dbg_assign(i32 0, !7, !DIExpression(), !8, ptr null, !DIExpression(), !6)
  ret void
}
!8 = distinct !DIAssignID()
