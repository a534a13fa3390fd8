; Every kind of specialised node and debug record, with fields out of order and at their defaults.
@g = global i32 0, !dbg !20

define void @f(i32 %x, ptr %p) !dbg !10 {
  #dbg_declare(ptr %p, !12, !DIExpression(DW_OP_deref, DW_OP_plus_uconst, 8), !15)
  #dbg_value(!DIArgList(i32 %x, i32 %later), !12, !19, !15)
  #dbg_value(!{}, !12, !DIExpression(DW_OP_LLVM_convert, 8, DW_ATE_signed, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 8), !15)
  #dbg_label(!13, !15)
  %later = add i32 %x, 1, !dbg !DILocation(scope: !14, line: 0, column: 0, isImplicitCode: true, atomGroup: 5000000000, atomRank: 1)
  store i32 %x, ptr %p, !DIAssignID !16, !dbg !15
  #dbg_assign(i32 1, !12, !DIExpression(), !16, ptr %p, !DIExpression(), !15)
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!kinds = !{!30, !31, !32, !33, !34, !35, !36, !37, !38, !39, !40, !41, !42, !43, !44, !45, !46, !47, !48, !49, !50, !51, !52, !53, !54}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(file: !2, language: 12, splitDebugInlining: false, emissionKind: 1, nameTableKind: None, globals: !{!20}, dwoId: 18446744073709551615, producer: "")
!2 = !DIFile(directory: "", filename: "a.c", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f")
!3 = !DIBasicType(tag: DW_TAG_base_type, encoding: 5, size: 32, name: "int")
!10 = distinct !DISubprogram(unit: !1, name: "f", keyInstructions: true, isLocal: true, isOptimized: true, virtuality: DW_VIRTUALITY_virtual, thisAdjustment: -8, flags: DIFlagPrototyped | 3 | 2097152, type: !11)
!11 = !DISubroutineType(types: !{null}, cc: DW_CC_LLVM_Swift)
!12 = !DILocalVariable(scope: !10, name: "x", type: !3, line: 0)
!13 = !DILabel(scope: !10, name: "l", file: !2, line: 3, coroSuspendIdx: 0)
!14 = !DILexicalBlockFile(scope: !DILexicalBlock(scope: !10, file: !2, line: 1), file: !2, discriminator: 0)
!15 = !DILocation(line: 2, scope: !10)
!16 = distinct !DIAssignID()
!19 = !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, 34, DW_OP_stack_value)
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "g", type: !3)

!30 = !GenericDINode(tag: 3, header: "h", operands: {!3, null})
!31 = !DISubrange(count: -1, lowerBound: 0)
!32 = !DIGenericSubrange(count: !12, lowerBound: !DIExpression(DW_OP_consts, 5), stride: -4)
!33 = !DIEnumerator(name: "big", value: 340282366920938463463374607431768211455, isUnsigned: true)
!34 = !DIEnumerator(name: "low", value: -7)
!35 = !DIFixedPointType(name: "fixed", size: 32, encoding: DW_ATE_signed_fixed, kind: Decimal, factor: -2)
!36 = !DIStringType(name: "s", stringLengthExpression: !DIExpression(DW_OP_push_object_address), size: 0)
!37 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64, dwarfAddressSpace: 0)
!38 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: !37, ptrAuthKey: 2, ptrAuthExtraDiscriminator: 7)
!39 = !DISubrangeType(name: "r", baseType: !3, lowerBound: -7, upperBound: i64 9)
!40 = !DINamespace(scope: null, exportSymbols: true)
!41 = !DICommonBlock(scope: !10, name: "c")
!42 = !DIMacroFile(file: !2, nodes: !{!43})
!43 = !DIMacro(type: DW_MACINFO_define, name: "M", value: "1")
!44 = !DIModule(scope: null, name: "m", isDecl: true)
!45 = !DITemplateTypeParameter(type: null, defaulted: true)
!46 = !DITemplateValueParameter(type: !3, value: i32 1)
!47 = !DIObjCProperty(name: "p", attributes: 1, type: !3)
!48 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !1, entity: !40)

; One identifier is one type, whose definition replaces its declaration. So are its members one.
!49 = !DICompositeType(tag: DW_TAG_structure_type, name: "S", flags: DIFlagFwdDecl, identifier: "S")
!50 = !DICompositeType(tag: DW_TAG_structure_type, name: "S", size: 32, elements: !{!51}, identifier: "S")
!51 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !49, baseType: !3, line: 1)
!52 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !50, baseType: !3, line: 2)
!53 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, elements: !{!31}, rank: 0, bitStride: i64 1)
!54 = !DISubprogram(name: "d", spFlags: 0)
