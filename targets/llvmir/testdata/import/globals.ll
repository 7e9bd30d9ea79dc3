%pair = type { i32, ptr }
%tight = type <{ i8, i64 }>
%0 = type { i8 }
%1 = type { %0, i8 }
%2 = type { i8 }
%hidden = type opaque
$group = comdat any
$code = comdat largest
@0 = private constant ptr @2
@1 = internal global i32 1
@2 = private unnamed_addr constant [3 x i8] c"hi\00", align 1
@mlir.llvm.nameless_global_1 = global %pair { i32 1, ptr @1 }
@outer = external global %1
@twin = external global %2
@unknown = external global %hidden
@packed = hidden local_unnamed_addr global %tight <{ i8 1, i64 2 }>, section ".mine", comdat($group)
@bits = thread_local addrspace(2) global [2 x i1] [i1 true, i1 false]
@zeros = global { i32, ptr, [2 x i8], <2 x ptr> } zeroinitializer
@empty = global [0 x i32] zeroinitializer
@lanes = global [2 x <2 x float>] [<2 x float> <float 1.0, float 2.0>, <2 x float> splat (float 3.0)]
@rows = global [2 x [2 x i16]] [[2 x i16] [i16 1, i16 2], [2 x i16] [i16 3, i16 4]]
@gaps = global [2 x [2 x i8]] [[2 x i8] c"ab", [2 x i8] zeroinitializer]
@wide = global [2 x i100] [i100 -1, i100 5]
@long = global x86_fp80 0xK3FFF8000000000000000
@distance = constant i32 trunc (i64 sub (i64 ptrtoint (ptr dso_local_equivalent @start to i64), i64 ptrtoint (ptr @1 to i64)) to i32)
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @start, ptr @bits2 }]
@llvm.global_dtors = appending global [0 x { i32, ptr, ptr }] zeroinitializer
@bits2 = weak_odr global <2 x i32> <i32 1, i32 poison>
@inner = alias i32, getelementptr inbounds (%pair, ptr @mlir.llvm.nameless_global_1, i64 0, i32 1)
@first = ifunc void (), ptr @choose
@second = internal ifunc void (), ptr @choose

define internal fastcc void @start() unnamed_addr section ".init" comdat($code) align 16 gc "shadow-stack" {
  call void @first()
  call void @inner()
  ret void
}

define ptr @choose() {
  ret ptr @start
}
