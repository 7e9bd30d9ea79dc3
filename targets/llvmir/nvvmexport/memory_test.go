package nvvmexport_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir/asm"
)

// memoryKernel returns a function whose fourth line is body.
func memoryKernel(body ...string) string {
	return memoryPrologue + strings.Join(body, "\n") + "\nllvm.return\n}\n"
}

const memoryPrologue = `llvm.func @k(%p0: !llvm.ptr, %p1: !llvm.ptr<1>, %p3: !llvm.ptr<3>, %p4: !llvm.ptr<4>, ` +
	`%p5: !llvm.ptr<5>, %p6: !llvm.ptr<6>, %p7: !llvm.ptr<7>, %q3: !llvm.ptr<3>, %b: i1, %s: i16, %t: i16, %i: i32, ` +
	`%j: i32, %l: i64, %w: i128, %v2: vector<2xi32>, %v4: vector<4xi32>, %v128: vector<128xi32>) {
%n = llvm.mlir.constant(128 : i32) : i32
%k = llvm.mlir.constant(8 : i64) : i64
`

var memoryOperand = regexp.MustCompile(`%\w+`)

// withOperandTypes replaces $1, $2 and $* by the types that the kernel gives to the operands of op.
func withOperandTypes(op string) string {
	var types []string
	for _, name := range memoryOperand.FindAllString(op, -1) {
		_, rest, _ := strings.Cut(memoryPrologue, name+": ")
		types = append(types, rest[:max(0, strings.IndexAny(rest, ",)"))])
	}
	all := strings.Join(types, ", ")
	types = append(types, "", "")
	return strings.NewReplacer("$*", all, "$1", types[0], "$2", types[1]).Replace(op)
}

// memoryVerdicts sorts operations by what we make of them.
type memoryVerdicts struct{ invalid, valid, calls, assembly []string }

// add checks the spellings of one entry of testdata/memory.txt.
func (v *memoryVerdicts) add(t *testing.T, entry string) {
	pattern, expected, _ := strings.Cut(entry, "\n")
	var valid, exported int
	var texts strings.Builder
	for _, op := range spellings(pattern) {
		op = withOperandTypes(op)
		if _, err := parseVerified(memoryKernel(op)); err != nil {
			assert.ErrorContains(t, err, "in:4:", op)
			v.invalid = append(v.invalid, memoryKernel("// expected-error-re @+1 {{{{.*}}}}", op))
			continue
		}
		valid, v.valid = valid+1, append(v.valid, op)
		text, err := exportText(memoryKernel(op))
		if err != nil {
			assert.ErrorContains(t, err, "in:4:", op)
			continue
		}
		exported++
		texts.WriteString(text)
		switch {
		case !strings.Contains(text, " asm "):
			v.calls = append(v.calls, op)
		case !strings.Contains(op, "cta_2"): // See TestPredicateKeepsTheGroup.
			v.assembly = append(v.assembly, op)
		}
	}
	want, ok := strings.CutPrefix(expected, fmt.Sprintf("%d %d ", valid, exported))
	if assert.True(t, ok, "%s\nhas %d valid and %d exported spellings, not %s", pattern, valid, exported, expected) {
		assert.Contains(t, texts.String(), want, pattern)
	}
}

func TestMemoryVariants(t *testing.T) {
	file, err := os.ReadFile("testdata/memory.txt")
	require.NoError(t, err)
	var v memoryVerdicts
	for _, entry := range strings.Split(strings.TrimSpace(string(file)), "\n\n")[1:] {
		v.add(t, entry)
	}
	t.Run("export", func(t *testing.T) { agree(t, memoryKernel(v.calls...)) })
	t.Run("assembly", func(t *testing.T) {
		text, err := exportText(memoryKernel(v.assembly...))
		require.NoError(t, err)
		lowered := llvmtool.Run(t, memoryKernel(v.assembly...), "mlir-opt", "--convert-nvvm-to-llvm")
		assert.Equal(t, llvmtool.Run(t, lowered, "mlir-translate", "--mlir-to-llvmir"), text)
	})
	t.Run("text", func(t *testing.T) {
		source := memoryKernel(v.valid...)
		root, err := parseVerified(source)
		require.NoError(t, err)
		for flag, options := range map[string]asm.PrintOptions{"-": {}, "--mlir-print-op-generic": {Generic: true}} {
			text := string(asm.Append(nil, root, options))
			assert.Equal(t, strings.TrimSpace(llvmtool.Run(t, source, "mlir-opt", flag)), strings.TrimSpace(text))
		}
	})
	t.Run("refusals", func(t *testing.T) {
		llvmtool.Run(t, strings.Join(v.invalid, "// -----\n"), "mlir-opt", "--split-input-file", "--verify-diagnostics")
	})
}

// The reference's lowering loses the group, which lets the copy signal a barrier in the other block of a pair.
func TestPredicateKeepsTheGroup(t *testing.T) {
	text, err := exportText(memoryKernel(`nvvm.cp.async.bulk.tensor.shared.cluster.global %p7, %p0, %p3, box[%i]
  predicate = %b {group = #nvvm.cta_group<cta_2>} : !llvm.ptr<7>, !llvm.ptr`))
	require.NoError(t, err)
	assert.Contains(t, text, `"@$4 cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes`+
		`.cta_group::2 [$0], [$1, {$2} ], [$3];"`)
}
