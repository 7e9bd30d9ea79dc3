package ods

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

// InlineAnywhere returns the inliner of a dialect whose operations may all go anywhere.
func InlineAnywhere() *rewrite.Inliner {
	return &rewrite.Inliner{CanInlineOp: func(*ir.Operation, *ir.Region, *ir.Mapping) bool { return true }}
}

// A CycleGuard ends a walk along definitions that goes round, as it may in a graph region or in unreachable code.
type CycleGuard struct {
	mark  *ir.Operation
	steps uint
}

// Revisits takes the next step of the walk. It reports true within a few rounds of a cycle.
func (g *CycleGuard) Revisits(op *ir.Operation) bool {
	if op == g.mark {
		return true
	}
	if g.steps++; g.steps&(g.steps-1) == 0 {
		g.mark = op
	}
	return false
}

// FoldCastChain folds a cast that loses nothing: it looks through a cast of the same kind, and drops one to the same type.
func FoldCastChain(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	t := op.Result(0).Type()
	switch inner := op.Operand(0).DefiningOp(); {
	case op.Operand(0).Type() == t:
		return rewrite.ToValue(op.Operand(0))
	case inner == nil || inner.Info() != op.Info():
		return rewrite.Folded{}
	case inner.Operand(0).Type() == t:
		return rewrite.ToValue(inner.Operand(0))
	default:
		op.SetOperand(0, inner.Operand(0))
		return rewrite.InPlace(op)
	}
}
