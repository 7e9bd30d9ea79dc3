package emit

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/linalg"
)

// Pins finds the operations that a lowering must leave, since a higher operation relies on their form: the body of a named
// linalg reduction, and what computes a subscript or a bound within an affine loop.
type Pins struct {
	Root   *ir.Operation
	inputs map[*ir.Operation]bool
}

// Hold reports whether op, which is within the root, must stay.
func (p *Pins) Hold(op *ir.Operation) bool {
	if !isNested(op) {
		return false
	}
	if p.inputs == nil {
		p.inputs = affineInputs(p.Root)
	}
	return p.inputs[op] || isNamedReduction(op.Parent())
}

// isNested reports whether op is not directly in an affine scope, such as a function, where any index is a symbol.
func isNested(op *ir.Operation) bool {
	return op != nil && op.Parent() != nil && !op.Parent().Has(ir.AffineScope)
}

func isNamedReduction(op *ir.Operation) bool {
	s, ok := linalg.AsStructured(op)
	return ok && linalg.KindOf(op) != linalg.KindGeneric && linalg.KindOf(op) != linalg.KindReduce &&
		slices.Contains(s.Iterators(), linalg.IteratorTypeReduction)
}

// affineInputs returns the nested operations from which the dimensions and symbols within root stem.
func affineInputs(root *ir.Operation) map[*ir.Operation]bool {
	found := map[*ir.Operation]bool{}
	var work []*ir.Value
	for op := range root.PreOrder() {
		for _, v := range subscriptsOf(op).All() {
			if ir.Is[*ir.IndexType](v.Type()) {
				work = append(work, v)
			}
		}
	}
	for ; len(work) > 0; work = work[1:] {
		def := work[0].DefiningOp()
		if _, seen := found[def]; !seen && isNested(def) {
			found[def], work = !forwardsInput(def), append(work, def.Operands().Values()...)
		}
	}
	return found
}

// subscriptsOf returns the operands of op among which each index must be a dimension or a symbol.
func subscriptsOf(op *ir.Operation) ir.Operands {
	switch affine.KindOf(op) {
	case affine.KindFor:
		return op.Operands()[:op.NumOperands()-op.NumResults()]
	case affine.KindStore:
		return op.Operands()[1:]
	case affine.KindIf, affine.KindParallel, affine.KindLoad, affine.KindVectorLoad, affine.KindVectorStore,
		affine.KindPrefetch, affine.KindDmaStart, affine.KindDmaWait:
		return op.Operands()
	}
	return nil
}

// forwardsInput reports whether op is an affine.apply that folds to one of its operands.
func forwardsInput(op *ir.Operation) bool {
	if affine.KindOf(op) != affine.KindApply {
		return false
	}
	kind := affine.ApplyOp{Operation: op}.Map().Results()[0].Kind()
	return kind == ir.AffineDim || kind == ir.AffineSymbol
}
