package spirvx

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

const sample = `spirv.module Logical GLSL450 attributes {spirvx.exact_names} {
  spirvx.Capability(RayQueryKHR)
  spirvx.Source(GLSL, 450, "a.frag", "void main() {}\0A")
  spirv.SpecConstant @n = 4 : i32 attributes {spirvx.decorations = #spirvx.decorations<Name "n">}
  spirvx.SpecConstantOp @m(IMul, @n, const(2 : i32)) : i32
  spirvx.SpecConstant @wide(18446744073709551615 : i64) : i64
  spirvx.Variable @v(Private) {spirvx.decorations = #spirvx.decorations<Volatile, 99999 1 string "s">} : !spirv.ptr<!spirvx.Array<f32, @m>, Private>
  spirvx.Clspv.Kernel @k(@f, "f") {set = "NonSemantic.ClspvReflection.5"}
  spirv.func @f(%arg0: !spirvx.Sampler, %arg1: !spirvx.Image<f32, "2D", 0, 0, 0, 1, Unknown>, %arg2: i1) "None" {
    %0 = spirvx.mlir.referenceof(@m) : () -> i32
    %1 = spirvx.ImageFetch(%arg1, %0, Lod|ConstOffset %0 const(dense<1> : vector<2xi32>)) : (!spirvx.Image<f32, "2D", 0, 0, 0, 1, Unknown>, i32, i32) -> vector<4xf32>
    %2 = spirv.CompositeExtract %1[0 : i32] : vector<4xf32> attributes {spirvx.decorations = #spirvx.decorations<NonUniform>}
    %3 = spirvx.ExtInst(7, %2) {set = "Vendor.set"} : (f32) -> f32
    spirvx.mlir.raw(65000, 1, "text", f32, %3) : (f32) -> ()
    spirvx.SelectionMerge(label 1, Flatten)
    spirv.BranchConditional %arg2, ^bb1, ^bb2(%arg0 : !spirvx.Sampler)
  ^bb1:  // pred: ^bb0
    spirvx.TerminateInvocation
  ^bb2(%4: !spirvx.Sampler):  // pred: ^bb0
    spirvx.mlir.label(label 1)
    spirvx.Decorate(%4, BuiltIn Position) : (!spirvx.Sampler) -> ()
    spirv.Return
  }
  spirvx.EntryPoint(GLCompute, @f, "main", @v)
  spirvx.ExecutionMode(@f, LocalSize 1 2 3)
}
`

func parse(text string) (*ir.Operation, error) {
	return asm.Parse(ir.NewContext(Dialect), ir.NewSource("t.mlir", []byte(text)), asm.ParseOptions{NoImplicitModule: true})
}

func TestBothFormsReadBack(t *testing.T) {
	m, err := parse(sample)
	require.NoError(t, err)
	assert.Equal(t, sample, string(asm.Append(nil, m, asm.PrintOptions{})))

	m, err = parse(string(asm.Append(nil, m, asm.PrintOptions{Generic: true})))
	require.NoError(t, err)
	assert.Equal(t, sample, string(asm.Append(nil, m, asm.PrintOptions{})))
}

func TestExampleOfTheManualIsValid(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/spirv.md")
	require.NoError(t, err)
	_, example, _ := strings.Cut(string(manual), "```mlir")
	example, _, _ = strings.Cut(example, "```")
	_, err = parse(example)
	assert.NoError(t, err)
}

