// builtin.module(convert-func-to-llvm,convert-index-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)
func.func private @printI64(i64)
func.func private @printNewline()

func.func @divide(%n: index, %m: index) -> (index, index) {
  %up = index.ceildivs %n, %m
  %down = index.floordivs %n, %m
  return %up, %down : index, index
}

func.func @show(%n: index) {
  %0 = index.casts %n : index to i64
  call @printI64(%0) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

// Divides -7, 0 and 7 by -2.
func.func @main() -> i32 {
  %first = index.constant -7
  %step = index.constant 7
  %m = index.constant -2
  cf.br ^loop(%first : index)
^loop(%n: index):
  %q:2 = call @divide(%n, %m) : (index, index) -> (index, index)
  call @show(%q#0) : (index) -> ()
  call @show(%q#1) : (index) -> ()
  %next = index.add %n, %step
  %more = index.cmp slt(%n, %step)
  cf.cond_br %more, ^loop(%next : index), ^end
^end:
  %zero = llvm.mlir.constant(0 : i32) : i32
  return %zero : i32
}
