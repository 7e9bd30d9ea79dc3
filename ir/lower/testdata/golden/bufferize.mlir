// builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map})
func.func @tiles_stay_in_place(%a: tensor<8x8xf32>, %c: tensor<8x8xf32>, %n: index) -> tensor<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %n step %c4 iter_args(%rows = %c) -> tensor<8x8xf32> {
    %done = scf.for %j = %c0 to %n step %c4 iter_args(%t = %rows) -> tensor<8x8xf32> {
      %x = tensor.extract_slice %a[%i, 0] [4, 8] [1, 1] : tensor<8x8xf32> to tensor<4x8xf32>
      %y = tensor.extract_slice %a[0, %j] [8, 4] [1, 1] : tensor<8x8xf32> to tensor<8x4xf32>
      %z = tensor.extract_slice %t[%i, %j] [4, 4] [1, 1] : tensor<8x8xf32> to tensor<4x4xf32>
      %p = linalg.matmul ins(%x, %y : tensor<4x8xf32>, tensor<8x4xf32>) outs(%z : tensor<4x4xf32>) -> tensor<4x4xf32>
      %u = tensor.insert_slice %p into %t[%i, %j] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<8x8xf32>
      scf.yield %u : tensor<8x8xf32>
    }
    scf.yield %done : tensor<8x8xf32>
  }
  return %r : tensor<8x8xf32>
}
func.func @copy_is_before_the_loop(%t: tensor<?xf32>, %x: f32, %n: index, %p: i1) -> (tensor<?xf32>, tensor<?xf32>) {
  %r = scf.while (%a = %t) : (tensor<?xf32>) -> tensor<?xf32> {
    scf.condition(%p) %a : tensor<?xf32>
  } do {
  ^bb0(%b: tensor<?xf32>):
    %next = scf.if %p -> tensor<?xf32> {
      %w = tensor.insert %x into %b[%n] : tensor<?xf32>
      scf.yield %w : tensor<?xf32>
    } else {
      scf.yield %b : tensor<?xf32>
    }
    scf.yield %next : tensor<?xf32>
  }
  return %t, %r : tensor<?xf32>, tensor<?xf32>
}
func.func @shared(%t: tensor<8xf32> {bufferization.writable = false}, %x: f32) -> tensor<8xf32> {
  %r = scf.forall (%i) = (0) to (8) step (2) shared_outs(%o = %t) -> tensor<8xf32> {
    %s = tensor.extract_slice %o[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %f = linalg.fill ins(%x : f32) outs(%s : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel { tensor.parallel_insert_slice %f into %o[%i] [2] [1] : tensor<2xf32> into tensor<8xf32> }
  }
  return %r : tensor<8xf32>
}
func.func private @peek(tensor<2xf32> {bufferization.access = "read"})
func.func @arithmetic(%t: tensor<2xf32>, %p: i1) -> tensor<2xi1> {
  %k = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %rest = arith.subf %k, %t : tensor<2xf32>
  call @peek(%k) : (tensor<2xf32>) -> ()
  %either = arith.select %p, %rest, %t : tensor<2xf32>
  %less = arith.cmpf olt, %either, %k : tensor<2xf32>
  return %less : tensor<2xi1>
}
func.func @vectors(%t: tensor<?xf32>, %i: index, %mask: vector<4xi1>, %x: f32) -> tensor<?xf32> {
  %v = vector.mask %mask { vector.transfer_read %t[%i], %x : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %r = vector.mask %mask { vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @borders(%m: memref<4xf32>, %out: memref<4xf32>, %x: f32, %i: index) {
  %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %w = tensor.insert %x into %t[%i] : tensor<4xf32>
  bufferization.materialize_in_destination %w in writable %out : (tensor<4xf32>, memref<4xf32>) -> ()
  %far = bufferization.alloc_tensor() copy(%w) {memory_space = 1} : tensor<4xf32>
  bufferization.dealloc_tensor %far : tensor<4xf32>
  return
}
