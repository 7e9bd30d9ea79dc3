; ModuleID = '<stdin>'
source_filename = "dir\\a.c"

module asm "one"
module asm "\09\22two\22"

%0 = type {}
%outer.0 = type { %0, %"inner type", %outer }
%"inner type" = type <{ i8, i32 }>
%outer = type { ptr }
%unknown = type opaque

$group = comdat largest

$first = comdat any

@first = weak_odr hidden thread_local(initialexec) local_unnamed_addr global %outer.0 zeroinitializer, section ".data", partition "part", code_model "large", no_sanitize_address, sanitize_address_dyninit, comdat, align 16, !type !0, !type !1, !my\20kind !2 #0
@"1st$" = external dso_local addrspace(3) externally_initialized constant %unknown
@0 = private global [5 x i8] c"a\\\22\00\FF"
@1 = private global [2 x float] [float 1.000000e+00, float 0x3FB99999A0000000]
@2 = private global %"inner type" <{ i8 undef, i32 poison }>
@3 = private global i100 -633825300114114700748351602688
@4 = private global <2 x i1> splat (i1 true)
@5 = private global <2 x i8> <i8 1, i8 -1>
@6 = private global <2 x ptr> <ptr @f, ptr @f>
@7 = private global <vscale x 2 x ptr> shufflevector (<vscale x 2 x ptr> insertelement (<vscale x 2 x ptr> poison, ptr @f, i64 0), <vscale x 2 x ptr> poison, <vscale x 2 x i32> zeroinitializer)
@8 = private global <vscale x 2 x i8> splat (i8 3)
@9 = private global target("spirv.Event", i8, 1, 2) zeroinitializer
@10 = private global x86_fp80 0xK7FFFC000000000000000
@11 = private global i64 add nsw (i64 ptrtoint (ptr @f to i64), i64 1)
@12 = private global ptr getelementptr inbounds inrange(-4, 8) (%outer.0, ptr @first, i64 0, i32 1)
@13 = private global ptr blockaddress(@f, %1)
@14 = private global ptr dso_local_equivalent @f
@15 = private global ptr no_cfi @f
@16 = private global ptr ptrauth (ptr @f, i32 0, i64 5)

@plain = alias i8, ptr @first
@offset = alias i8, getelementptr inbounds inrange(-4, 8) (%outer.0, ptr @first, i64 0, i32 1)

@chosen = ifunc void (), ptr @f

; Function Attrs: cold allocsize(0) alignstack(8) uwtable(sync) vscale_range(1,0)
define fastcc void @f() #1 section "text" comdat($group) align 4 gc "shadow-stack" prefix i32 1 prologue i8 -2 {
  indirectbr ptr blockaddress(@f, %1), [label %1]

1:                                                ; preds = %0
  ret void
}

declare !type !4 extern_weak dllimport range(i32 -1, 7) i32 @g(ptr align 4 dereferenceable(9) initializes((0, 4), (8, 9)), ...) unnamed_addr addrspace(1)

; Function Attrs: cold
; Unknown intrinsic
declare void @llvm.no.such.thing() #2

attributes #0 = { "key"="a\0Ab" }
attributes #1 = { cold allocsize(0) alignstack=8 uwtable(sync) vscale_range(1,0) "z" }
attributes #2 = { cold }

!llvm.module.flags = !{!3}

!0 = !{i64 0, !"a"}
!1 = !{i64 8, !"b"}
!2 = !{null, ptr @first}
!3 = !{i32 2, !"flag", i32 1}
!4 = distinct !{!4}
