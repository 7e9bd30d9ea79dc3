package spirv_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
)

// A fault is an edit that makes a valid sample invalid: every old becomes new, in the first sample that has it.
type fault struct{ old, new, want string }

var faults = []fault{
	// Modules, functions and graphs.
	{`"GLCompute" @main`, `"GLCompute" @id`, "function 'id' not found"},
	{`@main, @id`, `@main, @gain`, "@gain is not a spirv.GlobalVariable"},
	{`spirv.ExecutionMode @main "LocalSize", 8, 4, 1`, `spirv.EntryPoint "GLCompute" @main`, "already an entry point"},
	{`spirv.SpecConstant @on = true`, `"my.op"() : () -> ()`, "holds only spirv operations"},
	{`spirv.Store "Private"`, `"my.op"() : () -> () //`, "holds only spirv operations"},
	{`<Import>`, `<Export>`, "of type Import"},
	{`(i32) -> f32 "`, `(i32) -> (f32, f32) "`, "more than one result"},
	{`<Restrict>`, `<Flat>`, "'Aliased' or 'Restrict'"},
	{`<vector<3xi32>, Input>`, `<vector<3xi32>, Generic>`, "storage class cannot be 'Generic'"},
	{`initializer(@gain)`, `initializer(@main)`, "@main is not a spirv.SpecConstant"},
	{`addressof @level`, `addressof @gain`, "@gain is not a spirv.GlobalVariable"},
	{`addressof @level`, `addressof @half`, "result must have type '!spirv.ptr<f32, Output>'"},
	{`Call @weight`, `Call @none`, "callee function 'none' not found"},
	{`Call @weight`, `Call @main`, "has 1 argument(s), but the signature has 0"},
	{`Call @weight`, `Call @raw`, "argument #0 must have type"},
	{`{note =`, `{spirv.note =`, "unsupported 'spirv.note'"},
	{`{note =`, `{spirv.target_env =`, "must be a #spirv.target_env"},
	{`<(0, 0)>`, `<(0, 0), Uniform>`, "only to a scalar"},
	{`!spirv.arm.tensor<3x5xi8>`, `i8`, "only spirv.arm.tensor"},
	{`<2xi16>) attributes`, `<4xi16>) attributes`, "output #1 must have type"},

	// Constants.
	{`spec_id(3)`, `spec_id(-3)`, "SpecId cannot be negative"},
	{`@on = true`, `@on = "yes"`, "default value must be"},
	{`(@radius, @gain)`, `(@radius)`, "of 1 constituents"},
	{`(@radius, @gain)`, `(@gain, @gain)`, "@gain has type 'f32', not 'i32'"},
	{`@gains (@gain)`, `@gains (@on)`, "@on has type 'i1', not 'f32'"},
	{`(@gain) : vector<3xf32>`, `(@gain) : f32`, "must have a composite type"},
	{`referenceof @radius`, `referenceof @gain`, "@gain has type 'f32', not 'i32'"},
	{`spirv.mlir.referenceof @radius`, `spirv.Undef`, "operand #0 of the wrapped operation"},
	{`"spirv.ISub"`, `"spirv.GL.SMax"`, "cannot wrap"},
	{`tensor<6xf32>`, `tensor<5xf32>`, "does not make a constant"},
	{`dense<2> : vector<2xi8>`, `2 : i8`, "does not make a constant"},
	{`[4 : i32]`, `[4 : i64]`, "cannot fill"},

	// Control flow.
	{`[9, 1]`, `[0, 0]`, "cannot both be zero"},
	{`(%arg0: i32) -> i32`, `(%arg0: i32) -> f32`, "returned value #0 must have type 'f32'"},
	{`(%arg0: i64)`, `(%arg0: i64) -> i64`, "has 0 returned value(s)"},
	{`spirv.Branch ^bb1(%cst0_i32 : i32)`, `spirv.Kill`, "entry block must hold"},
	{`spirv.Branch ^bb1(%3 : i32)`, `spirv.Kill`, "must branch to the header"},
	{`spirv.mlir.merge %4 : i32`, `spirv.Kill`, "last block must hold"},
	{`spirv.Kill`, `spirv.mlir.merge`, "outside its last block"},
	{`^bb1(%arg1, %arg0 : f32, i32),`, `^bb1(%arg1 : f32),`, "has 1 operands"},
	{`spirv.ReturnValue %0 : i32`, `spirv.Unreachable`, "reachable block"},

	// Memory.
	{`init(%cst_f32) : !spirv.ptr<f32, Function>`, `init(%cst_f32) {binding} : !spirv.ptr<f32, Function>`, "'binding'"},
	{`spirv.Constant 1.000000e+00 : f32`, `spirv.Undef : f32`, "initializer must be a constant"},
	{`[%cst1_i32, %arg1]`, `[%arg1, %arg1]`, "must be an integer spirv.Constant"},
	{`(i32, !spirv.array<4 x f32>)`, `(i32)`, "index 1 out of bounds"},
	{`(i32, !spirv.array<4 x f32>)`, `(i32, f32)`, "not a composite"},
	{`!spirv.array<4 x f32>)`, `!spirv.array<4 x f16>)`, "result must have type"},
	{`["Volatile|Aligned", 4]`, `{alignment = 4 : i32}`, "is not 'Aligned'"},
	{`<Release|`, `<Release|Acquire|`, "at most one memory ordering"},
	{`<i32, Generic>`, `<i32, Input>`, "storage class Generic"},
	{`<i32, Generic>`, `<i8, Generic>`, "keep the pointee type"},

	// Values.
	{`f32) -> vector<3xf32>`, `f32) -> vector<4xf32>`, "of 3 components"},
	{`[1 : i32, 2 : i32]`, `[1 : i32, 3 : i32]`, "index 3 out of bounds"},
	{`[0 : i32] : f32 into`, `[0 : i32, 0 : i32] : f32 into`, "not a composite"},
	{`[3 : i32, -1 : i32]`, `[4 : i32, -1 : i32]`, "component 4 must be below 4"},
	{`[3 : i32, -1 : i32]`, `[3 : i32]`, "of 1 components"},
	{`!spirv.matrix<2 x vector<3xf32>>`, `!spirv.matrix<3 x vector<3xf32>>`, "3 columns by 2 rows"},
	{`to i64`, `to i32`, "cannot cast 64 bits to 32"},
	{`to i64`, `to vector<2xf32>`, "must be different"},
	{`, <PackedVectorFormat4x8Bit>`, ``, "needs a packed vector format"},
	{`i32 -> i32` + "\n    %9", `i32 -> i16` + "\n    %9", "is narrower"},

	// Groups and images.
	{`<v1.5, [Kernel]`, `<v1.4, [Kernel]`, "id must be a constant"},
	{`UMax <Workgroup>`, `UMax <Device>`, "execution scope"},
	{`Constant 4 : i32`, `Constant 6 : i32`, "power of two"},
	{` cluster_size(%cst4_i32) : i32, i32`, ` : i32`, "needs a cluster size"},
	{`["Grad"]`, `["Bias|Grad"]`, "cannot have the image operand Bias"},
	{`["Grad"]`, `["Lod|Grad"]`, "both Lod and Grad"},
	{`["Grad"]`, `["Lod"]`, "1 floating-point component"},
	{`NonArrayed`, `Arrayed`, "1 floating-point component"},
}

func (f fault) apply(t *testing.T, modules []string) string {
	for _, text := range modules {
		if strings.Contains(text, f.old) {
			return strings.ReplaceAll(text, f.old, f.new)
		}
	}
	require.Fail(t, "no sample has the text", f.old)
	return ""
}

func TestFaults(t *testing.T) {
	modules := samples(t)
	for _, f := range faults {
		_, err := load(f.apply(t, modules))
		assert.ErrorContains(t, err, f.want, "%s => %s", f.old, f.new)
	}
}

func TestTheReferenceRefusesEveryFault(t *testing.T) {
	modules := samples(t)
	var inputs []string
	for _, f := range faults {
		inputs = append(inputs, f.apply(t, modules))
	}
	output := llvmtool.Run(t, strings.Join(inputs, "\n"+splitMarker), "mlir-opt",
		"--split-input-file", "--allow-unregistered-dialect", "--verify-diagnostics=only-expected")
	printed := strings.Split(output, splitMarker)
	require.Len(t, printed, len(faults))
	for i, f := range faults {
		assert.Empty(t, strings.TrimSpace(printed[i]), "%s => %s", f.old, f.new)
	}
}
