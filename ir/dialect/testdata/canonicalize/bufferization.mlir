func.func @borders(%t: tensor<?xf32>, %s: tensor<3xf32>, %m: memref<?xf32>, %v: memref<?xf32, strided<[?]>>, %n: index) {
  %c0 = arith.constant 0 : index
  %b = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %0 = bufferization.to_tensor %b : memref<?xf32> to tensor<?xf32>
  %1 = memref.dim %b, %n : memref<?xf32>
  %2 = memref.load %b[%n] : memref<?xf32>
  %fixed = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32>
  %3 = memref.load %fixed[%n] : memref<?xf32>
  %u = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %4 = tensor.dim %u, %c0 : tensor<?xf32>
  %5 = bufferization.to_buffer %u : tensor<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %w = bufferization.to_tensor %v : memref<?xf32, strided<[?]>> to tensor<?xf32>
  %6 = bufferization.to_buffer %w : tensor<?xf32> to memref<?xf32>
  %vague = tensor.cast %s : tensor<3xf32> to tensor<?xf32>
  %7 = bufferization.to_buffer %vague read_only : tensor<?xf32> to memref<?xf32>
  "t.use"(%0, %1, %2, %3, %4, %5, %6, %7)
    : (tensor<?xf32>, index, f32, f32, index, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32>, memref<?xf32>) -> ()
  return
}
func.func @allocations(%s: tensor<3xf32>, %t: tensor<?xf32>, %n: index) {
  %c1 = arith.constant 1 : index
  %0 = bufferization.alloc_tensor(%c1, %n) : tensor<?x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<?x?xf32>
  %vague = tensor.cast %s : tensor<3xf32> to tensor<?xf32>
  %2 = bufferization.materialize_in_destination %t in %vague : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  "t.use"(%0, %1, %2) : (tensor<?x?xf32>, index, tensor<?xf32>) -> ()
  return
}
func.func @clones(%m: memref<4xf32>) -> memref<?xf32> {
  %idle = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  %short = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  "t.use"(%short) : (memref<4xf32>) -> ()
  memref.dealloc %short : memref<4xf32>
  %a = memref.alloc() : memref<4xf32>
  "t.use"(%a) : (memref<4xf32>) -> ()
  %vague = memref.cast %a : memref<4xf32> to memref<?xf32>
  %kept = bufferization.clone %vague : memref<?xf32> to memref<?xf32>
  memref.dealloc %a : memref<4xf32>
  return %kept : memref<?xf32>
}
func.func @deallocs(%a: memref<2xf32>, %b: memref<2xf32>, %p: i1, %q: i1) -> (i1, i1, i1) {
  %no = arith.constant false
  %0:2 = bufferization.dealloc (%a, %a, %b : memref<2xf32>, memref<2xf32>, memref<2xf32>) if (%p, %q, %no)
    retain (%b, %b : memref<2xf32>, memref<2xf32>)
  %unused = memref.alloc() : memref<2xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %unused : memref<2xf32> -> memref<f32>, index, index, index
  %1 = bufferization.dealloc (%base : memref<f32>) if (%p) retain (%a : memref<2xf32>)
  return %0#0, %0#1, %1 : i1, i1, i1
}
