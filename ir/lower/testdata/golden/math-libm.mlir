// builtin.module(convert-math-to-libm)
func.func private @cos(f64) -> f64
func.func @f(%x: f32, %d: f64, %h: f16, %v: vector<2x1xbf16>) {
  %0 = math.erf %x : f32
  %1 = math.cos %d : f64
  %2 = math.erf %h : f16
  %3 = math.powf %v, %v : vector<2x1xbf16>
  %4 = math.absf %d : f64
  return
}
