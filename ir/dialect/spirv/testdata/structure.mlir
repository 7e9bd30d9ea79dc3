module {
  spirv.module @blur Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], [SPV_KHR_storage_buffer_storage_class]> attributes {note = "x"} {
    spirv.SpecConstant @radius spec_id(3) = 5 : i32
    spirv.SpecConstant @gain = 5.000000e-01 : f32
    spirv.SpecConstant @on = true
    spirv.SpecConstantComposite @pair (@radius, @gain) : !spirv.struct<(i32, f32)>
    spirv.EXT.SpecConstantCompositeReplicate @gains (@gain) : vector<3xf32>
    spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
    spirv.GlobalVariable @pixels bind(1, 2) {aliased} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
    spirv.GlobalVariable @half {binding = 4 : i32, location = 1 : i32} : !spirv.ptr<f32, Output>
    spirv.GlobalVariable @level initializer(@gain) : !spirv.ptr<f32, Private>
    spirv.func @weight(i32) -> f32 "Pure|Const" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "w", linkage_type = <Import>>}
    spirv.func @raw(%arg0: !spirv.ptr<i32, PhysicalStorageBuffer> {spirv.decoration = #spirv.decoration<Restrict>}) "Inline" {
      spirv.Return
    }
    spirv.func @main() "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 4, 1]>} {
      %0 = spirv.mlir.referenceof @radius : i32
      %cst1_i32 = spirv.Constant 1 : i32
      %1 = spirv.SpecConstantOperation wraps "spirv.ISub"(%0, %cst1_i32) : (i32, i32) -> i32
      %2 = spirv.FunctionCall @weight(%1) : (i32) -> f32
      %level_addr = spirv.mlir.addressof @level : !spirv.ptr<f32, Private>
      spirv.Store "Private" %level_addr, %2 : f32
      spirv.Return
    }
    spirv.EntryPoint "GLCompute" @main, @id, @half
    spirv.ExecutionMode @main "LocalSize", 8, 4, 1
  }
}

// -----
module {
  spirv.module Logical Vulkan {
    spirv.GlobalVariable @in bind(0, 0) : !spirv.ptr<!spirv.arm.tensor<3x5xi8>, UniformConstant>
    spirv.ARM.GraphEntryPoint @net, @in
    spirv.ARM.Graph @net(%arg0: !spirv.arm.tensor<3x5xi8> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>}) -> (!spirv.arm.tensor<3x5xi8> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>}, !spirv.arm.tensor<2xi16>) attributes {entry_point = true} {
      %0 = spirv.ARM.GraphConstant {graph_constant_id = 7 : i32} : !spirv.arm.tensor<2xi16>
      spirv.ARM.GraphOutputs %arg0, %0 : !spirv.arm.tensor<3x5xi8>, !spirv.arm.tensor<2xi16>
    }
  }
}

// -----
module {
  spirv.module Physical64 OpenCL attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Kernel], []>, api=OpenCL, Intel:IntegratedGPU:77, #spirv.resource_limits<subgroup_size = 16>>} {
    spirv.func @f(%arg0: i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(2, 3), Uniform>}) "None" {
      %0 = spirv.GroupNonUniformBroadcast <Subgroup> %arg0, %arg0 : i32, i32
      spirv.Return
    }
  }
}

