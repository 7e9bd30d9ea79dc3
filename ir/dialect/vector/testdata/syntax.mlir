#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
#map3 = affine_map<(d0, d1) -> (0, d1, d0)>
module {
  func.func @shapes(%arg0: index, %arg1: f32, %arg2: vector<4xf32>, %arg3: vector<2x4xf32>, %arg4: vector<[4]xf32>, %arg5: vector<f32>) {
    %0 = vector.bitcast %arg3 : vector<2x4xf32> to vector<2x16xi8>
    %1 = vector.broadcast %arg1 : f32 to vector<2x[4]xf32>
    %res1, %res2 = vector.deinterleave %arg4 : vector<[4]xf32> -> vector<[2]xf32>
    %2 = vector.interleave %arg5, %arg5 : vector<f32> -> vector<2xf32>
    %3 = vector.extract %arg3[%arg0, 3] : f32 from vector<2x4xf32>
    %4 = vector.extract %arg2[-1] : vector<1xf32> from vector<4xf32>
    %5 = vector.insert %arg2, %arg3 [%arg0] : vector<4xf32> into vector<2x4xf32>
    %6 = vector.extract_strided_slice %arg3 {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
    %7 = vector.insert_strided_slice %arg2, %arg3 {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
    %8 = vector.from_elements %arg1, %arg1 {note} : vector<2x1xf32>
    %9:4 = vector.to_elements %arg2 : vector<4xf32>
    %10 = vector.scalable.extract %arg4[4] : vector<2xf32> from vector<[4]xf32>
    %11 = vector.scalable.insert %arg2, %arg4[8] : vector<4xf32> into vector<[4]xf32>
    %12 = vector.shape_cast %arg3 : vector<2x4xf32> to vector<8xf32>
    %13 = vector.shuffle %arg3, %arg3 [3, -1, 0] : vector<2x4xf32>, vector<2x4xf32>
    %14 = vector.transpose %arg3, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
    %15 = vector.step : vector<[2]xindex>
    %vscale = vector.vscale
    vector.print %arg2 : vector<4xf32> punctuation <comma>
    vector.print str "done"
    return
  }
  func.func @arithmetic(%arg0: f32, %arg1: vector<4xf32>, %arg2: vector<2x4xf32>, %arg3: vector<2xf32>, %arg4: vector<2x4xi1>) {
    %0 = vector.fma %arg1, %arg1, %arg1 : vector<4xf32>
    %1 = vector.outerproduct %arg3, %arg1 : vector<2xf32>, vector<4xf32>
    %2 = vector.outerproduct %arg1, %arg0, %arg1 {kind = #vector.kind<mul>} : vector<4xf32>, f32
    %3 = vector.reduction <minimumf>, %arg1, %arg0 fastmath<nnan> : vector<4xf32> into f32
    %4 = vector.multi_reduction <add>, %arg2, %arg1 [0] : vector<2x4xf32> to vector<4xf32>
    %dest, %accumulated_value = vector.scan <mul>, %arg2, %arg3 {inclusive = true, reduction_dim = 1 : i64} : vector<2x4xf32>, vector<2xf32>
    %5 = vector.mask %arg4 { vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg2, %arg1, %arg3 {note} : vector<2x4xf32>, vector<4xf32> into vector<2xf32> } : vector<2x4xi1> -> vector<2xf32>
    %6 = vector.mask %arg4, %arg2 { vector.yield %arg2 : vector<2x4xf32> } : vector<2x4xi1> -> vector<2x4xf32>
    vector.mask %arg4 { vector.yield } {note} : vector<2x4xi1>
    return
  }
  func.func @memory(%arg0: index, %arg1: f32, %arg2: vector<4xf32>, %arg3: vector<4xi32>, %arg4: memref<8xf32>, %arg5: tensor<?x?xf32>) {
    %0 = vector.create_mask %arg0 : vector<4xi1>
    %1 = vector.constant_mask [1, 3] : vector<2x4xi1>
    %2 = vector.load %arg4[%arg0] {alignment = 16 : i64, nontemporal = true} : memref<8xf32>, vector<4xf32>
    vector.store %arg2, %arg4[%arg0] : memref<8xf32>, vector<4xf32>
    %3 = vector.maskedload %arg4[%arg0], %0, %arg2 : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.maskedstore %arg4[%arg0], %0, %arg2 : memref<8xf32>, vector<4xi1>, vector<4xf32>
    %4 = vector.expandload %arg4[%arg0], %0, %arg2 : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.compressstore %arg4[%arg0], %0, %arg2 : memref<8xf32>, vector<4xi1>, vector<4xf32>
    %5 = vector.gather %arg5[%arg0, %arg0] [%arg3], %0, %arg2 : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    %6 = vector.scatter %arg5[%arg0, %arg0] [%arg3], %0, %arg2 : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?x?xf32>
    %7 = vector.transfer_read %arg5[%arg0, %arg0], %arg1, %1 {in_bounds = [true, false, true], permutation_map = #map3} : tensor<?x?xf32>, vector<3x4x2xf32>
    %8 = vector.transfer_read %arg4[%arg0], %arg1 : memref<8xf32>, vector<f32>
    %9 = vector.transfer_write %arg2, %arg5[%arg0, %arg0], %0 {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
    vector.mask %0 { vector.transfer_write %arg2, %arg4[%arg0] : vector<4xf32>, memref<8xf32> } : vector<4xi1>
    %10 = vector.type_cast %arg4 : memref<8xf32> to memref<vector<8xf32>>
    return
  }
}
