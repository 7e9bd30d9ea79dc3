// builtin.module(canonicalize{region-simplify=aggressive})
func.func @same(%c: i1, %a: i32) -> i32 {
  "x.branch"()[^left, ^right] : () -> ()
^left:
  return %a : i32
^right:
  return %a : i32
}
func.func @differ(%k: i32, %a: i32, %b: i32) {
  cf.switch %k : i32, [default: ^other, 1: ^left, 2: ^right]
^left:
  %0 = "x.make"(%a, %k, %a) : (i32, i32, i32) -> i32
  "x.use"(%0) : (i32) -> ()
  return
^right:
  %1 = "x.make"(%b, %k, %b) : (i32, i32, i32) -> i32
  "x.use"(%1) : (i32) -> ()
  return
^other:
  return
}
func.func @unknown_branch(%a: i32, %b: i32) -> i32 {
  "x.branch"()[^left, ^right] : () -> ()
^left:
  return %a : i32
^right:
  return %b : i32
}
func.func @uniform(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^left, ^join(%a, %a : i32, i32)
^left:
  "x.use"() : () -> ()
  cf.br ^join(%a, %b : i32, i32)
^join(%x: i32, %y: i32):
  "x.use"(%x, %y) : (i32, i32) -> ()
  return
}
