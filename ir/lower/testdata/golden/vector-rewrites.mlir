// builtin.module(convert-vector-to-llvm)
func.func @f1(%arg0: vector<2x2xf32>) -> vector<4xf32> {
  %0 = vector.shape_cast %arg0 : vector<2x2xf32> to vector<4xf32>
  return %0 : vector<4xf32>
}
func.func @f2(%arg0: vector<2x[2]xf32>) -> vector<[4]xf32> {
  %0 = vector.shape_cast %arg0 : vector<2x[2]xf32> to vector<[4]xf32>
  return %0 : vector<[4]xf32>
}
func.func @f3(%arg0: vector<[4]xf32>) -> vector<2x[2]xf32> {
  %0 = vector.shape_cast %arg0 : vector<[4]xf32> to vector<2x[2]xf32>
  return %0 : vector<2x[2]xf32>
}
func.func @f4(%arg0: vector<1x[2]xf32>) -> vector<[2]x1xf32> {
  %0 = vector.transpose %arg0, [1, 0] : vector<1x[2]xf32> to vector<[2]x1xf32>
  return %0 : vector<[2]x1xf32>
}
func.func @f5(%arg0: index) -> vector<[4]xi1> {
  %0 = vector.create_mask %arg0 : vector<[4]xi1>
  return %0 : vector<[4]xi1>
}
func.func @f6() -> vector<2x[4]xi1> {
  %0 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  return %0 : vector<2x[4]xi1>
}
func.func @f7() -> vector<4xindex> {
  %0 = vector.step : vector<4xindex>
  return %0 : vector<4xindex>
}
func.func @f8(%arg0: vector<2x3xf32>) -> vector<2x6xf16> {
  %0 = vector.bitcast %arg0 : vector<2x3xf32> to vector<2x6xf16>
  return %0 : vector<2x6xf16>
}
func.func @f9(%arg0: vector<2x1xf32>) -> vector<2x2xf32> {
  %0 = vector.interleave %arg0, %arg0 : vector<2x1xf32> -> vector<2x2xf32>
  return %0 : vector<2x2xf32>
}
func.func @f10(%arg0: vector<2x2xf32>) -> vector<2x1xf32> {
  %res1, %res2 = vector.deinterleave %arg0 : vector<2x2xf32> -> vector<2x1xf32>
  return %res1 : vector<2x1xf32>
}
func.func @f11(%arg0: f32, %arg1: f32) -> vector<2x1xf32> {
  %0 = vector.from_elements %arg0, %arg1 : vector<2x1xf32>
  return %0 : vector<2x1xf32>
}
func.func @f12(%arg0: vector<2x1xf32>) -> f32 {
  %0:2 = vector.to_elements %arg0 : vector<2x1xf32>
  return %0#0 : f32
}
func.func @f13(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<2x3xi32>, %arg3: vector<2x3xi1>, %arg4: vector<2x3xf32>) -> vector<2x3xf32> {
  %0 = vector.gather %arg0[%arg1] [%arg2], %arg3, %arg4 : memref<?xf32>, vector<2x3xi32>, vector<2x3xi1>, vector<2x3xf32> into vector<2x3xf32>
  return %0 : vector<2x3xf32>
}
func.func @f14(%arg0: memref<?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xi1>) -> vector<4xf32> {
  %0 = vector.transfer_read %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}
func.func @f15(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> vector<4xf32> {
  %0 = vector.transfer_read %arg0[%arg1], %arg2 {in_bounds = [true], permutation_map = affine_map<(d0) -> (0)>} : memref<?xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}
func.func @f16(%arg0: memref<f32>, %arg1: f32) -> vector<f32> {
  %0 = vector.transfer_read %arg0[], %arg1 : memref<f32>, vector<f32>
  vector.transfer_write %0, %arg0[] : vector<f32>, memref<f32>
  vector.print %arg1 : f32
  return %0 : vector<f32>
}
func.func @f17(%arg0: vector<2xf32>, %arg1: vector<3xf32>, %arg2: vector<2x3xf32>, %arg3: vector<2x3xi1>) -> vector<2x3xf32> {
  %0 = vector.mask %arg3 { vector.outerproduct %arg0, %arg1, %arg2 {kind = #vector.kind<add>} : vector<2xf32>, vector<3xf32> } : vector<2x3xi1> -> vector<2x3xf32>
  return %0 : vector<2x3xf32>
}
func.func @f18(%arg0: vector<2x[3]xf32>, %arg1: vector<[3]xf32>, %arg2: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<2x[3]xf32>, vector<[3]xf32> into vector<2xf32>
  return %0 : vector<2xf32>
}
func.func @f19(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<3xf32>) -> vector<3xf32> {
  %0 = vector.constant_mask [3] : vector<3xi1>
  %1 = vector.maskedload %arg0[%arg1], %0, %arg2 : memref<?xf32>, vector<3xi1>, vector<3xf32> into vector<3xf32>
  return %1 : vector<3xf32>
}
func.func @f20(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<[4]xf32>) {
  vector.transfer_write %arg2, %arg0[%arg1] : vector<[4]xf32>, memref<?xf32>
  return
}
func.func @f21(%arg0: vector<2x[4]xi32>, %arg1: vector<4x[4]xi32>) -> vector<4x[4]xi32> {
  %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [1, 0], strides = [1, 1]} : vector<2x[4]xi32> into vector<4x[4]xi32>
  return %0 : vector<4x[4]xi32>
}
func.func @f22(%arg0: vector<2xf32>, %arg1: f32) -> vector<2xf32> {
  %0 = vector.outerproduct %arg0, %arg1 : vector<2xf32>, f32
  return %0 : vector<2xf32>
}
func.func @f23(%arg0: vector<2x3xf32>) -> vector<2x3xf32> {
  %0 = vector.fma %arg0, %arg0, %arg0 : vector<2x3xf32>
  return %0 : vector<2x3xf32>
}
