!pair = !llvm.struct<"pair", (i32, ptr)>
llvm.comdat @groups {
  llvm.comdat_selector @shared largest
}
llvm.mlir.global external @imported() : i32
llvm.mlir.global extern_weak @maybe(3 : i32) : i32
llvm.mlir.global internal thread_local @scratch() {alignment = 16 : i64, addr_space = 1 : i32} : i64
llvm.mlir.global private unnamed_addr constant @greeting("hi\0A\00") {section = ".text strings"}
llvm.mlir.global linkonce_odr hidden @counter(-1 : i8) comdat(@groups::@shared) : i32
llvm.mlir.global @truth(true) : i32
llvm.mlir.global @grid(dense<[[1, 2], [0, 0]]> : tensor<2x2xi16>) : !llvm.array<2 x array<2 x i16>>
llvm.mlir.global @ones(dense<1.0> : vector<2x2xf32>) : !llvm.array<2 x vector<2xf32>>
llvm.mlir.global @bits(dense<[true, false]> : tensor<2xi1>) : !llvm.array<2 x i1>
llvm.mlir.global @sizes(dense<[1, -2]> : tensor<2xindex>) : !llvm.array<2 x i32>
llvm.mlir.global @few(sparse<[[0, 1], [1, 0]], [3, 4]> : tensor<2x2xi32>) : !llvm.array<2 x array<2 x i32>>
llvm.mlir.global @roots(dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>) : !llvm.array<2 x struct<(f32, f32)>>
llvm.mlir.global @tiny(dense<1.0> : tensor<3xf8E5M2>) : !llvm.array<3 x i8>
llvm.mlir.global @blob(dense_resource<blob> : tensor<2xi32>) : !llvm.array<2 x i32>
llvm.mlir.global @record() : !pair {
  %empty = llvm.mlir.undef : !pair
  %seven = llvm.mlir.constant(7 : i32) : i32
  %text = llvm.mlir.addressof @greeting : !llvm.ptr
  %second = llvm.getelementptr inbounds %text[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %half = llvm.insertvalue %seven, %empty[0] : !pair
  %whole = llvm.insertvalue %second, %half[1] : !pair
  llvm.return %whole : !pair
}
llvm.mlir.alias weak @nickname : i32 {
  %0 = llvm.mlir.addressof @counter : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc external @fastest : !llvm.func<void ()>, !llvm.ptr @choose
llvm.mlir.global_dtors dtors = [@setup], priorities = [5 : i32], data = [#llvm.zero]
llvm.mlir.global_ctors ctors = [@setup, @setup], priorities = [1 : i32, 2 : i32], data = [#llvm.zero, #llvm.zero]
llvm.func internal @choose() -> !llvm.ptr {
  %0 = llvm.mlir.addressof @setup : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @setup() comdat(@groups::@shared) attributes {section = ".init", alignment = 8 : i64} {
  llvm.call @fastest() : () -> ()
  llvm.return
}
{-# dialect_resources: { builtin: { blob: "0x040000000100000002000000" } } #-}
