// builtin.module(finalize-memref-to-llvm)
!tile = memref<3x?xi32, strided<[?, 1], offset: 4>>
func.func @access(%m: !tile, %n: memref<?xi32>, %i: index) -> i32 {
  %a = memref.assume_alignment %m, 16 : !tile
  %d:2 = memref.distinct_objects %a, %n : !tile, memref<?xi32>
  %v = memref.load %d#0[%i, %i] {alignment = 16, nontemporal = true} : !tile
  memref.store %v, %n[%i] : memref<?xi32>
  memref.prefetch %n[%i], write, locality<2>, data : memref<?xi32>
  %old = memref.atomic_rmw maxu %v, %n[%i] : (i32, memref<?xi32>) -> i32
  %r = memref.alloca_scope -> i32 {
    %g = memref.generic_atomic_rmw %n[%i] : memref<?xi32> {
    ^bb0(%x: i32):
      memref.atomic_yield %x : i32
    }
    memref.alloca_scope.return %g : i32
  }
  return %r : i32
}
func.func @unranked(%u: memref<*xf32>, %i: index) -> (index, index, memref<*xf32, 1>) {
  %d = memref.dim %u, %i : memref<*xf32>
  %p = memref.extract_aligned_pointer_as_index %u : memref<*xf32> -> index
  %s = memref.memory_space_cast %u : memref<*xf32> to memref<*xf32, 1>
  return %d, %p, %s : index, index, memref<*xf32, 1>
}
