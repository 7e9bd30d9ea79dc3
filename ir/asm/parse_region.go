package asm

import "github.com/goir-dev/goir/ir"

// A label is the current meaning of a block's name.
type label struct {
	block *ir.Block
	scope int // the region that the meaning holds in
	pos   Pos // of the first mention
}

// A hiddenLabel is what a label meant before the open region took it over.
type hiddenLabel struct {
	label *label
	outer label
}

// An outerScope is what is restored when a region ends.
type outerScope struct {
	scope, hiddenLabels int
	defined             *binding
}

func (p *Parser) openScope() outerScope {
	outer := outerScope{p.scope, len(p.hiddenLabels), p.defined}
	p.lastScope++
	p.scope = p.lastScope
	return outer
}

func (p *Parser) closeScope(outer outerScope) {
	for _, h := range p.hiddenLabels[outer.hiddenLabels:] {
		if h.label.block.Region() == nil {
			p.Errorf(h.label.pos, "reference to an undefined block")
		}
		*h.label = h.outer
	}
	for b := p.defined; b != outer.defined; b = b.earlier {
		b.first = nil
	}
	p.scope, p.defined, p.hiddenLabels = outer.scope, outer.defined, p.hiddenLabels[:outer.hiddenLabels]
}

// Successor reads the name of a block of the current region.
func (p *Parser) Successor() *ir.Block {
	if p.tok != CaretIdent {
		p.Expected("block name")
	}
	block := p.labelBlock(p.labels.at(p, p.span()), p.Pos())
	p.Next()
	return block
}

// labelBlock returns the block that a label, which is mentioned at pos, stands for in the open region.
func (p *Parser) labelBlock(l *label, pos Pos) *ir.Block {
	if l.scope != p.scope {
		p.hiddenLabels = append(p.hiddenLabels, hiddenLabel{l, *l})
		*l = label{p.builder.NewBlock(), p.scope, pos}
	}
	return l.block
}

// SuccessorAndOperands reads ^name, and then (%a, %b : t, u) if it is there.
func (p *Parser) SuccessorAndOperands() (*ir.Block, []*ir.Value) {
	block := p.Successor()
	if !p.Accept(LParen) {
		return block, nil
	}
	var s ir.OpState
	if refs := p.ValueRefs(); len(refs) > 0 {
		p.Expect(Colon)
		types := p.Types()
		p.AddOperands(&s, refs, types, p.Pos())
	}
	p.Expect(RParen)
	return block, s.Operands
}

// A RegionArg is an argument of an entry block that an operation's own syntax declares.
type RegionArg struct {
	Name  ValueRef
	Type  ir.Type
	Attrs *ir.DictAttr

	loc     ir.Location
	pending *pendingLoc // if the location is defined further on
}

// RegionArg reads %name, then as asked ": type" and an optional dictionary, and then an optional location.
func (p *Parser) RegionArg(withType, withAttrs bool) RegionArg {
	if p.tok != PercentIdent {
		p.Expected("SSA operand")
	}
	arg := RegionArg{Name: p.valueName()}
	if p.tok == HashIdent {
		p.Errorf(p.Pos(), "result number not allowed in argument list")
	}
	if withType {
		arg.Type = p.ColonType()
	}
	p.finishArg(&arg, withAttrs)
	return arg
}

func (p *Parser) finishArg(arg *RegionArg, withAttrs bool) {
	if withAttrs && p.tok == LBrace {
		arg.Attrs = p.Dict()
	}
	if arg.loc = p.Loc(arg.Name.Pos()); p.AtKeyword("loc") {
		arg.loc, arg.pending = p.trailingLoc()
	}
}

func (p *Parser) addArg(block *ir.Block, arg *RegionArg) {
	v := p.builder.AddArg(block, arg.Type, arg.loc)
	if arg.pending != nil {
		arg.pending.arg = v
	}
	p.define(arg.Name, v, 1)
}

// Region reads a region in braces, whose entry block has the given arguments. Without them, "{}" has no block.
func (p *Parser) Region(args ...RegionArg) *ir.Region {
	if !p.Accept(LBrace) {
		p.Expected("'{' to begin a region")
	}
	r := p.builder.NewRegion()
	if len(args) > 0 || p.tok != RBrace {
		p.enter()
		outer := p.openScope()
		p.entryBlock(r, args)
		for p.tok != RBrace {
			p.blockBody(p.blockHeader(r))
		}
		p.closeScope(outer)
		p.leave()
	}
	p.Next()
	return r
}

func (p *Parser) entryBlock(r *ir.Region, args []RegionArg) {
	named := len(args) > 0 && args[0].Name.binding != nil
	if p.tok == CaretIdent {
		if named {
			p.Errorf(p.Pos(), "invalid block name in region with named arguments")
		}
		p.blockBody(p.blockHeader(r))
		return
	}
	block := p.builder.NewBlock()
	r.Append(block)
	for i := 0; named && i < len(args); i++ {
		if name := args[i].Name; name.binding.first != nil || name.binding.forward != nil {
			p.Errorf(name.Pos(), "region entry argument '%s' is already in use", p.nameOf(name))
		}
		p.addArg(block, &args[i])
	}
	p.blockBody(block)
}

// blockHeader reads ^name(arguments): and appends that block to r.
func (p *Parser) blockHeader(r *ir.Region) *ir.Block {
	pos, name := p.Pos(), p.Text()
	block := p.Successor()
	if block.Region() != nil {
		p.Errorf(pos, "redefinition of block '%s'", name)
	}
	r.Append(block)
	if p.Accept(LParen) {
		for more := p.tok != RParen; more; more = p.Accept(Comma) {
			arg := p.RegionArg(true, false)
			p.addArg(block, &arg)
		}
		p.Expect(RParen)
	}
	if !p.Accept(Colon) {
		p.Expected("':' after block name")
	}
	return block
}

func (p *Parser) blockBody(block *ir.Block) {
	holdsSymbols := p.frame().state.Info.Def.Traits&ir.SymbolTableTrait != 0
	if holdsSymbols {
		p.speculate()
	}
	for p.tok != RBrace && p.tok != CaretIdent {
		if !holdsSymbols || !p.adoptChunk(block) {
			p.operations(block, !holdsSymbols)
		}
	}
}

// EnsureTerminator gives r a block if it has none and, if the definition of s has an implicit terminator, makes that block end
// with a terminator.
func (p *Parser) EnsureTerminator(s *ir.OpState, r *ir.Region) {
	if r.Empty() {
		r.Append(p.builder.NewBlock())
	}
	name, block := s.Info.Def.ImplicitTerminator, r.Last()
	if name != "" && (block.Last() == nil || !block.Last().Has(ir.Terminator)) {
		block.Append(p.builder.Create(&ir.OpState{Info: p.ctx.OpInfo(name), Loc: s.Loc}))
	}
}
