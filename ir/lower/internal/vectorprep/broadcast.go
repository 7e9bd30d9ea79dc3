package vectorprep

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// lowerBroadcast takes a broadcast of a vector down to broadcasts of scalars.
func lowerBroadcast(b vecbuild.Builder, op *ir.Operation) *ir.Value {
	source := vector.BroadcastOp{Operation: op}.Source()
	from, to := vecbuild.TypeOf(source), vecbuild.TypeOf(op.Result(0))
	switch {
	case from == nil:
		return nil
	case from == to:
		return source
	case to.Rank() == 1:
		return b.Broadcast(b.Extract(source, make([]int64, from.Rank())...), to)
	case !vecbuild.HasRows(to):
		return nil
	}
	var result, row *ir.Value
	switch rowType := vecbuild.Inner(to, 1); {
	case from.Rank() < to.Rank():
		row = b.Broadcast(source, rowType)
		result = b.Poison(to)
	case from.Shape()[0] != to.Shape()[0]:
		result = b.Poison(to)
		row = b.Broadcast(b.Extract(source, 0), rowType)
	default:
		return b.Fill(b.Poison(to), func(i int64) *ir.Value { return b.Broadcast(b.Extract(source, i), rowType) })
	}
	return b.Fill(result, func(int64) *ir.Value { return row })
}
