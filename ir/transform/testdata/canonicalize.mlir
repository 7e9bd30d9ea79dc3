// builtin.module(canonicalize)
func.func @constants(%a: i32, %c: i1) -> i32 {
  %first = arith.constant 3 : i32
  "x.use"(%first) : (i32) -> ()
  %two = arith.constant 2 : i32
  %six = arith.muli %first, %two : i32
  scf.if %c {
    %again = arith.constant 3 : i32
    %nine = arith.constant 9 : i32
    "x.use"(%again, %nine) : (i32, i32) -> ()
  }
  "x.maybe_isolated"() ({
    "x.use"() : () -> ()
    %kept = arith.constant 3 : i32
    "x.use"(%kept) : (i32) -> ()
  }) : () -> ()
  %swapped = arith.xori %six, %a : i32
  %same = arith.ori %swapped, %swapped : i32
  return %same : i32
}
func.func @dead_cycle(%a: i32, %c: i1) -> i32 {
  cf.br ^loop(%a, %a : i32, i32)
^loop(%dead: i32, %live: i32):
  %0 = arith.muli %dead, %dead : i32
  %1 = arith.muli %live, %live : i32
  cf.switch %live : i32, [default: ^exit, 1: ^loop(%0, %1 : i32, i32), 2: ^loop(%1, %a : i32, i32)]
^exit:
  return %1 : i32
^unreachable:
  %self = arith.addi %self2, %a : i32
  cf.br ^other
^other:
  %self2 = arith.addi %self, %a : i32
  cf.br ^unreachable
}
func.func @effects(%m: memref<i32>, %a: i32, %c: i1) {
  %0 = memref.load %m[] : memref<i32>
  %1 = memref.alloca() : memref<i32>
  memref.store %a, %m[] : memref<i32>
  %2 = "x.unknown"() : () -> i32
  return
}
