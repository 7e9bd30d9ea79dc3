// builtin.module(lower-to-llvm)
func.func @show(%t: tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %v = vector.transfer_read %t[%c0, %c0], %zero : tensor<?x?xf32>, vector<3x3xf32>
  vector.print %v : vector<3x3xf32>
  return
}
func.func @tiled(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xf32>
  %n = tensor.dim %b, %c1 : tensor<?x?xf32>
  %k = tensor.dim %a, %c1 : tensor<?x?xf32>
  %r = scf.for %i = %c0 to %m step %c2 iter_args(%x = %c) -> tensor<?x?xf32> {
    %h = affine.min affine_map<(i)[m] -> (2, m - i)>(%i)[%m]
    %s = scf.for %l = %c0 to %k step %c2 iter_args(%y = %x) -> tensor<?x?xf32> {
      %d = affine.min affine_map<(i)[m] -> (2, m - i)>(%l)[%k]
      %sa = tensor.extract_slice %a[%i, %l] [%h, %d] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
      %sb = tensor.extract_slice %b[%l, 0] [%d, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
      %sc = tensor.extract_slice %y[%i, 0] [%h, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
      %p = linalg.matmul ins(%sa, %sb : tensor<?x?xf32>, tensor<?x?xf32>) outs(%sc : tensor<?x?xf32>) -> tensor<?x?xf32>
      %w = tensor.insert_slice %p into %y[%i, 0] [%h, %n] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
      scf.yield %w : tensor<?x?xf32>
    }
    scf.yield %s : tensor<?x?xf32>
  }
  return %r : tensor<?x?xf32>
}
func.func @main() -> i32 {
  %a = arith.constant dense<[[5.0, 12.0, -4.0], [3.0, 10.0, -6.0], [1.0, 8.0, -8.0]]> : tensor<3x3xf32>
  %d = tensor.cast %a : tensor<3x3xf32> to tensor<?x?xf32>
  %r = call @tiled(%d, %d, %d) : (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %s = call @tiled(%r, %d, %r) : (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  call @show(%s) : (tensor<?x?xf32>) -> ()
  %t = linalg.transpose ins(%r : tensor<?x?xf32>) outs(%r : tensor<?x?xf32>) permutation = [1, 0]
  call @show(%t) : (tensor<?x?xf32>) -> ()
  %f = scf.forall (%i) in (3) shared_outs(%o = %t) -> tensor<?x?xf32> {
    %row = tensor.extract_slice %t[0, %i] [3, 1] [1, 1] : tensor<?x?xf32> to tensor<3xf32>
    %dst = tensor.extract_slice %o[%i, 0] [1, 3] [1, 1] : tensor<?x?xf32> to tensor<3xf32>
    %v = linalg.add ins(%row, %dst : tensor<3xf32>, tensor<3xf32>) outs(%dst : tensor<3xf32>) -> tensor<3xf32>
    scf.forall.in_parallel { tensor.parallel_insert_slice %v into %o[%i, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<?x?xf32> }
  }
  call @show(%f) : (tensor<?x?xf32>) -> ()
  %rc = arith.constant 0 : i32
  return %rc : i32
}
