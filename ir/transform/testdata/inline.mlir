// builtin.module(inline)
func.func private @external(i32) -> i32
func.func private @unused() { return }
func.func private @square(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}
func.func private @choose(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^yes, ^no
^yes:
  %0 = call @external(%x) : (i32) -> i32
  return %0 : i32
^no:
  %1 = call @square(%x) : (i32) -> i32
  return %1 : i32
}
func.func private @opaque() {
  "x.unknown"() : () -> ()
  return
}
func.func private @named(%x: i32) -> i32 { return %x : i32 }
"x.table"() {entries = [@named]} : () -> ()
func.func @main(%c: i1, %x: i32) -> i32 {
  %three = arith.constant 3 : i32
  %0 = call @square(%three) : (i32) -> i32
  %1 = call @choose(%c, %0) : (i1, i32) -> i32
  call @opaque() : () -> ()
  %2 = scf.if %c -> i32 {
    %3 = func.call @choose(%c, %1) : (i1, i32) -> i32
    scf.yield %3 : i32
  } else {
    %4 = func.call @named(%x) : (i32) -> i32
    scf.yield %4 : i32
  }
  return %2 : i32
}
func.func @self(%x: i32) -> i32 {
  %0 = call @self(%x) : (i32) -> i32
  return %0 : i32
}
func.func @one(%x: i32) -> i32 {
  %0 = call @two(%x) : (i32) -> i32
  return %0 : i32
}
func.func private @two(%x: i32) -> i32 {
  %0 = call @three(%x) : (i32) -> i32
  %1 = call @external(%0) : (i32) -> i32
  return %1 : i32
}
func.func @three(%x: i32) -> i32 {
  %0 = call @one(%x) : (i32) -> i32
  return %0 : i32
}
