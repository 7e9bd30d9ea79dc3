// Corner cases of folding and canonicalization. rules.golden holds what mlir-opt --canonicalize makes of them.

func.func @poison(%x: i32, %f: f32, %y: i32, %b: i1) {
  %p = ub.poison : i32
  %c1 = arith.constant 1 : i32
  %pf = ub.poison : f32
  %pb = ub.poison : i1
  %c0 = arith.constant 0 : i32
  %0 = arith.addi %p, %x : i32
  "x.use0"(%0) : (i32) -> ()
  %1 = arith.cmpi eq, %p, %x : i32
  "x.use1"(%1) : (i1) -> ()
  %2 = arith.cmpi eq, %p, %c1 : i32
  "x.use2"(%2) : (i1) -> ()
  %3 = arith.cmpi eq, %c1, %p : i32
  "x.use3"(%3) : (i1) -> ()
  %4 = arith.cmpf oeq, %pf, %f : f32
  "x.use4"(%4) : (i1) -> ()
  %5 = arith.negf %pf : f32
  "x.use5"(%5) : (f32) -> ()
  %6 = arith.extsi %p : i32 to i64
  "x.use6"(%6) : (i64) -> ()
  %7 = arith.select %pb, %x, %y : i32
  "x.use7"(%7) : (i32) -> ()
  %8 = arith.select %b, %p, %y : i32
  "x.use8"(%8) : (i32) -> ()
  %9 = arith.select %b, %y, %p : i32
  "x.use9"(%9) : (i32) -> ()
  %10 = arith.bitcast %p : i32 to f32
  "x.use10"(%10) : (f32) -> ()
  %11 = arith.bitcast %pf : f32 to i32
  "x.use11"(%11) : (i32) -> ()
  %12 = arith.muli %p, %c0 : i32
  "x.use12"(%12) : (i32) -> ()
  %13 = arith.divsi %x, %p : i32
  "x.use13"(%13) : (i32) -> ()
  %14 = arith.sitofp %p : i32 to f32
  "x.use14"(%14) : (f32) -> ()
  %15 = arith.truncf %pf : f32 to f16
  "x.use15"(%15) : (f16) -> ()
  %17:2 = arith.mulsi_extended %x, %p : i32
  "x.use17"(%17#0, %17#1) : (i32, i32) -> ()
  %18:2 = arith.mului_extended %p, %p : i32
  "x.use18"(%18#0, %18#1) : (i32, i32) -> ()
  return
}

func.func @division(%x: i32, %y: i32) {
  %min = arith.constant -2147483648 : i32
  %m1 = arith.constant -1 : i32
  %c7 = arith.constant 7 : i32
  %c0 = arith.constant 0 : i32
  %m7 = arith.constant -7 : i32
  %c2 = arith.constant 2 : i32
  %c1 = arith.constant 1 : i32
  %c32 = arith.constant 32 : i32
  %0 = arith.divsi %x, %x : i32
  "x.use0"(%0) : (i32) -> ()
  %1 = arith.divsi %min, %m1 : i32
  "x.use1"(%1) : (i32) -> ()
  %2 = arith.divui %c7, %c0 : i32
  "x.use2"(%2) : (i32) -> ()
  %3 = arith.ceildivsi %min, %c7 : i32
  "x.use3"(%3) : (i32) -> ()
  %4 = arith.ceildivsi %c0, %min : i32
  "x.use4"(%4) : (i32) -> ()
  %5 = arith.ceildivsi %m7, %c2 : i32
  "x.use5"(%5) : (i32) -> ()
  %6 = arith.ceildivsi %c7, %c2 : i32
  "x.use6"(%6) : (i32) -> ()
  %7 = arith.ceildivui %m7, %c2 : i32
  "x.use7"(%7) : (i32) -> ()
  %8 = arith.floordivsi %min, %m1 : i32
  "x.use8"(%8) : (i32) -> ()
  %9 = arith.floordivsi %m7, %c2 : i32
  "x.use9"(%9) : (i32) -> ()
  %10 = arith.remsi %min, %m1 : i32
  "x.use10"(%10) : (i32) -> ()
  %11 = arith.remsi %m7, %c2 : i32
  "x.use11"(%11) : (i32) -> ()
  %12 = arith.remui %x, %c1 : i32
  "x.use12"(%12) : (i32) -> ()
  %13 = arith.muli %x, %y overflow<nsw> : i32
  "x.use13"(%13) : (i32) -> ()
  %14 = arith.divsi %13, %y : i32
  "x.use14"(%14) : (i32) -> ()
  %15 = arith.divui %13, %x : i32
  "x.use15"(%15) : (i32) -> ()
  %16 = arith.shli %c1, %c32 : i32
  "x.use16"(%16) : (i32) -> ()
  %17 = arith.shrsi %m7, %c1 : i32
  "x.use17"(%17) : (i32) -> ()
  return
}

func.func @sums(%x: i32, %y: i32, %b: i1, %i: index) {
  %c2 = arith.constant 2 : i32
  %c7 = arith.constant 7 : i32
  %m1 = arith.constant -1 : i32
  %c1 = arith.constant 1 : i32
  %true = arith.constant true
  %i1 = arith.constant 1 : index
  %0 = arith.subi %x, %y : i32
  "x.use0"(%0) : (i32) -> ()
  %1 = arith.subi %x, %0 : i32
  "x.use1"(%1) : (i32) -> ()
  %2 = arith.subi %0, %x : i32
  "x.use2"(%2) : (i32) -> ()
  %3 = arith.addi %x, %c2 overflow<nsw, nuw> : i32
  "x.use3"(%3) : (i32) -> ()
  %4 = arith.addi %3, %c7 overflow<nsw> : i32
  "x.use4"(%4) : (i32) -> ()
  %5 = arith.subi %c7, %3 overflow<nsw, nuw> : i32
  "x.use5"(%5) : (i32) -> ()
  %6 = arith.muli %x, %c2 overflow<nuw> : i32
  "x.use6"(%6) : (i32) -> ()
  %7 = arith.muli %6, %c7 overflow<nsw, nuw> : i32
  "x.use7"(%7) : (i32) -> ()
  %8 = arith.muli %y, %m1 overflow<nsw> : i32
  "x.use8"(%8) : (i32) -> ()
  %9 = arith.addi %8, %x overflow<nsw> : i32
  "x.use9"(%9) : (i32) -> ()
  %10:2 = arith.mulsi_extended %x, %c1 : i32
  "x.use10"(%10#0, %10#1) : (i32, i32) -> ()
  %11:2 = arith.mulsi_extended %b, %true : i1
  "x.use11"(%11#0, %11#1) : (i1, i1) -> ()
  %12:2 = arith.mului_extended %i, %i1 : index
  "x.use12"(%12#0, %12#1) : (index, index) -> ()
  return
}

func.func @floats(%f: f32) {
  %f5 = arith.constant 5.5 : f32
  %f2 = arith.constant 2.0 : f32
  %f0 = arith.constant 0.0 : f32
  %nan = arith.constant 0x7FC00001 : f32
  %snan = arith.constant 0x7F800001 : f32
  %ninf = arith.constant 0xFF800000 : f32
  %inf = arith.constant 0x7F800000 : f32
  %0 = arith.remf %f5, %f2 : f32
  "x.use0"(%0) : (f32) -> ()
  %1 = arith.mulf %f, %f0 fastmath<nnan,nsz> : f32
  "x.use1"(%1) : (f32) -> ()
  %2 = arith.mulf %f, %f0 fastmath<nnan> : f32
  "x.use2"(%2) : (f32) -> ()
  %3 = arith.addf %f, %f0 : f32
  "x.use3"(%3) : (f32) -> ()
  %4 = arith.subf %f, %f0 : f32
  "x.use4"(%4) : (f32) -> ()
  %5 = arith.maxnumf %f, %nan : f32
  "x.use5"(%5) : (f32) -> ()
  %6 = arith.maxnumf %snan, %f2 : f32
  "x.use6"(%6) : (f32) -> ()
  %7 = arith.minnumf %nan, %f2 : f32
  "x.use7"(%7) : (f32) -> ()
  %8 = arith.maximumf %f, %ninf : f32
  "x.use8"(%8) : (f32) -> ()
  %9 = arith.maximumf %snan, %f2 : f32
  "x.use9"(%9) : (f32) -> ()
  %10 = arith.addf %snan, %nan : f32
  "x.use10"(%10) : (f32) -> ()
  %11 = arith.subf %inf, %inf : f32
  "x.use11"(%11) : (f32) -> ()
  %12 = arith.cmpf ult, %f, %nan : f32
  "x.use12"(%12) : (i1) -> ()
  %13 = arith.cmpf true, %f2, %f2 : f32
  "x.use13"(%13) : (i1) -> ()
  %14 = arith.cmpf ueq, %f, %f : f32
  "x.use14"(%14) : (i1) -> ()
  %15 = arith.negf %f : f32
  "x.use15"(%15) : (f32) -> ()
  %16 = arith.divf %15, %15 fastmath<arcp> : f32
  "x.use16"(%16) : (f32) -> ()
  return
}

func.func @formats(%f: f32, %bf: bf16, %x: i32) {
  %nan = arith.constant 0x7FC00001 : f32
  %qnan = arith.constant 0x7FC00000 : f32
  %inf = arith.constant 0x7F800000 : f32
  %nf0 = arith.constant -0.0 : f32
  %f2 = arith.constant 2.0 : f32
  %f5 = arith.constant 5.5 : f32
  %snan = arith.constant 0x7F800001 : f32
  %nan8 = arith.constant 0x7F : f8E4M3FN
  %nanz = arith.constant 0x80 : f8E4M3FNUZ
  %nane = arith.constant 0xFF : f8E8M0FNU
  %min = arith.constant -2147483648 : i32
  %0 = arith.truncf %nan : f32 to f16
  "x.use0"(%0) : (f16) -> ()
  %1 = arith.truncf %qnan : f32 to f16
  "x.use1"(%1) : (f16) -> ()
  %2 = arith.truncf %qnan : f32 to f8E4M3FN
  "x.use2"(%2) : (f8E4M3FN) -> ()
  %3 = arith.truncf %qnan : f32 to f8E4M3FNUZ
  "x.use3"(%3) : (f8E4M3FNUZ) -> ()
  %4 = arith.truncf %inf : f32 to f8E4M3FN
  "x.use4"(%4) : (f8E4M3FN) -> ()
  %5 = arith.truncf %inf : f32 to f8E5M2
  "x.use5"(%5) : (f8E5M2) -> ()
  %7 = arith.truncf %nf0 : f32 to f8E4M3FNUZ
  "x.use7"(%7) : (f8E4M3FNUZ) -> ()
  %8 = arith.truncf %f2 : f32 to f8E8M0FNU
  "x.use8"(%8) : (f8E8M0FNU) -> ()
  %9 = arith.truncf %f5 to_nearest_away : f32 to bf16
  "x.use9"(%9) : (bf16) -> ()
  %10 = arith.truncf %f5 : f32 to f8E5M2
  "x.use10"(%10) : (f8E5M2) -> ()
  %11 = arith.extf %snan : f32 to f64
  "x.use11"(%11) : (f64) -> ()
  %12 = arith.extf %nan : f32 to f128
  "x.use12"(%12) : (f128) -> ()
  %13 = arith.extf %f5 : f32 to f80
  "x.use13"(%13) : (f80) -> ()
  %14 = arith.extf %nan8 : f8E4M3FN to f32
  "x.use14"(%14) : (f32) -> ()
  %15 = arith.extf %nanz : f8E4M3FNUZ to f32
  "x.use15"(%15) : (f32) -> ()
  %17 = arith.fptoui %nan : f32 to i32
  "x.use17"(%17) : (i32) -> ()
  %18 = arith.fptoui %nf0 : f32 to i32
  "x.use18"(%18) : (i32) -> ()
  %19 = arith.sitofp %min : i32 to f16
  "x.use19"(%19) : (f16) -> ()
  %20 = arith.sitofp %min : i32 to f4E2M1FN
  "x.use20"(%20) : (f4E2M1FN) -> ()
  %21 = arith.truncf %f fastmath<contract> : f32 to f16
  "x.use21"(%21) : (f16) -> ()
  %22 = arith.extf %21 fastmath<contract> : f16 to f32
  "x.use22"(%22) : (f32) -> ()
  %23 = arith.extf %21 : f16 to f32
  "x.use23"(%23) : (f32) -> ()
  %24 = arith.extf %f : f32 to f64
  "x.use24"(%24) : (f64) -> ()
  %25 = arith.truncf %24 : f64 to f32
  "x.use25"(%25) : (f32) -> ()
  %26 = arith.truncf %24 upward : f64 to f16
  "x.use26"(%26) : (f16) -> ()
  %27 = arith.extf %bf : bf16 to f32
  "x.use27"(%27) : (f32) -> ()
  %28 = arith.truncf %27 : f32 to f16
  "x.use28"(%28) : (f16) -> ()
  %29 = arith.extf %bf : bf16 to tf32
  "x.use29"(%29) : (tf32) -> ()
  %30 = arith.extf %29 : tf32 to f32
  "x.use30"(%30) : (f32) -> ()
  %31 = arith.sitofp %x : i32 to f64
  "x.use31"(%31) : (f64) -> ()
  %32 = arith.truncf %31 fastmath<fast> : f64 to f32
  "x.use32"(%32) : (f32) -> ()
  %33 = arith.truncf %31 upward : f64 to f32
  "x.use33"(%33) : (f32) -> ()
  %34 = arith.scaling_extf %bf, %nane : bf16, f8E8M0FNU to f32
  "x.use34"(%34) : (f32) -> ()
  return
}

func.func @casts(%x: i32, %l: i64, %z: i8, %m: memref<4xi32>) {
  %m7 = arith.constant -7 : i32
  %l32 = arith.constant 32 : i64
  %c7 = arith.constant 7 : i32
  %0 = arith.index_cast %m7 : i32 to index
  "x.use0"(%0) : (index) -> ()
  %1 = arith.index_castui %m7 : i32 to index
  "x.use1"(%1) : (index) -> ()
  %2 = arith.index_cast %x : i32 to index
  "x.use2"(%2) : (index) -> ()
  %3 = arith.index_cast %2 : index to i32
  "x.use3"(%3) : (i32) -> ()
  %4 = arith.index_castui %2 : index to i32
  "x.use4"(%4) : (i32) -> ()
  %5 = arith.bitcast %x : i32 to i32
  "x.use5"(%5) : (i32) -> ()
  %6 = arith.shrsi %l, %l32 exact : i64
  "x.use6"(%6) : (i64) -> ()
  %7 = arith.trunci %6 : i64 to i32
  "x.use7"(%7) : (i32) -> ()
  %8 = arith.trunci %6 : i64 to i16
  "x.use8"(%8) : (i16) -> ()
  %9 = arith.extui %x : i32 to i64
  "x.use9"(%9) : (i64) -> ()
  %10 = arith.trunci %9 overflow<nuw> : i64 to i48
  "x.use10"(%10) : (i48) -> ()
  %11 = arith.trunci %9 overflow<nsw> : i64 to i8
  "x.use11"(%11) : (i8) -> ()
  %12 = arith.trunci %z : i8 to i0
  "x.use12"(%12) : (i0) -> ()
  %13 = arith.extsi %12 : i0 to i8
  "x.use13"(%13) : (i8) -> ()
  %14 = arith.trunci %c7 : i32 to i0
  "x.use14"(%14) : (i0) -> ()
  %15 = arith.extsi %14 : i0 to i8
  "x.use15"(%15) : (i8) -> ()
  %16 = arith.bitcast %m : memref<4xi32> to memref<4xf32>
  "x.use16"(%16) : (memref<4xf32>) -> ()
  %17 = arith.bitcast %16 : memref<4xf32> to memref<4xi32>
  "x.use17"(%17) : (memref<4xi32>) -> ()
  return
}

func.func @zero_width(%o: i0) {
  %o0 = arith.constant 0 : i0
  %0 = arith.addi %o, %o0 : i0
  "x.use0"(%0) : (i0) -> ()
  %1 = arith.muli %o, %o0 : i0
  "x.use1"(%1) : (i0) -> ()
  %2 = arith.maxui %o, %o0 : i0
  "x.use2"(%2) : (i0) -> ()
  %3 = arith.andi %o, %o0 : i0
  "x.use3"(%3) : (i0) -> ()
  %4 = arith.divui %o0, %o0 : i0
  "x.use4"(%4) : (i0) -> ()
  %5 = arith.cmpi ult, %o0, %o0 : i0
  "x.use5"(%5) : (i1) -> ()
  return
}

func.func @comparisons(%z: i8, %b: i1, %x: i32) {
  %f5 = arith.constant 5.5 : f32
  %inf = arith.constant 0x7F800000 : f32
  %hm = arith.constant -0.5 : f16
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %true = arith.constant true
  %c7 = arith.constant 7 : i32
  %i1 = arith.constant 1 : index
  %i0 = arith.constant 0 : index
  %false = arith.constant false
  %0 = arith.sitofp %z : i8 to f32
  "x.use0"(%0) : (f32) -> ()
  %1 = arith.cmpf olt, %0, %f5 : f32
  "x.use1"(%1) : (i1) -> ()
  %2 = arith.cmpf oge, %0, %inf : f32
  "x.use2"(%2) : (i1) -> ()
  %3 = arith.uitofp %z : i8 to f16
  "x.use3"(%3) : (f16) -> ()
  %4 = arith.cmpf ugt, %3, %hm : f16
  "x.use4"(%4) : (i1) -> ()
  %5 = arith.cmpf ord, %3, %hm : f16
  "x.use5"(%5) : (i1) -> ()
  %6 = arith.extui %b : i1 to i32
  "x.use6"(%6) : (i32) -> ()
  %7 = arith.cmpi ne, %6, %c0 : i32
  "x.use7"(%7) : (i1) -> ()
  %8 = arith.cmpi eq, %6, %c1 : i32
  "x.use8"(%8) : (i1) -> ()
  %9 = arith.cmpi eq, %b, %true : i1
  "x.use9"(%9) : (i1) -> ()
  %10 = arith.cmpi sle, %c7, %x : i32
  "x.use10"(%10) : (i1) -> ()
  %11 = arith.select %b, %c0, %c1 : i32
  "x.use11"(%11) : (i32) -> ()
  %12 = arith.select %b, %i1, %i0 : index
  "x.use12"(%12) : (index) -> ()
  %13 = arith.select %b, %false, %true : i1
  "x.use13"(%13) : (i1) -> ()
  return
}

func.func @shapes(%t: tensor<?xi32>) {
  %va = arith.constant dense<[0, -3]> : vector<2xi32>
  %vb = arith.constant dense<[9, -4]> : vector<2xi32>
  %vs = arith.constant dense<17> : vector<[4]xi8>
  %te = arith.constant dense<> : tensor<0xi32>
  %tr = arith.constant dense_resource<absent> : tensor<2xi32>
  %ts = arith.constant sparse<[[1]], [5]> : tensor<3xi32>
  %0 = arith.subi %t, %t : tensor<?xi32>
  "x.use0"(%0) : (tensor<?xi32>) -> ()
  %2 = arith.addi %va, %vb : vector<2xi32>
  "x.use2"(%2) : (vector<2xi32>) -> ()
  %3 = arith.cmpi slt, %va, %vb : vector<2xi32>
  "x.use3"(%3) : (vector<2xi1>) -> ()
  %4 = arith.select %3, %va, %vb : vector<2xi1>, vector<2xi32>
  "x.use4"(%4) : (vector<2xi32>) -> ()
  %5 = arith.bitcast %va : vector<2xi32> to vector<2xf32>
  "x.use5"(%5) : (vector<2xf32>) -> ()
  %6 = arith.cmpf olt, %5, %5 : vector<2xf32>
  "x.use6"(%6) : (vector<2xi1>) -> ()
  %7 = arith.divsi %vb, %va : vector<2xi32>
  "x.use7"(%7) : (vector<2xi32>) -> ()
  %8:2 = arith.mului_extended %va, %vb : vector<2xi32>
  "x.use8"(%8#0, %8#1) : (vector<2xi32>, vector<2xi32>) -> ()
  %9:2 = arith.addui_extended %va, %vb : vector<2xi32>, vector<2xi1>
  "x.use9"(%9#0, %9#1) : (vector<2xi32>, vector<2xi1>) -> ()
  %10 = arith.muli %vs, %vs : vector<[4]xi8>
  "x.use10"(%10) : (vector<[4]xi8>) -> ()
  %11 = arith.addi %te, %te : tensor<0xi32>
  "x.use11"(%11) : (tensor<0xi32>) -> ()
  %12 = arith.extsi %te : tensor<0xi32> to tensor<0xi64>
  "x.use12"(%12) : (tensor<0xi64>) -> ()
  %13 = arith.addi %tr, %tr : tensor<2xi32>
  "x.use13"(%13) : (tensor<2xi32>) -> ()
  %14 = arith.addi %ts, %ts : tensor<3xi32>
  "x.use14"(%14) : (tensor<3xi32>) -> ()
  return
}

func.func @choices(%b: i1, %x: i32, %y: i32) {
  %true = arith.constant true
  %0 = arith.cmpi ne, %x, %y : i32
  %1 = arith.select %0, %y, %x : i32
  %2 = arith.cmpi eq, %x, %y : i32
  %3 = arith.select %2, %x, %y : i32
  %4 = arith.xori %b, %true : i1
  %5 = arith.select %4, %x, %y : i32
  %6 = arith.cmpi ult, %x, %y : i32
  %7 = arith.xori %6, %true : i1
  %8 = arith.extsi %x : i32 to i64
  %9 = arith.extsi %y : i32 to i64
  %10 = arith.cmpi ne, %8, %9 : i64
  %11 = arith.ori %8, %9 : i64
  "x.use"(%1, %3, %5, %7, %10, %11) : (i32, i32, i32, i1, i1, i64) -> ()
  return
}
