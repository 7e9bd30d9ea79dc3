module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr<3> = dense<32> : vector<4xi64>, !llvm.struct<()> = dense<[0, 64]> : vector<2xi64>>, llvm.data_layout = "e-m:e-p3:32:32-i64:64-n8:32-S128"} {
  llvm.comdat @groups {
    llvm.comdat_selector @one largest
  }
  llvm.mlir.global private unnamed_addr constant @text("hi\0A\00") {addr_space = 0 : i32}
  llvm.mlir.global common thread_local @zeros(dense<0.000000e+00> : tensor<2x2xf32>) {addr_space = 0 : i32, alignment = 4 : i64} : !llvm.array<2 x array<2 x f32>>
  llvm.mlir.global weak_odr protected @count(3 : i16) comdat(@groups::@one) {addr_space = 3 : i32} : i16
  llvm.mlir.global external @declared() {addr_space = 0 : i32} : !llvm.struct<"hidden", opaque>
  llvm.mlir.global internal @link() {addr_space = 0 : i32} : !llvm.ptr<3> {
    %0 = llvm.mlir.addressof @count : !llvm.ptr<3>
    llvm.return %0 : !llvm.ptr<3>
  }
  llvm.mlir.alias weak hidden @other : !llvm.func<ptr ()> {
    %0 = llvm.mlir.addressof @pick : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.ifunc internal @chosen : !llvm.func<void ()>, !llvm.ptr @other
  llvm.func @pick() -> !llvm.ptr comdat(@groups::@one) {
    %0 = llvm.dso_local_equivalent @other : !llvm.ptr
    %1 = llvm.mlir.constant([1 : i8, 2.000000e+00 : f32]) : !llvm.struct<(i8, f32)>
    %2 = llvm.mlir.constant([[1 : i8], #llvm.zero]) : !llvm.array<2 x struct<(i8)>>
    %3 = llvm.mlir.constant(1.000000e+00 : f8E5M2) : i8
    %4 = llvm.mlir.constant(dense<1> : vector<[4]xi32>) : vector<[4]xi32>
    %5 = llvm.mlir.constant(5 : index) : i64
    llvm.call @chosen() : () -> ()
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.global_ctors ctors = [@pick], priorities = [9 : i32], data = [#llvm.zero]
  llvm.mlir.global_dtors dtors = [@pick], priorities = [1 : i32], data = [@count]
  llvm.linker_options ["-lm"]
  llvm.module_flags [#llvm.mlir.module_flag<max, "PIC Level", 2 : i32>]
}

