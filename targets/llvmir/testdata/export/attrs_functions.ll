; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"

@variable = external global i32 #0

; Function Attrs: convergent nounwind willreturn memory(read, argmem: readwrite, inaccessiblemem: none, errnomem: write, target_mem1: none) uwtable(sync)
declare void @declared() #1

; Function Attrs: inlinehint noinline optnone vscale_range(2,0)
define void @defined() #2 !prof !1 {
  ret void
}

; Function Attrs: alwaysinline memory(none)
define void @clashes() #3 {
  ret void
}

; Function Attrs: cold nosync allockind("alloc,uninitialized") allocsize(0,1) alignstack(16) uwtable
declare ptr @passed(i64, i64) #4

declare !vec_type_hint !2 !work_group_size_hint !3 !reqd_work_group_size !4 !intel_reqd_sub_group_size !5 void @kernel()

; Function Attrs: cold nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr noundef writeonly captures(none), i8, i64, i1 immarg) #5

attributes #0 = { nounwind align=4 "a" "b"="c" }
attributes #1 = { convergent nounwind willreturn memory(read, argmem: readwrite, inaccessiblemem: none, errnomem: write, target_mem1: none) uwtable(sync) "frame-pointer"="non-leaf" "target-features"="+a,-b" }
attributes #2 = { inlinehint noinline optnone vscale_range(2,0) "aarch64_new_za" "aarch64_pstate_sm_enabled" "denormal-fp-math"="ieee" "denormal-fp-math-f32"="preserve-sign" "fp-contract"="fast" "instrument-function-entry"="enter" "instrument-function-exit"="leave" "no-infs-fp-math"="true" "no-nans-fp-math"="false" "no-signed-zeros-fp-math"="true" "prefer-vector-width"="256" "reciprocal-estimates"="all" "target-cpu" "tune-cpu"="tune" }
attributes #3 = { alwaysinline memory(none) "aarch64_out_za" "aarch64_pstate_sm_compatible" "frame-pointer"="none" "tune-cpu"="wins" }
attributes #4 = { cold nosync allockind("alloc,uninitialized") allocsize(0,1) alignstack=16 uwtable "key"="a\22b" "memory"="+4" "plain" }
attributes #5 = { cold nocallback nofree nounwind willreturn memory(argmem: write) }

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{!"function_entry_count", i64 0}
!2 = !{<2 x i32> undef, i32 1}
!3 = !{i32 1, i32 2, i32 4}
!4 = !{i32 1, i32 2, i32 3}
!5 = !{i32 8}
