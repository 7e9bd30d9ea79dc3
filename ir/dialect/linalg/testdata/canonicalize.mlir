#id = affine_map<(i, j) -> (i, j)>
!d = tensor<?x?xf32>
!s = tensor<4x6xf32>

func.func @sizes_spread(%a: !s, %b: !d, %c: !d) -> !d {
  %0 = tensor.cast %a : !s to !d
  %1 = linalg.matmul ins(%0, %b : !d, !d) outs(%c : !d) -> !d
  %2 = linalg.map { math.exp } ins(%1 : !d) outs(%c : !d)
  return %2 : !d
}

func.func @cast_of_result(%a: !d, %x: f32) -> (!s, !d) {
  %0 = linalg.fill ins(%x : f32) outs(%a : !d) -> !d
  %1 = linalg.exp ins(%a : !d) outs(%0 : !d) -> !d
  %2 = tensor.cast %1 : !d to !s
  return %2, %1 : !s, !d
}

func.func @identity(%a: !s, %b: !s, %m: memref<4x6xf32>) -> (!s, !s, !s, !s, !s) {
  %0:2 = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel", "parallel"]} ins(%a : !s) outs(%b, %b : !s, !s) {
  ^bb0(%p: f32, %q: f32, %r: f32):
    linalg.yield %q, %p : f32, f32
  } -> (!s, !s)
  %1 = linalg.copy ins(%a : !s) outs(%a : !s) -> !s
  %2 = linalg.broadcast ins(%a : !s) outs(%b : !s) dimensions = []
  %3 = linalg.transpose ins(%a : !s) outs(%b : !s) permutation = [0, 1]
  linalg.copy ins(%m : memref<4x6xf32>) outs(%m : memref<4x6xf32>)
  return %0#0, %0#1, %1, %2, %3 : !s, !s, !s, !s, !s
}

func.func @memrefs(%none: memref<0xf32>, %m: memref<1xindex>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%none : memref<0xf32>)
  %0 = memref.cast %m : memref<1xindex> to memref<?xindex>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%0 : memref<?xindex>) {
  ^bb0(%p: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

func.func @uses_of_fill(%a: !s, %b: !s, %t: tensor<6x4xf32>, %x: f32, %i: index) -> (f32, tensor<24xf32>, tensor<8x6xf32>, !s, !s, tensor<6x4xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%a : !s) -> !s
  %1 = linalg.fill ins(%x : f32) outs(%b : !s) -> !s
  %2 = tensor.extract %0[%i, %i] : !s
  %3 = tensor.collapse_shape %0 [[0, 1]] : !s into tensor<24xf32>
  %4 = tensor.concat dim(0) %0, %1 : (!s, !s) -> tensor<8x6xf32>
  %5 = linalg.copy ins(%0 : !s) outs(%b : !s) -> !s
  %6 = linalg.copy ins(%a : !s) outs(%1 : !s) -> !s
  %7 = linalg.transpose ins(%0 : !s) outs(%t : tensor<6x4xf32>) permutation = [1, 0]
  return %2, %3, %4, %5, %6, %7 : f32, tensor<24xf32>, tensor<8x6xf32>, !s, !s, tensor<6x4xf32>
}

func.func @pad_of_fill(%a: tensor<4x?xf32>, %x: f32, %y: f32, %n: index) -> (!d, !d) {
  %0 = linalg.fill ins(%x : f32) outs(%a : tensor<4x?xf32>) -> tensor<4x?xf32>
  %1 = tensor.pad %0 low[%n, 1] high[2, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x?xf32> to !d
  %2 = tensor.pad %0 low[%n, 1] high[2, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %y : f32
  } : tensor<4x?xf32> to !d
  return %1, %2 : !d, !d
}

func.func @pads_into_fill(%a: tensor<?xf32>, %all: tensor<32xf32>, %x: f32, %n: index) -> tensor<32xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%all : tensor<32xf32>) -> tensor<32xf32>
  %1 = tensor.pad %a low[%n] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<8xf32>
  %2 = tensor.insert_slice %1 into %0[0] [8] [1] : tensor<8xf32> into tensor<32xf32>
  %3 = tensor.insert_slice %1 into %2[8] [8] [1] : tensor<8xf32> into tensor<32xf32>
  %4 = tensor.insert_slice %1 into %3[12] [8] [1] : tensor<8xf32> into tensor<32xf32>
  return %4 : tensor<32xf32>
}

