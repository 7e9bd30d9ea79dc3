// builtin.module(func.func(convert-linalg-to-loops))
func.func @window(%in: memref<1x?x1xf32>, %k: memref<3xf32>, %out: memref<1x?x1xf32>) {
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(%in, %k : memref<1x?x1xf32>, memref<3xf32>) outs(%out : memref<1x?x1xf32>)
  return
}

!m = memref<?x4xindex>

func.func @mixed(%n: index, %unused: memref<index>, %out: !m) {
  %m = memref.alloc(%n) : !m
  linalg.generic {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> ()>, affine_map<(i, j, k) -> ()>,
                     affine_map<(i, j, k) -> (0, 3 - k)>, affine_map<(i, j, k) -> (j, k)>],
    iterator_types = ["reduction", "parallel", "parallel"]
  } ins(%m, %n, %unused, %m : !m, index, memref<index>, !m) outs(%out : !m) {
  ^bb0(%a: index, %b: index, %c: index, %d: index, %e: index):
    %j = linalg.index 1 : index
    %0 = arith.muli %a, %j : index
    %1 = arith.muli %b, %d : index
    %2 = arith.subi %0, %1 : index
    linalg.yield %2 : index
  }
  return
}

func.func @no_loops(%x: f32, %m: memref<f32>, %t: tensor<4xf32>) -> tensor<4xf32> {
  linalg.fill ins(%x : f32) outs(%m : memref<f32>)
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
