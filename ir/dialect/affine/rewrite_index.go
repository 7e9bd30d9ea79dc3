package affine

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

// In this file a basis has one size for each index. If the operation does not bound its first index, that size is unbounded.
var unbounded = mixed.Index{Const: ir.Dynamic}

// basisOf returns the basis of a linearize_index or a delinearize_index.
func basisOf(op *ir.Operation) mixed.List {
	count := op.NumResults()
	if KindOf(op) == KindLinearizeIndex {
		count = len(LinearizeIndexOp{op}.MultiIndex())
	}
	// The two operations have their basis in the same slot and the same group.
	basis := mixed.Join(DelinearizeIndexOp{op}.StaticBasis(), DelinearizeIndexOp{op}.DynamicBasis())
	if len(basis) < count {
		return slices.Insert(basis, 0, unbounded)
	}
	return basis
}

// storedBasis returns a basis in the form that an operation holds.
func storedBasis(c *ir.Context, basis mixed.List) (*ir.DenseArrayAttr, []*ir.Value) {
	if len(basis) > 0 && basis[0] == unbounded {
		basis = basis[1:]
	}
	return basis.Split(c)
}

func delinearize(r *rewrite.Rewriter, loc ir.Location, linear *ir.Value, basis mixed.List) []*ir.Value {
	static, dynamic := storedBasis(r.Context(), basis)
	types := slices.Repeat([]ir.Type{linear.Type()}, len(basis))
	return BuildDelinearizeIndex(r.Builder, loc, types, linear, dynamic, static).MultiIndex().Values()
}

// linearize builds an operation with the location and the disjointness of another.
func linearize(r *rewrite.Rewriter, like LinearizeIndexOp, indices []*ir.Value, basis mixed.List) *ir.Value {
	static, dynamic := storedBasis(r.Context(), basis)
	join := BuildLinearizeIndex(r.Builder, like.Operation.Loc(), indices, dynamic, static)
	join.SetDisjoint(like.Disjoint())
	return join.LinearIndex()
}

func buildZero(r *rewrite.Rewriter, loc ir.Location) *ir.Value {
	return arith.BuildConstant(r.Builder, loc, ir.NewInteger(r.Context().Index(), 0)).Result()
}

func isZero(v *ir.Value) bool {
	value, ok := rewrite.ConstantInt64(v)
	return ok && value == 0
}

func constantSize(size mixed.Index) (int64, bool) {
	if size.Value != nil {
		return rewrite.ConstantInt64(size.Value)
	}
	return size.Const, size != unbounded
}

func isUnit(size mixed.Index) bool {
	value, ok := constantSize(size)
	return ok && value == 1
}

// foldBasis makes static the sizes that are constants, except those that the operation could not hold.
func foldBasis(op *ir.Operation, basis mixed.List) (changed bool) {
	for i, size := range basis {
		value, ok := constantSize(size)
		if ok && size.Value != nil && (value > 0 || value != ir.Dynamic && KindOf(op) == KindLinearizeIndex) {
			basis[i], changed = mixed.Index{Const: value}, true
		}
	}
	if changed {
		static, dynamic := storedBasis(op.Context(), basis)
		DelinearizeIndexOp{op}.SetStaticBasis(static)
		DelinearizeIndexOp{op}.SetDynamicBasis(dynamic)
	}
	return changed
}

func foldDelinearize(op *ir.Operation, constants []ir.Attribute, results []rewrite.Folded) bool {
	basis := basisOf(op)
	if foldBasis(op, basis) {
		return true
	}
	if len(results) == 1 {
		results[0] = rewrite.ToValue(op.Operand(0))
		return true
	}
	rest, ok := rewrite.Int64Of(constants[0])
	if !ok || op.NumOperands() > 1 || len(results) == 0 {
		return false
	}
	for i := len(basis) - 1; i > 0; i-- {
		results[i] = foldedIndex(op.Context(), affineexpr.Divide(ir.AffineMod, rest, basis[i].Const))
		rest = affineexpr.Divide(ir.AffineFloorDiv, rest, basis[i].Const)
	}
	results[0] = foldedIndex(op.Context(), rest)
	return true
}

