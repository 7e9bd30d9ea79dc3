package ir

import (
	"iter"
	"slices"
)

// A Block is a list of operations with arguments. The zero Block is empty and in no region.
type Block struct {
	region      *Region
	prev, next  *Block
	first, last *Operation
	args        []*Value
	firstUse    *blockUse
	index       uint32 // valid while Region.numbered holds
	ordered     bool
}

// A blockUse is a successor of an operation, and a link in that block's list of uses.
type blockUse struct {
	block *Block
	next  *blockUse
	back  **blockUse
	owner *Operation
}

func (u *blockUse) set(b *Block) {
	if u.block != nil {
		if *u.back = u.next; u.next != nil {
			u.next.back = u.back
		}
	}
	u.block, u.next, u.back = b, nil, nil
	if b != nil {
		if u.next, u.back = b.firstUse, &b.firstUse; u.next != nil {
			u.next.back = &u.next
		}
		b.firstUse = u
	}
}

// Region returns the region that holds the block, or nil.
func (b *Block) Region() *Region { return b.region }

// Parent returns the operation that holds the block, or nil.
func (b *Block) Parent() *Operation {
	if b.region == nil {
		return nil
	}
	return b.region.op
}

// Next returns the following block in the region, or nil.
func (b *Block) Next() *Block { return b.next }

// Prev returns the preceding block in the region, or nil.
func (b *Block) Prev() *Block { return b.prev }

// IsEntry reports whether b is the first block of a region.
func (b *Block) IsEntry() bool { return b.region != nil && b.prev == nil }

// Index returns the block's place in its region.
func (b *Block) Index() int {
	if !b.region.numbered {
		b.region.renumber()
	}
	return int(b.index)
}

// Args returns the arguments, which must not be changed.
func (b *Block) Args() []*Value { return b.args }

// AddArg appends an argument.
func (b *Block) AddArg(t Type, loc Location) *Value { return b.addArg(new(argument), t, loc) }

func (b *Block) addArg(a *argument, t Type, loc Location) *Value {
	a.typ, a.index, a.block = t, uint32(len(b.args)), b
	a.SetLoc(loc)
	b.args = append(b.args, &a.Value)
	return &a.Value
}

// RemoveArg removes argument i, which must be unused.
func (b *Block) RemoveArg(i int) {
	b.args = slices.Delete(b.args, i, i+1)
	for _, v := range b.args[i:] {
		v.argument().index--
	}
}

// First returns the first operation, or nil.
func (b *Block) First() *Operation { return b.first }

// Last returns the last operation, which in most valid blocks is a terminator, or nil.
func (b *Block) Last() *Operation { return b.last }

// Ops yields the operations in order. The one yielded may be removed.
func (b *Block) Ops() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) {
		for op := b.first; op != nil; {
			next := op.next
			if !yield(op) {
				return
			}
			op = next
		}
	}
}

// nextField returns the link that follows op, where nil stands for the start of the block.
func (b *Block) nextField(op *Operation) **Operation {
	if op == nil {
		return &b.first
	}
	return &op.next
}

// prevField returns the link that precedes op, where nil stands for the end of the block.
func (b *Block) prevField(op *Operation) **Operation {
	if op == nil {
		return &b.last
	}
	return &op.prev
}

// Append moves op to the end of the block.
func (b *Block) Append(op *Operation) {
	op.Remove()
	if last := b.last; last != nil {
		last.next, op.prev, op.order = op, last, last.order+1
	} else {
		b.first, op.order, b.ordered = op, 0, true
	}
	op.block, b.last = b, op
}

// Insert moves op to just before the block's operation before, or to the end if that is nil.
func (b *Block) Insert(op, before *Operation) {
	switch {
	case before == nil:
		b.Append(op)
	case before != op:
		op.Remove()
		op.block, op.prev, op.next = b, before.prev, before
		*b.nextField(op.prev), before.prev, b.ordered = op, op, false
	}
}

func (b *Block) renumber() {
	order := uint32(0)
	for op := b.first; op != nil; op = op.next {
		op.order = order
		order++
	}
	b.ordered = true
}

// SplitBefore moves op and what follows it to a new block after b, and returns that block.
func (b *Block) SplitBefore(op *Operation) *Block {
	rest := new(Block)
	b.region.Insert(rest, b.next)
	for op != nil {
		next := op.next
		rest.Append(op)
		op = next
	}
	return rest
}

// HasPredecessors reports whether any operation may branch to b.
func (b *Block) HasPredecessors() bool { return b.firstUse != nil }

// solePredecessor returns the block that the only branch to b is in, or nil.
func (b *Block) solePredecessor() *Block {
	if use := b.firstUse; use != nil && use.next == nil {
		return use.owner.block
	}
	return nil
}

// Uses yields each operation that may branch to b with the number of that successor, the latest first. The successor
// yielded may be changed.
func (b *Block) Uses() iter.Seq2[*Operation, int] {
	return func(yield func(*Operation, int) bool) {
		for use := b.firstUse; use != nil; {
			next := use.next
			if !yield(use.owner, indexIn(use.owner.successors(), use)) {
				return
			}
			use = next
		}
	}
}

// ReplaceAllUsesWith makes every branch to b go to other.
func (b *Block) ReplaceAllUsesWith(other *Block) {
	for b != other && b.firstUse != nil {
		b.firstUse.set(other)
	}
}

// Remove takes the block out of its region, if any, and leaves it whole.
func (b *Block) Remove() {
	r := b.region
	if r == nil {
		return
	}
	*r.nextField(b.prev), *r.prevField(b.next) = b.next, b.prev
	r.numbered = r.numbered && b.next == nil
	r.count--
	b.region, b.prev, b.next = nil, nil, nil
}

// Erase removes the block and drops every use of a value or block that is made inside it.
func (b *Block) Erase() {
	b.Remove()
	for op := range b.Ops() {
		op.DropReferences()
	}
}
