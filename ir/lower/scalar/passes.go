// Package scalar holds the passes that replace operations of the arith, math and complex dialects for which LLVM has no
// instruction.
package scalar

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/math"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/pass"
)

// Passes returns the passes of this package, for a [pass.Registry].
func Passes() []pass.Factory {
	return []pass.Factory{
		func() *pass.Pass { return ArithExpand(ExpandOptions{}) },
		func() *pass.Pass { return ComplexToStandard(ComplexOptions{}) },
		func() *pass.Pass { return MathToFuncs(FuncsOptions{}) },
		LegalizeFloats, MathToLibm,
	}
}

// ExpandOptions name the float formats whose extf and truncf become integer operations.
type ExpandOptions struct {
	BF16, F4E2M1, F8E8M0 bool
}

// ArithExpand returns the pass arith-expand, which spells out rounded divisions, minima, maxima and scaling casts.
func ArithExpand(o ExpandOptions) *pass.Pass {
	return &pass.Pass{
		Name: "arith-expand", Title: "ArithExpandOpsPass",
		Summary: "spell out arith operations in simpler ones",
		Options: []pass.Option{
			pass.Bool(&o.BF16, "include-bf16", "also expand conversions between bf16 and f32"),
			pass.Bool(&o.F4E2M1, "include-f4e2m1", "also expand conversions from and to f4E2M1FN"),
			pass.Bool(&o.F8E8M0, "include-f8e8m0", "also expand conversions from and to f8E8M0FNU"),
		},
		Run: func(s *pass.State) error {
			return emit.ConvertSparing(s, expansionPatterns(), o.legality)
		},
	}
}

// LegalizeFloats returns the pass legalize-floats, which MLIR lacks. It spells out what the lowerings to LLVM would leave or
// get wrong: all work on floats of up to 8 bits, scaling casts, rounding modes, and log1p and expm1 near zero.
func LegalizeFloats() *pass.Pass {
	return &pass.Pass{
		Name:     "legalize-floats",
		Summary:  "spell out the float operations that LLVM lacks",
		Dialects: []*ir.Dialect{arith.Dialect, math.Dialect},
		Run: func(s *pass.State) error {
			return emit.ConvertSparing(s, floatPatterns(), floatLegality)
		},
	}
}

// MathToLibm returns the pass convert-math-to-libm, which calls the C library for each element. It fails on an operation of
// the math dialect that the library has no function for.
func MathToLibm() *pass.Pass {
	return &pass.Pass{
		Name: "convert-math-to-libm", Title: "ConvertMathToLibmPass",
		Summary:  "lower the math dialect to calls of the C library",
		Dialects: []*ir.Dialect{arith.Dialect, funcs.Dialect, vector.Dialect},
		Run: func(s *pass.State) error {
			l := library{root: s.Op()}
			return emit.ConvertSparing(s, l.libmPatterns(), libmLegality)
		},
	}
}

// FuncsOptions are the options of [MathToFuncs].
type FuncsOptions struct {
	// Ctlz also replaces math.ctlz.
	Ctlz bool
	// MinExponentBits leaves each math.fpowi whose exponent is narrower.
	MinExponentBits int
}

// MathToFuncs returns the pass convert-math-to-funcs, which defines functions for math.ipowi and math.fpowi, and calls them
// for each element.
func MathToFuncs(o FuncsOptions) *pass.Pass {
	o.MinExponentBits = max(o.MinExponentBits, 1)
	return &pass.Pass{
		Name: "convert-math-to-funcs", Title: "ConvertMathToFuncs",
		Summary:  "lower integer powers to calls of functions that the pass defines",
		Dialects: []*ir.Dialect{arith.Dialect, cf.Dialect, funcs.Dialect, llvm.Dialect, vector.Dialect},
		Options: []pass.Option{
			pass.Bool(&o.Ctlz, "convert-ctlz", "also lower math.ctlz"),
			pass.Int(&o.MinExponentBits, "min-width-of-fpowi-exponent", "leave each math.fpowi whose exponent is narrower"),
		},
		Run: func(s *pass.State) error {
			l := library{root: s.Op()}
			return emit.ConvertSparing(s, l.outlinePatterns(), o.legality)
		},
	}
}

// ComplexOptions are the options of [ComplexToStandard].
type ComplexOptions struct {
	// BasicDivision takes the schoolbook formula, which may overflow on the way to a quotient.
	BasicDivision bool
}

// ComplexToStandard returns the pass convert-complex-to-standard, which computes on the parts of complex numbers in the arith
// and math dialects. Only complex.constant, create, re and im stay.
func ComplexToStandard(o ComplexOptions) *pass.Pass {
	const improved, basic = 0, 1
	division := improved
	if o.BasicDivision {
		division = basic
	}
	return &pass.Pass{
		Name: "convert-complex-to-standard", Title: "ConvertComplexToStandardPass",
		Summary:  "lower the complex dialect to arith and math",
		Dialects: []*ir.Dialect{arith.Dialect, math.Dialect},
		Options: []pass.Option{
			pass.Enum(&division, "complex-range", "with improved, division avoids overflow and heeds infinities", "improved", "basic", "none"),
		},
		Run: func(s *pass.State) error {
			return emit.ConvertSparing(s, complexPatterns(division != improved), complexLegality)
		},
	}
}
