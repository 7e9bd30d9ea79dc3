; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"

%pair = type { i32, ptr }

$shared = comdat largest

@imported = external global i32
@maybe = extern_weak global i32
@scratch = internal thread_local addrspace(1) global i64 undef, align 16
@greeting = private unnamed_addr constant [4 x i8] c"hi\0A\00", section ".text strings"
@counter = linkonce_odr hidden global i32 -1, comdat($shared)
@truth = global i32 1
@grid = global [2 x [2 x i16]] [[2 x i16] [i16 1, i16 2], [2 x i16] zeroinitializer]
@ones = global [2 x <2 x float>] [<2 x float> splat (float 1.000000e+00), <2 x float> splat (float 1.000000e+00)]
@bits = global [2 x i1] [i1 true, i1 false]
@sizes = global [2 x i32] [i32 1, i32 -2]
@few = global [2 x [2 x i32]] [[2 x i32] [i32 0, i32 3], [2 x i32] [i32 4, i32 0]]
@roots = global [2 x { float, float }] [{ float, float } { float 1.000000e+00, float 2.000000e+00 }, { float, float } { float 3.000000e+00, float 4.000000e+00 }]
@tiny = global [3 x i8] c"<<<"
@blob = global [2 x i32] [i32 1, i32 2]
@record = global %pair { i32 7, ptr getelementptr inbounds nuw (i8, ptr @greeting, i64 1) }
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 5, ptr @setup, ptr null }]
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @setup, ptr null }, { i32, ptr, ptr } { i32 2, ptr @setup, ptr null }]

@nickname = weak alias i32, ptr @counter

@fastest = ifunc void (), ptr @choose

define internal ptr @choose() {
  ret ptr @setup
}

define void @setup() section ".init" comdat($shared) align 8 {
  call void @fastest()
  ret void
}

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
