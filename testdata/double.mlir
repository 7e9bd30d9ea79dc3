// A Vulkan compute shader that doubles each number in a buffer.
!buffer = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @numbers bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %id_address = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %id = spirv.Load "Input" %id_address : vector<3xi32>
    %index = spirv.CompositeExtract %id[0 : i32] : vector<3xi32>
    %numbers = spirv.mlir.addressof @numbers : !buffer
    %member = spirv.Constant 0 : i32
    %address = spirv.AccessChain %numbers[%member, %index] : !buffer, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %number = spirv.Load "StorageBuffer" %address : f32
    %doubled = spirv.FAdd %number, %number : f32
    spirv.Store "StorageBuffer" %address, %doubled : f32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 64, 1, 1
}
