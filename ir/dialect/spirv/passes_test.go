package spirv_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/pass"
)

// runOnModule runs a pass on a module with a body, whose target offers vce, and returns the text.
func runOnModule(t *testing.T, p *pass.Pass, vce, body string) (string, error) {
	t.Helper()
	text := "spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<" + vce +
		">, #spirv.resource_limits<>>} {\n" + body + "\n}"
	source := ir.NewSource("test", []byte(text))
	module, err := asm.Parse(ir.NewContext(spirv.Dialect), source, asm.ParseOptions{NoImplicitModule: true})
	require.NoError(t, err)
	m := pass.NewManager(pass.Any)
	require.NoError(t, m.Add(p))
	if err := m.Run(t.Context(), module); err != nil {
		return "", err
	}
	return string(asm.Append(nil, module, asm.PrintOptions{})), nil
}

func function(params, body string) string {
	return "spirv.func @f(" + params + `) "None" {` + "\n" + body + "\nspirv.Return\n}"
}

var (
	ballot      = function("%p: i1", "%0 = spirv.GroupNonUniformBallot <Subgroup> %p : vector<4xi32>")
	narrowBlock = "spirv.GlobalVariable @v : !spirv.ptr<!spirv.struct<(i8, f16, f64)>, StorageBuffer>"
)

func TestUpdateVCE(t *testing.T) {
	for _, c := range []struct{ name, offered, body, want string }{
		{"unused offers", "v1.6, [Shader, Int64], [SPV_KHR_multiview]", "", "v1.0, [Shader, Matrix], []"},
		{"implied offer", "v1.0, [Geometry], []", "", "v1.0, [Shader, Matrix], []"},
		{"operation", "v1.5, [Shader, GroupNonUniformBallot], []", ballot,
			"v1.3, [GroupNonUniformBallot, Shader, GroupNonUniform, Matrix], []"},
		{"enum", "v1.5, [Shader, VulkanMemoryModel], []", function("", "spirv.MemoryBarrier <QueueFamily>, <None>"),
			"v1.5, [VulkanMemoryModel, Shader, Matrix], []"},
		{"signature", "v1.0, [Shader, Int16], []", function("%a: vector<2xi16>", ""), "v1.0, [Int16, Shader, Matrix], []"},
		{"select", "v1.6, [Shader], []",
			function("%p: i1, %a: vector<2xf32>", "%0 = spirv.Select %p, %a, %a : i1, vector<2xf32>"), "v1.4, [Shader, Matrix], []"},
		{"storage", "v1.5, [Shader, Float64, StorageBuffer8BitAccess, StorageBuffer16BitAccess], []", narrowBlock,
			"v1.0, [StorageBuffer8BitAccess, StorageBuffer16BitAccess, Float64, Shader, Matrix], " +
				"[SPV_KHR_8bit_storage, SPV_KHR_16bit_storage, SPV_KHR_storage_buffer_storage_class]"},
		{"recursive type", "v1.0, [Shader, Int8], []",
			"spirv.GlobalVariable @v : !spirv.ptr<!spirv.struct<n, (i8, !spirv.ptr<!spirv.struct<n>, Private>)>, Private>",
			"v1.0, [Int8, Shader, Matrix], []"},
	} {
		text, err := runOnModule(t, spirv.UpdateVCE(), c.offered, c.body)
		require.NoError(t, err, c.name)
		assert.Contains(t, text, "requires #spirv.vce<"+c.want+">", c.name)
	}
}

func TestUpdateVCESaysWhatTheTargetLacks(t *testing.T) {
	for _, c := range []struct{ offered, body, want string }{
		{"v1.2, [Shader, GroupNonUniformBallot], []", ballot, "test:3:6: error: 'spirv.GroupNonUniformBallot' requires min version v1.3"},
		{"v1.3, [Shader], []", ballot, "at least one capability in [GroupNonUniformBallot]"},
		{"v1.3, [Shader], []", narrowBlock, "at least one extension in [SPV_KHR_8bit_storage]"},
	} {
		_, err := runOnModule(t, spirv.UpdateVCE(), c.offered, c.body)
		assert.ErrorContains(t, err, c.want)
	}
}

