package rewrite

import (
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
)

// A ledger holds the changes that a conversion has put off, and a journal by which to undo the latest.
type ledger struct {
	// replacedBy maps a value to those that replace it. The slice is not nil, but is empty for a value that is dropped.
	replacedBy   ptrmap.Map[ir.Value, []*ir.Value]
	replacements []*ir.Value
	// castTo maps a value to its latest cast. That of several values is under the one that they replace.
	castTo   ptrmap.Map[ir.Value, *ir.Value]
	casts    []borderCast
	removed  ptrmap.Map[ir.Operation, bool]
	removals []*ir.Operation
	// lingering holds the removals that are committed but for taking them out of their block.
	lingering []*ir.Operation
	lingers   ptrmap.Map[ir.Operation, struct{}]
	journal   []journalEntry
	// lasting counts the changes that cannot be undone.
	lasting int
}

// A borderCast is an unrealized cast that the conversion made for a value whose type was original.
type borderCast struct {
	op       *ir.Operation
	original ir.Type
}

type journalKind uint8

const (
	builtOp journalKind = iota
	builtCast
	removedOp
	replacedValue
)

type journalEntry struct {
	kind journalKind
	op   *ir.Operation
	// A cast is entered under key in place of previous.
	key, previous *ir.Value
}

// Inserted implements [Listener]. It hears only of moves, since building goes to [ledger.built].
func (l *ledger) Inserted(*ir.Operation) { l.lasting++ }

// Modified implements [Listener].
func (l *ledger) Modified(*ir.Operation) { l.lasting++ }

// Erasing implements [Listener].
func (l *ledger) Erasing(op *ir.Operation) {
	l.removed.Set(op, true)
	l.lasting++
}

func (l *ledger) built(op *ir.Operation) {
	l.journal = append(l.journal, journalEntry{kind: builtOp, op: op})
}

func (l *ledger) replace(v *ir.Value, with ...*ir.Value) {
	if len(with) == 1 && with[0] == nil || with == nil {
		with = []*ir.Value{}
	}
	l.replacedBy.Set(v, with)
	l.replacements = append(l.replacements, v)
	l.journal = append(l.journal, journalEntry{kind: replacedValue, key: v})
}

func (l *ledger) remove(op *ir.Operation) {
	l.markRemoved(op, true)
	l.removals = append(l.removals, op)
	l.journal = append(l.journal, journalEntry{kind: removedOp, op: op})
}

func (l *ledger) markRemoved(op *ir.Operation, removed bool) {
	for inner := range op.PreOrder() {
		l.removed.Set(inner, removed)
	}
}

func (l *ledger) isRemoved(op *ir.Operation) bool {
	removed, _ := l.removed.Get(op)
	return removed
}

// undo takes back what the journal holds from start on.
func (l *ledger) undo(start int) {
	for _, entry := range slices.Backward(l.journal[start:]) {
		switch entry.kind {
		case builtOp:
			entry.op.Erase()
		case builtCast:
			entry.op.Erase()
			l.castTo.Set(entry.key, entry.previous)
			l.casts = l.casts[:len(l.casts)-1]
		case removedOp:
			l.markRemoved(entry.op, false)
			l.removals = l.removals[:len(l.removals)-1]
		case replacedValue:
			l.replacedBy.Set(entry.key, nil)
			l.replacements = l.replacements[:len(l.replacements)-1]
		}
	}
	l.journal = l.journal[:start]
}

// latest follows the replacements of v, and returns the last single value. If several or none replace that, it returns
// them too. Only in a graph region can replacements form a ring, whose value then counts as dropped.
func (l *ledger) latest(v *ir.Value) (last *ir.Value, parts []*ir.Value) {
	for range len(l.replacements) + 1 {
		if parts, _ = l.replacedBy.Get(v); len(parts) != 1 {
			return v, parts
		}
		v = parts[0]
	}
	return v, []*ir.Value{}
}

// existing returns what stands for v and has type t, or else nil and the last of the casts of last, which may be nil.
func (l *ledger) existing(last *ir.Value, parts []*ir.Value, t ir.Type) (found, lastCast *ir.Value) {
	if parts == nil && last.Type() == t {
		return last, nil
	}
	for cast, _ := l.castTo.Get(last); cast != nil; cast, _ = l.castTo.Get(cast) {
		if lastCast = cast; cast.Type() == t {
			return cast, nil
		}
	}
	return nil, lastCast
}

// valueOfType returns what stands for v and has type t, for an operation that is being converted.
func (d *converter) valueOfType(v *ir.Value, t ir.Type) *ir.Value {
	last, parts := d.latest(v)
	if found, _ := d.existing(last, parts, t); found != nil {
		return found
	}
	return d.cast(v, last, parts, t)
}

