func.func @masks(%i: index, %j: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %less = arith.constant -2 : index
  %scale = vector.vscale
  %all = arith.muli %scale, %c4 : index
  %0 = vector.create_mask %c1, %all : vector<2x[4]xi1>
  "test.use"(%0) : (vector<2x[4]xi1>) -> ()
  %1 = vector.create_mask %c1, %c4 : vector<2x[4]xi1>
  "test.use"(%1) : (vector<2x[4]xi1>) -> ()
  %2 = vector.create_mask %c1, %less : vector<2x[4]xi1>
  "test.use"(%2) : (vector<2x[4]xi1>) -> ()
  %3 = vector.create_mask %c4 : vector<i1>
  "test.use"(%3) : (vector<i1>) -> ()
  %4 = vector.create_mask %c0 : vector<[4]xi1>
  "test.use"(%4) : (vector<[4]xi1>) -> ()
  %m = vector.create_mask %c1, %i : vector<3x4xi1>
  %5 = vector.extract %m[0] : vector<4xi1> from vector<3x4xi1>
  "test.use"(%5) : (vector<4xi1>) -> ()
  %6 = vector.extract %m[2] : vector<4xi1> from vector<3x4xi1>
  "test.use"(%6) : (vector<4xi1>) -> ()
  %7 = vector.extract %m[%j] : vector<4xi1> from vector<3x4xi1>
  "test.use"(%7) : (vector<4xi1>) -> ()
  %8 = vector.transpose %m, [1, 0] : vector<3x4xi1> to vector<4x3xi1>
  "test.use"(%8) : (vector<4x3xi1>) -> ()
  %9 = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<3x4xi1> to vector<2x2xi1>
  "test.use"(%9) : (vector<2x2xi1>) -> ()
  %n = vector.create_mask %i, %c1 : vector<[4]x1xi1>
  %10 = vector.shape_cast %n : vector<[4]x1xi1> to vector<[4]xi1>
  "test.use"(%10) : (vector<[4]xi1>) -> ()
  %k = vector.constant_mask [3, 2, 1] : vector<4x4x1xi1>
  %11 = vector.extract_strided_slice %k {offsets = [2], sizes = [2], strides = [1]} : vector<4x4x1xi1> to vector<2x4x1xi1>
  "test.use"(%11) : (vector<2x4x1xi1>) -> ()
  %12 = vector.shape_cast %k : vector<4x4x1xi1> to vector<4x4xi1>
  "test.use"(%12) : (vector<4x4xi1>) -> ()
  %13 = vector.transpose %k, [1, 2, 0] : vector<4x4x1xi1> to vector<4x1x4xi1>
  "test.use"(%13) : (vector<4x1x4xi1>) -> ()
  %step = vector.step : vector<4xindex>
  %three = arith.constant dense<3> : vector<4xindex>
  %14 = arith.cmpi ugt, %step, %three : vector<4xindex>
  "test.use"(%14) : (vector<4xi1>) -> ()
  %15 = arith.cmpi ult, %step, %three : vector<4xindex>
  "test.use"(%15) : (vector<4xi1>) -> ()
  %16 = arith.cmpi uge, %three, %step : vector<4xindex>
  "test.use"(%16) : (vector<4xi1>) -> ()
  return
}

func.func @positions(%i: index, %x: f32, %y: f32, %v: vector<2xf32>, %w: vector<3x2xf32>) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %none = arith.constant -1 : index
  %0 = vector.extract %w[%c1, %i] : f32 from vector<3x2xf32>
  "test.use"(%0) : (f32) -> ()
  %1 = vector.extract %w[%c9] : vector<2xf32> from vector<3x2xf32>
  "test.use"(%1) : (vector<2xf32>) -> ()
  %2 = vector.insert %x, %w[%none, 0] : f32 into vector<3x2xf32>
  "test.use"(%2) : (vector<3x2xf32>) -> ()
  %a = vector.insert %x, %v[%i] : f32 into vector<2xf32>
  %3 = vector.insert %y, %a[%i] : f32 into vector<2xf32>
  "test.use"(%3) : (vector<2xf32>) -> ()
  %4 = vector.extract %a[0] : f32 from vector<2xf32>
  "test.use"(%4) : (f32) -> ()
  %b = vector.broadcast %w : vector<3x2xf32> to vector<5x3x2xf32>
  %5 = vector.extract %b[4, %i] : vector<2xf32> from vector<5x3x2xf32>
  "test.use"(%5) : (vector<2xf32>) -> ()
  %c = vector.insert %v, %w[0] : vector<2xf32> into vector<3x2xf32>
  %d = vector.insert %v, %c[2] : vector<2xf32> into vector<3x2xf32>
  %e = vector.insert %x, %d[1, 0] : f32 into vector<3x2xf32>
  %6 = vector.insert %y, %e[1, 1] : f32 into vector<3x2xf32>
  "test.use"(%6) : (vector<3x2xf32>) -> ()
  %p = vector.extract %w[1, 0] : f32 from vector<3x2xf32>
  %q = vector.extract %w[1, 1] : f32 from vector<3x2xf32>
  %7 = vector.from_elements %p, %q : vector<1x2xf32>
  "test.use"(%7) : (vector<1x2xf32>) -> ()
  %f = vector.broadcast %v : vector<2xf32> to vector<2x2xf32>
  %g:4 = vector.to_elements %f : vector<2x2xf32>
  %8 = arith.subf %g#3, %g#2 : f32
  "test.use"(%8) : (f32) -> ()
  %9 = vector.shuffle %v, %v [0, 2, 1, 3] : vector<2xf32>, vector<2xf32>
  "test.use"(%9) : (vector<4xf32>) -> ()
  return
}

