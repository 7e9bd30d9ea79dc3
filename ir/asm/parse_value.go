package asm

import (
	"strconv"

	"github.com/goir-dev/goir/ir"
)

// A ValueRef is an SSA name as it is written, before it has a type.
type ValueRef struct {
	binding *binding
	pos     uint32
	number  uint32 // what follows the #
}

// Pos returns where the name is written.
func (r ValueRef) Pos() Pos { return Pos(r.pos) }

// A binding is the current meaning of a name. Names recur from one function to the next, so each has one binding for the whole
// file, which is emptied when its region ends.
type binding struct {
	first   *ir.Value // nil while the name is not defined
	count   uint32
	pos     uint32
	forward *forwardValue
	earlier *binding // the one that was defined before it
}

// A forwardValue stands for a value that is used before its definition.
type forwardValue struct {
	ref         ValueRef
	placeholder *ir.Value
	next        *forwardValue // another result number of the same name
}

// names is the part of a Parser that gives SSA names and block labels their meaning.
type names struct {
	numbered []*[pageSize]binding // for %0, %1, ..., which are most names
	named    meanings[binding]
	defined  *binding // the latest in the open regions

	forwards   []*forwardValue
	unresolved int

	labels       meanings[label]
	hiddenLabels []hiddenLabel
	scope        int // tells the open region from all others
	lastScope    int
}

// valueName reads the current token, which is a PercentIdent.
func (p *Parser) valueName() ValueRef {
	ref := ValueRef{binding: p.bindingAt(p.span()), pos: uint32(p.start)}
	p.Next()
	return ref
}

// span returns the extent of the current token.
func (p *Parser) span() nameSpan { return nameSpan{uint32(p.start), uint32(p.end)} }

func (p *Parser) bindingAt(span nameSpan) *binding {
	// A file has room for only so many definitions. Higher numbers are sparse, and count as names.
	const maxDigits, bytesPerValue = 9, 16
	name := p.src[span.start+1 : span.end]
	if name[0]-'0' > 9 || len(name) > maxDigits || name[0] == '0' && len(name) > 1 {
		return p.named.at(p, span)
	}
	var n uint
	for i := range len(name) {
		n = 10*n + uint(name[i]-'0')
	}
	if n > uint(len(p.src))/bytesPerValue {
		return p.named.at(p, span)
	}
	for n/pageSize >= uint(len(p.numbered)) {
		p.numbered = append(p.numbered, nil)
	}
	page := &p.numbered[n/pageSize]
	if *page == nil {
		*page = new([pageSize]binding)
	}
	return &(*page)[n%pageSize]
}

func (p *Parser) nameOf(ref ValueRef) string {
	return p.src[ref.pos:p.suffixEnd(int(ref.pos), "SSA name")]
}

// ValueRef reads the use of a value: %name, or %name#number.
func (p *Parser) ValueRef() ValueRef {
	if p.tok != PercentIdent {
		p.Expected("SSA operand")
	}
	ref := p.valueName()
	if p.tok == HashIdent {
		number, err := strconv.ParseUint(p.Text()[1:], 10, 31)
		if err != nil {
			p.Errorf(p.Pos(), "invalid SSA value result number")
		}
		ref.number = uint32(number)
		p.Next()
	}
	return ref
}

// ValueRefs reads any number of uses with commas between them. The list is valid until the operation ends.
func (p *Parser) ValueRefs() []ValueRef {
	base := len(p.refStack)
	for more := p.tok == PercentIdent; more; more = p.Accept(Comma) {
		p.refStack = append(p.refStack, p.ValueRef())
	}
	return p.refsSince(base)
}

func (p *Parser) refsSince(base int) []ValueRef {
	return p.refStack[base:len(p.refStack):len(p.refStack)]
}

// BracketedRefs reads ValueRefs between brackets, as [Parser.Bracketed] does.
func (p *Parser) BracketedRefs(open Token) []ValueRef {
	base := len(p.refStack)
	p.Bracketed(open, func() { p.refStack = append(p.refStack, p.ValueRef()) })
	return p.refsSince(base)
}

// Resolve returns the value that ref names, which must have type t. Before its definition a placeholder stands for it.
func (p *Parser) Resolve(ref ValueRef, t ir.Type) *ir.Value {
	p.particular = true // the caller may compare values
	return p.resolve(ref, t)
}

