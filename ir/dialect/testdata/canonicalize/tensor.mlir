func.func @casts(%a: tensor<4x?xf32>, %u: tensor<*xf32>, %b: tensor<2xi32>, %n: index) {
  %0 = tensor.cast %a : tensor<4x?xf32> to tensor<?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?xf32> to tensor<?x8xf32>
  %2 = tensor.cast %u : tensor<*xf32> to tensor<3x?xf32>
  %3 = tensor.cast %2 : tensor<3x?xf32> to tensor<?x?xf32>
  %4 = tensor.bitcast %b : tensor<2xi32> to tensor<2xui32>
  %5 = tensor.bitcast %4 : tensor<2xui32> to tensor<2xf32>
  %6 = tensor.empty(%n, %n) : tensor<?x?xf32>
  %7 = tensor.cast %6 : tensor<?x?xf32> to tensor<?x3xf32>
  %8 = tensor.extract_slice %a[0, 0] [1, %n] [1, 1] : tensor<4x?xf32> to tensor<?xf32>
  %9 = tensor.cast %8 : tensor<?xf32> to tensor<6xf32>
  "t.use"(%1, %3, %5, %7, %9) : (tensor<?x8xf32>, tensor<?x?xf32>, tensor<2xf32>, tensor<?x3xf32>, tensor<6xf32>) -> ()
  return
}
func.func @sizes(%a: tensor<4x?xf32>, %s: tensor<2xi32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %e = tensor.empty(%c7, %n) : tensor<?x?xf32>
  %0 = tensor.dim %e, %c0 : tensor<?x?xf32>
  %1 = tensor.dim %e, %c1 : tensor<?x?xf32>
  %r = tensor.reshape %a(%s) : (tensor<4x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %2 = tensor.dim %r, %n : tensor<?x?xf32>
  %i = tensor.insert %x into %a[%n, %n] : tensor<4x?xf32>
  %3 = tensor.dim %i, %c1 : tensor<4x?xf32>
  %4 = tensor.rank %a : tensor<4x?xf32>
  %5 = tensor.dim %a, %c7 : tensor<4x?xf32>
  %g = tensor.generate %c7, %n {
  ^bb0(%p: index, %q: index):
    %sum = arith.addi %p, %q : index
    tensor.yield %sum : index
  } : tensor<?x?xindex>
  %6 = tensor.dim %g, %c1 : tensor<?x?xindex>
  %7 = tensor.extract %g[%n, %c1] : tensor<?x?xindex>
  "t.use"(%0, %1, %2, %3, %4, %5, %6, %7, %e, %g)
    : (index, index, index, index, index, index, index, index, tensor<?x?xf32>, tensor<?x?xindex>) -> ()
  return
}
func.func @elements(%a: tensor<3xi32>, %n: index, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %five = arith.constant 5 : i32
  %dense = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %sparse = arith.constant sparse<[[1, 2]], [9]> : tensor<2x3xi32>
  %pairs = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>
  %0 = tensor.extract %dense[%c1, %c2] : tensor<2x3xi32>
  %1 = tensor.extract %sparse[%c1, %c2] : tensor<2x3xi32>
  %2 = tensor.extract %sparse[%c1, %c1] : tensor<2x3xi32>
  %3 = tensor.extract %pairs[%c1] : tensor<2xcomplex<f32>>
  %4 = tensor.extract %dense[%c2, %c2] : tensor<2x3xi32>
  %list = tensor.from_elements %x, %y : tensor<2xi32>
  %5 = tensor.extract %list[%c1] : tensor<2xi32>
  %put = tensor.insert %y into %a[%c2] : tensor<3xi32>
  %6 = tensor.extract %put[%c2] : tensor<3xi32>
  %wide = arith.index_cast %a : tensor<3xi32> to tensor<3xindex>
  %7 = tensor.extract %wide[%n] : tensor<3xindex>
  "t.use"(%0, %1, %2, %3, %4, %5, %6, %7) : (i32, i32, i32, complex<f32>, i32, i32, i32, index) -> ()
  %8 = tensor.from_elements %3, %3 : tensor<2xcomplex<f32>>
  %9 = tensor.splat %five : tensor<4xi32>
  %10 = tensor.insert %five into %9[%n] : tensor<4xi32>
  %11 = tensor.extract_slice %9[%n] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %12 = tensor.collapse_shape %dense [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %13 = tensor.expand_shape %list [[0, 1]] output_shape [2, 1] : tensor<2xi32> into tensor<2x1xi32>
  %all = tensor.splat %x : tensor<2x3xi32>
  %14 = tensor.collapse_shape %all [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %15 = tensor.gather %9[%13] gather_dims([0]) : (tensor<4xi32>, tensor<2x1xi32>) -> tensor<2xi32>
  %16 = tensor.extract %all[%n, %n] : tensor<2x3xi32>
  "t.use"(%8, %10, %11, %12, %13, %14, %15, %16) : (tensor<2xcomplex<f32>>, tensor<4xi32>, tensor<2xi32>, tensor<6xi32>,
    tensor<2x1xi32>, tensor<6xi32>, tensor<2xi32>, i32) -> ()
  return
}
func.func @reshapes(%a: tensor<2x6xf32>, %b: tensor<?x?xf32>, %s: tensor<2xindex>, %t: tensor<1xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %vague = tensor.cast %a : tensor<2x6xf32> to tensor<?x?xf32>
  %0 = tensor.collapse_shape %vague [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %vague [[0], [1, 2]] output_shape [%n, %c2, %c3] : tensor<?x?xf32> into tensor<?x?x?xf32>
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2x6xf32> into tensor<12xf32>
  %2 = tensor.expand_shape %flat [[0, 1, 2]] output_shape [2, 2, 3] : tensor<12xf32> into tensor<2x2x3xf32>
  %line = tensor.reshape %b(%t) : (tensor<?x?xf32>, tensor<1xindex>) -> tensor<?xf32>
  %3 = tensor.reshape %line(%s) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %rows = tensor.dim %b, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %b, %c1 : tensor<?x?xf32>
  %own = tensor.from_elements %rows, %columns : tensor<2xindex>
  %4 = tensor.reshape %b(%own) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %5 = tensor.concat dim(0) %a, %b : (tensor<2x6xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %6 = tensor.concat dim(1) %a : (tensor<2x6xf32>) -> tensor<2x?xf32>
  "t.use"(%0, %1, %2, %3, %4, %5, %6) : (tensor<?xf32>, tensor<?x?x?xf32>, tensor<2x2x3xf32>, tensor<?x?xf32>, tensor<?x?xf32>,
    tensor<?x?xf32>, tensor<2x?xf32>) -> ()
  return
}
func.func @slices(%a: tensor<8x8xf32>, %p: tensor<?xf32>, %q: tensor<3xf32>, %n: index, %x: f32) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c9 = arith.constant 9 : index
  %vague = tensor.cast %a : tensor<8x8xf32> to tensor<?x?xf32>
  %0 = tensor.extract_slice %vague[%c1, %n] [1, %c3] [%c1, %c1] : tensor<?x?xf32> to tensor<?xf32>
  %1 = tensor.extract_slice %a[%c9, 0] [1, 1] [1, 1] : tensor<8x8xf32> to tensor<f32>
  %2 = tensor.extract_slice %a[0, 0] [8, 8] [1, 1] : tensor<8x8xf32> to tensor<8x8xf32>
  %3 = tensor.insert_slice %p into %vague[%n, %c1] [%c3, 1] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  %first = tensor.insert_slice %p into %a[%n, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
  %4 = tensor.extract_slice %first[%n, 0] [1, %n] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  %loose = tensor.cast %q : tensor<3xf32> to tensor<?xf32>
  %5 = tensor.insert_slice %loose into %first[%n, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
  %row = tensor.extract_slice %a[%n, 0] [1, 8] [1, 1] : tensor<8x8xf32> to tensor<8xf32>
  %6 = tensor.insert_slice %row into %a[%n, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<8x8xf32>
  %7 = tensor.insert %x into %vague[%n, %n] : tensor<?x?xf32>
  %8 = tensor.extract_slice %a[0, 0] [%c1, 1] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  %9 = tensor.extract_slice %a[0, 0] [1, %c1] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  "t.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9) : (tensor<?xf32>, tensor<f32>, tensor<8x8xf32>, tensor<?x?xf32>, tensor<?xf32>,
    tensor<8x8xf32>, tensor<8x8xf32>, tensor<?x?xf32>, tensor<?xf32>, tensor<?xf32>) -> ()
  return
}
func.func @pads(%a: tensor<4xf32>, %b: tensor<?xf32>, %m: tensor<16x16xf32>, %n: index, %k: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %vague = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %0 = tensor.pad %vague low[1] high[2] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %a low[%c0] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.pad %a nofold low[0] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<4xf32>
  %3 = tensor.pad %a low[%c2] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<?xf32>
  %once = tensor.pad %b low[%n] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  %twice = tensor.pad %once low[%k] high[%n] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  %4 = tensor.cast %twice : tensor<?xf32> to tensor<20xf32>
  %rows = tensor.extract_slice %m[2, 0] [%n, 16] [1, 1] : tensor<16x16xf32> to tensor<?x16xf32>
  %tall = tensor.pad %rows low[0, 0] high[%k, 0] { ^bb0(%i: index, %j: index): tensor.yield %zero : f32 }
    : tensor<?x16xf32> to tensor<6x16xf32>
  %columns = tensor.extract_slice %tall[0, 3] [6, %k] [1, 1] : tensor<6x16xf32> to tensor<6x?xf32>
  %5 = tensor.pad %columns low[0, 0] high[0, %n] { ^bb0(%i: index, %j: index): tensor.yield %zero : f32 }
    : tensor<6x?xf32> to tensor<6x5xf32>
  "t.use"(%0, %1, %2, %3, %4, %5) : (tensor<?xf32>, tensor<?xf32>, tensor<4xf32>, tensor<?xf32>, tensor<20xf32>, tensor<6x5xf32>) -> ()
  return
}
func.func @loops(%a: tensor<8xf32>, %p: tensor<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %vague = tensor.cast %a : tensor<8xf32> to tensor<?xf32>
  %0 = scf.for %i = %c0 to %n step %c2 iter_args(%t = %vague) -> tensor<?xf32> {
    %next = "t.step"(%t) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  %1 = scf.forall (%i) in (%n) shared_outs(%t = %vague) -> tensor<?xf32> {
    %part = "t.step"(%t) : (tensor<?xf32>) -> tensor<?xf32>
    scf.forall.in_parallel { tensor.parallel_insert_slice %part into %t[%i] [%c2] [1] : tensor<?xf32> into tensor<?xf32> }
  }
  %2 = scf.forall (%i) in (1) shared_outs(%t = %a) -> tensor<8xf32> {
    scf.forall.in_parallel { tensor.parallel_insert_slice %p into %t[%i] [%n] [1] : tensor<?xf32> into tensor<8xf32> }
  }
  "t.use"(%0, %1, %2) : (tensor<?xf32>, tensor<?xf32>, tensor<8xf32>) -> ()
  return
}
