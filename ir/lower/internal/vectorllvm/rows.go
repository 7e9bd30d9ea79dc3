package vectorllvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// RowPatterns returns the patterns that take loads and stores of several dimensions apart. They build arith and ub operations,
// so they need the patterns of these dialects beside them.
func RowPatterns() []llvmconv.Pattern {
	return []llvmconv.Pattern{{Root: "vector.load", Lower: loadRows}, {Root: "vector.store", Lower: storeRows}}
}

// forEachRow calls access with the position of each row of t, and its indices in the memref. It reports whether there are
// such rows.
func forEachRow(r *llvmconv.Rewriter, base *ir.Value, start ir.Operands, t *ir.VectorType, access func(*ir.DenseArrayAttr, []*ir.Value)) bool {
	first := len(start) - t.Rank()
	if t.Rank() < 2 || first < 0 || ir.ElemOrSelf(base.Type()) != t.Elem() || r.Types.Convert(t) == nil ||
		!vecbuild.WithinLimit(r.Context(), t.Shape()) {
		return false
	}
	e := emit.Arith{B: r.B, Loc: r.Loc}
	for position := range vecbuild.Positions(t.Shape()[:t.Rank()-1]) {
		indices := start.Values()
		for d, n := range position {
			indices[first+d] = e.Add(indices[first+d], e.Index(n))
		}
		access(r.Context().I64Array(position...), indices)
	}
	return true
}

func loadRows(r *llvmconv.Rewriter, op *ir.Operation) bool {
	load, t := vector.LoadOp{Operation: op}, vecbuild.TypeOf(op.Result(0))
	var result *ir.Value
	return forEachRow(r, load.Base(), load.Indices(), t, func(at *ir.DenseArrayAttr, indices []*ir.Value) {
		if result == nil {
			result = ub.BuildPoison(r.B, r.Loc, t).Result()
		}
		row := vector.BuildLoad(r.B, r.Loc, vecbuild.Inner(t, t.Rank()-1), load.Base(), indices)
		result = vector.BuildInsert(r.B, r.Loc, row.Result(), result, nil, at).Result()
	}) && r.Replace(op, result)
}

func storeRows(r *llvmconv.Rewriter, op *ir.Operation) bool {
	store := vector.StoreOp{Operation: op}
	stored := store.ValueToStore()
	return forEachRow(r, store.Base(), store.Indices(), vecbuild.TypeOf(stored), func(at *ir.DenseArrayAttr, indices []*ir.Value) {
		vector.BuildStore(r.B, r.Loc, vector.BuildExtract(r.B, r.Loc, stored, nil, at).Result(), store.Base(), indices)
	}) && r.Replace(op)
}
