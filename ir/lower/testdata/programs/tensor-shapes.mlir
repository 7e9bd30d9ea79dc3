// builtin.module(func.func(one-shot-bufferize{bufferize-function-boundaries}),convert-bufferization-to-memref,convert-linalg-to-loops,lower-to-llvm)
func.func @show(%t: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %none = arith.constant -1 : i32
  %v = vector.transfer_read %t[%c0], %none : tensor<?xi32>, vector<10xi32>
  vector.print %v : vector<10xi32>
  return
}
func.func @flat(%t: tensor<?x?xi32>) {
  %line = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  call @show(%line) : (tensor<?xi32>) -> ()
  return
}
// Each call adds 1 to element n, and the caller keeps its own version.
func.func @count(%t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %old = tensor.extract %t[%n] : tensor<?xi32>
  %new = arith.addi %old, %one : i32
  %u = tensor.insert %new into %t[%n] : tensor<?xi32>
  %done = arith.cmpi eq, %n, %c0 : index
  cf.cond_br %done, ^end(%u : tensor<?xi32>), ^more
^more:
  %less = arith.subi %n, %c1 : index
  %r = call @count(%u, %less) : (tensor<?xi32>, index) -> tensor<?xi32>
  call @show(%t) : (tensor<?xi32>) -> ()
  cf.br ^end(%r : tensor<?xi32>)
^end(%result: tensor<?xi32>):
  return %result : tensor<?xi32>
}
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %corner = tensor.extract_slice %m[0, 1] [%c2, %c2] [1, 1] : tensor<2x3xi32> to tensor<?x?xi32>
  call @flat(%corner) : (tensor<?x?xi32>) -> ()
  %padded = tensor.pad %corner low[%c1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %seven : i32
  } : tensor<?x?xi32> to tensor<?x?xi32>
  call @flat(%padded) : (tensor<?x?xi32>) -> ()
  %joined = tensor.concat dim(1) %m, %corner : (tensor<2x3xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  call @flat(%joined) : (tensor<?x?xi32>) -> ()
  %sevens = tensor.splat %seven[%c2] : tensor<?xi32>
  %counted = call @count(%sevens, %c1) : (tensor<?xi32>, index) -> tensor<?xi32>
  call @show(%counted) : (tensor<?xi32>) -> ()
  %squares = tensor.generate %c2, %c2 {
  ^bb0(%i: index, %j: index):
    %x = tensor.extract %m[%j, %i] : tensor<2x3xi32>
    %xx = arith.muli %x, %x : i32
    tensor.yield %xx : i32
  } : tensor<?x?xi32>
  call @flat(%squares) : (tensor<?x?xi32>) -> ()
  %c4 = arith.constant 4 : index
  %shape = tensor.from_elements %c4 : tensor<1xindex>
  %line = tensor.reshape %corner(%shape) : (tensor<?x?xi32>, tensor<1xindex>) -> tensor<?xi32>
  %summed = affine.for %i = 0 to 3 iter_args(%t = %line) -> tensor<?xi32> {
    %u = tensor.insert %seven into %t[%i] : tensor<?xi32>
    affine.yield %u : tensor<?xi32>
  }
  call @show(%summed) : (tensor<?xi32>) -> ()
  call @show(%line) : (tensor<?xi32>) -> ()

  // The buffer is listed three times, and freed once.
  %yes = arith.constant true
  %no = arith.constant false
  %a = memref.alloc() : memref<2xi32>
  %b = bufferization.clone %a : memref<2xi32> to memref<2xi32>
  %c = memref.alloc() : memref<2xi32>
  %kept:2 = bufferization.dealloc (%a, %a, %a, %b : memref<2xi32>, memref<2xi32>, memref<2xi32>, memref<2xi32>)
    if (%no, %yes, %yes, %yes) retain (%b, %c : memref<2xi32>, memref<2xi32>)
  vector.print %kept#0 : i1
  vector.print %kept#1 : i1
  memref.dealloc %b : memref<2xi32>
  return %zero : i32
}
