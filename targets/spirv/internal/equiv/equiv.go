// Package equiv says whether two SPIR-V modules are the same program, and if not, where they first differ.
//
// It walks both at once from their entry points, and takes the ids that stand in the same place for partners. A
// variable, a function or a computed value has one partner; a type or a constant may have several.
//
// What a round trip may change does not count: the numbering of ids, the order of declarations and blocks, repeated
// or unused types and constants, the way a zero is written, decoration groups, blocks that only pass control or values
// on or that nothing leads to, and the generator word.
package equiv

import (
	"fmt"
	"slices"

	"github.com/goir-dev/goir/internal/spv"
)

// A Difference is a pair of instructions that should have been the same.
type Difference struct {
	// A and B belong to the first and the second module. One is nil if the other has no counterpart, and both are if
	// no one instruction is to blame.
	A, B   *spv.Instruction
	Reason string
}

// Compare returns the first difference between two modules, or nil. Names, source text and the lines of the
// instructions in functions count only if debug is set.
func Compare(a, b *spv.Module, debug bool) *Difference {
	if a.Major != b.Major || a.Minor != b.Minor {
		return &Difference{Reason: fmt.Sprintf("version %d.%d became %d.%d", a.Major, a.Minor, b.Major, b.Minor)}
	}
	c := &comparison{a: newProgram(a, debug), b: newProgram(b, debug), assumed: map[[2]spv.ID]bool{}}
	computeDigests(c.a, c.b)
	// Each step finds partners that help the next to tell alike instructions apart.
	c.matchHeader(func(in *spv.Instruction) bool { return !slices.ContainsFunc(in.Operands, isID) })
	c.matchHeader(func(in *spv.Instruction) bool { return in.Op == spv.OpEntryPoint })
	c.matchUnused(func(in *spv.Instruction) bool { return in.Op == spv.OpFunction })
	c.matchUnused(func(in *spv.Instruction) bool { return in.Extended != nil })
	c.matchHeader(func(in *spv.Instruction) bool { return in.Op != spv.OpEntryPoint })
	c.matchUnused(func(*spv.Instruction) bool { return true })
	if len(c.a.strays) != len(c.b.strays) {
		c.differ(pair{}, "an instruction stands in no block")
	}
	return c.found
}

type pair struct{ a, b *spv.Instruction }

// A comparison keeps only the first difference that it finds.
type comparison struct {
	a, b  *program
	found *Difference
	// assumed holds the interchangeable ids that were taken for equal, which ends the walk round a recursive type.
	assumed map[[2]spv.ID]bool
	// These are partners that have yet to be compared.
	declarations, functions, phis []pair
}

func (c *comparison) differ(at pair, reason string) {
	if c.found == nil {
		c.found = &Difference{at.a, at.b, reason}
	}
}

// alike reports whether two instructions are the same but for their ids, and records a difference if not.
func (c *comparison) alike(at pair) bool {
	switch {
	case at.b == nil:
		c.differ(at, "an instruction was lost")
		return false
	case at.a == nil:
		c.differ(at, "an instruction was added")
		return false
	}
	opA, operandsA := c.a.form(at.a)
	opB, operandsB := c.b.form(at.b)
	if opA != opB || slices.CompareFunc(operandsA, operandsB, compareLiterals) != 0 {
		c.differ(at, "an instruction changed")
		return false
	}
	return true
}

// instructions compares two instructions, and makes partners of all their ids but labels.
func (c *comparison) instructions(at pair) {
	if !c.alike(at) {
		return
	}
	c.ids(at, at.a.Type, at.b.Type)
	_, operandsA := c.a.form(at.a)
	_, operandsB := c.b.form(at.b)
	c.operands(at, operandsA, operandsB)
	c.notes(at)
}

func (c *comparison) operands(at pair, a, b []spv.Operand) {
	for i, o := range a {
		if isID(o) && (!c.a.isLabel(o) || !c.b.isLabel(b[i])) {
			c.ids(at, o.Word(), b[i].Word())
		}
	}
}

// notes compares the decorations and names of two results.
func (c *comparison) notes(at pair) {
	a, b := c.a.notes[at.a.Result], c.b.notes[at.b.Result]
	for len(a) > 0 && len(b) > 0 && compareNotes(a[0], b[0]) == 0 {
		c.operands(pair{a[0].from, b[0].from}, a[0].operands, b[0].operands)
		a, b = a[1:], b[1:]
	}
	switch {
	case len(a) == 0 && len(b) == 0:
	case len(a) == len(b):
		c.differ(pair{a[0].from, b[0].from}, "a decoration or name changed")
	case len(b) == 0 || len(a) > 0 && compareNotes(a[0], b[0]) < 0:
		c.differ(pair{a[0].from, nil}, "a decoration or name was lost")
	default:
		c.differ(pair{nil, b[0].from}, "a decoration or name was added")
	}
}

