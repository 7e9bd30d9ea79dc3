package asm

import (
	"slices"
	"unsafe"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
)

// Aliases are numbered in the order of the text, so one goroutine finds them. Scouts go through the functions before it,
// side by side, and tell it what in each could have an alias. It passes over a function if it has met all of that.

// A mention is a type or, if that is nil, the attributes of an operation.
type mention struct {
	typ ir.Type
	op  *ir.Operation
	id  uint32 // of the type or the properties
}

// A scout lists the mentions in an operation that are not quiet.
type scout struct {
	finder *aliasFinder // which never visits anything
	// settled holds the addresses of the latest types and properties that need no second look, each in a slot that it picks.
	settled [1 << settledBits]uintptr
	marks   idTable[int32]
	round   int32 // the mark of what is listed for the current operation
	loud    []mention
}

const settledBits = 12

func (s *scout) slot(address uintptr) *uintptr {
	return &s.settled[uint64(address)*hashFactor>>(64-settledBits)]
}

// scouted visits the operations from first to just before end.
func (f *aliasFinder) scouted(first, end *ir.Operation) {
	const elementsPerFunction = 32 // that cost about as much to survey as a function does to scout
	if f.survey(elementsPerFunction * (first.Block().Last().Order() - first.Order())); f.finished {
		return
	}
	ops := operationsIn(first, end)
	threads := parallel.Workers(len(ops), f.p.doc.ctx.Threads)
	scouts, loud := make([]*scout, threads), make([][]mention, len(ops))
	parallel.For(len(ops), threads, func(worker, i int) {
		if scouts[worker] == nil {
			scouts[worker] = &scout{finder: newAliasFinder(f.p.doc)}
		}
		s := scouts[worker]
		s.round, s.loud = s.round+1, s.loud[:0]
		s.operation(ops[i], false)
		loud[i] = append(loud[i], s.loud...)
	})
	f.behindScouts = true
	for i, op := range ops {
		if slices.ContainsFunc(loud[i], f.stillLoud) {
			f.operation(op)
		}
	}
	f.behindScouts = false
}

// survey ends the search if all the types and properties of the context are quiet, as they are in many dialects. It is tried
// once, and gives up after a number of elements, since the context may hold far more than the tree.
func (f *aliasFinder) survey(limit int) {
	if f.surveyed || f.p.doc.opts.DebugInfo {
		return
	}
	f.surveyed = true
	for e := range f.p.doc.ctx.Elements() {
		f.partsQuiet = true
		switch e := e.(type) {
		case *ir.Properties:
			e.VisitParts(f.checkPart)
		case ir.Type:
			f.checkPart(e)
		}
		if limit--; limit < 0 || !f.partsQuiet {
			return
		}
	}
	f.finished = true
}

func (f *aliasFinder) loud(m mention) bool {
	if m.typ == nil {
		return !f.quietAttrs(m.op)
	}
	return !f.quiet(m.typ)
}

// stillLoud is [aliasFinder.loud] for a mention that is likely to be asked about again.
func (f *aliasFinder) stillLoud(m mention) bool {
	if m.typ == nil {
		return !f.notedQuietAttrs(m.op, m.id)
	}
	return !f.notes.get(m.id).quiet && f.loud(m)
}

// operation lists the mentions in op. It need not look at the operands if closed, which says that they are defined in what
// the scout goes through.
func (s *scout) operation(op *ir.Operation, closed bool) {
	if address := uintptr(unsafe.Pointer(op.Properties())); *s.slot(address) != address {
		s.note(mention{op: op, id: op.Properties().ID()}, address)
	}
	if !closed {
		for _, v := range op.Operands().All() {
			s.value(v)
		}
	}
	results := op.Results()
	for i := range results {
		s.value(results.At(i))
	}
	for _, r := range op.Regions() {
		// A tree at fault, which is written in the generic form, may not keep to its traits.
		closed := closed || op.Has(ir.IsolatedFromAbove) && !s.finder.p.doc.opts.Generic
		for b := r.Entry(); b != nil; b = b.Next() {
			for _, arg := range b.Args() {
				s.value(arg)
			}
			for inner := b.First(); inner != nil; inner = inner.Next() {
				s.operation(inner, closed)
			}
		}
	}
}

func (s *scout) value(v *ir.Value) {
	if v != nil {
		if address := ptrmap.Address(v.Type()); *s.slot(address) != address && address != 0 {
			s.note(mention{typ: v.Type(), id: v.Type().ID()}, address)
		}
	}
}

func (s *scout) note(m mention, address uintptr) {
	switch mark := s.marks.get(m.id); {
	case mark == s.round:
	case mark == 0 && !s.finder.loud(m):
		*s.slot(address) = address
	default:
		*s.marks.at(m.id), s.loud = s.round, append(s.loud, m)
	}
}