func.func @transposes(%a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>, %c: tensor<3x2x4xf32>) -> tensor<3x2x4xf32> {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xf32>) outs(%c : tensor<3x2x4xf32>) permutation = [0, 2, 1]
  return %1 : tensor<3x2x4xf32>
}

func.func @broadcasts(%a: tensor<?x3xf32>, %b: tensor<?x5x3xf32>, %c: tensor<7x?x5x3xf32>, %d: tensor<3x7x?x5xf32>) -> tensor<3x7x?x5xf32> {
  %0 = linalg.broadcast ins(%a : tensor<?x3xf32>) outs(%b : tensor<?x5x3xf32>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<?x5x3xf32>) outs(%c : tensor<7x?x5x3xf32>) dimensions = [0]
  %2 = linalg.transpose ins(%1 : tensor<7x?x5x3xf32>) outs(%d : tensor<3x7x?x5xf32>) permutation = [3, 0, 1, 2]
  return %2 : tensor<3x7x?x5xf32>
}

!p = tensor<4x3x2xf32>

func.func @packs(%a: !s, %p: !p, %q: !p, %x: f32) -> (!s, !p, !p, !p, !p) {
  %0 = linalg.pack %a inner_dims_pos = [1] inner_tiles = [2] into %p : !s -> !p
  %1 = linalg.unpack %0 inner_dims_pos = [1] inner_tiles = [2] into %a : !p -> !s
  %2 = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %a : !p -> !s
  %3 = linalg.pack %2 outer_dims_perm = [0, 1] inner_dims_pos = [1] inner_tiles = [2] into %p : !s -> !p
  %4 = linalg.pack %a padding_value(%x : f32) inner_dims_pos = [1] inner_tiles = [2] into %p : !s -> !p
  %5 = linalg.fill ins(%x : f32) outs(%a : !s) -> !s
  %6 = linalg.pack %5 inner_dims_pos = [1] inner_tiles = [2] into %q : !s -> !p
  %7 = arith.constant dense<2.0> : !s
  %8 = linalg.pack %7 inner_dims_pos = [1] inner_tiles = [2] into %p : !s -> !p
  return %1, %3, %4, %6, %8 : !s, !p, !p, !p, !p
}

func.func @packed_sizes(%a: !d, %p: !p) -> (tensor<?x?x?xf32>, !d) {
  %two = arith.constant 2 : index
  %0 = tensor.cast %p : !p to tensor<?x?x?xf32>
  %1 = linalg.pack %a inner_dims_pos = [1] inner_tiles = [%two] into %0 {tag} : !d -> tensor<?x?x?xf32>
  %2 = linalg.unpack %0 inner_dims_pos = [1] inner_tiles = [%two] into %a : tensor<?x?x?xf32> -> !d
  return %1, %2 : tensor<?x?x?xf32>, !d
}

func.func @unpacks(%a: !s, %p: !p, %x: f32) -> (tensor<4x5xf32>, tensor<4x4xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%a : !s) -> !s
  %1 = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %0 : !p -> !s
  %2 = tensor.extract_slice %1[0, 0] [4, 5] [1, 1] : !s to tensor<4x5xf32>
  %3 = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %a : !p -> !s
  %4 = tensor.extract_slice %3[0, 0] [4, 4] [1, 1] : !s to tensor<4x4xf32>
  return %2, %4 : tensor<4x5xf32>, tensor<4x4xf32>
}
