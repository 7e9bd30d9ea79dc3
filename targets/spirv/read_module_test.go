package spirv

import (
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/spirv/internal/spvtest"
)

// declaring returns a binary with the given instructions among its declarations, and body in its function %main.
func declaring(t *testing.T, declarations, body string) []byte {
	return spvtest.Assemble(t, 5, `Capability Capability.Shader; MemoryModel AddressingModel.Logical MemoryModel.GLSL450
		TypeVoid %void; TypeBool %bool; TypeInt %u32 32 0; TypeInt %s32 32 1; TypeFloat %f32 32; TypeVector %v2 %f32 2
		Constant %u32 %u0 0; Constant %u32 %u2 2; Constant %s32 %s2 2; Constant %f32 %one 0x3f800000;`+declarations+`
		TypeFunction %fn %void; Function %void %main 0 %fn; Label %entry;`+body+`; Return; FunctionEnd`)
}

// variableOf declares the variable @v, of the type %t.
const variableOf = `; Name %v "v"; TypePointer %p StorageClass.Private %t; Variable %p %v StorageClass.Private;`

func TestReadDeclarations(t *testing.T) {
	for _, c := range []struct {
		name, declarations, body string
		want                     string // the parts of the text, with " ... " between them
		extended                 bool
	}{
		{"array", `Decorate %t Decoration.ArrayStride 8; TypeArray %t %v2 %u2` + variableOf, "",
			"!spirv.array<2 x vector<2xf32>, stride=8>", false},
		{"array of signed length", `TypeArray %t %f32 %s2` + variableOf, "", "!spirvx.", true},
		{"array of specialized length", `Name %n "n"; SpecConstant %u32 %n 3; TypeArray %t %f32 %n` + variableOf, "",
			"spirv.SpecConstant @n = 3 : i32 ... !spirvx. ... @n", true},
		{"pointer to a long vector", `TypeVector %t %f32 8` + variableOf, "", "spirvx.Variable ... vector<8xf32>", true},
		{"sampler", `TypeSampler %t` + variableOf, "", "spirv.GlobalVariable @v : !spirv.ptr<!spirvx.", true},
		{"structure", `Name %t "S<int>"; MemberDecorate %t 0 Decoration.ColMajor; MemberDecorate %t 0 Decoration.Offset 4
			MemberDecorate %t 0 Decoration.MatrixStride 8; TypeMatrix %m %v2 2; TypeStruct %t %m` + variableOf, "",
			"<S_int_, (!spirv.matrix<2 x vector<2xf32>> [4, MatrixStride=8, ColMajor])>", false},
		{"structure with some offsets", `MemberDecorate %t 1 Decoration.Offset 4; TypeStruct %t %f32 %f32` + variableOf, "",
			"!spirvx. ... Offset", true},
		{"structures of one name", `Name %s "S"; Name %t "S"; TypeStruct %s %f32; TypeStruct %t %s` + variableOf, "",
			"!spirv.struct<S_1, (!spirv.struct<S, (f32)>)>", false},
		{"pointer to a part of a block", `TypeStruct %s %f32; TypePointer %q StorageClass.Uniform %s
			Variable %q %w StorageClass.Uniform`, "", "spirvx.Variable", true},
		{"linked list", `Name %s "Node"; Decorate %s Decoration.Block; TypeForwardPointer %t StorageClass.PhysicalStorageBuffer
			TypeStruct %s %t; TypePointer %t StorageClass.PhysicalStorageBuffer %s` + variableOf, "",
			"!spirv.struct<Node, (!spirv.ptr<!spirv.struct<Node>, PhysicalStorageBuffer>), Block>", false},
		{"types of one shape", `TypeStruct %a %f32; TypeStruct %b %f32; Undef %a %x`, "CopyLogical %b %y %x",
			"spirv_type_ ... CopyLogical", true},
		{"group", `Decorate %g Decoration.Flat; DecorationGroup %g; GroupDecorate %g %v; TypeVector %t %f32 3` + variableOf,
			"", "@v {flat}", false},
		{"group that a parameter needs", `Decorate %g Decoration.Constant; DecorationGroup %g; GroupDecorate %g %x
			TypeFunction %ft %void %u32; Function %void %f 0 %ft; FunctionParameter %u32 %x; Label %l; Return; FunctionEnd;`,
			"", "spirvx.DecorationGroup ... Constant ... spirvx.GroupDecorate", true},
		{"decorations of both kinds", `Decorate %v Decoration.Location 1; Decorate %v Decoration.Centroid
			TypeVector %t %f32 3` + variableOf, "", "location = 1 : i32 ... Centroid", true},
		{"variables of one name", `Name %w "v"; TypeVector %t %f32 3` + variableOf + `Variable %p %w StorageClass.Private`, "",
			"GlobalVariable @v : ... GlobalVariable @v_1 :", false},
		{"initializer", `TypePointer %p StorageClass.Private %f32; Variable %p %v StorageClass.Private %one`, "",
			"spirvx.Variable ... 1.0", true},
		{"constant array", `ConstantNull %v2 %z; ConstantComposite %v2 %o %one %one; TypeArray %t %v2 %u2
			ConstantComposite %t %c %z %o`, "CompositeExtract %v2 %x %c 1",
			"spirv.Constant [dense<0.000000e+00> : vector<2xf32>, dense<1.000000e+00> : vector<2xf32>]", false},
		{"constant matrix with a gap", `Undef %v2 %z; TypeMatrix %t %v2 2; ConstantComposite %t %c %z %z`,
			"CompositeExtract %v2 %x %c 1", "spirvx.Undef ... spirvx.ConstantComposite ... spirvx.mlir.referenceof", true},
		{"expression", `Name %n "n"; Decorate %n Decoration.SpecId 7; SpecConstant %u32 %n 3; SpecConstantOp %u32 %e 128 %n %u2`,
			"IMul %u32 %x %e %e", `@n spec_id(7) = 3 ... spirv.SpecConstantOperation wraps "spirv.IAdd"`, false},
		{"unused expression", `SpecConstant %u32 %n 3; SpecConstantOp %u32 %e 128 %n %u2`, "", "spirvx.SpecConstantOp", true},
		{"expression that a type needs", `SpecConstant %u32 %n 3; SpecConstantOp %u32 %d 128 %n %u2
			SpecConstantOp %u32 %e 128 %d %u2; TypeArray %t %f32 %d` + variableOf, "IMul %u32 %x %e %e",
			"spirvx.SpecConstantOp ... spirvx.SpecConstantOp ... spirvx.mlir.referenceof", true},
		{"entry point", `EntryPoint ExecutionModel.GLCompute %main "go"; ExecutionMode %main ExecutionMode.LocalSize 8 4 1
			Name %main "other"; Name %w "go"; SpecConstantTrue %bool %w`, "",
			`SpecConstant @go_1 ... spirv.EntryPoint "GLCompute" @go ... @go "LocalSize", 8, 4, 1`, false},
		{"function with two entry points", `EntryPoint ExecutionModel.GLCompute %main "a"
			EntryPoint ExecutionModel.GLCompute %main "b"; ExecutionModeId %main ExecutionMode.LocalSizeId %u2 %u2 %s2`, "",
			`spirv.EntryPoint "GLCompute" @a ... spirvx.EntryPoint ... "b" ... spirvx.ExecutionModeId`, true},
		{"later version of a non-semantic instruction", `ExtInstImport %set "NonSemantic.Shader.DebugInfo.100"
			ExtInst %void %x %set 0 %u2`, "", "spirvx.Shader100.DebugInfoNone ... 2 : i32", true},
		{"unknown extension", `Extension "SPV_VENDOR_future"`, "", "spirvx.Extension ... SPV_VENDOR_future", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			data := declaring(t, c.declarations, c.body)
			pattern := "(?s)" + strings.ReplaceAll(regexp.QuoteMeta(c.want), ` \.\.\. `, ".*")
			assert.Regexp(t, pattern, textAfterRoundTrip(t, data))
			assert.NoError(t, CheckRoundTrip(ir.NewContext(), data, DeserializeOptions{Lossless: true}))

			_, err := Deserialize(ir.NewContext(), data, DeserializeOptions{Strict: true})
			if c.extended {
				assert.ErrorContains(t, err, "MLIR's spirv dialect has no form for")
			} else {
				assert.NoError(t, err)
			}
		})
	}
}

