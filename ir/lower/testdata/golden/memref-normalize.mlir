// builtin.module(normalize-memrefs)
!tiled = memref<10xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
!blocks = memref<4x6xf32, affine_map<(i, j) -> (i mod 2 * 3 + j mod 3 + i floordiv 2 * 12 + j floordiv 3 * 6)>>
!open = memref<5x?xf32, affine_map<(i, j) -> (i, j floordiv 8, j mod 8)>>
func.func private @outside(!tiled) -> !tiled
func.func @calls(%m: !tiled, %b: !blocks, %i: index) -> !tiled {
  %r = call @outside(%m) : (!tiled) -> !tiled
  affine.for %j = 0 to 4 {
    affine.for %k = 0 to 6 {
      %v = affine.load %r[%j + 3] : !tiled
      memref.store %v, %b[%j, %k] : !blocks
      affine.store %v, %b[%j, symbol(%i)] : !blocks
    }
  }
  return %r : !tiled
}
func.func @dynamic(%n: index, %flat: memref<16xf32>) -> f32 {
  %m = memref.alloc(%n) : !open
  %view = memref.reinterpret_cast %flat to offset: [4], sizes: [3, 2], strides: [5, 1] : memref<16xf32> to memref<3x2xf32, strided<[5, 1], offset: 4>>
  %v = memref.load %view[%n, %n] : memref<3x2xf32, strided<[5, 1], offset: 4>>
  affine.store %v, %m[0, %n] : !open
  memref.dealloc %m : !open
  return %v : f32
}
func.func @escapes(%m: !tiled) {
  "other.use"(%m) : (!tiled) -> ()
  return
}
func.func @stays_with_its_callee() {
  %m = memref.alloca() : !tiled
  call @escapes(%m) : (!tiled) -> ()
  return
}
