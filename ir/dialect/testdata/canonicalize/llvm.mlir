!row = !llvm.array<2 x i32>
!grid = !llvm.array<2 x !row>
llvm.func @members(%x: i32, %row: !row, %grid: !grid) {
  %known = llvm.mlir.constant(dense<[5, 6]> : tensor<2xi32>) : !row
  %0 = llvm.insertvalue %known, %grid[0] : !grid
  %1 = llvm.insertvalue %x, %0[1, 0] : !grid
  %2 = llvm.extractvalue %1[0, 1] : !grid
  %3 = llvm.extractvalue %1[1, 0] : !grid
  %4 = llvm.extractvalue %1[1, 1] : !grid
  %5 = llvm.extractvalue %1[1] : !grid
  "x.use"(%2, %3, %4, %5) : (i32, i32, i32, !row) -> ()
  llvm.return
}
llvm.func @pointers(%p: !llvm.ptr) {
  %small = llvm.mlir.constant(268435455 : i32) : i32
  %large = llvm.mlir.constant(268435456 : i32) : i32
  %zero = llvm.mlir.zero : i32
  %0 = llvm.getelementptr %p[%small, %large] : (!llvm.ptr, i32, i32) -> !llvm.ptr, !row
  %1 = llvm.getelementptr %p[%zero] : (!llvm.ptr, i32) -> !llvm.ptr, i8
  %slot = llvm.alloca %small x i8 : (i32) -> !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %2 = llvm.icmp "ne" %null, %slot : !llvm.ptr
  %3 = llvm.or %small, %large : i32
  %4 = llvm.shl %small, %large : i32
  %dead = llvm.load %p : !llvm.ptr -> i8
  %kept = llvm.load volatile %p : !llvm.ptr -> i8
  "x.use"(%0, %1, %2, %3, %4) : (!llvm.ptr, !llvm.ptr, i1, i32, i32) -> ()
  llvm.return
}
