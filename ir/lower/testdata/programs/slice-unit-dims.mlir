// builtin.module(lower-to-llvm)
// The slice keeps one of three dimensions of size 1, and the strides of an argument do not tell which.
func.func @pick(%t: tensor<2x1x2x2x3xi32>) -> tensor<1x2x3xi32> {
  %s = tensor.extract_slice %t[1, 0, 0, 1, 0] [1, 1, 2, 1, 3] [1, 1, 1, 1, 1] : tensor<2x1x2x2x3xi32> to tensor<1x2x3xi32>
  return %s : tensor<1x2x3xi32>
}

func.func @main() -> i32 {
  %t = arith.constant dense<[[[[[0, 1, 2], [3, 4, 5]], [[6, 7, 8], [9, 10, 11]]]],
                             [[[[12, 13, 14], [15, 16, 17]], [[18, 19, 20], [21, 22, 23]]]]]> : tensor<2x1x2x2x3xi32>
  %s = call @pick(%t) : (tensor<2x1x2x2x3xi32>) -> tensor<1x2x3xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %first = tensor.extract %s[%c0, %c0, %c0] : tensor<1x2x3xi32>
  %last = tensor.extract %s[%c0, %c1, %c2] : tensor<1x2x3xi32>
  vector.print %first : i32
  vector.print %last : i32
  %ok = arith.constant 0 : i32
  return %ok : i32
}
