// Package scalar holds the passes that replace operations of the arith and math dialects for which LLVM has no instruction.
package scalar

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Passes returns the passes of this package, for a [pass.Registry].
func Passes() []pass.Factory { return []pass.Factory{ArithExpand, MathToLibm} }

// ExpandOptions name the float formats whose extf and truncf become integer operations.
type ExpandOptions struct {
	BF16, F4E2M1, F8E8M0 bool
}

// ArithExpand returns the pass arith-expand, which spells out rounded divisions, minima, maxima and scaling casts.
func ArithExpand() *pass.Pass { return ArithExpandWith(ExpandOptions{}) }

// ArithExpandWith is [ArithExpand] with options.
func ArithExpandWith(o ExpandOptions) *pass.Pass {
	return &pass.Pass{
		Name: "arith-expand", Title: "ArithExpandOpsPass",
		Summary: "spell out arith operations in simpler ones",
		Options: []pass.Option{
			pass.Bool(&o.BF16, "include-bf16", "also expand conversions between bf16 and f32"),
			pass.Bool(&o.F4E2M1, "include-f4e2m1", "also expand conversions from and to f4E2M1FN"),
			pass.Bool(&o.F8E8M0, "include-f8e8m0", "also expand conversions from and to f8E8M0FNU"),
		},
		Run: func(s *pass.State) error {
			return emit.Convert(s, &rewrite.Conversion{Patterns: expansionPatterns(), Legality: o.legality})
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
			library := libm{root: s.Op()}
			return emit.Convert(s, &rewrite.Conversion{Patterns: library.patterns(), Legality: libmLegality})
		},
	}
}
