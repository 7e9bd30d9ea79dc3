// builtin.module(lower-to-llvm)
func.func @show(%t: tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %v = vector.transfer_read %t[%c0], %zero : tensor<4xf32>, vector<4xf32>
  vector.print %v : vector<4xf32>
  return
}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %z = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %k = arith.constant dense<[5.0, 12.0, -4.0, 3.0]> : tensor<4xf32>
  %a = arith.addf %k, %k : tensor<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%a : tensor<4xf32>) { ^bb0(%o: f32):
   %i = linalg.index 0 : index
   %j = arith.subi %c3, %i : index
   %v = tensor.extract %a[%j] : tensor<4xf32>
   linalg.yield %v : f32 } -> tensor<4xf32>
  call @show(%r) : (tensor<4xf32>) -> ()
  %b = arith.mulf %k, %k : tensor<4xf32>
  %lo = tensor.extract_slice %b[0] [3] [1] : tensor<4xf32> to tensor<3xf32>
  %hi = tensor.extract_slice %b[1] [3] [1] : tensor<4xf32> to tensor<3xf32>
  %n = linalg.negf ins(%lo : tensor<3xf32>) outs(%hi : tensor<3xf32>) -> tensor<3xf32>
  %w = tensor.insert_slice %n into %b[1] [3] [1] : tensor<3xf32> into tensor<4xf32>
  call @show(%w) : (tensor<4xf32>) -> ()
  %c = arith.negf %k : tensor<4xf32>
  %l2 = tensor.extract_slice %c[0] [3] [1] : tensor<4xf32> to tensor<3xf32>
  %w2 = tensor.insert_slice %l2 into %c[1] [3] [1] : tensor<3xf32> into tensor<4xf32>
  call @show(%w2) : (tensor<4xf32>) -> ()
  %e = tensor.empty() : tensor<4xf32>
  %f1 = linalg.fill ins(%one : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %f2 = linalg.exp ins(%f1 : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %f3 = linalg.erf ins(%f1 : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %f4 = math.powf %f2, %f3 : tensor<4xf32>
  %h = arith.truncf %f4 : tensor<4xf32> to tensor<4xbf16>
  %h2 = arith.extf %h : tensor<4xbf16> to tensor<4xf32>
  call @show(%h2) : (tensor<4xf32>) -> ()
  call @show(%f1) : (tensor<4xf32>) -> ()
  %v = vector.transfer_read %f2[%c1], %z : tensor<4xf32>, vector<4xf32>
  %vw = vector.transfer_write %v, %f2[%c0] : vector<4xf32>, tensor<4xf32>
  call @show(%vw) : (tensor<4xf32>) -> ()
  call @show(%f2) : (tensor<4xf32>) -> ()
  %rc = arith.constant 0 : i32
  return %rc : i32
}
