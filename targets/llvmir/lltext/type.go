package lltext

import (
	"encoding/binary"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

var simpleTypeKeywords = [...]string{
	lir.VoidKind: "void", lir.LabelKind: "label", lir.MetadataKind: "metadata", lir.TokenKind: "token", lir.AMXKind: "x86_amx",
}

var floatKeywords = [num.NumFormats]string{
	num.F16: "half", num.BF16: "bfloat", num.F32: "float", num.F64: "double",
	num.F80: "x86_fp80", num.F128: "fp128", num.PPCF128: "ppc_fp128",
}

// maxCachedType keeps the cache linear in the size of deeply nested types.
const maxCachedType = 1024

// A spelling is the text of a type. A short one is also kept in a word, which is copied faster.
type spelling struct {
	text string
	word uint64
}

func (p *printer) typ(t *lir.Type) *printer {
	id := t.ID()
	if id < len(p.typeText) {
		if known := &p.typeText[id]; len(known.text) > 8 {
			return p.text(known.text)
		} else if known.text != "" {
			return p.short(known.word, len(known.text))
		}
	}
	start := len(p.buf)
	p.spellType(t)
	if text := p.buf[start:]; id < len(p.typeText) && len(text) <= maxCachedType {
		var word [8]byte
		copy(word[:], text)
		p.typeText[id] = spelling{string(text), binary.LittleEndian.Uint64(word[:])}
	}
	return p
}

func (p *printer) types(types []*lir.Type) *printer {
	for i, t := range types {
		p.comma(i).typ(t)
	}
	return p
}

func (p *printer) spellType(t *lir.Type) {
	switch t.Kind() {
	case lir.IntKind:
		p.char('i').int(t.Width())
	case lir.FloatKind:
		p.text(floatKeywords[t.Format()])
	case lir.PointerKind:
		if p.text("ptr"); t.AddrSpace() != 0 {
			p.addrSpace(t.AddrSpace())
		}
	case lir.ArrayKind:
		p.char('[').uint(t.Len()).text(" x ").typ(t.Elem()).char(']')
	case lir.VectorKind:
		p.char('<').textIf(t.IsScalable(), "vscale x ").uint(t.Len()).text(" x ").typ(t.Elem()).char('>')
	case lir.FuncKind:
		p.typ(t.Result()).text(" (").types(t.Members()).ellipsis(t).char(')')
	case lir.StructKind:
		switch {
		case !t.IsIdentified():
			p.structBody(t)
		case t.Name() == "":
			p.char('%').int(p.structs().numbers[t])
		default:
			p.char('%').name(t.Name())
		}
	case lir.TargetKind:
		p.text("target(").quoted(t.Name()).comma(len(t.Members())).types(t.Members())
		for _, v := range t.IntParams() {
			p.text(", ").uint(uint64(v))
		}
		p.char(')')
	default:
		p.text(simpleTypeKeywords[t.Kind()])
	}
}

func (p *printer) ellipsis(function *lir.Type) *printer {
	if function.IsVariadic() {
		p.comma(len(function.Members())).text("...")
	}
	return p
}

func (p *printer) structBody(t *lir.Type) *printer {
	if t.IsOpaque() {
		return p.text("opaque")
	}
	return p.openStruct(t).types(t.Members()).closeStruct(t)
}

func (p *printer) openStruct(t *lir.Type) *printer {
	return p.textIf(t.IsPacked(), "<").char('{').textIf(t.Len() > 0, " ")
}

func (p *printer) closeStruct(t *lir.Type) *printer {
	return p.textIf(t.Len() > 0, " ").char('}').textIf(t.IsPacked(), ">")
}
