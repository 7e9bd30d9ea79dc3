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
