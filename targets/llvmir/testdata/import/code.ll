declare i32 @personality(...)
declare void @print(i32, ...)
@info = external constant ptr

define i32 @arithmetic(i32 %x, float %y) {
  %a = add nuw nsw i32 %x, 1
  %b = sdiv exact i32 %a, 2
  %c = or disjoint i32 %b, 4
  %d = zext nneg i32 %c to i64
  %e = trunc nuw i64 %d to i32
  %f = fmul fast float %y, 2.0
  %g = fcmp nnan ule float %f, 0.0
  %h = select ninf i1 %g, float %f, float 1.0
  %i = fneg nsz arcp float %h
  %j = icmp sge i32 %e, 7
  %k = freeze i32 %e
  %v = insertelement <2 x i32> poison, i32 %k, i32 1
  %w = shufflevector <2 x i32> %v, <2 x i32> <i32 1, i32 2>, <3 x i32> <i32 3, i32 poison, i32 0>
  %l = extractelement <3 x i32> %w, i64 2
  %s = insertvalue { i8, [2 x i32] } undef, i32 %l, 1, 1
  %t = extractvalue { i8, [2 x i32] } %s, 1, 0
  ret i32 %t
}

define <vscale x 2 x i32> @scalable(<vscale x 2 x i32> %v) {
  %r = add <vscale x 2 x i32> %v, splat (i32 3)
  ret <vscale x 2 x i32> %r
}

define void @memory(ptr %p, <2 x ptr> %ps) {
  %a = alloca i32, i64 3
  %g = getelementptr nuw { i32, [4 x i32] }, ptr %p, i64 5000000000, i32 1, i8 -1
  %gs = getelementptr inbounds { i32, i32 }, <2 x ptr> %ps, <2 x i32> splat (i32 1), <2 x i32> splat (i32 1)
  %l = load atomic volatile i32, ptr %g syncscope("agent") acquire, align 8
  store i32 20, ptr %a
  %r = atomicrmw umax ptr %p, i32 1 monotonic
  %c = cmpxchg weak ptr %p, i32 2, i32 3 acq_rel acquire
  fence syncscope("singlethread") seq_cst
  %n = va_arg ptr %p, i32
  ret void
}

define void @calls(ptr %f) {
  call void asm sideeffect "", "r"(i32 1)
  %r = tail call i32 asm alignstack inteldialect "mov $0, 1", "=r"()
  call void (i32, ...) @print(i32 1, i32 2)
  call void @print(i32 1, i32 2)
  call void @print()
  %s = notail call nnan coldcc float (i8, ...) %f(i8 1, i8 2)
  ret void
}

define i32 @flow(i32 %x) personality ptr @personality {
  %r = invoke i32 @flow(i32 1) to label %normal unwind label %thrown
jump:
  indirectbr ptr blockaddress(@flow, %jump), [label %jump, label %end]
normal:
  %passed = phi i32 [ %r, %0 ]
  switch i32 %x, label %jump [ i32 1, label %end i32 -2, label %end ]
dead:
  %self = add i32 %self, 1
  br label %end
thrown:
  %code = phi i32 [ 77, %0 ]
  %pad = landingpad { ptr, i32 } cleanup catch ptr @info filter [0 x ptr] zeroinitializer
  br i1 true, label %end, label %again
again:
  resume { ptr, i32 } %pad
end:
  %result = phi i32 [ 5, %jump ], [ %passed, %normal ], [ %passed, %normal ], [ %self, %dead ], [ 6, %thrown ]
  ret i32 %result
}
