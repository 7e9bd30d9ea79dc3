// builtin.module(expand-realloc,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)
memref.global "private" @data : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" constant @shape : memref<2xi8> = dense<[3, 2]>
memref.global "private" @total : memref<f32> = dense<1.5>
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %data = memref.get_global @data : memref<2x3xi32>

  // A copy with strides: 6.
  %turned = memref.transpose %data (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %copy = memref.alloc() {alignment = 64} : memref<3x2xi32>
  memref.copy %turned, %copy : memref<3x2xi32, strided<[1, 3]>> to memref<3x2xi32>
  %a = memref.load %copy[%c2, %c1] : memref<3x2xi32>
  vector.print %a : i32

  // A shape of narrow integers and unknown length: rank 2, size 2, element 3.
  %shape = memref.get_global @shape : memref<2xi8>
  %open = memref.cast %shape : memref<2xi8> to memref<?xi8>
  %unranked = memref.reshape %data(%open) : (memref<2x3xi32>, memref<?xi8>) -> memref<*xi32>
  %rank = memref.rank %unranked : memref<*xi32>
  %size = memref.dim %unranked, %c1 : memref<*xi32>
  %ranked = memref.cast %unranked : memref<*xi32> to memref<?x?xi32>
  %b = memref.load %ranked[%c1, %c0] : memref<?x?xi32>
  vector.print %rank : index
  vector.print %size : index
  vector.print %b : i32

  // Growing keeps the elements: 4.
  %flat = memref.collapse_shape %copy [[0, 1]] : memref<3x2xi32> into memref<6xi32>
  %grown = memref.realloc %flat : memref<6xi32> to memref<100xi32>
  %c = memref.load %grown[%c1] : memref<100xi32>
  vector.print %c : i32
  memref.dealloc %grown : memref<100xi32>

  // Two views of the same bytes, in a scope that yields an index: 7.
  %seven = arith.constant 7 : index
  %d = memref.alloca_scope -> index {
    %bytes = memref.alloca() {alignment = 8} : memref<64xi8>
    %c16 = arith.constant 16 : index
    %all = memref.view %bytes[%c0][%c2] : memref<64xi8> to memref<4x?xindex>
    %tail = memref.view %bytes[%c16][] : memref<64xi8> to memref<2xindex>
    memref.store %seven, %all[%c1, %c1] : memref<4x?xindex>
    %x = memref.load %tail[%c1] : memref<2xindex>
    memref.alloca_scope.return %x : index
  }
  vector.print %d : index

  // An atomic update of a float: 1.5 before and 2.25 after.
  %total = memref.get_global @total : memref<f32>
  %before = memref.generic_atomic_rmw %total[] : memref<f32> {
  ^bb0(%x: f32):
    %square = arith.mulf %x, %x : f32
    memref.atomic_yield %square : f32
  }
  %after = memref.load %total[] : memref<f32>
  vector.print %before : f32
  vector.print %after : f32
  %ok = arith.constant 0 : i32
  return %ok : i32
}
