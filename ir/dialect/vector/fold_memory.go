package vector

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

func foldLoad(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	return inPlaceIf(strided.FoldCasts(op, nil), op)
}

func foldStore(op *ir.Operation, _ []ir.Attribute, _ []rewrite.Folded) bool {
	return strided.FoldCasts(op, nil)
}

// A laneAccess holds the operands of a maskedload, an expandload or a gather, or of the store that is its opposite.
type laneAccess struct {
	base    *ir.Value
	indices []*ir.Value
	mask    *ir.Value
	// vector is what is stored or passed through.
	vector *ir.Value
}

func laneAccessOf(op *ir.Operation) laneAccess {
	n := op.NumOperands()
	return laneAccess{op.Operand(0), op.OperandGroup(1).Values(), op.Operand(n - 2), op.Operand(n - 1)}
}

// isWhole reports whether op does the same as a plain load or store.
func (a laneAccess) isWhole(op *ir.Operation) bool {
	return KindOf(op) != KindGather && KindOf(op) != KindScatter && coverageOf(a.mask) == allLanes &&
		wholeAccessFault(a.base, typeOf(a.vector)) == ""
}

// replaceAccess is like replace, and keeps the alignment.
func replaceAccess(r *rewrite.Rewriter, op, with *ir.Operation) bool {
	if alignment := op.Attr("alignment"); alignment != nil {
		with.SetAttr("alignment", alignment)
	}
	return replace(r, op, with)
}

func loadOfUniformMask(r *rewrite.Rewriter, op *ir.Operation) bool {
	a := laneAccessOf(op)
	if coverageOf(a.mask) == noLanes {
		return forward(r, op, a.vector)
	}
	return a.isWhole(op) && replaceAccess(r, op, BuildLoad(r.Builder, op.Loc(), a.vector.Type(), a.base, a.indices).Operation)
}

func storeOfUniformMask(r *rewrite.Rewriter, op *ir.Operation) bool {
	a := laneAccessOf(op)
	if coverageOf(a.mask) == noLanes {
		return forward(r, op, op.Operands()[:op.NumResults()].Values()...)
	}
	return a.isWhole(op) && replaceAccess(r, op, BuildStore(r.Builder, op.Loc(), a.vector, a.base, a.indices).Operation)
}

// isSequential reports whether a gather or a scatter accesses adjacent elements of a memref.
func isSequential(op *ir.Operation) bool {
	base, lanes := op.Operand(0).Type(), op.OperandGroup(2).First()
	if isMasked(op) || !ods.IsRankedMemRef(base) || !hasDenseRows(base.(*ir.MemRefType)) || rankOf(lanes.Type()) != 1 {
		return false
	}
	dense := asDense(rewrite.Constant(lanes), lanes.Type())
	if dense == nil || typeOf(lanes).Scalable() {
		return KindOf(lanes.DefiningOp()) == KindStep
	}
	for i := range dense.Len() {
		if n, ok := rewrite.Int64Of(dense.At(int(i))); !ok || n != i {
			return false
		}
	}
	return true
}

func gatherOfSequence(r *rewrite.Rewriter, op *ir.Operation) bool {
	a := laneAccessOf(op)
	return isSequential(op) &&
		replaceAccess(r, op, BuildMaskedLoad(r.Builder, op.Loc(), a.vector.Type(), a.base, a.indices, a.mask, a.vector).Operation)
}

func scatterOfSequence(r *rewrite.Rewriter, op *ir.Operation) bool {
	a := laneAccessOf(op)
	return isSequential(op) && replaceAccess(r, op, BuildMaskedStore(r.Builder, op.Loc(), a.base, a.indices, a.mask, a.vector).Operation)
}