// ids makes partners of two ids that stand in the same place of the instructions at.
func (c *comparison) ids(at pair, a, b spv.ID) {
	if a == 0 && b == 0 {
		return
	}
	a, b = c.a.resolve(a), c.b.resolve(b)
	defs := pair{c.a.defs[a], c.b.defs[b]}
	switch {
	case c.a.interchangeable[a] && c.b.interchangeable[b]:
		if key := [2]spv.ID{a, b}; !c.assumed[key] {
			c.assumed[key], c.a.partners[a], c.b.partners[b] = true, b, a
			c.declarations = append(c.declarations, defs)
		}
		return
	case c.a.partners[a] == b && b != 0:
		return
	case c.a.partners[a] != 0 || c.b.partners[b] != 0 || defs.a == nil || defs.b == nil || defs.a.Op != defs.b.Op:
		c.differ(at, fmt.Sprintf("%%%d became %%%d, which is something else", a, b))
		return
	}
	c.a.partners[a], c.b.partners[b] = b, a
	switch defs.a.Op {
	case spv.OpFunction, spv.OpGraphARM:
		c.functions = append(c.functions, defs)
	case spv.OpPhi:
		c.phis = append(c.phis, defs)
	case spv.OpVariable, spv.OpUntypedVariableKHR:
		c.declarations = append(c.declarations, defs)
	}
}

func (c *comparison) drainDeclarations() {
	for i := 0; i < len(c.declarations) && c.found == nil; i++ {
		c.instructions(c.declarations[i])
	}
	c.declarations = c.declarations[:0]
}

// drain compares all that the partners so far lead to.
func (c *comparison) drain() {
	c.drainDeclarations()
	for i := 0; i < len(c.functions) && c.found == nil; i++ {
		c.function(c.functions[i])
	}
	c.functions = c.functions[:0]
}

func (c *comparison) matchHeader(selected func(*spv.Instruction) bool) {
	c.match(c.a.header, c.b.header, func(_ *program, in *spv.Instruction) bool { return selected(in) })
}

// matchUnused finds partners for the selected declarations that nothing has led to.
func (c *comparison) matchUnused(selected func(*spv.Instruction) bool) {
	c.match(c.a.globals, c.b.globals, func(p *program, in *spv.Instruction) bool {
		return selected(in) && p.matters(in) && (p.interchangeable[in.Result] || p.partners[in.Result] == 0)
	})
}

// match compares the selected members of two lists whose order does not count.
func (c *comparison) match(listA, listB []*spv.Instruction, selected func(*program, *spv.Instruction) bool) {
	if c.found != nil {
		return
	}
	a, b := c.newPool(c.a, listA, selected), c.newPool(c.b, listB, selected)
	var unmatched []*spv.Instruction
	for _, in := range a.members {
		if a.isDone(in) {
			continue
		}
		if other := b.take(a.keys[in]); other != nil {
			c.propose(pair{in, other})
		} else {
			unmatched = append(unmatched, in)
		}
	}
	// What is left is most likely a changed instruction, and the one that it became has the same opcode.
	for _, in := range unmatched {
		if !a.isDone(in) && c.found == nil {
			c.propose(pair{in, b.takeStranger(in.Op, a)})
		}
	}
	for _, in := range b.members {
		if !b.isDone(in) {
			c.propose(pair{a.take(b.keys[in]), in})
		}
	}
}

func (c *comparison) propose(at pair) {
	if at.a != nil && at.b != nil && at.a.Result != 0 {
		c.ids(at, at.a.Result, at.b.Result)
	} else {
		c.instructions(at)
	}
	c.drain()
}

// A pool holds the instructions of one program that want partners.
type pool struct {
	*program
	members []*spv.Instruction
	keys    map[*spv.Instruction]digest
	byKey   map[digest][]*spv.Instruction
	taken   map[*spv.Instruction]bool
}

func (c *comparison) newPool(p *program, list []*spv.Instruction, selected func(*program, *spv.Instruction) bool) *pool {
	l := &pool{p, nil, map[*spv.Instruction]digest{}, map[digest][]*spv.Instruction{}, map[*spv.Instruction]bool{}}
	for _, in := range list {
		if !selected(p, in) {
			continue
		}
		// Variables and functions that look alike are told apart by the partners that they already have.
		key := p.digestOf(in)
		for _, o := range in.Operands {
			if id := o.Word(); isID(o) && !p.interchangeable[id] && p.partners[id] != 0 {
				if p == c.b {
					id = p.partners[id]
				}
				key = key.mix(digest(id))
			}
		}
		l.members, l.keys[in], l.byKey[key] = append(l.members, in), key, append(l.byKey[key], in)
	}
	return l
}

func (l *pool) isDone(in *spv.Instruction) bool { return l.taken[in] || l.partners[in.Result] != 0 }

// take returns a member with a key, or nil. It returns one that has a partner only if it may have another, and no
// other is left.
func (l *pool) take(key digest) *spv.Instruction {
	alike := l.byKey[key]
	if len(alike) == 0 {
		return nil
	}
	for len(alike) > 1 && l.isDone(alike[0]) {
		alike = alike[1:]
	}
	in := alike[0]
	if l.isDone(in) && in.Result != 0 && !l.interchangeable[in.Result] {
		return nil
	}
	l.byKey[key], l.taken[in] = alike, true
	return in
}

// takeStranger returns the first member with an opcode that is like nothing in the other pool, or nil.
func (l *pool) takeStranger(op spv.Op, other *pool) *spv.Instruction {
	for _, in := range l.members {
		if in.Op == op && !l.isDone(in) && other.byKey[l.keys[in]] == nil {
			l.taken[in] = true
			return in
		}
	}
	return nil
}
