spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.SpecConstant @n spec_id(0) = 4 : i32
  spirvx.SpecConstantOp @twice(IMul, @n, const(2 : i32)) : i32
  spirv.GlobalVariable @table : !spirv.ptr<!spirvx.Array<f32, @twice>, Private>
  spirv.func @main() "None" {
    %0 = spirv.Constant 1.0 : f32
    %1 = spirvx.DPdx(%0) {spirvx.decorations = #spirvx.decorations<RelaxedPrecision>} : (f32) -> f32
    spirvx.Kill
  }
  spirv.EntryPoint "Fragment" @main
}
