; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"

declare i32 @personality(...)

declare i32 @risky(i32)

define i32 @repeats(i32 %0, i32 %1, i32 %2, i1 %3) {
  switch i32 %0, label %8 [
    i32 1, label %5
    i32 2, label %12
    i32 -3, label %14
    i32 4, label %7
    i32 5, label %7
  ]

5:                                                ; preds = %12, %14, %7, %4
  %6 = phi i32 [ %15, %14 ], [ %13, %12 ], [ %0, %7 ], [ %1, %4 ]
  br i1 %3, label %8, label %16

7:                                                ; preds = %4, %4
  br label %5

8:                                                ; preds = %10, %16, %5, %4
  %9 = phi i32 [ %17, %16 ], [ %11, %10 ], [ %6, %5 ], [ %1, %4 ]
  ret i32 %9

10:                                               ; No predecessors!
  %11 = phi i32 
  br label %8

12:                                               ; preds = %4
  %13 = phi i32 [ %2, %4 ]
  br label %5

14:                                               ; preds = %4
  %15 = phi i32 [ %0, %4 ]
  br label %5

16:                                               ; preds = %5
  %17 = phi i32 [ %0, %5 ]
  br label %8
}

define float @backwards(float %0) {
  br label %4

2:                                                ; preds = %4
  %3 = call float @llvm.cos.f32(float %5)
  ret float %3

4:                                                ; preds = %1
  %5 = call float @llvm.sin.f32(float %0)
  br label %2
}

define ptr @label() {
  ret ptr blockaddress(@jump, %3)
}

define i32 @jump(ptr %0, i32 %1) {
  indirectbr ptr %0, [label %3]

3:                                                ; preds = %2
  %4 = phi i32 [ %1, %2 ]
  ret i32 %4
}

define i32 @guarded(i32 %0) personality ptr @personality {
  %2 = invoke i32 @risky(i32 %0)
          to label %3 unwind label %4

3:                                                ; preds = %1
  ret i32 %2

4:                                                ; preds = %1
  %5 = landingpad { ptr, i32 }
          cleanup
          catch ptr null
  resume { ptr, i32 } %5
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.sin.f32(float) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.cos.f32(float) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
