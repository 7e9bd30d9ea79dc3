package num

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
)

// samples returns every value of a small format, or random bits and decimals.
func samples(f Format) []Float {
	var all []Float
	if f.Width() <= 8 {
		for bits := range uint64(1) << f.Width() {
			all = append(all, FloatFromBits(f, FromUint64(f.Width(), bits)))
		}
		return all
	}
	r := rand.New(rand.NewPCG(1, uint64(f)))
	for i := range 3000 {
		if f.Width() <= 64 || i < 30 {
			all = append(all, FloatFromBits(f, FromWords(f.Width(), r.Uint64(), r.Uint64())))
		}
		x, _ := ParseFloat(f, fmt.Sprintf("%de%d", r.Int64()>>r.IntN(63), r.IntN(40)-25))
		all = append(all, x)
	}
	return all
}

func TestMLIRTextMatchesReference(t *testing.T) {
	var input strings.Builder
	var want []string
	add := func(literal string, x Float) {
		fmt.Fprintf(&input, "\"x.y\"() {a = %s : %s} : () -> ()\n", literal, x.Format())
		want = append(want, x.String())
	}
	r := rand.New(rand.NewPCG(2, 2))
	for f := range PPCF128 {
		for _, x := range samples(f) {
			add("0x"+string(x.Bits().AppendHex(nil, 1)), x)
		}
		for range 500 { // MLIR reads a literal as a double, and converts that
			literal := fmt.Sprintf("%d.%de%d", r.IntN(40), r.IntN(4)*25, r.IntN(12)-7)
			x, _ := ParseFloat(F64, literal)
			add(literal, x.Convert(f))
		}
	}
	out := llvmtool.Run(t, input.String(), "mlir-opt", "--allow-unregistered-dialect")
	got := regexp.MustCompile(`a = (\S+) : (\w+)`).FindAllStringSubmatch(out, -1)
	require.Len(t, got, len(want))
	for i, line := range strings.Split(input.String(), "\n")[:len(want)] {
		require.Equal(t, got[i][1], want[i], line)
	}
}

func TestLLVMTextAndArithmeticMatchReference(t *testing.T) {
	types := map[Format]string{F16: "half", BF16: "bfloat", F32: "float", F64: "double", F80: "x86_fp80", F128: "fp128"}
	ops := []struct {
		name  string
		apply func(x, y Float) Float
	}{{"fadd", Float.Add}, {"fsub", Float.Sub}, {"fmul", Float.Mul}, {"fdiv", Float.Div}, {"frem", Float.Rem}}
	for f, typ := range types {
		var input strings.Builder
		var want []Float
		values := samples(f)
		edge := []Float{FloatFromFloat64(f, 0), FloatFromFloat64(f, 0).Neg(), Inf(f, false), Inf(f, true), NaN(f), values[1], values[1].Neg()}
		add := func(op int, x, y Float) {
			fmt.Fprintf(&input, "define %s @f%d() {\n%%r = %s %[1]s %[4]s, %s\nret %[1]s %%r\n}\n",
				typ, len(want), ops[op].name, AppendLLVM(nil, x), AppendLLVM(nil, y))
			want = append(want, ops[op].apply(x, y))
		}
		for i := range 2000 {
			add(i%len(ops), values[i], values[i+2])
		}
		for i := range len(ops) * len(edge) * len(edge) {
			add(i%len(ops), edge[i/len(ops)%len(edge)], edge[i/len(ops)/len(edge)])
		}
		for _, x := range values {
			fmt.Fprintf(&input, "define %s @f%d() {\n\nret %[1]s %[3]s\n}\n", typ, len(want), AppendLLVM(nil, x))
			want = append(want, x)
		}
		out := llvmtool.Run(t, input.String(), "opt", "-S", "-passes=instsimplify")
		got := regexp.MustCompile(`ret \w+ (\S+)`).FindAllStringSubmatch(out, -1)
		require.Len(t, got, len(want))
		lines := strings.Split(input.String(), "\n")
		for i, x := range want {
			require.Equal(t, got[i][1], string(AppendLLVM(nil, x)), lines[4*i+1])
		}
	}
}
