// builtin.module(convert-math-to-llvm)
func.func @f(%a: f32, %i: i32, %v: vector<1x3xf32>, %w: vector<1x3xi32>, %z: vector<f32>, %x: index, %s: vector<[4]xf32>, %t: tensor<2xf32>, %e: f8E5M2, %u: vector<2xi32>, %zi: vector<i32>) {
 %0 = math.expm1 %a fastmath<fast> {foo} : f32
 %1 = math.log1p %a fastmath<fast> {foo}: f32
 %2 = math.rsqrt %v fastmath<fast> : vector<1x3xf32>
 %3 = math.ctlz %u : vector<2xi32>
 %4 = math.cttz %i {foo} : i32
 %5 = math.absi %x : index
 %6 = math.ctpop %i {foo} : i32
 %7 = math.fpowi %a, %i fastmath<fast> : f32, i32
 %8 = math.ipowi %i, %i : i32
 %9 = math.isnan %a {foo} : f32
 %11 = math.isfinite %s : vector<[4]xf32>
 %13:2 = math.sincos %a fastmath<fast> : f32
 %15 = math.expm1 %z : vector<f32>
 %16 = math.log1p %s : vector<[4]xf32>
 %17 = math.sin %t : tensor<2xf32>
 %18 = math.sin %e : f8E5M2
 %20 = math.absi %zi : vector<i32>
 return
}
