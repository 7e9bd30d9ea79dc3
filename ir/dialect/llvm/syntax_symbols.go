package llvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// The attributes that the custom forms write outside their dictionaries.
var (
	funcElided = []string{
		"sym_name", "function_type", "arg_attrs", "res_attrs", "linkage", "CConv", "visibility_", "comdat", "unnamed_addr",
		"vscale_range",
	}
	globalElided = []string{
		"sym_name", "global_type", "constant", "value", "linkage", "unnamed_addr", "thread_local_", "visibility_", "comdat",
	}
	aliasElided = []string{"sym_name", "alias_type", "linkage", "unnamed_addr", "thread_local_", "visibility_"}
)

func (d *dialect) parseFunc(p *asm.Parser, s *ir.OpState) {
	linkage, visibility := acceptEnum[Linkage](p), acceptEnum[Visibility](p)
	unnamedAddr, convention := acceptEnum[UnnamedAddr](p), acceptEnum[CConv](p)
	pos, name := p.Pos(), p.Context().Str(p.SymbolName())
	sig := p.FunctionSignature(true)
	t := d.functionTypeOf(p, pos, &sig)
	vscaleRange, comdat := parseVScaleRange(p), parseComdat(p)
	p.AttrDictWithKeyword(s)
	s.Regions = append(s.Regions, p.FunctionBody(sig))

	setEnum(p, s, SlotFuncLinkage, linkage)
	setEnum(p, s, SlotFuncVisibility, visibility)
	setEnum(p, s, SlotFuncUnnamedAddr, unnamedAddr)
	setEnum(p, s, SlotFuncCConv, convention)
	setOnce(p, s, SlotFuncSymName, name)
	setOnce(p, s, SlotFuncFunctionType, ir.NewTypeAttr(t))
	setOnce(p, s, SlotFuncVscaleRange, vscaleRange)
	setOnce(p, s, SlotFuncComdat, comdat)
	setSignatureAttrs(p, s, &sig, SlotFuncArgAttrs, SlotFuncResAttrs)
}

func (d *dialect) functionTypeOf(p *asm.Parser, pos asm.Pos, sig *asm.Signature) *FunctionType {
	result := ir.Type(d.void)
	if len(sig.Results) > 1 {
		p.Errorf(pos, "failed to construct function type: expected zero or one function result")
	} else if len(sig.Results) == 1 {
		result = sig.Results[0]
	}
	for _, t := range sig.Inputs {
		if !IsCompatibleType(t) || !IsValidArgumentType(t) {
			p.Errorf(pos, "failed to construct function type: expected LLVM type for function arguments, got '%s'", t)
		}
	}
	if !IsCompatibleType(result) || !IsValidResultType(result) {
		p.Errorf(pos, "failed to construct function type: expected LLVM type for function results, got '%s'", result)
	}
	return NewFunctionType(result, sig.Inputs, sig.Variadic)
}

// parseVScaleRange reads an optional vscale_range(min, max).
func parseVScaleRange(p *asm.Parser) ir.Attribute {
	if !p.AcceptKeyword("vscale_range") {
		return nil
	}
	c := p.Context()
	p.Expect(asm.LParen)
	least := c.I32(int32(p.Int(32)))
	p.Expect(asm.Comma)
	most := c.I32(int32(p.Int(32)))
	p.Expect(asm.RParen)
	return NewVScaleRangeAttr(c, least, most)
}

// parseComdat reads an optional comdat(@table::@selector).
func parseComdat(p *asm.Parser) ir.Attribute {
	if !p.AcceptKeyword("comdat") {
		return nil
	}
	p.Expect(asm.LParen)
	ref := parseAttrOf[*ir.SymbolRefAttr](p)
	p.Expect(asm.RParen)
	return ref
}

func printComdat(p *asm.Printer, ref *ir.SymbolRefAttr) {
	if ref != nil {
		p.Text(" comdat(")
		p.Attr(ref)
		p.Byte(')')
	}
}

func printFunc(p *asm.Printer, op *ir.Operation) {
	f := FuncOp{op}
	p.Byte(' ')
	printKeyword(p, f.Linkage())
	printKeyword(p, f.Visibility())
	printKeyword(p, f.UnnamedAddr())
	printKeyword(p, f.CConv())
	p.SymbolName(f.SymName())
	t := f.Signature()
	p.FunctionSignature(asm.Signature{
		Inputs: t.Inputs(), Results: t.Results(), Variadic: t.variadic,
		ArgAttrs: arrayAt(op, SlotFuncArgAttrs), ResultAttrs: arrayAt(op, SlotFuncResAttrs),
	}, f.Body())
	if vscale, ok := f.VscaleRange(); ok {
		p.Text(" vscale_range(")
		p.Int(vscale.MinRange())
		p.Text(", ")
		p.Int(vscale.MaxRange())
		p.Byte(')')
	}
	printComdat(p, f.Comdat())
	p.AttrDictWithKeyword(op, funcElided...)
	printBody(p, f.Body())
}

func printBody(p *asm.Printer, body *ir.Region) {
	if !body.Empty() {
		p.Byte(' ')
		p.Region(body, asm.HideEntryArgs)
	}
}