// restored returns what stands for the replaced v and has its type, for the operations that were not converted.
func (d *converter) restored(v *ir.Value) *ir.Value {
	last, parts := d.latest(v)
	found, lastCast := d.existing(last, parts, v.Type())
	switch {
	case found != nil:
		return found
	case lastCast != nil:
		return d.cast(v, lastCast, nil, v.Type())
	}
	return d.cast(v, last, parts, v.Type())
}

// cast casts from, or the parts that replace it, to t. It does so just after their definition, so that the cast serves
// every user of original.
func (d *converter) cast(original, from *ir.Value, parts []*ir.Value, t ir.Type) *ir.Value {
	r := d.rewriter.Rewriter
	if parts == nil {
		parts = []*ir.Value{from}
	}
	anchor := from
	if len(parts) > 0 {
		anchor = parts[len(parts)-1]
	}
	to := ir.InsertionPoint{Block: anchor.Block(), Before: anchor.Block().First()}
	if def := anchor.DefiningOp(); def != nil {
		to.Before = def.Next()
	}
	point := r.Point()
	r.AtEnd(nil)
	info := r.Context().OpInfo(unrealizedCast)
	op := r.Create(&ir.OpState{Info: info, Loc: original.Loc(), Operands: parts, Types: []ir.Type{t}})
	to.Block.Insert(op, to.Before)
	r.At(point)

	previous, _ := d.castTo.Get(from)
	d.castTo.Set(from, op.Result(0))
	d.casts = append(d.casts, borderCast{op, original.Type()})
	d.journal = append(d.journal, journalEntry{kind: builtCast, op: op, key: from, previous: previous})
	return op.Result(0)
}

const unrealizedCast = "builtin.unrealized_conversion_cast"

// commit makes the changes that were put off, and leaves only the casts that are needed. The removed children of
// table, which may be nil, stay until the next commit without one, since patterns may yet look them up as symbols.
func (d *converter) commit(table *ir.Operation) {
	d.changed = d.changed || len(d.removals)+len(d.replacements) > 0
	for _, op := range d.removals {
		op.DropReferences()
	}
	for _, v := range d.replacements {
		if v.HasUses() {
			v.ReplaceAllUsesWith(d.restored(v))
		}
	}
	if table == nil {
		d.removals = append(d.removals, d.lingering...)
	}
	for _, op := range d.removals {
		if table != nil && op.Parent() == table {
			d.lingering = append(d.lingering, op)
			d.lingers.Set(op, struct{}{})
		} else {
			op.Remove()
		}
	}
	d.casts = slices.DeleteFunc(d.casts, func(c borderCast) bool { return d.isRemoved(c.op) || !c.op.HasUses() && c.erase() })
	for _, c := range d.casts {
		c.bypass(len(d.casts))
	}
	// A cast may use one that was made after it, so one sweep may leave some.
	for n := -1; n != len(d.casts); {
		n = len(d.casts)
		d.casts = slices.DeleteFunc(d.casts, func(c borderCast) bool { return !c.op.HasUses() && c.erase() })
	}
	for _, c := range d.casts {
		d.materialize(c)
	}
	d.reset()
}

func (l *ledger) reset() {
	l.replacedBy.Reset()
	l.castTo.Reset()
	l.removed.Reset()
	l.replacements, l.casts, l.removals, l.journal = l.replacements[:0], l.casts[:0], l.removals[:0], l.journal[:0]
}

func (c borderCast) erase() bool {
	c.op.Erase()
	return true
}

// bypass replaces the cast with the nearest value of its type among the casts that lead to it. They may form a ring.
func (c borderCast) bypass(others int) {
	const chainOfInput = 64
	result, op := c.op.Result(0), c.op
	for range others + chainOfInput {
		if op == nil || op.Name() != unrealizedCast || op.NumOperands() != 1 || op.NumResults() != 1 {
			return
		}
		if input := op.Operand(0); input.Type() == result.Type() {
			result.ReplaceAllUsesWith(input)
			return
		}
		op = op.Operand(0).DefiningOp()
	}
}

func (d *converter) materialize(c borderCast) {
	result := c.op.Result(0)
	if d.Types != nil {
		d.rewriter.Before(c.op)
		if v := d.Types.Materialize(d.rewriter.Builder, c.op.Loc(), result.Type(), c.op.Operands().Values(), c.original); v != nil {
			result.ReplaceAllUsesWith(v)
			c.op.Erase()
			return
		}
	}
	if c.op.NumOperands() == 0 && d.err == nil {
		d.err = ir.Errorf(c.op.Loc(), "a value of type '%s' was dropped in conversion, but is still used", c.original)
	}
}
