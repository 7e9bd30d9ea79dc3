// builtin.module(convert-complex-to-llvm{complex-range=improved})
func.func @f(%a: complex<f64>, %b: complex<f64>) -> complex<f64> {
  %0 = complex.div %a, %b fastmath<reassoc,nsz> : complex<f64>
  return %0 : complex<f64>
}
