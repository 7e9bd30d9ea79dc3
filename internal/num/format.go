package num

// Format is a floating-point encoding.
type Format uint8

// The formats. PPCF128, a pair of doubles, is the only one that MLIR's builtin
// dialect lacks.
const (
	F16 Format = iota
	BF16
	TF32
	F32
	F64
	F80
	F128
	F8E5M2
	F8E4M3
	F8E4M3FN
	F8E5M2FNUZ
	F8E4M3FNUZ
	F8E4M3B11FNUZ
	F8E3M4
	F8E8M0FNU
	F6E2M3FN
	F6E3M2FN
	F4E2M1FN
	PPCF128

	// NumFormats is the number of formats.
	NumFormats = iota
)

// specials says how a format encodes the values that are not finite.
type specials uint8

const (
	ieeeSpecials specials = iota // the top exponent holds infinities and NaNs
	nanAllOnes                   // no infinity; NaN has every exponent and fraction bit set
	nanMinusZero                 // no infinity; NaN takes the place of negative zero
	finiteOnly
)

type layout struct {
	name      string
	width     int
	precision int // significand bits, counting the leading one
	minExp    int // exponent of the smallest normal value
	maxExp    int
	specials  specials
}

var layouts = [NumFormats]layout{
	F16:           {"f16", 16, 11, -14, 15, ieeeSpecials},
	BF16:          {"bf16", 16, 8, -126, 127, ieeeSpecials},
	TF32:          {"tf32", 19, 11, -126, 127, ieeeSpecials},
	F32:           {"f32", 32, 24, -126, 127, ieeeSpecials},
	F64:           {"f64", 64, 53, -1022, 1023, ieeeSpecials},
	F80:           {"f80", 80, 64, -16382, 16383, ieeeSpecials},
	F128:          {"f128", 128, 113, -16382, 16383, ieeeSpecials},
	F8E5M2:        {"f8E5M2", 8, 3, -14, 15, ieeeSpecials},
	F8E4M3:        {"f8E4M3", 8, 4, -6, 7, ieeeSpecials},
	F8E4M3FN:      {"f8E4M3FN", 8, 4, -6, 8, nanAllOnes},
	F8E5M2FNUZ:    {"f8E5M2FNUZ", 8, 3, -15, 15, nanMinusZero},
	F8E4M3FNUZ:    {"f8E4M3FNUZ", 8, 4, -7, 7, nanMinusZero},
	F8E4M3B11FNUZ: {"f8E4M3B11FNUZ", 8, 4, -10, 4, nanMinusZero},
	F8E3M4:        {"f8E3M4", 8, 5, -2, 3, ieeeSpecials},
	F8E8M0FNU:     {"f8E8M0FNU", 8, 1, -127, 127, nanAllOnes},
	F6E2M3FN:      {"f6E2M3FN", 6, 4, 0, 2, finiteOnly},
	F6E3M2FN:      {"f6E3M2FN", 6, 3, -2, 4, finiteOnly},
	F4E2M1FN:      {"f4E2M1FN", 4, 2, 0, 2, finiteOnly},
	PPCF128:       {"ppc_fp128", 128, 106, -1022 + 53, 1023, ieeeSpecials},
}

// Width returns the number of bits in a value.
func (f Format) Width() int { return layouts[f].width }

// Precision returns the number of significand bits, counting the leading one.
func (f Format) Precision() int { return layouts[f].precision }

// String returns the format's MLIR keyword.
func (f Format) String() string { return layouts[f].name }

// FormatByName returns the format with the given MLIR keyword.
func FormatByName(name string) (Format, bool) {
	for f := range layouts {
		if layouts[f].name == name {
			return Format(f), true
		}
	}
	return 0, false
}

// MaxExponent returns the exponent of the largest finite value.
func (f Format) MaxExponent() int { return layouts[f].maxExp }

// HasInf reports whether the format has infinities, and with them NaNs that carry a payload.
func (f Format) HasInf() bool { return layouts[f].specials == ieeeSpecials }

// FitsIn reports whether g has at least the precision and the range of exponents of f.
func (f Format) FitsIn(g Format) bool {
	a, b := &layouts[f], &layouts[g]
	return a.precision <= b.precision && a.minExp >= b.minExp && a.maxExp <= b.maxExp
}
