; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"

declare void @callee()

define void @memory(ptr %0, i64 %1) {
  %3 = load i8, ptr %0, align 1, !tbaa !1, !alias.scope !5, !noalias !10
  store i8 %3, ptr %0, align 1, !tbaa !13, !nontemporal !16
  store i8 %3, ptr %0, align 1, !invariant.group !17, !mmra !18
  %4 = load ptr, ptr %0, align 8, !invariant.load !17, !dereferenceable !19, !mmra !20
  %5 = inttoptr i64 %1 to ptr, !dereferenceable_or_null !22
  fence release, !mmra !21
  fence release
  call void @callee(), !tbaa !1, !noalias !23
  call void @llvm.experimental.noalias.scope.decl(metadata !10)
  call void @llvm.memcpy.p0.p0.i64(ptr %4, ptr %5, i64 %1, i1 false), !tbaa !1, !alias.scope !10
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #0

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{!2, !3, i64 1}
!2 = !{!"pair", !3, i64 0, !3, i64 1}
!3 = !{!"char", !4, i64 0}
!4 = !{!"root"}
!5 = !{!6, !8}
!6 = distinct !{!6, !7, !"one"}
!7 = distinct !{!7, !""}
!8 = !{!"two", !9}
!9 = !{!"named", !"domain"}
!10 = !{!11}
!11 = distinct !{!11, !12}
!12 = distinct !{!12}
!13 = !{!14, !14, i64 0, i64 1}
!14 = !{!"", !15, i64 0}
!15 = distinct !{!15}
!16 = !{i32 1}
!17 = !{}
!18 = !{!"x", !"y"}
!19 = !{i64 4}
!20 = !{!18, !21, !18}
!21 = !{!"a", !"b"}
!22 = !{i64 8}
!23 = !{!6, !6}
