define void @regular(ptr %p, i32 %i, float %x, <4 x i32> %v) {
  %a = call i32 @llvm.ctlz.i32(i32 %i, i1 true)
  %b = call nnan float @llvm.fma.f32(float %x, float 1.0, float %x)
  %c = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %i, i32 2)
  %d = call ptr @llvm.invariant.start.p0(i64 4, ptr %p)
  call void @llvm.invariant.end.p0(ptr %d, i64 4, ptr %p)
  %e = call i32 @llvm.expect.with.probability.i32(i32 %i, i32 1, double 0.5)
  %f = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %v, i64 2)
  call void @llvm.memcpy.inline.p0.p0.i64(ptr align 4 %p, ptr %p, i64 4, i1 false)
  call void @llvm.assume(i1 true)
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i32 8), "cold"() ]
  %g = call fast float @llvm.canonicalize.f32(float noundef %x)
  %h = call range(i32 0, 64) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %j = call float @llvm.nvvm.rcp.approx.ftz.f(float %x)
  call void @llvm.unheard.of(i32 %i)
  ret void
}

define void @special(ptr %p, <4 x ptr> %ps, <4 x i1> %mask, <4 x float> %v, float %x) {
  %a = call <4 x float> @llvm.masked.load.v4f32.p0(ptr align 16 %p, <4 x i1> %mask, <4 x float> poison), !nontemporal !3
  call void @llvm.masked.store.v4f32.p0(<4 x float> %v, ptr %p, <4 x i1> %mask)
  %b = call <4 x float> @llvm.masked.gather.v4f32.v4p0(<4 x ptr> align 4 %ps, <4 x i1> %mask, <4 x float> %v)
  call void @llvm.masked.scatter.v4f32.v4p0(<4 x float> %v, <4 x ptr> align 8 %ps, <4 x i1> %mask)
  %c = call <4 x float> @llvm.matrix.column.major.load.v4f32.i64(ptr %p, i64 4, i1 true, i32 4, i32 1)
  call void @llvm.matrix.column.major.store.v4f32.i64(<4 x float> %v, ptr %p, i64 2, i1 false, i32 1, i32 4)
  %d = call <16 x float> @llvm.matrix.multiply.v16f32.v4f32.v4f32(<4 x float> %v, <4 x float> %v, i32 4, i32 1, i32 4)
  %e = call <4 x float> @llvm.matrix.transpose.v4f32(<4 x float> %v, i32 1, i32 4)
  %f = call double @llvm.experimental.constrained.fpext.f64.f32(float %x, metadata !"fpexcept.strict")
  %g = call half @llvm.experimental.constrained.fptrunc.f16.f32(float %x, metadata !"round.upward", metadata !"fpexcept.ignore")
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  call void @llvm.experimental.noalias.scope.decl(metadata !{!4})
  store i8 0, ptr %p, !alias.scope !2
  ret void
}

declare void @llvm.unheard.of(i32)

!0 = distinct !{!0, !"domain"}
!1 = distinct !{!1, !0, !"scope"}
!2 = !{!1}
!3 = !{i32 1}
!4 = distinct !{!4, !0, !"unused"}
