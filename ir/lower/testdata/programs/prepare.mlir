// builtin.module(lower-to-llvm)
func.func @divide(%n: index, %m: index) {
  %up = index.ceildivs %n, %m
  %down = index.floordivs %n, %m
  %a = arith.index_cast %up : index to i64
  %b = arith.index_cast %down : index to i64
  vector.print %a : i64
  vector.print %b : i64
  return
}
func.func @rows(%v: vector<2x3x2xi32>, %i: index, %j: index) {
  %plane = vector.extract %v[%i] : vector<3x2xi32> from vector<2x3x2xi32>
  vector.print %plane : vector<3x2xi32>
  %lane = vector.extract %v[%i, %j, %i] : i32 from vector<2x3x2xi32>
  vector.print %lane : i32
  %row = vector.extract %v[0, %j] : vector<2xi32> from vector<2x3x2xi32>
  %w = vector.insert %row, %v[%i, 0] : vector<2xi32> into vector<2x3x2xi32>
  %x = vector.insert %lane, %w[0, %j, 0] : i32 into vector<2x3x2xi32>
  vector.print %x : vector<2x3x2xi32>
  return
}
// Unless each scope frees its megabyte, the stack overflows.
func.func @scopes(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = arith.constant 131072 : index
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
    %next = memref.alloca_scope -> index {
      %m = memref.alloca(%size) : memref<?xindex>
      scf.for %j = %c0 to %n step %c1 {
        memref.store %j, %m[%j] : memref<?xindex>
      }
      %x = memref.load %m[%i] : memref<?xindex>
      %y = arith.addi %sum, %x : index
      memref.alloca_scope.return %y : index
    }
    scf.yield %next : index
  }
  return %total : index
}
func.func @main() -> i32 {
  %least = index.constant -9223372036854775808
  %most = index.constant 9223372036854775807
  %minus = index.constant -1
  %one = index.constant 1
  %two = index.constant 2
  call @divide(%least, %two) : (index, index) -> ()
  call @divide(%most, %minus) : (index, index) -> ()
  %v = arith.constant dense<[[[0, 1], [2, 3], [4, 5]], [[6, 7], [8, 9], [10, 11]]]> : vector<2x3x2xi32>
  call @rows(%v, %one, %two) : (vector<2x3x2xi32>, index, index) -> ()
  %n = index.constant 100
  %total = call @scopes(%n) : (index) -> index
  vector.print %total : index
  %ok = arith.constant 0 : i32
  return %ok : i32
}
