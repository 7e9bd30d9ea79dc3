source_filename = "tour.c"
target datalayout = "e-p1:32:32-i64:64-A5"
module asm "one"
module asm "two\0Athree"

%pair = type { i32, %later }
%later = type <{ i8, [2 x half] }>
%0 = type opaque
%word = type i16
$group = comdat largest
$"odd name" = comdat any

@0 = private unnamed_addr constant [4 x i8] c"a\\\22\00", section "s", partition "p", align 2
@7 = external dllimport global %0
@"odd name" = weak_odr hidden thread_local(localexec) global %word u0xFFFF, comdat, !custom !3, !type !{i32 0, !"t"}
@p = global %pair { i32 s0x3, %later <{ i8 300, [2 x half] [half 1.5, half 0xH7C01] }> }, comdat($group) #1
@floats = global { float, float, bfloat, x86_fp80, fp128, ppc_fp128 } { float -2.5e+1, float 0x7FF0000020000000,
  bfloat 0xR3F80, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000013FFF000000000000,
  ppc_fp128 0xM3FF00000000000000000000000000000 }, code_model "large", no_sanitize_address
@wide = addrspace(1) externally_initialized global i128 -170141183460469231731687303715884105728
@mixed = global [3 x i32] [i32 1, i32 undef, i32 trunc (i64 ptrtoint (ptr @p to i64) to i32)]
@folded = global { i32, ptr, <2 x i16>, i8, <2 x i8> } { i32 add (i32 1, i32 2), ptr getelementptr (i8, ptr @p, i32 0),
  <2 x i16> bitcast (i32 5 to <2 x i16>), i8 extractelement (<2 x i8> splat (i8 9), i32 1),
  <2 x i8> shufflevector (<2 x i8> <i8 1, i8 2>, <2 x i8> poison, <2 x i32> <i32 1, i32 0>) }
@kept = global { i64, ptr } { i64 sub nsw (i64 ptrtoint (ptr @p to i64), i64 ptrtoint (ptr @0 to i64)),
  ptr getelementptr inbounds inrange(-4, 4) (%pair, ptr @p, i32 0, i32 1) }
@special = global [4 x ptr] [ptr blockaddress(@flow, %exit), ptr dso_local_equivalent @callee, ptr no_cfi @callee,
  ptr ptrauth (ptr @p, i32 2, i64 5)]
@empty = global [0 x i8] []
@alias = alias i8, getelementptr (i8, ptr @mixed, i64 4)
@far = alias i8, addrspacecast (ptr getelementptr (i8, ptr @p, i64 1) to ptr addrspace(1))
@chosen = ifunc void (), ptr @resolver

declare !custom !{} cc 10 range(i8 0, 4) i8 @callee(ptr captures(address, ret: provenance) initializes((0, 4), (8, 9)), ...) #0
declare riscv_vls_cc(64) nofpclass(nan ninf) float @attrs(ptr byval(%pair) align 4 "k"="v", i32, i32) allocsize(1, 2) #1 #2
declare void @old(ptr nocapture readonly) argmemonly readonly
declare void @hidden() inaccessiblememonly
declare i32 @personality(...)
declare target("spirv.Image", void, 1, 0) @image()

define ptr @resolver() align 16 gc "shadow-stack" prefix i8 1 prologue i8 2 { ret ptr null }

define i32 @flow(i32 %n, i1, ptr %to) {
  br label %loop
done: /* a block comment, with a } */
  switch i32 %next, label %exit [ i32 1, label %10 i32 2, label %10 ]
loop:
  %i = phi i32 [ 0, %1 ], [ %next, %loop ], !other !3
  %next = add nsw nuw i32 %i, 1
  icmp samesign ult i32 %next, %n
  br i1 %2, label %loop, label %done, !llvm.loop !0
10:
  indirectbr ptr %to, [label %exit]
exit:
  ret i32 %i
  uselistorder i32 %i, { 1, 0 }
}

