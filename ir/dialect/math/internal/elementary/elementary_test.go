package elementary

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The values were computed by mpmath with 2000 bits.
var known = []struct {
	name    string
	f       Func
	x, want float64
}{
	{"Acos", Acos, -0.3, 1.8754889808102941},
	{"Acos", Acos, 0.9999999, 0.00044721359910904126},
	{"Acosh", Acosh, 1.0000001, 0.0004472135919037347},
	{"Acosh", Acosh, 1e+300, 691.4686750787737},
	{"Asin", Asin, -0.7, -0.775397496610753},
	{"Asin", Asin, 1e-09, 1e-09},
	{"Asinh", Asinh, -1e+200, -461.2101657793691},
	{"Asinh", Asinh, 1e-09, 1e-09},
	{"Atan", Atan, -3.0, -1.2490457723982544},
	{"Atan", Atan, 1e+300, 1.5707963267948966},
	{"Atanh", Atanh, 0.999, 3.8002011672501994},
	{"Atanh", Atanh, -1e-07, -1.0000000000000033e-07},
	{"Cos", Cos, 1.5707963267948966, 6.123233995736766e-17},
	{"Cos", Cos, 1e+300, -0.5753861119575491},
	{"Cosh", Cosh, -1.0, 1.5430806348152437},
	{"Cosh", Cosh, 710.0, 1.1169973830808555e+308},
	{"Erf", Erf, -0.3, -0.3286267594591274},
	{"Erf", Erf, 1e-300, 1.1283791670955126e-300},
	{"Erfc", Erfc, -2.0, 1.9953222650189528},
	{"Erfc", Erfc, 26.0, 5.663192408856143e-296},
	{"Exp", Exp, 709.7, 1.6549840276802644e+308},
	{"Exp", Exp, -740.0, 4.2e-322},
	{"Exp2", Exp2, 0.1, 1.0717734625362931},
	{"Exp2", Exp2, -1074.0, 5e-324},
	{"Expm1", Expm1, 1e-12, 1.0000000000005e-12},
	{"Expm1", Expm1, -30.0, -0.9999999999999064},
	{"Log", Log, 1.0000000000000002, 2.2204460492503128e-16},
	{"Log", Log, 5e-324, -744.4400719213812},
	{"Log10", Log10, 1000.0, 3.0},
	{"Log10", Log10, 0.9, -0.045757490560675115},
	{"Log1p", Log1p, 1e-15, 9.999999999999995e-16},
	{"Log1p", Log1p, -0.999, -6.907755278982136},
	{"Log2", Log2, 8.0, 3.0},
	{"Log2", Log2, 3.0, 1.584962500721156},
	{"Sin", Sin, 3.141592653589793, 1.2246467991473532e-16},
	{"Sin", Sin, -1e+22, 0.8522008497671888},
	{"Sinh", Sinh, 1e-08, 1e-08},
	{"Sinh", Sinh, -710.0, -1.1169973830808555e+308},
	{"Tan", Tan, 1.5707963267948966, 1.633123935319537e+16},
	{"Tan", Tan, -2.5, 0.7470222972386603},
	{"Tanh", Tanh, 0.3, 0.2913126124515909},
	{"Tanh", Tanh, -15.0, -0.9999999999998128},
}

func TestResultsAreCorrectlyRounded(t *testing.T) {
	for _, c := range known {
		assert.Equal(t, c.want, c.f.At(c.x), "%s(%v)", c.name, c.x)
	}
	assert.Equal(t, -2.819842099193151, Atan2(-1, -3))
	assert.Equal(t, 14453.22815520849, Pow(1.1, 100.5))
	assert.Equal(t, float64(-5*5*5*5*5*5*5*5*5*5*5*5*5*5*5*5*5*5*5*5*5*5*5), Pow(-5, 23), "a tie goes to even")
}

func TestSpecialArguments(t *testing.T) {
	for _, c := range known {
		for _, size := range []float64{0, 1, 0x1p-1000, math.MaxFloat64, math.Inf(1), math.NaN()} {
			for _, x := range []float64{size, -size} {
				rough, got := c.f.Rough(x), c.f.At(x)
				switch {
				case math.IsNaN(rough):
					assert.True(t, math.IsNaN(got), "%s(%v)", c.name, x)
				case !isRegular(rough):
					assert.Equal(t, math.Float64bits(rough), math.Float64bits(got), "%s(%v)", c.name, x)
				default:
					assert.InEpsilon(t, rough, got, 1e-12, "%s(%v)", c.name, x)
				}
			}
		}
	}
}
