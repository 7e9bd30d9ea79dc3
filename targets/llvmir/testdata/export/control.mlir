llvm.func @personality(...) -> i32
llvm.func @risky(i32) -> i32

// Several edges lead to one block, with different values. With two such blocks, MLIR varies from run to run.
llvm.func @repeats(%key: i32, %a: i32, %b: i32, %flag: i1) -> i32 {
  llvm.switch %key : i32, ^left(%a : i32) [
    1: ^right(%a : i32),
    2: ^right(%b : i32),
    -3: ^right(%key : i32),
    4: ^plain,
    5: ^plain
  ]
^right(%r: i32):
  llvm.cond_br %flag, ^left(%r : i32), ^left(%key : i32)
^plain:
  llvm.br ^right(%key : i32)
^left(%l: i32):
  llvm.return %l : i32
^dead(%d: i32):
  llvm.br ^left(%d : i32)
}

// A block comes before the one that dominates it.
llvm.func @backwards(%x: f32) -> f32 {
  llvm.br ^first
^second:
  %z = llvm.intr.cos(%y) : (f32) -> f32
  llvm.return %z : f32
^first:
  %y = llvm.intr.sin(%x) : (f32) -> f32
  llvm.br ^second
}

llvm.func @label() -> !llvm.ptr {
  %0 = llvm.blockaddress <function = @jump, tag = <id = 4>> : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

llvm.func @jump(%to: !llvm.ptr, %v: i32) -> i32 {
  llvm.indirectbr %to : !llvm.ptr, [^there(%v : i32)]
^there(%w: i32):
  llvm.blocktag <id = 4>
  llvm.return %w : i32
}

llvm.func @guarded(%x: i32) -> i32 attributes {personality = @personality} {
  %any = llvm.mlir.zero : !llvm.ptr
  %r = llvm.invoke @risky(%x) to ^fine unwind ^caught : (i32) -> i32
^fine:
  llvm.return %r : i32
^caught:
  %e = llvm.landingpad cleanup (catch %any : !llvm.ptr) : !llvm.struct<(ptr, i32)>
  llvm.resume %e : !llvm.struct<(ptr, i32)>
}
