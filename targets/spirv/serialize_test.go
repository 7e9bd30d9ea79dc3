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
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

func parse(t require.TestingT, text string) spirv.ModuleOp {
	ctx := ir.NewContext(spirv.Dialect, spirvx.Dialect)
	root, err := asm.Parse(ctx, ir.NewSource("in.mlir", []byte(text)), asm.ParseOptions{NoImplicitModule: true})
	require.NoError(t, err)
	return spirv.ModuleOp{Operation: root}
}

// inModule puts a module's first line in front of members, and on the same line.
func inModule(members string) string {
	return "spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> {" + members + "\n}"
}

func inFunction(args, body string) string {
	return inModule(fmt.Sprintf(`spirv.func @f(%s) "None" { %s`+"\nspirv.Return }", args, body))
}

// listing returns the instructions of a module's binary, one a line.
func listing(t *testing.T, text string, opts Options) string {
	t.Helper()
	binary, err := Serialize(nil, parse(t, text), opts)
	require.NoError(t, err)
	m, err := spv.Decode(binary)
	require.NoError(t, err)
	var lines strings.Builder
	for _, in := range m.Instructions {
		lines.WriteString(in.String() + "\n")
	}
	return lines.String()
}

// assertHas checks that each of some runs of lines, which are written with "; " between them, is in a module's listing.
func assertHas(t *testing.T, text string, runs ...string) {
	t.Helper()
	all := "\n" + listing(t, text, Options{OmitNames: true})
	for _, run := range runs {
		assert.Contains(t, all, "\n"+strings.ReplaceAll(run, "; ", "\n")+"\n")
	}
}

const shader = `spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Shader], [SPV_KHR_variable_pointers]> {
  spirv.GlobalVariable @data bind(1, 2) {non_writable} : !spirv.ptr<!spirv.struct<Data, (f32 [0])>, StorageBuffer>
  spirv.func @main() "None" {
    %data = spirv.mlir.addressof @data : !spirv.ptr<!spirv.struct<Data, (f32 [0])>, StorageBuffer>
    %zero = spirv.Constant 0 : i32
    %p = spirv.AccessChain %data[%zero] : !spirv.ptr<!spirv.struct<Data, (f32 [0])>, StorageBuffer>, i32 -> !spirv.ptr<f32, StorageBuffer>
    %x = spirv.Load "StorageBuffer" %p ["Aligned", 4] : f32
    %y = spirv.GL.FMax %x, %x {relaxed_precision} : f32
    %v = spirv.Variable : !spirv.ptr<f32, Function>
    spirv.Store "Function" %v, %y : f32
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <None>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
}`

func TestShader(t *testing.T) {
	assert.Equal(t, `OpCapability Shader
OpCapability Shader
OpExtension "SPV_KHR_variable_pointers"
%15 = OpExtInstImport "GLSL.std.450"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %7 "main"
OpExecutionMode %7 LocalSize 8 4 1
OpName %2 "Data"
OpName %4 "data"
OpName %7 "main"
OpMemberDecorate %2 0 Offset 0
OpDecorate %2 Block
OpDecorate %4 Binding 2
OpDecorate %4 DescriptorSet 1
OpDecorate %4 NonWritable
OpDecorate %14 RelaxedPrecision
%3 = OpTypeFloat 32
%2 = OpTypeStruct %3
%1 = OpTypePointer StorageBuffer %2
%4 = OpVariable %1 StorageBuffer
%6 = OpTypeVoid
%5 = OpTypeFunction %6
%9 = OpTypeInt 32 0
%10 = OpConstant %9 0
%11 = OpTypePointer StorageBuffer %3
%16 = OpTypePointer Function %3
%18 = OpConstant %9 2
%7 = OpFunction %6 None %5
%8 = OpLabel
%17 = OpVariable %16 Function
%12 = OpAccessChain %11 %4 %10
%13 = OpLoad %3 %12 Aligned 4
%14 = OpExtInst %3 %15 FMax %13 %13
OpStore %17 %14
OpControlBarrier %18 %18 %10
OpReturn
OpFunctionEnd
`, listing(t, shader, Options{}))
}

