package spirv

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/spv"
)

// assertOrder checks that a module's listing has lines that match some patterns, in their order.
func assertOrder(t *testing.T, text string, patterns ...string) {
	t.Helper()
	assert.Regexp(t, regexp.MustCompile(`(?s)`+strings.Join(patterns, `.*\n.*`)), listing(t, text, Options{}))
}

const emptyFunction = `spirv.func @f() "None" { spirv.Return }` + "\n"

func TestInstructionsFindTheirSections(t *testing.T) {
	assertOrder(t, inModule(emptyFunction+`
		spirvx.ConstantNull @zero : f32
		spirvx.Decorate(@zero, RelaxedPrecision)
		spirvx.ModuleProcessed("opt")
		spirvx.Name(@f, "other")
		spirvx.Source(GLSL, 450, "a.frag")
		spirvx.ExecutionMode(@f, LocalSize 1 2 3)
		spirvx.EntryPoint(GLCompute, @f, "main")
		spirvx.MemoryModel(Logical, Vulkan)
		spirvx.Extension("SPV_new")
		spirvx.Capability(RayQueryKHR)`),
		"OpCapability RayQueryKHR", "OpExtension \"SPV_new\"\nOpMemoryModel Logical Vulkan\nOpEntryPoint", "OpExecutionMode",
		"OpString", "OpSource", `"other"`, "OpModuleProcessed", "OpDecorate", "OpConstantNull", "OpFunction ")
}

func TestSymbolsAreDeclaredBeforeUse(t *testing.T) {
	assertOrder(t, inModule(`
		spirv.GlobalVariable @v {spirvx.decorations = #spirvx.decorations<AlignmentId @late>} : !spirv.ptr<!spirvx.Array<f32, @size>, Private>
		spirvx.SpecConstantOp @size(IMul, @n, const(2 : i32)) : i32
		spirv.SpecConstant @n = 4 : i32
		spirv.SpecConstant @late = 8 : i32`),
		"OpDecorateId", `OpSpecConstant %\d+ 8`, `OpSpecConstant %\d+ 4`, "OpSpecConstantOp", "OpTypeArray", "OpVariable")
}

func TestDecorationsMayReferToEachOther(t *testing.T) {
	assertHas(t, inModule(`
		spirv.GlobalVariable @a {spirvx.decorations = #spirvx.decorations<CounterBuffer @b>} : !spirv.ptr<f32, Private>
		spirv.GlobalVariable @b {spirvx.decorations = #spirvx.decorations<CounterBuffer @a>} : !spirv.ptr<f32, Private>`),
		"OpDecorateId %3 CounterBuffer %4; OpDecorateId %4 CounterBuffer %3")
}

func TestSymbolThatContainsItself(t *testing.T) {
	_, err := Serialize(nil, parse(t, inModule(`spirvx.SpecConstantOp @a(SNegate, @a) : i32`)), Options{})
	assert.ErrorContains(t, err, "contains itself")
}

func TestForwardReferencesKeepTheirPlace(t *testing.T) {
	assertOrder(t, inModule(`
		spirvx.ExtInstWithForwardRefsKHR @a(1, @b) {set = "NonSemantic.X"}
		spirvx.ExtInst @b(2, @a) {set = "NonSemantic.X"}`), "OpExtInstWithForwardRefsKHR ", "OpExtInst ")
}

func TestReflectionFollowsFunctions(t *testing.T) {
	assertOrder(t, inModule(`
		spirvx.ExtInst @argument(2, @kernel) {set = "NonSemantic.X"}
		spirvx.ExtInst @kernel(1, @f) {set = "NonSemantic.X"}
		spirvx.ExtInst(3) {set = "NonSemantic.X"}
		`+emptyFunction), `OpExtInst %\d+ %\d+ 3`, "OpFunctionEnd", `OpExtInst %\d+ %\d+ 1`, `OpExtInst %\d+ %\d+ 2`)
}

func TestDebugInformationStaysAmongVariables(t *testing.T) {
	assertOrder(t, inFunction("%x: i32", `
		spirvx.ExtInst(1) {set = "NonSemantic.X"}
		%a = spirv.Variable : !spirv.ptr<f32, Function>
		spirvx.ExtInst(2) {set = "NonSemantic.X"}
		%y = spirv.Not %x : i32
		%b = spirvx.Variable(Function) : () -> !spirv.ptr<f32, Function>`),
		"OpLabel", "OpExtInst ", "OpVariable", "OpVariable", "OpExtInst ", "OpNot")
}

func TestDecoratedConstantIsNotShared(t *testing.T) {
	assertHas(t, inFunction("", `
		%a = spirv.Constant 1 : i32
		%b = "spirv.Constant"() <{value = 1 : i32}> {spirvx.decorations = #spirvx.decorations<RelaxedPrecision>} : () -> i32
		%c = spirv.ISub %a, %b : i32`),
		"OpDecorate %7 RelaxedPrecision", "%6 = OpConstant %5 1; %7 = OpConstant %5 1", "%8 = OpISub %5 %6 %7")
}

func TestTypesOfBothDialectsAreShared(t *testing.T) {
	all := listing(t, inFunction(`%a: f32, %b: !spirvx.Float<32>, %c: !spirvx.Struct<id "c", f32>, %d: !spirvx.Struct<id "d", f32>`, ""), Options{})
	assert.Equal(t, 1, strings.Count(all, "OpTypeFloat"))
	assert.Equal(t, 2, strings.Count(all, "OpTypeStruct"))
}

func TestForwardPointerIsToAStructure(t *testing.T) {
	pointers := func(to string) string { return "!spirvx.Pointer<Generic, !spirvx.Pointer<CrossWorkgroup, " + to + ">>" }
	node := `!spirvx.Struct<id "node", ` + pointers(`!spirvx.Struct<id "node">`) + `>`
	assertOrder(t, inFunction("%p: "+pointers(node), ""),
		`OpTypeForwardPointer %\d+ CrossWorkgroup`, "OpTypePointer Generic", "OpTypeStruct", "OpTypePointer CrossWorkgroup")
}

func TestRawWords(t *testing.T) {
	assertOrder(t, inFunction("", `spirvx.mlir.raw(65000, 1, 2)`), "OpLabel\nopcode 65000 .*1 .*2\nOpReturn")
}

func TestLongStructure(t *testing.T) {
	const members = spv.MaxWords + 10
	variable := `spirv.GlobalVariable @v : !spirv.ptr<!spirvx.Struct<f32` + strings.Repeat(", f32", members-1) + `>, Private>`
	_, err := Serialize(nil, parse(t, inModule(variable)), Options{})
	require.ErrorContains(t, err, "an instruction has at most")
	assertHas(t, inModule("spirvx.Capability(LongCompositesINTEL)\n"+variable), "%2 = OpTypeStruct"+strings.Repeat(" %3", members))
}
