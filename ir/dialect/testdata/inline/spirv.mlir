spirv.module Logical GLSL450 {
  spirv.func @choose(%c: i1, %a: i32, %b: i32) -> i32 "None" {
    spirv.BranchConditional %c, ^first, ^second
  ^first:
    spirv.ReturnValue %a : i32
  ^second:
    %sum = spirv.IAdd %a, %b : i32
    spirv.ReturnValue %sum : i32
  }
  spirv.func @leave_early(%c: i1) "None" {
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^leave, ^end
    ^leave:
      spirv.Return
    ^end:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.func @main(%c: i1, %a: i32, %b: i32) -> i32 "None" {
    spirv.FunctionCall @leave_early(%c) : (i1) -> ()
    %r = spirv.FunctionCall @choose(%c, %a, %b) : (i1, i32, i32) -> i32
    spirv.ReturnValue %r : i32
  }
}
