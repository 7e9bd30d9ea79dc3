#map = affine_map<(d0, d1) -> ()>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (d1, d0)>
#map3 = affine_map<(d0, d1, d2) -> (d2)>
#map4 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map5 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map6 = affine_map<(d0, d1) -> (d1)>
#map7 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @generic(%arg0: tensor<4x?xf32>, %arg1: memref<4x4xf32>, %arg2: f32) -> (tensor<4x?xf32>, tensor<4x?xf32>) {
    %0:2 = linalg.generic {doc = "two", indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel", "reduction"], library_call = "f"} ins(%arg2 : f32) outs(%arg0, %arg0 : tensor<4x?xf32>, tensor<4x?xf32>) attrs =  {tag} {
    ^bb0(%in: f32, %out: f32, %out_0: f32):
      %1 = linalg.index 1 : index
      linalg.yield %in, %out {note} : f32, f32
    } -> (tensor<4x?xf32>, tensor<4x?xf32>)
    linalg.generic {indexing_maps = [#map2], iterator_types = ["parallel", "parallel"]} ins(%arg1 : memref<4x4xf32>) {
    ^bb0(%in: f32):
      linalg.yield
    }
    return %0#0, %0#1 : tensor<4x?xf32>, tensor<4x?xf32>
  }
  func.func @primitives(%arg0: tensor<4x6xf32>, %arg1: tensor<6x4xf32>, %arg2: tensor<4xf32>, %arg3: memref<4xi32>, %arg4: f32) {
    %mapped = linalg.map { arith.addf } ins(%arg0, %arg0 : tensor<4x6xf32>, tensor<4x6xf32>) outs(%arg0 : tensor<4x6xf32>) {tag}
    %mapped_0 = linalg.map { math.exp {fastmath = #arith.fastmath<fast>} } ins(%arg0 : tensor<4x6xf32>) outs(%arg0 : tensor<4x6xf32>)
    %mapped_1 = linalg.map outs(%arg2 : tensor<4xf32>)
      (%init: f32) {
        linalg.yield %arg4 : f32
      }
    linalg.map { arith.muli {overflowFlags = #arith.overflow<none>} } ins(%arg3, %arg3 : memref<4xi32>, memref<4xi32>) outs(%arg3 : memref<4xi32>)
    %reduced = linalg.reduce { arith.subf } ins(%arg0 : tensor<4x6xf32>) outs(%arg2 : tensor<4xf32>) dimensions = [1] 
    %reduced_2:2 = linalg.reduce ins(%arg1, %arg1 : tensor<6x4xf32>, tensor<6x4xf32>) outs(%arg2, %arg2 : tensor<4xf32>, tensor<4xf32>) dimensions = [0]  {tag}
      (%in: f32, %in_3: f32, %init: f32, %init_4: f32) {
        linalg.yield %in_3, %init : f32, f32
      }
    %transposed = linalg.transpose ins(%arg0 : tensor<4x6xf32>) outs(%arg1 : tensor<6x4xf32>) permutation = [1, 0] 
    %broadcasted = linalg.broadcast ins(%arg2 : tensor<4xf32>) outs(%arg1 : tensor<6x4xf32>) dimensions = [0]  {tag}
    return
  }
  func.func @named(%arg0: memref<4x4xf32>, %arg1: memref<4xf32>, %arg2: memref<2x4x4xi8>, %arg3: memref<1x?x1xf32>, %arg4: memref<4xcomplex<f64>>, %arg5: memref<4xcomplex<f32>>, %arg6: memref<4xi1>) {
    linalg.matmul indexing_maps = [#map3, #map4, #map5] ins(%arg1, %arg0 : memref<4xf32>, memref<4x4xf32>) outs(%arg0 : memref<4x4xf32>)
    linalg.batch_reduce_matmul ins(%arg2, %arg2 : memref<2x4x4xi8>, memref<2x4x4xi8>) outs(%arg0 : memref<4x4xf32>)
    linalg.contract indexing_maps = [#map2, #map6, #map7] ins(%arg0, %arg1 : memref<4x4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
    linalg.elementwise kind=#linalg.elementwise_kind<select> ins(%arg6, %arg1, %arg1 : memref<4xi1>, memref<4xf32>, memref<4xf32>) outs(%arg1 : memref<4xf32>)
    linalg.elementwise kind=#linalg.elementwise_kind<erf> indexing_maps = [#map2, #map1] {tag} ins(%arg0 : memref<4x4xf32>) outs(%arg0 : memref<4x4xf32>)
    linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>} ins(%arg3, %arg3 : memref<1x?x1xf32>, memref<1x?x1xf32>) outs(%arg3 : memref<1x?x1xf32>)
    linalg.copy ins(%arg5 : memref<4xcomplex<f32>>) outs(%arg4 : memref<4xcomplex<f64>>)
    linalg.copy ins(%arg6 : memref<4xi1>) outs(%arg4 : memref<4xcomplex<f64>>)
    linalg.mul ins(%arg4, %arg4 : memref<4xcomplex<f64>>, memref<4xcomplex<f64>>) outs(%arg4 : memref<4xcomplex<f64>>)
    linalg.add ins(%arg6, %arg6 : memref<4xi1>, memref<4xi1>) outs(%arg6 : memref<4xi1>)
    linalg.softmax dimension(1) ins(%arg0 : memref<4x4xf32>) outs(%arg0 : memref<4x4xf32>)
    return
  }
  func.func @layouts(%arg0: tensor<9x8xf32>, %arg1: tensor<?x3x4x?xf32>, %arg2: index, %arg3: f32, %arg4: tensor<1x3x3x2xf32>, %arg5: tensor<4x4x2x1xf32>, %arg6: tensor<4x4x1x1x1x1xf32>, %arg7: tensor<1x4x4x1xf32>, %arg8: tensor<1x2x2x1xf32>) {
    %pack = linalg.pack %arg0 padding_value(%arg3 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %arg2] into %arg1 : tensor<9x8xf32> -> tensor<?x3x4x?xf32>
    %unpack = linalg.unpack %pack outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %arg2] into %arg0 {tag} : tensor<?x3x4x?xf32> -> tensor<9x8xf32>
    %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%arg4 : tensor<1x3x3x2xf32>) outs(%arg5 : tensor<4x4x2x1xf32>) -> tensor<4x4x2x1xf32>
    %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%arg7 : tensor<1x4x4x1xf32>) outs(%arg6 : tensor<4x4x1x1x1x1xf32>) -> tensor<4x4x1x1x1x1xf32>
    %2 = linalg.winograd_output_transform fmr(F_2_3) ins(%1 : tensor<4x4x1x1x1x1xf32>) outs(%arg8 : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
    return
  }
}
