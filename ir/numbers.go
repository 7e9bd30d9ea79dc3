package ir

import (
	"math/big"

	"github.com/goir-dev/goir/internal/num"
)

// An Int is an integer of a fixed width, of any size. It has no sign of its own: the methods that depend on one take it as
// an argument. It is immutable, and == compares it. Its arithmetic is documented at [num.Int].
type Int = num.Int

// IntFromInt64 returns v, sign-extended or truncated to a width.
func IntFromInt64(width int, v int64) Int { return num.FromInt64(width, v) }

// IntFromBig returns v in two's complement, truncated to a width.
func IntFromBig(width int, v *big.Int) Int { return num.FromBig(width, v) }

// A Float is a floating-point number in any [FloatFormat]. It is immutable, and == compares its format and bits. Its
// arithmetic is documented at [num.Float].
type Float = num.Float

// FloatFromFloat64 returns v, rounded to a format.
func FloatFromFloat64(format FloatFormat, v float64) Float { return num.FloatFromFloat64(format, v) }

// FloatFromBits returns the number that bits encode, which have the width of the format.
func FloatFromBits(format FloatFormat, bits Int) Float { return num.FloatFromBits(format, bits) }
