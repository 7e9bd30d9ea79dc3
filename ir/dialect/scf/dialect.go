// Package scf is MLIR's dialect of structured control flow: loops, conditionals and switches whose bodies are regions.
package scf

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	rewrite.Attach(info, rewriteHooks)
	asm.SetDialectSyntax(info, &asm.DialectSyntax{
		Directives: []asm.Directive{{Name: "SwitchCases", Parse: parseCases, Print: printCases}},
	})
	for _, op := range []struct {
		kind                  Kind
		parse                 func(*asm.Parser, *ir.OpState)
		print                 func(*asm.Printer, *ir.Operation)
		verify, verifyRegions func(*ir.Operation) error
	}{
		{KindExecuteRegion, parseExecuteRegion, printExecuteRegion, verifyExecuteRegion, verifyYields},
		{KindFor, parseFor, printFor, verifyFor, verifyForBody},
		{KindForall, parseForall, printForall, verifyForall, nil},
		{KindIf, parseIf, printIf, verifyIf, verifyYields},
		{KindInParallel, parseInParallel, printInParallel, verifyInParallel, nil},
		{KindIndexSwitch, nil, nil, verifyIndexSwitch, nil},
		{KindParallel, parseParallel, printParallel, verifyParallel, nil},
		{KindReduce, nil, nil, nil, verifyReductions},
		{KindReduceReturn, nil, nil, verifyReduceReturn, nil},
		{KindWhile, parseWhile, printWhile, verifyWhile, verifyWhileFlow},
	} {
		o := info.OpAt(int(op.kind))
		o.Verify, o.VerifyRegions = op.verify, op.verifyRegions
		if op.parse != nil {
			asm.SetOpSyntax(o, &asm.OpSyntax{Parse: op.parse, Print: op.print})
		}
	}
	info.OpAt(int(KindIf)).InferResultTypes = inferIfTypes
}

// inferIfTypes takes the types from what the first region yields.
func inferIfTypes(s *ir.OpState) error {
	if len(s.Regions) == 0 || s.Regions[0].Empty() || KindOf(s.Regions[0].Entry().Last()) != KindYield {
		return ir.Errorf(s.Loc, "'scf.if' op cannot infer its result types without an 'scf.yield'")
	}
	s.Types = append(s.Types, s.Regions[0].Entry().Last().Operands().Types()...)
	return nil
}

// body returns the block of an operation's first region.
func body(op *ir.Operation) *ir.Block { return op.Region(0).Entry() }

// InductionVar returns the loop's counter.
func (o ForOp) InductionVar() *ir.Value { return body(o.Operation).Args()[0] }

// IterArgs returns the arguments of the body that hold the loop-carried values.
func (o ForOp) IterArgs() []*ir.Value { return body(o.Operation).Args()[1:] }

// InductionVars returns the loop's counters.
func (o ForallOp) InductionVars() []*ir.Value {
	return body(o.Operation).Args()[:o.StaticUpperBound().Len()]
}

// OutputArgs returns the arguments of the body that stand for the shared outputs.
func (o ForallOp) OutputArgs() []*ir.Value {
	return body(o.Operation).Args()[o.StaticUpperBound().Len():]
}

// InductionVars returns the loop's counters.
func (o ParallelOp) InductionVars() []*ir.Value { return body(o.Operation).Args() }
