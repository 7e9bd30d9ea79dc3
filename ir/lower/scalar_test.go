package lower_test

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/num"
)

// A scalarTable is a program that prints the i64 which its function @f gives for each of several arguments.
type scalarTable struct {
	calls, want strings.Builder
	rows        int
}

func (s *scalarTable) row(argument, typ string, want int64) {
	fmt.Fprintf(&s.calls, "%%x%[1]d = arith.constant %[2]s : %[3]s\n%%y%[1]d = call @f(%%x%[1]d) : (%[3]s) -> i64\n", s.rows, argument, typ)
	fmt.Fprintf(&s.calls, "call @printI64(%%y%d) : (i64) -> ()\ncall @printNewline() : () -> ()\n", s.rows)
	fmt.Fprintln(&s.want, want)
	s.rows++
}

// check runs the program. body computes %y from %x.
func (s *scalarTable) check(t *testing.T, typ, body string) {
	t.Helper()
	const pipeline = "builtin.module(lower-affine,arith-expand{include-bf16 include-f4e2m1},convert-scf-to-cf,convert-to-llvm," +
		"reconcile-unrealized-casts)"
	source := fmt.Sprintf(`func.func private @printI64(i64)
		func.func private @printNewline()
		func.func @f(%%x: %s) -> i64 {
		  %s
		  return %%y : i64
		}
		func.func @main() -> i32 {
		  %s%%ok = arith.constant 0 : i32
		  return %%ok : i32
		}`, typ, body, &s.calls)
	assert.Equal(t, s.want.String(), printed(t, pipeline, source), body)
}

func TestIndexArithmeticAndLoops(t *testing.T) {
	floor := func(x, y int64) int64 { return int64(math.Floor(float64(x) / float64(y))) }
	for body, want := range map[string]func(x int64) int64{
		"%r = affine.apply affine_map<(x) -> (x mod 3 * 10000 + x floordiv 4 * 100 + x ceildiv 5)>(%x)": func(x int64) int64 {
			return (x-3*floor(x, 3))*10000 + floor(x, 4)*100 - floor(-x, 5)
		},
		`%d = arith.constant -3 : index
		 %up = arith.ceildivsi %x, %d : index
		 %down = arith.floordivsi %x, %d : index
		 %r = affine.linearize_index [%up, %down] by (100) : index`: func(x int64) int64 { return -100*floor(x, 3) + floor(x, -3) },
		`%p:3 = affine.delinearize_index %x into (2, 3) : index, index, index
		 %r = affine.linearize_index [%p#0, %p#1, %p#2] by (10, 10) : index`: func(x int64) int64 {
			rest := x - 6*floor(x, 6)
			return 100*floor(x, 6) + 10*(rest/3) + rest%3
		},
		`%sum = affine.parallel (%i, %j) = (0, 1) to (symbol(%x), 6) step (1, 2) reduce ("addi") -> i64 {
		   %k = affine.apply affine_map<(i, j) -> (i + j)>(%i, %j)
		   %v = arith.index_cast %k : index to i64
		   affine.yield %v : i64
		 }
		 %r = arith.index_cast %sum : i64 to index`: func(x int64) (sum int64) {
			for i := range x {
				sum += 3*i + 1 + 3 + 5
			}
			return sum
		},
		`%one = arith.constant 1 : index
		 %r = scf.index_switch %x -> index
		 case 4294967298 { scf.yield %one : index }
		 case -3 {
		   %twice = arith.addi %x, %x : index
		   scf.yield %twice : index
		 }
		 default { scf.yield %x : index }`: func(x int64) int64 {
			if x == -3 {
				return -6
			}
			return x
		},
	} {
		var table scalarTable
		for x := int64(-13); x <= 13; x++ {
			table.row(fmt.Sprint(x), "index", want(x))
		}
		table.check(t, "index", body+"\n%y = arith.index_cast %r : index to i64")
	}
}

func TestExpandedTruncationRoundsToNearestEven(t *testing.T) {
	for _, c := range []struct{ from, to num.Format }{
		{num.F32, num.F4E2M1FN}, {num.F64, num.F4E2M1FN}, {num.F16, num.F4E2M1FN}, {num.F32, num.BF16},
	} {
		var table scalarTable
		// These include each midpoint of the narrow formats' grids, and both of its neighbours.
		step := math.Ldexp(1, -c.to.Precision())
		for n := range 25 {
			middle := num.FloatFromFloat64(c.from, float64(n)*step+float64(c.to.Width()/16))
			for _, offset := range []int64{-1, 0, 1} {
				x := num.FloatFromBits(c.from, middle.Bits().Add(num.FromInt64(c.from.Width(), offset)))
				if x.IsNaN() {
					continue
				}
				for _, x := range []num.Float{x, x.Neg()} {
					table.row(fmt.Sprintf("%#x", x.Bits().Uint64()), c.from.String(), int64(x.Convert(c.to).Bits().Uint64()))
				}
			}
		}
		table.check(t, c.from.String(), fmt.Sprintf(`%%narrow = arith.truncf %%x : %[1]s to %[2]s
			%%bits = arith.bitcast %%narrow : %[2]s to i%[3]d
			%%y = arith.extui %%bits : i%[3]d to i64`, c.from, c.to, c.to.Width()))
	}
}

