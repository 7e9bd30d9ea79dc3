// builtin.module(convert-vector-to-llvm)
func.func @load(%m: memref<?x?xindex>, %i: index) -> vector<3xindex> {
  %r = vector.load %m[%i, %i] {nontemporal = true} : memref<?x?xindex>, vector<3xindex>
  return %r : vector<3xindex>
}
func.func @load_0d(%m: memref<f32>) -> vector<f32> {
  %r = vector.load %m[] {alignment = 32 : i64} : memref<f32>, vector<f32>
  return %r : vector<f32>
}
func.func @load_2d(%m: memref<4x4xf32>, %i: index) -> vector<2x2xf32> {
  %r = vector.load %m[%i, %i] : memref<4x4xf32>, vector<2x2xf32>
  return %r : vector<2x2xf32>
}
func.func @load_vectors(%m: memref<4xvector<3xf32>>, %i: index) -> vector<3xf32> {
  %r = vector.load %m[%i] : memref<4xvector<3xf32>>, vector<3xf32>
  return %r : vector<3xf32>
}
func.func @store(%m: memref<8xi64, strided<[1], offset: ?>, 3>, %i: index, %v: vector<[4]xi64>) {
  vector.store %v, %m[%i] {nontemporal = true} : memref<8xi64, strided<[1], offset: ?>, 3>, vector<[4]xi64>
  return
}
func.func @masked_load(%m: memref<?x100xf32>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.maskedload %m[%i, %i], %k, %v : memref<?x100xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}
func.func @masked_store(%m: memref<?x100xf32>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>) {
  vector.maskedstore %m[%i, %i], %k, %v {alignment = 8 : i64} : memref<?x100xf32>, vector<4xi1>, vector<4xf32>
  return
}
func.func @gather(%m: memref<?x100xf32>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>, %x: vector<4xi32>) -> vector<4xf32> {
  %r = vector.gather %m[%i, %i][%x], %k, %v : memref<?x100xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}
func.func @gather_strided(%m: memref<9xf32, strided<[2]>>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>, %x: vector<4xi32>) -> vector<4xf32> {
  %r = vector.gather %m[%i][%x], %k, %v : memref<9xf32, strided<[2]>>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}
func.func @scatter(%m: memref<?xindex, 1>, %i: index, %k: vector<[4]xi1>, %v: vector<[4]xindex>) {
  vector.scatter %m[%i][%v], %k, %v : memref<?xindex, 1>, vector<[4]xindex>, vector<[4]xi1>, vector<[4]xindex>
  return
}
func.func @expand_load_aligned(%m: memref<?xf32>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.expandload %m[%i], %k, %v {alignment = 8 : i64} : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}
func.func @compress_store_aligned(%m: memref<?xf32>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>) {
  vector.compressstore %m[%i], %k, %v {alignment = 8 : i64} : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}
func.func @type_cast_rows(%m: memref<2x3xvector<4xf32>>) -> memref<2xvector<3x4xf32>> {
  %r = vector.type_cast %m : memref<2x3xvector<4xf32>> to memref<2xvector<3x4xf32>>
  return %r : memref<2xvector<3x4xf32>>
}
func.func @every_lane_on(%m: memref<8xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %k = vector.constant_mask [4] : vector<4xi1>
  %r = vector.mask %k { vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}
