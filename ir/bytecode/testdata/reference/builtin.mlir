"x.types"() {
  a = [i0, i1, si7, ui200, index, none, bf16, f16, tf32, f32, f64, f80, f128, f8E4M3FN, complex<f32>, tuple<>, tuple<i1, f32>],
  b = [(i1, i2) -> (i3, i4), vector<f32>, vector<2x[4]xi8>, tensor<*xf32>, tensor<?x0xi1>, tensor<3xf32, "code">, !x.t<1>],
  c = [memref<?x2xf32>, memref<2xf32, strided<[?], offset: 3>, 5>, memref<*xi8>, memref<*xi8, "far">,
       memref<4xf32, affine_map<(d0) -> (d0 * 2)>>]
} : () -> ()
"x.numbers"() {
  a = [true, -3 : i5, -128 : i8, -1 : i33, 255 : ui8, -9223372036854775808, 7 : index, -2 : i65, 1 : i300, 0 : i128, 0 : i0],
  b = [1.5 : f16, -2.0 : bf16, -3.0 : tf32, -0.0 : f32, 0x7FF8000000000001 : f64, -1.25 : f80, 3.0 : f128, -1.0 : f4E2M1FN],
  c = [array<i1: true, false>, array<i16: -1, 2>, array<f64>, array<f32: 1.0>]
} : () -> ()
"x.constants"() {
  a = [dense<true> : tensor<20xi1>, dense<[true, false, true, true, false, false, false, false, true]> : tensor<9xi1>,
       dense<true> : tensor<i1>, dense<[1, -2]> : vector<2xi3>, dense<(1.0, 2.0)> : tensor<3xcomplex<f32>>,
       dense<> : tensor<0xi32>, dense<[1.0, 2.0]> : tensor<2xtf32>, dense<[1.0, 2.0]> : tensor<2xf80>, dense<4> : tensor<2xindex>],
  b = [dense<["p", ""]> : tensor<2x!x.s>, dense<"q"> : tensor<9x!x.s>, sparse<[[0, 1], [2, 0]], [5, 6]> : tensor<3x2xi32>,
       sparse<> : tensor<4xf32>, dense_resource<weights> : tensor<2xi32>, dense_resource<absent> : tensor<2xi32>]
} : () -> ()
"x.others"() <{kept = 1}> {
  a = ["a\00b", "typed" : i8, @flat, @outer::@middle::@"in ner", unit, {k = {}}, #x.a<"?"> : i8, affine_set<(d0) : (d0 >= 0)>],
  b = [distinct[0]<>, distinct[1]<4>, distinct[0]<>, loc("f":1:2), loc("f":3), loc("f":1:2 to :9), loc("f":1:2 to 3:4)]
} : () -> () loc(callsite("inner"("f":5:6) at fused<"why">["g":1:1, "name"]))
%late:2 = "x.graph"(%late#1) ({
^entry(%a: i8 loc("f":7:7), %b: i8 loc(unknown)):
  "x.branch"(%b, %a, %b)[^next, ^next] : (i8, i8, i8) -> ()
^next:
  %c = "x.isolated"() ({
    %d = "x.def"() : () -> i8
    "x.use"(%d) : (i8) -> ()
  }, {}) : () -> i8 loc(fused["f":1:1, "f":2:2])
  "x.end"(%a, %c) : (i8, i8) -> ()
}) : (i8) -> (i8, i8)
{-#
  dialect_resources: {builtin: {weights: "0x080000000100000002000000"}},
  external_resources: {tool: {blob: "0x08000000ABCD", flag: true, text: "words"}}
#-}
