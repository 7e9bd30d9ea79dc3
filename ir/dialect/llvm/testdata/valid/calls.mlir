module {
  llvm.func @log(!llvm.ptr {llvm.noundef}, ...) -> (i32 {llvm.signext})
  llvm.func extern_weak fastcc @tick()
  llvm.func @unwinder(...) -> i32
  llvm.func internal hidden local_unnamed_addr @caller(%arg0: !llvm.ptr {llvm.byval = i64}, %arg1: i32) vscale_range(1, 8) attributes {no_inline, optimize_none, personality = @unwinder} {
    %0 = llvm.call @log(%arg0, %arg1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.noundef}, i32) -> (i32 {llvm.signext})
    llvm.call fastcc tail @tick() ["deopt"(%0, %arg1 : i32, i32), "empty"()] {no_unwind} : () -> ()
    %1 = llvm.call %arg0(%arg1) {fastmathFlags = #llvm.fastmath<afn>} : !llvm.ptr, (i32) -> f64
    %2 = llvm.call_intrinsic "llvm.fabs.f64"(%1) : (f64) -> f64
    %3 = llvm.icmp "eq" %0, %arg1 : i32
    llvm.intr.assume %3 ["align"(%arg0, %arg1 : !llvm.ptr, i32)] : i1
    llvm.inline_asm has_side_effects "nop", ""  : () -> ()
    %4 = llvm.inline_asm asm_dialect = intel "mov $0, $1", "=r,r" %arg1 : (i32) -> i32
    %5 = llvm.mlir.zero : !llvm.ptr
    %6 = llvm.mlir.zero : !llvm.array<0 x ptr>
    %7 = llvm.invoke %arg0(%arg1) to ^bb1(%arg1 : i32) unwind ^bb2 ["tag"(%4 : i32)] : !llvm.ptr, (i32) -> i8
  ^bb1(%8: i32):  // pred: ^bb0
    llvm.return
  ^bb2:  // pred: ^bb0
    %9 = llvm.landingpad cleanup (catch %5 : !llvm.ptr) (filter %6 : !llvm.array<0 x ptr>) : !llvm.struct<(ptr, i32)>
    llvm.resume %9 : !llvm.struct<(ptr, i32)>
  }
}

