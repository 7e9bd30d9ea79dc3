// builtin.module(convert-vector-to-scf{full-unroll target-rank=0})
func.func @f1(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32, %arg3: vector<2x3xi1>) -> vector<2x3xf32> {
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %arg3 : memref<?x?xf32>, vector<2x3xf32>
  return %0 : vector<2x3xf32>
}
func.func @f2(%arg0: memref<?x?xf32>, %arg1: index, %arg2: vector<2x3xf32>, %arg3: vector<2x3xi1>) {
  vector.transfer_write %arg2, %arg0[%arg1, %arg1], %arg3 : vector<2x3xf32>, memref<?x?xf32>
  return
}
