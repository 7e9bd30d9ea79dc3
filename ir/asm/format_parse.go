package asm

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/wellformed"
)

// A parsedField holds what was read for a group of operands or results.
type parsedField struct {
	refs  []ValueRef
	types []ir.Type
	sizes []int32
	// inferred, if not nil, is the type of every member.
	inferred ir.Type
	pos      Pos
}

// parse reads the custom form of the operation in frame.
func (f *opFormat) parse(p *Parser, frame *opFrame) {
	frame.fields = slices.Grow(frame.fields[:0], f.numFields())[:f.numFields()]
	clear(frame.fields)
	f.parseAll(p, frame, f.elements)
	f.addValues(p, frame)
	if s := &frame.state; len(f.def.Regions) > 0 {
		for i, r := range s.Regions {
			if r == nil {
				s.Regions[i] = p.builder.NewRegion()
			}
		}
	}
}

func (f *opFormat) parseAll(p *Parser, frame *opFrame, elements []element) {
	s := &frame.state
	for i := range elements {
		switch e := &elements[i]; e.kind {
		case literalElement:
			if e.token == BareIdent {
				p.ExpectKeyword(e.text)
			} else {
				p.Expect(e.token)
			}
		case attrElement:
			s.SetSlot(e.index, f.parseAttr(p, e))
		case operandElement:
			parseOperands(p, e, &frame.fields[e.field])
		case typeElement:
			frame.fields[e.field].types = parseTypes(p, e)
		case functionalTypeElement:
			parseFunctionalType(p, frame, e)
		case regionElement:
			f.parseRegions(p, s, e)
		case successorElement:
			parseSuccessors(p, s, e)
		case attrDictElement:
			if e.keyword {
				p.AttrDictWithKeyword(s)
			} else {
				p.AttrDict(s)
			}
		case propDictElement:
			if p.Accept(Less) {
				p.setProperties(s, p.Attr())
				p.Expect(Greater)
			}
		case customElement:
			f.parseCustom(p, frame, e)
		case groupElement:
			if f.accept(p, frame, &e.children[e.index]) {
				f.parseAll(p, frame, e.children[e.index+1:])
			} else {
				f.parseAll(p, frame, e.otherwise)
			}
		case clausesElement:
			f.parseClauses(p, frame, e.children)
		}
	}
}

// accept reads the first element of an optional group if it is there.
func (f *opFormat) accept(p *Parser, frame *opFrame, e *element) bool {
	s := &frame.state
	switch e.kind {
	case literalElement:
		return p.tok == e.token && (e.token != BareIdent || p.Text() == e.text) && p.Accept(e.token)
	case attrElement:
		a := f.acceptAttr(p, e)
		if a != nil {
			s.SetSlot(e.index, a)
		}
		return a != nil
	case operandElement:
		if p.tok == PercentIdent || e.arity == ir.Nested {
			parseOperands(p, e, &frame.fields[e.field])
		}
		return len(frame.fields[e.field].refs)+len(frame.fields[e.field].sizes) > 0
	case typeElement:
		base := len(p.typeStack)
		if t := p.AcceptType(); t != nil {
			for p.typeStack = append(p.typeStack, t); e.arity == ir.Variadic && p.Accept(Comma); {
				p.typeStack = append(p.typeStack, p.Type())
			}
		}
		frame.fields[e.field].types = p.typesSince(base)
		return len(p.typeStack) > base
	case regionElement:
		present := p.tok == LBrace
		if present {
			f.parseRegions(p, s, e)
		}
		return present
	case customElement:
		return f.parseCustom(p, frame, e)
	}
	return false
}

func (f *opFormat) parseClauses(p *Parser, frame *opFrame, clauses []element) {
	var seen uint64
	for i := 0; i < len(clauses); i++ {
		keyword := &clauses[i].children[0]
		if !f.accept(p, frame, keyword) {
			continue
		}
		if seen&(1<<i) != 0 {
			p.Errorf(frame.namePos, "`%s` clause can appear at most once", keyword.text)
		}
		f.parseAll(p, frame, clauses[i].children[1:])
		seen, i = seen|1<<i, -1
	}
}

func parseOperands(p *Parser, e *element, field *parsedField) {
	base := len(p.refStack)
	switch field.pos = p.Pos(); {
	case e.arity == ir.Variadic:
		p.ValueRefs()
	case e.arity == ir.Nested:
		for p.Accept(LParen) {
			field.sizes = append(field.sizes, int32(len(p.ValueRefs())))
			if p.Expect(RParen); !p.Accept(Comma) {
				break
			}
		}
	case e.arity == ir.Single || p.tok == PercentIdent:
		p.refStack = append(p.refStack, p.ValueRef())
	}
	field.refs = p.refsSince(base)
}

