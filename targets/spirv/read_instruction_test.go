package spirv

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/targets/spirv/internal/spvtest"
)

// A snippet is the parts of a module that differ from test to test. The body is that of @main.
type snippet struct{ notes, declarations, functions, body string }

func (s snippet) encode(t *testing.T) []byte {
	return spvtest.Assemble(t, 5, `Capability Capability.Shader; Capability Capability.Linkage
		ExtInstImport %gl "GLSL.std.450"; ExtInstImport %cl "OpenCL.std"; ExtInstImport %printf "NonSemantic.DebugPrintf"
		ExtInstImport %other "NonSemantic.Other"; ExtInstImport %debug "NonSemantic.Shader.DebugInfo.100"
		MemoryModel AddressingModel.Logical MemoryModel.GLSL450; String %text "text"; Name %main "main";`+s.notes+`
		TypeVoid %void; TypeBool %bool; TypeInt %u32 32 0; TypeInt %s32 32 1; TypeFloat %f32 32; TypeVector %v2 %f32 2
		TypePointer %pu StorageClass.Function %u32
		Constant %u32 %u0 0; Constant %u32 %u2 2; Constant %s32 %s2 2;`+s.declarations+`
		TypeFunction %fn %void %u32 %s32 %f32 %v2 %pu;`+s.functions+`
		Function %void %main 0 %fn; FunctionParameter %u32 %u; FunctionParameter %s32 %s; FunctionParameter %f32 %f
		FunctionParameter %v2 %v; FunctionParameter %pu %p; Label %entry;`+s.body+`; Return; FunctionEnd`)
}

// textAfterRoundTrip returns the text of a binary, which must parse and give the same program again.
func textAfterRoundTrip(t *testing.T, binary []byte) string {
	t.Helper()
	m, err := Deserialize(ir.NewContext(), binary, DeserializeOptions{})
	require.NoError(t, err)
	text := string(asm.Append(nil, m.Operation, asm.PrintOptions{}))
	require.NoError(t, CheckRoundTrip(ir.NewContext(), binary, DeserializeOptions{}))
	return text
}

