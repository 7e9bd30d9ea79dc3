func.func @f(%n: index, %c: i1, %x: i32) -> i32 {
  %zero = arith.constant 0 : index
  %m = memref.alloc(%n) {alignment = 16 : i64} : memref<?xi32>
  %view = memref.subview %m[0] [%n] [1] : memref<?xi32> to memref<?xi32, strided<[1]>>
  %sum = scf.for %i = %zero to %n step %n iter_args(%acc = %x) -> i32 {
    %v = memref.load %m[%i] : memref<?xi32>
    %next = arith.addi %acc, %v overflow<nsw> : i32
    scf.yield %next : i32
  } {my.note = 1}
  cf.cond_br %c, ^late, ^end(%x : i32)
^early:
  %a = arith.muli %b, %b : i32
  %d = arith.subi %b, %a : i32
  cf.br ^end(%d : i32)
^late:
  %b = arith.xori %sum, %x : i32
  cf.cond_br %c, ^early, ^end(%b : i32)
^end(%r: i32):
  return %r : i32
}
