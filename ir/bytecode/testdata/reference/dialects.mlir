#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#ptr = #llvm.di_derived_type<tag = DW_TAG_pointer_type, name = "p", baseType = #int, sizeInBits = 64, alignInBits = 8, offsetInBits = 4, dwarfAddressSpace = 0, extraData = #int>
#expr = #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_fragment(3, 7)]>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, name = "a", file = #file, line = 2, scope = #file, baseType = #ptr, flags = Vector, sizeInBits = 128, alignInBits = 16, dataLocation = #expr, elements = #llvm.di_subrange<count = 2 : i64, stride = 8 : i64>>
#space = #llvm.di_namespace<name = "n", scope = #file, exportSymbols = true>
#use = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #space, file = #file, line = 9, name = "u">
#sub = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #space, name = "f", linkageName = "_f", file = #file, line = 3, scopeLine = 4, subprogramFlags = "Definition|Optimized", type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #array>, retainedNodes = #use>
#block = #llvm.di_lexical_block_file<scope = #llvm.di_lexical_block<scope = #sub, file = #file, line = 5, column = 6>, file = #file, discriminator = 0>
#global = #llvm.di_global_variable<scope = #unit, name = "g", linkageName = "_g", file = #file, line = 1, type = #int, isDefined = true, alignInBits = 32>
llvm.mlir.global internal @g(1 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = #global, expr = <>>]} : i32
llvm.func @f(%p: !llvm.ptr, %n: i32, %c: i1) {
  llvm.intr.dbg.value #llvm.di_local_variable<scope = #block, name = "n", file = #file, line = 7, arg = 2, alignInBits = 8, type = #int, flags = Artificial> = %n : i32
  llvm.intr.dbg.label #llvm.di_label<scope = #sub, name = "l", file = #file, line = 8>
  %q = llvm.getelementptr inbounds %p[%n, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"pair", (i8, i32)>
  %s = llvm.add %n, %n overflow<nsw> {note} : i32
  llvm.call @f(%q, %s, %c) : (!llvm.ptr, i32, i1) -> ()
  llvm.cond_br %c weights([1, 2]), ^a, ^b(%s : i32) {loop_annotation = #llvm.loop_annotation<unroll = <count = 2 : i32>, mustProgress = true>}
^a:
  llvm.cond_br %c, ^a, ^a
^b(%x: i32):
  llvm.return
} loc(fused<#sub>["a.c":3:1])
func.func @core(%m: memref<8xf32>, %i: index, %c: i1) -> index {
  %v = memref.subview %m[%i] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
  %l = affine.linearize_index disjoint [%i, %i] by (2, 4) : index
  %r = scf.if %c -> index {
    %d = arith.addi %l, %i overflow<nuw> : index
    scf.yield %d : index
  } else {
    scf.yield %i : index
  }
  return %r : index
}
