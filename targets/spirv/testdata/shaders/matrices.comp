#version 460
#pragma use_vulkan_memory_model
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
// Cooperative matrices, of fixed and of specialized size.
layout(local_size_x = 32) in;
layout(constant_id = 0) const uint depth = 16;
layout(binding = 0) coherent buffer Inputs { float16_t inputs[]; };
layout(binding = 1) writeonly buffer Outputs { float outputs[]; };

void main() {
    coopmat<float16_t, gl_ScopeSubgroup, 16, depth, gl_MatrixUseA> a;
    coopmat<float16_t, gl_ScopeSubgroup, depth, 8, gl_MatrixUseB> b;
    coopmat<float, gl_ScopeSubgroup, 16, 8, gl_MatrixUseAccumulator> sum =
        coopmat<float, gl_ScopeSubgroup, 16, 8, gl_MatrixUseAccumulator>(0.5);
    for (uint tile = 0; tile < 4; tile++) {
        coopMatLoad(a, inputs, tile * 256, 16, gl_CooperativeMatrixLayoutRowMajor);
        coopMatLoad(b, inputs, tile * 128, 8, gl_CooperativeMatrixLayoutColumnMajor);
        sum = coopMatMulAdd(a, b, sum);
    }
    for (int i = 0; i < sum.length(); i++) sum[i] = max(sum[i], 0);
    coopMatStore(-sum * 2.0, outputs, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
}
