#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64, dwarfAddressSpace = 0>
#list = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "list", elements = #pointer>
#f = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "f", file = #file, line = 3,
  subprogramFlags = "Definition|Optimized", type = #llvm.di_subroutine_type<types = #int, #list>>
#p = #llvm.di_local_variable<scope = #llvm.di_lexical_block<scope = #f, line = 4>, name = "p", arg = 1, type = #list>
llvm.mlir.global internal @table(0 : i32) : i32
llvm.mlir.global internal @hits(0 : i64) {goir.metadata = [["associated", [@table]]], goir.partition = "part"} : i64
llvm.func @f(%p: !llvm.ptr {llvm.noundef}, %n: i32) -> i32 {
  llvm.intr.dbg.value #p #llvm.di_expression<[DW_OP_plus_uconst(8), DW_OP_deref]> = %p : !llvm.ptr
  %q = llvm.getelementptr inbounds %p[%n, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"pair", (i8, i32)>
  %v = llvm.load volatile %q {alignment = 4 : i64} : !llvm.ptr -> i32
  %w = llvm.add %v, %n overflow<nuw> : i32
  %r = llvm.call @f(%p, %w) : (!llvm.ptr, i32) -> i32
  llvm.br ^end {loop_annotation = #llvm.loop_annotation<unroll = <count = 2 : i32>, mustProgress = true>}
^end:
  llvm.return %r : i32
} loc(fused<#f>["a.c":3:1])
