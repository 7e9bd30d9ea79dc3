package lower_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestVectorsMatchTheModel lowers random operations in each way there is, and runs them.
func TestVectorsMatchTheModel(t *testing.T) {
	type maker = func(dice) trial
	square := func(r dice) trial { return transposed(r.grid("f32", []int{16, 16}), []int{1, 0}) }
	for i, c := range []struct {
		reduction, toSCF, toLLVM string
		each                     int
		makers                   []maker
	}{
		{each: 12, makers: []maker{dice.transpose, dice.shapeCast, dice.broadcast, dice.slice, dice.createMask, dice.multiReduction}},
		{each: 30, makers: []maker{dice.contraction, dice.transfer}},
		{toSCF: "full-unroll", each: 30, makers: []maker{dice.transfer}},
		{reduction: "lowering-strategy=inner-reduction", each: 12, makers: []maker{dice.multiReduction}},
		{toLLVM: "vector-contract-lowering=outerproduct vector-transpose-lowering=shuffle1d", each: 30, makers: []maker{dice.contraction}},
		{toLLVM: "vector-contract-lowering=parallelarith force-32bit-vector-indices=false", each: 20, makers: []maker{dice.contraction, dice.createMask}},
		{toLLVM: "vector-transpose-lowering=shuffle16x16", each: 1, makers: []maker{square}},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			r := dice{rand.New(rand.NewPCG(1, uint64(i)))}
			var trials []trial
			for range c.each {
				for _, next := range c.makers {
					trials = append(trials, next(r))
				}
			}
			pipeline := fmt.Sprintf("builtin.module(lower-vector-multi-reduction{%s},convert-vector-to-scf{%s},"+
				"convert-vector-to-llvm{%s},lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)", c.reduction, c.toSCF, c.toLLVM)
			lines := strings.Split(strings.TrimSpace(printed(t, pipeline, program(trials))), "\n")
			require.Len(t, lines, len(trials))
			for j, line := range lines {
				got := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune("(), ", c) })
				assert.Equal(t, joined(trials[j].want.data, "%d", " "), strings.Join(got, " "), trials[j].body)
			}
		})
	}
}