func TestReadInstruction(t *testing.T) {
	const callee = `TypeFunction %gt %u32 %u32; Function %u32 %g 0 %gt; FunctionParameter %u32 %x; Label %gl0
		ReturnValue %x; FunctionEnd`
	const named, relaxed = `Name %g "g";`, "Decorate %r Decoration.RelaxedPrecision"
	for name, c := range map[string]struct {
		snippet
		want string
	}{
		"plain":              {snippet{body: "IAdd %u32 %r %u %u"}, "spirv.IAdd %arg0, %arg0 : i32"},
		"mixed signs":        {snippet{body: "IAdd %u32 %q %u %u; IAdd %u32 %r %u %s"}, "spirvx.IAdd"},
		"decorated":          {snippet{notes: relaxed, body: "FNegate %f32 %r %f"}, "spirv.FNegate %arg2 {relaxed_precision}"},
		"no such operation":  {snippet{body: "DPdx %f32 %r %f"}, "spirvx.DPdx"},
		"extended":           {snippet{body: "ExtInst %f32 %r %gl 4 %f"}, "spirv.GL.FAbs %arg2 : f32"},
		"extended, lacking":  {snippet{body: "ExtInst %f32 %r %gl 79 %f %f"}, "spirvx.GL.NMin"},
		"string operand":     {snippet{body: "ExtInst %void %r %printf 1 %text %u"}, "DebugPrintf"},
		"unknown set":        {snippet{body: "ExtInst %void %q %other 7 %u2; ExtInst %void %r %other 8 %q %f32"}, "none"},
		"aligned":            {snippet{body: "Load %u32 %r %p MemoryAccess.Aligned 4"}, `%arg4 ["Aligned", 4] : i32`},
		"access with an id":  {snippet{body: "Load %u32 %r %p 0x30 %u2"}, "spirvx.Load"},
		"scope":              {snippet{body: "ControlBarrier %u2 %u2 %u0"}, "spirv.ControlBarrier <Workgroup>, <Workgroup>, <None>"},
		"signed scope":       {snippet{body: "ControlBarrier %s2 %u2 %u0"}, "spirvx.ControlBarrier"},
		"computed scope":     {snippet{body: "ControlBarrier %u %u2 %u0"}, "spirvx.ControlBarrier"},
		"unused component":   {snippet{body: "VectorShuffle %v2 %r %v %v 3 0xffffffff"}, "[3 : i32, -1 : i32]"},
		"extract":            {snippet{body: "CompositeExtract %f32 %r %v 1"}, "spirv.CompositeExtract %arg3[1 : i32]"},
		"decorated extract":  {snippet{notes: relaxed, body: "CompositeExtract %f32 %r %v 1"}, "attributes {spirvx.decorations"},
		"empty chain":        {snippet{body: "AccessChain %pu %r %p"}, "spirvx.AccessChain"},
		"copy":               {snippet{body: "CopyMemory %p %p"}, "spirv.CopyMemory"},
		"copy, one access":   {snippet{body: "CopyMemory %p %p 1"}, "spirvx.CopyMemory"},
		"copy, two accesses": {snippet{body: "CopyMemory %p %p 1 2 8"}, `["Volatile"],  ["Aligned", 8]`},
		"initializer":        {snippet{body: "Variable %pu %r StorageClass.Function %u2"}, "spirv.Variable init(%cst2_i32)"},
		"undefined":          {snippet{body: "Undef %u32 %r; Store %p %r"}, "spirv.Undef : i32"},
		"unreachable entry":  {snippet{body: "Unreachable; Label %next"}, "spirvx.Unreachable"},
		"decoration named as an attribute": {
			snippet{notes: "Decorate %r Decoration.Alignment 4", body: "Load %u32 %r %p"}, "spirvx.",
		},
		"variables among debug information": {
			snippet{body: "ExtInst %void %a %debug 24; Variable %pu %q 7; ExtInst %void %b %debug 104; Variable %pu %r 7"},
			"spirv.Variable",
		},
		"call": {
			snippet{notes: named + relaxed, functions: callee, body: "FunctionCall %u32 %r %g %u"},
			"spirv.FunctionCall @g(%arg0) {relaxed_precision} : (i32) -> i32",
		},
		"call with other types": {snippet{functions: callee, body: "FunctionCall %u32 %r %g %s"}, "spirvx.FunctionCall"},
		"decorated void call": {
			snippet{notes: relaxed, body: "FunctionCall %void %r %main %u %s %f %v %p"}, "spirvx.FunctionCall",
		},
		"parameter": {
			snippet{notes: "Decorate %p Decoration.NonWritable; Decorate %p Decoration.Restrict"},
			"{spirv.decoration = #spirv.decoration<Restrict>, spirvx.decorations",
		},
		"physical pointer with no aliasing decoration": {
			snippet{functions: `TypePointer %pp StorageClass.PhysicalStorageBuffer %u32; TypeFunction %gt %void %pp
				Function %void %g 0 %gt; FunctionParameter %pp %x; Label %gl0; Return; FunctionEnd`},
			"PhysicalStorageBuffer>",
		},
		"declaration": {
			snippet{
				notes:     named + `Decorate %g Decoration.LinkageAttributes "g" LinkageType.Import`,
				functions: "TypeFunction %gt %u32 %u32; Function %u32 %g FunctionControl.Pure %gt; FunctionParameter %u32 %x; FunctionEnd",
			},
			`spirv.func @g(i32) -> i32 "Pure" attributes {linkage_attributes`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			binary := c.encode(t)
			text := textAfterRoundTrip(t, binary)
			assert.Contains(t, text, c.want)
			_, err := Deserialize(ir.NewContext(), binary, DeserializeOptions{Strict: true})
			assert.Equal(t, strings.Contains(text, "spirvx"), err != nil, "strict: %v", err)
		})
	}
}

