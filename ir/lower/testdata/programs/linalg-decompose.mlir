// builtin.module(lower-to-llvm)
memref.global @m : memref<2xf32> = dense<[-1000.0, -1000.0]>

func.func @show(%t: tensor<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %v = vector.transfer_read %t[%c0, %c0], %zero : tensor<2x2xf32>, vector<2x2xf32>
  vector.print %v : vector<2x2xf32>
  return
}

func.func @main() -> i32 {
  // The exponentials of these overflow.
  %t = arith.constant dense<[[1000.0, 1000.0], [1001.0, 0.0]]> : tensor<2x2xf32>
  %rows = linalg.softmax dimension(1) ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  call @show(%rows) : (tensor<2x2xf32>) -> ()
  %d = tensor.cast %t : tensor<2x2xf32> to tensor<?x?xf32>
  %columns = linalg.softmax dimension(0) ins(%d : tensor<?x?xf32>) outs(%rows : tensor<2x2xf32>) -> tensor<2x2xf32>
  call @show(%columns) : (tensor<2x2xf32>) -> ()

  %m = memref.get_global @m : memref<2xf32>
  linalg.softmax dimension(0) ins(%m : memref<2xf32>) outs(%m : memref<2xf32>)
  %c1 = arith.constant 1 : index
  %x = memref.load %m[%c1] : memref<2xf32>
  vector.print %x : f32

  %table = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %which = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
  %some = tensor.cast %which : tensor<2x1xi32> to tensor<?x1xi32>
  %g = tensor.gather %table[%some] gather_dims([1]) : (tensor<2x3xf32>, tensor<?x1xi32>) -> tensor<?x2xf32>
  %picked = tensor.cast %g : tensor<?x2xf32> to tensor<2x2xf32>
  call @show(%picked) : (tensor<2x2xf32>) -> ()
  %points = arith.constant dense<[[[1, 2], [0, 0]], [[0, 1], [1, 0]]]> : tensor<2x2x2xindex>
  %h = tensor.gather %table[%points] gather_dims([0, 1]) : (tensor<2x3xf32>, tensor<2x2x2xindex>) -> tensor<2x2x1x1xf32>
  %flat = tensor.collapse_shape %h [[0], [1, 2, 3]] : tensor<2x2x1x1xf32> into tensor<2x2xf32>
  call @show(%flat) : (tensor<2x2xf32>) -> ()
  %negated = arith.negf %g : tensor<?x2xf32>
  %s = tensor.scatter %negated into %table[%some] scatter_dims([1]) unique
    : (tensor<?x2xf32>, tensor<2x3xf32>, tensor<?x1xi32>) -> tensor<2x3xf32>
  %corner = tensor.extract_slice %s[0, 1] [2, 2] [1, 1] : tensor<2x3xf32> to tensor<2x2xf32>
  %first = arith.constant dense<[[[0, 0], [1, 0]], [[1, 1], [0, 1]]]> : tensor<2x2x2xi8>
  %turned = tensor.scatter %corner into %t[%first] scatter_dims([0, 1]) unique
    : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2x2xi8>) -> tensor<2x2xf32>
  call @show(%turned) : (tensor<2x2xf32>) -> ()

  %bits = arith.constant dense<[[0x3F800000, 0], [0xC0000000, 0x3F000000]]> : tensor<2x2xi32>
  %unsigned = tensor.bitcast %bits : tensor<2x2xi32> to tensor<?x2xui32>
  %floats = tensor.bitcast %unsigned : tensor<?x2xui32> to tensor<2x2xf32>
  call @show(%floats) : (tensor<2x2xf32>) -> ()

  %ok = arith.constant 0 : i32
  return %ok : i32
}
