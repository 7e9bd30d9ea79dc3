module {
  llvm.func @arithmetic(%arg0: i32, %arg1: f32, %arg2: vector<4xi32>, %arg3: vector<[2]xf32>) -> i1 {
    %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
    %1 = llvm.udiv exact %0, %arg0 : i32
    %2 = llvm.or disjoint %1, %arg0 : i32
    %3 = llvm.fmul %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
    %4 = llvm.zext nneg %2 : i32 to i64
    %5 = llvm.trunc %4 overflow<nuw> : i64 to i8
    %6 = llvm.icmp "ule" %arg2, %arg2 {note = 1 : i8} : vector<4xi32>
    %7 = llvm.fcmp "_true" %arg3, %arg3 {fastmathFlags = #llvm.fastmath<fast>} : vector<[2]xf32>
    %8 = llvm.fcmp "olt" %3, %arg1 : f32
    %9 = llvm.select %6, %arg2, %arg2 : vector<4xi1>, vector<4xi32>
    %10 = llvm.shufflevector %9, %arg2 [7, -1, 0] : vector<4xi32> 
    %11 = llvm.shufflevector %arg3, %arg3 [0, 0, 0, 0] : vector<[2]xf32> 
    %12 = llvm.extractelement %10[%arg0 : i32] : vector<3xi32>
    %13 = llvm.intr.sincos(%arg1) : (f32) -> !llvm.struct<(f32, f32)>
    llvm.return %8 : i1
  }
  llvm.func @memory(%arg0: !llvm.ptr, %arg1: i64, %arg2: f32) {
    %0 = llvm.alloca %arg1 x !llvm.struct<(i8, array<3 x i64>)> {alignment = 16 : i64} : (i64) -> !llvm.ptr
    %1 = llvm.alloca inalloca %arg1 x i8 : (i64) -> !llvm.ptr<5>
    %2 = llvm.getelementptr inbounds|nuw %0[-1, 1, %arg1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i8, array<3 x i64>)>
    %3 = llvm.load volatile %2 atomic syncscope("agent") acquire {alignment = 8 : i64} : !llvm.ptr -> i64
    %4 = llvm.load %arg0 invariant dereferenceable<bytes = 24, mayBeNull = true> : !llvm.ptr -> !llvm.ptr
    llvm.store %3, %4 atomic release {alignment = 8 : i64} : i64, !llvm.ptr
    %5 = llvm.atomicrmw fmax %arg0, %arg2 seq_cst : !llvm.ptr, f32
    %6 = llvm.cmpxchg weak %arg0, %4, %arg0 acq_rel acquire : !llvm.ptr, !llvm.ptr
    %7 = llvm.extractvalue %6[0] : !llvm.struct<(ptr, i1)> 
    %8 = llvm.insertvalue %7, %6[0] : !llvm.struct<(ptr, i1)> 
    %9 = llvm.inttoptr %arg1 dereferenceable<bytes = 4> : i64 to !llvm.ptr
    llvm.fence syncscope("singlethread") seq_cst
    llvm.return
  }
  llvm.func @branches(%arg0: i1, %arg1: i16) {
    %0 = llvm.blockaddress <function = @branches, tag = <id = 7>> : !llvm.ptr
    llvm.cond_br %arg0 weights([3, 1]), ^bb1(%arg1 : i16), ^bb2
  ^bb1(%1: i16):  // 3 preds: ^bb0, ^bb1, ^bb2
    llvm.switch %1 : i16, ^bb2 [
      -3: ^bb1(%arg1 : i16),
      40: ^bb3
    ] {branch_weights = array<i32: 1, 2, 3>}
  ^bb2:  // 3 preds: ^bb0, ^bb1, ^bb2
    llvm.blocktag <id = 7>
    llvm.indirectbr %0 : !llvm.ptr, [
    ^bb1(%arg1 : i16),
    ^bb2
    ]
  ^bb3:  // pred: ^bb1
    llvm.switch %arg1 : i16, ^bb4 [
    ]
  ^bb4:  // pred: ^bb3
    llvm.unreachable
  }
}

