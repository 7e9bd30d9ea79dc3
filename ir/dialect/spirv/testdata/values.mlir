module {
  spirv.func @constants() "None" {
    %false = spirv.Constant false
    %cst-7_si16 = spirv.Constant -7 : si16
    %cst200_ui8 = spirv.Constant 200 : ui8
    %cst_f16 = spirv.Constant 2.500000e+00 : f16
    %cst_vec_3xi32 = spirv.Constant dense<[1, 2, 3]> : vector<3xi32>
    %cst = spirv.Constant dense<1.000000e+00> : tensor<6xf32> : !spirv.array<2 x !spirv.array<3 x f32>>
    %cst_0 = spirv.Constant [dense<1> : vector<2xi8>, dense<2> : vector<2xi8>] : !spirv.array<2 x vector<2xi8>>
    %cst_1 = spirv.Constant dense<3.000000e+00> : !spirv.coopmatrix<8x4xf32, Subgroup, MatrixAcc>
    %cst_2 = spirv.Constant dense<[[1, 2], [3, 4]]> : !spirv.arm.tensor<2x2xi32>
    spirv.Return
  }
}

// -----
module {
  spirv.func @replicated() "None" {
    %0 = spirv.EXT.ConstantCompositeReplicate [4 : i32] : vector<3xi32>
    %1 = spirv.EXT.ConstantCompositeReplicate [dense<[1, 2]> : vector<2xi32>] : !spirv.array<3 x vector<2xi32>>
    %2 = spirv.EXT.ConstantCompositeReplicate [[1.000000e+00 : f32, 2.000000e+00 : f32]] : !spirv.array<4 x !spirv.array<2 x f32>>
    %3 = spirv.EXT.ConstantCompositeReplicate [9 : i32] : !spirv.array<4 x !spirv.array<2 x i32>>
    %4 = spirv.EXT.ConstantCompositeReplicate [9 : i32] : !spirv.arm.tensor<2x3xi32>
    spirv.Return
  }
}

// -----
module {
  spirv.func @memory(%arg0: !spirv.ptr<!spirv.struct<(i32, !spirv.array<4 x f32>)>, Workgroup>, %arg1: i32, %arg2: !spirv.ptr<i32, CrossWorkgroup>) "None" {
    %cst1_i32 = spirv.Constant 1 : i32
    %cst_f32 = spirv.Constant 1.000000e+00 : f32
    %0 = spirv.Variable init(%cst_f32) : !spirv.ptr<f32, Function>
    %1 = spirv.AccessChain %arg0[%cst1_i32, %arg1] : !spirv.ptr<!spirv.struct<(i32, !spirv.array<4 x f32>)>, Workgroup>, i32, i32 -> !spirv.ptr<f32, Workgroup>
    %2 = spirv.Load "Workgroup" %1 ["Volatile|Aligned", 4] : f32
    spirv.Store "Function" %0, %2 ["Nontemporal"] : f32
    spirv.CopyMemory  "Function" %0,  "Workgroup" %1 ["Aligned", 4],  ["Aligned", 8] : f32
    %3 = spirv.AtomicIAdd <Device> <Acquire> %arg2, %arg1 : !spirv.ptr<i32, CrossWorkgroup>
    %4 = spirv.PtrCastToGeneric %arg2 : !spirv.ptr<i32, CrossWorkgroup> to !spirv.ptr<i32, Generic>
    spirv.ControlBarrier <Workgroup>, <Device>, <Release|UniformMemory>
    spirv.Return
  }
}

// -----
module {
  spirv.func @numbers(%arg0: f32, %arg1: vector<2xf32>, %arg2: i32, %arg3: !spirv.matrix<2 x vector<3xf32>>, %arg4: vector<4xf32>) "None" {
    %0 = spirv.CompositeConstruct %arg1, %arg0 : (vector<2xf32>, f32) -> vector<3xf32>
    %1 = spirv.CompositeExtract %arg3[1 : i32, 2 : i32] : !spirv.matrix<2 x vector<3xf32>>
    %2 = spirv.CompositeInsert %arg0, %arg1[0 : i32] : f32 into vector<2xf32>
    %3 = spirv.VectorShuffle [3 : i32, -1 : i32] %arg1, %arg1 : vector<2xf32>, vector<2xf32> -> vector<2xf32>
    %4 = spirv.IAddCarry %arg2, %arg2 : !spirv.struct<(i32, i32)>
    %5 = spirv.GL.FClamp %arg0, %arg0, %1 : f32
    %6 = spirv.MatrixTimesVector %arg3, %arg1 : !spirv.matrix<2 x vector<3xf32>>, vector<2xf32> -> vector<3xf32>
    %7 = spirv.Bitcast %arg1 : vector<2xf32> to i64
    %8 = spirv.SDot %arg2, %arg2, <PackedVectorFormat4x8Bit> : i32 -> i32
    %9 = spirv.IsFinite %arg1 : vector<2xf32>
    %10 = spirv.INTEL.RoundFToTF32 %arg1 : vector<2xf32> to vector<2xf32>
    %11 = spirv.GL.PackSnorm4x8 %arg4 : vector<4xf32> -> i32
    %12 = spirv.GL.UnpackSnorm4x8 %arg2 : i32 -> vector<4xf32>
    spirv.Return
  }
}

// -----
module {
  spirv.func @groups(%arg0: i32, %arg1: vector<4xi32>, %arg2: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>, %arg3: vector<2xf32>) "None" {
    %cst4_i32 = spirv.Constant 4 : i32
    %0 = spirv.GroupNonUniformBitwiseOr <Subgroup> <ClusteredReduce> %arg0 cluster_size(%cst4_i32) : i32, i32 -> i32
    %1 = spirv.GroupNonUniformBallotFindLSB <Subgroup> %arg1 : vector<4xi32>, i32
    %2 = spirv.GroupNonUniformQuadSwap <Subgroup> %arg0 %cst4_i32 : i32, i32
    %3 = spirv.GroupUMax <Workgroup> <Reduce> %arg0 : i32
    %4 = spirv.ImageSampleExplicitLod %arg2, %arg3 ["Grad"], %arg3, %arg3 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>, vector<2xf32>, vector<2xf32>, vector<2xf32> -> vector<4xf32>
    spirv.Return
  }
}

// -----
module {
  spirv.func @types(!spirv.struct<node, (f32 [0, NonWritable], !spirv.ptr<!spirv.struct<node>, StorageBuffer> [8])>, !spirv.struct<(!spirv.matrix<2 x vector<2xf32>> [0, ColMajor, MatrixStride=16])>, !spirv.struct<()>, !spirv.array<2 x bf16, stride=2>, !spirv.arm.tensor<*xi1>, !spirv.arm.tensor<?x?xf16>) "None"
}

