package equiv

import (
	"cmp"
	"maps"
	"slices"

	"github.com/goir-dev/goir/internal/spv"
)

// A trail is one side of the walk through a pair of functions. The walk goes from instruction to instruction, so that
// it does not matter how they are cut into blocks.
type trail struct {
	*program
	// arrivals maps the place of an instruction to that of its partner.
	arrivals map[int]int
	// assignments lists, for each phi, the steps that give it a value.
	assignments map[spv.ID][]assignment
}

type assignment struct {
	step  int
	value spv.ID
}

// A walk compares the bodies of two functions.
type walk struct {
	*comparison
	a, b  trail
	steps int
	// pending holds the places that are yet to be compared, with the earliest of the first program last.
	pending [][2]int
}

func (c *comparison) function(heads pair) {
	w := walk{
		comparison: c,
		a:          trail{c.a, map[int]int{}, map[spv.ID][]assignment{}},
		b:          trail{c.b, map[int]int{}, map[spv.ID][]assignment{}},
		pending:    [][2]int{{c.a.starts[heads.a.Result], c.b.starts[heads.b.Result]}},
	}
	for len(w.pending) > 0 && c.found == nil {
		next := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		w.visit(next[0], next[1])
	}
	for i := 0; i < len(c.phis) && c.found == nil; i++ {
		w.comparePhis(c.phis[i])
	}
	c.phis = c.phis[:0]
}

func (w *walk) visit(a, b int) {
	at := pair{w.a.code[a], w.b.code[b]}
	w.instructions(at)
	w.ids(at, at.a.Result, at.b.Result)
	if w.a.strays[at.a] != w.b.strays[at.b] {
		w.differ(at, "a label was lost or added")
	}
	w.compareLines(at)
	w.drainDeclarations()
	if w.found != nil || at.a.Op == spv.OpFunctionEnd || at.a.Op == spv.OpGraphEndARM {
		return
	}
	// A label in any other instruction, such as a merge, marks a place without going there.
	var fromA, fromB spv.ID
	if endsBlock(at.a.Op) {
		fromA, fromB = w.a.labelBefore(a), w.b.labelBefore(b)
	} else {
		w.step(at, a+1, b+1, 0, 0, true)
	}
	for i, o := range at.a.Operands {
		if w.a.isLabel(o) {
			w.step(at, w.a.starts[o.Word()], w.b.starts[at.b.Operands[i].Word()], fromA, fromB, fromA != 0)
		}
	}
}

// step goes on from the instructions at to two places, which must lead to partners. If taken is set, control does go
// that way, and assigns the phis that it passes.
func (w *walk) step(at pair, a, b int, fromA, fromB spv.ID, taken bool) {
	w.steps++
	a, valuesA := w.a.advance(a, fromA)
	b, valuesB := w.b.advance(b, fromB)
	if taken {
		w.a.assign(w.steps, valuesA)
		w.b.assign(w.steps, valuesB)
	}
	partner, seenA := w.a.arrivals[a]
	_, seenB := w.b.arrivals[b]
	switch {
	case a == len(w.a.code) || b == len(w.b.code):
		w.differ(at, "a function has no end")
	case !seenA && !seenB:
		w.a.arrivals[a], w.b.arrivals[b] = b, a
		i, _ := slices.BinarySearchFunc(w.pending, a, func(p [2]int, a int) int { return cmp.Compare(a, p[0]) })
		w.pending = slices.Insert(w.pending, i, [2]int{a, b})
	case !seenA || partner != b:
		w.differ(at, "control goes on to another place")
	}
}

func (t *trail) assign(step int, values map[spv.ID]spv.ID) {
	for phi, value := range values {
		t.assignments[phi] = append(t.assignments[phi], assignment{step, value})
	}
}

