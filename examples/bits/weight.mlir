llvm.func @weight(%x: i32) -> i32 {
  %reversed = bits.reverse %x : i32
  %count = bits.count %reversed : i32
  llvm.return %count : i32
}

llvm.func @same(%x: i8) -> i8 {
  %once = bits.reverse %x : i8
  %twice = bits.reverse %once : i8
  llvm.return %twice : i8
}