func (p *Parser) resolve(ref ValueRef, t ir.Type) *ir.Value {
	if v := ref.binding.first; v != nil && ref.number == 0 && v.Type() == t {
		return v
	}
	return p.resolveSlowly(ref, t)
}

func (p *Parser) resolveSlowly(ref ValueRef, t ir.Type) *ir.Value {
	b := ref.binding
	var v *ir.Value
	var prior uint32
	if b.first != nil {
		if ref.number >= b.count {
			p.Errorf(ref.Pos(), "reference to invalid result number")
		}
		v, prior = b.value(ref.number), b.pos
	} else {
		f := b.forward
		for f != nil && f.ref.number != ref.number {
			f = f.next
		}
		if f == nil {
			f = &forwardValue{ref, p.builder.Placeholder(t, p.Loc(ref.Pos())), b.forward}
			b.forward, p.forwards = f, append(p.forwards, f)
			p.unresolved++
		}
		v, prior = f.placeholder, f.ref.pos
	}
	if v.Type() != t {
		p.Fail(ir.Errorf(p.Loc(ref.Pos()), "use of value '%s' expects different type than prior uses: '%s' vs '%s'",
			p.nameOf(ref), t, v.Type()).Notef(p.Loc(Pos(prior)), "prior use here"))
	}
	return v
}

func (b *binding) value(number uint32) *ir.Value {
	if number == 0 {
		return b.first
	}
	return b.first.DefiningOp().Result(b.first.Index() + int(number))
}

// AddOperand resolves ref and appends it to the operands of s.
func (p *Parser) AddOperand(s *ir.OpState, ref ValueRef, t ir.Type) {
	s.Operands = append(s.Operands, p.resolve(ref, t))
}

// AddOperands appends refs, each with its type, to the operands of s. If the counts differ it fails at pos.
func (p *Parser) AddOperands(s *ir.OpState, refs []ValueRef, types []ir.Type, pos Pos) {
	if len(refs) != len(types) {
		p.Errorf(pos, "number of operands and types do not match: got %d operands and %d types", len(refs), len(types))
	}
	for i, ref := range refs {
		p.AddOperand(s, ref, types[i])
	}
}

// AddOperandsOfType appends refs, all of type t, to the operands of s.
func (p *Parser) AddOperandsOfType(s *ir.OpState, refs []ValueRef, t ir.Type) {
	for _, ref := range refs {
		p.AddOperand(s, ref, t)
	}
}

// define gives a name to count values, of which any after the first are the following results of its operation.
func (p *Parser) define(name ValueRef, first *ir.Value, count int) {
	b := name.binding
	if b.first != nil {
		p.Fail(ir.Errorf(p.Loc(name.Pos()), "redefinition of SSA value '%s'", p.nameOf(name)).
			Notef(p.Loc(Pos(b.pos)), "previously defined here"))
	}
	p.bind(b, name.pos, first, count)
	for ; b.forward != nil; b.forward = b.forward.next {
		f := b.forward
		if f.ref.number >= b.count {
			continue // stays unresolved
		}
		v := b.value(f.ref.number)
		if v.Type() != f.placeholder.Type() {
			p.Fail(ir.Errorf(p.Loc(name.Pos()), "definition of SSA value '%s#%d' has type '%s'", p.nameOf(name), f.ref.number, v.Type()).
				Notef(p.Loc(f.ref.Pos()), "previously used here with type '%s'", f.placeholder.Type()))
		}
		f.placeholder.ReplaceAllUsesWith(v)
		f.placeholder = nil
		if p.unresolved--; p.unresolved == 0 {
			p.forwards = p.forwards[:0]
		}
	}
}

func (p *Parser) bind(b *binding, pos uint32, first *ir.Value, count int) {
	b.first, b.count, b.pos = first, uint32(count), pos
	b.earlier, p.defined = p.defined, b
}

// checkForwardValues fails at the first use of a name that was never defined.
func (p *Parser) checkForwardValues() {
	first := len(p.src)
	for _, f := range p.forwards {
		if f.placeholder != nil {
			first = min(first, int(f.ref.pos))
		}
	}
	if p.unresolved > 0 {
		p.Errorf(Pos(first), "use of undeclared SSA value name")
	}
}
