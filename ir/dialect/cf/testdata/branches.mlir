func.func @constants(%p: i1) {
  %yes = arith.constant true
  %no = arith.constant false
  cf.assert %yes, "holds"
  cf.assert %no, "fails\n"
  cf.assert %p, "may fail"
  cf.cond_br %no, ^never, ^next(%p : i1)
^never:
  "t.never"() : () -> ()
  return
^next(%q: i1):
  "t.a"(%q) : (i1) -> ()
  return
}
func.func @forwarded(%p: i1, %a: i8, %b: i8) -> i8 {
  cf.cond_br %p weights([3, 1]), ^swap(%a, %b : i8, i8), ^work
^swap(%x: i8, %y: i8):
  cf.br ^exit(%y : i8)
^work:
  %v = "t.a"(%p) : (i1) -> i8
  cf.br ^swap(%a, %v : i8, i8)
^exit(%r: i8):
  return %r : i8
}
func.func @selected(%p: i1, %a: i8, %b: i8) -> (i8, i8) {
  cf.cond_br %p, ^exit(%a, %a : i8, i8), ^exit(%b, %a : i8, i8)
^exit(%x: i8, %y: i8):
  return %x, %y : i8, i8
}
func.func @repeated(%p: i1, %q: i1) {
  cf.cond_br %p, ^again, ^exit
^again:
  "t.a"() : () -> ()
  cf.cond_br %p, ^check, ^exit
^check:
  cf.cond_br %q, ^impossible, ^exit
^impossible:
  ub.unreachable
^exit:
  return
}
func.func @cycle(%p: i1) {
  cf.cond_br %p, ^one, ^two
^one:
  cf.br ^two
^two:
  cf.br ^one
}
