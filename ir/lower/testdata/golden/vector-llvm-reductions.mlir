// builtin.module(convert-vector-to-llvm)
func.func @add_i8_from(%v: vector<4xi8>, %s: i8) -> i8 {
  %r = vector.reduction <add>, %v, %s : vector<4xi8> into i8
  return %r : i8
}
func.func @minui_i8_from(%v: vector<4xi8>, %s: i8) -> i8 {
  %r = vector.reduction <minui>, %v, %s : vector<4xi8> into i8
  return %r : i8
}
func.func @masked_minsi_i8(%v: vector<4xi8>, %s: i8, %k: vector<4xi1>) -> i8 {
  %r = vector.mask %k { vector.reduction <minsi>, %v : vector<4xi8> into i8 } : vector<4xi1> -> i8
  return %r : i8
}
func.func @masked_xor_i8_from(%v: vector<4xi8>, %s: i8, %k: vector<4xi1>) -> i8 {
  %r = vector.mask %k { vector.reduction <xor>, %v, %s : vector<4xi8> into i8 } : vector<4xi1> -> i8
  return %r : i8
}
func.func @add_f32(%v: vector<4xf32>, %s: f32) -> f32 {
  %r = vector.reduction <add>, %v : vector<4xf32> into f32
  return %r : f32
}
func.func @mul_f32_from(%v: vector<4xf32>, %s: f32) -> f32 {
  %r = vector.reduction <mul>, %v, %s fastmath<nnan> : vector<4xf32> into f32
  return %r : f32
}
func.func @masked_minnumf_f32(%v: vector<4xf32>, %s: f32, %k: vector<4xi1>) -> f32 {
  %r = vector.mask %k { vector.reduction <minnumf>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %r : f32
}
func.func @minnumf_f32_from(%v: vector<4xf32>, %s: f32) -> f32 {
  %r = vector.reduction <minnumf>, %v, %s fastmath<nnan> : vector<4xf32> into f32
  return %r : f32
}
func.func @maximumf_f32_from(%v: vector<4xf32>, %s: f32) -> f32 {
  %r = vector.reduction <maximumf>, %v, %s fastmath<nnan> : vector<4xf32> into f32
  return %r : f32
}
func.func @sum_0d(%v: vector<f32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<f32> into f32
  return %r : f32
}
