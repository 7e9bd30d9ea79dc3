package bufferize

import (
	"iter"
	"math"
	"math/rand/v2"

	"github.com/goir-dev/goir/ir"
)

// A span is a stretch of the operations of a unit, which are numbered in the order of the text.
type span struct{ first, last int }

var everywhere = span{0, math.MaxInt}

// number gives op and each operation within it the span of all that it holds, and returns the next free number.
func (a *analysis) number(op *ir.Operation, first int) int {
	next := first + 1
	if op == a.top || a.functions[op] == nil {
		for _, region := range op.Regions() {
			for inner := range region.Ops() {
				next = a.number(inner, next)
			}
		}
	}
	a.spans.Set(op, span{first, next - 1})
	return next
}

func (a *analysis) spanOf(op *ir.Operation) span {
	if s, ok := a.spans.Get(op); ok {
		return s
	}
	return everywhere
}

// exposure returns a span that holds every write which may conflict with a read.
func (a *analysis) exposure(read *access) span {
	all := span{math.MaxInt, 0}
	for _, def := range read.definitions {
		block := def.Block()
		s := a.spanOf(block.Parent())
		// Control cannot come back into this stretch of a block without making def anew.
		if reader := ancestorIn(block.Region(), read.Owner()); reader != nil && reader.Block() == block {
			start := def.DefiningOp()
			if start == nil {
				start = block.First()
			}
			s = span{a.spanOf(start).first, a.spanOf(reader).last}
		}
		all = span{min(all.first, s.first), max(all.last, s.last)}
	}
	return all
}

// An accessSet holds accesses, each with a span, and finds those that overlap another span in logarithmic time. It is a
// treap. The zero value is empty.
type accessSet struct {
	root *spanNode
	size int
}

type spanNode struct {
	access *access
	span   span
	// reach is the greatest span.last of the node and those below it.
	reach    int
	priority uint32
	// children holds the nodes whose spans start earlier, and the others.
	children [2]*spanNode
}

func (s *accessSet) add(x *access, at span) {
	s.root = s.root.with(&spanNode{access: x, span: at, reach: at.last, priority: rand.Uint32()})
	s.size++
}

// merge adds the accesses of another set, which may not be used afterwards.
func (s *accessSet) merge(other accessSet) {
	if s.size < other.size {
		*s, other = other, *s
	}
	for x, at := range other.within(everywhere) {
		s.add(x, at)
	}
}

// within yields the accesses whose spans overlap one, by where they start.
func (s accessSet) within(at span) iter.Seq2[*access, span] {
	return func(yield func(*access, span) bool) { s.root.visit(at, yield) }
}

// meets reports whether f holds for an access of s and one of other whose spans overlap.
func (s accessSet) meets(other accessSet, f func(x, y *access) bool) bool {
	if s.size > other.size {
		return other.meets(s, func(y, x *access) bool { return f(x, y) })
	}
	for x, at := range s.within(everywhere) {
		for y := range other.within(at) {
			if f(x, y) {
				return true
			}
		}
	}
	return false
}

// with returns the tree n once it has a new leaf.
func (n *spanNode) with(leaf *spanNode) *spanNode {
	if n == nil {
		return leaf
	}
	side := 1
	if leaf.span.first < n.span.first {
		side = 0
	}
	child := n.children[side].with(leaf)
	n.children[side], n.reach = child, max(n.reach, child.reach)
	if child.priority <= n.priority {
		return n
	}
	n.children[side], child.children[1-side] = child.children[1-side], n
	child.reach, n.reach = n.reach, n.span.last
	for _, below := range n.children {
		if below != nil {
			n.reach = max(n.reach, below.reach)
		}
	}
	return child
}

func (n *spanNode) visit(at span, yield func(*access, span) bool) bool {
	switch {
	case n == nil || n.reach < at.first:
		return true
	case !n.children[0].visit(at, yield):
		return false
	case n.span.first > at.last:
		return true
	}
	return (n.span.last < at.first || yield(n.access, n.span)) && n.children[1].visit(at, yield)
}
