package main

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

func simplify() *pass.Pass {
	greedy := rewrite.Greedy{Patterns: []rewrite.Pattern{{Root: countOp, Rewrite: skipReverse}}}
	return &pass.Pass{
		Name:    "bits-simplify",
		Summary: "count bits without reversing them first",
		Run: func(s *pass.State) error {
			outcome, err := greedy.Apply(s.Context(), s.Op())
			if !outcome.Changed {
				s.Unchanged()
			}
			return err
		},
	}
}

// skipReverse turns count(reverse(x)) into count(x). The driver erases the reversal if nothing else uses it.
func skipReverse(r *rewrite.Rewriter, count *ir.Operation) bool {
	reverse := count.Operand(0).DefiningOp()
	if reverse == nil || reverse.Name() != reverseOp {
		return false
	}
	r.SetOperand(count, 0, reverse.Operand(0))
	return true
}
