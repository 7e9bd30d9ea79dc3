; ModuleID = '<stdin>'
source_filename = "<stdin>"

define void @f(ptr %0) !dbg !6 {
  %2 = alloca i32, align 4, !dbg !7, !DIAssignID !9
    #dbg_declare(ptr %2, !10, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !7)
    #dbg_value(!DIArgList(ptr %0, i1 true), !10, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_convert, 32, DW_ATE_signed), !7)
    #dbg_value(!14, !10, !DIExpression(), !7)
    #dbg_assign(i32 poison, !10, !DIExpression(), !9, ptr %2, !DIExpression(), !7)
    #dbg_label(!15, !7)
  %3 = call i32 @llvm.read_register.i32(metadata !16), !dbg !7
  ret void, !dbg !7
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare i32 @llvm.read_register.i32(metadata) #0

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(read) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!others = !{!3, !4, !5}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !GenericDINode(tag: DW_TAG_member, header: "header", operands: {null, !1})
!4 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: null, ptrAuthKey: 2, ptrAuthIsAddressDiscriminated: false, ptrAuthIsaPointer: true, ptrAuthAuthenticatesNullValues: false)
!5 = !DIGenericSubrange(count: 4, stride: !DIExpression(DW_OP_deref))
!6 = distinct !DISubprogram(name: "f", scope: null, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 3, scope: !6, inlinedAt: !8)
!8 = !DILocation(line: 1, column: 2, scope: !6)
!9 = distinct !DIAssignID()
!10 = !DILocalVariable(scope: !6, type: !11)
!11 = !DICompositeType(tag: DW_TAG_structure_type, elements: !12)
!12 = !{!13}
!13 = !DIDerivedType(tag: DW_TAG_member, scope: !11, baseType: null, size: 64)
!14 = !{}
!15 = !DILabel(scope: !6, name: "l", file: !1, line: 4)
!16 = !{!"sp"}
