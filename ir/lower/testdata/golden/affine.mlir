// builtin.module(lower-affine)
func.func @f(%m: memref<?x?xf32>, %a: index, %b: index, %t: memref<1xi32>) -> (index, index, index, index, index, index,index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 mod 3 + d0 floordiv s0 + d0 ceildiv 4 * s0 - 2)>(%a)[%b]
  %1 = affine.min affine_map<(d0)[s0] -> (d0, s0, 4)>(%a)[%b]
  %k = arith.constant 3 : index
  %2 = affine.apply affine_map<(d0) -> (d0 + 1)>(%k)
  affine.for %i = max affine_map<()[s0] -> (0, s0)>()[%a] to 10 step 2 {
    %v = affine.load %m[%i + 1, %k] : memref<?x?xf32>
    affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 == 0)>(%i)[%b] { affine.store %v, %m[0, 0] : memref<?x?xf32> }
    affine.prefetch %m[%i, 2], read, locality<3>, data : memref<?x?xf32>
    %w = affine.vector_load %m[%i, 1] : memref<?x?xf32>, vector<4xf32>
  } {foo = 1}
  affine.for %i = %k to %k { "a.a"() : () -> () }
  %3 = affine.for %i = 0 to 0 iter_args(%x = %a) -> index { "a.a"() : () -> ()
    affine.yield %i : index }
  %4:3 = affine.delinearize_index %a into (4, %b, 5) : index, index, index
  %5 = affine.linearize_index [%a, %b] by (4, 5) : index
  %6:2 = affine.parallel (%i, %j) = (0, max(%a, 1)) to (min(%b, 4), 8) step (1, 2) reduce ("addi", "maximumf") -> (i32, f32) {
    %x:2 = "a.a"(%i, %j) : (index, index) -> (i32, f32)
    affine.yield %x#0, %x#1 : i32, f32
  }
  affine.parallel (%i) = (0) to (%k) { "a.a"(%i) : (index) -> () }
  affine.dma_start %m[%a + 1, 2], %m[3, %b], %t[0], %a, %b, %k : memref<?x?xf32>, memref<?x?xf32>, memref<1xi32>
  affine.dma_wait %t[0], %a : memref<1xi32>
  %7 = affine.max affine_map<() -> (1, 2)>()
  return %0, %1, %2, %3, %4#0, %5, %7 : index, index, index, index, index, index, index
}
func.func @linear(%a: index, %b: index, %c: index) {
  %0:4 = affine.delinearize_index %a into (3, %b, %c) : index, index, index, index
  %1 = affine.linearize_index disjoint [%0#0, %0#1, %0#2, %0#3] by (%b, 3, %c) : index
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %2 = affine.linearize_index [%a, %j, %i, %1] by (2, 3, 4, 5) : index
      "a.a"(%2) : (index) -> ()
    }
  }
  return
}