func TestRowsOfVectors(t *testing.T) {
	var table scalarTable
	for _, x := range []int64{1, -1, 1 << 40, math.MinInt64 + 5} {
		high := new(big.Int).Mul(big.NewInt(x), big.NewInt(x))
		table.row(fmt.Sprint(x), "i64", int64(64-high.Rsh(high, 64).BitLen()))
	}
	table.check(t, "i64", `%v = vector.broadcast %x : i64 to vector<2x3x2xi64>
		%low, %high = arith.mulsi_extended %v, %v : vector<2x3x2xi64>
		%zeros = math.ctlz %high : vector<2x3x2xi64>
		%y = vector.extract %zeros[1, 2, 1] : i64 from vector<2x3x2xi64>`)
}

func TestScalarRefusals(t *testing.T) {
	for _, c := range []struct{ passes, params, op, want string }{
		{"lower-affine", "%a: index", "%0 = affine.apply affine_map<(x) -> (x mod -3)>(%a)", "modulo by non-positive value -3"},
		{"lower-affine", "%a: index", "affine.if affine_set<(x) : (x floordiv 0 >= 0)>(%a) {}", "division by non-positive value 0"},
		{"lower-affine", "%a: f32", `%0 = affine.parallel (%i) = (0) to (2) reduce ("assign") -> f32 { affine.yield %a : f32 }`,
			"no reduction 'assign' of 'f32'"},
		{"convert-scf-to-cf", "%t: tensor<2xf32>", "%0 = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<2xf32> {}",
			"'scf.forall': it has shared outputs"},
		{"arith-expand", "%t: tensor<?xi8>, %u: tensor<?xi8>", "%0 = arith.ceildivsi %t, %u : tensor<?xi8>", "'arith.ceildivsi'"},
		{"arith-expand{include-f4e2m1}", "%x: f32", "%0 = arith.truncf %x upward : f32 to f4E2M1FN", "'arith.truncf'"},
		{"convert-math-to-libm", "%v: vector<[2]xf32>", "%0 = math.sin %v : vector<[2]xf32>", "'math.sin'"},
		{"convert-math-to-libm", "%v: vector<4096x4096xf32>", "%0 = math.sin %v : vector<4096x4096xf32>", "--max-vector-lanes"},
		{"convert-math-to-libm", "%x: f64", "%0 = math.erf %x : f64", "needs the function 'erf' of type '(f64) -> f64'"},
		{"func.func(convert-math-to-libm)", "%x: f32", "%0 = math.sin %x : f32", "needs the symbol 'sinf'"},
		{"convert-arith-to-llvm", "%v: vector<4096x4096x1xf32>", "%0 = arith.negf %v : vector<4096x4096x1xf32>", "--max-vector-lanes"},
		{"convert-complex-to-llvm", "%z: complex<f32>", "%0 = complex.exp %z : complex<f32>", "'complex.exp'"},
	} {
		source := "func.func @erf(" + c.params + ") {\n" + c.op + "\nreturn }"
		_, err := lowered(t, "mlir-to-mlir", "builtin.module("+c.passes+")", source)
		assert.ErrorContains(t, err, "in.mlir:2:", c.op)
		assert.ErrorContains(t, err, c.want, c.op)
	}
}

func TestOperationsThatLLVMLacksStay(t *testing.T) {
	got, err := lowered(t, "mlir-to-mlir", "builtin.module(convert-arith-to-llvm,convert-math-to-llvm{approximate-log1p=false})",
		`func.func @f(%i: i32, %x: f32, %v: vector<2xf32>, %n: vector<2xi32>) {
		   %0 = arith.sitofp %i : i32 to f8E5M2
		   %1 = math.fpowi %v, %n : vector<2xf32>, vector<2xi32>
		   %2 = math.log1p %x : f32
		   return
		 }`)
	require.NoError(t, err)
	assert.NotContains(t, got, "llvm.")
	assert.NotContains(t, got, "unrealized")
}
