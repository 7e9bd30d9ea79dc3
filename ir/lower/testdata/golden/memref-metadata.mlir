// builtin.module(memref-expand,expand-realloc,expand-strided-metadata)
func.func @column(%n: index) -> (memref<2xf32, strided<[?], offset: ?>>, index) {
  %m = memref.alloc(%n) : memref<8x?xf32>
  %0 = memref.subview %m[1, %n] [2, 1] [3, 1] : memref<8x?xf32> to memref<2xf32, strided<[?], offset: ?>>
  %p = memref.extract_aligned_pointer_as_index %0 : memref<2xf32, strided<[?], offset: ?>> -> index
  return %0, %p : memref<2xf32, strided<[?], offset: ?>>, index
}
func.func @regroup(%m: memref<?x?xf32>, %n: index) -> (memref<2x?x3x?xf32>, memref<?xf32>) {
  %0 = memref.expand_shape %m [[0, 1, 2], [3]] output_shape [2, %n, 3, %n] : memref<?x?xf32> into memref<2x?x3x?xf32>
  %1 = memref.collapse_shape %m [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  return %0, %1 : memref<2x?x3x?xf32>, memref<?xf32>
}
func.func @known(%m: memref<6x4xi8>) -> (memref<i8, 1>, index, index, index) {
  %0 = memref.subview %m[2, 0] [1, 4] [1, 1] : memref<6x4xi8> to memref<4xi8, strided<[1], offset: 8>>
  %1 = memref.memory_space_cast %0 : memref<4xi8, strided<[1], offset: 8>> to memref<4xi8, strided<[1], offset: 8>, 1>
  %e:4 = memref.extract_strided_metadata %1 : memref<4xi8, strided<[1], offset: 8>, 1> -> memref<i8, 1>, index, index, index
  return %e#0, %e#1, %e#2, %e#3 : memref<i8, 1>, index, index, index
}
func.func @resize(%m: memref<?xf32>, %shape: memref<3xi32>, %n: index) -> memref<2x?x3xf32> {
  %0 = memref.realloc %m(%n) {alignment = 16} : memref<?xf32> to memref<?xf32>
  %1 = memref.reshape %0(%shape) : (memref<?xf32>, memref<3xi32>) -> memref<2x?x3xf32>
  return %1 : memref<2x?x3xf32>
}