func.func @constants(%v: vector<4xi8>) {
  %a = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %p = ub.poison : vector<3xi32>
  %0 = vector.shuffle %p, %a [4, -1, 0, 5] : vector<3xi32>, vector<3xi32>
  "test.use"(%0) : (vector<4xi32>) -> ()
  %1 = vector.transpose %p, [0] : vector<3xi32> to vector<3xi32>
  "test.use"(%1) : (vector<3xi32>) -> ()
  %2 = vector.extract_strided_slice %p {offsets = [1], sizes = [2], strides = [1]} : vector<3xi32> to vector<2xi32>
  "test.use"(%2) : (vector<2xi32>) -> ()
  %b = arith.constant dense<5> : vector<4xi4>
  %3 = vector.bitcast %b : vector<4xi4> to vector<1xi16>
  "test.use"(%3) : (vector<1xi16>) -> ()
  %h = arith.constant dense<1.0> : vector<4xf16>
  %4 = vector.bitcast %h : vector<4xf16> to vector<2xf32>
  "test.use"(%4) : (vector<2xf32>) -> ()
  %c = vector.bitcast %v : vector<4xi8> to vector<2xi16>
  %5 = vector.bitcast %c : vector<2xi16> to vector<1xf32>
  "test.use"(%5) : (vector<1xf32>) -> ()
  %k = arith.constant dense<[true, false, true]> : vector<3xi1>
  %yes = arith.constant true
  %6 = vector.insert %yes, %k[1] : i1 into vector<3xi1>
  "test.use"(%6) : (vector<3xi1>) -> ()
  %e = ub.poison : i32
  %one = arith.constant 1 : i32
  %8 = vector.from_elements %e, %one : vector<2xi32>
  "test.use"(%8) : (vector<2xi32>) -> ()
  %9 = vector.insert %one, %p[1] : i32 into vector<3xi32>
  "test.use"(%9) : (vector<3xi32>) -> ()
  %10 = vector.from_elements %e, %e : vector<2xi32>
  "test.use"(%10) : (vector<2xi32>) -> ()
  return
}