func TestTypesReadBack(t *testing.T) {
	for _, text := range []string{
		`!spirvx.Sampler`,
		`!spirvx.Struct<[Block]>`,
		`!spirvx.Struct<id "empty">`,
		`!spirvx.Array<f32, const(4 : i32) [ArrayStride 16]>`,
		`!spirvx.Function<none, (i32) -> f32>`,
		`!spirvx.Struct<id "node", i32, !spirv.ptr<!spirvx.Struct<id "node">, PhysicalStorageBuffer> [member 1 Name "next"]>`,
	} {
		typ, err := asm.ParseType(ir.NewContext(Dialect), text)
		require.NoError(t, err)
		assert.Equal(t, text, typ.String())
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"(RayQueryKHR)", "(Ray)", `unknown Capability: "Ray"`},
		{"(RayQueryKHR)", "", "lacks its operand 'Capability'"},
		{"(RayQueryKHR)", "(Shader, 1)", "has 2 operands, but takes only 1"},
		{"Capability(", "Capability @c(", "defines no id"},
		{"Capability(RayQueryKHR)", "TypeSampler @s", "is written as a type"},
		{"Capability(RayQueryKHR)", "Label @s", "blocks and branches of the spirv dialect"},
		{"Capability(RayQueryKHR)", "Nop {list = 1}", "attribute 'list' cannot be"},
		{"Capability(RayQueryKHR)", "Undef @u {list = [unit]}", "takes only 0"},
		{"Capability(RayQueryKHR)", "Name {list = [unit, \"n\"]}", "has 0 SSA operands"},
		{"LocalSize 1 2 3", "LocalSize 1 2", "lacks its operand 'z size'"},
		{"LocalSize 1 2 3", "LocalSize 1 2 @n", "must be a number of one word"},
		{"LocalSize 1 2 3", "LocalSize 1 2 4294967296", "does not fit 32 bits"},
		{"IMul, @n", "IMul, 3", "must be a value, a type, a symbol"},
		{"IMul, @n", "IMul, @gone", "refers to @gone"},
		{`"main"`, `"ma\00in"`, "free of zero bytes"},
		{"(@m) : () -> i32", "(@wide) : () -> i32", "@wide has type 'i64'"},
		{"ClspvReflection.5", "DebugPrintf", "is not in the set"},
		{` {set = "Vendor.set"}`, "", "needs the attribute 'set'"},
		{"raw(65000", "raw(70000", "does not fit 16 bits"},
		{"(label 1, Flatten)", "(@n, Flatten)", "must name its blocks by label"},
		{"(label 1, Flatten)", "(label 1, Flatten)\nspirvx.Nop", "just before a branch"},
		{"spirvx.mlir.label", "spirvx.Nop\nspirvx.mlir.label", "must begin its block"},
		{"<NonUniform>", "<Location>", "decoration Location lacks its operand"},
		{"Array<f32, @m>", "Array<f32>", "OpTypeArray lacks its operand 'Length'"},
		{"spirvx.exact_names", "spirvx.other", "cannot have the attribute 'spirvx.other'"},
	} {
		require.Contains(t, sample, c.from)
		_, err := parse(strings.Replace(sample, c.from, c.to, 1))
		assert.ErrorContains(t, err, c.want, c.to)
	}
}

func TestEveryInstructionHasItsOperation(t *testing.T) {
	for _, def := range spv.Core().Instructions {
		kind := CoreKind(uint16(def.Opcode))
		require.Equal(t, "spirvx."+def.Name[len("Op"):], kind.String())
		require.Equal(t, def.Opcode, kind.Number())
	}
	for _, set := range spv.ExtendedSets() {
		for _, def := range set.Instructions {
			kind := ExtendedKind(set.Name, def.Opcode)
			require.True(t, kind.IsExtended() && strings.HasSuffix(kind.String(), "."+def.Name), def.Name)
			require.Equal(t, def.Opcode, kind.Number())
		}
	}
	assert.Equal(t, KindNone, CoreKind(65000))
	assert.Equal(t, KindNone, ExtendedKind("Vendor.set", 1))
}

func TestLiteralKeepsItsWords(t *testing.T) {
	words := []uint32{0xFFFFFFFF, 0, 0x80000001}
	for n := 1; n <= len(words); n++ {
		assert.Equal(t, words[:n], AppendLiteral(nil, Literal(ir.NewContext(), words[:n]...)))
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := parse(text)
		if err != nil {
			return
		}
		printed := asm.Append(nil, m, asm.PrintOptions{})
		_, err = parse(string(printed))
		require.NoError(t, err, "%s", printed)
	})
}

func TestOnlyStructuresOutsideCyclesHaveAliases(t *testing.T) {
	const text = `!Light = !spirvx.Struct<f32 [Name "Light"]>
spirv.module Logical GLSL450 {
  spirvx.Undef @a : !spirvx.Struct<id "list", !Light, !spirvx.Struct<!spirv.ptr<!spirvx.Struct<id "list">, Generic>>>
}
`
	m, err := parse(text)
	require.NoError(t, err)
	assert.Equal(t, text, string(asm.Append(nil, m, asm.PrintOptions{})))
}

func TestOnlyNonSemanticInstructionsTakeMoreIDs(t *testing.T) {
	_, err := parse(`spirv.module Logical GLSL450 { spirvx.Shader100.DebugInfoNone @a("more") }`)
	assert.NoError(t, err)
	_, err = parse(`spirv.module Logical GLSL450 { spirvx.CL100.DebugInfoNone @a(f32) }`)
	assert.ErrorContains(t, err, "takes only 0")
}