func parseTypes(p *Parser, e *element) []ir.Type {
	base := len(p.typeStack)
	push := func() { p.typeStack = append(p.typeStack, p.Type()) }
	switch {
	case e.constraint != nil:
		return p.oneType(p.StrippedType(e.constraint.Dialect, e.constraint.Mnemonic))
	case e.arity == ir.Single:
		push()
	case e.arity == ir.Variadic:
		p.List(push)
	case e.arity == ir.Nested:
		for more := p.tok == LParen; more; more = p.Accept(Comma) {
			p.Bracketed(LParen, push)
		}
	default:
		if t := p.AcceptType(); t != nil {
			return p.oneType(t)
		}
	}
	return p.typesSince(base)
}

func parseFunctionalType(p *Parser, frame *opFrame, e *element) {
	inputs, results := &frame.fields[e.children[0].field], &frame.fields[e.children[1].field]
	if p.tok != LParen {
		t := p.FunctionType()
		inputs.types, results.types = t.Inputs(), t.Results()
		return
	}
	s := &frame.state
	inputs.types = p.functionalType(s)
	base := len(p.typeStack)
	p.typeStack, s.Types = append(p.typeStack, s.Types...), s.Types[:0]
	results.types = p.typesSince(base)
}

// setFrom stores items at index i of a list and after it, lengthening the list as needed.
func setFrom[T any](list []T, i int, items ...T) []T {
	var zero T
	for len(list) < i+len(items) {
		list = append(list, zero)
	}
	copy(list[i:], items)
	return list
}

func (f *opFormat) parseRegions(p *Parser, s *ir.OpState, e *element) {
	for i := e.index; e.arity == ir.Single || p.tok == LBrace || i > e.index; i++ {
		r := p.Region()
		if f.def.ImplicitTerminator != "" || f.def.Traits&ir.SingleBlock != 0 {
			p.EnsureTerminator(s, r)
		}
		if s.Regions = setFrom(s.Regions, i, r); e.arity == ir.Single || !p.Accept(Comma) {
			return
		}
	}
}

func parseSuccessors(p *Parser, s *ir.OpState, e *element) {
	for i := e.index; e.arity == ir.Single || p.tok == CaretIdent || i > e.index; i++ {
		if s.Successors = setFrom(s.Successors, i, p.Successor()); e.arity == ir.Single || !p.Accept(Comma) {
			return
		}
	}
}

func (f *opFormat) parseCustom(p *Parser, frame *opFrame, e *element) bool {
	s, pos := &frame.state, p.Pos()
	frame.args = slices.Grow(frame.args[:0], len(e.children))[:len(e.children)]
	args := frame.args
	clear(args)
	for i := range e.children {
		switch child, arg := &e.children[i], &args[i]; {
		case !child.ref:
		case child.kind == literalElement:
			arg.Attr = p.ctx.Str(child.text)
		case child.kind == attrElement:
			arg.Attr = s.Slot(child.index)
		default:
			arg.Refs, arg.Types = frame.fields[child.field].refs, frame.fields[child.field].types
		}
	}
	present := e.directive.Parse(p, args)
	for i := range e.children {
		switch child, arg := &e.children[i], &args[i]; {
		case child.ref:
		case child.kind == attrElement && arg.Attr != nil:
			s.SetSlot(child.index, arg.Attr)
		case child.kind == attrDictElement:
			dict, _ := arg.Attr.(*ir.DictAttr)
			wellformed.AddAttrs(s, dict)
		case child.kind == operandElement:
			field := &frame.fields[child.field]
			field.refs, field.sizes, field.pos = arg.Refs, arg.Sizes, pos
		case child.kind == typeElement:
			frame.fields[child.field].types = arg.Types
		case child.kind == regionElement:
			s.Regions = setFrom(s.Regions, child.index, arg.Regions...)
		case child.kind == successorElement:
			s.Successors = setFrom(s.Successors, child.index, arg.Successors...)
		}
	}
	return present
}

var anyAttr ir.AttrConstraint

func constraintOf(def *ir.AttrDef) *ir.AttrConstraint {
	if def.Constraint == nil {
		return &anyAttr
	}
	return def.Constraint
}

func (p *Parser) valueType(c *ir.AttrConstraint) ir.Type {
	if c.ValueType == nil {
		return nil
	}
	return c.ValueType(p.ctx)
}

