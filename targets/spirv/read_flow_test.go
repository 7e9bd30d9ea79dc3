package spirv

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/targets/spirv/internal/spvtest"
)

// flowModule is a shader with a function of %c and %x, whose first block is open. Enumerants are given as numbers.
const flowModule = `Capability 1; Capability 5; Capability 11; MemoryModel 0 1; %s
%%bool = TypeBool; %%int = TypeInt 32 0; %%long = TypeInt 64 0; %%signature = TypeFunction %%int %%bool %%int
%%one = Constant %%int 1; %%two = Constant %%int 2; %%wide = Constant %%long 0 1
%%f = Function %%int 0 %%signature; %%c = FunctionParameter %%bool; %%x = FunctionParameter %%int; %%entry = Label
%s
FunctionEnd`

// flowBinary assembles flowModule. Instructions end at a semicolon or a line's end, and "name:" is a label.
func flowBinary(t testing.TB, annotations, body string) []byte {
	var lines []string
	text := strings.ReplaceAll(fmt.Sprintf(flowModule, annotations, body), ":", ":;")
	for fields := range spvtest.Instructions(text) {
		if name, ok := strings.CutSuffix(fields[0], ":"); ok {
			fields = []string{"%" + name, "=", "Label"}
		}
		if len(fields) > 2 && fields[1] == "=" {
			result := fields[0]
			fields = fields[1:]
			fields[0], fields[1] = fields[1], result
			if fields[0] != "Label" && !strings.HasPrefix(fields[0], "Type") {
				fields[1], fields[2] = fields[2], result
			}
		}
		lines = append(lines, strings.Join(fields, " "))
	}
	return spvtest.Assemble(t, 4, strings.Join(lines, ";"))
}

// flowText returns the text of a binary, which must go round unless merges are to be dropped.
func flowText(t *testing.T, binary []byte, opts DeserializeOptions) string {
	t.Helper()
	m, err := Deserialize(ir.NewContext(), binary, opts)
	require.NoError(t, err)
	require.NoError(t, ir.Verify(m.Operation))
	text := string(asm.Append(nil, m.Operation, asm.PrintOptions{}))
	if !opts.Unstructured || opts.Lossless {
		require.NoError(t, CheckRoundTrip(ir.NewContext(), binary, opts), text)
	}
	return text
}

// oneLine drops the comments of a text, and puts single spaces between its words.
func oneLine(text string) string {
	var words []string
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "//")
		words = append(words, strings.Fields(line)...)
	}
	return strings.Join(words, " ")
}

const (
	ifWithPhi = `SelectionMerge %m 1; BranchConditional %c %a %m 3 4
		a: %y = IAdd %int %x %x; Branch %m
		m: %p = Phi %int %y %a %x %entry; ReturnValue %p`
	countingLoop = `Branch %h
		h: %i = Phi %int %x %entry %j %n; LoopMerge %m %n CONTROL; BranchConditional %c %n %m
		n: %j = IAdd %int %i %x; Branch %h
		m: ReturnValue %i`
)

