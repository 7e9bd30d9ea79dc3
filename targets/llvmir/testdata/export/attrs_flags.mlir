llvm.func @from()
llvm.func @to()
llvm.module_flags [
  #llvm.mlir.module_flag<append, "CG Profile", [
    #llvm.cgprofile_entry<from = @from, to = @to, count = 222>,
    #llvm.cgprofile_entry<from = @from, count = 1>]>,
  #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 1,
    max_count = 2, max_internal_count = 3, max_function_count = 4, num_counts = 5, num_functions = 6,
    is_partial_profile = 0, partial_profile_ratio = 0.5 : f32,
    detailed_summary = <cut_off = 7, min_count = 8, num_counts = 9>, <cut_off = 10, min_count = 11, num_counts = 12>>>]