func (w *walk) comparePhis(at pair) {
	a, b := w.a.assignments[at.a.Result], w.b.assignments[at.b.Result]
	if !slices.EqualFunc(a, b, func(x, y assignment) bool { return x.step == y.step }) {
		w.differ(at, "a phi gets its values on other edges")
		return
	}
	for i := range a {
		w.ids(at, a[i].value, b[i].value)
	}
	w.ids(at, at.a.Type, at.b.Type)
	w.notes(at)
	w.drainDeclarations()
}

func (w *walk) compareLines(at pair) {
	switch lines := (pair{w.a.lines[at.a], w.b.lines[at.b]}); {
	case lines == pair{}:
	case lines.a == nil || lines.b == nil || slices.CompareFunc(lines.a.Operands, lines.b.Operands, compareLiterals) != 0:
		w.differ(at, "the line of an instruction changed")
	default:
		w.instructions(lines)
	}
}

func (p *program) isLabel(o spv.Operand) bool {
	if !isID(o) {
		return false
	}
	def := p.defs[o.Word()]
	return def != nil && def.Op == spv.OpLabel
}

// labelBefore returns the label of the block that holds a place, or 0.
func (p *program) labelBefore(place int) spv.ID {
	for ; place >= 0; place-- {
		if p.code[place].Op == spv.OpLabel {
			return p.code[place].Result
		}
	}
	return 0
}

// advance skips labels and unconditional branches, starting at a place that is entered from a block or from 0. It
// returns the place where it stops, and the values that phis get on the way.
func (p *program) advance(place int, from spv.ID) (int, map[spv.ID]spv.ID) {
	var values map[spv.ID]spv.ID
	var passed map[int]bool
	var sincePhis []int // the branches after which no phi was met
	for place < len(p.code) {
		in := p.code[place]
		if in.Op == spv.OpLabel && !p.strays[in] {
			if len(p.phis[in.Result]) > 0 {
				values, sincePhis = p.enter(in.Result, from, values), nil
			}
			place++
			continue
		}
		if passed[place] {
			return place, values
		}
		if in.Op != spv.OpBranch || !p.isLabel(in.Operands[0]) {
			break
		}
		if end, ok := p.shortcuts[place]; ok {
			place = end
			break
		}
		if passed == nil {
			passed = map[int]bool{}
		}
		passed[place], sincePhis = true, append(sincePhis, place)
		from, place = p.labelBefore(place), p.starts[in.Operands[0].Word()]
	}
	for _, branch := range sincePhis {
		p.shortcuts[branch] = place
	}
	return place, values
}

// enter adds to values what the phis of a block get, all at once, when it is entered from another.
func (p *program) enter(label, from spv.ID, values map[spv.ID]spv.ID) map[spv.ID]spv.ID {
	after := map[spv.ID]spv.ID{}
	maps.Copy(after, values)
	for _, phi := range p.phis[label] {
		for incoming := range slices.Chunk(phi.Operands, 2) {
			if incoming[1].Word() == from {
				value := p.resolve(incoming[0].Word())
				after[phi.Result] = cmp.Or(values[value], value)
			}
		}
	}
	return after
}

// forwardPhis finds the phis that can have only one value.
func (p *program) forwardPhis() {
	for again := true; again; {
		again = false
		for _, in := range p.code {
			for _, phi := range p.phis[in.Result] {
				if value := p.onlyValue(phi); value != 0 && p.forwarded[phi.Result] == 0 {
					p.forwarded[phi.Result], again = value, true
				}
			}
		}
	}
}

func (p *program) onlyValue(phi *spv.Instruction) (only spv.ID) {
	for incoming := range slices.Chunk(phi.Operands, 2) {
		switch value := p.resolve(incoming[0].Word()); {
		case value == phi.Result:
		case only == 0:
			only = value
		case value != only:
			return 0
		}
	}
	return only
}

func (p *program) resolve(id spv.ID) spv.ID {
	for p.forwarded[id] != 0 {
		id = p.forwarded[id]
	}
	return id
}
