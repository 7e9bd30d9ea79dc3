target triple = "aarch64-unknown-linux-gnu"

@z = global i32 0, section "__DATA, __objc_catlist, regular, no_dead_strip"

define void @plain() {
  ret void
}

define void @own() "sign-return-address"="none" "branch-target-enforcement"="false" "guarded-control-stack"="true" {
  ret void
}

!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9}
!0 = !{i32 7, !"PIC Level", i32 2}
!1 = !{i32 1, !"PIE Level", i32 2}
!2 = !{i32 1, !"branch-target-enforcement", i32 1}
!3 = !{i32 1, !"Objective-C Image Info Version", i32 0}
!4 = !{i32 4, !"Objective-C Garbage Collection", i32 83953408}
!5 = !{i32 1, !"amdgpu_code_object_version", i32 500}
!6 = !{i32 1, !"sign-return-address", i32 1}
!7 = !{i32 1, !"sign-return-address-all", i32 0}
!8 = !{i32 1, !"sign-return-address-with-bkey", i32 1}
!9 = !{i32 1, !"Objective-C Image Info Section", !"__DATA, __objc_imageinfo, regular"}
