// builtin.module(convert-vector-to-scf,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)
func.func @moves(%m: memref<2x4xi32>, %v: vector<4xi32>, %k: vector<4xi1>, %at: vector<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rest = arith.constant dense<-1> : vector<4xi32>
  vector.store %rest, %m[%c0, %c0] : memref<2x4xi32>, vector<4xi32>
  vector.store %v, %m[%c1, %c0] : memref<2x4xi32>, vector<4xi32>
  vector.print str "masked, expanding and gathering loads\n"
  %0 = vector.maskedload %m[%c1, %c0], %k, %rest : memref<2x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %0 : vector<4xi32>
  %1 = vector.expandload %m[%c1, %c0], %k, %rest : memref<2x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %1 : vector<4xi32>
  %2 = vector.gather %m[%c1, %c0][%at], %k, %rest : memref<2x4xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %2 : vector<4xi32>

  vector.print str "compressing and scattering stores\n"
  vector.compressstore %m[%c0, %c0], %k, %v : memref<2x4xi32>, vector<4xi1>, vector<4xi32>
  vector.scatter %m[%c1, %c0][%at], %k, %v : memref<2x4xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32>
  %cast = vector.type_cast %m : memref<2x4xi32> to memref<vector<2x4xi32>>
  %3 = memref.load %cast[] : memref<vector<2x4xi32>>
  vector.print %3 : vector<2x4xi32>
  return
}

func.func @shuffles(%v: vector<4xi32>, %at: vector<4xindex>) {
  vector.print str "shuffles\n"
  %even, %odd = vector.deinterleave %at : vector<4xindex> -> vector<2xindex>
  %0 = vector.interleave %odd, %even : vector<2xindex> -> vector<4xindex>
  vector.print %0 : vector<4xindex>
  %1 = vector.shuffle %odd, %at [2, 1, 0] : vector<2xindex>, vector<4xindex>
  vector.print %1 : vector<3xindex>
  %2 = vector.extract %v[2] : vector<1xi32> from vector<4xi32>
  vector.print %2 : vector<1xi32>
  return
}

func.func @main() -> i32 {
  %m = memref.alloca() {alignment = 64} : memref<2x4xi32>
  %v = arith.constant dense<[10, 20, 30, 40]> : vector<4xi32>
  %k = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %at = arith.constant dense<[3, 2, 0, 1]> : vector<4xindex>
  call @moves(%m, %v, %k, %at) : (memref<2x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xindex>) -> ()
  call @shuffles(%v, %at) : (vector<4xi32>, vector<4xindex>) -> ()
  %ok = arith.constant 0 : i32
  return %ok : i32
}
