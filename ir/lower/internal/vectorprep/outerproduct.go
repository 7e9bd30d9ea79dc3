package vectorprep

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// lowerOuterProduct multiplies the right operand by each element of the left.
func lowerOuterProduct(b vecbuild.Builder, op *ir.Operation, mask *ir.Value) *ir.Value {
	o, t := vector.OuterProductOp{Operation: op}, vecbuild.TypeOf(op.Result(0))
	switch {
	case !vecbuild.CanCombine(o.Kind(), t):
		return nil
	case vecbuild.TypeOf(o.Rhs()) == nil:
		return multiplyInto(b, o.Kind(), o.Lhs(), b.Broadcast(o.Rhs(), t), o.Acc(), mask)
	case !vecbuild.HasRows(t):
		return nil
	}
	return b.Fill(b.Blank(t), func(i int64) *ir.Value {
		factor := b.Broadcast(b.Extract(o.Lhs(), i), o.Rhs().Type())
		return multiplyInto(b, o.Kind(), factor, o.Rhs(), b.Row(o.Acc(), i), b.Row(mask, i))
	})
}

// multiplyInto combines x*y with acc in the lanes that a mask sets. Both acc and mask may be nil.
func multiplyInto(b vecbuild.Builder, kind vector.CombiningKind, x, y, acc, mask *ir.Value) *ir.Value {
	if acc != nil && kind == vector.CombiningKindADD && vecbuild.IsFloat(acc) && vecbuild.TypeOf(acc) != nil {
		return b.Select(mask, vector.BuildFMA(b.Builder, b.Loc, x, y, acc).Result(), acc)
	}
	product := b.Combine(vector.CombiningKindMUL, x, y)
	if acc == nil {
		return product
	}
	return b.Select(mask, b.Combine(kind, product, acc), acc)
}
