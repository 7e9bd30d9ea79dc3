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

// SplitEdge leads every edge between two blocks through a third, which it ends with a branch and leaves b in.
func (b *Builder) SplitEdge(from, middle, to *Block) {
	for i, operand := range from.last.Operands() {
		if operand == Value(to) {
			from.last.Operands()[i], middle.preds = middle, append(middle.preds, from)
		}
	}
	to.preds = slices.DeleteFunc(to.preds, func(pred *Block) bool { return pred == from })
	b.SetBlock(middle)
	b.Br(to)
	for phi := to.first; phi != nil && phi.op == Phi; phi = phi.next {
		kept, found := phi.Operands()[:0], false
		for pair := range slices.Chunk(phi.Operands(), 2) {
			if pair[1] != Value(from) {
				kept = append(kept, pair...)
			} else if !found {
				kept, found = append(kept, pair[0], middle), true
			}
		}
		phi.setPhiOperands(kept)
	}
}
