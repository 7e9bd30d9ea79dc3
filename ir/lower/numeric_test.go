package lower_test

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"math/cmplx"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
)

// mapWords lowers a program with passes and then lower-to-llvm, and returns what body gives for each row of inputs. It reads
// the i64s %x0, %x1 and so on, and defines as many results %y0, %y1... as asked for.
func mapWords(t *testing.T, passes, body string, results int, rows [][]int64) [][]int64 {
	t.Helper()
	var loop strings.Builder
	for i := range rows[0] {
		fmt.Fprintf(&loop, "%%x%[1]d = affine.load %%table[%%row, %[1]d] : !table\n", i)
	}
	loop.WriteString(body)
	for i := range results {
		fmt.Fprintf(&loop, "\nvector.print %%y%d : i64", i)
	}
	source := fmt.Sprintf(`!table = memref<%[1]dx%[2]dxi64>
		memref.global constant @table : !table = dense<%[3]s>
		func.func @main() -> i32 {
		  %%table = memref.get_global @table : !table
		  affine.for %%row = 0 to %[1]d { %[4]s }
		  %%ok = arith.constant 0 : i32
		  return %%ok : i32
		}`, len(rows), len(rows[0]), strings.ReplaceAll(fmt.Sprint(rows), " ", ","), &loop)
	words := strings.Fields(printed(t, "builtin.module("+passes+"lower-to-llvm)", source))
	require.Len(t, words, len(rows)*results)
	got := make([][]int64, len(rows))
	for i, word := range words {
		n, err := strconv.ParseInt(word, 10, 64)
		require.NoError(t, err)
		got[i/results] = append(got[i/results], n)
	}
	return got
}

func wordOf(x float64) int64   { return int64(math.Float64bits(x)) }
func doubleOf(n int64) float64 { return math.Float64frombits(uint64(n)) }

// complexResults applies op, which makes %r of %z and %w, to each pair.
func complexResults(t *testing.T, op string, pairs [][2]complex128) (results []complex128) {
	var rows [][]int64
	for _, p := range pairs {
		rows = append(rows, []int64{wordOf(real(p[0])), wordOf(imag(p[0])), wordOf(real(p[1])), wordOf(imag(p[1]))})
	}
	var body strings.Builder
	for i := range 4 {
		fmt.Fprintf(&body, "%%p%[1]d = arith.bitcast %%x%[1]d : i64 to f64\n", i)
	}
	body.WriteString("%z = complex.create %p0, %p1 : complex<f64>\n%w = complex.create %p2, %p3 : complex<f64>\n" + op + `
		%re = complex.re %r : complex<f64>
		%im = complex.im %r : complex<f64>
		%y0 = arith.bitcast %re : f64 to i64
		%y1 = arith.bitcast %im : f64 to i64`)
	for _, y := range mapWords(t, "", body.String(), 2, rows) {
		results = append(results, complex(doubleOf(y[0]), doubleOf(y[1])))
	}
	return results
}