define void @operators(float %x, <2 x i32> %v, { i8, [2 x i8] } %s, ptr %p) {
  %a = fadd nnan arcp float %x, 1.0
  %b = fcmp fast ord float %a, %x
  %c = select nsz i1 %b, float %a, float %x
  %d = fneg float %c
  %e = udiv exact <2 x i32> %v, splat (i32 2)
  %f = zext nneg <2 x i32> %e to <2 x i64>
  %g = shufflevector <2 x i32> %v, <2 x i32> %e, <3 x i32> <i32 3, i32 poison, i32 0>
  %h = extractvalue { i8, [2 x i8] } %s, 1, 0, !other !3
  %i = insertvalue { i8, [2 x i8] } %s, i8 %h, 0
  %j = insertelement <2 x i32> %v, i32 1, i8 %h
  %k = freeze i8 %h
  %l = va_arg ptr %p, i32
  %m = alloca inalloca i64, i32 %l, align 16, addrspace("A")
  %n = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4
  store i64 1, ptr addrspace(5) %m, !nontemporal !{i32 1}
  %o = getelementptr nusw nuw %pair, ptr %p, <2 x i64> %f, i32 1
  %q = cmpxchg weak volatile ptr %p, i32 0, i32 1 acq_rel monotonic
  %r = atomicrmw uinc_wrap ptr %p, i32 1 seq_cst, align 8
  fence syncscope("singlethread") release
  %t = call i32 @llvm.smax(i32 %l, i32 %n)
  %u = call i8 @llvm.smax(i8 %h, i8 %k)
  ret void
}

define void @calls(ptr %f, ...) personality ptr @personality {
  %a = invoke cc10 i8 (ptr, ...) @callee(ptr nonnull %f, i32 1) cold [ "deopt"(i32 1) ] to label %next unwind label %pad
next:
  callbr void asm sideeffect "", "!i"() to label %last [label %last]
last:
  musttail call void (ptr, ...) %f(ptr null, ...)
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] [ptr @p]
  resume { ptr, i32 } %e
}

define void @funclets() personality ptr @personality {
  invoke void @hidden() to label %out unwind label %dispatch
catch:
  %c = catchpad within %s [i32 1]
  catchret from %c to label %out
dispatch:
  %s = catchswitch within none [label %catch] unwind label %clean
clean:
  %k = cleanuppad within none []
  cleanupret from %k unwind to caller
out:
  unreachable
}

define void @debugged(i32 %x) !dbg !13 {
    #dbg_value(!DIArgList(i32 %x, i32 %y), !14, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !15)
    #dbg_value(i32 %y, !14, !DIExpression(DW_OP_LLVM_convert, 8, DW_ATE_signed), !15)
  %y = add i32 %x, 1, !dbg !DILocation(line: 3, scope: !13)
    #dbg_label(!DILabel(scope: !13, name: "l", file: !12, line: 2), !15)
  ret void
}

attributes #0 = { uwtable(sync) memory(read, argmem: readwrite) alignstack=8 vscale_range(2) }
attributes #1 = { "a"="1" }
attributes #2 = { "a"="2" allockind("alloc,zeroed") }

!llvm.module.flags = !{!10}
!llvm.dbg.cu = !{!11}
!odd\20name = !{!1, !4, !5, !20, !21, !22}
!0 = !{!0}
!1 = !{!2, null, ptr @p}
!2 = !{!1, !{!3}}
!3 = !{!"text"}
!4 = !{!3}
!5 = !{!{!"text"}}
!10 = !{i32 2, !"Debug Info Version", i32 3}
!11 = distinct !DICompileUnit(language: DW_LANG_C99, file: !12, emissionKind: FullDebug)
!12 = !DIFile(directory: "/", filename: "tour.c", source: "")
!13 = distinct !DISubprogram(name: "debugged", unit: !11, isLocal: true, type: !DISubroutineType(types: !{null}),
                             flags: DIFlagPublic | DIFlagPrototyped | 64)
!14 = !DILocalVariable(name: "x", scope: !13)
!15 = !DILocation(line: 1, column: 2, scope: !13)
!20 = !DIEnumerator(name: "e", value: 18446744073709551615, isUnsigned: true)
!21 = !DIGenericSubrange(count: 4, lowerBound: -1, stride: 1)
!22 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!3, null})

^0 = module: (path: "tour.o", hash: (0, 0, 0, 0, 0))