// globalKeywords are the keywords that start a global or an alias.
type globalKeywords struct {
	linkage     Linkage
	visibility  Visibility
	threadLocal bool
	unnamedAddr UnnamedAddr
}

func parseGlobalKeywords(p *asm.Parser) globalKeywords {
	return globalKeywords{acceptEnum[Linkage](p), acceptEnum[Visibility](p), p.AcceptKeyword("thread_local"), acceptEnum[UnnamedAddr](p)}
}

// store puts the keywords into the given slots.
func (k globalKeywords) store(p *asm.Parser, s *ir.OpState, linkage, visibility, threadLocal, unnamedAddr int) {
	setEnum(p, s, linkage, k.linkage)
	setEnum(p, s, visibility, k.visibility)
	setEnum(p, s, unnamedAddr, k.unnamedAddr)
	if k.threadLocal {
		setOnce(p, s, threadLocal, p.Context().Unit())
	}
}

func (k globalKeywords) print(p *asm.Printer) {
	p.Byte(' ')
	p.Text(k.linkage.String())
	p.Byte(' ')
	if printKeyword(p, k.visibility); k.threadLocal {
		p.Text("thread_local ")
	}
	printKeyword(p, k.unnamedAddr)
}

// parseTypeAndInitializer reads an optional ": type" and, after that, an optional region.
func parseTypeAndInitializer(p *asm.Parser, s *ir.OpState) ir.Type {
	if !p.Accept(asm.Colon) {
		return nil
	}
	t := p.Type()
	if p.Token() == asm.Comma {
		p.Errorf(p.NamePos(), "expected zero or one type")
	}
	if p.Token() == asm.LBrace {
		s.Regions = append(s.Regions, p.Region())
	}
	return t
}

func parseGlobal(p *asm.Parser, s *ir.OpState) {
	c := p.Context()
	keywords, constant, name := parseGlobalKeywords(p), acceptFlag(p, "constant"), c.Str(p.SymbolName())
	var value ir.Attribute
	if p.Expect(asm.LParen); p.Token() != asm.RParen {
		value = p.Attr()
	}
	p.Expect(asm.RParen)
	comdat := parseComdat(p)
	p.AttrDict(s)
	t := parseTypeAndInitializer(p, s)
	if t == nil {
		text, ok := value.(*ir.StringAttr)
		if !ok {
			p.Errorf(p.NamePos(), "type can only be omitted for string globals")
		}
		t = NewArrayType(c.Int(8), uint64(len(text.Value())))
	}
	keywords.store(p, s, SlotGlobalLinkage, SlotGlobalVisibility, SlotGlobalThreadLocal, SlotGlobalUnnamedAddr)
	setOnce(p, s, SlotGlobalConstant, constant)
	setOnce(p, s, SlotGlobalSymName, name)
	setOnce(p, s, SlotGlobalValue, value)
	setOnce(p, s, SlotGlobalComdat, comdat)
	setOnce(p, s, SlotGlobalGlobalType, ir.NewTypeAttr(t))
}

func printGlobal(p *asm.Printer, op *ir.Operation) {
	g := GlobalOp{op}
	globalKeywords{g.Linkage(), g.Visibility(), g.ThreadLocal(), g.UnnamedAddr()}.print(p)
	if g.Constant() {
		p.Text("constant ")
	}
	p.SymbolName(g.SymName())
	if p.Byte('('); g.Value() != nil {
		p.Attr(g.Value())
	}
	p.Byte(')')
	printComdat(p, g.Comdat())
	if p.AttrDict(op, globalElided...); !ir.Is[*ir.StringAttr](g.Value()) {
		printColonType(p, g.GlobalType())
		printBody(p, g.Initializer())
	}
}

func parseAlias(p *asm.Parser, s *ir.OpState) {
	keywords, name := parseGlobalKeywords(p), p.Context().Str(p.SymbolName())
	p.AttrDict(s)
	t := parseTypeAndInitializer(p, s)
	if t == nil {
		p.Expected("':' and the type of the alias")
	}
	if len(s.Regions) == 0 {
		p.Expected("'{' to begin a region")
	}
	keywords.store(p, s, SlotAliasLinkage, SlotAliasVisibility, SlotAliasThreadLocal, SlotAliasUnnamedAddr)
	setOnce(p, s, SlotAliasSymName, name)
	setOnce(p, s, SlotAliasAliasType, ir.NewTypeAttr(t))
}

func printAlias(p *asm.Printer, op *ir.Operation) {
	a := AliasOp{op}
	globalKeywords{a.Linkage(), a.Visibility(), a.ThreadLocal(), a.UnnamedAddr()}.print(p)
	p.SymbolName(a.SymName())
	p.AttrDict(op, aliasElided...)
	printColonType(p, a.AliasType())
	printBody(p, a.Initializer())
}

func parseLinkageDirective(p *asm.Parser, args []asm.Arg) bool {
	args[0].Attr = NewLinkageAttr(p.Context(), acceptEnum[Linkage](p))
	return true
}

func printLinkageDirective(p *asm.Printer, _ *ir.Operation, args []asm.Arg) {
	p.Text(Linkage(ir.EnumValue(args[0].Attr)).String())
}
