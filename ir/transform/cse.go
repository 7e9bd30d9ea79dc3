package transform

import (
	"sync"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// CSE returns the pass that replaces an operation by an equal one that dominates it, and erases dead ones. An operation
// that reads memory is replaced only within a block, with no write in between.
func CSE() *pass.Pass {
	replaced := &pass.Statistic{Name: "num-cse'd", Summary: "Number of operations replaced"}
	erased := &pass.Statistic{Name: "num-dce'd", Summary: "Number of dead operations erased"}
	pool := &sync.Pool{New: func() any { return new(eliminator) }}
	run := func(s *pass.State) error {
		e := pool.Get().(*eliminator)
		e.dominance, e.doomed, e.replaced, e.dead = pass.Dominance.Get(s), e.doomed[:0], 0, 0
		for _, r := range s.Op().Regions() {
			e.region(r)
		}
		for _, op := range e.doomed {
			op.Erase()
		}
		replaced.Add(e.replaced)
		erased.Add(e.dead)
		if pass.Dominance.Preserve(s); e.replaced+e.dead == 0 {
			s.Unchanged()
		}
		pool.Put(e)
		return nil
	}
	return &pass.Pass{
		Name: "cse", Title: "CSE", Summary: "eliminate common subexpressions",
		Statistics: []*pass.Statistic{replaced, erased}, Run: run,
	}
}

type eliminator struct {
	dominance      *ir.Dominance
	known          opTable
	doomed         []*ir.Operation
	effects        []rewrite.Effect
	replaced, dead int
	// An epoch is a stretch of one block in which nothing writes.
	epochs uint32
}

func (e *eliminator) region(r *ir.Region) {
	type scope struct {
		block *ir.Block
		size  int // of the table before the block
	}
	defer e.known.truncate(e.known.len())
	if r.NumBlocks() == 1 {
		e.block(r.Entry(), r.IsGraph())
		return
	}
	var scopes []scope
	for _, b := range e.dominance.Preorder(r) {
		for n := len(scopes) - 1; n >= 0 && !e.dominance.BlockDominates(scopes[n].block, b); n-- {
			e.known.truncate(scopes[n].size)
			scopes = scopes[:n]
		}
		scopes = append(scopes, scope{b, e.known.len()})
		e.block(b, false)
	}
}

func (e *eliminator) block(b *ir.Block, graph bool) {
	e.epochs++
	epoch := e.epochs
	for op := b.First(); op != nil; op = op.Next() {
		mergeable := e.nested(op)
		if op.Has(ir.Terminator) {
			continue
		}
		kinds := e.effectsOf(op)
		writes := kinds&ir.WriteEffect != 0
		if writes {
			e.epochs++
			epoch = e.epochs
		}
		switch {
		case writes && op.NumResults()+len(op.Regions()) == 0:
		case rewrite.IsDead(op):
			e.doomed = append(e.doomed, op)
			e.dead++
		case mergeable && kinds == 0:
			e.merge(op, 0, graph)
		case mergeable && kinds == ir.ReadEffect && !op.Has(ir.RecursiveMemoryEffects):
			e.merge(op, epoch, graph)
		}
	}
}

// nested works on the regions of op, and reports whether they are simple enough to compare.
func (e *eliminator) nested(op *ir.Operation) bool {
	simple, floor := true, e.known.floor
	for _, r := range op.Regions() {
		if op.MightHave(ir.IsolatedFromAbove) || rewrite.HooksOf(op).MasksRegions {
			e.known.floor = e.known.len()
		}
		e.region(r)
		simple = simple && r.NumBlocks() <= 1
	}
	e.known.floor = floor
	return simple
}

// effectsOf returns the kinds of effect that op may have. Of one with regions it tells only writes, others and none apart.
func (e *eliminator) effectsOf(op *ir.Operation) (kinds ir.EffectKind) {
	if op.Has(ir.RecursiveMemoryEffects) {
		if rewrite.IsEffectFree(op) {
			return 0
		}
		if rewrite.MayHaveEffect(op, ir.WriteEffect) {
			return rewrite.AnyEffect
		}
		return rewrite.AnyEffect &^ ir.WriteEffect
	}
	var known bool
	if e.effects, known = rewrite.OwnEffects(e.effects[:0], op); !known {
		return rewrite.AnyEffect
	}
	for _, effect := range e.effects {
		kinds |= effect.Kind
	}
	return kinds
}

// merge replaces op by an equal operation of the same epoch, or else remembers it.
func (e *eliminator) merge(op *ir.Operation, epoch uint32, graph bool) {
	hash := hashOp(op)
	found := e.known.find(op, hash)
	if found == nil || found.epoch != epoch {
		e.known.add(op, hash, epoch)
		return
	}
	first := found.op
	for i, result := range op.Results().All() {
		for use := range result.Uses() {
			// In a graph a user may be in the table already, under a hash that must stay true.
			if !graph || e.known.find(use.Owner(), hashOp(use.Owner())) == nil {
				use.Set(first.Result(i))
			}
		}
	}
	if !op.HasUses() {
		e.doomed = append(e.doomed, op)
	}
	if first.Loc().Kind() == ir.UnknownLoc {
		first.SetLoc(op.Loc())
	}
	e.replaced++
}
