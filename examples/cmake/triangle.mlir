// The sum of the numbers from 1 to n.
llvm.func @triangle(%n: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %next = llvm.add %n, %one : i32
  %product = llvm.mul %n, %next : i32
  %half = llvm.lshr %product, %one : i32
  llvm.return %half : i32
}
