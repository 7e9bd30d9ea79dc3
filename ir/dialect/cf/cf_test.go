package cf_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/dialect/funcs"
)

// parse reads a function that starts with a branch, which may go to ^a, or to ^b with an i8.
func parse(branch string) (*ir.Operation, error) {
	text := "func.func @f(%p: i1, %n: i8, %wide: i128, %i: index) {\n" + branch + "\n^a: return\n^b(%m: i8): return }"
	return asm.Parse(ir.NewContext(funcs.Dialect, cf.Dialect), ir.NewSource("in", []byte(text)), asm.ParseOptions{})
}

func TestInvalidOperations(t *testing.T) {
	generic := func(values, segments string) string {
		return `"cf.switch"(%n)[^a, ^a] <{case_values = ` + values + ", case_operand_segments = array<" + segments +
			">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()"
	}
	for _, c := range [][2]string{
		{"cf.br ^b", "0 operands for successor #0"},
		{"cf.cond_br %p, ^a, ^b(%p : i1)", "successor #1"},
		{"cf.cond_br %p weights([1]), ^a, ^a", "1 vs 2"},
		{"cf.cond_br %p weights([0, 0]), ^a, ^a", "cannot all be zero"},
		{"cf.switch %i : index, [default: ^a]", "cannot switch on a value of type 'index'"},
		{"cf.switch %n : i8, [1: ^a]", "default"},
		{"cf.switch %n : i8, [default: ^a, 1: ^b]", "0 operands for successor #1"},
		{generic("dense<1> : vector<1xi16>", "i32: 0"), "should match case value type"},
		{generic("dense<1> : vector<2xi8>", "i32: 0"), "number of case values (2)"},
		{generic("dense<1> : vector<1xi8>", "i32"), "1 case destinations, but operands for 0"},
	} {
		_, err := parse(c[0])
		assert.ErrorContains(t, err, c[1], c[0])
	}
}

func TestCaseValuesKeepTheirMeaningInText(t *testing.T) {
	for branch, want := range map[string]string{
		"cf.switch %n : i8, [default: ^a, -1: ^b(%n : i8)]": " 255: ^bb2(%arg1 : i8)\n",
		"cf.switch %wide : i128, [default: ^a, -1: ^a]":     " -1: ^bb1\n",
	} {
		root, err := parse(branch)
		require.NoError(t, err)
		assert.Contains(t, string(asm.Append(nil, root, asm.PrintOptions{})), want)
	}
}
