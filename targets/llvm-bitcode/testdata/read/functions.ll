@label = global ptr blockaddress(@order, %uses)

define ptr @elsewhere() {
  ret ptr blockaddress(@order, %definitions)
}

define i32 @order(ptr %arg, ...) {
  indirectbr ptr %arg, [label %definitions]
uses:
  %d = sub nuw nsw i32 %n, %n
  %q = getelementptr nuw { i8, [4 x i32] }, ptr %p, i32 %n, i32 1, i64 2
  store atomic volatile i32 %d, ptr %q syncscope("agent") release, align 4
  %w = insertelement <2 x i32> %v, i32 %n, i8 1
  %s = shufflevector <2 x i32> %v, <2 x i32> %w, <3 x i32> <i32 3, i32 poison, i32 0>
  %e = extractelement <3 x i32> %s, i32 %n
  %r = tail call i32 (ptr, ...) @order(ptr nonnull %p, i32 %n) [ "tag"(i32 %n, metadata !"s") ]
  switch i32 %e, label %definitions [ i32 -1, label %end ]
definitions:
  %count = phi i32 [ 0, %0 ], [ %n, %uses ]
  %n = va_arg ptr %arg, i32
  %p = alloca i8, i32 %count, align 4294967296
  %v = load <2 x i32>, ptr %p
  %c = icmp samesign ult i32 %n, 7
  br i1 %c, label %uses, label %end
end:
  ret i32 %n
}

define float @operators(ptr %p, float %x) {
  %a = fneg nnan float %x
  %b = frem reassoc float %a, %x
  %c = fcmp fast une float %a, %b
  %d = select nsz i1 %c, float %a, float %b
  %e = zext nneg i1 %c to i32
  %f = cmpxchg weak ptr %p, i32 %e, i32 1 seq_cst monotonic, align 8
  %g = insertvalue { i32, i1 } %f, i1 %c, 1
  %h = extractvalue { i32, i1 } %g, 0
  %i = atomicrmw fmaximum ptr %p, float %d acquire
  fence syncscope("singlethread") acq_rel
  %j = freeze float %i
  callbr void asm "", "r,!i"(i32 %h) to label %done [label %never]
done:
  ret float %j
never:
  unreachable
}
