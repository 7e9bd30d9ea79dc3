@v = global i32 0, !dbg !8

define void @f(i1 %c) !dbg !3 {
  br label %a, !dbg !6
a:
  br i1 %c, label %a, label %b, !llvm.loop !10
b:
  br i1 %c, label %b, label %c2, !llvm.loop !11
c2:
    #dbg_value(i1 %c, !5, !DIExpression(), !6)
  br i1 %c, label %c2, label %b, !llvm.loop !13
}

!llvm.dbg.cu = !{!1}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
!5 = !DILocalVariable(name: "x", scope: !3)
!6 = !DILocation(line: 2, scope: !3)
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "v", isDefinition: false)
!10 = distinct !{!10, !6, !6}
!11 = distinct !{!11, !6, !12, !14}
!12 = !{!"llvm.loop.mustprogress"}
!13 = distinct !{!13, !12}
!14 = !{!"llvm.loop.unroll.followup_all", !15}
!15 = distinct !{!15, !6, !12}