func.func @reductions(%x: f32, %u: vector<1xf32>, %v: vector<4xf32>, %w: vector<4x1xf32>, %k: vector<1xi1>, %l: vector<4xi1>, %q: vector<4x2xf32>, %p: vector<4x2xf32>) {
  %0 = vector.reduction <mul>, %u, %x fastmath<nsz> : vector<1xf32> into f32
  "test.use"(%0) : (f32) -> ()
  %1 = vector.mask %k { vector.reduction <add>, %u, %x : vector<1xf32> into f32 } : vector<1xi1> -> f32
  "test.use"(%1) : (f32) -> ()
  %2 = vector.multi_reduction <maximumf>, %w, %v [1] : vector<4x1xf32> to vector<4xf32>
  "test.use"(%2) : (vector<4xf32>) -> ()
  %3 = vector.multi_reduction <add>, %v, %v [] : vector<4xf32> to vector<4xf32>
  "test.use"(%3) : (vector<4xf32>) -> ()
  %zero = arith.constant 0.0 : f32
  %dot = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %v, %v, %zero : vector<4xf32>, vector<4xf32> into f32
  %4 = arith.addf %x, %dot : f32
  "test.use"(%4) : (f32) -> ()
  %all = vector.constant_mask [4] : vector<4xi1>
  %5 = vector.mask %all { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  "test.use"(%5) : (f32) -> ()
  %6 = vector.mask %l, %v { vector.yield %2 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  "test.use"(%6) : (vector<4xf32>) -> ()
  %7 = vector.mask %l { vector.yield %2 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  "test.use"(%7) : (vector<4xf32>) -> ()
  %8 = vector.multi_reduction <add>, %q, %p [] : vector<4x2xf32> to vector<4x2xf32>
  "test.use"(%8) : (vector<4x2xf32>) -> ()
  vector.mask %l { } : vector<4xi1>
  return
}

func.func @memory(%i: index, %v: vector<4xf32>, %n: vector<4xi32>, %k: vector<4xi1>, %m: memref<8xf32>, %t: tensor<8xf32>) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %none = vector.constant_mask [0] : vector<4xi1>
  %any = memref.cast %m : memref<8xf32> to memref<?xf32>
  %0 = vector.maskedload %any[%i], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  "test.use"(%0) : (vector<4xf32>) -> ()
  %1 = vector.expandload %m[%i], %none, %v : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  "test.use"(%1) : (vector<4xf32>) -> ()
  vector.maskedstore %any[%i], %k, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %any[%i], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.scatter %m[%i] [%n], %none, %v : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %2 = vector.scatter %t[%i] [%n], %none, %v : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
  "test.use"(%2) : (tensor<8xf32>) -> ()
  %run = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %3 = vector.gather %m[%i] [%run], %k, %v : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  "test.use"(%3) : (vector<4xf32>) -> ()
  vector.scatter %m[%i] [%run], %all, %v : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

func.func @transfers(%i: index, %x: f32, %v: vector<2x4xf32>, %u: vector<2x4xf32>, %m: memref<4x4xf32>, %t: tensor<4x4xf32>, %a: tensor<2x4xf32>, %b: tensor<2x4xf32>, %d: tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %all = vector.constant_mask [2, 4] : vector<2x4xi1>
  %any = memref.cast %m : memref<4x4xf32> to memref<?x?xf32>
  %0 = vector.transfer_read %any[%c2, %c2], %x, %all : memref<?x?xf32>, vector<2x4xf32>
  "test.use"(%0) : (vector<2x4xf32>) -> ()
  %top = vector.transfer_write %v, %t[%c0, %c0] : vector<2x4xf32>, tensor<4x4xf32>
  %both = vector.transfer_write %u, %top[%c2, %c0] : vector<2x4xf32>, tensor<4x4xf32>
  %1 = vector.transfer_read %both[%c0, %c0], %x : tensor<4x4xf32>, vector<2x4xf32>
  "test.use"(%1) : (vector<2x4xf32>) -> ()
  %2 = vector.transfer_read %both[%c2, %c0], %x {permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<4x4xf32>, vector<4x3x2xf32>
  "test.use"(%2) : (vector<4x3x2xf32>) -> ()
  %3 = vector.transfer_write %u, %both[%c0, %c0] : vector<2x4xf32>, tensor<4x4xf32>
  "test.use"(%3) : (tensor<4x4xf32>) -> ()
  %whole = vector.transfer_read %a[%c0, %c0], %x : tensor<2x4xf32>, vector<2x4xf32>
  %4 = vector.transfer_write %whole, %b[%c0, %c0] : vector<2x4xf32>, tensor<2x4xf32>
  "test.use"(%4) : (tensor<2x4xf32>) -> ()
  %part = vector.transfer_read %d[%i, %i], %x : tensor<?x?xf32>, vector<2x4xf32>
  %5 = vector.transfer_write %part, %d[%i, %i] : vector<2x4xf32>, tensor<?x?xf32>
  "test.use"(%5) : (tensor<?x?xf32>) -> ()
  %vague = tensor.cast %t : tensor<4x4xf32> to tensor<?x?xf32>
  %6 = vector.transfer_read %vague[%i, %c0], %x : tensor<?x?xf32>, vector<2x4xf32>
  "test.use"(%6) : (vector<2x4xf32>) -> ()
  %7 = vector.transfer_write %v, %vague[%i, %c0] : vector<2x4xf32>, tensor<?x?xf32>
  "test.use"(%7) : (tensor<?x?xf32>) -> ()
  %full = vector.transfer_write %v, %a[%c0, %c0] : vector<2x4xf32>, tensor<2x4xf32>
  %slice = tensor.extract_slice %full[0, 0] [%i, 4] [1, 1] : tensor<2x4xf32> to tensor<?x4xf32>
  %8 = tensor.insert_slice %slice into %d[%i, 1] [%i, 4] [1, 1] : tensor<?x4xf32> into tensor<?x?xf32>
  "test.use"(%8) : (tensor<?x?xf32>) -> ()
  %kept = vector.transfer_write %u, %d[%i, %c0] : vector<2x4xf32>, tensor<?x?xf32>
  %9 = tensor.dim %kept, %c0 : tensor<?x?xf32>
  "test.use"(%9) : (index) -> ()
  return
}
