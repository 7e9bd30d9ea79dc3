package vector

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/rewrite"
)

func foldInsert(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	part, dest := op.Operand(0), op.Operand(1)
	if part.Type() == dest.Type() {
		return rewrite.ToValue(part)
	}
	changed, poison := foldPosition(op)
	if inner := producer(op, 1, KindInsert); inner != nil && inner.Operand(1) != dest && slices.Equal(positionOf(inner), positionOf(op)) {
		op.SetOperand(1, inner.Operand(1))
		return rewrite.InPlace(op)
	}
	if poison {
		return toPoison(op)
	}
	if position, known := knownPosition(op); known && constants[1] != nil {
		if a := overwrite(dest, asDense(constants[1], dest.Type()), asDense(constants[0], part.Type()), position); a != nil {
			return rewrite.ToAttr(a)
		}
	}
	return inPlaceIf(changed, op)
}

// insertOfEverything turns an insert that leaves nothing of its destination into a broadcast.
func insertOfEverything(r *rewrite.Rewriter, op *ir.Operation) bool {
	part, whole := asVector(op.Operand(0).Type()), typeOf(op.Result(0))
	return part != nil && canShapeCast(part, whole) && canBroadcast(part, whole) && replaceByBroadcast(r, op, op.Operand(0))
}

// insertIntoSameSplat serves an insert and an insert_strided_slice.
func insertIntoSameSplat(r *rewrite.Rewriter, op *ir.Operation) bool {
	scalar := splatOf(op.Operand(0))
	switch {
	case scalar == nil || scalar != splatOf(op.Operand(1)):
		return false
	case KindOf(op) == KindInsert:
		return replaceByBroadcast(r, op, scalar)
	}
	return forward(r, op, op.Operand(1))
}

// insertChain returns the inserts that end with op, the last first. It returns nil if one is not at a known place or has other users.
func insertChain(op *ir.Operation) (chain []*ir.Operation) {
	for use := range op.Result(0).Uses() {
		if KindOf(use.Owner()) == KindInsert && use.Index() == 1 {
			return nil
		}
	}
	var guard ods.CycleGuard
	for insert := op; insert != nil; insert = producer(insert, 1, KindInsert) {
		if _, known := knownPosition(insert); !known || guard.Revisits(insert) || insert != op && !insert.Result(0).HasOneUse() {
			return nil
		}
		chain = append(chain, insert)
	}
	return chain
}

// insertsOfEveryElement turns a chain of inserts that leaves nothing of the first destination into a from_elements.
func insertsOfEveryElement(r *rewrite.Rewriter, op *ir.Operation) bool {
	t := typeOf(op.Result(0))
	if !isListable(t) {
		return false
	}
	chain, missing, inserted := insertChain(op), sizeOf(t), int64(0)
	for _, insert := range chain {
		inserted += sizeOf(insert.Operand(0).Type())
	}
	if inserted < missing {
		return false
	}
	start := func(insert *ir.Operation) int64 {
		position, _ := knownPosition(insert)
		return flatten(position, t.Shape())
	}
	covered := make([]bool, missing)
	var visible []*ir.Operation
	for _, insert := range chain {
		before, place := missing, covered[start(insert):][:sizeOf(insert.Operand(0).Type())]
		for i := range place {
			if !place[i] {
				place[i], missing = true, missing-1
			}
		}
		if missing < before {
			visible = append(visible, insert)
		}
	}
	if missing > 0 {
		return false
	}
	elems := make([]*ir.Value, len(covered))
	for _, insert := range slices.Backward(visible) {
		if part := insert.Operand(0); asVector(part.Type()) != nil {
			copy(elems[start(insert):], BuildToElements(r.Builder, op.Loc(), part).Elements().Values())
		} else {
			elems[start(insert)] = part
		}
	}
	return replaceByElements(r, op, elems)
}