func TestHeaderFollowsWhatDstHolds(t *testing.T) {
	binary, err := Serialize([]byte("kept"), parse(t, inFunction("", "")), Options{})
	require.NoError(t, err)
	assert.Equal(t, []byte("kept\x03\x02\x23\x07\x00\x04\x01\x00\x00\x00\x00\x00\x05\x00\x00\x00\x00\x00\x00\x00"), binary[:24])
}

func TestDeclarations(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"only a signed literal is sign-extended", inFunction("", "%0 = spirv.Constant -1 : i16\n%1 = spirv.Constant -1 : si16"),
			"%5 = OpTypeInt 16 0; %6 = OpConstant %5 65535; %7 = OpTypeInt 16 1; %8 = OpConstant %7 4294967295"},
		{"floats", inFunction("", "%0 = spirv.Constant 1.0 : bf16\n%1 = spirv.Constant -2.0 : f64"),
			"%5 = OpTypeFloat 16 BFloat16KHR; %6 = OpConstant %5 16256; %7 = OpTypeFloat 64; %8 = OpConstant %7 13835058055282163712"},
		{"rows of a dense constant", inFunction("", "%0 = spirv.Constant dense<[[2], [7]]> : tensor<2x1xi32> : !spirv.array<2 x !spirv.array<1 x i32>>"),
			"%11 = OpConstantComposite %6 %9; %13 = OpConstant %7 7; %12 = OpConstantComposite %6 %13; %10 = OpConstantComposite %5 %11 %12"},
		{"a dense constant as a flat array", inFunction("", "%0 = spirv.Constant dense<[[2], [7]]> : tensor<2x1xi32> : !spirv.array<2 x i32>"),
			"%9 = OpConstant %6 7; %8 = OpConstantComposite %5 %7 %9"},
		{"one value of two types", inFunction("", `%0 = spirv.Constant [1 : i32] : !spirv.array<1 x i32>
			%1 = spirv.Constant [1 : i32] : !spirv.array<1 x i32, stride=4>`),
			"%8 = OpConstantComposite %5 %7; %9 = OpTypeArray %6 %7; %10 = OpConstantComposite %9 %7"},
		{"a replicated constant", inFunction("", "%0 = spirv.EXT.ConstantCompositeReplicate [0 : i32] : !spirv.array<2 x vector<2xi32>>"),
			"%9 = OpConstant %7 0; %10 = OpConstantCompositeReplicateEXT %6 %9; %11 = OpConstantCompositeReplicateEXT %5 %10"},
		{"a tensor of zeros is null", inFunction("", "%0 = spirv.Constant dense<0.0> : !spirv.arm.tensor<1xf32>"), "%11 = OpConstantNull %5"},
		{"a tensor of negative zeros is not", inFunction("", "%0 = spirv.Constant dense<-0.0> : !spirv.arm.tensor<1xf32>"),
			"%12 = OpConstant %6 2147483648; %11 = OpConstantComposite %5 %12"},
		{"signless and unsigned vectors are one type", inFunction("%a: vector<2xi32>, %b: vector<2xui32>", ""), "%1 = OpTypeFunction %2 %3 %3"},
		{"a structure that points to itself",
			inModule("spirv.GlobalVariable @g : !spirv.ptr<!spirv.struct<Node, (!spirv.ptr<!spirv.struct<Node>, Uniform> [0])>, Uniform>"),
			"OpMemberDecorate %2 0 Offset 0; OpDecorate %2 Block; OpTypeForwardPointer %1 Uniform; %2 = OpTypeStruct %1; %1 = OpTypePointer Uniform %2"},
		{"Block is written once", inModule(`spirv.GlobalVariable @a : !spirv.ptr<!spirv.struct<(f32 [0])>, Uniform>
			spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>`),
			"OpMemberDecorate %2 0 Offset 0; OpDecorate %2 Block; %3 = OpTypeFloat 32"},
		{"decorations follow the grammar",
			inModule(`spirv.GlobalVariable @g built_in("FragCoord") {centroid, component = 2 : i32, user_semantic = "A"} : !spirv.ptr<f32, Input>`),
			`OpDecorate %3 BuiltIn FragCoord; OpDecorate %3 Centroid; OpDecorate %3 Component 2; OpDecorateString %3 UserSemantic "A"`},
		{"a decoration for each record", inFunction("%x: f32", `%0 = spirv.FNegate %x {cache_control_load_intel = [
			#spirv.cache_control_load_intel<cache_level = 0, load_cache_control = Uncached>,
			#spirv.cache_control_load_intel<cache_level = 1, load_cache_control = Cached>]} : f32`),
			"OpDecorate %7 CacheControlLoadINTEL 0 UncachedINTEL; OpDecorate %7 CacheControlLoadINTEL 1 CachedINTEL"},
		{"a symbol used before its place", inModule(`spirv.SpecConstantComposite @pair (@n, @n) : vector<2xi32>
			spirv.SpecConstant @n spec_id(3) = 5 : i32`),
			"OpDecorate %4 SpecId 3; %2 = OpTypeInt 32 0; %1 = OpTypeVector %2 2; %4 = OpSpecConstant %2 5; %3 = OpSpecConstantComposite %1 %4 %4"},
		{"a wrapped operation keeps its literals", inFunction("", `%0 = spirv.Constant dense<1> : vector<2xi32>
			%1 = spirv.SpecConstantOperation wraps "spirv.CompositeExtract"(%0) {indices = [1 : i32]} : (vector<2xi32>) -> i32`),
			"%9 = OpSpecConstantOp %6 CompositeExtract %7 1"},
		{"imported functions come first", inModule(`spirv.func @f() "None" { spirv.Return }
			spirv.func @g() "Pure" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "g", linkage_type = <Import>>}`),
			`OpDecorate %3 LinkageAttributes "g" Import; %2 = OpTypeVoid; %1 = OpTypeFunction %2; %3 = OpFunction %2 Pure %1; OpFunctionEnd`},
		{"a graph", inModule(`spirv.ARM.Graph @g(%t: !spirv.arm.tensor<1xi8>) -> !spirv.arm.tensor<1xi8> {
			spirv.ARM.GraphOutputs %t : !spirv.arm.tensor<1xi8> }`),
			"%1 = OpGraphARM %2; %9 = OpGraphInputARM %3 %10; OpGraphSetOutputARM %9 %10; OpGraphEndARM"},
	} {
		t.Run(c.name, func(t *testing.T) { assertHas(t, c.text, c.want) })
	}
}

