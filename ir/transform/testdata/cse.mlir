// builtin.module(cse)
func.func @operand_order(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32) {
  %0 = arith.muli %a, %b : i32
  %1 = arith.muli %b, %a : i32
  %2 = arith.subi %a, %b : i32
  %3 = arith.subi %b, %a : i32
  %4 = arith.muli %a, %b overflow<nsw> : i32
  %unused = arith.xori %0, %2 : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}
func.func @dominance(%c: i1, %a: i32) {
  %0 = arith.addi %a, %a : i32
  "x.use"(%0) : (i32) -> ()
  cf.cond_br %c, ^left, ^right
^join:
  %1 = arith.muli %a, %a : i32
  %2 = arith.addi %a, %a : i32
  "x.use"(%1, %2) : (i32, i32) -> ()
  return
^left:
  %3 = arith.muli %a, %a : i32
  cf.br ^more
^right:
  %4 = arith.muli %a, %a : i32
  "x.use"(%4) : (i32) -> ()
  cf.br ^join
^more:
  %5 = arith.muli %a, %a : i32
  "x.use"(%3, %5) : (i32, i32) -> ()
  cf.br ^join
}
func.func @reads(%m: memref<i32>, %c: i1) {
  %0 = memref.load %m[] : memref<i32>
  %1 = memref.load %m[] : memref<i32>
  %2 = scf.if %c -> i32 {
    %inner = memref.load %m[] : memref<i32>
    scf.yield %inner : i32
  } else {
    scf.yield %0 : i32
  }
  %3 = memref.load %m[] : memref<i32>
  scf.if %c {
    memref.store %2, %m[] : memref<i32>
  }
  %4 = memref.load %m[] : memref<i32>
  "x.unknown"() : () -> ()
  %5 = memref.load %m[] : memref<i32>
  %p = memref.alloc() : memref<i32>
  %q = memref.alloc() : memref<i32>
  %unused = memref.alloc() : memref<i32>
  "x.use"(%0, %1, %3, %4, %5, %p, %q) : (i32, i32, i32, i32, i32, memref<i32>, memref<i32>) -> ()
  return
}
func.func @regions(%n: index, %a: i32, %b: i32) -> (i32, i32, i32) {
  %0 = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {
    %y = arith.addi %x, %a : i32
    scf.yield %y : i32
  }
  %1 = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {
    %y = arith.addi %x, %a : i32
    scf.yield %y : i32
  }
  %2 = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {
    %y = arith.addi %a, %x : i32
    scf.yield %y : i32
  }
  return %0, %1, %2 : i32, i32, i32
}
func.func @maybe_isolated_graph() {
  %0 = arith.constant 7 : i8
  "x.graph"(%0) ({
    %early = arith.addi %2, %2 : i8
    %1 = arith.constant 7 : i8
    %2 = arith.constant 7 : i8
    "x.use"(%early, %1, %2) : (i8, i8, i8) -> ()
  }) : (i8) -> ()
  return
}