func TestConstructsBecomeRegions(t *testing.T) {
	for _, c := range []struct{ name, body, want string }{
		{"a phi of a merge block", ifWithPhi, `spirv.Branch ^bb1 ^bb1: %0 = spirv.mlir.selection control(Flatten) -> i32 {
			spirv.BranchConditional %arg0 [3, 4], ^bb1, ^bb2(%arg1 : i32) ^bb1: %1 = spirv.IAdd %arg1, %arg1 : i32
			spirv.Branch ^bb2(%1 : i32) ^bb2(%2: i32): spirv.mlir.merge %2 : i32 } spirv.ReturnValue %0 : i32`},
		{"a value that leaves a loop", strings.Replace(countingLoop, "CONTROL", "1", 1), `spirv.Branch ^bb1(%arg1 : i32)
			^bb1(%0: i32): %1 = spirv.mlir.loop control(Unroll) -> i32 { spirv.Branch ^bb1(%0 : i32)
			^bb1(%2: i32): spirv.BranchConditional %arg0, ^bb2, ^bb3
			^bb2: %3 = spirv.IAdd %2, %arg1 : i32 spirv.Branch ^bb1(%3 : i32)
			^bb3: spirv.mlir.merge %2 : i32 } spirv.ReturnValue %1 : i32`},
		{"a wide switch", "SelectionMerge %m 0; Switch %wide %m 7 1 %a; a: Branch %m; m: ReturnValue %x",
			"default: ^bb2, 4294967303: ^bb1"},
		{"cases that share a constant", `SelectionMerge %m 0; Switch %x %a 1 %m 2 %m; a: Branch %m
			m: %p = Phi %int %one %entry %x %a; ReturnValue %p`, "1: ^bb2(%cst1_i32 : i32), 2: ^bb2(%cst1_i32 : i32)"},
		{"an unreachable merge block inside", `SelectionMerge %m 0; BranchConditional %c %a %m
			a: SelectionMerge %u 0; BranchConditional %c %r %k; r: ReturnValue %x; k: Kill; u: Unreachable
			m: ReturnValue %x`, "spirv.Kill ^bb3: spirv.mlir.merge } spirv.Unreachable ^bb2: spirv.mlir.merge }"},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := flowText(t, flowBinary(t, "", c.body), DeserializeOptions{Strict: true})
			assert.Contains(t, oneLine(text), oneLine(c.want))
		})
	}
}

// nestedIfs returns selections, each inside the last.
func nestedIfs(depth int) string {
	var body strings.Builder
	for i := range depth {
		fmt.Fprintf(&body, "SelectionMerge %%m%d 0; BranchConditional %%c %%a%[1]d %%m%[1]d; a%[1]d:", i)
	}
	for i := depth - 1; i >= 0; i-- {
		fmt.Fprintf(&body, "Branch %%m%d; m%[1]d: %%y%[1]d = Not %%int %%x;", i)
	}
	return body.String() + "ReturnValue %x"
}

func TestOtherControlFlowKeepsItsMerges(t *testing.T) {
	for _, c := range []struct{ body, why string }{
		{`Branch %h; h: LoopMerge %m %n 0; Branch %b; b: SelectionMerge %j 0; BranchConditional %c %m %j
			j: Branch %n; n: Branch %h; m: ReturnValue %x`, "a branch out of a construct"},
		{strings.Replace(countingLoop, "CONTROL", "40 3 9", 1), "the controls of this OpLoopMerge"},
		{"Branch %h; h: LoopMerge %m %h 0; BranchConditional %c %h %m; m: ReturnValue %x", "a loop whose header is its"},
		{`Branch %h; h: %i = Phi %int %x %entry %j %n; LoopMerge %m %n 0; Branch %b; b: %y = IAdd %int %i %x; Branch %m
			n: %j = IAdd %int %y %y; Branch %h; m: ReturnValue %y`, "an unreachable continue block"},
		{`Branch %h; h: LoopMerge %m %n 0; BranchConditional %c %n %m; n: %y = IAdd %int %x %x; Branch %e; e: Branch %h
			m: ReturnValue %x`, "a continue construct of several blocks"},
		{`SelectionMerge %h 0; BranchConditional %c %a %h; a: Branch %h; h: LoopMerge %m %n 0; BranchConditional %c %n %m
			n: Branch %h; m: ReturnValue %x`, "a merge block that has another role"},
		{`SelectionMerge %m 0; BranchConditional %c %a %b; b: %y = IAdd %int %x %x; Branch %m
			a: SelectionMerge %u 0; BranchConditional %c %r %k; r: ReturnValue %x; k: Kill; u: Branch %m
			m: ReturnValue %y`, "an unreachable block with a branch"},
		{nestedIfs(maxNesting + 1), "constructs that are nested more than"},
	} {
		t.Run(c.why, func(t *testing.T) {
			binary := flowBinary(t, "", c.body)
			text := flowText(t, binary, DeserializeOptions{})
			assert.Equal(t, strings.Count(c.body, "LoopMerge"), strings.Count(text, "spirvx.LoopMerge"))
			assert.Equal(t, strings.Count(c.body, "SelectionMerge"), strings.Count(text, "spirvx.SelectionMerge"))
			_, err := Deserialize(ir.NewContext(), binary, DeserializeOptions{Strict: true})
			assert.ErrorContains(t, err, c.why)
		})
	}
}

