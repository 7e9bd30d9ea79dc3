// builtin.module(func.func(lower-vector-multi-reduction,lower-vector-mask))
func.func @f1(%arg0: vector<2x3xf32>, %arg1: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.multi_reduction <add>, %arg0, %arg1 [1] : vector<2x3xf32> to vector<2xf32>
  return %0 : vector<2xf32>
}
func.func @f2(%arg0: vector<2x2x3xi32>, %arg1: vector<2x3xi32>) -> vector<2x3xi32> {
  %0 = vector.multi_reduction <add>, %arg0, %arg1 [1] : vector<2x2x3xi32> to vector<2x3xi32>
  return %0 : vector<2x3xi32>
}
func.func @f3(%arg0: vector<2x3xf32>, %arg1: vector<2xf32>, %arg2: vector<2x3xi1>) -> vector<2xf32> {
  %0 = vector.mask %arg2 { vector.multi_reduction <add>, %arg0, %arg1 [1] : vector<2x3xf32> to vector<2xf32> } : vector<2x3xi1> -> vector<2xf32>
  return %0 : vector<2xf32>
}
func.func @f4(%arg0: vector<2x[4]xf32>, %arg1: vector<[4]xf32>) -> vector<[4]xf32> {
  %0 = vector.multi_reduction <add>, %arg0, %arg1 [0] : vector<2x[4]xf32> to vector<[4]xf32>
  return %0 : vector<[4]xf32>
}
func.func @f5(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32, %arg3: vector<2x3xi1>) -> vector<2x3xf32> {
  %0 = vector.mask %arg3 { vector.transfer_read %arg0[%arg1, %arg1], %arg2 : memref<?x?xf32>, vector<2x3xf32> } : vector<2x3xi1> -> vector<2x3xf32>
  return %0 : vector<2x3xf32>
}
