package asm

import (
	"strconv"
	"strings"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
)

// A valueName is written as %, the text, the number and #member. The last two are left out if they are negative.
type valueName struct {
	text           string
	number, member int32
}

const argumentPrefix = "arg"

// A namer holds the names of the values in some regions. A region is named when the text first mentions one of its values.
type namer struct {
	values nameTable
	scopes ptrmap.Map[ir.Region, *nameScope]
	// outer names the regions around these; it is only read. inner is kept for reuse.
	outer, inner *namer
}

func (n *namer) reset(outer *namer) {
	n.values.reset()
	n.scopes.Reset()
	n.outer = outer
}

// nested returns an empty namer inside n.
func (n *namer) nested() *namer {
	if n.inner == nil {
		n.inner = new(namer)
	}
	n.inner.reset(n)
	return n.inner
}

// nameCounters holds the next free numbers.
type nameCounters struct{ value, argument, conflict int32 }

// A nameScope is the names that a region and those around it have taken. The regions in it go on from where it ends.
type nameScope struct {
	nameCounters
	outer *nameScope
	taken map[string]bool
	// suggestsArgs says that a hook has suggested a name that an argument might get.
	suggestsArgs bool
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
	if number, ok := p.names.values.number(v); ok {
		p.Byte('%')
		p.Uint(uint64(number))
		return
	}
	name, ok := p.names.values.get(v)
	if !ok {
		if name, ok = p.findName(v); !ok {
			p.Text(name.text)
			return
		}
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
		if name, ok := n.values.get(v); ok {
			return name, true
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
	scope := new(nameScope)
	if op := r.Parent(); op != p.doc.top {
		if scope.outer = p.scopeOf(op.ParentRegion()); scope.outer == nil {
			return nil
		}
		scope.nameCounters, scope.suggestsArgs = scope.outer.nameCounters, scope.outer.suggestsArgs
	}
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
					n.values.set(arg, scope.take(text))
				}
			}
		}
	}
	for b := r.Entry(); b != nil; b = b.Next() {
		for _, arg := range b.Args() {
			if _, named := n.values.get(arg); named {
				continue
			}
			if b.IsEntry() {
				n.values.set(arg, scope.takeArgument())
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
		n.values.setCode(&results[0], scope.takeNumber().number)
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
			group = scope.take(text)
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

func (s *nameScope) takeNumber() valueName {
	s.value++
	return valueName{"", s.value - 1, -1}
}

func (s *nameScope) takeArgument() valueName {
	name := valueName{argumentPrefix, s.argument, -1}
	if s.suggestsArgs {
		name = s.take(argumentPrefix + strconv.Itoa(int(s.argument)))
	}
	s.argument++
	return name
}

// take returns a free name that is like the suggestion.
func (s *nameScope) take(suggestion string) valueName {
	suggestion = sanitizeName(suggestion, "$._-")
	text := suggestion
	for s.isTaken(text) {
		text = suggestion + "_" + strconv.Itoa(int(s.conflict))
		s.conflict++
	}
	if s.taken == nil {
		s.taken = map[string]bool{}
	}
	s.taken[text] = true
	s.suggestsArgs = s.suggestsArgs || strings.HasPrefix(text, argumentPrefix)
	return valueName{text, -1, -1}
}

func (s *nameScope) isTaken(text string) bool {
	if digits, ok := strings.CutPrefix(text, argumentPrefix); ok {
		if n, err := strconv.ParseUint(digits, 10, 31); err == nil && int32(n) < s.argument && strconv.Itoa(int(n)) == digits {
			return true
		}
	}
	for ; s != nil; s = s.outer {
		if s.taken[text] {
			return true
		}
	}
	return false
}

// sanitizeName turns a suggestion into a name of letters, digits and the given punctuation that does not start with a digit.
func sanitizeName(name, punctuation string) string {
	allowed := func(c byte) bool { return asciiLetter(c) || asciiDigit(c) || strings.IndexByte(punctuation, c) >= 0 }
	text := make([]byte, 0, 64)
	if c := name[0]; asciiDigit(c) || !allowed(c) && c != ' ' {
		text = append(text, '_')
	}
	for _, c := range []byte(name) {
		switch {
		case allowed(c):
			text = append(text, c)
		case c == ' ':
			text = append(text, '_')
		case c < 16:
			text = append(text, upperHexDigits[c])
		default:
			text = append(text, upperHexDigits[c>>4], upperHexDigits[c&15])
		}
	}
	if string(text) == name {
		return name
	}
	return string(text)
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
