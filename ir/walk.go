package ir

import "iter"

// PreOrder yields op and all that it holds, each operation before those in its regions. The one yielded may be removed,
// but its regions are still entered; [Operation.Walk] can skip them.
func (op *Operation) PreOrder() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) { op.preOrder(yield) }
}

func (op *Operation) preOrder(yield func(*Operation) bool) bool {
	if !yield(op) {
		return false
	}
	for _, r := range op.Regions() {
		for child := range r.Ops() {
			if !child.preOrder(yield) {
				return false
			}
		}
	}
	return true
}

// PostOrder yields op and all that it holds, each operation after those in its regions. The one yielded may be erased.
func (op *Operation) PostOrder() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) { op.postOrder(yield) }
}

func (op *Operation) postOrder(yield func(*Operation) bool) bool {
	for _, r := range op.Regions() {
		for child := range r.Ops() {
			if !child.postOrder(yield) {
				return false
			}
		}
	}
	return yield(op)
}

// Walk calls visit for op and, wherever it returns true, for the operations in that operation's regions.
func (op *Operation) Walk(visit func(*Operation) bool) {
	if !visit(op) {
		return
	}
	for _, r := range op.Regions() {
		for child := range r.Ops() {
			child.Walk(visit)
		}
	}
}