func TestComplexFunctions(t *testing.T) {
	var pairs [][2]complex128
	parts := []float64{-30, -2.5, -1, -0.3, 0.01, 0.7, 1, 4}
	for i, re := range parts {
		for j, im := range append(parts, 0) {
			pairs = append(pairs, [2]complex128{complex(re, im), complex(parts[(i+j)%7+1], parts[(i+2*j)%7+1]/3)})
		}
	}
	unary := func(f func(complex128) complex128) func(z, w complex128) complex128 {
		return func(z, _ complex128) complex128 { return f(z) }
	}
	for op, want := range map[string]func(z, w complex128) complex128{
		"add %z, %w":   func(z, w complex128) complex128 { return z + w },
		"sub %z, %w":   func(z, w complex128) complex128 { return z - w },
		"mul %z, %w":   func(z, w complex128) complex128 { return z * w },
		"div %z, %w":   func(z, w complex128) complex128 { return z / w },
		"pow %z, %w":   cmplx.Pow,
		"atan2 %z, %w": func(y, x complex128) complex128 { return -1i * cmplx.Log((x+1i*y)/cmplx.Sqrt(x*x+y*y)) },
		"neg %z":       func(z, _ complex128) complex128 { return -z },
		"sign %z":      func(z, _ complex128) complex128 { return z / complex(cmplx.Abs(z), 0) },
		"rsqrt %z":     func(z, _ complex128) complex128 { return 1 / cmplx.Sqrt(z) },
		"expm1 %z":     func(z, _ complex128) complex128 { return cmplx.Exp(z) - 1 },
		"log1p %z":     func(z, _ complex128) complex128 { return cmplx.Log(z + 1) },
		"conj %z":      unary(cmplx.Conj), "sqrt %z": unary(cmplx.Sqrt), "exp %z": unary(cmplx.Exp), "log %z": unary(cmplx.Log),
		"sin %z": unary(cmplx.Sin), "cos %z": unary(cmplx.Cos), "tan %z": unary(cmplx.Tan), "tanh %z": unary(cmplx.Tanh),
	} {
		t.Run(op, func(t *testing.T) {
			t.Parallel()
			for i, got := range complexResults(t, "%r = complex."+op+" : complex<f64>", pairs) {
				if want := want(pairs[i][0], pairs[i][1]); got != want {
					assert.LessOrEqual(t, cmplx.Abs(got-want), 1e-12*cmplx.Abs(want), "%v: got %v, want %v", pairs[i], got, want)
				}
			}
		})
	}
}

func TestComplexExtremes(t *testing.T) {
	inf, minusZero := math.Inf(1), math.Copysign(0, -1)
	const polar = "%a = complex.abs %z : complex<f64>\n%b = complex.angle %z : complex<f64>\n%r = complex.create %a, %b : complex<f64>"
	const equal = `%e = complex.eq %z, %w : complex<f64>
		%n = complex.neq %z, %w : complex<f64>
		%a = arith.uitofp %e : i1 to f64
		%b = arith.uitofp %n : i1 to f64
		%r = complex.create %a, %b : complex<f64>`
	const swap = `%a = complex.bitcast %z : complex<f64> to i128
		%k = arith.constant 64 : i128
		%b = arith.shrui %a, %k : i128
		%r = complex.bitcast %b : i128 to complex<f64>`
	simple := func(op string) string { return "%r = complex." + op + " : complex<f64>" }
	for op, cases := range map[string][][3]complex128{ // z, w and the result
		polar:                {{3e300 + 4e300i, 0, complex(5e300, math.Atan2(4, 3))}, {-1e-300, 0, complex(1e-300, math.Pi)}, {0, 0, 0}},
		equal:                {{1 + 2i, 1 + 2i, 1}, {1 + 2i, 1, 1i}, {2i, 1 + 2i, 1i}, {cmplx.NaN(), cmplx.NaN(), 1i}},
		swap:                 {{1 + 2i, 0, 2}},
		simple("sqrt %z"):    {{0, 0, 0}, {complex(-4, minusZero), 0, -2i}, {1.62e308i, 0, 9e153 + 9e153i}, {complex(1, inf), 0, complex(inf, inf)}},
		simple("exp %z"):     {{1000, 0, complex(inf, 0)}, {complex(-inf, inf), 0, 0}},
		simple("expm1 %z"):   {{1e-20 + 1e-30i, 0, 1e-20 + 1e-30i}},
		simple("log1p %z"):   {{1e-20 + 1e-30i, 0, 1e-20 + 1e-30i}},
		simple("log %z"):     {{0, 0, complex(-inf, 0)}, {1 + 1e-20i, 0, 5e-41 + 1e-20i}},
		simple("sin %z"):     {{1000i, 0, complex(0, inf)}},
		simple("tanh %z"):    {{-1000 + 1i, 0, -1}},
		simple("sign %z"):    {{0, 0, 0}, {1.2e308 - 1.6e308i, 0, 0.6 - 0.8i}},
		simple("pow %z, %w"): {{0, 0, 1}, {0, 2, 0}, {0, 2 + 1i, 0}, {2, 10, 1024}, {1, complex(inf, 1), 1}},
		simple("div %z, %w"): {{1e300 + 1e300i, 1e300i, 1 - 1i}},
		"%n = arith.fptosi %p2 : f64 to i32\n%r = complex.powi %z, %n : complex<f64>, i32": {{1 + 1i, 3, -2 + 2i}, {2, -2, 0.25}},
	} {
		var pairs [][2]complex128
		for _, c := range cases {
			pairs = append(pairs, [2]complex128(c[:2]))
		}
		for i, got := range complexResults(t, op, pairs) {
			near := func(x, y float64) bool { return x == y || math.Abs(x/y-1) < 1e-14 }
			assert.True(t, near(real(got), real(cases[i][2])) && near(imag(got), imag(cases[i][2])), "%s\n%v: got %v", op, cases[i], got)
		}
	}
}

