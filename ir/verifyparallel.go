package ir

import (
	"cmp"
	"errors"
	"slices"

	"github.com/goir-dev/goir/internal/dominators"
	"github.com/goir-dev/goir/internal/parallel"
)

// isolatedOps verifies operations in parent that share nothing, side by side.
func (v *verifier) isolatedOps(parent *Operation, ops []*Operation) error {
	if len(ops) == 0 {
		return nil
	}
	const worthAGoroutine, maxParts = 8, 256
	threads, inner := v.threads, 1
	if len(ops) < worthAGoroutine {
		threads, inner = 1, v.threads
	}
	type part struct {
		faults []error
		users  []*Operation
	}
	size := 1 + len(ops)/maxParts
	parts := make([]part, (len(ops)+size-1)/size)
	workers := make([]*verifier, parallel.Workers(len(parts), threads))
	parallel.For(len(parts), threads, func(worker, i int) {
		if i == 0 && parent.Has(SymbolTableTrait) {
			v.tables.Table(parent) // It is needed next, and meanwhile the others have work.
		}
		if workers[worker] == nil {
			workers[worker] = &verifier{tables: v.tables, threads: inner}
		}
		w := workers[worker]
		w.symbolUsers = w.symbolUsers[:0]
		for _, op := range ops[i*size : min(len(ops), (i+1)*size)] {
			if err := w.root(op); err != nil {
				parts[i].faults = append(parts[i].faults, err)
			}
		}
		parts[i].users = append(parts[i].users, w.symbolUsers...)
	})
	users := 0
	for _, p := range parts {
		users += len(p.users)
	}
	v.symbolUsers = slices.Grow(v.symbolUsers, users)
	var faults []error
	for _, p := range parts {
		faults, v.symbolUsers = append(faults, p.faults...), append(v.symbolUsers, p.users...)
	}
	return errors.Join(faults...)
}

// blocksPerPart is how many blocks of a long region a goroutine takes at a time.
const blocksPerPart = 256

// longRegion checks runs of the blocks of r side by side, and finds what a walk through them all would. The region is one
// of the scope's, so the runs share nothing above it.
func (v *verifier) longRegion(r *Region, isolated *[]*Operation) error {
	type part struct {
		first, end            *Block
		fault                 error
		escaped               *Operation
		undominated           *Operand
		symbolUsers, isolated []*Operation
	}
	// What is otherwise numbered on demand is settled first, so that the goroutines only read.
	parts, tree := make([]part, (r.NumBlocks()+blocksPerPart-1)/blocksPerPart), v.dominance.tree(r)
	for b := r.first; b != nil; b = b.next {
		if i := b.Index(); i%blocksPerPart == 0 {
			if parts[i/blocksPerPart].first = b; i > 0 {
				parts[i/blocksPerPart-1].end = b
			}
		}
		if !b.ordered {
			b.renumber()
		}
	}
	workers := make([]*verifier, parallel.Workers(len(parts), v.threads))
	parallel.For(len(parts), v.threads, func(worker, i int) {
		if workers[worker] == nil {
			dominance := Dominance{trees: map[*Region]*dominators.Tree{r: tree}}
			workers[worker] = &verifier{tables: v.tables, threads: 1, scope: v.scope, dominance: dominance}
		}
		w, p := workers[worker], &parts[i]
		w.escaped, w.undominated, w.symbolUsers = nil, nil, nil
		p.fault = w.blocks(p.first, p.end, &p.isolated)
		p.escaped, p.undominated, p.symbolUsers = w.escaped, w.undominated, w.symbolUsers
	})
	for _, p := range parts {
		if p.fault != nil {
			return p.fault
		}
		v.escaped, v.undominated = cmp.Or(v.escaped, p.escaped), cmp.Or(v.undominated, p.undominated)
		v.symbolUsers, *isolated = append(v.symbolUsers, p.symbolUsers...), append(*isolated, p.isolated...)
	}
	return nil
}