// Whatever types an instruction has, the operation that is chosen for it must survive its text.
func TestReadInstructionsOfAllTypes(t *testing.T) {
	types := []string{"u32", "s32", "f32", "v2", "bool", "pu"}
	values := []string{"%u", "%s", "%f", "%v", "%true", "%p"}
	sets := map[string]string{"GLSL.std.450": "%gl", "OpenCL.std": "%cl"}
	var body strings.Builder
	for kind := range spirv.Kind(len(spirv.Dialect.Ops)) {
		e, def := kind.Encoding(), &spirv.Dialect.Ops[kind]
		if !e.Regular || def.Traits&ir.Terminator != 0 || kind == spirv.KindVariable {
			continue
		}
		grammar := spv.Op(e.Opcode).Def()
		if e.Set != "" {
			grammar = spv.ExtendedSet(e.Set).Instruction(e.Number)
		}
		for n := range len(types) * len(values) * len(values) {
			result, operand := fmt.Sprintf(" %%%s %%r%d", types[n%6], body.Len()), values[n/6%6]
			switch {
			case e.Set != "":
				fmt.Fprint(&body, "ExtInst", result, " ", sets[e.Set], " ", e.Number)
			case len(def.Results) > 0:
				fmt.Fprint(&body, e.Opcode.String()[2:], result)
			default:
				body.WriteString(e.Opcode.String()[2:])
			}
			for _, p := range grammar.Params {
				switch {
				case p.Quantifier == spv.Optional || p.Kind == spv.KindIDResult || p.Kind == spv.KindIDResultType:
				case p.Kind == spv.KindIDRef:
					body.WriteString(" " + operand)
					operand = values[n/36]
				case isID(p.Kind):
					body.WriteString(" %u2")
				default:
					body.WriteString(" 0")
				}
			}
			body.WriteString(";")
		}
	}
	text := textAfterRoundTrip(t, snippet{declarations: "ConstantTrue %bool %true", body: body.String()}.encode(t))
	for _, name := range []string{"spirv.Select ", "spirvx.Select(", "spirv.AtomicIAdd ", "spirv.CL.fma "} {
		assert.True(t, strings.Contains(text, name), name)
	}
}

func TestReadFunctionErrors(t *testing.T) {
	const head = "TypeFunction %gt %u32 %u32; Function %u32 %g 0 %gt;"
	for want, s := range map[string]snippet{
		"is not a type":                      {body: "IAdd %u %r %u %u"},
		"cannot be an operand":               {body: "IAdd %u32 %r %u %missing"},
		"is not a function":                  {body: "FunctionCall %u32 %r %u2"},
		"is not an extended instruction set": {body: "ExtInst %u32 %r %u2 1 %u"},
		"returns 'i32' from a function":      {body: "ReturnValue %u; Label %next"},
		"is not a function type":             {functions: "Function %u32 %g 0 %u32; FunctionEnd"},
		"is not that of the function type":   {functions: "TypeFunction %gt %void; Function %u32 %g 0 %gt; FunctionEnd"},
		"has 0 parameters":                   {functions: head + "FunctionEnd"},
		"has only 1 parameters":              {functions: head + "FunctionParameter %u32 %x; FunctionParameter %u32 %y; FunctionEnd"},
		"gives parameter 0 the type 'i32'":   {functions: head + "FunctionParameter %f32 %x; FunctionEnd"},
		"the linkage type Import":            {functions: head + "FunctionParameter %u32 %x; FunctionEnd"},
		"cannot be inside a block":           {body: "TypeFloat %f64 64"},
	} {
		_, err := Deserialize(ir.NewContext(), s.encode(t), DeserializeOptions{})
		assert.ErrorContains(t, err, want)
	}
}

func TestReadGraph(t *testing.T) {
	const text = `spirv.module Logical Vulkan requires #spirv.vce<v1.3, [TensorsARM, GraphARM], []> {
  spirv.ARM.Graph @swap(%arg0: !spirv.arm.tensor<2xi8>, %arg1: !spirv.arm.tensor<3xi8>) -> (!spirv.arm.tensor<3xi8>, !spirv.arm.tensor<2xi8>) {
    spirv.ARM.GraphOutputs %arg1, %arg0 : !spirv.arm.tensor<3xi8>, !spirv.arm.tensor<2xi8>
  }
}`
	binary, err := Serialize(nil, parse(t, text), Options{})
	require.NoError(t, err)
	assert.Contains(t, textAfterRoundTrip(t, binary), "spirv.ARM.GraphOutputs %arg1, %arg0 :")
}