func foldLinearize(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	basis := basisOf(op)
	switch {
	case foldBasis(op, basis):
		return rewrite.InPlace(op)
	case len(basis) == 1:
		return rewrite.ToValue(op.Operand(0))
	}
	var sum int64
	for i, size := range basis {
		index, ok := rewrite.Int64Of(constants[i])
		if !ok || size.Value != nil {
			return rewrite.Folded{}
		}
		sum = sum*size.Const + index
	}
	return foldedIndex(op.Context(), sum)
}

// dropUnitResults replaces with zero the results of a delinearize_index whose size is one.
func dropUnitResults(r *rewrite.Rewriter, op *ir.Operation) bool {
	basis := basisOf(op)
	if !slices.ContainsFunc(basis, isUnit) {
		return false
	}
	values := slices.Repeat([]*ir.Value{buildZero(r, op.Loc())}, len(basis))
	if rest := slices.DeleteFunc(slices.Clone(basis), isUnit); len(rest) > 0 {
		kept := delinearize(r, op.Loc(), op.Operand(0), rest)
		for i, size := range basis {
			if !isUnit(size) {
				values[i], kept = kept[0], kept[1:]
			}
		}
	}
	r.ReplaceOp(op, values...)
	return true
}

// disjointSource returns the disjoint linearize_index whose result a delinearize_index splits.
func disjointSource(op *ir.Operation) (LinearizeIndexOp, bool) {
	join := LinearizeIndexOp{producer(op.Operand(0), KindLinearizeIndex)}
	return join, join.Operation != nil && join.Disjoint() && len(join.MultiIndex()) > 0
}

// cancelCommonTail passes on the last indices of a linearize_index that a delinearize_index splits off by the same sizes.
func cancelCommonTail(r *rewrite.Rewriter, op *ir.Operation) bool {
	join, ok := disjointSource(op)
	if !ok {
		return false
	}
	indices, joined, split := join.MultiIndex().Values(), basisOf(join.Operation), basisOf(op)
	if slices.Equal(joined, split) && joined[len(joined)-1] != unbounded {
		r.ReplaceOp(op, indices...)
		return true
	}
	i, j := len(joined), len(split)
	for i > 0 && j > 0 && joined[i-1] == split[j-1] && joined[i-1] != unbounded {
		i, j = i-1, j-1
	}
	if i == len(joined) {
		return false
	}
	head := delinearize(r, op.Loc(), linearize(r, join, indices[:i], joined[:i]), split[:j])
	r.ReplaceOp(op, append(head, indices[i:]...)...)
	return true
}

// splitLastIndex splits the last index of a linearize_index by itself, if its size is the product of the last sizes of the
// delinearize_index.
func splitLastIndex(r *rewrite.Rewriter, op *ir.Operation) bool {
	join, ok := disjointSource(op)
	if !ok {
		return false
	}
	indices, joined, split := join.MultiIndex().Values(), basisOf(join.Operation), basisOf(op)
	last, j := len(joined)-1, len(split)
	rest := joined[last].Static()
	for ; rest > 1 && j > 0 && split[j-1].Static() > 0 && rest%split[j-1].Const == 0; j-- {
		rest /= split[j-1].Const
	}
	if rest != 1 || len(split)-j < 2 {
		return false
	}
	head := delinearize(r, op.Loc(), linearize(r, join, indices[:last], joined[:last]), split[:j])
	r.ReplaceOp(op, append(head, delinearize(r, op.Loc(), indices[last], split[j:])...)...)
	return true
}

func dropLeadingZero(r *rewrite.Rewriter, op *ir.Operation) bool {
	join := LinearizeIndexOp{op}
	indices := join.MultiIndex()
	if len(indices) < 2 || !isZero(indices.First()) {
		return false
	}
	r.ReplaceOp(op, linearize(r, join, indices[1:].Values(), basisOf(op)[1:]))
	return true
}

