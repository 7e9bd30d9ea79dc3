package transform

import (
	"slices"
	"unsafe"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
)

// An opTable finds equivalent operations. Entries leave in the reverse of the order in which they came.
type opTable struct {
	entries []opEntry
	buckets []int32 // the latest entry of each chain, plus one
	// floor hides the entries before it.
	floor int
}

type opEntry struct {
	op          *ir.Operation
	hash, epoch uint32
	previous    int32 // in the chain, plus one
}

func (t *opTable) len() int { return len(t.entries) }

func (t *opTable) bucket(hash uint32) *int32 { return &t.buckets[int(hash)&(len(t.buckets)-1)] }

// find returns the latest entry that is equivalent to op, or nil.
func (t *opTable) find(op *ir.Operation, hash uint32) *opEntry {
	if len(t.entries) == 0 {
		return nil
	}
	for i := *t.bucket(hash); int(i) > t.floor; i = t.entries[i-1].previous {
		if e := &t.entries[i-1]; e.hash == hash && (&matcher{top: e.op}).ops(e.op, op) {
			return e
		}
	}
	return nil
}

func (t *opTable) add(op *ir.Operation, hash, epoch uint32) {
	t.entries = append(t.entries, opEntry{op: op, hash: hash, epoch: epoch})
	unlinked := len(t.entries) - 1
	if 2*len(t.entries) > len(t.buckets) {
		t.buckets, unlinked = make([]int32, max(256, 4*len(t.buckets))), 0
	}
	for i := unlinked; i < len(t.entries); i++ {
		head := t.bucket(t.entries[i].hash)
		t.entries[i].previous, *head = *head, int32(i+1)
	}
}

func (t *opTable) truncate(size int) {
	for _, e := range slices.Backward(t.entries[size:]) {
		*t.bucket(e.hash) = e.previous
	}
	t.entries = t.entries[:size]
}

func mix(h, v uint64) uint64 {
	h = (h ^ v) * 0x9E3779B97F4A7C15
	return h ^ h>>32
}

func hashOp(op *ir.Operation) uint32 {
	h := mix(0, uint64(uintptr(unsafe.Pointer(op.Properties()))))
	for _, v := range op.Results().All() {
		h = mix(h, uint64(ptrmap.Address(v.Type())))
	}
	commutative := op.Has(ir.Commutative)
	for _, v := range op.Operands().All() {
		if address := uint64(uintptr(unsafe.Pointer(v))); commutative {
			h += mix(0, address)
		} else {
			h = mix(h, address)
		}
	}
	for _, r := range op.Regions() {
		for inner := range r.Ops() {
			h = mix(h, uint64(inner.Properties().ID()))
		}
	}
	return uint32(mix(h, 0))
}

// A matcher compares two operations but for their locations. It pairs the values and blocks that their regions define.
type matcher struct {
	// top is the only operation whose operands may commute; in its regions, as in MLIR, their order counts.
	top   *ir.Operation
	pairs ir.Mapping
}

func (m *matcher) ops(a, b *ir.Operation) bool {
	if a.Properties() != b.Properties() || a.NumResults() != b.NumResults() || a.NumOperands() != b.NumOperands() ||
		len(a.Regions()) != len(b.Regions()) || a.NumSuccessors() != b.NumSuccessors() || !m.operands(a, b) {
		return false
	}
	for i, v := range a.Results().All() {
		if v.Type() != b.Result(i).Type() {
			return false
		}
	}
	for i := range a.NumSuccessors() {
		if m.pairs.Block(a.Successor(i)) != b.Successor(i) {
			return false
		}
	}
	for i, r := range a.Regions() {
		if !m.regions(r, b.Region(i)) {
			return false
		}
	}
	return true
}

func (m *matcher) operands(a, b *ir.Operation) bool {
	same := 0
	for same < a.NumOperands() && m.pairs.Value(a.Operand(same)) == b.Operand(same) {
		same++
	}
	if same == a.NumOperands() || a != m.top || !a.Has(ir.Commutative) {
		return same == a.NumOperands()
	}
	rest := b.Operands()[same:].Values()
	for _, v := range a.Operands()[same:].All() {
		i := slices.Index(rest, m.pairs.Value(v))
		if i < 0 {
			return false
		}
		rest = slices.Delete(rest, i, i+1)
	}
	return true
}

func (m *matcher) regions(a, b *ir.Region) bool {
	if a.NumBlocks() != b.NumBlocks() {
		return false
	}
	for x, y := a.Entry(), b.Entry(); x != nil; x, y = x.Next(), y.Next() {
		if !m.pairDefinitions(x, y) {
			return false
		}
	}
	for x, y := a.Entry(), b.Entry(); x != nil; x, y = x.Next(), y.Next() {
		for p, q := x.First(), y.First(); p != nil; p, q = p.Next(), q.Next() {
			if !m.ops(p, q) {
				return false
			}
		}
	}
	return true
}

// pairDefinitions pairs two blocks and the values that they define, if they have as many of each.
func (m *matcher) pairDefinitions(a, b *ir.Block) bool {
	if !slices.EqualFunc(a.Args(), b.Args(), func(x, y *ir.Value) bool { return x.Type() == y.Type() }) {
		return false
	}
	m.pairs.MapBlock(a, b)
	for i, arg := range a.Args() {
		m.pairs.MapValue(arg, b.Args()[i])
	}
	p, q := a.First(), b.First()
	for ; p != nil && q != nil && p.NumResults() == q.NumResults(); p, q = p.Next(), q.Next() {
		for i, v := range p.Results().All() {
			m.pairs.MapValue(v, q.Result(i))
		}
	}
	return p == nil && q == nil
}
