func.func private @callee(i8) -> i8
func.func @indirect(%a: i8, %unknown: (i8) -> i8) -> i8 {
  %f = constant @callee : (i8) -> i8
  %x = call_indirect %f(%a) : (i8) -> i8
  %y = call_indirect %unknown(%x) : (i8) -> i8
  return %y : i8
}
func.func @casts(%a: i8, %b: f32) -> (i8, f32, i8, f32) {
  %pair:2 = builtin.unrealized_conversion_cast %a, %b : i8, f32 to i1, i1
  %back:2 = builtin.unrealized_conversion_cast %pair#0, %pair#1 : i1, i1 to i8, f32
  %swapped:2 = builtin.unrealized_conversion_cast %pair#1, %pair#0 : i1, i1 to i8, f32
  %same = builtin.unrealized_conversion_cast %back#0 : i8 to i8
  return %same, %back#1, %swapped#0, %swapped#1 : i8, f32, i8, f32
}