func TestIntegerPowers(t *testing.T) {
	var rows [][]int64
	for _, x := range []int64{-3, -2, -1, 1, 2, 7} {
		for _, n := range []int64{math.MinInt64, -3, -2, 0, 1, 5, 18, 1<<32 + 1} {
			rows = append(rows, []int64{x, n})
		}
	}
	got := mapWords(t, "convert-math-to-funcs{convert-ctlz},", `%y0 = math.ipowi %x0, %x1 : i64
		%f = arith.sitofp %x0 : i64 to f64
		%fs = vector.broadcast %f : f64 to vector<2x2xf64>
		%ns = vector.broadcast %x1 : i64 to vector<2x2xi64>
		%ps = math.fpowi %fs, %ns : vector<2x2xf64>, vector<2x2xi64>
		%p = vector.extract %ps[1, 1] : f64 from vector<2x2xf64>
		%y1 = arith.bitcast %p : f64 to i64
		%y2 = math.ctlz %x1 : i64`, 3, rows)
	for i, row := range rows {
		x, n := row[0], row[1]
		var want int64
		if n >= 0 || x*x == 1 {
			want = int64(new(big.Int).Exp(big.NewInt(x), new(big.Int).SetUint64(uint64(n)), new(big.Int).Lsh(big.NewInt(1), 64)).Uint64())
		}
		assert.Equal(t, []int64{want, wordOf(math.Pow(float64(x), float64(n))), int64(bits.LeadingZeros64(uint64(n)))}, got[i], row)
	}
}

func TestRealFunctionsAtTheirEdges(t *testing.T) {
	var rows [][]int64
	for _, x := range []float64{0, 5e-324, 1e-20, -1e-9, 0.3, -0.9, -1, 5, 700, -800, math.Inf(1), math.NaN()} {
		rows = append(rows, []int64{wordOf(x)})
	}
	truth := map[bool]float64{true: 1}
	for op, want := range map[string]func(float64) float64{
		"%r = math.log1p %x : f64":                                   math.Log1p,
		"%r = math.expm1 %x : f64":                                   math.Expm1,
		"%r = arith.maximumf %x, %low : f64":                         func(x float64) float64 { return max(x, math.Copysign(0, -1)) },
		"%r = math.clampf %x to [%low, %one] : f64":                  func(x float64) float64 { return max(min(x, 1), math.Copysign(0, -1)) },
		"%b = math.isinf %x : f64\n%r = arith.uitofp %b : i1 to f64": func(x float64) float64 { return truth[math.IsInf(x, 0)] },
		"%b = math.isnormal %x : f64\n%r = arith.uitofp %b : i1 to f64": func(x float64) float64 {
			return truth[math.Abs(x) >= 0x1p-1022 && !math.IsInf(x, 0)]
		},
	} {
		body := "%x = arith.bitcast %x0 : i64 to f64\n%low = arith.constant -0.0 : f64\n%one = arith.constant 1.0 : f64\n" + op +
			"\n%y0 = arith.bitcast %r : f64 to i64"
		for i, y := range mapWords(t, "", body, 1, rows) {
			x := doubleOf(rows[i][0])
			if math.IsNaN(want(x)) {
				assert.True(t, math.IsNaN(doubleOf(y[0])), "%s of %v", op, x)
			} else {
				assert.LessOrEqual(t, uint64(y[0]-wordOf(want(x))+2), uint64(4), "%s of %v is %v", op, x, doubleOf(y[0]))
			}
		}
	}
}

