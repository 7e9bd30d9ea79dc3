package ir

import "iter"

// A Region is a list of blocks. The zero Region is empty and in no operation.
type Region struct {
	op          *Operation
	first, last *Block
	count       uint32
	numbered    bool
}

// Parent returns the operation that holds the region, or nil.
func (r *Region) Parent() *Operation { return r.op }

// Entry returns the first block, or nil.
func (r *Region) Entry() *Block { return r.first }

// Last returns the last block, or nil.
func (r *Region) Last() *Block { return r.last }

// Empty reports whether there is no block.
func (r *Region) Empty() bool { return r.first == nil }

// NumBlocks returns the number of blocks.
func (r *Region) NumBlocks() int { return int(r.count) }

// Blocks yields the blocks in order. The one yielded may be removed.
func (r *Region) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for b := r.first; b != nil; {
			next := b.next
			if !yield(b) {
				return
			}
			b = next
		}
	}
}

// Ops yields the operations of each block in order, without those nested in them. The one yielded may be removed.
func (r *Region) Ops() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) {
		for b := r.first; b != nil; b = b.next {
			for op := range b.Ops() {
				if !yield(op) {
					return
				}
			}
		}
	}
}

func (r *Region) nextField(b *Block) **Block {
	if b == nil {
		return &r.first
	}
	return &b.next
}

func (r *Region) prevField(b *Block) **Block {
	if b == nil {
		return &r.last
	}
	return &b.prev
}

// Append moves b to the end of the region.
func (r *Region) Append(b *Block) { r.Insert(b, nil) }

// Insert moves b to just before the region's block before, or to the end if that is nil.
func (r *Region) Insert(b, before *Block) {
	if b == before {
		return
	}
	b.Remove()
	prev := *r.prevField(before)
	b.region, b.prev, b.next, b.index = r, prev, before, r.count
	*r.nextField(prev), *r.prevField(before) = b, b
	r.numbered = r.count == 0 || r.numbered && before == nil
	r.count++
}

// TakeBlocks moves all the blocks of other to the end of r.
func (r *Region) TakeBlocks(other *Region) {
	for b := range other.Blocks() {
		r.Append(b)
	}
}

func (r *Region) renumber() {
	index := uint32(0)
	for b := r.first; b != nil; b = b.next {
		b.index = index
		index++
	}
	r.numbered = true
}

// IsGraph reports whether values in the region may be used before they are defined.
func (r *Region) IsGraph() bool {
	return r.op != nil && r.count <= 1 && r.op.MightHave(GraphRegions)
}