func TestErrorsAreLocated(t *testing.T) {
	for want, text := range map[string]string{
		"1:1: error: module must have 'vce_triple' attribute":          "spirv.module Logical GLSL450 {}",
		"2:1: error: unhandled type in serialization: 'index'":         inModule("\nspirv.func @f(%i: index) \"None\" { spirv.Return }"),
		"2:6: error: cannot serialize the attribute 'colour'":          inFunction("%x: f32", "\n%0 = spirv.FNegate %x {colour} : f32"),
		"2:6: error: the decoration Location takes a LiteralInteger":   inFunction("%x: f32", "\n%0 = spirv.FNegate %x {location} : f32"),
		"2:6: error: cannot serialize attribute: sparse":               inFunction("", "\n%0 = spirv.Constant sparse<[[0]], [1]> : vector<2xi32>"),
		`2:1: error: cannot serialize the string "a\x00"`:              inModule("\nspirv.GlobalVariable @\"a\\00\" : !spirv.ptr<f32, Input>"),
		"2:6: error: OpConstantComposite would take 70003 words, and ": inFunction("", "\n%0 = spirv.Constant dense<1> : tensor<70000xi32> : !spirv.array<70000 x i32>"),
	} {
		binary, err := Serialize([]byte("kept"), parse(t, text), Options{})
		assert.ErrorContains(t, err, "in.mlir:"+want)
		assert.Equal(t, "kept", string(binary))
	}
}

