llvm.func @printf(!llvm.ptr, ...) -> i32

llvm.func @arithmetic(%i: i32, %f: f32, %v: vector<2xi32>) {
  %two = llvm.mlir.constant(2 : i32) : i32
  %four = llvm.mul %two, %two : i32
  %0 = llvm.add %i, %four overflow<nsw, nuw> : i32
  %1 = llvm.sdiv exact %0, %two : i32
  %2 = llvm.or disjoint %0, %1 : i32
  %3 = llvm.zext nneg %2 : i32 to i64
  %4 = llvm.trunc %3 overflow<nuw> : i64 to i8
  %5 = llvm.fmul %f, %f {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
  %6 = llvm.fcmp "uno" %5, %f : f32
  %7 = llvm.icmp "sle" %i, %two : i32
  %8 = llvm.select %6, %5, %f {fastmathFlags = #llvm.fastmath<fast>} : i1, f32
  %9 = llvm.fneg %8 : f32
  %10 = llvm.insertelement %i, %v[%i : i32] : vector<2xi32>
  %11 = llvm.shufflevector %v, %10 [3, -1, 0] : vector<2xi32>
  llvm.return
}

llvm.func @memory(%p: !llvm.ptr, %i: i32, %f: f32) {
  %0 = llvm.alloca %i x !llvm.struct<(i8, array<4 x i32>)> {alignment = 32 : i64} : (i32) -> !llvm.ptr
  %1 = llvm.getelementptr nuw %0[0, 1, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, array<4 x i32>)>
  %2 = llvm.load volatile %1 atomic syncscope("agent") acquire {alignment = 8 : i64} : !llvm.ptr -> i32
  llvm.store %2, %p : i32, !llvm.ptr
  %3 = llvm.atomicrmw fmaximum %p, %f monotonic : !llvm.ptr, f32
  %4 = llvm.atomicrmw uinc_wrap %p, %i release : !llvm.ptr, i32
  %5 = llvm.cmpxchg weak %p, %i, %2 acq_rel monotonic : !llvm.ptr, i32
  llvm.fence seq_cst
  llvm.return
}

llvm.func @calls(%p: !llvm.ptr, %i: i32) {
  %0 = llvm.call tail @printf(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  llvm.call fastcc %p(%0) ["deopt"(%i : i32)] : !llvm.ptr, (i32) -> ()
  %1 = llvm.inline_asm has_side_effects asm_dialect = intel "bswap $0", "=r,r" %i : (i32) -> i32
  llvm.return
}

llvm.func @intrinsics(%p: !llvm.ptr, %i: i32, %f: f32, %m: vector<4xi1>, ...) {
  llvm.intr.vastart %p : !llvm.ptr
  "llvm.intr.memcpy.inline"(%p, %p) <{len = 8 : i64, isVolatile = true}> : (!llvm.ptr, !llvm.ptr) -> ()
  %0 = "llvm.intr.sadd.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %1 = llvm.intr.sqrt(%f) {fastmathFlags = #llvm.fastmath<afn>} : (f32) -> f32
  %2 = llvm.call_intrinsic "llvm.ctpop"(%i) : (i32) -> i32
  %c = llvm.mlir.constant(true) : i1
  llvm.intr.assume %c ["align"(%p, %i : !llvm.ptr, i32)] : i1
  %3 = llvm.intr.masked.load %p, %m {alignment = 4 : i32, nontemporal} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  %4 = llvm.intr.matrix.transpose %3 {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> into vector<4xf32>
  llvm.intr.matrix.column.major.store %4, %p, <stride = %i> {isVolatile = 0 : i1, rows = 2 : i32, columns = 2 : i32}
    : vector<4xf32> to !llvm.ptr stride i32
  %5 = llvm.intr.experimental.constrained.fpext %f strict : f32 to f64
  %6 = llvm.intr.experimental.constrained.fptrunc %5 upward ignore : f64 to f32
  llvm.return
}
