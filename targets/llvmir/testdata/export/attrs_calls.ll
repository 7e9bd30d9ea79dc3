; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"

%pair = type { i32, i32 }

declare void @pointers(ptr noalias sret(%pair) align 8, ptr byval(i64) alignstack(16), ptr nonnull byref(i8), ptr nofree readonly captures(none) dereferenceable(4), ptr allocptr writeonly dereferenceable_or_null(2), ptr nest, ptr readnone, ptr inalloca(i16))

declare noundef range(i8 -3, 4) i8 @integers(i8 returned signext, i128 allocalign inreg range(i128 1, 36893488147419103232))

declare i8 @variadic(i8, ...)

declare i32 @personality(...)

define void @calls(ptr %0, i8 %1) personality ptr @personality {
  %3 = call signext i8 (i8, ...) @variadic(i8 %1, i8 zeroext %1) #2
  call void %0() #3
  call void %0(ptr byval(i32) %0)
  call void @llvm.memset.inline.p0.i64(ptr align 4 %0, i8 noundef %1, i64 4, i1 false)
  %4 = call noundef i8 @llvm.bitreverse.i8(i8 noundef %1)
  %5 = call i32 asm "a", "=r,r,*m"(i8 %1, ptr elementtype(i32) %0)
  call void asm "b", "=*m,r,~{memory}"(ptr elementtype(i32) %0, i8 %1)
  invoke void %0(i8 signext %1)
          to label %8 unwind label %6, !prof !1

6:                                                ; preds = %2
  %7 = landingpad { ptr, i32 }
          cleanup
  switch i8 %1, label %8 [
    i8 1, label %8
  ], !prof !2

8:                                                ; preds = %6, %6, %2
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.inline.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i8 @llvm.bitreverse.i8(i8) #1

attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent noinline nounwind }
attributes #3 = { alwaysinline inlinehint willreturn memory(argmem: read) }

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{!"branch_weights", i32 9, i32 1}
!2 = !{!"branch_weights", i32 2, i32 3}
