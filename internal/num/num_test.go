package num

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestIntValues(t *testing.T) {
	assert.Equal(t, "-1", FromUint64(1, 1).String())
	assert.Equal(t, "0", FromInt64(0, -1).String())
	assert.Equal(t, "-128", FromInt64(8, 128).String())
	assert.Equal(t, "36893488147419103231", string(FromInt64(65, -1).Append(nil, false)))
	assert.Equal(t, "-170141183460469231731687303715884105728", MinSigned(128).String())
	assert.Equal(t, []byte{0xFE, 0x0F}, FromInt64(12, -2).AppendBytes(nil))
	assert.Equal(t, "00AB", string(FromUint64(80, 0xAB).AppendHex(nil, 4)))
	assert.True(t, FromInt64(100, -5).IsInt64())
	assert.False(t, FromUint64(100, 1<<63).IsInt64())
	assert.True(t, FromInt64(8, 100).AddOverflows(FromInt64(8, 28), true))
	assert.False(t, FromInt64(8, 100).AddOverflows(FromInt64(8, 28), false))
}

func TestIntAgreesWithBig(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, signed := rapid.IntRange(0, 140).Draw(t, "width"), rapid.Bool().Draw(t, "signed")
		bytes := rapid.SliceOfN(rapid.SampledFrom([]byte{0, 1, 0x5A, 0x80, 0xFF}), 0, 20)
		x, y := FromBytes(width, bytes.Draw(t, "x")), FromBytes(width, bytes.Draw(t, "y"))
		a, b, shift := x.Big(signed), y.Big(signed), rapid.UintRange(0, 150).Draw(t, "shift")
		same := func(want *big.Int, got Int) { require.Equal(t, FromBig(width, want), got) }
		same(a, FromBytes(width, x.AppendBytes(nil)))
		same(new(big.Int).Add(a, b), x.Add(y))
		same(new(big.Int).Sub(a, b), x.Sub(y))
		same(new(big.Int).Mul(a, b), x.Mul(y))
		same(new(big.Int).Xor(a, b), x.Xor(y))
		same(new(big.Int).Lsh(a, shift), x.Shl(shift))
		same(new(big.Int).Rsh(a, shift), x.Shr(shift, signed))
		if b.Sign() != 0 {
			same(new(big.Int).Quo(a, b), x.Div(y, signed))
			same(new(big.Int).Rem(a, b), x.Rem(y, signed))
		}
		require.Equal(t, a.Cmp(b), x.Cmp(y, signed))
		require.Equal(t, a.String(), string(x.Resize(width+70, signed).Append(nil, signed)))
	})
}

func TestFloatText(t *testing.T) {
	for _, c := range []struct {
		format           Format
		text, mlir, llvm string
	}{
		{F32, "1", "1.000000e+00", "1.000000e+00"},
		{F32, "0.33333334", "0.333333343", "0x3FD5555560000000"},
		{F32, "1234567", "0x4996B438", "0x4132D68700000000"},
		{F32, "1.2345678e20", "1.23456781E+20", "0x441AC53A60000000"},
		{F32, "1e40", "0x7F800000", "0x7FF0000000000000"},
		{F64, "-0", "-0.000000e+00", "-0.000000e+00"},
		{F64, "1e-999999999999", "0.000000e+00", "0.000000e+00"},
		{F16, "0.1", "9.997550e-02", "0xH2E66"},
		{F16, "2049", "2.048000e+03", "0xH6800"},
		{F16, "2049.00000000000000000001", "2.050000e+03", "0xH6801"}, // a double would make this a tie
		{BF16, "0.1", "1.000980e-01", "0xR3DCD"},
		{F80, "0.1", "1.000000e-01", "0xK3FFBCCCCCCCCCCCCCCCD"},
		{F128, "0.1", "1.000000e-01", "0xL999999999999999A3FFB999999999999"},
		{F128, "1e999999999999", "0x7FFF0000000000000000000000000000", "0xL00000000000000007FFF000000000000"},
		{PPCF128, "1.5", "1.500000e+00", "0xM3FF80000000000000000000000000000"},
		{F8E4M3FN, "1e9", "0x7F", "0x7FF8000000000000"},
		{F4E2M1FN, "1e9", "6.000000e+00", "6.000000e+00"},
	} {
		x, ok := ParseFloat(c.format, c.text)
		require.True(t, ok, c.text)
		text, hex := AppendMLIR(nil, x)
		assert.Equal(t, c.mlir, string(text), c.text)
		assert.Equal(t, strings.HasPrefix(c.mlir, "0x"), hex, c.text)
		assert.Equal(t, c.llvm, string(AppendLLVM(nil, x)), c.text)
	}
	for _, text := range []string{"", "-", ".", "1e", "1e+", "0x1p3", "inf", "1_0", "1.0f"} {
		_, ok := ParseFloat(F64, text)
		assert.False(t, ok, text)
	}
}

func TestFloatConversions(t *testing.T) {
	assert.Equal(t, 16777216.0, FloatFromInt(F32, FromUint64(32, 1<<24+1), false).Float64())
	assert.Equal(t, -1.0, FloatFromInt(F80, AllOnes(100), true).Float64())
	v, fits := FloatFromFloat64(F64, -128.9).Int(8, true)
	assert.True(t, fits)
	assert.EqualValues(t, -128, v.Int64())
	_, fits = FloatFromFloat64(F64, -1).Int(8, false)
	assert.False(t, fits)
	_, exact := FloatFromFloat64(F64, 0.1).ConvertExact(F32)
	assert.False(t, exact)
	order, ordered := FloatFromFloat64(F128, -2).Cmp(FloatFromFloat64(F128, -1))
	assert.True(t, ordered)
	assert.Equal(t, -1, order)
}

func TestCommonValuesDoNotAllocate(t *testing.T) {
	buf := make([]byte, 0, 256)
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for _, f := range [...]Format{F32, F64} {
			x, _ := ParseFloat(f, "-3.14159265358979e-30")
			out, _ := AppendMLIR(AppendLLVM(buf, x), x)
			FromInt64(64, -7).Mul(FromUint64(64, 3)).Append(out, true)
		}
	}))
}

// FuzzParseFloat checks the exact path, which the wide formats use, against strconv.
func FuzzParseFloat(f *testing.F) {
	for _, seed := range []string{"1.5", "2.2250738585072011e-308", "4.9e-324", "1.7976931348623159e308", "9007199254740993"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if d, ok := splitDecimal(text); ok && len(text) < 400 {
			want, _ := strconv.ParseFloat(text, 64)
			require.Equal(t, math.Abs(want), d.unpack().pack(F64).Float64())
		}
	})
}

func BenchmarkAppendLLVM(b *testing.B) {
	buf := make([]byte, 0, 64)
	for v := 0.1; b.Loop(); v += 0.001 {
		AppendLLVM(buf, FloatFromFloat64(F32, v))
	}
}
