package asm

import (
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
)

// A valueName is written as %, the text, the number and #member. The last two are left out if they are negative.
type valueName struct {
	text           string
	number, member int32
	// separated says that an underscore stands before the number.
	separated bool
}

const argumentPrefix = "arg"

// A namer holds the names of the values in some regions. A region is named when the text first mentions one of its values.
type namer struct {
	values nameTable
	scopes ptrmap.Map[ir.Region, *nameScope]
	// made holds the scopes, and past its length those kept for reuse. suggested and stems hold their lists.
	made             []*nameScope
	suggested, stems []string
	// outer names the regions around these; it is only read. inner is kept for reuse.
	outer, inner *namer
}

func (n *namer) reset(outer *namer) {
	n.values.reset()
	n.scopes.Reset()
	n.made, n.suggested, n.stems, n.outer = n.made[:0], n.suggested[:0], n.stems[:0], outer
}

// newScope returns a scope that goes on from outer, which may be nil. It is valid until n is reset.
func (n *namer) newScope(outer *nameScope) *nameScope {
	i := len(n.made)
	if n.made = slices.Grow(n.made, 1)[:i+1]; n.made[i] == nil {
		n.made[i] = new(nameScope)
	}
	s := n.made[i]
	if *s = (nameScope{outer: outer}); outer != nil {
		s.nameCounters, s.suggestsArgs, s.suggestsSuffixes = outer.nameCounters, outer.suggestsArgs, outer.suggestsSuffixes
	}
	return s
}

// nested returns an empty namer inside n.
func (n *namer) nested() *namer {
	if n.inner == nil {
		n.inner = new(namer)
	}
	n.inner.reset(n)
	return n.inner
}

// Value writes the name of a value.
func (p *Printer) Value(v *ir.Value) {
	if p.finder != nil {
		return
	}
	if p.templates.subject != nil {
		p.valueHole(v)
		return
	}
	code, ok := p.names.values.code(v)
	if ok && code >= 0 {
		p.Byte('%')
		p.Uint(uint64(code))
		return
	}
	var name valueName
	if ok {
		name = p.names.values.name(code)
	} else if name, ok = p.findName(v); !ok {
		p.Text(name.text)
		return
	}
	p.groupName(name)
	if name.member >= 0 {
		p.Byte('#')
		p.Uint(uint64(name.member))
	}
}

func (p *Printer) groupName(name valueName) {
	if p.Byte('%'); name.text != "" {
		p.Text(name.text)
	}
	if name.separated {
		p.Byte('_')
	}
	if name.number >= 0 {
		p.Uint(uint64(name.number))
	}
}

// findName returns the name of v, naming its region if need be, or else a text that says what is wrong.
func (p *Printer) findName(v *ir.Value) (valueName, bool) {
	if v == nil {
		return valueName{text: "<<NULL VALUE>>"}, false
	}
	if b := v.Block(); b != nil {
		p.scopeOf(b.Region())
	}
	for n := p.names; n != nil; n = n.outer {
		if code, ok := n.values.code(v); ok {
			return n.values.name(code), true
		}
	}
	return valueName{text: "<<UNKNOWN SSA VALUE>>"}, false
}

// resultNames writes what stands before an operation's name: %a, %b:2 = .
func (p *Printer) resultNames(results ir.Results) {
	if len(results) == 1 {
		p.Value(&results[0])
		p.Text(" = ")
		return
	}
	for start := 0; start < len(results); {
		end := start + 1
		for ; end < len(results); end++ {
			if next, _ := p.findName(&results[end]); next.member <= 0 {
				break
			}
		}
		name, _ := p.findName(&results[start])
		p.comma(start)
		if p.groupName(name); end-start > 1 {
			p.Byte(':')
			p.Int(int64(end - start))
		}
		start = end
	}
	p.Text(" = ")
}

// scopeOf names the values of r, unless that is done. It returns nil if r is outside what is being written.
func (p *Printer) scopeOf(r *ir.Region) *nameScope {
	if r == nil || r.Parent() == nil {
		return nil
	}
	for n := p.names; n != nil; n = n.outer {
		if scope, ok := n.scopes.Get(r); ok {
			return scope
		}
	}
	var outer *nameScope
	if op := r.Parent(); op != p.doc.top {
		if outer = p.scopeOf(op.ParentRegion()); outer == nil {
			return nil
		}
	}
	scope := p.names.newScope(outer)
	if p.doc.opts.Generic {
		scope.nameCounters, _ = p.doc.starts.Get(r)
	}
	p.names.scopes.Set(r, scope)
	p.nameRegion(r, scope)
	return scope
}

func (p *Printer) nameRegion(r *ir.Region, scope *nameScope) {
	n := p.names
	if suggest := p.planOf(r.Parent().Info()).argName; suggest != nil {
		for b := range r.Blocks() {
			for _, arg := range b.Args() {
				if text := suggest(r.Parent(), arg); text != "" {
					n.values.set(arg, n.take(scope, text))
				}
			}
		}
	}
	for b := r.Entry(); b != nil; b = b.Next() {
		for _, arg := range b.Args() {
			if _, named := n.values.code(arg); named {
				continue
			}
			if b.IsEntry() {
				n.values.set(arg, n.takeArgument(scope))
			} else {
				n.values.set(arg, scope.takeNumber())
			}
		}
		for op := b.First(); op != nil; op = op.Next() {
			p.nameResults(op, scope)
		}
	}
}

// nameResults names op's results. Each one with a suggested name starts a group, as does the first.
func (p *Printer) nameResults(op *ir.Operation, scope *nameScope) {
	results := op.Results()
	if len(results) == 0 {
		return
	}
	n, suggest := p.names, p.planOf(op.Info()).resultName
	if suggest == nil && len(results) == 1 {
		n.values.setCode(&results[0], scope.value)
		scope.value++
		return
	}
	var group valueName
	for i := range results {
		text := ""
		if suggest != nil {
			text = suggest(op, i)
		}
		switch {
		case text != "":
			group = n.take(scope, text)
		case i == 0:
			group = scope.takeNumber()
		case group.member < 0:
			group.member = 0
			n.values.set(&results[i-1], group)
			fallthrough
		default:
			group.member++
		}
		n.values.set(&results[i], group)
	}
}

// definedResultName returns the name of the definition's group that starts at result i.
func definedResultName(op *ir.Operation, i int) string {
	for group, def := range op.Info().Def.Results {
		if op.ResultGroup(group).First() == op.Result(i) {
			return def.Name
		}
	}
	return ""
}

// regionStarts holds the first numbers of each region in the generic form, where no two values share a name.
type regionStarts struct {
	ptrmap.Map[ir.Region, nameCounters]
}

// count hands out numbers as MLIR does: to a region's own values, then to the regions in it from the last to the first.
func (s *regionStarts) count(top *ir.Operation) {
	next := nameCounters{value: int32(min(1, top.NumResults()))}
	for pending := append([]*ir.Region(nil), top.Regions()...); len(pending) > 0; {
		r := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		s.Set(r, next)
		for b := r.Entry(); b != nil; b = b.Next() {
			if b.IsEntry() {
				next.argument += int32(len(b.Args()))
			} else {
				next.value += int32(len(b.Args()))
			}
			for op := b.First(); op != nil; op = op.Next() {
				next.value += int32(min(1, op.NumResults()))
				pending = append(pending, op.Regions()...)
			}
		}
	}
}
