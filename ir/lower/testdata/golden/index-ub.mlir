// builtin.module(convert-index-to-llvm{index-bitwidth=32},convert-ub-to-llvm)
func.func @arithmetic(%a: index, %b: index, %narrow: i8, %wide: i64) {
  %0 = index.ceildivs %a, %b
  %1 = index.ceildivu %0, %b
  %2 = index.floordivs %1, %b
  %3 = index.casts %narrow : i8 to index
  %4 = index.castu %2 : index to i64
  %5 = index.casts %wide : i64 to index
  %6 = index.castu %5 : index to i32
  %7 = index.sizeof
  %8 = index.constant 0x100000005
  %9 = index.maxu %7, %8
  %10 = index.cmp ule(%9, %3)
  %11 = index.bool.constant true
  %12 = ub.poison : vector<2x3xindex>
  %13 = ub.poison : tensor<f32>
  "other.use"(%4, %6, %9, %10, %12) : (i64, i32, index, i1, vector<2x3xindex>) -> ()
  ub.unreachable
}
