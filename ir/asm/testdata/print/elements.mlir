"x.numbers"() {a = 1, b = 1 : i32, c = 255 : ui8, d = 255 : i8, e = true, f = -1 : si1, g = 1 : ui1, h = 0 : i0} : () -> ()
"x.floats"() {a = 1.0, b = 0.1 : f32, c = 0x7FC00000 : f32, d = 1.5 : bf16, e = 3.141592653589793, f = -0.0 : f80} : () -> ()
"x.list"() {a = [1, 1 : i32, 1.0, 1.0 : f32, 0x7FF0000000000000 : f64, unit, "s" : i32, {k, "not bare" = 1}]} : () -> ()
"x.text"() {a = "\"\\\n\t\7F\C3\A9", b = @"a b"::@c, c = @"0", "a$b.c", "$a"} : () -> ()
"x.dense"() {
  a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>, b = dense<[7, 7, 7]> : vector<3xi32>, c = dense<> : tensor<0x3xf32>,
  d = dense<[true, false, true, true, false, false, false, false, true]> : tensor<9xi1>,
  e = dense<[(1.0, 2.0), (3.0, 4.0), (5.0, 6.0)]> : tensor<3xcomplex<f32>>, f = dense<["p", "q", "r"]> : tensor<3x!x.s>,
  g = dense<[1, -1, 3]> : tensor<3xi3>, h = dense<[255, 0, 1]> : tensor<3xui8>, i = dense<[1, 2, 3]> : tensor<3xindex>,
  j = dense<[1.0, 2.0, 3.0]> : tensor<3xf4E2M1FN>, k = dense<[1, -2, 3]> : tensor<3xi70>,
  l = dense<[1.0, 2.0, 3.0]> : tensor<3xtf32>
} : () -> ()
"x.sparse"() {a = sparse<[[0, 1], [1, 0], [2, 2]], [1, 2, 3]> : tensor<3x3xi16>, b = sparse<> : tensor<2xf32>} : () -> ()
"x.arrays"() {a = array<i1: true, false>, b = array<f32: 1.0, 0.1>, c = array<i64>, d = array<ui8: 200>} : () -> ()
"x.blobs"() {
  a = dense_resource<long> : tensor<8xi8>, b = dense_resource<"short one"> : tensor<1xi8>,
  c = dense_resource<absent> : tensor<1xi8>
} : () -> ()
"x.types"() {
  a = (i1) -> ((si2) -> ui3), b = () -> (index, none), c = vector<2x[4]xf16>, d = tensor<?x2xcomplex<f64>, 1>,
  e = memref<*xf32, 2>, f = memref<2x?xi8, strided<[?, 1], offset: ?>, "far">, g = tuple<tensor<*xi1>, vector<i1>>,
  h = !x.bare, i = !x<"quoted">, j = #x.angle<[1]> : i8, k = #x<two words>
} : () -> ()
{-#
  dialect_resources: {builtin: {"short one": "0x0100000001", long: "0x010000000102030405060708", unused: "0x0100000002"}}
#-}
