// builtin.module(convert-tensor-to-linalg)
func.func @f(%t: tensor<?x3xi8>, %x: i8) -> tensor<?x?xi8> {
  %two = arith.constant 2 : index
  %r = tensor.pad %t low[%two, 1] high[0, %two] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : i8
  } : tensor<?x3xi8> to tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}