func TestBadDeclarations(t *testing.T) {
	deep := "TypeArray %t0 %f32 %u2;"
	for i := range ir.LimitNesting.Default() {
		deep += fmt.Sprintf("TypeArray %%t%d %%t%d %%u2;", i+1, i)
	}
	for declarations, want := range map[string]string{
		"TypeSampler %f32":                                "OpTypeSampler: %5 is already defined at word 22",
		"TypeArray %t %nothing %u2":                       "OpTypeArray: %12 is not defined",
		"TypeArray %t %one %u2":                           "OpTypeArray: %10 is not a type",
		"TypeArray %t %t %u2":                             "OpTypeArray: %11 is defined in terms of itself",
		"TypeArray %t %f32 %entry":                        "cannot be used outside a function",
		"Constant %f32 %c 1 2":                            "OpConstant: the value does not fit the type 'f32'",
		"ConstantTrue %u32 %c":                            "OpConstantTrue: the value does not fit the type 'i32'",
		"IAdd %u32 %x %u2 %u2":                            "OpIAdd: must be in a function",
		"MemoryModel 0 1":                                 "OpMemoryModel: the module already has a memory model",
		"TypeForwardPointer %f32 7":                       "OpTypeForwardPointer: %5 is not a pointer type",
		"GroupDecorate %f32 %u2":                          "OpGroupDecorate: %5 is not a decoration group",
		`EntryPoint 0 %u2 "main"`:                         "OpEntryPoint: %8 is not defined by an OpFunction",
		"MemberDecorate %t 1 35 0; TypeStruct %t %f32":    "OpMemberDecorate: %11 has no member 1",
		"SpecConstantOp %u32 %e 128 %e %u2":               "OpSpecConstantOp: %11 is defined in terms of itself",
		"Function %void %open 0 %fn; Label %start;Return": "OpFunction: expected OpFunctionEnd",
		deep: "OpTypeArray: nesting is deeper than the limit of 10000 levels; --max-nesting raises it",
	} {
		_, err := Deserialize(ir.NewContext(), declaring(t, declarations+";", ""), DeserializeOptions{Filename: "in.spv"})
		if assert.ErrorContains(t, err, want) {
			assert.Regexp(t, `^in\.spv.* word \d+, Op`, err.Error())
		}
	}
}

