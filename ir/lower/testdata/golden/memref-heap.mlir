// builtin.module(finalize-memref-to-llvm)
memref.global @zeros : memref<2xf32> = uninitialized
memref.global @elsewhere : memref<2xf32>
memref.global "private" constant @table : memref<2x1xindex, 3> = dense<[[0], [3]]> {alignment = 64}
memref.global @one : memref<complex<f32>> = dense<(1.0, 0.0)>
func.func @storage(%n: index) {
  %0 = memref.alloc(%n) : memref<?x5x2xf32>
  memref.dealloc %0 : memref<?x5x2xf32>
  %1 = memref.alloc() {alignment = 8} : memref<f32, 1>
  %2 = memref.alloc() : memref<vector<3xf32>>
  %3 = memref.alloca(%n) {alignment = 32} : memref<?xi8>
  %4 = memref.get_global @table : memref<2x1xindex, 3>
  %5 = memref.alloc() : memref<4xf32, strided<[2]>>
  return
}
