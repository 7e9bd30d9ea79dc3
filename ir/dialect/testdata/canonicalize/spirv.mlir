!v = vector<2xi32>
func.func @integers(%x: i32, %byte: i8) {
  %m7 = spirv.Constant -7 : i32
  %c3 = spirv.Constant 3 : i32
  %c12 = spirv.Constant 12 : i32
  %mask = spirv.Constant 255 : i32
  %least = spirv.Constant -2147483648 : i32
  %m1 = spirv.Constant -1 : i32
  %0 = spirv.SMod %m7, %c3 : i32
  %1 = spirv.SRem %m7, %c3 : i32
  %2 = spirv.SDiv %least, %m1 : i32
  %3 = spirv.ShiftLeftLogical %c3, %mask : i32, i32
  %inner = spirv.UMod %x, %c12 : i32
  %4 = spirv.UMod %inner, %c3 : i32
  %wide = spirv.UConvert %byte : i8 to i32
  %5 = spirv.BitwiseAnd %wide, %mask : i32
  %same = spirv.IEqual %x, %c3 : i32
  %6 = spirv.LogicalNot %same : i1
  %7 = spirv.SMulExtended %least, %c3 : !spirv.struct<(i32, i32)>
  "x.use"(%0, %1, %2, %3, %4, %5, %6, %7) : (i32, i32, i32, i32, i32, i32, i1, !spirv.struct<(i32, i32)>) -> ()
  return
}
func.func @vectors() -> (!v, i32) {
  %a = spirv.Constant dense<[1, -8]> : !v
  %b = spirv.Constant dense<[4, 2]> : !v
  %less = spirv.ULessThan %a, %b : !v
  %least = spirv.Select %less, %a, %b : vector<2xi1>, !v
  %last = spirv.CompositeExtract %a[1 : i32] : !v
  return %least, %last : !v, i32
}
func.func @selection(%c: i1, %p: !spirv.ptr<f32, Function>, %x: f32, %y: f32) {
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^yes, ^no
  ^no:
    spirv.Store "Function" %p, %y : f32
    spirv.Branch ^end
  ^yes:
    spirv.Store "Function" %p, %x : f32
    spirv.Branch ^end
  ^end:
    spirv.mlir.merge
  }
  return
}
func.func @poison(%x: i32) -> i32 {
  %p = ub.poison : i32
  %r = spirv.IMul %x, %p : i32
  return %r : i32
}
