module attributes {
  llvm.ident = "compiler", llvm.commandline = "cc -O2", llvm.target_triple = "x86_64-linux",
  llvm.module_asm = ["first", "", "second\nthird\n"], llvm.dependent_libraries = ["m", "compiler"],
  dlti.dl_spec = #dlti.dl_spec<
    index = 32, i64 = dense<64> : vector<2xi64>, i8 = dense<8> : vector<1xi64>, f80 = dense<[64, 128]> : vector<2xi64>,
    !llvm.ptr = dense<[32, 32, 64]> : vector<3xi64>, !llvm.ptr<1> = dense<[64, 32, 64, 16]> : vector<4xi64>,
    "dlti.endianness" = "big", "dlti.mangling_mode" = "e", "dlti.alloca_memory_space" = 5 : ui32,
    "dlti.program_memory_space" = 0 : ui32, "dlti.global_memory_space" = 1 : ui32, "dlti.stack_alignment" = 128 : i64,
    "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>,
    "dlti.legal_int_widths" = array<i32: 8, 16>>} {
  llvm.linker_options ["-framework", "Cocoa"]
  llvm.module_flags [#llvm.mlir.module_flag<max, "number", 4 : i64>, #llvm.mlir.module_flag<override, "text", "x">,
    #llvm.mlir.module_flag<warning, "Debug Info Version", 3 : i32>]
  llvm.linker_options ["-lz"]
}