func TestIDsFarBeyondTheSizeOfTheBinary(t *testing.T) {
	data := spvtest.Assemble(t, 5, `MemoryModel 0 1; TypeFloat 0xfffffff0 32; SpecConstant 0xfffffff0 0xfffffff1 0`)
	binary.LittleEndian.PutUint32(data[12:], math.MaxUint32)
	m, err := Deserialize(ir.NewContext(), data, DeserializeOptions{})
	require.NoError(t, err)
	assert.Equal(t, "spirv_spec_const_4294967281", m.Operation.Region(0).Entry().First().SymbolName().Value())
}

// Each level doubles the number of elements, which a short binary must not make the text do.
func TestHugeConstantIsNotSpelledOut(t *testing.T) {
	const levels = 40
	declarations := "TypeArray %t0 %f32 %u2; ConstantComposite %t0 %c0 %one %one;"
	for i := range levels {
		declarations += fmt.Sprintf("TypeArray %%t%d %%t%d %%u2; ConstantComposite %%t%[1]d %%c%[1]d %%c%[2]d %%c%[2]d;", i+1, i)
	}
	data := declaring(t, declarations, fmt.Sprintf("CopyObject %%t%d %%x %%c%[1]d", levels))
	m, err := Deserialize(ir.NewContext(), data, DeserializeOptions{})
	require.NoError(t, err)
	assert.Equal(t, "spirvx.ConstantComposite", m.Operation.Region(0).Entry().Last().Prev().Name())
}

func TestModulesShareAContext(t *testing.T) {
	c := ir.NewContext()
	for member, want := range map[string]string{"%f32": "(f32)", "%u32": "(i32)"} {
		m, err := Deserialize(c, declaring(t, `Name %t "S"; TypeStruct %t `+member+variableOf, ""), DeserializeOptions{})
		require.NoError(t, err)
		assert.Contains(t, m.Operation.String(), want)
	}
}
