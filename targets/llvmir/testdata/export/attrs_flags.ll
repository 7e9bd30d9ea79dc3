; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"

declare void @from()

declare void @to()

!llvm.module.flags = !{!0, !4, !19}

!0 = !{i32 5, !"CG Profile", !1}
!1 = distinct !{!2, !3}
!2 = !{ptr @from, ptr @to, i64 222}
!3 = !{ptr @from, null, i64 1}
!4 = !{i32 1, !"ProfileSummary", !5}
!5 = !{!6, !7, !8, !9, !10, !11, !12, !13, !14, !15}
!6 = !{!"ProfileFormat", !"InstrProf"}
!7 = !{!"TotalCount", i64 1}
!8 = !{!"MaxCount", i64 2}
!9 = !{!"MaxInternalCount", i64 3}
!10 = !{!"MaxFunctionCount", i64 4}
!11 = !{!"NumCounts", i64 5}
!12 = !{!"NumFunctions", i64 6}
!13 = !{!"IsPartialProfile", i64 0}
!14 = !{!"PartialProfileRatio", float 5.000000e-01}
!15 = !{!"DetailedSummary", !16}
!16 = !{!17, !18}
!17 = !{i64 7, i64 8, i64 9}
!18 = !{i64 10, i64 11, i64 12}
!19 = !{i32 2, !"Debug Info Version", i32 3}
