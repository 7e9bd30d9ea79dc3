// Package cfllvm lowers the cf dialect to the llvm dialect.
package cfllvm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// Patterns returns the patterns.
func Patterns() []llvmconv.Pattern {
	return []llvmconv.Pattern{
		{Root: "cf.assert", Lower: lowerAssert},
		{Root: "cf.br", Lower: lowerBranch},
		{Root: "cf.cond_br", Lower: lowerCondBranch},
		{Root: "cf.switch", Lower: lowerSwitch},
	}
}

// convertSuccessors converts the arguments of the blocks that op branches to, and reports whether they all can be.
func convertSuccessors(r *llvmconv.Rewriter, op *ir.Operation) bool {
	for _, block := range op.Successors() {
		types, ok := r.Types.ConvertAll(ir.TypesOf(block.Args()))
		if !ok {
			return false
		}
		r.ConvertSignature(block, slices.Collect(slices.Chunk(types, 1)))
	}
	return true
}

func replaceBranch(r *llvmconv.Rewriter, op, lowered *ir.Operation) bool {
	llvmconv.CopyDiscardable(lowered, op)
	return convertSuccessors(r, op) && r.Replace(op)
}

func lowerBranch(r *llvmconv.Rewriter, op *ir.Operation) bool {
	return replaceBranch(r, op, llvm.BuildBr(r.B, r.Loc, r.Values(op.Operands()), op.Successor(0)).Operation)
}

func lowerCondBranch(r *llvmconv.Rewriter, op *ir.Operation) bool {
	branch := cf.CondBranchOp{Operation: op}
	lowered := llvm.BuildCondBr(r.B, r.Loc, r.Value(branch.Condition()),
		r.Values(branch.TrueDestOperands()), r.Values(branch.FalseDestOperands()), branch.TrueDest(), branch.FalseDest())
	lowered.SetBranchWeights(branch.BranchWeights())
	return replaceBranch(r, op, lowered.Operation)
}

func lowerSwitch(r *llvmconv.Rewriter, op *ir.Operation) bool {
	branch := cf.SwitchOp{Operation: op}
	cases := branch.CaseDestinations()
	operands := make([][]*ir.Value, len(cases))
	for i := range cases {
		operands[i] = r.Values(branch.CaseOperands(i))
	}
	flag := r.Value(branch.Flag())
	lowered := llvm.BuildSwitch(r.B, r.Loc, flag, r.Values(branch.DefaultOperands()), operands, branch.DefaultDestination(), cases)
	if values := branch.CaseValues(); values != nil {
		lowered.SetCaseValues(ir.NewDense(values.ShapedType().WithElem(flag.Type()), values.Data()))
	}
	return replaceBranch(r, op, lowered.Operation)
}

// lowerAssert branches to a block at the end of the region that prints the message and aborts.
func lowerAssert(r *llvmconv.Rewriter, op *ir.Operation) bool {
	assert := cf.AssertOp{Operation: op}
	if r.Module("abort") == nil {
		return false
	}
	block := op.Block()
	rest := r.SplitBlock(op)
	failure := r.AppendBlock(block.Region(), r.Loc)
	r.PrintString("assert_msg", "puts", assert.Msg())
	r.CallRuntime("abort", nil)
	llvm.BuildUnreachable(r.B, r.Loc)
	r.AtEnd(block)
	llvm.BuildCondBr(r.B, r.Loc, r.Value(assert.Arg()), nil, nil, rest, failure)
	return r.Replace(op)
}
