declare void @llvm.lifetime.start.p0i8(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
declare i32 @llvm.ctpop.i32(i32) cold
declare i32 @llvm.ctlz.i32(i32)
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.addr(metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)
declare i1 @llvm.coro.end(ptr, i1)
declare double @llvm.nvvm.fabs.d(double)

define i32 @f(ptr %p, i32 %n) !dbg !3 {
entry:
  %a = alloca [4 x i8]
  %g = getelementptr [4 x i8], ptr %a, i32 0, i32 0
  call void @llvm.lifetime.start.p0i8(i64 4, ptr nonnull %g), !dbg !6
  call void @llvm.lifetime.end.p0(i64 4, ptr %p)
  call void @llvm.dbg.declare(metadata ptr %a, metadata !5, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.addr(metadata ptr %a, metadata !5, metadata !DIExpression(DW_OP_plus_uconst, 0, DW_OP_LLVM_fragment, 0, 8)), !dbg !6
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %x, %loop ]
  %x = call i32 @llvm.ctlz.i32(i32 %i)
  call void @llvm.dbg.value(metadata i32 %x, metadata !5, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.value(metadata !DIArgList(i32 %x, i32 1), metadata !5, metadata !DIExpression(DW_OP_LLVM_arg, 0)), !dbg !6
  call void @llvm.dbg.label(metadata !7), !dbg !6
  %c = load i1, ptr %p, !tbaa !10
  %d = load i8, ptr %p, !tbaa !11
  br i1 %c, label %loop, label %exit
exit:
  call i1 @llvm.coro.end(ptr %p, i1 false)
  ret i32 %x
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
!5 = !DILocalVariable(name: "x", scope: !3)
!6 = !DILocation(line: 2, scope: !3)
!7 = !DILabel(scope: !3, name: "again", file: !2, line: 3)
!10 = !{!"bool", !12}
!11 = !{!"char", !12, i64 1}
!12 = !{!"root"}
