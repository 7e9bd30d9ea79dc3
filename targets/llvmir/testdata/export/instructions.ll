; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"

declare i32 @printf(ptr, ...)

define void @arithmetic(i32 %0, float %1, <2 x i32> %2) {
  %4 = add nuw nsw i32 %0, 4
  %5 = sdiv exact i32 %4, 2
  %6 = or disjoint i32 %4, %5
  %7 = zext nneg i32 %6 to i64
  %8 = trunc nuw i64 %7 to i8
  %9 = fmul nnan contract float %1, %1
  %10 = fcmp uno float %9, %1
  %11 = icmp sle i32 %0, 2
  %12 = select fast i1 %10, float %9, float %1
  %13 = fneg float %12
  %14 = insertelement <2 x i32> %2, i32 %0, i32 %0
  %15 = shufflevector <2 x i32> %2, <2 x i32> %14, <3 x i32> <i32 3, i32 poison, i32 0>
  ret void
}

define void @memory(ptr %0, i32 %1, float %2) {
  %4 = alloca { i8, [4 x i32] }, i32 %1, align 32
  %5 = getelementptr nuw { i8, [4 x i32] }, ptr %4, i32 0, i32 1, i32 %1
  %6 = load atomic volatile i32, ptr %5 syncscope("agent") acquire, align 8
  store i32 %6, ptr %0, align 4
  %7 = atomicrmw fmaximum ptr %0, float %2 monotonic, align 4
  %8 = atomicrmw uinc_wrap ptr %0, i32 %1 release, align 4
  %9 = cmpxchg weak ptr %0, i32 %1, i32 %6 acq_rel monotonic, align 4
  fence seq_cst
  ret void
}

define void @calls(ptr %0, i32 %1) {
  %3 = tail call i32 (ptr, ...) @printf(ptr %0, i32 %1)
  call fastcc void %0(i32 %3) [ "deopt"(i32 %1) ]
  %4 = call i32 asm sideeffect inteldialect "bswap $0", "=r,r"(i32 %1)
  ret void
}

define void @intrinsics(ptr %0, i32 %1, float %2, <4 x i1> %3, ...) {
  call void @llvm.va_start.p0(ptr %0)
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %0, ptr %0, i64 8, i1 true)
  %5 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %1, i32 %1)
  %6 = call afn float @llvm.sqrt.f32(float %2)
  %7 = call i32 @llvm.ctpop.i32(i32 %1)
  call void @llvm.assume(i1 true) [ "align"(ptr %0, i32 %1) ]
  %8 = call <4 x float> @llvm.masked.load.v4f32.p0(ptr align 4 %0, <4 x i1> %3, <4 x float> poison), !nontemporal !1
  %9 = call <4 x float> @llvm.matrix.transpose.v4f32(<4 x float> %8, i32 2, i32 2)
  call void @llvm.matrix.column.major.store.v4f32.i32(<4 x float> %9, ptr align 4 %0, i32 %1, i1 false, i32 2, i32 2)
  %10 = call double @llvm.experimental.constrained.fpext.f64.f32(float %2, metadata !"fpexcept.strict") #8
  %11 = call float @llvm.experimental.constrained.fptrunc.f32.f64(double %10, metadata !"round.upward", metadata !"fpexcept.ignore") #8
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.va_start.p0(ptr) #0

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.inline.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.sqrt.f32(float) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctpop.i32(i32) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare <4 x float> @llvm.masked.load.v4f32.p0(ptr captures(none), <4 x i1>, <4 x float>) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.matrix.transpose.v4f32(<4 x float>, i32 immarg, i32 immarg) #5

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare void @llvm.matrix.column.major.store.v4f32.i32(<4 x float>, ptr writeonly captures(none), i32, i1 immarg, i32 immarg, i32 immarg) #6

; Function Attrs: nocallback nofree nosync nounwind strictfp willreturn memory(inaccessiblemem: readwrite)
declare double @llvm.experimental.constrained.fpext.f64.f32(float, metadata) #7

; Function Attrs: nocallback nofree nosync nounwind strictfp willreturn memory(inaccessiblemem: readwrite)
declare float @llvm.experimental.constrained.fptrunc.f32.f64(double, metadata, metadata) #7

attributes #0 = { nocallback nofree nosync nounwind willreturn }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #5 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { nocallback nofree nosync nounwind willreturn memory(argmem: write) }
attributes #7 = { nocallback nofree nosync nounwind strictfp willreturn memory(inaccessiblemem: readwrite) }
attributes #8 = { strictfp }

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1}
