func.func @view(%m: memref<16xi8>, %i: index) -> (memref<16xi8>, memref<16xi8>, memref<?x?xf32>, memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %a = memref.view %m[%c0][] : memref<16xi8> to memref<16xi8>
  %b = memref.view %m[%i][] : memref<16xi8> to memref<16xi8>
  %k = memref.cast %m : memref<16xi8> to memref<?xi8>
  %c = memref.view %k[%i][%c2, %i] : memref<?xi8> to memref<?x?xf32>
  %al = memref.alloc() : memref<16xi8>
  %k2 = memref.cast %al : memref<16xi8> to memref<?xi8>
  %e = memref.view %k2[%i][%i] : memref<?xi8> to memref<?xf32>
  return %a, %b, %c, %e : memref<16xi8>, memref<16xi8>, memref<?x?xf32>, memref<?xf32>
}
func.func @reinterpret_constants(%m: memref<?xf32>, %i: index) -> (memref<?x?xf32, strided<[?,?], offset: ?>>, memref<?x?xf32, strided<[?,?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?x?xf32>, memref<?xf32, strided<[?], offset: ?>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = arith.constant -2 : index
  %a = memref.reinterpret_cast %m to offset: [%c0], sizes: [%c2, %c2], strides: [%c2, %c1] : memref<?xf32> to memref<?x?xf32, strided<[?,?], offset: ?>>
  %b = memref.reinterpret_cast %m to offset: [%i], sizes: [%i, %c2], strides: [%n, %i] : memref<?xf32> to memref<?x?xf32, strided<[?,?], offset: ?>>
  %c = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %d = memref.reinterpret_cast %m to offset: [0], sizes: [%i, %c2], strides: [%i, 1] : memref<?xf32> to memref<?x?xf32>
  %e = memref.reinterpret_cast %m to offset: [%i], sizes: [%c2], strides: [1] : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  return %a, %b, %c, %d, %e : memref<?x?xf32, strided<[?,?], offset: ?>>, memref<?x?xf32, strided<[?,?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?x?xf32>, memref<?xf32, strided<[?], offset: ?>>
}
func.func @expand_of_cast(%m: memref<8x?xf32>, %n: memref<8x4xf32>, %i: index) -> (memref<?x1x?xf32>, memref<?x2x?xf32>, memref<?x?x4xf32>, memref<?x2x4xf32>) {
  %c8 = arith.constant 8 : index
  %c4 = arith.constant 4 : index
  %c2 = arith.constant 2 : index
  %k = memref.cast %m : memref<8x?xf32> to memref<?x?xf32>
  %a = memref.expand_shape %k [[0,1],[2]] output_shape [%c8, 1, %i] : memref<?x?xf32> into memref<?x1x?xf32>
  %b = memref.expand_shape %k [[0,1],[2]] output_shape [%i, 2, %i] : memref<?x?xf32> into memref<?x2x?xf32>
  %k2 = memref.cast %n : memref<8x4xf32> to memref<?x4xf32>
  %c = memref.expand_shape %k2 [[0,1],[2]] output_shape [%c2, %c4, 4] : memref<?x4xf32> into memref<?x?x4xf32>
  %d = memref.expand_shape %k2 [[0,1],[2]] output_shape [%c4, 2, 4] : memref<?x4xf32> into memref<?x2x4xf32>
  return %a, %b, %c, %d : memref<?x1x?xf32>, memref<?x2x?xf32>, memref<?x?x4xf32>, memref<?x2x4xf32>
}
memref.global "private" constant @g : memref<4xf32> = dense<1.0>
func.func @queries(%i: index, %m: memref<4xf32>, %u: memref<?xf32>) -> (f32, memref<4xf32>, index, memref<?xf32>, index, index, index) {
  %g = memref.get_global @g : memref<4xf32>
  %v = memref.load %g[%i] : memref<4xf32>
  %a = memref.assume_alignment %m, 16 : memref<4xf32>
  %b = memref.assume_alignment %a, 16 : memref<4xf32>
  %c0 = arith.constant 0 : index
  %al = memref.alloc(%i) : memref<?xf32>
  %as = memref.assume_alignment %al, 16 : memref<?xf32>
  %d = memref.dim %as, %c0 : memref<?xf32>
  %k = memref.cast %m : memref<4xf32> to memref<?xf32>
  %k2 = memref.cast %k : memref<?xf32> to memref<*xf32>
  %k3 = memref.cast %k2 : memref<*xf32> to memref<?xf32>
  %base, %o, %sz, %st = memref.extract_strided_metadata %k : memref<?xf32> -> memref<f32>, index, index, index
  %rc = memref.reinterpret_cast %u to offset: [0], sizes: [%i], strides: [1] : memref<?xf32> to memref<?xf32>
  %d2 = memref.dim %rc, %c0 : memref<?xf32>
  %p = memref.extract_aligned_pointer_as_index %k : memref<?xf32> -> index
  return %v, %b, %d, %k3, %sz, %d2, %p : f32, memref<4xf32>, index, memref<?xf32>, index, index, index
}
func.func @copy(%a: memref<4xf32>, %b: memref<4xf32>, %u: memref<?xf32>) {
  %k = memref.cast %a : memref<4xf32> to memref<?xf32>
  %l = memref.cast %b : memref<4xf32> to memref<*xf32>
  %s = memref.cast %u : memref<?xf32> to memref<4xf32>
  memref.copy %k, %l : memref<?xf32> to memref<*xf32>
  memref.copy %s, %a : memref<4xf32> to memref<4xf32>
  memref.dealloc %l : memref<*xf32>
  memref.dealloc %s : memref<4xf32>
  return
}
func.func @allocations(%i: index, %x: f32, %holder: memref<memref<f32>>, %old: memref<2xf32>) -> memref<?x?x?xf32> {
  %c3 = arith.constant 3 : index
  %negative = arith.constant -1 : index
  %a = memref.alloc(%c3, %i, %negative) {alignment = 8} : memref<?x?x?xf32>
  %unread = memref.alloc() : memref<f32>
  memref.store %x, %unread[] : memref<f32>
  memref.dealloc %unread : memref<f32>
  %escapes = memref.alloca() : memref<f32>
  memref.store %escapes, %holder[] : memref<memref<f32>>
  %grown = memref.realloc %old : memref<2xf32> to memref<4xf32>
  memref.dealloc %grown : memref<4xf32>
  return %a : memref<?x?x?xf32>
}
func.func @scopes(%x: f32, %c: i1, %i: index) {
  %r = memref.alloca_scope -> f32 { memref.alloca_scope.return %x : f32 }
  memref.alloca_scope { "t.use"(%r) : (f32) -> () }
  scf.if %c {
    %n = "t.size"() : () -> index
    memref.alloca_scope {
      %free = memref.alloca(%i) : memref<?xf32>
      %bound = memref.alloca(%n) : memref<?xf32>
      "t.use"(%free, %bound) : (memref<?xf32>, memref<?xf32>) -> ()
    }
  }
  return
}
func.func @last_scope() {
  memref.alloca_scope { "t.use"() : () -> () }
  return
}
func.func @idle_copies(%a: memref<0xf32>, %b: memref<?xf32>) {
  memref.copy %b, %a : memref<?xf32> to memref<0xf32>
  memref.copy %b, %b : memref<?xf32> to memref<?xf32>
  return
}
func.func @dims(%i: index, %j: index, %m: memref<?x?x?xf32>, %u: memref<*xf32>, %shape: memref<?xi32>, %k: i32) -> (index, index, index, index) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %s = memref.subview %m[0, 0, 0] [1, %i, %j] [1, 1, 1] : memref<?x?x?xf32> to memref<?x?xf32, strided<[?, 1]>>
  %a = memref.dim %s, %c1 : memref<?x?xf32, strided<[?, 1]>>
  %b = memref.dim %m, %c9 : memref<?x?x?xf32>
  %r = memref.reshape %u(%shape) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
  memref.store %k, %shape[%i] : memref<?xi32>
  %c = memref.dim %r, %i : memref<*xf32>
  %d = memref.rank %m : memref<?x?x?xf32>
  return %a, %b, %c, %d : index, index, index, index
}
func.func @subviews(%m: memref<4x8xf32>, %i: index) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %k = memref.cast %m : memref<4x8xf32> to memref<?x?xf32>
  %a = memref.subview %k[%c1, %c1] [1, %c1] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %outside = memref.subview %m[%c9, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<8xf32, strided<[1], offset: ?>>
  %whole = memref.subview %m[0, 0] [4, 8] [1, 1] : memref<4x8xf32> to memref<4x8xf32, strided<[8, 1]>>
  %b = memref.subview %m[0, 0] [%i, 8] [1, 1] : memref<4x8xf32> to memref<?x8xf32>
  %again = memref.subview %b[0, 0] [%i, 8] [1, 1] : memref<?x8xf32> to memref<?x8xf32>
  "t.use"(%a, %outside, %whole, %again) : (memref<?xf32, strided<[1], offset: ?>>, memref<8xf32, strided<[1], offset: ?>>, memref<4x8xf32, strided<[8, 1]>>, memref<?x8xf32>) -> ()
  return
}
func.func @reshapes(%m: memref<2x3x?xf32>, %d: memref<?xf32>, %two: memref<?x?xf32>, %i: index, %j: index) {
  %a = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x?xf32> into memref<6x?xf32>
  %b = memref.collapse_shape %a [[0, 1]] : memref<6x?xf32> into memref<?xf32>
  %c = memref.expand_shape %b [[0, 1]] output_shape [6, %i] : memref<?xf32> into memref<6x?xf32>
  %e = memref.expand_shape %d [[0, 1, 2, 3]] output_shape [%i, 2, %j, 5] : memref<?xf32> into memref<?x2x?x5xf32>
  %f = memref.collapse_shape %e [[0, 1, 2], [3]] : memref<?x2x?x5xf32> into memref<?x5xf32>
  %g = memref.collapse_shape %two [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %resplit = memref.expand_shape %g [[0, 1]] output_shape [%i, %j] : memref<?xf32> into memref<?x?xf32>
  %undone = memref.collapse_shape %e [[0, 1, 2, 3]] : memref<?x2x?x5xf32> into memref<?xf32>
  %k = memref.cast %m : memref<2x3x?xf32> to memref<?x3x?xf32>
  %h = memref.collapse_shape %k [[0, 1], [2]] : memref<?x3x?xf32> into memref<?x?xf32>
  "t.use"(%b, %c, %f, %resplit, %undone, %h) : (memref<?xf32>, memref<6x?xf32>, memref<?x5xf32>, memref<?x?xf32>, memref<?xf32>, memref<?x?xf32>) -> ()
  return
}
func.func @round_trips(%m: memref<?x4xf32>) -> (memref<?x4xf32>, memref<?x4xf32>, memref<?x4xf32>) {
  %t = memref.transpose %m (i, j) -> (j, i) : memref<?x4xf32> to memref<4x?xf32, strided<[1, 4]>>
  %a = memref.transpose %t (i, j) -> (j, i) : memref<4x?xf32, strided<[1, 4]>> to memref<?x4xf32>
  %s = memref.memory_space_cast %m : memref<?x4xf32> to memref<?x4xf32, 1>
  %b = memref.memory_space_cast %s : memref<?x4xf32, 1> to memref<?x4xf32>
  %e:6 = memref.extract_strided_metadata %m : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
  %c = memref.reinterpret_cast %e#0 to offset: [0], sizes: [%e#2, 4], strides: [4, 1] : memref<f32> to memref<?x4xf32>
  return %a, %b, %c : memref<?x4xf32>, memref<?x4xf32>, memref<?x4xf32>
}
