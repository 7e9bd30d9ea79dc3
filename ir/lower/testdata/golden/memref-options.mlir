// builtin.module(finalize-memref-to-llvm{use-aligned-alloc use-generic-functions index-bitwidth=32})
func.func @storage(%n: index) {
  %0 = memref.alloc() {alignment = 8} : memref<3xf32>
  %1 = memref.alloc(%n) : memref<?xvector<8xf32>>
  memref.dealloc %0 : memref<3xf32>
  return
}
