#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
#group = #llvm.access_group<id = distinct[2]<>>
llvm.func @use(!llvm.ptr)
llvm.func @frame(%n: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %fixed = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %varying = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.store %varying, %fixed {alias_scopes = [#scope]} : !llvm.ptr, !llvm.ptr
  llvm.return
}
llvm.func @copied(%p: !llvm.ptr {llvm.byval = !llvm.struct<(i8, f64, array<3 x i24>)>}) {
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @apart(%to: !llvm.ptr {llvm.noalias}, %from: !llvm.ptr) {
  %v = llvm.load %from : !llvm.ptr -> i8
  %next = llvm.getelementptr %to[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %v, %next : i8, !llvm.ptr
  llvm.return
}
llvm.func @jumps() attributes {passthrough = ["returns_twice"]} {
  llvm.return
}
llvm.func @main(%n: i32, %p: !llvm.ptr, %q: !llvm.ptr) {
  llvm.call @frame(%n) : (i32) -> ()
  llvm.call @copied(%p) : (!llvm.ptr) -> ()
  llvm.call @apart(%p, %q) {access_groups = [#group]} : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.call @jumps() : () -> ()
  llvm.return
}
