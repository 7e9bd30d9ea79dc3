package lir

import "slices"

// HoistLast swaps the last two instructions of b. The one before them is given, or nil if there is none.
func (b *Block) HoistLast(before *Instruction) {
	link := &b.first
	if before != nil {
		link = &before.next
	}
	sunk, hoisted := *link, b.last
	*link, hoisted.next, sunk.next, b.last = hoisted, sunk, nil, sunk
}

// RedirectEdges makes the terminator of b branch to target wherever it branched to old. It leaves phis alone.
func (b *Block) RedirectEdges(old, target *Block) {
	for i, operand := range b.last.operands {
		if operand == Value(old) {
			b.last.operands[i], target.preds = target, append(target.preds, b)
		}
	}
	old.preds = slices.DeleteFunc(old.preds, func(pred *Block) bool { return pred == b })
}
