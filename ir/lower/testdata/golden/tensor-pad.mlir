// builtin.module(convert-tensor-to-linalg)
func.func @pads(%t: tensor<2x?xf32>, %s: tensor<2xi8>, %v: f32, %n: index) -> (tensor<5x?xf32>, tensor<?xi8>, tensor<5x?xf32>) {
  %0 = tensor.pad %t low[1, %n] high[2, 3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<2x?xf32> to tensor<5x?xf32>
  %1 = tensor.pad %s low[1] high[%n] {
  ^bb0(%i: index):
    %c = arith.constant 1 : i8
    tensor.yield %c : i8
  } : tensor<2xi8> to tensor<?xi8>
  %2 = tensor.pad %t low[1, 0] high[2, 3] {
  ^bb0(%i: index, %j: index):
    %c = arith.index_cast %i : index to i32
    %d = arith.sitofp %c : i32 to f32
    tensor.yield %d : f32
  } : tensor<2x?xf32> to tensor<5x?xf32>
  return %0, %1, %2 : tensor<5x?xf32>, tensor<?xi8>, tensor<5x?xf32>
}
