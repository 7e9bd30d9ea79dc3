// Package affine is MLIR's affine dialect: loops, conditions and memory accesses whose bounds and subscripts are affine maps
// of loop indices, called dimensions, and of values that stay fixed in the loops, called symbols.
package affine

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	for _, h := range []struct {
		kind   Kind
		parse  func(*asm.Parser, *ir.OpState)
		print  func(*asm.Printer, *ir.Operation)
		verify func(*ir.Operation) error
	}{
		{KindApply, parseApply, printMapOp, verifyApply},
		{KindMin, parseMinMax, printMapOp, verifyMinMax},
		{KindMax, parseMinMax, printMapOp, verifyMinMax},
		{KindFor, parseFor, printFor, nil},
		{KindIf, parseIf, printIf, verifyIf},
		{KindParallel, parseParallel, printParallel, verifyParallel},
		{KindLoad, parseLoad, printLoad, verifyLoad},
		{KindVectorLoad, parseLoad, printLoad, verifyLoad},
		{KindStore, parseStore, printStore, verifyStore},
		{KindVectorStore, parseStore, printStore, verifyStore},
		{KindPrefetch, parsePrefetch, printPrefetch, verifyPrefetch},
		{KindDmaStart, parseDma, printDma, verifyDma},
		{KindDmaWait, parseDma, printDma, verifyDma},
	} {
		op := info.OpAt(int(h.kind))
		op.Verify = h.verify
		asm.SetOpSyntax(op, &asm.OpSyntax{Parse: h.parse, Print: h.print})
	}
	info.OpAt(int(KindFor)).VerifyRegions = verifyFor
	info.OpAt(int(KindParallel)).VerifyRegions = verifyParallelIndices
	info.OpAt(int(KindYield)).Verify = verifyYield
	info.OpAt(int(KindDelinearizeIndex)).Verify = verifyDelinearize
	info.OpAt(int(KindLinearizeIndex)).Verify = verifyLinearize
	info.NewVerifier = func() ir.DialectVerifier { return new(inputVerifier) }
	asm.SetDialectSyntax(info, &asm.DialectSyntax{Directives: []asm.Directive{basisDirective}})
	rewrite.Attach(info, attachRewrites)
}

// Body returns the block that the loop repeats.
func (o ForOp) Body() *ir.Block { return o.Region().Entry() }

// InductionVar returns the index of the loop.
func (o ForOp) InductionVar() *ir.Value { return o.Body().Args()[0] }

// IterArgs returns the arguments of the body that carry values from one iteration to the next.
func (o ForOp) IterArgs() []*ir.Value { return o.Body().Args()[1:] }

// Body returns the block that the loop repeats. Its arguments are the indices.
func (o ParallelOp) Body() *ir.Block { return o.Region().Entry() }

// LowerBoundsOperands returns the inputs of the map of the lower bounds.
func (o ParallelOp) LowerBoundsOperands() ir.Operands {
	return o.MapOperands()[:numInputs(o.LowerBoundsMap())]
}

// UpperBoundsOperands returns the inputs of the map of the upper bounds.
func (o ParallelOp) UpperBoundsOperands() ir.Operands {
	return o.MapOperands()[numInputs(o.LowerBoundsMap()):]
}

// A space is a map or a set.
type space interface {
	ir.Attribute
	NumDims() int
	NumSymbols() int
}

func numInputs(s space) int { return s.NumDims() + s.NumSymbols() }

// constantResult returns the result of a map that has only one, if that is a constant.
func constantResult(m *ir.AffineMap) (int64, bool) {
	if len(m.Results()) != 1 {
		return 0, false
	}
	return m.Results()[0].Constant()
}
