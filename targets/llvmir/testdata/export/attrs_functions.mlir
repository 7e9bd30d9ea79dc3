#all = #llvm.memory_effects<other = read, argMem = readwrite, inaccessibleMem = none, errnoMem = write,
  targetMem0 = read, targetMem1 = none>

// A declaration keeps only what a caller needs.
llvm.func @declared() attributes {
  convergent, no_unwind, will_return, memory_effects = #all, target_cpu = "dropped", arm_streaming,
  frame_pointer = #llvm.framePointerKind<"non-leaf">, target_features = #llvm.target_features<["+a", "-b"]>,
  uwtable_kind = #llvm.uwtableKind<sync>}

llvm.func @defined() attributes {
  no_inline, optimize_none, inline_hint, arm_streaming, arm_locally_streaming, arm_new_za,
  vscale_range = #llvm.vscale_range<minRange = 2 : i32, maxRange = 0 : i32>,
  target_cpu = "", tune_cpu = "tune", reciprocal_estimates = "all", prefer_vector_width = "256",
  no_infs_fp_math = true, no_nans_fp_math = false, no_signed_zeros_fp_math = true,
  denormal_fp_math = "ieee", denormal_fp_math_f32 = "preserve-sign", fp_contract = "fast",
  instrument_function_entry = "enter", instrument_function_exit = "leave", function_entry_count = 0} {
  llvm.return
}

llvm.func @clashes() attributes {
  always_inline, arm_out_za, arm_streaming_compatible, memory_effects = #all, tune_cpu = "wins",
  frame_pointer = #llvm.framePointerKind<all>, uwtable_kind = #llvm.uwtableKind<none>,
  passthrough = [["tune-cpu", "loses"], ["memory", "0"], ["frame-pointer", "none"]]} {
  llvm.return
}

llvm.func @passed(i64, i64) -> !llvm.ptr attributes {passthrough = [
  "cold", ["nosync", ""], "plain", ["key", "a\22b"], ["alignstack", "0x10"], ["uwtable", "2"],
  ["allocsize", "1"], ["allockind", "9"], ["memory", "+4"]]}

llvm.func @kernel() attributes {
  intel_reqd_sub_group_size = 8 : i32, reqd_work_group_size = array<i32: 1, 2, 3>,
  work_group_size_hint = array<i32: 1, 2, 4>,
  vec_type_hint = #llvm.vec_type_hint<hint = vector<2xi32>, is_signed = true>}

llvm.func @llvm.memset.p0.i64(!llvm.ptr {llvm.noundef}, i8, i64, i1) attributes {passthrough = ["cold"]}

llvm.mlir.global @variable() {target_specific_attrs = ["a", ["b", "c"], "nounwind", ["align", "4"]]} : i32
