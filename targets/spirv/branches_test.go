package spirv

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const nestedInLoopHeader = `spirv.mlir.loop {
  spirv.Branch ^head(%x : i32)
^head(%i: i32):
  %r = spirv.mlir.selection -> i32 {
    spirv.BranchConditional %c [3, 4], ^then, ^merge(%i : i32)
  ^then:
    spirv.Branch ^merge(%x : i32)
  ^merge(%m: i32):
    spirv.mlir.merge %m : i32
  }
  spirv.BranchConditional %c, ^next, ^end
^next:
  %j = spirv.IAdd %r, %x : i32
  spirv.Branch ^head(%j : i32)
^end:
  spirv.mlir.merge
}`

func TestControlFlow(t *testing.T) {
	// The arguments are %6, %7 and %8, and the entry block is %9.
	for _, c := range []struct{ name, body, want string }{
		{"a selection in a loop's header", nestedInLoopHeader, "OpBranch %10; %10 = OpLabel; %13 = OpPhi %4 %19 %11 %7 %9; " +
			"OpLoopMerge %12 %11 None; OpBranch %14; %14 = OpLabel; OpBranch %15; %15 = OpLabel; OpSelectionMerge %17 None; " +
			"OpBranchConditional %6 %16 %17 3 4; %16 = OpLabel; OpBranch %17; %17 = OpLabel; %18 = OpPhi %4 %7 %16 %13 %15; " +
			"OpBranchConditional %6 %11 %12; %11 = OpLabel; %19 = OpIAdd %4 %18 %7; OpBranch %10; %12 = OpLabel; OpReturn"},
		{"both edges with the same values", "spirv.BranchConditional %c, ^a(%x : i32), ^a(%x : i32)\n^a(%v: i32):",
			"OpBranchConditional %6 %10 %10; %10 = OpLabel; %11 = OpPhi %4 %7 %9; OpReturn"},
		{"both edges with different values", "spirv.BranchConditional %c, ^a(%x : i32), ^a(%y : i32)\n^a(%v: i32):",
			"OpSelectionMerge %10 None; OpBranchConditional %6 %10 %11; %11 = OpLabel; OpBranch %10; %10 = OpLabel; " +
				"%12 = OpPhi %4 %7 %9 %8 %11; OpBranch %13; %13 = OpLabel; %14 = OpPhi %4 %12 %10; OpReturn"},
		{"two cases with different values", "spirv.Switch %x : i32, [default: ^b, 1: ^a(%x : i32), 2: ^a(%y : i32)]\n^b: spirv.Return\n^a(%v: i32):",
			"OpSelectionMerge %10 None; OpSwitch %7 %10 2 %11; %11 = OpLabel; OpBranch %10; %10 = OpLabel; %12 = OpPhi %4 %7 %9 %8 %11; " +
				"OpSwitch %7 %13 1 %14 2 %14; %13 = OpLabel; OpReturn; %14 = OpLabel; %15 = OpPhi %4 %12 %10"},
		{"a wide switch", "%w = spirv.Constant 0 : i64\nspirv.Switch %w : i64, [default: ^a, 5000000000: ^a]\n^a:",
			"OpSwitch %11 %12 5000000000 %12"},
		{"a dead predecessor", "spirv.Branch ^a(%x : i32)\n^dead: spirv.Branch ^a(%y : i32)\n^a(%v: i32):",
			"OpBranch %10; %10 = OpLabel; %11 = OpPhi %4 %7 %9; OpReturn; OpFunctionEnd"},
		{"an argument of a loop's merge block", `%r = spirv.mlir.loop -> i32 { spirv.Branch ^head
			^head: spirv.BranchConditional %c, ^next, ^end(%y : i32)
			^next: spirv.Branch ^head
			^end(%v: i32): spirv.mlir.merge %v : i32 }
			%n = spirv.SNegate %r : i32`, "%12 = OpLabel; %13 = OpPhi %4 %8 %10; %14 = OpSNegate %4 %13"},
		{"constructs with no blocks", "spirv.mlir.selection {}\nspirv.mlir.loop {}", "%9 = OpLabel; OpReturn"},
	} {
		t.Run(c.name, func(t *testing.T) { assertHas(t, inFunction("%c: i1, %x: i32, %y: i32", c.body), c.want) })
	}
}

// A programWriter writes random structured control flow, in which edges often share a target.
type programWriter struct {
	strings.Builder
	*rand.Rand
	names int
}

// line writes a line in which each $ is one of the values.
func (w *programWriter) line(values []string, format string, args ...any) {
	for i, part := range strings.Split(fmt.Sprintf(format+"\n", args...), "$") {
		if i > 0 {
			w.WriteString(values[w.IntN(len(values))])
		}
		w.WriteString(part)
	}
}

// statements writes some statements, and returns the values that are in scope after them.
func (w *programWriter) statements(values []string, depth int) []string {
	for range w.IntN(1 + min(depth, 2)) {
		w.names++
		n := w.names
		with := func(values []string, name string) []string {
			return append(values[:len(values):len(values)], fmt.Sprintf("%%%s%d", name, n))
		}
		if w.IntN(2) == 0 {
			w.line(nil, "%%r%d = spirv.mlir.selection -> i32 {", n)
			header := w.statements(values, depth-1)
			w.line(header, []string{
				"spirv.BranchConditional %%c, ^a($ : i32), ^m($ : i32)",
				"spirv.BranchConditional %%c, ^a($ : i32), ^a($ : i32)",
				"spirv.Switch $ : i32, [default: ^m($ : i32), 1: ^a($ : i32), 2: ^m($ : i32), 3: ^a($ : i32)]",
				"spirv.Branch ^a($ : i32)",
			}[w.IntN(4)]+"\n^a(%%a%d: i32):", n)
			w.line(w.statements(with(header, "a"), depth-1), "spirv.BranchConditional %%c, ^m($ : i32), ^m($ : i32)")
		} else {
			w.line(values, "%%r%d = spirv.mlir.loop -> i32 {\nspirv.Branch ^h($ : i32)\n^h(%%h%[1]d: i32):", n)
			header := w.statements(with(values, "h"), depth-1)
			w.line(header, "spirv.BranchConditional %%c, ^c($ : i32), ^m($ : i32)\n^c(%%c%d: i32):", n)
			w.line(w.statements(with(header, "c"), depth-1), "spirv.BranchConditional %%c, ^h($ : i32), ^h($ : i32)")
		}
		w.line(nil, "^m(%%m%d: i32):\nspirv.mlir.merge %%m%[1]d : i32\n}", n)
		values = with(values, "r")
	}
	return values
}

func TestRandomControlFlowIsValid(t *testing.T) {
	validator, err := exec.LookPath("spirv-val")
	if err != nil {
		t.Skip(err)
	}
	w := programWriter{Rand: rand.New(rand.NewPCG(1, 2))}
	for i := range 100 {
		w.line(nil, `spirv.func @f%d(%%c: i1, %%x: i32, %%y: i32) -> i32 "None" {`, i)
		w.line(w.statements([]string{"%x", "%y"}, 3), "spirv.ReturnValue $ : i32\n}")
	}
	for _, version := range []string{"v1.0", "v1.6"} {
		binary, err := Serialize(nil, parse(t, strings.Replace(inModule(w.String()), "v1.4", version, 1)), Options{})
		require.NoError(t, err)
		command := exec.Command(validator, "-")
		command.Stdin = bytes.NewReader(binary)
		report, err := command.CombinedOutput()
		require.NoError(t, err, "%s", report)
	}
}