// TestSmallFloats widens and squares each number of each format, and rounds each midpoint and its neighbours.
func TestSmallFloats(t *testing.T) {
	for format := range num.Format(num.NumFormats) {
		if format.Width() > 8 {
			continue
		}
		t.Run(format.String(), func(t *testing.T) {
			t.Parallel()
			value := func(code int64) num.Float { return num.FloatFromBits(format, num.FromInt64(format.Width(), code)) }
			var rows [][]int64
			for code := range int64(1) << format.Width() {
				x := value(code).Float64()
				middle := wordOf(x + (x-value(code-1).Float64())/2)
				for _, word := range []int64{middle - 1, middle, middle + 1, wordOf(x * 1e9), wordOf(x / 3)} {
					rows = append(rows, []int64{code, word})
				}
			}
			got := mapWords(t, "", strings.NewReplacer("F", format.String(), "I", fmt.Sprint("i", format.Width())).Replace(`
				%code = arith.trunci %x0 : i64 to I
				%small = arith.bitcast %code : I to F
				%wide = arith.extf %small : F to f64
				%y0 = arith.bitcast %wide : f64 to i64
				%x = arith.bitcast %x1 : i64 to f64
				%rounded = arith.truncf %x : f64 to F
				%r = arith.bitcast %rounded : F to I
				%y1 = arith.extui %r : I to i64
				%square = arith.mulf %small, %small : F
				%s = arith.bitcast %square : F to I
				%y2 = arith.extui %s : I to i64`), 3, rows)
			same := func(want, got num.Float) bool { return want.IsNaN() && got.IsNaN() || want.Bits() == got.Bits() }
			for i, row := range rows {
				small, x := value(row[0]), num.FloatFromFloat64(num.F64, doubleOf(row[1]))
				require.True(t, same(small.Convert(num.F64), num.FloatFromFloat64(num.F64, doubleOf(got[i][0]))), "widening %v", small)
				if format == num.F8E8M0FNU { // It keeps the exponent, and does not round.
					continue
				}
				require.True(t, same(small.Mul(small), value(got[i][2])), "the square of %v is %v", small, value(got[i][2]))
				if !x.IsNaN() || format.Width() == 8 {
					require.True(t, same(x.Convert(format), value(got[i][1])), "%v rounds to %v", x, value(got[i][1]))
				}
			}
		})
	}
}

func TestRoundingModes(t *testing.T) {
	const step, top = 0x1p-23, math.MaxFloat32
	var body strings.Builder
	body.WriteString("%x = arith.bitcast %x0 : i64 to f64")
	for i, mode := range []string{"to_nearest_even", "to_nearest_away", "downward", "upward", "toward_zero"} {
		fmt.Fprintf(&body, `
			%%n%[1]d = arith.truncf %%x %[2]s : f64 to f32
			%%w%[1]d = arith.extf %%n%[1]d : f32 to f64
			%%y%[1]d = arith.bitcast %%w%[1]d : f64 to i64`, i, mode)
	}
	var rows, want [][]int64
	for _, c := range [][6]float64{ // a number, and what each mode makes of it
		{1, 1, 1, 1, 1, 1},
		{1 + step/4, 1, 1, 1, 1 + step, 1},
		{1 + step/2, 1, 1 + step, 1, 1 + step, 1},
		{1 + step*3/4, 1 + step, 1 + step, 1, 1 + step, 1},
		{1e-60, 0, 0, 0, 0x1p-149, 0},
		{1e60, math.Inf(1), math.Inf(1), top, math.Inf(1), top},
	} {
		rows = append(rows, []int64{wordOf(c[0])}, []int64{wordOf(-c[0])})
		want = append(want, []int64{wordOf(c[1]), wordOf(c[2]), wordOf(c[3]), wordOf(c[4]), wordOf(c[5])},
			[]int64{wordOf(-c[1]), wordOf(-c[2]), wordOf(-c[4]), wordOf(-c[3]), wordOf(-c[5])})
	}
	assert.Equal(t, want, mapWords(t, "", body.String(), 5, rows))
}

