@tree = global ptr null, !dbg !20, !dbg !22
@table = global [4 x i32] zeroinitializer, !dbg !24

declare i32 @next()
declare i32 @personality(...)

define i32 @walk(ptr %node, i32 %n) personality ptr @personality !dbg !4 {
entry:
    #dbg_value(i32 %n, !11, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value), !13)
    #dbg_value(i32 7, !11, !DIExpression(DW_OP_LLVM_fragment, 0, 16), !13)
    #dbg_value(!DIArgList(i32 %n), !11, !DIExpression(DW_OP_LLVM_arg, 0), !13)
    #dbg_value(i32 %sum, !11, !DIExpression(), !13)
    #dbg_label(!12, !13)
  %slot = alloca ptr, !dbg !13
    #dbg_declare(ptr %slot, !10, !DIExpression(), !14)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %sum, %ok ], !dbg !14
    #dbg_value(i32 %i, !11, !DIExpression(), !14)
  %got = invoke i32 @next() to label %ok unwind label %failed, !dbg !15
ok:
    #dbg_value(i32 %got, !11, !DIExpression(), !13)
  %sum = add i32 %i, %got, !dbg !17
    #dbg_value(i32 99, !11, !DIExpression(), !13)
  %more = call i1 @llvm.expect.i1(i1 true, i1 true)
  br i1 %more, label %loop, label %done, !llvm.loop !18
failed:
  %pad = landingpad i32 cleanup
  br label %done
done:
  ret i32 0
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !2, producer: "test", emissionKind: FullDebug)
!2 = !DIFile(filename: "tree.cc", directory: "/src")
!3 = !DINamespace(name: "forest", scope: !50)
!4 = distinct !DISubprogram(name: "walk", scope: !3, file: !2, line: 3, type: !5, unit: !1, spFlags: DISPFlagDefinition, retainedNodes: !{!10, !11, !51}, annotations: !{!{!"tag", !"hot"}, !{!"n", i32 1}})
!5 = !DISubroutineType(types: !{null, !31, !36})
!6 = distinct !DILexicalBlock(scope: !4, file: !2, line: 4, column: 2)
!7 = !DILexicalBlockFile(scope: !6, file: !8, discriminator: 2)
!8 = !DIFile(filename: "tree.h", directory: "/src")
!9 = distinct !DISubprogram(name: "inlined", scope: !32, file: !8, line: 1, type: !5, unit: !1, spFlags: DISPFlagDefinition)
!10 = !DILocalVariable(name: "node", scope: !6, type: !31, flags: DIFlagArtificial)
!11 = !DILocalVariable(name: "n", arg: 2, scope: !4, file: !2, line: 3, type: !36)
!12 = !DILabel(scope: !4, name: "start", file: !2, line: 4)
!13 = !DILocation(line: 4, column: 1, scope: !4)
!14 = !DILocation(line: 5, column: 3, scope: !7)
!15 = !DILocation(line: 1, column: 9, scope: !9, inlinedAt: !16)
!16 = distinct !DILocation(line: 6, column: 5, scope: !6)
!17 = !DILocation(line: 2, scope: !9, inlinedAt: !16)
!18 = distinct !{!18, !13, !14, !{!"llvm.loop.mustprogress"}}
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "tree", linkageName: "_ZN6forest4treeE", scope: !3, file: !2, type: !31)
!22 = !DIGlobalVariableExpression(var: !23, expr: !DIExpression(DW_OP_plus_uconst, 4))
!23 = distinct !DIGlobalVariable(name: "text", scope: !1, file: !2, type: !44)
!24 = !DIGlobalVariableExpression(var: !25, expr: !DIExpression())
!25 = distinct !DIGlobalVariable(name: "table", scope: !1, file: !2, type: !40, isLocal: true)
!30 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Tree", size: 128, elements: !{!33, !38, !39})
!31 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !30, size: 64, dwarfAddressSpace: 0)
!32 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Leaf", scope: !30, elements: !{!35, !37})
!33 = !DIDerivedType(tag: DW_TAG_member, name: "leaf", baseType: !34, size: 64)
!34 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !32, size: 64)
!35 = !DIDerivedType(tag: DW_TAG_member, name: "root", baseType: !31, size: 64)
!36 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!37 = !DIDerivedType(tag: DW_TAG_member, name: "sibling", baseType: !34, size: 64, offset: 64)
!38 = !DISubprogram(name: "method", scope: !30, type: !5, spFlags: DISPFlagVirtual)
!39 = !DIDerivedType(tag: DW_TAG_member, name: "color", baseType: !43)
!40 = !DICompositeType(tag: DW_TAG_array_type, baseType: !41, rank: !DIExpression(DW_OP_lit0), elements: !{!42, !45})
!41 = !DICompositeType(tag: DW_TAG_array_type, baseType: !36, flags: DIFlagVector, elements: !{!DISubrange(count: 4)})
!42 = !DISubrange(lowerBound: -1, upperBound: !21)
!43 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Color", elements: !{!DIEnumerator(name: "red", value: 0)})
!44 = !DIStringType(name: "character", stringLength: !21, size: 8)
!45 = !DIGenericSubrange(count: !DIExpression(DW_OP_lit0), lowerBound: !21, stride: !DIExpression(DW_OP_lit0))
!50 = !DIModule(scope: null, name: "nature", includePath: "/inc")
!51 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !4, entity: !52, file: !2, line: 3)
!52 = !DICommonBlock(scope: !4, declaration: !25, name: "common")
