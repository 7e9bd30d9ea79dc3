// builtin.module(normalize-memrefs,lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)
!tiled = memref<5x7xindex, affine_map<(i, j) -> (i floordiv 2, j floordiv 4, i mod 2, j mod 4)>>
func.func @numbered() -> !tiled {
  %m = memref.alloc() : !tiled
  affine.for %i = 0 to 5 {
    affine.for %j = 0 to 7 {
      %n = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
      affine.store %n, %m[%i, %j] : !tiled
    }
  }
  return %m : !tiled
}
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %m = call @numbered() : () -> !tiled
  %width = memref.dim %m, %c1 : !tiled
  vector.print %width : index
  affine.for %i = 0 to 5 {
    %j = affine.apply affine_map<(i) -> (6 - i)>(%i)
    %n = memref.load %m[%i, %j] : !tiled
    vector.print %n : index
  }
  %ok = arith.constant 0 : i32
  return %ok : i32
}
