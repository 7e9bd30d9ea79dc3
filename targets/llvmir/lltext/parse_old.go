package lltext

import "github.com/goir-dev/goir/targets/llvmir/lir"

// This file holds the forms that only older versions of LLVM wrote.

// typedPointer parses the suffix with which older text makes a pointer to t.
func (p *parser) typedPointer(t *lir.Type) *lir.Type {
	if k := t.Kind(); k == lir.VoidKind || k == lir.LabelKind || k == lir.MetadataKind || k == lir.TokenKind {
		failAt(p.pos, "a pointer cannot point to %s", TypeString(t))
	}
	space := p.addrSpace(0)
	p.expect('*')
	p.pointee, p.afterPointer = t, p.pos
	return p.ctx.PointerType(space)
}

// supplyTypes gives a byval or an sret in attrScratch that has no type, as before LLVM 12, the type that its parameter
// points to. It reports whether there was one.
func (p *parser) supplyTypes(pos int, pointee *lir.Type) (supplied bool) {
	for i := range p.attrScratch {
		if a := &p.attrScratch[i]; a.Kind.TakesType() && a.Type == nil {
			if pointee == nil {
				failAt(pos, "the attribute %v needs a type", a.Kind)
			}
			a.Type, supplied = pointee, true
		}
	}
	return supplied
}

// oldMemoryAttr returns what a function attribute from before memory(...) allows.
func oldMemoryAttr(word string) (limit lir.MemoryEffects, ok bool) {
	switch word {
	case "readnone":
	case "readonly":
		limit = everywhere(lir.Read)
	case "writeonly":
		limit = everywhere(lir.Write)
	case "argmemonly":
		limit = limit.With(lir.ArgMem, lir.ReadWrite)
	case "inaccessiblememonly":
		limit = limit.With(lir.InaccessibleMem, lir.ReadWrite)
	case "inaccessiblemem_or_argmemonly":
		limit = limit.With(lir.ArgMem, lir.ReadWrite).With(lir.InaccessibleMem, lir.ReadWrite)
	default:
		return 0, false
	}
	return limit, true
}

// modernize replaces the current token with today's name for a flag or an enumerator of debug information.
func (l *lexer) modernize() {
	switch l.currentWord() {
	case "DIFlagTrivial": // which is now the absence of DIFlagNonTrivial
		l.text = "DIFlagZero"
	case "DIFlagFixedEnum":
		l.text = "DIFlagEnumClass"
	case "DIFlagBlockByrefStruct":
		l.text = "DIFlagReservedBit4"
	case "DW_CC_LLVM_OpenCLKernel":
		l.text = "DW_CC_LLVM_DeviceKernel"
	}
}
