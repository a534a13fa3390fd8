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
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, dwarfAddressSpace: 1)

; CASE valid
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !5, line: 3)

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !2)

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIDerivedType(tag: DW_TAG_member, baseType: !5, extraData: !2)

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIDerivedType(tag: DW_TAG_set_type, baseType: !5)

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DISubroutineType(types: !{null, !2})

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DISubroutineType(types: !5)

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DICompositeType(tag: DW_TAG_array_type)

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DICompositeType(tag: DW_TAG_structure_type, elements: !{null})

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, flags: DIFlagVector, elements: !{!5})

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DILocalVariable(scope: !2)

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DILocalVariable(scope: !3, type: !DISubroutineType(types: null))

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIGlobalVariable(name: "v")

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIGenericSubrange(count: 1, lowerBound: 1)

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIModule(scope: null, name: "")

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !1, entity: !{})

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, enums: !{!DICompositeType(tag: DW_TAG_union_type)})

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, retainedTypes: !{!3})

; CASE valid
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)

; CASE debug-field
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIFixedPointType(encoding: DW_ATE_signed, kind: Binary)

; CASE debug-field-for-tag
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIFixedPointType(encoding: DW_ATE_signed_fixed, kind: Binary, numerator: 1)

; CASE valid
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIFixedPointType(encoding: DW_ATE_signed_fixed, kind: Binary, factor: -4)

; CASE debug-field-for-tag
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !5, dwarfAddressSpace: 0)

; CASE debug-field-for-tag
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DICompositeType(tag: DW_TAG_structure_type, rank: 0)

; CASE debug-tag
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIDerivedType(tag: DW_TAG_array_type, baseType: !5)

; CASE debug-tag
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIDerivedType(tag: DW_TAG_variable, baseType: !5)

; CASE debug-tag
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DICompositeType(tag: DW_TAG_typedef)

; CASE debug-tag
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIBasicType(tag: DW_TAG_member)

; CASE debug-tag
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIMacro(type: DW_MACINFO_start_file, name: "M")

; CASE debug-tag
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !GenericDINode(tag: 0)

; CASE debug-flags
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DICompositeType(tag: DW_TAG_class_type, flags: DIFlagTypePassByValue | DIFlagTypePassByReference)

; CASE debug-subrange
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DISubrange(count: 1, upperBound: 1)

; CASE debug-subrange
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DISubrange(count: i64 -2)

; CASE valid
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DISubrange(count: -1)

; CASE debug-checksum
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIFile(filename: "b.c", directory: "", checksumkind: CSK_MD5, checksum: "00")

; CASE debug-expression
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DIExpression(DW_OP_stack_value, DW_OP_deref)

; CASE debug-position
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DILexicalBlock(scope: !3, column: 2)

; CASE debug-position
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DISubprogram(spFlags: 0, line: 2)

; CASE debug-scope
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DILexicalBlock(scope: !DISubprogram(spFlags: 0))

; CASE debug-subprogram
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = distinct !DISubprogram()

; CASE debug-subprogram
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = !DISubprogram(spFlags: 0, unit: !1)

; CASE debug-subprogram
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = distinct !DISubprogram(unit: !1, declaration: !3)

; CASE debug-subprogram
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = distinct !DISubprogram(unit: !1, scope: !DICompositeType(tag: DW_TAG_class_type, identifier: "C"))

; CASE debug-retained-node
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = distinct !DISubprogram(unit: !1, retainedNodes: !{!7})

; CASE valid
declare !dbg !DISubprogram(spFlags: 0, annotations: !{!8}) void @f()
!8 = distinct !DISubprogram(unit: !1, retainedNodes: !{!DILocalVariable(scope: !DILexicalBlock(scope: !8))})

; CASE debug-named-metadata
!llvm.dbg.sp = !{}

; CASE debug-attachment
@v = global i8 0, !dbg !2

; CASE debug-attachment
declare !dbg !3 void @f()

; CASE debug-attachment
define void @f() !dbg !DISubprogram(spFlags: 0) {
  ret void
}

; CASE debug-fragment
@v = global i8 0, !dbg !DIGlobalVariableExpression(var: !8, expr: !DIExpression(DW_OP_LLVM_fragment, 0, 32))
!8 = !DIGlobalVariable(name: "v", type: !5)

; CASE debug-tag
; Named metadata keeps the node when debug information is dropped, so the module is refused.
!kept = !{!8}
!8 = !DIBasicType(tag: DW_TAG_member)
