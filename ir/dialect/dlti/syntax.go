package dlti

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// listDef returns the definition of the list of entries that has a mnemonic, or nil.
func listDef(mnemonic string) *ir.RecordDef {
	for _, def := range [...]*ir.RecordDef{
		DataLayoutSpecAttrDef, MapAttrDef, TargetDeviceSpecAttrDef, TargetSystemSpecAttrDef,
	} {
		if def.Mnemonic == mnemonic {
			return def
		}
	}
	return nil
}

// entries returns the entries of a record that is a list of them.
func entries(list *ir.Record) []DataLayoutEntryAttr {
	var all []DataLayoutEntryAttr
	if array, ok := list.Param(0).(*ir.ArrayAttr); ok {
		for _, elem := range array.Elems() {
			if entry, ok := AsDataLayoutEntryAttr(elem); ok {
				all = append(all, entry)
			}
		}
	}
	return all
}

func parseAttr(p *asm.Parser, mnemonic string, _ ir.Type) ir.Attribute {
	if mnemonic == DataLayoutEntryAttrDef.Mnemonic {
		return parseEntry(p)
	}
	def := listDef(mnemonic)
	if def == nil {
		return nil
	}
	pos := p.Pos()
	var elems []ir.Attribute
	p.Bracketed(asm.Less, func() { elems = append(elems, parseListEntry(p, takesTypeKeys(def))) })
	list := p.Context().RecordAttr(def, p.Context().Array(elems...))
	p.Check(pos, verifyRecord(&list.Record))
	return list
}

// parseEntry reads <key, value>.
func parseEntry(p *asm.Parser) ir.Attribute {
	p.Expect(asm.Less)
	key := acceptKey(p, true)
	if key == nil {
		p.Errorf(p.Pos(), "expected a type or a quoted string")
	}
	p.Expect(asm.Comma)
	value := p.Attr()
	p.Expect(asm.Greater)
	return NewDataLayoutEntryAttr(p.Context(), key, value)
}

// parseListEntry reads key = value, or a whole #dlti.dl_entry.
func parseListEntry(p *asm.Parser, typeKeys bool) ir.Attribute {
	if key := acceptKey(p, typeKeys); key != nil {
		p.Expect(asm.Equal)
		return NewDataLayoutEntryAttr(p.Context(), key, p.Attr())
	}
	pos, a := p.Pos(), p.Attr()
	if _, ok := AsDataLayoutEntryAttr(a); !ok {
		p.Errorf(pos, "invalid kind of attribute specified: expected key = value or a #dlti.dl_entry")
	}
	return a
}

func acceptKey(p *asm.Parser, typeKeys bool) ir.Attribute {
	if p.Token() == asm.StringLit {
		return p.Context().Str(p.Quoted())
	}
	if typeKeys {
		if t := p.AcceptType(); t != nil {
			return ir.NewTypeAttr(t)
		}
	}
	return nil
}

func printAttr(p *asm.Printer, e ir.Element) bool {
	a, ok := e.(*ir.RecordAttr)
	if !ok {
		return false
	}
	if entry, ok := AsDataLayoutEntryAttr(a); ok {
		p.Text("dl_entry<")
		printEntry(p, entry, ", ")
		p.Byte('>')
		return true
	}
	if listDef(a.Def().Mnemonic) == nil {
		return false
	}
	p.Text(a.Def().Mnemonic)
	p.Byte('<')
	for i, entry := range entries(&a.Record) {
		if i > 0 {
			p.Text(", ")
		}
		printEntry(p, entry, " = ")
	}
	p.Byte('>')
	return true
}

func printEntry(p *asm.Printer, entry DataLayoutEntryAttr, separator string) {
	if t := typeKey(entry); t != nil {
		p.Type(t)
	} else {
		p.Attr(entry.Key())
	}
	p.Text(separator)
	p.Attr(entry.Value())
}

// typeKey returns the type that is an entry's key, or nil.
func typeKey(entry DataLayoutEntryAttr) ir.Type {
	if key, ok := entry.Key().(*ir.TypeAttr); ok {
		return key.Value()
	}
	return nil
}
