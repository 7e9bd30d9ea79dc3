// builtin.module(fold-memref-alias-ops)
!row = memref<8xf32, strided<[1], offset: ?>>
!column = memref<8xf32, strided<[32], offset: ?>>
func.func @slices(%m: memref<12x32xf32>, %i: index, %j: index, %mask: vector<4xi1>) -> memref<?xf32, strided<[1], offset: ?>> {
  %row = memref.subview %m[%i, 3] [1, 8] [1, 1] : memref<12x32xf32> to !row
  %column = memref.subview %m[%i, 3] [8, 1] [1, 1] : memref<12x32xf32> to !column
  %x = memref.load %column[%j] : !column
  %v = vector.transfer_read %column[%j], %x {in_bounds = [true]} : !column, vector<4xf32>
  vector.maskedstore %row[%j], %mask, %v : !row, vector<4xi1>, vector<4xf32>
  vector.transfer_write %v, %row[%i] : vector<4xf32>, !row
  %part = memref.subview %row[%j] [%i] [1] : !row to memref<?xf32, strided<[1], offset: ?>>
  return %part : memref<?xf32, strided<[1], offset: ?>>
}
func.func @reshapes(%m: memref<12x?xf32>, %i: index, %n: index) {
  %wide = memref.expand_shape %m [[0], [1, 2]] output_shape [12, %n, 4] : memref<12x?xf32> into memref<12x?x4xf32>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<12x?xf32> into memref<?xf32>
  %v = vector.load %wide[%i, %i, %i] : memref<12x?x4xf32>, vector<4xf32>
  vector.store %v, %flat[%i] : memref<?xf32>, vector<4xf32>
  return
}