func kernel(params, body string) string {
	return "spirv.func @k(" + params + `) "None" attributes {spirv.entry_point_abi = ` +
		"#spirv.entry_point_abi<workgroup_size = [4, 2, 1], subgroup_size = 16>} {\n" + body + "\nspirv.Return\n}"
}

const (
	bound       = " {spirv.interface_var_abi = #spirv.interface_var_abi<(2, 3)>}"
	boundScalar = " {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), Uniform>}"
)

func buffer(members string) string {
	return "%b: !spirv.ptr<!spirv.struct<(" + members + ")>, StorageBuffer>" + bound
}

func TestLowerABIAttrs(t *testing.T) {
	body := `spirv.GlobalVariable @id built_in("WorkgroupId") : !spirv.ptr<vector<3xi32>, Input>` + "\n" +
		function("", "%id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>") + "\n" +
		kernel("%n: i32"+boundScalar+", "+buffer("i8, vector<3xf32>, !spirv.struct<(f64, i16)>, !spirv.rtarray<vector<2xf16>>"),
			"%0 = spirv.IAdd %n, %n : i32\nspirv.FunctionCall @f() : () -> ()")
	text, err := runOnModule(t, spirv.LowerABIAttrs(), "v1.3, [Shader], []", body)
	require.NoError(t, err)
	for _, want := range []string{
		"@k_arg_0 bind(0, 1) : !spirv.ptr<!spirv.struct<(i32 [0])>, Uniform>",
		"@k_arg_1 bind(2, 3) : !spirv.ptr<!spirv.struct<(i8 [0], vector<3xf32> [16], !spirv.struct<(f64 [0], i16 [8])> [32], " +
			"!spirv.rtarray<vector<2xf16>, stride=4> [48])>, StorageBuffer>",
		`@k() "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<subgroup_size = 16>}`,
		"%1 = spirv.Load \"Uniform\" %0 : i32\n",
		"spirv.IAdd %1, %1",
		"spirv.EntryPoint \"GLCompute\" @k, @id\n  spirv.ExecutionMode @k \"LocalSize\", 4, 2, 1\n}",
	} {
		assert.Contains(t, text, want)
	}

	text, err = runOnModule(t, spirv.LowerABIAttrs(), "v1.4, [Kernel, SubgroupDispatch], []", body)
	require.NoError(t, err)
	assert.Contains(t, text, `spirv.EntryPoint "Kernel" @k, @k_arg_0, @k_arg_1, @id`)
	assert.Contains(t, text, `spirv.ExecutionMode @k "SubgroupSize", 16`)
	assert.NotContains(t, text, "entry_point_abi")
}

func TestLowerABIAttrsRefuses(t *testing.T) {
	for body, want := range map[string]string{
		function("%n: i32"+boundScalar, ""):                                   "no entry point",
		kernel("%n: i32"+boundScalar+", %m: i32", ""):                         "argument 1 has no",
		kernel("%n: i32"+bound, ""):                                           "needs a storage class",
		kernel("%p: !spirv.ptr<f32, Uniform>"+bound, ""):                      "pointer to a structure",
		kernel(buffer("!spirv.rtarray<f32>, f32"), ""):                        "only be last",
		kernel(buffer("!spirv.ptr<f32, Uniform>"), ""):                        "has no layout",
		kernel(buffer("!spirv.array<2000000000 x f64>"), ""):                  "4 GiB",
		"spirv.SpecConstant @k_arg_0 = 1 : i32\n" + kernel(buffer("f32"), ""): "is taken",
	} {
		_, err := runOnModule(t, spirv.LowerABIAttrs(), "v1.3, [Shader], []", body)
		assert.ErrorContains(t, err, want)
	}
	_, err := runOnModule(t, spirv.LowerABIAttrs(), "v1.3, [Int8], []", kernel("", ""))
	assert.ErrorContains(t, err, "neither Shader nor Kernel")
}
