package vector

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
)

func isRankedTensor(t ir.Type) bool {
	tensor, ok := t.(*ir.TensorType)
	return ok && tensor.Ranked()
}

func isScalable(t ir.Type) bool {
	v := asVector(t)
	return v != nil && v.Scalable()
}

func isStatic(t ir.Type) bool {
	shaped, ok := t.(ir.ShapedType)
	return ok && ir.HasStaticShape(shaped)
}

func printsOneThing(op *ir.Operation) bool {
	return op.Slot(SlotPrintStringLiteral) == nil || op.NumOperands() == 0 && PrintOp{op}.Punctuation() == PrintPunctuationNewLine
}

func isAligned(op *ir.Operation, part ir.Type) bool {
	n := ods.NumElements(part)
	return n > 0 && uint64(ods.Int(op.Attr("pos")))%uint64(n) == 0
}

func extractsAligned(op *ir.Operation) bool { return isAligned(op, op.Result(0).Type()) }

func insertsAligned(op *ir.Operation) bool { return isAligned(op, op.Operand(0).Type()) }

func areElementsOf(t ir.Type, elems []ir.Type) bool {
	return ods.NumElements(t) == int64(len(elems)) && !slices.ContainsFunc(elems, func(e ir.Type) bool { return e != ods.Elem(t) })
}

func takesAllElements(op *ir.Operation) bool {
	return areElementsOf(op.Result(0).Type(), op.Operands().Types())
}

func givesAllElements(op *ir.Operation) bool {
	return areElementsOf(op.Operand(0).Type(), op.Results().Types())
}

func hasEvenRows(op *ir.Operation) bool {
	v := asVector(op.Operand(0).Type())
	return v != nil && v.Rank() > 0 && rowLength(v)%2 == 0
}

func withRowLength(t *ir.VectorType, n int64) ir.Type {
	return ir.NewVectorType(append(slices.Clone(t.Shape()[:max(t.Rank()-1, 0)]), n), t.Elem(), t.ScalableDims())
}

func halved(t ir.Type) ir.Type {
	if v := asVector(t); v != nil && rowLength(v) > 1 {
		return withRowLength(v, rowLength(v)/2)
	}
	return t
}

func doubled(t ir.Type) ir.Type {
	if v := asVector(t); v != nil && rowLength(v)*2 > 0 {
		return withRowLength(v, rowLength(v)*2)
	}
	return nil
}
