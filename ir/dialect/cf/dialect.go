// Package cf is MLIR's dialect of unstructured control flow: branches between the blocks of a region, and assertions.
package cf

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	rewrite.Attach(info, rewriteHooks)
	asm.SetDialectSyntax(info, &asm.DialectSyntax{
		Directives: []asm.Directive{{Name: "SwitchOpCases", Parse: parseCases, Print: printCases}},
	})
	for _, kind := range []Kind{KindBranch, KindCondBranch, KindSwitch} {
		info.OpAt(int(kind)).SuccessorOperands = successorOperands
	}
	info.OpAt(int(KindCondBranch)).Verify = verifyWeights
	info.OpAt(int(KindSwitch)).Verify = verifySwitch
}

func successorOperands(op *ir.Operation, i int) ir.Operands {
	switch kind := KindOf(op); {
	case kind == KindBranch:
		return op.Operands()
	case kind == KindSwitch && i > 0:
		// This runs before verifySwitch, which reports a case that has no list.
		if s := (SwitchOp{op}); i <= s.CaseOperandSegments().Len() {
			return s.CaseOperands(i - 1)
		}
		return nil
	}
	return op.OperandGroup(1 + i)
}

func verifyWeights(op *ir.Operation) error {
	weights := CondBranchOp{op}.BranchWeights()
	switch {
	case weights == nil || weights.Len() == 0:
		return nil
	case weights.Len() != op.NumSuccessors():
		return op.PlainErrorf("expects number of branch weights to match number of successors: %d vs %d", weights.Len(),
			op.NumSuccessors())
	case weights.Int64(0) == 0 && weights.Int64(1) == 0:
		return op.PlainErrorf("branch weights cannot all be zero")
	}
	return nil
}

func verifySwitch(op *ir.Operation) error {
	s, cases, values := SwitchOp{op}, op.NumSuccessors()-1, 0
	if attr := s.CaseValues(); attr != nil {
		if t := attr.ShapedType().Elem(); t != s.Flag().Type() {
			return op.Errorf("'flag' type ('%s') should match case value type ('%s')", s.Flag().Type(), t)
		}
		values = int(attr.Len())
	}
	if values != cases {
		return op.Errorf("number of case values (%d) should match number of case destinations (%d)", values, cases)
	}
	if lists := s.CaseOperandSegments().Len(); lists < cases {
		return op.Errorf("has %d case destinations, but operands for %d", cases, lists)
	}
	return nil
}
