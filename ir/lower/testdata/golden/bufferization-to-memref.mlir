// builtin.module(convert-bufferization-to-memref)
func.func @f(%m: memref<?x2xf32, strided<[?, 1]>>, %u: memref<*xf32>, %k: memref<3xi8>, %p: i1) -> (i1, i1) {
  %a = bufferization.clone %m : memref<?x2xf32, strided<[?, 1]>> to memref<?x2xf32, strided<[?, 1]>>
  %b = bufferization.clone %u : memref<*xf32> to memref<*xf32>
  bufferization.dealloc (%b : memref<*xf32>) if (%p)
  %r:2 = bufferization.dealloc (%k : memref<3xi8>) if (%p) retain (%a, %u : memref<?x2xf32, strided<[?, 1]>>, memref<*xf32>)
  return %r#0, %r#1 : i1, i1
}
