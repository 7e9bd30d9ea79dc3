llvm.func @pointers(
  !llvm.ptr {llvm.sret = !llvm.struct<"pair", (i32, i32)>, llvm.noalias, llvm.align = 8},
  !llvm.ptr {llvm.byval = i64, llvm.alignstack = 16}, !llvm.ptr {llvm.byref = i8, llvm.nonnull},
  !llvm.ptr {llvm.nocapture, llvm.readonly, llvm.dereferenceable = 4, llvm.nofree},
  !llvm.ptr {llvm.writeonly, llvm.dereferenceable_or_null = 2, llvm.allocptr},
  !llvm.ptr {llvm.nest}, !llvm.ptr {llvm.readnone}, !llvm.ptr {llvm.inalloca = i16})

llvm.func @integers(
  i8 {llvm.range = #llvm.constant_range<i8, -1, -1>, llvm.signext, llvm.returned},
  i128 {llvm.range = #llvm.constant_range<i128, 1, 36893488147419103232>, llvm.inreg, llvm.allocalign})
  -> (i8 {llvm.noundef, llvm.range = #llvm.constant_range<i8, -3, 4>})

llvm.func @variadic(i8, ...) -> i8
llvm.func @personality(...) -> i32

llvm.func @calls(%p: !llvm.ptr, %x: i8) attributes {personality = @personality} {
  %0 = llvm.call @variadic(%x, %x) vararg(!llvm.func<i8 (i8, ...)>) {convergent, no_unwind, no_inline}
    : (i8, i8 {llvm.zeroext}) -> (i8 {llvm.signext})
  llvm.call %p() {will_return, always_inline, inline_hint, memory_effects = #llvm.memory_effects<other = none,
    argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>}
    : !llvm.ptr, () -> ()
  llvm.call %p(%p) : !llvm.ptr, (!llvm.ptr {llvm.byval = i32}) -> ()
  "llvm.intr.memset.inline"(%p, %x) <{len = 4 : i64, isVolatile = false,
    arg_attrs = [{llvm.align = 4}, {llvm.noundef}]}> : (!llvm.ptr, i8) -> ()
  %1 = llvm.call_intrinsic "llvm.bitreverse"(%x) : (i8 {llvm.noundef}) -> (i8 {llvm.noundef})
  %2 = llvm.inline_asm operand_attrs = [{}, {elementtype = i32}] "a", "=r,r,*m" %x, %p : (i8, !llvm.ptr) -> i32
  llvm.inline_asm operand_attrs = [{}, {elementtype = i32}] "b", "=*m,r,~{memory}" %p, %x : (!llvm.ptr, i8) -> ()
  llvm.invoke %p(%x) to ^done unwind ^pad {branch_weights = array<i32: 9, 1>} : !llvm.ptr, (i8 {llvm.signext}) -> ()
^pad:
  %3 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.switch %x : i8, ^done [1: ^done] {branch_weights = array<i32: 2, 3>}
^done:
  llvm.return
}
