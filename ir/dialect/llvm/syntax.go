package llvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// An enum is one of the dialect's generated enums.
type enum interface {
	~uint64
	Def() *ir.EnumDef
	String() string
}

// acceptEnum reads a case of an enum if one comes. Otherwise it returns the zero case, which is the default of all that are
// optional keywords.
func acceptEnum[E enum](p *asm.Parser) E {
	value, _ := p.AcceptEnum(E(0).Def())
	return E(value)
}

// printKeyword writes a case of an enum and a space, unless it is the zero case.
func printKeyword[E enum](p *asm.Printer, e E) {
	if e != 0 {
		p.Text(e.String())
		p.Byte(' ')
	}
}

// setOnce sets an attribute that has its own place in a custom form. It is called after the dictionary is read, which must
// not have given the attribute too. A nil a changes nothing.
func setOnce(p *asm.Parser, s *ir.OpState, slot int, a ir.Attribute) {
	if a != nil {
		reserveSlot(p, s, slot)
		s.SetSlot(slot, a)
	}
}

func reserveSlot(p *asm.Parser, s *ir.OpState, slot int) {
	if s.Slot(slot) != nil {
		p.Errorf(p.NamePos(), "attribute '%s' occurs more than once in the attribute list", s.Info.Def.Attrs[slot].Name)
	}
}

// setEnum is setOnce for an enum.
func setEnum[E enum](p *asm.Parser, s *ir.OpState, slot int, e E) {
	reserveSlot(p, s, slot)
	if def := &s.Info.Def.Attrs[slot]; e != 0 || def.Default == nil || def.Optional {
		s.SetSlot(slot, def.Constraint.EnumAttr(p.Context(), uint64(e)))
	}
}

// acceptFlag reads an optional keyword, and returns a unit attribute if it is there.
func acceptFlag(p *asm.Parser, keyword string) ir.Attribute {
	if p.AcceptKeyword(keyword) {
		return p.Context().Unit()
	}
	return nil
}

// signedInt reads an integer that fits a signed type of a width.
func signedInt(p *asm.Parser, width int) int64 {
	pos, negative := p.Pos(), p.Token() == asm.Minus
	value := p.Int(width)
	if !negative && uint64(value)>>(width-1) != 0 {
		p.Errorf(pos, "integer value too large")
	}
	return value
}

// parseAttrOf reads an attribute that must be a T.
func parseAttrOf[T ir.Attribute](p *asm.Parser) T {
	pos := p.Pos()
	a, ok := p.Attr().(T)
	if !ok {
		p.Errorf(pos, "invalid kind of attribute specified")
	}
	return a
}

// setSignatureAttrs stores the attributes of the arguments and results of sig.
func setSignatureAttrs(p *asm.Parser, s *ir.OpState, sig *asm.Signature, argSlot, resultSlot int) {
	if sig.ArgAttrs != nil {
		setOnce(p, s, argSlot, sig.ArgAttrs)
	}
	if sig.ResultAttrs != nil {
		setOnce(p, s, resultSlot, sig.ResultAttrs)
	}
}

func arrayAt(op *ir.Operation, slot int) *ir.ArrayAttr {
	a, _ := op.Slot(slot).(*ir.ArrayAttr)
	return a
}

// printComma writes what stands before item i of a list.
func printComma(p *asm.Printer, i int) {
	if i > 0 {
		p.Text(", ")
	}
}

// printAttrsAndFastmath writes the dictionary of op without the attributes in elided. The last of those is the fast-math
// flags, which are left out only when none is set.
func printAttrsAndFastmath(p *asm.Printer, op *ir.Operation, flags FastmathFlags, elided []string) {
	if flags != FastmathFlagsNone {
		elided = elided[:len(elided)-1]
	}
	p.AttrDict(op, elided...)
}
