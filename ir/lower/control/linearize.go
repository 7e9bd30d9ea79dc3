package control

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/rewrite"
)

// expandIndexOp replaces an affine.linearize_index or an affine.delinearize_index.
func expandIndexOp(r *rewrite.Rewriter, op *ir.Operation) bool {
	if e := (emit.Arith{B: r.Builder, Loc: op.Loc()}); affine.KindOf(op) == affine.KindLinearizeIndex {
		r.ReplaceOp(op, linearize(e, affine.LinearizeIndexOp{Operation: op}))
	} else {
		r.ReplaceOp(op, delinearize(e, affine.DelinearizeIndexOp{Operation: op})...)
	}
	return true
}

// strides returns what a step is worth in each of n dimensions but the last. The basis may lack the size of the first.
func strides(e emit.Arith, basis mixed.List, n int, flags arith.IntegerOverflowFlags) []*ir.Value {
	basis = basis[len(basis)-(n-1):]
	values := make([]*ir.Value, len(basis))
	var dynamic *ir.Value
	static := int64(1)
	for i, size := range slices.Backward(basis) {
		switch {
		case size.Value == nil:
			static *= size.Const
		case dynamic == nil:
			dynamic = size.Value
		default:
			dynamic = e.Mul(dynamic, size.Value, flags)
		}
		switch {
		case dynamic == nil:
			values[i] = e.Index(static)
		case static == 1:
			values[i] = dynamic
		default:
			values[i] = e.Mul(dynamic, e.Index(static), flags)
		}
	}
	return values
}

const noOverflow = arith.IntegerOverflowFlagsNsw | arith.IntegerOverflowFlagsNuw

func delinearize(e emit.Arith, op affine.DelinearizeIndexOp) []*ir.Value {
	linear, n := op.LinearIndex(), op.Operation.NumResults()
	if n <= 1 {
		return []*ir.Value{linear}[:n]
	}
	worth := strides(e, mixed.Join(op.StaticBasis(), op.DynamicBasis()), n, noOverflow)
	zero := e.Index(0)
	indices := []*ir.Value{arith.BuildFloorDivSI(e.B, e.Loc, linear, worth[0]).Result()}
	for i, stride := range worth {
		remainder := e.Rem(linear, stride)
		index := e.Select(e.Cmp(arith.CmpIPredicateSlt, remainder, zero), e.AddNSW(remainder, stride), remainder)
		if i+1 < len(worth) {
			index = e.Div(index, worth[i+1])
		}
		indices = append(indices, index)
	}
	return indices
}

func linearize(e emit.Arith, op affine.LinearizeIndexOp) *ir.Value {
	indices := op.MultiIndex().Values()
	if len(indices) == 0 {
		return e.Index(0)
	}
	flags := arith.IntegerOverflowFlagsNsw
	if op.Disjoint() {
		flags = noOverflow
	}
	worth := strides(e, mixed.Join(op.StaticBasis(), op.DynamicBasis()), len(indices), flags)

	type term struct {
		value *ir.Value
		loops int
	}
	terms := make([]term, len(indices))
	for i, index := range indices {
		terms[i] = term{index, invariantLoops(index, op.Operation)}
		if i < len(worth) {
			terms[i].value = e.Mul(index, worth[i], arith.IntegerOverflowFlagsNsw)
		}
	}
	// The terms that change least often are added first, so that their sum can be hoisted.
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(b.loops, a.loops) })
	sum := terms[0].value
	for _, t := range terms[1:] {
		sum = e.AddNSW(sum, t.value)
	}
	return sum
}

// invariantLoops counts the loops around user that v is defined outside of.
func invariantLoops(v *ir.Value, user *ir.Operation) (n int) {
	owner := v.Block().Parent()
	for op := user.Parent(); op != nil && op != owner; op = op.Parent() {
		if rewrite.HooksOf(op).LoopRegions != nil {
			n++
		}
	}
	return n
}