// dropUnitIndices removes from a linearize_index the indices of size one that are known to be zero.
func dropUnitIndices(r *rewrite.Rewriter, op *ir.Operation) bool {
	join := LinearizeIndexOp{op}
	var indices []*ir.Value
	var basis mixed.List
	for i, size := range basisOf(op) {
		if index := op.Operand(i); !isUnit(size) || !join.Disjoint() && !isZero(index) {
			indices, basis = append(indices, index), append(basis, size)
		}
	}
	switch len(indices) {
	case len(join.MultiIndex()):
		return false
	case 0:
		r.ReplaceOp(op, buildZero(r, op.Loc()))
	default:
		r.ReplaceOp(op, linearize(r, join, indices, basis))
	}
	return true
}

// runLength returns how many indices of join, from i on, are successive results of split and have the same sizes there.
func runLength(join LinearizeIndexOp, joined mixed.List, i int, split *ir.Operation) int {
	first, sizes := join.Operation.Operand(i).Index(), basisOf(split)
	if joined[i] != sizes[first] {
		// The first sizes need not agree if neither counts, or if disjointness promises what the split leaves open.
		if first > 0 || i > 0 && (!join.Disjoint() || sizes[0] != unbounded) {
			return 0
		}
		if size := joined[i].Value; size != nil && !new(ir.Dominance).ValueDominates(size, split) {
			return 0
		}
	}
	n := 1
	for i+n < len(joined) && first+n < len(sizes) &&
		join.Operation.Operand(i+n) == split.Result(first+n) && joined[i+n] == sizes[first+n] {
		n++
	}
	return n
}

// cancelSplitRuns merges the successive results of a delinearize_index that a linearize_index puts together again.
func cancelSplitRuns(r *rewrite.Rewriter, op *ir.Operation) bool {
	join, joined := LinearizeIndexOp{op}, basisOf(op)
	var (
		indices      []*ir.Value
		basis        mixed.List
		splits       []*ir.Operation
		replacements [][]*ir.Value
	)
	for i, n := 0, 0; i < len(joined); i += n {
		index, size := op.Operand(i), joined[i]
		split := producer(index, KindDelinearizeIndex)
		if n = 1; split != nil && !slices.Contains(splits, split) {
			n = max(1, runLength(join, joined, i, split))
		}
		if n > 1 {
			r.Before(split)
			size = product(r, op.Loc(), joined[i:i+n])
			var results []*ir.Value
			index, results = mergeResults(r, split, index.Index(), joined[i:i+n], size)
			splits, replacements = append(splits, split), append(replacements, results)
		}
		indices, basis = append(indices, index), append(basis, size)
	}
	if len(splits) == 0 {
		return false
	}
	r.Before(op)
	r.ReplaceOp(op, linearize(r, join, indices, basis))
	for i, split := range splits {
		if replacements[i] != nil {
			r.ReplaceOp(split, replacements[i]...)
		}
	}
	return true
}

// mergeResults returns one index, of the size total, for the results of split from first on that have some sizes. Unless
// those are all its results, it also returns values that can replace split.
func mergeResults(r *rewrite.Rewriter, split *ir.Operation, first int, sizes mixed.List, total mixed.Index) (
	merged *ir.Value, results []*ir.Value,
) {
	if len(sizes) == split.NumResults() {
		return split.Operand(0), nil
	}
	coarse := delinearize(r, split.Loc(), split.Operand(0), slices.Replace(basisOf(split), first, first+len(sizes), total))
	fine := delinearize(r, split.Loc(), coarse[first], sizes)
	return coarse[first], slices.Concat(coarse[:first], fine, coarse[first+1:])
}

func product(r *rewrite.Rewriter, loc ir.Location, sizes mixed.List) mixed.Index {
	if sizes[0] == unbounded {
		return unbounded
	}
	a := applied{ctx: r.Context()}
	e := a.ctx.AffineConstant(1)
	for _, size := range sizes {
		if value, ok := constantSize(size); ok {
			e = e.Mul(a.ctx.AffineConstant(value))
		} else {
			e = e.Mul(a.addSymbol(size.Value))
		}
	}
	if value, ok := e.Constant(); ok && value > 0 {
		return mixed.Index{Const: value}
	}
	a.results = []*ir.AffineExpr{e}
	a.demote()
	return mixed.Index{Value: BuildApply(r.Builder, loc, a.toMap(), a.inputs()).Operation.Result(0)}
}
