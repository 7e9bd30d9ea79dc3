package pass

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// An Analysis computes a T from an operation without changing it. The result is kept until a pass runs, on that operation
// or around it or within it, and does not preserve it. The address of the Analysis identifies it.
type Analysis[T any] struct {
	// Name is shown in timing reports.
	Name string
	// Compute analyses s.Op(). Its result is dropped along with any analysis that it gets from s.
	Compute func(s *State) T
}

// Dominance is the dominance of all the regions within an operation.
var Dominance = &Analysis[*ir.Dominance]{Name: "DominanceInfo", Compute: func(*State) *ir.Dominance { return new(ir.Dominance) }}

// Get returns the result for s.Op(), computing it if it is not kept.
func (a *Analysis[T]) Get(s *State) T {
	s.needs = append(s.needs, a)
	if value, ok := a.Cached(s, s.op); ok {
		return value
	}
	outer, timer := s.needs, s.timer
	s.needs = nil
	if timer != nil {
		s.timer = timer.child(a, "(A) "+a.Name)
	}
	start := s.timer.start()
	value := a.Compute(s)
	s.timer.stop(start)
	s.cache.results = append(s.cache.results, result{analysis: a, value: &value, needs: s.needs})
	s.needs, s.timer = outer, timer
	return value
}

// Cached returns the result that is kept for op, which is s.Op() or an operation around it. The latter is as of before
// the nested pipeline began, and other goroutines may be reading it.
func (a *Analysis[T]) Cached(s *State, op *ir.Operation) (value T, ok bool) {
	for s != nil && s.op != op {
		s = s.parent
	}
	if s != nil {
		for _, r := range s.cache.results {
			if r.analysis == analysisKey(a) {
				return *r.value.(*T), true
			}
		}
	}
	return value, false
}

// Preserve says that the running pass leaves the analysis valid.
func (a *Analysis[T]) Preserve(s *State) { s.preserved = append(s.preserved, a) }

func (*Analysis[T]) isAnalysis() {}

// An analysisKey is an *Analysis of any type.
type analysisKey interface{ isAnalysis() }

// A cache holds the results for one operation, each after those that it needs, and the caches of its children.
type cache struct {
	results  []result
	children map[*ir.Operation]cache
}

type result struct {
	analysis analysisKey
	value    any // a *T
	needs    []analysisKey
}

func (c *cache) empty() bool { return len(c.results) == 0 && len(c.children) == 0 }

// keepOnly drops the results, here and below, that are not preserved or that need one that is not.
func (c *cache) keepOnly(preserved []analysisKey) {
	kept := c.results[:0]
	dropped := func(key analysisKey) bool {
		return !slices.ContainsFunc(kept, func(r result) bool { return r.analysis == key })
	}
	for _, r := range c.results {
		if slices.Contains(preserved, r.analysis) && !slices.ContainsFunc(r.needs, dropped) {
			kept = append(kept, r)
		}
	}
	clear(c.results[len(kept):])
	if c.results = kept; len(preserved) == 0 {
		c.children = nil
	}
	for op, child := range c.children {
		child.keepOnly(preserved)
		c.setChild(op, child)
	}
}

func (c *cache) setChild(op *ir.Operation, child cache) {
	if child.empty() {
		delete(c.children, op)
		return
	}
	if c.children == nil {
		c.children = map[*ir.Operation]cache{}
	}
	c.children[op] = child
}
