package transform

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/pass"
)

// ReconcileUnrealizedCasts returns the pass that bypasses each chain of unrealized casts that ends in the types that it
// began with, and erases the casts that are then unused.
func ReconcileUnrealizedCasts() *pass.Pass {
	run := func(s *pass.State) error {
		var casts []*ir.Operation
		for op := range s.Op().PostOrder() {
			if op != s.Op() && isUnrealizedCast(op) {
				casts = append(casts, op)
			}
		}
		if len(casts) == 0 {
			s.Unchanged()
			return nil
		}
		bypassRoundTrips(casts)
		eraseUnusedCasts(casts)
		return nil
	}
	return &pass.Pass{
		Name: "reconcile-unrealized-casts", Title: "ReconcileUnrealizedCastsPass",
		Summary: "remove unrealized casts that cancel out", Run: run,
	}
}

func isUnrealizedCast(op *ir.Operation) bool {
	return op != nil && builtin.KindOf(op) == builtin.KindUnrealizedConversionCast
}

// castBefore returns the cast whose results are exactly the operands of cast, or nil.
func castBefore(cast *ir.Operation) *ir.Operation {
	if cast.NumOperands() == 0 {
		return nil
	}
	before := cast.Operand(0).DefiningOp()
	if !isUnrealizedCast(before) || before.NumResults() != cast.NumOperands() {
		return nil
	}
	for i, v := range cast.Operands().All() {
		if v != before.Result(i) {
			return nil
		}
	}
	return before
}

// A castChains walks down the trees that chains of casts form, so that no chain is searched twice.
type castChains struct {
	after   map[*ir.Operation][]*ir.Operation
	visited map[*ir.Operation]bool
	// nearest holds, for each list of types, the last cast on the way down whose operands have them.
	nearest map[string]*ir.Operation
}

// bypassRoundTrips replaces the results of each cast by the nearest values of the same types up its chain.
func bypassRoundTrips(casts []*ir.Operation) {
	c := castChains{map[*ir.Operation][]*ir.Operation{}, map[*ir.Operation]bool{}, map[string]*ir.Operation{}}
	var starts []*ir.Operation
	for _, cast := range casts {
		if before := castBefore(cast); before != nil {
			c.after[before] = append(c.after[before], cast)
		} else {
			starts = append(starts, cast)
		}
	}
	// In a graph region a chain may be a ring, which has no start.
	for _, cast := range slices.Concat(starts, casts) {
		c.descend(cast)
	}
}

func (c *castChains) descend(start *ir.Operation) {
	// A move enters a cast or, if that is nil, leaves one and gives types back to the cast that they had before.
	type move struct {
		cast, previous *ir.Operation
		types          string
	}
	for moves := []move{{cast: start}}; len(moves) > 0; {
		m := moves[len(moves)-1]
		moves = moves[:len(moves)-1]
		if m.cast == nil {
			c.nearest[m.types] = m.previous
			continue
		}
		if c.visited[m.cast] {
			continue
		}
		c.visited[m.cast] = true
		types := typesKey(m.cast.Operands().Types())
		moves = append(moves, move{previous: c.nearest[types], types: types})
		c.nearest[types] = m.cast
		bypassCast(m.cast, c.nearest[typesKey(m.cast.Results().Types())])
		for _, next := range c.after[m.cast] {
			moves = append(moves, move{cast: next})
		}
	}
}

func typesKey(types []ir.Type) string {
	var key ir.Key
	for _, t := range types {
		key = key.Element(t)
	}
	return string(key)
}

// bypassCast replaces the results of cast by the operands of source, unless there is none or it is part of a ring.
func bypassCast(cast, source *ir.Operation) {
	if source == nil {
		return
	}
	values := source.Operands().Values()
	if slices.ContainsFunc(values, func(v *ir.Value) bool { return v.DefiningOp() == cast }) {
		return
	}
	for i, v := range values {
		cast.Result(i).ReplaceAllUsesWith(v)
	}
}

// eraseUnusedCasts erases the casts that lead to no other kind of operation.
func eraseUnusedCasts(casts []*ir.Operation) {
	needed := map[*ir.Operation]bool{}
	pending := slices.DeleteFunc(slices.Clone(casts), func(cast *ir.Operation) bool { return !hasRealUse(cast) })
	for len(pending) > 0 {
		cast := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; needed[cast] {
			continue
		}
		needed[cast] = true
		for _, v := range cast.Operands().All() {
			if isUnrealizedCast(v.DefiningOp()) {
				pending = append(pending, v.DefiningOp())
			}
		}
	}
	for _, cast := range casts {
		if !needed[cast] {
			cast.Erase()
		}
	}
}

func hasRealUse(cast *ir.Operation) bool {
	for _, v := range cast.Results().All() {
		for use := range v.Uses() {
			if !isUnrealizedCast(use.Owner()) {
				return true
			}
		}
	}
	return false
}
