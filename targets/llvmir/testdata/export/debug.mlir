// Every kind of debug attribute, and each way of composing locations.
#file = #llvm.di_file<"main.f90" in "/src">
#header = #llvm.di_file<"inc.h" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_Fortran95, file = #file, producer = "fc", isOptimized = true, emissionKind = Full, nameTableKind = None, splitDebugFilename = "main.dwo">
#late_unit = #llvm.di_compile_unit<id = distinct[1]<>, sourceLanguage = DW_LANG_C, file = #header, isOptimized = false, emissionKind = LineTablesOnly>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#space = #llvm.di_namespace<name = "space", scope = #file, exportSymbols = true>
#module = #llvm.di_module<file = #file, scope = #unit, name = "m", configMacros = "-DX", includePath = "/i", apinotes = "n", line = 2, isDecl = true>

#list_self = #llvm.di_composite_type<recId = distinct[2]<>, isRecSelf = true>
#list_pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #list_self, sizeInBits = 64, dwarfAddressSpace = 0, extraData = #int>
#next = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #list_pointer, sizeInBits = 64, alignInBits = 64, offsetInBits = 64>
#list = #llvm.di_composite_type<recId = distinct[2]<>, tag = DW_TAG_structure_type, name = "list", file = #file, line = 3, scope = #space, flags = Public, sizeInBits = 128, elements = #next>

#count = #llvm.di_global_variable<scope = #module, name = "count", linkageName = "_count", file = #file, line = 4, type = #int, isLocalToUnit = true, isDefined = true, alignInBits = 32>
#address = #llvm.di_expression<[DW_OP_push_object_address, DW_OP_plus_uconst(8), DW_OP_deref]>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, dataLocation = #address, rank = #address, allocated = #address, associated = #address,
  elements = #llvm.di_subrange<count = #count, lowerBound = -1 : i32, stride = #address>, #llvm.di_generic_subrange<lowerBound = #address, upperBound = #count, stride = #address>>
#string = #llvm.di_string_type<tag = DW_TAG_string_type, name = "text", sizeInBits = 8, alignInBits = 8, stringLength = #count, stringLengthExp = #address, stringLocationExp = #address, encoding = DW_ATE_UTF>
#type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #list, #array, #string>

#main_self = #llvm.di_subprogram<recId = distinct[3]<>, isRecSelf = true>
#main = #llvm.di_subprogram<recId = distinct[3]<>, id = distinct[4]<>, compileUnit = #unit, scope = #file, name = "main", linkageName = "_main", file = #file, line = 10, scopeLine = 11, subprogramFlags = "Definition|Optimized", type = #type,
  retainedNodes = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #main_self, entity = #module, file = #file, line = 12, name = "alias">>
#callee = #llvm.di_subprogram<id = distinct[5]<>, compileUnit = #late_unit, scope = #header, name = "callee", file = #header, line = 1, subprogramFlags = Definition, type = #type, annotations = #llvm.di_annotation<name = "k", value = "v">>
#declared = #llvm.di_subprogram<scope = #file, name = "declared", file = #file, type = #type>
#block = #llvm.di_lexical_block<scope = #main, file = #file, line = 13, column = 2>
#sibling = #llvm.di_lexical_block<scope = #main, file = #file, line = 20, column = 2>
#included = #llvm.di_lexical_block_file<scope = #block, file = #header, discriminator = 3>
#included_again = #llvm.di_lexical_block_file<scope = #sibling, file = #header, discriminator = 0>
#x = #llvm.di_local_variable<scope = #main, name = "x", file = #file, line = 10, arg = 1, alignInBits = 32, type = #int, flags = Artificial>
#y = #llvm.di_local_variable<scope = #callee, name = "y", file = #header, line = 2, type = #list>
#common = #llvm.di_common_block<scope = #main, name = "shared", file = #file, line = 14>
#member = #llvm.di_global_variable<scope = #common, name = "member", file = #file, line = 14, type = #int, isDefined = true>

llvm.module_flags [#llvm.mlir.module_flag<max, "Dwarf Version", 5 : i32>]
llvm.mlir.global @g(0 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = #count, expr = <>>,
  #llvm.di_global_variable_expression<var = #member, expr = <[DW_OP_plus_uconst(4)]>>]} : i32

llvm.func @declared() loc(fused<#declared>["main.f90":1:1])

llvm.func @main(%a: i32, %p: !llvm.ptr, %c: i1) {
  llvm.intr.dbg.value #x #llvm.di_expression<[DW_OP_LLVM_fragment(2, 4), DW_OP_LLVM_fragment(8, 16)]> = %a : i32 loc("main.f90":10:1)
  llvm.intr.dbg.value #x = %a : i32 loc(unknown)
  llvm.intr.dbg.declare #y = %p : !llvm.ptr loc(callsite(fused<#callee>["inc.h":2:1] at fused<#block>["main.f90":15:1]))
  llvm.intr.dbg.label #llvm.di_label<scope = #block, name = "again", file = #file, line = 16> loc(fused<#block>["main.f90":16:1])
  llvm.call @declared() : () -> () loc("name"("main.f90":17:70000))
  llvm.store %a, %p : i32, !llvm.ptr loc(unknown)
  llvm.store %a, %p : i32, !llvm.ptr loc(callsite("nowhere":1:1 at "main.f90":18:1))
  llvm.store %a, %p : i32, !llvm.ptr loc(callsite(fused<#callee>["inc.h":2:1] at unknown))
  llvm.store %a, %p : i32, !llvm.ptr loc(fused["main.f90":19:1, "main.f90":19:2])
  llvm.store %a, %p : i32, !llvm.ptr loc(fused[fused<#block>["main.f90":14:1], fused<#sibling>["main.f90":21:1]])
  llvm.store %a, %p : i32, !llvm.ptr loc(fused[fused<#included>["inc.h":5:1], fused<#block>["main.f90":5:1]])
  llvm.store %a, %p : i32, !llvm.ptr loc(fused[fused<#included>["inc.h":5:1], fused<#included_again>["inc.h":5:1]])
  llvm.store %a, %p : i32, !llvm.ptr loc(fused[callsite(fused<#callee>["inc.h":2:1] at "main.f90":22:1), callsite(fused<#callee>["inc.h":2:1] at "main.f90":22:9)])
  llvm.br ^loop(%a : i32) loc("main.f90":23:1)
^loop(%i: i32 loc("main.f90":24:1)):
  llvm.cond_br %c, ^loop(%a : i32), ^loop(%i : i32) {loop_annotation = #llvm.loop_annotation<mustProgress = true,
    startLoc = loc(fused<#block>["main.f90":24:1]), endLoc = loc(fused<#block>["main.f90":25:1])>} loc("main.f90":25:1)
} loc(fused<#main>["main.f90":10:1])

llvm.func @plain(%a: i32) {
  llvm.intr.dbg.value #x = %a : i32 loc("main.f90":30:1)
  llvm.return loc("main.f90":31:1)
} loc("main.f90":30:1)
