; ModuleID = '<stdin>'
source_filename = "<stdin>"

define i32 @f(i32 %0, float %1, ptr %"a pointer", <2 x float> %2) {
entry:
  %3 = alloca i64, align 8
  %4 = alloca inalloca i8, i32 %0, align 1, addrspace(5)
  %5 = add nuw nsw i32 %0, -1
  %6 = ashr exact i32 %0, %0
  %7 = or disjoint i32 %0, %6
  %8 = fneg fast float %1
  %9 = fpext fast float %8 to double
  %10 = fcmp nnan contract une float %1, %1
  %11 = extractelement <2 x float> %2, i32 %0
  %12 = select nnan contract i1 %10, float %1, float %11
  %13 = icmp sle i32 %0, %0
  %14 = select i1 %13, i32 %0, i32 %0
  %15 = freeze i32 %14
  %16 = zext nneg i32 %0 to i64
  %17 = insertelement <2 x float> %2, float %1, i32 %0
  %18 = shufflevector <2 x float> %17, <2 x float> %2, <3 x i32> <i32 3, i32 poison, i32 0>
  %19 = shufflevector <2 x float> %2, <2 x float> %2, <1 x i32> zeroinitializer
  %20 = getelementptr nusw i8, ptr %"a pointer"
  %21 = getelementptr inbounds nuw [4 x i8], ptr %20, i32 %0, i32 %0
  %22 = load atomic volatile i32, ptr %"a pointer" syncscope("agent") acquire, align 4, !range !0, !custom !1
  store i64 1, ptr %"a pointer", align 4
  fence acq_rel
  %23 = atomicrmw volatile uinc_wrap ptr %"a pointer", i32 %0 monotonic, align 4
  %24 = cmpxchg weak volatile ptr %"a pointer", i32 %0, i32 %0 seq_cst monotonic, align 4
  %25 = extractvalue { i32, i1 } %24, 1
  %26 = insertvalue { i32, i1 } %24, i1 %25, 1
  %27 = va_arg ptr %"a pointer", i8
  %28 = notail call coldcc noundef i32 (ptr, ...) %"a pointer"(ptr %"a pointer", i32 signext %0) #2 [ "deopt"(i32 %0, ptr %"a pointer"), "empty"() ]
  call void @llvm.memset.p0.i32(ptr %"a pointer", i8 0, i32 %0, i1 false)
  call void @llvm.nvvm.tensormap.replace.swizzle.mode.p0(ptr %"a pointer", /* swizzle_mode=64B swizzling */ i32 2)
  switch i32 %0, label %29 [
    i32 0, label %a.label.that.is.so.long.that.it.passes.the.comment.column
    i32 1, label %a.label.that.is.so.long.that.it.passes.the.comment.column
  ]

29:                                               ; preds = %31, %29, %entry
  %30 = phi i32 [ %0, %entry ], [ %30, %29 ]
  br i1 %10, label %29, label %31, !llvm.loop !2

31:                                               ; preds = %29
  callbr void asm sideeffect inteldialect "jmp ${0}", "!i"()
          to label %a.label.that.is.so.long.that.it.passes.the.comment.column [label %29]

a.label.that.is.so.long.that.it.passes.the.comment.column: ; preds = %31, %entry, %entry
  ret i32 %0

32:                                               ; No predecessors!
  unreachable
}

define void @forward(ptr %0, ...) {
  musttail call void (ptr, ...) %0(ptr %0, ...)
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i32(ptr writeonly captures(none), i8, i32, i1 immarg) #0

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare void @llvm.nvvm.tensormap.replace.swizzle.mode.p0(ptr captures(none), i32 immarg range(i32 0, 5)) #1

attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: write) }
attributes #2 = { nounwind }

!0 = !{i32 0, i32 2}
!1 = !{}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.mustprogress"}
