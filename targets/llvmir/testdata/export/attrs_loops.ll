; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"

define void @loops(i1 %0, ptr %1) {
  br label %3, !llvm.loop !1

3:                                                ; preds = %6, %3, %2
  %4 = load i8, ptr %1, align 1, !llvm.access.group !40
  store i8 %4, ptr %1, align 1, !llvm.access.group !42
  store i8 %4, ptr %1, align 1
  br i1 %0, label %3, label %5, !prof !43, !llvm.loop !44

5:                                                ; preds = %3
  br label %6, !llvm.loop !55

6:                                                ; preds = %5
  br label %3, !llvm.loop !10
}

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !{!1, !2, !3, !4, !5, !6, !7, !8, !9, !11, !12, !13, !14, !15, !16, !17, !18, !19, !20, !21, !22, !23, !24, !25, !26, !27, !28, !29, !30, !31, !32, !33, !34, !35, !36, !37, !38, !39}
!2 = !{!"llvm.loop.disable_nonforced"}
!3 = !{!"llvm.loop.mustprogress"}
!4 = !{!"llvm.loop.isvectorized", i32 1}
!5 = !{!"llvm.loop.vectorize.enable", i1 false}
!6 = !{!"llvm.loop.vectorize.predicate.enable", i1 true}
!7 = !{!"llvm.loop.vectorize.scalable.enable", i1 true}
!8 = !{!"llvm.loop.vectorize.width", i32 4}
!9 = !{!"llvm.loop.vectorize.followup_vectorized", !10}
!10 = distinct !{!10, !3}
!11 = !{!"llvm.loop.vectorize.followup_epilogue", !10}
!12 = !{!"llvm.loop.vectorize.followup_all", !10}
!13 = !{!"llvm.loop.interleave.count", i32 2}
!14 = !{!"llvm.loop.unroll.disable"}
!15 = !{!"llvm.loop.unroll.count", i32 3}
!16 = !{!"llvm.loop.unroll.runtime.disable", i1 true}
!17 = !{!"llvm.loop.unroll.full"}
!18 = !{!"llvm.loop.unroll.followup_unrolled", !10}
!19 = !{!"llvm.loop.unroll.followup_remainder", !10}
!20 = !{!"llvm.loop.unroll.followup_all", !10}
!21 = !{!"llvm.loop.unroll_and_jam.disable"}
!22 = !{!"llvm.loop.unroll_and_jam.count", i32 5}
!23 = !{!"llvm.loop.unroll_and_jam.followup_outer", !10}
!24 = !{!"llvm.loop.unroll_and_jam.followup_inner", !10}
!25 = !{!"llvm.loop.unroll_and_jam.followup_remainder_outer", !10}
!26 = !{!"llvm.loop.unroll_and_jam.followup_remainder_inner", !10}
!27 = !{!"llvm.loop.unroll_and_jam.followup_all", !10}
!28 = !{!"llvm.licm.disable"}
!29 = !{!"llvm.loop.licm_versioning.disable"}
!30 = !{!"llvm.loop.distribute.enable", i1 false}
!31 = !{!"llvm.loop.distribute.followup_coincident", !10}
!32 = !{!"llvm.loop.distribute.followup_sequential", !10}
!33 = !{!"llvm.loop.distribute.followup_fallback", !10}
!34 = !{!"llvm.loop.distribute.followup_all", !10}
!35 = !{!"llvm.loop.pipeline.disable", i1 true}
!36 = !{!"llvm.loop.pipeline.initiationinterval", i32 6}
!37 = !{!"llvm.loop.peeled.count", i32 7}
!38 = !{!"llvm.loop.unswitch.partial.disable"}
!39 = !{!"llvm.loop.parallel_accesses", !40, !41}
!40 = distinct !{}
!41 = distinct !{}
!42 = !{!41, !40}
!43 = !{!"branch_weights", i32 0, i32 -1}
!44 = distinct !{!44, !45, !46, !47, !48, !49, !50, !51, !52, !53, !54}
!45 = !{!"llvm.loop.isvectorized", i32 0}
!46 = !{!"llvm.loop.vectorize.enable", i1 true}
!47 = !{!"llvm.loop.vectorize.predicate.enable", i1 false}
!48 = !{!"llvm.loop.vectorize.scalable.enable", i1 false}
!49 = !{!"llvm.loop.vectorize.width", i32 0}
!50 = !{!"llvm.loop.unroll.enable"}
!51 = !{!"llvm.loop.unroll.runtime.disable", i1 false}
!52 = !{!"llvm.loop.unroll_and_jam.enable"}
!53 = !{!"llvm.loop.distribute.enable", i1 true}
!54 = !{!"llvm.loop.pipeline.disable", i1 false}
!55 = distinct !{!55}
