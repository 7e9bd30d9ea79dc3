package funcs

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// spelledOut names the attributes of a function that have their own place in its syntax.
var spelledOut = []string{ir.SymbolVisibilityAttr, ir.SymbolNameAttr, "function_type", "arg_attrs", "res_attrs"}

// alwaysSpelledOut holds those that its dictionary must not have.
var alwaysSpelledOut = spelledOut[:3]

func parseFunc(p *asm.Parser, s *ir.OpState) {
	c := p.Context()
	var visibility ir.Attribute
	if p.AtKeyword("public") || p.AtKeyword("private") || p.AtKeyword("nested") {
		visibility = c.Str(p.Keyword())
	}
	name := c.Str(p.SymbolName())
	sig := p.FunctionSignature(false)
	pos := p.Pos()
	p.AttrDictWithKeyword(s)
	for _, attr := range alwaysSpelledOut {
		if s.Slot(s.Info.Def.Slot(attr)) != nil {
			p.Errorf(pos, "'%s' is an inferred attribute and should not be specified in the explicit attribute dictionary",
				attr)
		}
	}
	s.SetSlot(SlotFuncSymVisibility, visibility)
	s.SetSlot(SlotFuncSymName, name)
	s.SetSlot(SlotFuncFunctionType, ir.NewTypeAttr(c.Function(sig.Inputs, sig.Results)))
	setDicts(p, s, SlotFuncArgAttrs, sig.ArgAttrs)
	setDicts(p, s, SlotFuncResAttrs, sig.ResultAttrs)
	s.Regions = append(s.Regions, p.FunctionBody(sig))
}

// setDicts stores the dictionaries that a signature gives its arguments or results, if it has any.
func setDicts(p *asm.Parser, s *ir.OpState, slot int, dicts *ir.ArrayAttr) {
	if dicts == nil {
		return
	}
	if s.Slot(slot) != nil {
		p.Errorf(p.NamePos(), "attribute '%s' occurs more than once in the attribute list", s.Info.Def.Attrs[slot].Name)
	}
	s.SetSlot(slot, dicts)
}

func printFunc(p *asm.Printer, op *ir.Operation) {
	f := FuncOp{op}
	p.Byte(' ')
	if f.SymVisibilityAttr() != nil {
		p.Text(f.SymVisibility())
		p.Byte(' ')
	}
	p.SymbolName(f.SymName())
	sig := asm.Signature{Inputs: f.Signature().Inputs(), Results: f.Signature().Results()}
	sig.ArgAttrs, _ = f.ArgAttrsAttr().(*ir.ArrayAttr)
	sig.ResultAttrs, _ = f.ResAttrsAttr().(*ir.ArrayAttr)
	p.FunctionSignature(sig, f.Body())
	p.AttrDictWithKeyword(op, spelledOut...)
	if !f.Body().Empty() {
		p.Byte(' ')
		p.Region(f.Body(), asm.HideEntryArgs)
	}
}
