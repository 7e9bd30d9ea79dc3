; All that the dialect has a place for, and hints that are dropped.
target datalayout = "E-m:o-p:64:64:64:32-p3:32:32-i8:8:32-i128:128-f80:128-v96:128-Fn32-A0-G1-n8:32-S128"
target triple = "powerpc64-unknown-none"
module asm ".set one, 1"
module asm ".set two, 2"

@v = global i32 0 "bss-section"="zeros" "mark"

declare i32 @personality(...)
declare void @reads(ptr) memory(argmem: read)
declare noalias nonnull ptr @make(i32 allocalign) allockind("alloc,zeroed") inlinehint "target-features"=""

define void @calls(ptr captures(none) dead_on_unwind %p, ptr byval(i64) align 8 %q, i8 range(i8 -2, 5) signext %n) #0
    personality ptr @personality !prof !{!"function_entry_count", i64 9} {
  call void @reads(ptr noundef %p) nounwind noinline cold
  call void @reads(ptr captures(address) %p) memory(argmem: write)
  call void @reads(ptr noundef %p, i32 1)
  call void asm "", "r,*m"(ptr %p, ptr elementtype(i32) %q)
  invoke void @reads(ptr nonnull %p) to label %done unwind label %pad, !prof !{!"branch_weights", i32 7, i32 -1}
done:
  ret void
pad:
  %caught = landingpad i32 cleanup
  ret void
}

define void @accesses(ptr %p, i1 %c) !vec_type_hint !{<4 x i32> undef, i32 1} !reqd_work_group_size !{i32 1, i32 2, i32 4} {
  call void @llvm.experimental.noalias.scope.decl(metadata !{!10})
  call void @llvm.experimental.noalias.scope.decl(metadata !{!{!"unused", !12}})
  %a = load ptr, ptr %p, !dereferenceable !{i64 8}, !alias.scope !{!10}, !noalias !{!11}, !invariant.load !{}, !nonnull !{}
  store i32 1, ptr %p, !tbaa !20, !nontemporal !{i32 1}, !llvm.access.group !30, !mmra !{!"space", !"local"}
  br i1 %c, label %b1, label %b2, !prof !{!"branch_weights", !"expected", i32 1, i32 2}, !llvm.loop !40
b1:
  br label %b2, !llvm.loop !41
b2:
  br label %b3, !llvm.loop !42
b3:
  br label %b4, !llvm.loop !43
b4:
  ret void
}

attributes #0 = { nounwind cold alignstack=16 memory(read, argmem: readwrite) uwtable(sync) vscale_range(2,4)
  "frame-pointer"="all" "target-features"="+a,-b" "target-cpu"="x" "tune-cpu"="y" "no-infs-fp-math"="true" "mark"
  "fp-contract"="fast" "aarch64_in_za" "aarch64_pstate_sm_body" }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!5}
!llvm.linker.options = !{!5, !6}
!llvm.dependent-libraries = !{!5}

!0 = !{i32 1, !"small", i8 -1}
!1 = !{i32 2, !"text", !"t"}
!2 = !{i32 5, !"CG Profile", !{!{ptr @calls, ptr @reads, i64 3}, !{ptr @calls, null, i64 4}}}
!3 = !{i32 1, !"ProfileSummary", !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 9}, !{!"MaxCount", i64 8},
  !{!"MaxInternalCount", i64 7}, !{!"MaxFunctionCount", i64 6}, !{!"NumCounts", i64 5}, !{!"NumFunctions", i64 4},
  !{!"IsPartialProfile", i64 0}, !{!"PartialProfileRatio", double 0.5}, !{!"DetailedSummary", !{!{i32 10, i64 2, i32 1}}}}}
!5 = !{!"one"}
!6 = !{!"two", !"three"}
!10 = distinct !{!10, !12, !"first"}
!11 = !{!"second", !12}
!12 = distinct !{!12}
!20 = !{!21, !22, i64 4, i64 1}
!21 = !{!"pair", !22, i64 0, !22, i64 4}
!22 = !{!"int", !{!"root"}}
!30 = distinct !{}
!31 = distinct !{}
!40 = distinct !{!40, !{!"llvm.loop.mustprogress"}, !{!"llvm.loop.parallel_accesses", !30, !31},
  !{!"llvm.loop.vectorize.enable", i1 true}, !{!"llvm.loop.vectorize.followup_all", !41}}
!41 = distinct !{!41, !{!"llvm.loop.unroll.enable"}, !{!"llvm.loop.unroll.count", i32 4}}
!42 = distinct !{!42, !{!"llvm.loop.isvectorized", i32 1}, !{!"llvm.loop.vectorize.width", i64 4}}
!43 = distinct !{!43, !{!"llvm.loop.mustprogress"}, !{!"unheard.of"}}
