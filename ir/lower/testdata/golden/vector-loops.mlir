// builtin.module(convert-vector-to-scf{lower-tensors})
func.func @f1(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32, %arg3: vector<2x3xi1>) -> vector<2x3xf32> {
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %arg3 : memref<?x?xf32>, vector<2x3xf32>
  return %0 : vector<2x3xf32>
}
func.func @f2(%arg0: memref<?x?xf32>, %arg1: index, %arg2: vector<2x3xf32>, %arg3: vector<2x3xi1>) {
  vector.transfer_write %arg2, %arg0[%arg1, %arg1], %arg3 : vector<2x3xf32>, memref<?x?xf32>
  return
}
func.func @f3(%arg0: tensor<?x?xf32>, %arg1: index, %arg2: vector<2x3xf32>) -> tensor<?x?xf32> {
  %0 = vector.transfer_write %arg2, %arg0[%arg1, %arg1] : vector<2x3xf32>, tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
func.func @f4(%arg0: memref<?x?xf32>, %arg1: index, %arg2: vector<3xf32>) {
  vector.transfer_write %arg2, %arg0[%arg1, %arg1] {permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<3xf32>, memref<?x?xf32>
  return
}
func.func @f5(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<2x3xf32> {
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [false, true], permutation_map = affine_map<(d0, d1) -> (d1, 0)>} : memref<?x?xf32>, vector<2x3xf32>
  return %0 : vector<2x3xf32>
}
func.func @f6(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<2x3xf32> {
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [false, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>} : memref<?x?xf32>, vector<2x3xf32>
  return %0 : vector<2x3xf32>
}
func.func @f7(%arg0: vector<i1>) {
  vector.print %arg0 : vector<i1>
  return
}
func.func @f8(%arg0: vector<2xsi4>) {
  vector.print %arg0 : vector<2xsi4> punctuation <comma>
  return
}
func.func @f9(%arg0: vector<2xui17>) {
  vector.print %arg0 : vector<2xui17>
  return
}
func.func @f10(%arg0: memref<?x?x?xi32>, %arg1: index) -> vector<5x6x2xi32> {
  %c7_i32 = arith.constant 7 : i32
  %0 = vector.transfer_read %arg0[%arg1, %arg1, %arg1], %c7_i32 : memref<?x?x?xi32>, vector<5x6x2xi32>
  return %0 : vector<5x6x2xi32>
}
func.func @f11(%arg0: vector<2x3xf32>) {
  vector.print %arg0 : vector<2x3xf32>
  return
}
