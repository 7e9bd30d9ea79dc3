func.func @floats() {
  %v = arith.constant dense<[-2.5, -0.25, 0.5, 3.5]> : vector<4xf16>
  %0 = math.ceil %v : vector<4xf16>
  %1 = math.floor %v : vector<4xf16>
  %2 = math.roundeven %v : vector<4xf16>
  %3 = math.exp %v : vector<4xf16>
  "x.halves"(%0, %1, %2, %3) : (vector<4xf16>, vector<4xf16>, vector<4xf16>, vector<4xf16>) -> ()
  %a = arith.constant 3.0 : f64
  %b = arith.constant -2.0 : f64
  %4 = math.exp %a : f64
  %5 = math.powf %b, %a : f64
  %6 = math.log %b : f64
  %7 = math.copysign %a, %b : f64
  %8 = math.isnormal %a : f64
  "x.doubles"(%4, %5, %6, %7, %8) : (f64, f64, f64, f64, i1) -> ()
  return
}
func.func @integers() -> (i8, i8, i8, i8) {
  %a = arith.constant 6 : i8
  %b = arith.constant -3 : i8
  %0 = math.ipowi %b, %a : i8
  %1 = math.ipowi %a, %b : i8
  %2 = math.ctlz %a : i8
  %3 = math.ctpop %b : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}
