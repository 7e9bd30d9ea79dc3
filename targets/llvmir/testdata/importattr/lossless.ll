; What only a lossless import keeps, in the order in which an export writes it.
source_filename = "hints.c"

@t = thread_local(initialexec) global i32 0, no_sanitize_address, !type !{i64 0, !"A"}, !type !{i64 8, !"B"}

declare void @g(ptr) "tune-cpu"="y" vscale_range(1,2) section "far"

define nofpclass(nan) float @f(ptr writable captures(address) initializes((0, 4)) %0, float %1) !custom !10 {
  %3 = load i32, ptr %0, align 4, !range !{i32 0, i32 9}, !noundef !{}, !tbaa !20
  %4 = icmp samesign ult i32 %3, 3
  %5 = fpext nnan contract float %1 to double, !custom !10
  call void @g(ptr dead_on_unwind %0) cold "mark"="1", !callees !{ptr @g}
  %6 = tail call noundef float @llvm.fabs.f32(float noundef %1)
  br i1 %4, label %7, label %8, !prof !{!"branch_weights", !"expected", i32 1, i32 2}, !llvm.loop !11
7:
  store i32 1, ptr %0, align 4, !llvm.access.group !12
  br label %8
8:
  ret float %6
}

declare float @llvm.fabs.f32(float)

!llvm.module.flags = !{!0, !1}
!notes = !{!2}

!0 = !{i32 2, !"SDK Version", [2 x i32] [i32 14, i32 2]}
!1 = !{i32 1, !"wide", i64 1}
!2 = !{null, double 1.5, ptr null, i8 undef, !10}
!10 = distinct !{!"shared"}
!11 = distinct !{!11, !{!"unheard.of"}, !{!"llvm.loop.parallel_accesses", !12}}
!12 = distinct !{}
!20 = !{!21, !21, i64 0, i64 4}
!21 = !{!{!"root"}, i64 4, !"int"}
