!c = complex<f32>
func.func @identities(%a: !c, %b: !c, %x: f32, %y: f32) -> (!c, !c, f32, f32, f64)
    attributes {x.n = #complex.number<:f16 1.0, 0.1>} {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !c
  %d = complex.sub %a, %b : !c
  %s = complex.add %b, %d : !c
  %p = complex.mul %s, %one : !c
  %re = complex.re %b : !c
  %im = complex.im %b : !c
  %whole = complex.create %re, %im : !c
  %pair = complex.create %x, %y : !c
  %neg = complex.neg %pair : !c
  %part = complex.im %neg : !c
  %known = complex.re %one : !c
  %bits = complex.bitcast %a : !c to i64
  %double = arith.bitcast %bits : i64 to f64
  return %p, %whole, %part, %known, %double : !c, !c, f32, f32, f64
}
