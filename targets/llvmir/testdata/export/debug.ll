; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"

@g = global i32 0, !dbg !0, !dbg !6

declare !dbg !29 void @declared()

define void @main(i32 %0, ptr %1, i1 %2) !dbg !9 {
    #dbg_value(i32 %0, !30, !DIExpression(DW_OP_LLVM_fragment, 10, 4), !31)
    #dbg_declare(ptr %1, !32, !DIExpression(), !36)
    #dbg_label(!39, !40)
  call void @declared(), !dbg !41
  store i32 %0, ptr %1, align 4
  store i32 %0, ptr %1, align 4, !dbg !42
  store i32 %0, ptr %1, align 4
  store i32 %0, ptr %1, align 4, !dbg !43
  store i32 %0, ptr %1, align 4, !dbg !44
  store i32 %0, ptr %1, align 4, !dbg !45
  store i32 %0, ptr %1, align 4, !dbg !46
  store i32 %0, ptr %1, align 4, !dbg !48
  br label %4, !dbg !50

4:                                                ; preds = %6, %4, %3
  %5 = phi i32 [ %7, %6 ], [ %0, %4 ], [ %0, %3 ], !dbg !51
  br i1 %2, label %4, label %6, !dbg !52, !llvm.loop !53

6:                                                ; preds = %4
  %7 = phi i32 [ %5, %4 ], !dbg !51
  br label %4, !dbg !52
}

define void @plain(i32 %0) {
  ret void
}

!llvm.dbg.cu = !{!4, !25}
!llvm.module.flags = !{!27, !28}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "count", linkageName: "_count", scope: !2, file: !3, line: 4, type: !17, isLocal: true, isDefinition: true, align: 32)
!2 = !DIModule(scope: !4, name: "m", configMacros: "-DX", includePath: "/i", apinotes: "n", file: !3, line: 2, isDecl: true)
!3 = !DIFile(filename: "main.f90", directory: "/src")
!4 = distinct !DICompileUnit(language: DW_LANG_Fortran95, file: !3, producer: "fc", isOptimized: true, runtimeVersion: 0, splitDebugFilename: "main.dwo", emissionKind: FullDebug, globals: !5, nameTableKind: None)
!5 = !{!0, !6}
!6 = !DIGlobalVariableExpression(var: !7, expr: !DIExpression(DW_OP_plus_uconst, 4))
!7 = distinct !DIGlobalVariable(name: "member", scope: !8, file: !3, line: 14, type: !17, isLocal: false, isDefinition: true)
!8 = !DICommonBlock(scope: !9, declaration: null, name: "shared", file: !3, line: 14)
!9 = distinct !DISubprogram(name: "main", linkageName: "_main", scope: !3, file: !3, line: 10, type: !10, scopeLine: 11, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !4, retainedNodes: !23)
!10 = !DISubroutineType(cc: DW_CC_normal, types: !11)
!11 = !{null, !12, !18, !22}
!12 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "list", scope: !13, file: !3, line: 3, size: 128, flags: DIFlagPublic, elements: !14)
!13 = !DINamespace(name: "space", scope: !3, exportSymbols: true)
!14 = !{!15}
!15 = !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !16, size: 64, align: 64, offset: 64)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64, extraData: !17, dwarfAddressSpace: 0)
!17 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!18 = !DICompositeType(tag: DW_TAG_array_type, baseType: !17, elements: !19, dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8, DW_OP_deref), associated: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8, DW_OP_deref), allocated: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8, DW_OP_deref), rank: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8, DW_OP_deref))
!19 = !{!20, !21}
!20 = !DISubrange(count: !1, lowerBound: -1, stride: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8, DW_OP_deref))
!21 = !DIGenericSubrange(lowerBound: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8, DW_OP_deref), upperBound: !1, stride: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8, DW_OP_deref))
!22 = !DIStringType(name: "text", stringLength: !1, stringLengthExpression: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8, DW_OP_deref), stringLocationExpression: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8, DW_OP_deref), size: 8, align: 8, encoding: DW_ATE_UTF)
!23 = !{!24}
!24 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "alias", scope: !9, entity: !2, file: !3, line: 12)
!25 = distinct !DICompileUnit(language: DW_LANG_C, file: !26, isOptimized: false, runtimeVersion: 0, emissionKind: LineTablesOnly)
!26 = !DIFile(filename: "inc.h", directory: "")
!27 = !{i32 7, !"Dwarf Version", i32 5}
!28 = !{i32 2, !"Debug Info Version", i32 3}
!29 = !DISubprogram(name: "declared", scope: !3, file: !3, type: !10, spFlags: 0)
!30 = !DILocalVariable(name: "x", arg: 1, scope: !9, file: !3, line: 10, type: !17, flags: DIFlagArtificial, align: 32)
!31 = !DILocation(line: 10, column: 1, scope: !9)
!32 = !DILocalVariable(name: "y", scope: !33, file: !26, line: 2, type: !12)
!33 = distinct !DISubprogram(name: "callee", scope: !26, file: !26, line: 1, type: !10, spFlags: DISPFlagDefinition, unit: !25, annotations: !34)
!34 = !{!35}
!35 = !{!"k", !"v"}
!36 = !DILocation(line: 2, column: 1, scope: !33, inlinedAt: !37)
!37 = !DILocation(line: 15, column: 1, scope: !38)
!38 = distinct !DILexicalBlock(scope: !9, file: !3, line: 13, column: 2)
!39 = !DILabel(scope: !38, name: "again", file: !3, line: 16)
!40 = !DILocation(line: 16, column: 1, scope: !38)
!41 = !DILocation(line: 17, scope: !9)
!42 = !DILocation(line: 18, column: 1, scope: !9)
!43 = !DILocation(line: 19, scope: !9)
!44 = !DILocation(line: 0, scope: !9)
!45 = !DILocation(line: 13, column: 2, scope: !38)
!46 = !DILocation(line: 5, column: 1, scope: !47)
!47 = !DILexicalBlockFile(scope: !9, file: !26, discriminator: 3)
!48 = !DILocation(line: 2, column: 1, scope: !33, inlinedAt: !49)
!49 = !DILocation(line: 22, scope: !9)
!50 = !DILocation(line: 23, column: 1, scope: !9)
!51 = !DILocation(line: 24, column: 1, scope: !9)
!52 = !DILocation(line: 25, column: 1, scope: !9)
!53 = distinct !{!53, !54, !55, !56}
!54 = !DILocation(line: 24, column: 1, scope: !38)
!55 = !DILocation(line: 25, column: 1, scope: !38)
!56 = !{!"llvm.loop.mustprogress"}
