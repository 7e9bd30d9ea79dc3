#shared = distinct[0]<"s">
"my.numbers"() {
  bits = [true, -1 : i8, 200 : ui8, -2 : si16, -3 : i33, -9223372036854775808, 7 : index, 0 : i128, -1 : i65, 18446744073709551616 : i200],
  floats = [1.5 : bf16, -0.0 : f16, 0x7FC00001 : f32, 0.1, 2.5 : f80, -2.5 : f128, 1.0 : tf32, 0.5 : f8E4M3FN, 1.5 : f4E2M1FN]
} : () -> ()
"my.constants"() {
  arrays = [array<i1: true, false>, array<i64>, array<f32: 1.5>],
  flags = [dense<true> : tensor<20xi1>, dense<false> : vector<3xi1>, dense<> : tensor<0xi1>,
           dense<[true, false, false, true, true, false, true, false, true]> : tensor<9xi1>, dense<[1, 0]> : tensor<2xui1>],
  numbers = [dense<[1, -2]> : tensor<2xi24>, dense<[3, 4]> : tensor<2xindex>, dense<(1.0, 2.0)> : tensor<4xcomplex<f32>>,
             dense<[1.0, 2.0]> : tensor<2xtf32>, dense<[1.0, 2.0]> : tensor<2xf80>, dense<[1, 2]> : tensor<2xi4>],
  sparse = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>,
  strings = [dense<["a", ""]> : tensor<2x!my.string>, dense<"b"> : tensor<3x!my.string>]
} : () -> ()
"my.others"() {
  maps = [affine_map<(d0)[s0] -> (d0 mod 3 + s0)>, affine_set<(d0) : (d0 - 1 >= 0)>, strided<[?, 1], offset: 4>],
  names = [@a, @a::@b::@"c d", "zero\00byte", "typed" : i32, {}, unit, #my.opaque<[1]> : i8],
  same = [#shared, #shared, distinct[1]<"s">]
} : () -> ()
%t:12 = "my.types"() : () -> (none, tuple<i1, complex<f16>>, (i8) -> (), vector<2x[4]xf32>, vector<f32>, tensor<*xi8>,
  tensor<?x0xi8, "encoding">, memref<*xf32>, memref<*xf32, 1>, memref<2x?xf32>, memref<4xf32, strided<[2]>, 3>, memref<f64>)
"my.locations"() ({
^entry(%a: i1 loc(unknown), %b: i1 loc("b")):
  "my.a"(%t#3) : (vector<2x[4]xf32>) -> () loc("f":1:2 to :9)
  %r = "my.b"(%b) : (i1) -> i8 loc("f":1:2 to 3:4)
  "my.c"(%a)[^next] : (i1) -> () loc(callsite("callee"("f":5:6) at fused["g":0:0, "h":7:8]))
^next:
  "my.d"() : () -> () loc(fused<"why">[unknown])
}, {}) : () -> ()
"nodot"() : () -> ()
