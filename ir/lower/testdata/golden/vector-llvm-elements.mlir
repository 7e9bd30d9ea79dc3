// builtin.module(convert-vector-to-llvm)
func.func @bitcast(%a: vector<4xindex>) -> vector<32xi8> {
  %r = vector.bitcast %a : vector<4xindex> to vector<32xi8>
  return %r : vector<32xi8>
}
func.func @bitcast_0d(%a: vector<f32>) -> vector<i32> {
  %r = vector.bitcast %a : vector<f32> to vector<i32>
  return %r : vector<i32>
}
func.func @bitcast_same(%a: vector<4xindex>) -> vector<4xi64> {
  %r = vector.bitcast %a : vector<4xindex> to vector<4xi64>
  return %r : vector<4xi64>
}
func.func @splat(%a: index) -> vector<4xindex> {
  %r = vector.broadcast %a : index to vector<4xindex>
  return %r : vector<4xindex>
}
func.func @splat_0d(%a: f32) -> vector<f32> {
  %r = vector.broadcast %a : f32 to vector<f32>
  return %r : vector<f32>
}
func.func @splat_one(%a: f32) -> vector<1xf32> {
  %r = vector.broadcast %a : f32 to vector<1xf32>
  return %r : vector<1xf32>
}
func.func @splat_scalable(%a: f32) -> vector<[4]xf32> {
  %r = vector.broadcast %a : f32 to vector<[4]xf32>
  return %r : vector<[4]xf32>
}
func.func @splat_2d(%a: f32) -> vector<2x1x[4]xf32> {
  %r = vector.broadcast %a : f32 to vector<2x1x[4]xf32>
  return %r : vector<2x1x[4]xf32>
}
func.func @shuffle(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<3xf32> {
  %r = vector.shuffle %a, %b [3, -1, 0] : vector<2xf32>, vector<2xf32>
  return %r : vector<3xf32>
}
func.func @shuffle_0d(%a: vector<f32>, %b: vector<f32>) -> vector<3xf32> {
  %r = vector.shuffle %a, %b [1, 1, 0] : vector<f32>, vector<f32>
  return %r : vector<3xf32>
}
func.func @shuffle_uneven(%a: vector<2xindex>, %b: vector<3xindex>) -> vector<2xindex> {
  %r = vector.shuffle %a, %b [4, 0] : vector<2xindex>, vector<3xindex>
  return %r : vector<2xindex>
}
func.func @shuffle_uneven_poison(%a: vector<2xf32>, %b: vector<3xf32>) -> vector<3xf32> {
  %r = vector.shuffle %a, %b [4, -1, 0] : vector<2xf32>, vector<3xf32>
  return %r : vector<3xf32>
}
func.func @shuffle_2d(%a: vector<2x2xf32>, %b: vector<1x2xf32>) -> vector<2x2xf32> {
  %r = vector.shuffle %a, %b [2, 0] : vector<2x2xf32>, vector<1x2xf32>
  return %r : vector<2x2xf32>
}
func.func @extract_0d(%a: vector<f32>) -> f32 {
  %r = vector.extract %a[] : f32 from vector<f32>
  return %r : f32
}
func.func @extract_row(%a: vector<2x3x4xindex>) -> vector<3x4xindex> {
  %r = vector.extract %a[1] : vector<3x4xindex> from vector<2x3x4xindex>
  return %r : vector<3x4xindex>
}
func.func @extract_element(%a: vector<2x3x4xf32>) -> f32 {
  %r = vector.extract %a[1, 2, 3] : f32 from vector<2x3x4xf32>
  return %r : f32
}
func.func @extract_dynamic(%a: vector<2x4xf32>, %i: index) -> f32 {
  %r = vector.extract %a[1, %i] : f32 from vector<2x4xf32>
  return %r : f32
}
func.func @extract_dynamic_row(%a: vector<2x4xf32>, %i: index) -> f32 {
  %r = vector.extract %a[%i, 1] : f32 from vector<2x4xf32>
  return %r : f32
}
func.func @insert_0d(%a: vector<f32>, %x: f32) -> vector<f32> {
  %r = vector.insert %x, %a[] : f32 into vector<f32>
  return %r : vector<f32>
}
func.func @insert_row(%a: vector<2x3x4xindex>, %x: vector<4xindex>) -> vector<2x3x4xindex> {
  %r = vector.insert %x, %a[1, 2] : vector<4xindex> into vector<2x3x4xindex>
  return %r : vector<2x3x4xindex>
}
func.func @insert_element(%a: vector<2x3x4xf32>, %x: f32) -> vector<2x3x4xf32> {
  %r = vector.insert %x, %a[1, 2, 3] : f32 into vector<2x3x4xf32>
  return %r : vector<2x3x4xf32>
}
func.func @insert_dynamic(%a: vector<2x4xf32>, %x: f32, %i: index) -> vector<2x4xf32> {
  %r = vector.insert %x, %a[1, %i] : f32 into vector<2x4xf32>
  return %r : vector<2x4xf32>
}
func.func @insert_dynamic_row(%a: vector<2x4xf32>, %x: f32, %i: index) -> vector<2x4xf32> {
  %r = vector.insert %x, %a[%i, 1] : f32 into vector<2x4xf32>
  return %r : vector<2x4xf32>
}
func.func @fma(%a: vector<4xf32>) -> vector<4xf32> {
  %r = vector.fma %a, %a, %a : vector<4xf32>
  return %r : vector<4xf32>
}
func.func @fma_0d(%a: vector<f32>) -> vector<f32> {
  %r = vector.fma %a, %a, %a : vector<f32>
  return %r : vector<f32>
}
func.func @interleave(%a: vector<2xi8>, %b: vector<2xi8>) -> vector<4xi8> {
  %r = vector.interleave %a, %b : vector<2xi8> -> vector<4xi8>
  return %r : vector<4xi8>
}
func.func @interleave_0d(%a: vector<i8>, %b: vector<i8>) -> vector<2xi8> {
  %r = vector.interleave %a, %b : vector<i8> -> vector<2xi8>
  return %r : vector<2xi8>
}
func.func @interleave_scalable(%a: vector<[2]xindex>, %b: vector<[2]xindex>) -> vector<[4]xindex> {
  %r = vector.interleave %a, %b : vector<[2]xindex> -> vector<[4]xindex>
  return %r : vector<[4]xindex>
}
func.func @deinterleave_scalable(%a: vector<[4]xi8>) -> (vector<[2]xi8>, vector<[2]xi8>) {
  %e, %o = vector.deinterleave %a : vector<[4]xi8> -> vector<[2]xi8>
  return %e, %o : vector<[2]xi8>, vector<[2]xi8>
}
func.func @from_elements(%a: index, %b: index) -> vector<2xindex> {
  %r = vector.from_elements %a, %b : vector<2xindex>
  return %r : vector<2xindex>
}
func.func @from_elements_0d(%a: f32) -> vector<f32> {
  %r = vector.from_elements %a : vector<f32>
  return %r : vector<f32>
}
func.func @to_elements(%a: vector<3xindex>) -> (index, index) {
  %e:3 = vector.to_elements %a : vector<3xindex>
  return %e#0, %e#2 : index, index
}
func.func @to_elements_0d(%a: vector<f32>) -> f32 {
  %r = vector.to_elements %a : vector<f32>
  return %r : f32
}
func.func @step() -> vector<4xindex> {
  %r = vector.step : vector<4xindex>
  return %r : vector<4xindex>
}
func.func @step_scalable() -> vector<[4]xindex> {
  %r = vector.step : vector<[4]xindex>
  return %r : vector<[4]xindex>
}
func.func @vscale() -> index {
  %r = vector.vscale
  return %r : index
}
func.func @create_mask_scalable(%n: index) -> vector<[4]xi1> {
  %r = vector.create_mask %n : vector<[4]xi1>
  return %r : vector<[4]xi1>
}
func.func @scalable_insert(%a: vector<4xf32>, %b: vector<[4]xf32>) -> vector<[4]xf32> {
  %r = vector.scalable.insert %a, %b[4] : vector<4xf32> into vector<[4]xf32>
  return %r : vector<[4]xf32>
}
func.func @scalable_extract(%b: vector<[4]xindex>) -> vector<8xindex> {
  %r = vector.scalable.extract %b[8] : vector<8xindex> from vector<[4]xindex>
  return %r : vector<8xindex>
}