func TestLostAttributesWarn(t *testing.T) {
	m := parse(t, inModule("\nspirv.func @f() \"None\" attributes {colour = 1, sym_visibility = \"private\"} { spirv.Return }"))
	var warnings []string
	m.Operation.Context().OnDiagnostic = func(d *ir.Diagnostic) { warnings = append(warnings, d.Error()) }
	_, err := Serialize(nil, m, Options{})
	require.NoError(t, err)
	assert.Equal(t, []string{"in.mlir:2:1: warning: the attribute 'colour' of 'spirv.func' has no place in SPIR-V, and is left out"}, warnings)
}

func TestHugeSplatSharesItsRows(t *testing.T) {
	text := inFunction("", "%0 = spirv.Constant dense<1> : tensor<60000x60000xi32> : !spirv.array<60000 x !spirv.array<60000 x i32>>")
	assert.Equal(t, 2, strings.Count(listing(t, text, Options{}), "OpConstantComposite"))
}

// TestEveryOperationHasAForm guards what planAttrWords assumes, and finds an operation that a new MLIR adds.
func TestEveryOperationHasAForm(t *testing.T) {
	var irregular []string
	for i := range spirv.Dialect.Ops {
		def, encoding := &spirv.Dialect.Ops[i], spirv.Kind(i).Encoding()
		if !encoding.Regular && encoding.Set == "" {
			irregular = append(irregular, strings.TrimPrefix(def.Name, "spirv."))
			continue
		}
		varies, groups := false, 0
		for _, field := range encoding.Arguments {
			if field.Kind == ir.OperandField {
				varies = varies || def.Operands[field.Index].Arity != ir.Single
				groups++
			} else {
				assert.False(t, encoding.Set != "" || varies && groups < len(def.Operands), def.Name)
			}
		}
	}
	assert.ElementsMatch(t, strings.Fields(`ARM.Graph ARM.GraphConstant ARM.GraphEntryPoint ARM.GraphOutputs Branch
		BranchConditional Constant CopyMemory EXT.ConstantCompositeReplicate EXT.SpecConstantCompositeReplicate EntryPoint
		ExecutionMode FunctionCall GenericCastToPtrExplicit GlobalVariable SpecConstant SpecConstantComposite SpecConstantOperation
		Switch Undef func mlir.addressof mlir.loop mlir.merge mlir.referenceof mlir.selection mlir.yield module`), irregular)
}

func manyFunctions(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, `spirv.func @f%d(%%c: i1, %%x: i32) "None" { %s
			spirv.Return }`+"\n", i, nestedInLoopHeader)
	}
	return inModule(text.String())
}

func TestAllocationsDoNotGrowWithOperations(t *testing.T) {
	m := parse(t, manyFunctions(1000))
	assert.Less(t, testing.AllocsPerRun(1, func() { _, _ = Serialize(nil, m, Options{}) }), 300.0)
}

func BenchmarkSerialize(b *testing.B) {
	m := parse(b, manyFunctions(10000))
	b.ReportAllocs()
	for b.Loop() {
		_, err := Serialize(nil, m, Options{})
		require.NoError(b, err)
	}
}

func TestManyFunctionsSurviveARoundTrip(t *testing.T) {
	original := parse(t, manyFunctions(1000))
	data, err := Serialize(nil, original, Options{})
	require.NoError(t, err)
	require.Greater(t, len(data), 3*4*partWords)
	var written strings.Builder
	require.NoError(t, Write(&written, original, Options{}))
	require.True(t, written.String() == string(data), "Write and Serialize differ")
	m, err := Deserialize(ir.NewContext(), data, DeserializeOptions{})
	require.NoError(t, err)
	count := 0
	for op := range m.Operation.Region(0).Ops() {
		require.Equal(t, fmt.Sprint("f", count), op.SymbolName().Value())
		count++
	}
	assert.Equal(t, 1000, count)
}

func BenchmarkDeserialize(b *testing.B) {
	data, err := Serialize(nil, parse(b, manyFunctions(10000)), Options{})
	require.NoError(b, err)
	b.ReportAllocs()
	for b.Loop() {
		_, err := Deserialize(ir.NewContext(), data, DeserializeOptions{})
		require.NoError(b, err)
	}
}
