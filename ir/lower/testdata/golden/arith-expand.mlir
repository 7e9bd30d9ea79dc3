// builtin.module(arith-expand{include-bf16 include-f4e2m1 include-f8e8m0})
func.func @integers(%a: i32, %b: i32, %v: vector<2xi8>, %w: vector<2xi8>) {
  %0 = arith.ceildivsi %a, %b : i32
  %1 = arith.floordivsi %0, %b : i32
  %2 = arith.ceildivui %v, %w : vector<2xi8>
  %3 = arith.maxsi %a, %1 : i32
  %4 = arith.minui %v, %2 : vector<2xi8>
  return
}
func.func @floats(%x: f32, %y: f32, %h: bf16, %s: f8E8M0FNU, %q: f4E2M1FN, %d: f64) {
  %0 = arith.maximumf %x, %y : f32
  %1 = arith.minnumf %x, %y : f32
  %2 = arith.extf %h : bf16 to f32
  %3 = arith.extf %h : bf16 to f64
  %4 = arith.truncf %x : f32 to bf16
  %5 = arith.truncf %d : f64 to f8E8M0FNU
  %6 = arith.scaling_extf %q, %s fastmath<nnan> : f4E2M1FN, f8E8M0FNU to f32
  %7 = arith.scaling_truncf %x, %y toward_zero : f32, f32 to f8E5M2
  return
}