func TestDeepNesting(t *testing.T) {
	text := flowText(t, flowBinary(t, "", nestedIfs(maxNesting)), DeserializeOptions{})
	assert.Equal(t, maxNesting, strings.Count(text, "spirv.mlir.selection"))
	text = flowText(t, flowBinary(t, "", nestedIfs(2000)), DeserializeOptions{})
	assert.Equal(t, 2000, strings.Count(text, "spirvx.SelectionMerge"))
}

func TestDecoratedPhi(t *testing.T) {
	text := flowText(t, flowBinary(t, "Decorate %p 0", ifWithPhi), DeserializeOptions{})
	assert.Contains(t, oneLine(text), "} spirvx.Decorate(%0, RelaxedPrecision)")
}

func TestUnstructured(t *testing.T) {
	binary := flowBinary(t, "", ifWithPhi)
	assert.Contains(t, oneLine(flowText(t, binary, DeserializeOptions{Unstructured: true})),
		`{ spirv.BranchConditional %arg0 [3, 4], ^bb2, ^bb1(%arg1 : i32) ^bb1(%0: i32): spirv.ReturnValue %0 : i32 ^bb2:`)
	assert.Contains(t, flowText(t, binary, DeserializeOptions{Unstructured: true, Lossless: true}), "spirvx.SelectionMerge")
}

func TestBlocksBeforeTheirPredecessors(t *testing.T) {
	flowText(t, flowBinary(t, "", `Branch %h; h: LoopMerge %m %h 0; BranchConditional %c %h %m
		m: SelectionMerge %j 0; BranchConditional %c %a %b; j: %p = Phi %int %y %a %x %b; ReturnValue %p
		a: %y = IAdd %int %x %x; Branch %j; b: Branch %j`), DeserializeOptions{})
}

func TestDeadParentOfPhi(t *testing.T) {
	binary := flowBinary(t, "", "Branch %a; dead: Branch %a; a: %p = Phi %int %x %entry %one %dead; ReturnValue %p")
	assert.Contains(t, flowText(t, binary, DeserializeOptions{}), "spirvx.mlir.label")
}

func TestBrokenControlFlow(t *testing.T) {
	for body, want := range map[string]string{
		"Branch %a; a: %p = Phi %int %x %entry %x %a; Kill": "does not branch to this block",
		"Branch %x":                                                        "is not a block of this function",
		"Branch %entry":                                                    "cannot be a target",
		"a: ReturnValue %x":                                                "has no terminator",
		"%y = IAdd %int %x %x":                                             "has no terminator",
		"ReturnValue %x; ReturnValue %x":                                   "expected a label",
		"SelectionMerge %m 0; ReturnValue %x; m: Kill":                     "expected a branch after OpSelectionMerge",
		"%p = Phi %int %x %entry; Kill":                                    "cannot have a phi",
		"Branch %a; a: %p = Phi %int %x %a; Kill":                          "no value for the parent",
		"Branch %a; a: %p = Phi %int %c %entry; Kill":                      "has the type 'i1', not 'i32'",
		"Branch %a; a: %p = Phi %int %x %entry %p %entry; Kill":            "has two values",
		"Branch %a; a: %p = Phi %int %x %entry; %q = Phi %int %x %a; Kill": "the same parents",
		"BranchConditional %x %a %a; a: Kill":                              "is not Boolean",
		"BranchConditional %c %a %a 1; a: Kill":                            "two branch weights",
		"Switch %c %a; a: Kill":                                            "not an integer",
	} {
		_, err := Deserialize(ir.NewContext(), flowBinary(t, "", body), DeserializeOptions{})
		assert.ErrorContains(t, err, want, body)
	}
}
