// builtin.module(convert-vector-to-llvm{enable-amx=false force-32bit-vector-indices=false reassociate-fp-reductions use-vector-alignment})
func.func @load_0d(%m: memref<f32>) -> vector<f32> {
  %r = vector.load %m[] {alignment = 32 : i64} : memref<f32>, vector<f32>
  return %r : vector<f32>
}
func.func @load_bits(%m: memref<16xi1>, %i: index) -> vector<8xi1> {
  %r = vector.load %m[%i] : memref<16xi1>, vector<8xi1>
  return %r : vector<8xi1>
}
func.func @scatter(%m: memref<?xindex, 1>, %i: index, %k: vector<[4]xi1>, %v: vector<[4]xindex>) {
  vector.scatter %m[%i][%v], %k, %v : memref<?xindex, 1>, vector<[4]xindex>, vector<[4]xi1>, vector<[4]xindex>
  return
}
func.func @mul_f32_from(%v: vector<4xf32>, %s: f32) -> f32 {
  %r = vector.reduction <mul>, %v, %s fastmath<nnan> : vector<4xf32> into f32
  return %r : f32
}
func.func @maxnumf_f32(%v: vector<4xf32>, %s: f32) -> f32 {
  %r = vector.reduction <maxnumf>, %v : vector<4xf32> into f32
  return %r : f32
}
func.func @create_mask_scalable(%n: index) -> vector<[4]xi1> {
  %r = vector.create_mask %n : vector<[4]xi1>
  return %r : vector<[4]xi1>
}
