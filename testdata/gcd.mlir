// Euclid's algorithm in the llvm dialect. The program exits with gcd(84, 36), which is 12.
llvm.func @gcd(%x: i32, %y: i32) -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  llvm.br ^test(%x, %y : i32, i32)
^test(%a: i32, %b: i32):
  %done = llvm.icmp "eq" %b, %zero : i32
  llvm.cond_br %done, ^exit, ^step
^step:
  %rest = llvm.urem %a, %b : i32
  llvm.br ^test(%b, %rest : i32, i32)
^exit:
  llvm.return %a : i32
}

llvm.func @main() -> i32 {
  %x = llvm.mlir.constant(84 : i32) : i32
  %y = llvm.mlir.constant(36 : i32) : i32
  %result = llvm.call @gcd(%x, %y) : (i32, i32) -> i32
  llvm.return %result : i32
}
