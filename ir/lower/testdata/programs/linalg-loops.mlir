// builtin.module(convert-linalg-to-parallel-loops,lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)
func.func private @printI64(i64)
func.func private @printNewline()

memref.global constant @a : memref<2x3xi8> = dense<[[1, 2, 3], [-4, 5, 6]]>
memref.global constant @signal : memref<4xi8> = dense<[1, 10, 100, -1]>

func.func @show(%m: memref<2xi64>) {
  linalg.map outs(%m : memref<2xi64>) (%x: i64) {
    func.call @printI64(%x) : (i64) -> ()
    func.call @printNewline() : () -> ()
    linalg.yield %x : i64
  }
  return
}

// Prints the sums of the rows of a times its transpose, and then the signal convolved with a window of ones.
func.func @main() -> i32 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i8
  %a = memref.get_global @a : memref<2x3xi8>
  %b = memref.alloca() : memref<3x2xi8>
  %c = memref.alloca() : memref<2x2xi64>
  %sums = memref.alloca() : memref<2xi64>
  linalg.transpose ins(%a : memref<2x3xi8>) outs(%b : memref<3x2xi8>) permutation = [1, 0]
  linalg.fill ins(%zero : i64) outs(%c : memref<2x2xi64>)
  linalg.matmul ins(%a, %b : memref<2x3xi8>, memref<3x2xi8>) outs(%c : memref<2x2xi64>)
  linalg.fill ins(%zero : i64) outs(%sums : memref<2xi64>)
  linalg.reduce { arith.addi } ins(%c : memref<2x2xi64>) outs(%sums : memref<2xi64>) dimensions = [1]
  call @show(%sums) : (memref<2xi64>) -> ()

  %signal = memref.get_global @signal : memref<4xi8>
  %window = memref.alloca() : memref<3xi8>
  linalg.fill ins(%one : i8) outs(%window : memref<3xi8>)
  linalg.fill ins(%zero : i64) outs(%sums : memref<2xi64>)
  linalg.conv_1d ins(%signal, %window : memref<4xi8>, memref<3xi8>) outs(%sums : memref<2xi64>)
  call @show(%sums) : (memref<2xi64>) -> ()
  %status = arith.constant 0 : i32
  return %status : i32
}
