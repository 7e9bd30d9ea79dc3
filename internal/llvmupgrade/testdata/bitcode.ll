; LLVM upgrades these only when it reads them from bitcode.
target datalayout = "e-m:o-i64:64-i128:128-n32:64-S128"
target triple = "arm64-apple-ios"

@llvm.global_ctors = appending global [1 x { i32, ptr }] [{ i32, ptr } { i32 1, ptr @leaf }]
@keeper = global ptr @objc_release

declare ptr @objc_retain(ptr)
declare void @objc_release(ptr)
declare void @clang.arc.use(...)
declare void @leaf() "no-frame-pointer-elim"="false" "no-frame-pointer-elim-non-leaf"

define zeroext ptr @f(ptr signext %p, i1 nonnull %c) #0 {
  %q = tail call ptr @objc_retain(ptr %p)
  call void @objc_release(ptr %q)
  call void (...) @clang.arc.use(ptr %q)
  call noundef void @leaf() strictfp "no-frame-pointer-elim"="false" [ "clang.arc.attachedcall"() ]
  call void asm "mov\09fp, fp\09\09# marker for objc_retainAutoreleaseReturnValue", ""()
  %sum = atomicrmw fadd ptr %p, float 1.0 seq_cst
  %x = load i32, ptr %p, !tbaa !6
  br label %loop
loop:
  br i1 %c, label %loop, label %exit, !prof !0
exit:
  ret ptr %q
}

attributes #0 = { "no-frame-pointer-elim"="true" "null-pointer-is-valid"="true" "implicit-section-name"="code" "amdgpu-unsafe-fp-atomics"="true" }

!clang.arc.retainAutoreleasedReturnValueMarker = !{!4}
!llvm.module.flags = !{!5}
!0 = !{!"branch_weights", i32 1, i32 2, i32 3}
!4 = !{!"mov fp, fp # marker"}
!5 = !{i32 6, !"Linker Options", !{!{!"-lz"}}}
!6 = !{!7, !7, i64 4}
!7 = !{!"int", !{!"root"}, i64 0}
