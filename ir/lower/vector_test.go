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
		{each: 40, makers: []maker{dice.contraction, dice.scan}},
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
			pipeline := fmt.Sprintf("builtin.module(lower-vector-multi-reduction{%s},vector-expand,convert-vector-to-scf{%s},"+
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

// TestVectorLoweringsBeyondTheReference covers inputs for which mlir-opt gives invalid or wrong IR, or does not end.
func TestVectorLoweringsBeyondTheReference(t *testing.T) {
	for _, c := range []struct{ name, pass, parameters, body, want string }{
		{
			"a masked transfer", "convert-vector-to-scf", "%m: memref<?x?xf32>, %i: index, %v: vector<2x3xf32>, %k: vector<2x3xi1>",
			"vector.mask %k { vector.transfer_write %v, %m[%i, %i] : vector<2x3xf32>, memref<?x?xf32> } : vector<2x3xi1>",
			`vector.transfer_write %\d+, %arg0\[%\d+, %arg1\], %\d+ : vector<3xf32>`,
		},
		{
			"a mask longer than its scalable vector", "convert-vector-to-scf{lower-scalable}", "%m: memref<?x?xf32>, %i: index, %v: vector<2x[4]xf32>",
			`%k = vector.create_mask %i, %i : vector<[4]x2xi1>
			%t = vector.transpose %v, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
			vector.transfer_write %t, %m[%i, %i], %k {in_bounds = [true, true]} : vector<[4]x2xf32>, memref<?x?xf32>`,
			`(?s)arith.minsi %arg1, %c4_vscale.*scf.for.*vector.from_elements.*transfer_write .* : vector<2xf32>`,
		},
		{
			"a gather with two masks", "lower-vector-mask", "%m: memref<?xi32>, %i: index, %v: vector<2xi32>, %k: vector<2xi1>, %l: vector<2xi1>",
			`%r = vector.mask %l { vector.gather %m[%i][%v], %k, %v : memref<?xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32> }
				: vector<2xi1> -> vector<2xi32>
			vector.print %r : vector<2xi32>`,
			`%0 = arith.andi %arg3, %arg4 .*\n.*vector.gather %arg0\[%arg1\] \[%arg2\], %0, %arg2`,
		},
		{
			"a scalable dimension to reduce", "lower-vector-multi-reduction", "%v: vector<2x[4]xf32>, %a: vector<2xf32>",
			"%r = vector.multi_reduction <add>, %v, %a [1] : vector<2x[4]xf32> to vector<2xf32>\nvector.print %r : vector<2xf32>",
			`vector.reduction <add>, .* : vector<\[4\]xf32> into f32`,
		},
		{
			"too many rows to unroll", "convert-vector-to-scf{full-unroll}", "%m: memref<?x?xf32>, %i: index, %v: vector<4000000000x2xf32>",
			"vector.transfer_write %v, %m[%i, %i] : vector<4000000000x2xf32>, memref<?x?xf32>",
			`vector.transfer_write %arg2, .* : vector<4000000000x2xf32>`,
		},
	} {
		got, err := lowered(t, "mlir-to-mlir", "builtin.module("+c.pass+")", "func.func @f("+c.parameters+") {\n"+c.body+"\nreturn\n}")
		require.NoError(t, err, c.name)
		assert.Regexp(t, c.want, got, c.name)
	}
}
