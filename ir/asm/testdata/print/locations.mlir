#shared = loc("a.c":1:2)
#map = affine_map<(i) -> (i * 2)>
func.func private @declared(i32) loc(unknown)
func.func @f(%a: i32 loc(#shared), %b: i32 {x.y} loc("arg"("a.c":3:4))) {
  "x.same"() : () -> () loc(#shared)
  "x.line"() : () -> () loc("a.c":5)
  "x.range"() : () -> () loc("a.c":5:1 to :9)
  "x.lines"() : () -> () loc("a.c":5:1 to 7:2)
  "x.name"() : () -> () loc("name")
  "x.call"() : () -> () loc(callsite("callee" at "b.c":1:1))
  "x.calls"() : () -> () loc(callsite("b.c":2:2 at callsite("f"("b.c":3:3) at "b\22.c":4:4)))
  "x.fused"() : () -> () loc(fused<#map>["a.c":8:8, "part"])
  "x.plain"() {at = loc("attr.c":1:1), list = [loc("n"("attr.c":2:2))]} : () -> ()
  "x.br"(%a)[^next] : (i32) -> () loc("late.c":1:1)
^next(%c: i32 loc(fused["late.c":1:1, "a.c":9:9])):
  return
}
