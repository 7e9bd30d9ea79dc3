#map = affine_map<(d0)[s0] -> (d0 + s0)>
#map1 = affine_map<(d0, d1)[s0] -> (d0 * 8 + d1 + s0)>
module {
  memref.global "private" constant @table : memref<2xi32> = dense<[3, 4]> {alignment = 8 : i64}
  memref.global @scratch : memref<f32, 3> = uninitialized
  memref.global "private" @outside : memref<4xf16>
  func.func @memory(%arg0: index, %arg1: f32, %arg2: memref<4x?xf32>, %arg3: memref<1xi32>, %arg4: memref<f32>) {
    %alloc = memref.alloc(%arg0)[%arg0] {alignment = 16 : i64} : memref<?xf32, strided<[?]>>
    %alloca = memref.alloca()[%arg0] : memref<4xf32, #map>
    %0 = memref.get_global @table : memref<2xi32>
    %1 = memref.realloc %0(%arg0) : memref<2xi32> to memref<?xi32>
    %2 = memref.alloca_scope  -> (f32) {
      memref.alloca_scope.return %arg1 : f32
    } {note}
    memref.alloca_scope  {
    }
    %3 = memref.load %arg2[%arg0, %arg0] {nontemporal = true} : memref<4x?xf32>
    memref.store %3, %arg4[] {alignment = 4 : i64} : memref<f32>
    memref.prefetch %arg2[%arg0, %arg0], write, locality<2>, instr : memref<4x?xf32>
    memref.prefetch %arg4[], read, locality<0>, data : memref<f32>
    memref.dma_start %arg2[%arg0, %arg0], %arg4[], %arg0, %arg3[%arg0] : memref<4x?xf32>, memref<f32>, memref<1xi32>
    memref.dma_start %arg4[], %arg2[%arg0, %arg0], %arg0, %arg3[%arg0], %arg0, %arg0 : memref<f32>, memref<4x?xf32>, memref<1xi32>
    memref.dma_wait %arg3[%arg0], %arg0 : memref<1xi32>
    %4 = memref.atomic_rmw maxnumf %arg1, %arg4[] : (f32, memref<f32>) -> f32
    %5 = memref.generic_atomic_rmw %arg4[] : memref<f32> {
    ^bb0(%arg5: f32):
      %7 = arith.addf %arg5, %arg1 : f32
      memref.atomic_yield %7 : f32
    } {note}
    %6:2 = memref.distinct_objects %arg2, %arg4 : memref<4x?xf32>, memref<f32>
    memref.copy %6#0, %arg2 : memref<4x?xf32> to memref<4x?xf32>
    memref.dealloc %1 : memref<?xi32>
    return
  }
  func.func @views(%arg0: index, %arg1: memref<4x6xf32>, %arg2: memref<f32>, %arg3: memref<?xi8>, %arg4: memref<1xindex>, %arg5: memref<4x4xf32, #map1>) {
    %assume_align = memref.assume_alignment %arg1, 64 : memref<4x6xf32>
    %cast = memref.cast %arg1 : memref<4x6xf32> to memref<*xf32>
    %memspacecast = memref.memory_space_cast %cast : memref<*xf32> to memref<*xf32, 1>
    %0 = memref.rank %cast : memref<*xf32>
    %dim = memref.dim %cast, %arg0 : memref<*xf32>
    %intptr = memref.extract_aligned_pointer_as_index %cast : memref<*xf32> -> index
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg1 : memref<4x6xf32> -> memref<f32>, index, index, index, index, index
    %base_buffer_0, %offset_1 = memref.extract_strided_metadata %arg2 : memref<f32> -> memref<f32>, index
    %transpose = memref.transpose %arg1 (d0, d1) -> (d1, d0) : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
    %subview = memref.subview %arg1[1, %arg0] [1, 3] [1, -1] : memref<4x6xf32> to memref<3xf32, strided<[-1], offset: ?>>
    %subview_2 = memref.subview %arg5[0, 0] [2, 2] [2, 1] : memref<4x4xf32, #map1> to memref<2x2xf32, strided<[16, 1], offset: ?>>
    %reinterpret_cast = memref.reinterpret_cast %cast to offset: [%arg0], sizes: [2], strides: [3] : memref<*xf32> to memref<2xf32, strided<[3], offset: ?>>
    %expand_shape = memref.expand_shape %transpose [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32, strided<[1, 6]>> into memref<2x3x4xf32, strided<[3, 1, 6]>>
    %collapse_shape = memref.collapse_shape %arg1 [[0, 1]] : memref<4x6xf32> into memref<24xf32>
    %reshape = memref.reshape %cast(%arg4) : (memref<*xf32>, memref<1xindex>) -> memref<?xf32>
    %view = memref.view %arg3[%arg0][%arg0] : memref<?xi8> to memref<?x2xf32>
    return
  }
}
