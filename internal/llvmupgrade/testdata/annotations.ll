@image = addrspace(1) global i64 0

define void @kernel(ptr byval(i32) %a, i64 %b) {
  ret void
}

define i64 @helper(i64 %b) {
  ret i64 %b
}

!nvvm.annotations = !{!0, !1, !1, !3, !4, !5}
!0 = !{ptr @kernel, !"kernel", i32 1, !"maxntidy", i32 4, !"other", i32 9, !"maxntidx", i32 32, !"cluster_dim_z", i32 2}
!1 = !{ptr @kernel, !"grid_constant", !2, !"minctasm", i32 2, !"cluster_max_blocks", i32 3, !"maxnreg", i32 40}
!2 = !{i32 1}
!3 = !{ptr @helper, !"align", i32 8, !"align", i32 65552}
!4 = !{ptr addrspace(1) @image, !"texture", i32 1}
!5 = !{null, !"align", i32 8}
