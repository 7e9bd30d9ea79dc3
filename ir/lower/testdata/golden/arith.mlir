// builtin.module(convert-arith-to-llvm)
func.func @f(%a: f32, %i: i32, %v: vector<1x3xf32>, %w: vector<1x3xi32>, %z: vector<f32>, %x: index, %l: i64, %t: tensor<2xf32>, %e: f8E5M2, %u: vector<2xi32>, %zi: vector<i32>, %c: i1, %m: memref<2xf32>, %xx: vector<1x3xindex>, %j: i32, %d: f32, %ee: f8E5M2, %v2: vector<1x3xf32>, %m2: memref<2xf32>) {
 %0 = arith.addi %i, %i overflow<nsw> {foo} : i32
 %1 = arith.divsi %i, %j exact : i32
 %2 = arith.trunci %i overflow<nsw> : i32 to i8
 %3 = arith.extf %a fastmath<fast> {foo} : f32 to f64
 %4 = arith.truncf %a fastmath<fast> : f32 to f16
 %5 = arith.truncf %a to_nearest_away : f32 to f16
 %6 = arith.cmpf olt, %a, %a fastmath<fast> {foo} : f32
 %7 = arith.cmpi ult, %i, %j {foo} : i32
 %8 = arith.index_cast %x : index to i64
 %9 = arith.index_castui %i {foo} : i32 to index
 %10 = arith.index_cast %xx : vector<1x3xindex> to vector<1x3xi32>
 %12:2 = arith.addui_extended %i, %j : i32, i1
 %13:2 = arith.addui_extended %u, %u : vector<2xi32>, vector<2xi1>
 %14:2 = arith.mulsi_extended %i, %j : i32
 %15:2 = arith.mului_extended %u, %u : vector<2xi32>
 %16 = arith.constant {foo} 1 : index
 %17 = arith.constant dense<1> : vector<1x3xindex>
 %18 = arith.constant dense<1.0> : vector<f32>
 %19 = arith.constant dense<1.0> : tensor<2xf32>
 %20 = arith.constant 1.0 : f8E5M2
 %21 = arith.addf %e, %e : f8E5M2
 %22 = arith.bitcast %e : f8E5M2 to i8
 %23 = arith.extf %e : f8E5M2 to f32
 %24 = arith.bitcast %m : memref<2xf32> to memref<2xi32>
 %26 = arith.ceildivsi %i, %j : i32
 %27 = arith.maxnumf %a, %d : f32
 %28 = arith.negf %z : vector<f32>
 %30 = arith.bitcast %a : f32 to i32
 %31 = arith.select %c, %e, %ee : f8E5M2
 %32 = arith.shrui %i, %j exact : i32
 %33 = arith.addi %16, %16 : index
 %35 = arith.cmpi ult, %zi, %zi : vector<i32>
 %36 = arith.select %c, %m, %m2 : memref<2xf32>
 %38:2 = arith.mului_extended %x, %x : index
 %39 = arith.cmpf olt, %v, %v2 fastmath<fast> : vector<1x3xf32>
 %29 = arith.cmpf olt, %e, %e : f8E5M2
 return
}