func TestIndexSwitchComparesAllBits(t *testing.T) {
	got := mapWords(t, "", `%i = arith.index_cast %x0 : i64 to index
		%y0 = scf.index_switch %i -> i64
		case 2 { scf.yield %x1 : i64 }
		default { scf.yield %x0 : i64 }`, 1, [][]int64{{2, -7}, {1<<32 + 2, -7}, {2 - 1<<32, -7}})
	assert.Equal(t, [][]int64{{-7}, {1<<32 + 2}, {2 - 1<<32}}, got)
}

func TestForallLoops(t *testing.T) {
	for _, passes := range []string{"", "scf-forall-to-for,affine-expand-index-ops,", "scf-forall-to-parallel,"} {
		got := mapWords(t, passes, `%n = arith.index_cast %x0 : i64 to index
			%sum = memref.alloca() : memref<i64>
			memref.store %x1, %sum[] : memref<i64>
			scf.forall (%i, %j) = (0, 1) to (%n, 4) step (1, 2) {
			  scf.forall (%k) in (2) {
			    %flat = affine.linearize_index [%i, %j, %k] by (10, 10) : index
			    %term = arith.index_cast %flat : index to i64
			    %old = memref.atomic_rmw addi %term, %sum[] : (i64, memref<i64>) -> i64
			  }
			}
			%y0 = memref.load %sum[] : memref<i64>`, 1, [][]int64{{0, 5}, {1, 0}, {3, 0}})
		assert.Equal(t, [][]int64{{5}, {82}, {3*82 + 1200}}, got, passes)
	}
}

func TestAffineCorners(t *testing.T) {
	got := mapWords(t, "", `%tile = affine.vector_load %table[1, 1] : !table, vector<2x2xi64>
		%copy = memref.alloca() : memref<2x3x3xi64>
		affine.vector_store %tile, %copy[1, 1, 0] : memref<2x3x3xi64>, vector<2x2xi64>
		%y0 = affine.load %copy[1, 1, 1] : memref<2x3x3xi64>
		%y1 = affine.load %copy[1, 2, 0] : memref<2x3x3xi64>
		%y2 = affine.parallel () = () to () reduce ("addi") -> i64 { affine.yield %x0 : i64 }`,
		3, [][]int64{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}})
	assert.Equal(t, [][]int64{{6, 8, 1}, {6, 8, 4}, {6, 8, 7}}, got)
}

func TestComplexOfSmallFloats(t *testing.T) {
	got := mapWords(t, "", `%k = complex.constant [1.0 : f8E5M2, 2.0 : f8E5M2] : complex<f8E5M2>
		%x = arith.sitofp %x0 : i64 to f8E5M2
		%z = complex.create %x, %x : complex<f8E5M2>
		%p = complex.mul %z, %k : complex<f8E5M2>
		%im = complex.im %p : complex<f8E5M2>
		%y0 = arith.fptosi %im : f8E5M2 to i64`, 1, [][]int64{{2}, {-4}})
	assert.Equal(t, [][]int64{{6}, {-12}}, got)
}

func TestExportNamesWhatACastIsLeftFor(t *testing.T) {
	_, err := lowered(t, "mlir-to-llvmir", "builtin.module(lower-to-llvm)", `func.func @f(%tag: memref<1xi32>, %n: index) {
		affine.dma_wait %tag[0], %n : memref<1xi32>
		return }`)
	require.Error(t, err)
	notes := ir.Diagnostics(err)[0].Notes
	require.NotEmpty(t, notes)
	assert.Contains(t, notes[len(notes)-1].Message, "this 'memref.dma_wait'")
}
