// builtin.module(inline{inlining-threshold=70 default-pipeline= op-pipelines=func.func(cse)})
func.func @small(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  %1 = arith.muli %x, %x : i32
  return %1 : i32
}
func.func @large(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  %1 = arith.muli %0, %x : i32
  %2 = arith.muli %1, %x : i32
  return %2 : i32
}
func.func @main(%x: i32) -> i32 {
  %0 = call @small(%x) : (i32) -> i32
  %1 = call @large(%0) : (i32) -> i32
  return %1 : i32
}
