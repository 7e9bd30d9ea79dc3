// builtin.module(convert-complex-to-llvm)
func.func @f(%a: complex<f32>, %b: complex<f32>, %x: f32) {
 %0 = complex.constant [1.0 : f32, 2.0 : f32] {foo} : complex<f32>
 %1 = complex.create %x, %x : complex<f32>
 %2 = complex.re %a : complex<f32>
 %3 = complex.abs %a fastmath<fast> : complex<f32>
 %4 = complex.sub %a, %b fastmath<fast> : complex<f32>
 %5 = complex.mul %a, %b fastmath<fast> : complex<f32>
 %6 = complex.div %a, %b fastmath<fast> : complex<f32>
 return
}
