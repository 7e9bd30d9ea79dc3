// builtin.module(convert-func-to-llvm{use-bare-ptr-memref-call-conv index-bitwidth=32})
func.func private @stays(memref<?xf32>)

func.func @pass_on(%m: memref<3xf32, strided<[2], offset: 1>, 4> {llvm.noalias}) -> memref<3xf32, strided<[2], offset: 1>, 4> {
  %r = call @pass_on(%m) : (memref<3xf32, strided<[2], offset: 1>, 4>) -> memref<3xf32, strided<[2], offset: 1>, 4>
  return %r : memref<3xf32, strided<[2], offset: 1>, 4>
}