func (f *opFormat) parseAttr(p *Parser, e *element) ir.Attribute {
	def := &f.def.Attrs[e.index]
	c, pos := constraintOf(def), p.Pos()
	switch {
	case e.implied:
		return p.ctx.Unit()
	case def.Keyword != "":
		return f.acceptAttr(p, e)
	case c.Enum != nil:
		return c.EnumAttr(p.ctx, p.enumList(c.Enum, def.Native))
	case c.Kind == ir.SymbolNameKind:
		return p.ctx.Str(p.SymbolName())
	case c.Kind == ir.StringAttrKind && p.tok == StringLit:
		return p.ctx.Str(p.Quoted()) // A colon after it is the format's, not that of a type.
	case c.Kind == ir.RecordKind && c.Record != nil && !e.qualified:
		return checkKind(p, pos, c, p.StrippedAttr(c.Record.Dialect, c.Record.Mnemonic, nil))
	case c.Kind == ir.DenseArrayKind && c.ValueType != nil && p.tok != HashIdent && !e.qualified:
		return p.DenseArrayBody(c.ValueType(p.ctx))
	}
	return checkKind(p, pos, c, p.AttrOfType(p.valueType(c)))
}

// enumList reads a value of an enum, which for an unquoted set of bits is a list of cases.
func (p *Parser) enumList(enum *ir.EnumDef, unquoted bool) uint64 {
	value := p.Enum(enum)
	if enum.IsBits() && (unquoted || enum.Unquoted) {
		for separator := literalToken(strings.TrimSpace(enum.Separator)); p.Accept(separator); {
			value |= p.Enum(enum)
		}
	}
	return value
}

// acceptAttr reads an attribute if one is there, and returns nil otherwise.
func (f *opFormat) acceptAttr(p *Parser, e *element) ir.Attribute {
	def := &f.def.Attrs[e.index]
	c := constraintOf(def)
	var present bool
	switch {
	case def.Keyword != "":
		if !p.AcceptKeyword(def.Keyword) {
			return nil
		}
		p.Expect(Less)
		a := c.EnumAttr(p.ctx, p.enumList(c.Enum, true))
		p.Expect(Greater)
		return a
	case c.Enum != nil:
		if present = p.tok == StringLit && !def.Native; p.tok == BareIdent {
			_, present = c.Enum.Lookup(p.Text())
		}
	case c.Kind == ir.SymbolNameKind || c.Kind == ir.SymbolRefKind:
		present = p.tok == AtIdent
	case c.Kind == ir.StringAttrKind:
		present = p.tok == StringLit
	case c.Kind == ir.ArrayAttrKind || c.Kind == ir.DenseArrayKind && p.tok == LSquare:
		present = p.tok == LSquare
	case p.AtKeyword("loc") && !mayBeLocation(p.ctx, c):
		return nil // it is the location of the operation
	case c.Kind == ir.RecordKind && p.tok == Less:
		present = true
	default:
		if pos, a := p.Pos(), p.AcceptAttr(p.valueType(c)); a != nil {
			return checkKind(p, pos, c, a)
		}
	}
	if !present {
		return nil
	}
	return f.parseAttr(p, e)
}

func mayBeLocation(ctx *ir.Context, c *ir.AttrConstraint) bool {
	return c.Kind != ir.RecordKind && (c.Match == nil || c.Match(ctx.UnknownLoc()))
}

// checkKind refuses an attribute of the wrong class where it stands. The rest of its constraint is left to the verifier.
func checkKind(p *Parser, pos Pos, c *ir.AttrConstraint, a ir.Attribute) ir.Attribute {
	ok := true
	switch c.Kind {
	case ir.IntegerAttrKind:
		ok = ir.Is[*ir.IntegerAttr](a)
	case ir.FloatAttrKind:
		ok = ir.Is[*ir.FloatAttr](a)
	case ir.StringAttrKind:
		ok = ir.Is[*ir.StringAttr](a)
	case ir.SymbolRefKind:
		ok = ir.Is[*ir.SymbolRefAttr](a)
	case ir.TypeAttrKind:
		ok = ir.Is[*ir.TypeAttr](a)
	case ir.ArrayAttrKind:
		ok = ir.Is[*ir.ArrayAttr](a)
	case ir.DictAttrKind:
		ok = ir.Is[*ir.DictAttr](a)
	case ir.ElementsKind:
		ok = ir.Is[ir.ElementsAttr](a)
	case ir.RecordKind:
		r, isRecord := a.(*ir.RecordAttr)
		ok = c.Record == nil || isRecord && r.Def() == c.Record
	}
	if !ok {
		p.Errorf(pos, "invalid kind of attribute specified: expected %s, but found %s", c.Summary, a)
	}
	return a
}
