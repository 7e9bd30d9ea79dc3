package spirv

import (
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

const debugModule = `!block = !spirvx.Struct<f32 [Name "Block", member 0 Name "x"]>
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> attributes {spirvx.exact_names, spirvx.lines} {
  spirvx.Source(GLSL, 450, "a.frag", "the source")
  spirvx.ModuleProcessed("a tool")
  spirv.GlobalVariable @g : !spirv.ptr<!block, Private> loc("a.frag":1:1)
  spirv.func @f(%c: i1 {spirvx.decorations = #spirvx.decorations<Name "c">}) "None" {
    %v = spirv.Variable : !spirv.ptr<i1, Function> loc("a.frag":3:1)
    spirv.Store "Function" %v, %c : i1 loc("a.frag":4:1)
    %0 = spirv.Load "Function" %v : i1 loc("a.frag":4:1)
    %1 = spirv.LogicalNot %0 : i1 {spirvx.decorations = #spirvx.decorations<Name "not">}
    spirvx.SelectionMerge(label 1, None) loc("b.frag":5:1)
    spirv.BranchConditional %1, ^then, ^end loc("b.frag":5:1)
  ^then:
    spirvx.Kill loc("b.frag":5:1)
  ^end:
    spirvx.mlir.label(label 1)
    spirvx.Shader100.DebugNoScope {spirvx.after_terminator}
    spirv.Return
  } loc("a.frag":2:1)
}`

func debugBinary(t *testing.T, text string, opts Options) []byte {
	t.Helper()
	source := ir.NewSource("t.mlir", []byte(text))
	root, err := asm.Parse(ir.NewContext(spirvx.Dialect), source, asm.ParseOptions{NoImplicitModule: true})
	require.NoError(t, err)
	binary, err := Serialize(nil, spirv.ModuleOp{Operation: root}, opts)
	require.NoError(t, err)
	return binary
}

// debugOutline lists the opcodes from the first global variable on, with the number of each line.
func debugOutline(t *testing.T, binary []byte) string {
	t.Helper()
	m, err := spv.Decode(binary)
	require.NoError(t, err)
	var outline []string
	for _, in := range m.Instructions {
		switch name := strings.TrimPrefix(in.Op.String(), "Op"); {
		case in.Op == spv.OpLine:
			outline = append(outline, in.Operands[1].String())
		case (in.Op == spv.OpVariable || len(outline) > 0) && !strings.HasPrefix(name, "Type"):
			outline = append(outline, name)
		}
	}
	return strings.Join(outline, " ")
}

func TestLinesAreWrittenWhereTheyChange(t *testing.T) {
	assert.Equal(t, "1 Variable NoLine 2 Function FunctionParameter Label 3 Variable 4 Store Load NoLine LogicalNot "+
		"5 SelectionMerge BranchConditional Label 5 Kill Label Return ExtInst FunctionEnd",
		debugOutline(t, debugBinary(t, debugModule, Options{})))

	plain := strings.Replace(debugModule, ", spirvx.lines", "", 1)
	assert.NotRegexp(t, `\d`, debugOutline(t, debugBinary(t, plain, Options{})))
	assert.Contains(t, debugOutline(t, debugBinary(t, plain, Options{Lines: true})), "Load 10 LogicalNot")
}

func TestOnlyLosslessKeepsDebugInstructions(t *testing.T) {
	binary := debugBinary(t, debugModule, Options{})
	for _, lossless := range []bool{false, true} {
		opts := DeserializeOptions{Lossless: lossless}
		require.NoError(t, CheckRoundTrip(ir.NewContext(), binary, opts))
		m, err := Deserialize(ir.NewContext(), binary, opts)
		require.NoError(t, err)
		text := string(asm.Append(nil, m.Operation, asm.PrintOptions{DebugInfo: true}))
		for _, part := range []string{`"the source"`, `"a tool"`, `member 0 Name "x"`, `Name "c"`, `Name "not"`, spirvx.LinesAttrName} {
			assert.Equal(t, lossless, strings.Contains(text, part), part)
		}
		for _, part := range []string{`"a.frag":1:1`, `"a.frag":2:1`, `"a.frag":4:1`, `"b.frag":5:1`, spirvx.AfterTerminatorAttrName} {
			assert.Contains(t, text, part)
		}
	}
}

func TestNamedEntryBlockWithGroupedParameter(t *testing.T) {
	binary := debugBinary(t, `spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage], []> {
  spirvx.DecorationGroup @group {spirvx.decorations = #spirvx.decorations<Constant>}
  spirv.func @f(%p: !spirv.ptr<i32, CrossWorkgroup>) "None" {
    spirvx.mlir.label(label 1) {spirvx.decorations = #spirvx.decorations<Name "entry">}
    spirvx.GroupDecorate(@group, %p) : (!spirv.ptr<i32, CrossWorkgroup>) -> ()
    spirv.Return
  }
}`, Options{})
	assert.NoError(t, CheckRoundTrip(ir.NewContext(), binary, DeserializeOptions{Lossless: true}))
}
