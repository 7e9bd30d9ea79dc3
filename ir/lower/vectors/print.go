package vectors

import (
	"math/bits"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// lowerPrint prints a vector by loops over its elements.
func lowerPrint(b vecbuild.Builder, op *ir.Operation) bool {
	o := vector.PrintOp{Operation: op}
	if o.Source() == nil {
		return false
	}
	t := vecbuild.TypeOf(o.Source())
	if t == nil || t.Rank() > 1 && t.Scalable() || !isNumber(t.Elem()) {
		return false
	}
	flat := widenOddIntegers(b, o.Source())
	switch {
	case t.Rank() == 0:
		t = vecbuild.Fixed(t.Elem(), 1)
	case t.Rank() > 1:
		flat = b.Flatten(flat)
	}
	printRows(b, flat, t, nil)
	emit(b, nil, o.Punctuation())
	return b.Finish(op, nil)
}

func isNumber(t ir.Type) bool {
	return ir.Is[*ir.IntegerType](t) || ir.Is[*ir.IndexType](t) || ir.Is[*ir.FloatType](t)
}

func emit(b vecbuild.Builder, v *ir.Value, after vector.PrintPunctuation) {
	vector.BuildPrint(b.Builder, b.Loc, v).SetPunctuation(after)
}

// printRows prints the part at a position of a vector of type t, which has been flattened.
func printRows(b vecbuild.Builder, flat *ir.Value, t *ir.VectorType, at []*ir.Value) {
	if len(at) == t.Rank() {
		emit(b, elementAt(b, flat, t.Shape(), at), vector.PrintPunctuationNoPunctuation)
		return
	}
	rows := spanOf(b, t, len(at))
	last := arith.BuildSubI(b.Builder, b.Loc, rows.to, rows.step).Result()
	emit(b, nil, vector.PrintPunctuationOpen)
	loop(b, rows, nil, func(i, _ *ir.Value) *ir.Value {
		printRows(b, flat, t, append(at, i))
		return choose(b, b.Compare(arith.CmpIPredicateUlt, i, last), nil, func() *ir.Value {
			emit(b, nil, vector.PrintPunctuationComma)
			return nil
		}, nil)
	})
	emit(b, nil, vector.PrintPunctuationClose)
}

func elementAt(b vecbuild.Builder, flat *ir.Value, shape []int64, at []*ir.Value) *ir.Value {
	if vecbuild.TypeOf(flat).Rank() == 0 {
		return b.Extract(flat)
	}
	lane, stride := at[len(at)-1], int64(1)
	for d := len(at) - 2; d >= 0; d-- {
		stride *= shape[d+1]
		lane = b.Combine(vector.CombiningKindADD, lane, b.Combine(vector.CombiningKindMUL, at[d], b.Index(stride)))
	}
	return b.ExtractAt(flat, lane)
}

// widenOddIntegers extends integers to a power of two bits, 8 at least: LLVM's backends extract others unreliably.
func widenOddIntegers(b vecbuild.Builder, v *ir.Value) *ir.Value {
	t := vecbuild.TypeOf(v)
	elem, ok := t.Elem().(*ir.IntegerType)
	if !ok {
		return v
	}
	c, width := b.Context(), 1<<bits.Len(uint(max(elem.Width(), 8)-1))
	if width == elem.Width() || width > ir.MaxIntegerWidth {
		return v
	}
	v = b.BitCast(v, t.WithElem(c.Int(elem.Width())))
	if wide := t.WithElem(c.Int(width)); elem.Width() == 1 || elem.Signedness() == ir.Unsigned {
		v = arith.BuildExtUI(b.Builder, b.Loc, wide, v).Out()
	} else {
		v = arith.BuildExtSI(b.Builder, b.Loc, wide, v).Out()
	}
	return b.BitCast(v, t.WithElem(c.Integer(width, elem.Signedness())))
}
