package vectorprep

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// lowerScan unrolls the scanned dimension and those before it, none of which may be scalable.
func lowerScan(b vecbuild.Builder, op *ir.Operation) bool {
	o := vector.ScanOp{Operation: op}
	t, along, initial := vecbuild.TypeOf(o.Source()), int(o.ReductionDim()), o.InitialValue()
	if t.Scalable() && slices.Contains(t.ScalableDims()[:along+1], true) ||
		initial.Type() != vecbuild.Without(t, along) || !vecbuild.CanCombine(o.Kind(), t) {
		return false
	}
	if t.Rank() == 1 {
		dest, last := scan(b, o, o.Source(), b.Extract(initial), along)
		b.ReplaceOp(op, dest, b.Broadcast(last, initial.Type()))
		return true
	}
	dest, last := scan(b, o, o.Source(), initial, along)
	b.ReplaceOp(op, dest, last)
	return true
}

// scan returns the running results along a dimension of source, and the last of them. As in MLIR, an inclusive scan does not
// use its initial value, and an exclusive one does not use its last input.
func scan(b vecbuild.Builder, o vector.ScanOp, source, initial *ir.Value, along int) (dest, last *ir.Value) {
	last = initial
	dest = b.Fill(b.Blank(vecbuild.TypeOf(source)), func(i int64) *ir.Value {
		switch {
		case along > 0:
			row, end := scan(b, o, b.Extract(source, i), b.Extract(initial, i), along-1)
			last = b.Insert(end, last, i)
			return row
		case o.Inclusive() && i == 0:
			last = b.Extract(source, 0)
		case o.Inclusive():
			last = b.Combine(o.Kind(), last, b.Extract(source, i))
		case i > 0:
			last = b.Combine(o.Kind(), last, b.Extract(source, i-1))
		}
		return last
	})
	return dest, last
}
