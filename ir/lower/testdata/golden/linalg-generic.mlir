// builtin.module(linalg-generalize-named-ops,linalg-inline-scalar-operands)
!t = tensor<2x3xf32>

func.func @f(%a: !t, %x: f32, %one: tensor<f32>, %b: tensor<3x2xf32>, %v: tensor<2xf32>, %m: memref<2xf32>) -> (!t, !t, !t, !t, tensor<2xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%a : !t) -> !t
  %1 = linalg.div ins(%one, %a : tensor<f32>, !t) outs(%a : !t) -> !t
  %2 = linalg.transpose ins(%b : tensor<3x2xf32>) outs(%a : !t) permutation = [1, 0]
  %3 = linalg.map { math.exp } ins(%a : !t) outs(%a : !t)
  %4 = linalg.reduce { arith.addf } ins(%a : !t) outs(%v : tensor<2xf32>) dimensions = [1]
  linalg.fill ins(%x : f32) outs(%m : memref<2xf32>)
  return %0, %1, %2, %3, %4 : !t, !t, !t, !t, tensor<2xf32>
}

func.func @corners(%a: !t, %v: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.generic {
    indexing_maps = [affine_map<(i) -> (0, 0)>, affine_map<(i) -> (1, 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]
  } ins(%a, %a : !t, !t) outs(%v : tensor<2xf32>) {
  ^bb0(%first: f32, %last: f32, %old: f32):
    %1 = arith.subf %last, %first : f32
    linalg.yield %1 : f32
  } -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
