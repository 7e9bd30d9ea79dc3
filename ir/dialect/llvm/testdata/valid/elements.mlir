#alias_scope_domain = #llvm.alias_scope_domain<id = "all">
#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#di_file = #llvm.di_file<"list.c" in "src">
#loop_unroll = #llvm.loop_unroll<count = 4 : i32>
#tbaa_root = #llvm.tbaa_root<id = "root">
#alias_scope = #llvm.alias_scope<id = distinct[0]<>, domain = #alias_scope_domain>
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_typedef, name = "count", baseType = #di_basic_type>
#loop_annotation = #llvm.loop_annotation<unroll = #loop_unroll, mustProgress = true>
#di_subprogram = #llvm.di_subprogram<scope = #di_derived_type, name = "get", file = #di_file>
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "byte", members = {<#tbaa_root, 0>}>
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "n", type = #di_derived_type>
#tbaa_type_desc1 = #llvm.tbaa_type_desc<id = "pair", members = {<#tbaa_type_desc, 0>, <#tbaa_type_desc, 1>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc1, access_type = #tbaa_type_desc, offset = 1>
module {
  llvm.func @types(!llvm.struct<"node", packed (i8, struct<"node">)>, !llvm.struct<()>, !llvm.array<2 x vector<2x!llvm.ptr<1>>>, !llvm.ppc_fp128, !llvm.array<1 x !llvm.ppc_fp128>, !llvm.x86_amx, !llvm.token, !llvm.metadata, !llvm.target<"tile", i8, !llvm.ptr, 4, 2>)
  llvm.func @get(%arg0: !llvm.ptr, %arg1: i8 {llvm.range = #llvm.constant_range<i8, -4, 100>}) attributes {target_features = #llvm.target_features<["+sve", "-neon"]>} {
    llvm.store %arg1, %arg0 {alias_scopes = [#alias_scope], tbaa = [#tbaa_tag]} : i8, !llvm.ptr
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_convert(8, DW_ATE_unsigned), DW_OP_LLVM_fragment(0, 8)]> = %arg1 : i8
    llvm.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    llvm.br ^bb1 {loop_annotation = #loop_annotation}
  }
}

