// RUN: mlir-translate --no-implicit-module --serialize-spirv %s -o %t.spv
// RUN: mlir-translate --deserialize-spirv %t.spv | FileCheck %s
// RUN: mlir-translate --no-implicit-module --test-spirv-roundtrip %s | FileCheck %s

// CHECK: spirv.module Logical GLSL450
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  // CHECK: spirv.func @square(%[[X:.+]]: f32) -> f32
  spirv.func @square(%x: f32) -> f32 "None" {
    // CHECK-NEXT: spirv.FMul %[[X]], %[[X]] : f32
    %y = spirv.FMul %x, %x : f32
    spirv.ReturnValue %y : f32
  }
}
