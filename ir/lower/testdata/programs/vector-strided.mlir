// builtin.module(lower-to-llvm)
!column = memref<?xi32, strided<[?], offset: ?>>
func.func @update(%m: !column, %at: vector<2x2xi8>, %k: vector<2x2xi1>) {
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0 : i32
  %rest = arith.constant dense<-1> : vector<2x2xi32>
  %0 = vector.gather %m[%c1][%at], %k, %rest : !column, vector<2x2xi8>, vector<2x2xi1>, vector<2x2xi32> into vector<2x2xi32>
  vector.print %0 : vector<2x2xi32>
  %1 = arith.addi %0, %0 : vector<2x2xi32>
  vector.scatter %m[%c1][%at], %k, %1 : !column, vector<2x2xi8>, vector<2x2xi1>, vector<2x2xi32>
  %2 = vector.transfer_read %m[%c1], %pad : !column, vector<i32>
  %3 = arith.muli %2, %2 : vector<i32>
  vector.transfer_write %3, %m[%c1] : vector<i32>, !column
  return
}

func.func @second(%t: tensor<?xi32>, %at: vector<2xindex>) -> vector<2xi32> {
  %c1 = arith.constant 1 : index
  %k = arith.constant dense<true> : vector<2xi1>
  %rest = arith.constant dense<-1> : vector<2xi32>
  %0 = vector.gather %t[%c1][%at], %k, %rest : tensor<?xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %0 : vector<2xi32>
}

func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %all = arith.constant dense<[[1, 2], [3, 4], [5, 6], [7, 8]]> : vector<4x2xi32>
  %m = memref.alloca() : memref<4x2xi32>
  vector.transfer_write %all, %m[%c0, %c0] : vector<4x2xi32>, memref<4x2xi32>
  %view = memref.subview %m[0, 1] [4, 1] [1, 1] : memref<4x2xi32> to memref<4xi32, strided<[2], offset: 1>>
  %column = memref.cast %view : memref<4xi32, strided<[2], offset: 1>> to !column
  %at = arith.constant dense<[[2, -1], [1, 0]]> : vector<2x2xi8>
  %k = arith.constant dense<[[true, true], [false, true]]> : vector<2x2xi1>
  call @update(%column, %at, %k) : (!column, vector<2x2xi8>, vector<2x2xi1>) -> ()
  %after = vector.transfer_read %m[%c0, %c0], %zero : memref<4x2xi32>, vector<4x2xi32>

  %box = memref.alloca() : memref<1xvector<4x2xi32>>
  vector.transfer_write %after, %box[%c0] : vector<4x2xi32>, memref<1xvector<4x2xi32>>
  %ones = arith.constant dense<1> : vector<4x2xi32>
  %back = vector.transfer_read %box[%c0], %ones : memref<1xvector<4x2xi32>>, vector<4x2xi32>
  vector.print %back : vector<4x2xi32>

  %t = arith.constant dense<[10, 11, 12, 13, 14, 15]> : tensor<6xi32>
  %even = tensor.extract_slice %t[0] [3] [2] : tensor<6xi32> to tensor<3xi32>
  %open = tensor.cast %even : tensor<3xi32> to tensor<?xi32>
  %places = arith.constant dense<[1, 0]> : vector<2xindex>
  %picked = call @second(%open, %places) : (tensor<?xi32>, vector<2xindex>) -> vector<2xi32>
  vector.print %picked : vector<2xi32>
  return %zero : i32
}
