package spirv

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// This dialect admits the types, operations and symbols of spirvx, which is built on it and so is known here only by name.
const (
	extensionName            = "spirvx"
	extensionDecorationsName = "spirvx.decorations"
)

func isExtensionType(t ir.Type) bool {
	e, ok := t.(ir.DialectElement)
	return ok && e.DialectName() == extensionName
}

func isExtensionOp(op *ir.Operation) bool {
	return op != nil && op.Info().DialectName() == extensionName
}

// hasExtensionDecorations reports whether attrs has decorations that this dialect cannot read, and which may therefore
// include one that it requires.
func hasExtensionDecorations(attrs *ir.DictAttr) bool {
	return attrs.Get(extensionDecorationsName) != nil
}

// parseDecorated and printDecorated give a form that has no dictionary a place for decorations of spirvx: after it, as
// "attributes {...}".
func parseDecorated(parse func(*asm.Parser, *ir.OpState)) func(*asm.Parser, *ir.OpState) {
	return func(p *asm.Parser, s *ir.OpState) {
		parse(p, s)
		parseAttrDictWithKeyword(p, s)
	}
}

func printDecorated(write func(*asm.Printer, *ir.Operation)) func(*asm.Printer, *ir.Operation) {
	return func(p *asm.Printer, op *ir.Operation) {
		write(p, op)
		if a := op.Discardable().Get(extensionDecorationsName); a != nil {
			p.Text(" attributes")
			p.NamedAttrs([]ir.NamedAttr{{Name: extensionDecorationsName, Value: a}})
		}
	}
}

// extensionSymbolType returns the type of a symbol of spirvx, or nil if op is none or has none.
func extensionSymbolType(op *ir.Operation) ir.Type {
	if isExtensionOp(op) {
		if t, ok := op.Attr("type").(*ir.TypeAttr); ok {
			return t.Value()
		}
	}
	return nil
}
