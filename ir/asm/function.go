package asm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// A Signature is the arguments and results of a function or a call, as they are written.
type Signature struct {
	// Args holds the arguments that were read with names.
	Args            []RegionArg
	Inputs, Results []ir.Type
	// ArgAttrs and ResultAttrs hold a dictionary for each argument or result, and are nil if all are empty.
	ArgAttrs, ResultAttrs *ir.ArrayAttr
	Variadic              bool
}

// attrLists gathers the dictionaries of arguments or results, and stays empty while they are.
type attrLists []ir.Attribute

// with returns the lists with a dictionary at index i.
func (l attrLists) with(i int, d *ir.DictAttr) attrLists {
	if d.Len() == 0 {
		return l
	}
	return append(l.padded(d.Context(), i), d)
}

func (l attrLists) padded(ctx *ir.Context, n int) attrLists {
	for len(l) < n {
		l = append(l, ctx.Dict())
	}
	return l
}

func (l attrLists) array(ctx *ir.Context, n int) *ir.ArrayAttr {
	if len(l) == 0 {
		return nil
	}
	return ctx.Array(l.padded(ctx, n)...)
}

// FunctionSignature reads (%a: i32 {x}, ...) -> (f32 {y}). Either all arguments have names or none has. The lists are valid
// until the operation ends.
func (p *Parser) FunctionSignature(allowVariadic bool) (sig Signature) {
	base, attrs := len(p.typeStack), make(attrLists, 0, 8)
	firstArg := len(p.argStack)
	p.Expect(LParen)
	for more := p.tok != RParen; more; more = p.Accept(Comma) {
		count := len(p.typeStack) - base
		var arg RegionArg
		switch pos := p.Pos(); {
		case sig.Variadic:
			p.Errorf(pos, "variadic arguments must be in the end of the argument list")
		case allowVariadic && p.Accept(Ellipsis):
			sig.Variadic = true
			continue
		case p.tok == PercentIdent:
			if arg = p.RegionArg(true, true); len(p.argStack)-firstArg < count {
				p.Errorf(pos, "expected type instead of SSA identifier")
			}
			p.argStack = append(p.argStack, arg)
		case len(p.argStack) > firstArg:
			p.Errorf(pos, "expected SSA identifier")
		default:
			arg.Type = p.Type()
			p.finishArg(&arg, true)
		}
		attrs = attrs.with(count, arg.Attrs)
		p.typeStack = append(p.typeStack, arg.Type)
	}
	p.Expect(RParen)
	sig.Args = slices.Clip(p.argStack[firstArg:])
	sig.Inputs = p.typesSince(base)
	sig.ArgAttrs = attrs.array(p.ctx, len(sig.Inputs))
	if p.Accept(Arrow) {
		sig.Results, sig.ResultAttrs = p.signatureResults()
	}
	return sig
}

// CallSignature reads (i32 {x}) -> (f32 {y}). The type lists are valid until the operation ends.
func (p *Parser) CallSignature() (sig Signature) {
	sig.Inputs, sig.ArgAttrs = p.typesWithAttrs()
	if p.Accept(Arrow) {
		sig.Results, sig.ResultAttrs = p.signatureResults()
	}
	return sig
}

func (p *Parser) signatureResults() ([]ir.Type, *ir.ArrayAttr) {
	if p.tok == LParen {
		return p.typesWithAttrs()
	}
	return p.oneType(p.Type()), nil
}

// oneType returns a list of one type, which is valid until the operation ends.
func (p *Parser) oneType(t ir.Type) []ir.Type {
	p.typeStack = append(p.typeStack, t)
	return p.typesSince(len(p.typeStack) - 1)
}

func (p *Parser) typesWithAttrs() ([]ir.Type, *ir.ArrayAttr) {
	base, attrs := len(p.typeStack), make(attrLists, 0, 8)
	p.Expect(LParen)
	for more := p.tok != RParen; more; more = p.Accept(Comma) {
		t := p.Type()
		if p.tok == LBrace {
			attrs = attrs.with(len(p.typeStack)-base, p.Dict())
		}
		p.typeStack = append(p.typeStack, t)
	}
	p.Expect(RParen)
	return p.typesSince(base), attrs.array(p.ctx, len(p.typeStack)-base)
}

// FunctionBody reads the body of a function if there is one, and otherwise returns an empty region.
func (p *Parser) FunctionBody(sig Signature) *ir.Region {
	if p.tok != LBrace {
		return p.builder.NewRegion()
	}
	pos, args := p.Pos(), sig.Args
	if len(args) == 0 && len(sig.Inputs) > 0 {
		args = make([]RegionArg, 1) // the entry block declares the arguments, and exists even if the braces are empty
	}
	body := p.Region(args...)
	if body.Empty() {
		p.Errorf(pos, "expected non-empty function body")
	}
	return body
}

// FunctionSignature writes what [Parser.FunctionSignature] reads. The arguments are those of body, unless it is nil or empty.
func (p *Printer) FunctionSignature(sig Signature, body *ir.Region) {
	p.signatureInputs(sig, body)
	if len(sig.Results) > 0 {
		p.signatureResults(sig)
	}
}

// CallSignature writes what [Parser.CallSignature] reads, with "-> ()" for no result.
func (p *Printer) CallSignature(sig Signature) {
	p.signatureInputs(sig, nil)
	p.signatureResults(sig)
}

func dictAt(dicts *ir.ArrayAttr, i int) (d *ir.DictAttr) {
	if elems := dicts.Elems(); i < len(elems) {
		d, _ = elems[i].(*ir.DictAttr)
	}
	return d
}

func (p *Printer) signatureInputs(sig Signature, body *ir.Region) {
	p.Byte('(')
	if body == nil || body.Empty() {
		p.typesWithAttrs(sig.Inputs, sig.ArgAttrs)
	} else {
		for i, arg := range body.Entry().Args() {
			if i > 0 {
				p.Text(", ")
			}
			p.RegionArg(arg, dictAt(sig.ArgAttrs, i))
		}
	}
	if sig.Variadic {
		if len(sig.Inputs) > 0 {
			p.Text(", ")
		}
		p.Text("...")
	}
	p.Byte(')')
}

func (p *Printer) signatureResults(sig Signature) {
	p.Text(" -> ")
	if len(sig.Results) == 1 && !ir.Is[*ir.FunctionType](sig.Results[0]) && dictAt(sig.ResultAttrs, 0).Len() == 0 {
		p.Type(sig.Results[0])
		return
	}
	p.Byte('(')
	p.typesWithAttrs(sig.Results, sig.ResultAttrs)
	p.Byte(')')
}

func (p *Printer) typesWithAttrs(types []ir.Type, dicts *ir.ArrayAttr) {
	for i, t := range types {
		if i > 0 {
			p.Text(", ")
		}
		p.Type(t)
		if d := dictAt(dicts, i); d.Len() > 0 {
			p.Byte(' ')
			p.Attr(d)
		}
	}
}
