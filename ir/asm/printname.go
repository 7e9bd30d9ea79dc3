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
	// latest is the scope that was last asked for.
	latest *nameScope
	// made holds the scopes, and past its length those kept for reuse. suggested and stems hold their lists.
	made             []*nameScope
	suggested, stems []string
	// outer names the regions around these; it is only read. inner is kept for reuse.
	outer, inner *namer
}

func (n *namer) reset(outer *namer) {
	n.values.reset()
	n.scopes.Reset()
	n.latest = nil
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
	code, table := p.nearbyCode(v)
	if code > 0 && code <= 10000 {
		p.buf = appendSmall(append(p.buf, '%'), uint32(code-1))
		return
	}
	if code > 0 {
		p.Byte('%')
		p.Uint(uint64(code - 1))
		return
	}
	if code < 0 {
		p.name(&table.unusual[^code])
	} else if name, ok := p.findName(v); ok {
		p.name(&name)
	} else {
		p.Text(name.text)
	}
}

// nearbyCode returns the code of v if it is an argument or an only result, from the latest region or one just around that.
// Nearly all values are. Otherwise it returns 0.
func (p *Printer) nearbyCode(v *ir.Value) (nameCode, *nameTable) {
	const levels = 4
	if v == nil || v.Block() == nil {
		return 0, nil
	}
	b, op := v.Block(), v.DefiningOp()
	for s, level := p.names.latest, 0; s != nil && level < levels; s, level = s.outer, level+1 {
		switch {
		case s.region != b.Region():
			continue
		case op != nil && op.NumResults() == 1:
			return s.table.codes[s.start(b)+op.Order()], s.table
		case op == nil && isArgumentOf(v, b):
			return *s.ofArgument(b, v.Index()), s.table
		}
		break
	}
	return 0, nil
}

// isArgumentOf reports whether b still has the argument v.
func isArgumentOf(v *ir.Value, b *ir.Block) bool {
	return v.Index() < len(b.Args()) && b.Args()[v.Index()] == v
}

func (p *Printer) name(name *valueName) {
	p.groupName(name)
	if name.member >= 0 {
		p.Byte('#')
		p.Uint(uint64(name.member))
	}
}

func (p *Printer) groupName(name *valueName) {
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
	b, op, i := v.Block(), v.DefiningOp(), v.Index()
	if op == p.doc.top {
		return p.doc.topResults[i], true
	}
	if b != nil {
		switch s := p.scopeOf(b.Region()); {
		case s == nil:
		case op != nil:
			return s.table.decode(*s.ofResults(op), i), true
		case isArgumentOf(v, b):
			return s.table.decode(*s.ofArgument(b, i), 0), true
		}
	}
	return valueName{text: "<<UNKNOWN SSA VALUE>>"}, false
}

// resultNames writes what stands before an operation's name: %a, %b:2 = .
func (p *Printer) resultNames(results ir.Results) {
	for start := 0; start < len(results); {
		end := start + 1
		for ; end < len(results); end++ {
			if next, _ := p.findName(&results[end]); next.member <= 0 {
				break
			}
		}
		name, _ := p.findName(&results[start])
		p.comma(start)
		if p.groupName(&name); end-start > 1 {
			p.Byte(':')
			p.Int(int64(end - start))
		}
		start = end
	}
	p.Text(" = ")
}

// scopeOf names the values of r, unless that is done. It returns nil if r is outside what is being written.
func (p *Printer) scopeOf(r *ir.Region) *nameScope {
	if s := p.names.latest; s == nil || s.region != r {
		p.names.latest = p.findScope(r)
	}
	return p.names.latest
}

func (p *Printer) findScope(r *ir.Region) *nameScope {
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
		if outer = p.findScope(op.ParentRegion()); outer == nil {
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
	n, t := p.names, &p.names.values
	scope.regionNames = t.add(r)
	if suggest := p.planOf(r.Parent().Info()).argName; suggest != nil {
		for b := range r.Blocks() {
			for i, arg := range b.Args() {
				if text := suggest(r.Parent(), arg); text != "" {
					*scope.ofArgument(b, i) = t.encode(n.take(scope, text))
				}
			}
		}
	}
	for b := r.Entry(); b != nil; b = b.Next() {
		for i := range b.Args() {
			switch code := scope.ofArgument(b, i); {
			case *code != 0:
			case b.IsEntry():
				*code = t.encode(n.takeArgument(scope))
			default:
				*code = t.encode(scope.takeNumber())
			}
		}
		codes := t.codes[scope.start(b):]
		for op := b.First(); op != nil; op = op.Next() {
			switch results := op.NumResults(); {
			case results == 0:
			case results == 1 && p.planOf(op.Info()).resultName == nil:
				scope.value++
				codes[op.Order()] = nameCode(scope.value)
			default:
				codes[op.Order()] = ^nameCode(len(t.unusual))
				t.unusual = p.nameResults(t.unusual, op, scope)
			}
		}
	}
}

// nameResults appends the names of op's results. Each one with a suggested name starts a group, as does the first.
func (p *Printer) nameResults(names []valueName, op *ir.Operation, scope *nameScope) []valueName {
	suggest := p.planOf(op.Info()).resultName
	for i := range op.NumResults() {
		text := ""
		if suggest != nil {
			text = suggest(op, i)
		}
		switch {
		case text != "":
			names = append(names, p.names.take(scope, text))
		case i == 0:
			names = append(names, scope.takeNumber())
		default:
			previous := &names[len(names)-1]
			previous.member = max(previous.member, 0)
			next := *previous
			next.member++
			names = append(names, next)
		}
	}
	return names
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
