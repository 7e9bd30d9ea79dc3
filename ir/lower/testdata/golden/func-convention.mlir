// builtin.module(convert-func-to-llvm)
func.func private @from_c(memref<?xf32> {llvm.noalias}, i8 {llvm.signext}) -> memref<f32> attributes {llvm.emit_c_interface}
func.func private @pure(complex<f32>, ui8, f8E5M2, vector<2x[4]xindex>) attributes {llvm.readnone, llvm.linkage = #llvm.linkage<extern_weak>}
func.func private @variadic(!llvm.struct<"list", (index, array<0 x struct<"list">>)>) attributes {func.varargs = true}
func.func private @stays(tensor<f32>)

func.func @for_c(%u: memref<*xf32>, %n: index) -> (memref<*xf32>, index) attributes {llvm.emit_c_interface} {
  %f = constant @for_c : (memref<*xf32>, index) -> (memref<*xf32>, index)
  %g = "other.hide"(%f) : ((memref<*xf32>, index) -> (memref<*xf32>, index)) -> ((index) -> index)
  %m = call_indirect %g(%n) : (index) -> index
  %r:2 = call @for_c(%u, %m) {no_inline} : (memref<*xf32>, index) -> (memref<*xf32>, index)
  "other.use"(%u) : (memref<*xf32>) -> ()
  return %r#0, %r#1 : memref<*xf32>, index
}
