package mixed

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// Directive implements custom<DynamicIndexList>($values, $static).
var Directive = asm.Directive{
	Name: "DynamicIndexList",
	Parse: func(p *asm.Parser, args []asm.Arg) bool {
		args[1].Attr, args[0].Refs = ParseList(p, asm.LSquare)
		return true
	},
	Print: func(p *asm.Printer, _ *ir.Operation, args []asm.Arg) {
		static, _ := args[1].Attr.(*ir.DenseArrayAttr)
		PrintList(p, asm.LSquare, static, args[0].Operands)
	},
}

// ParseList reads a list such as [1, %a]. open is LSquare or LParen.
func ParseList(p *asm.Parser, open asm.Token) (static *ir.DenseArrayAttr, dynamic []asm.ValueRef) {
	entries := make([]int64, 0, 8)
	p.Bracketed(open, func() {
		switch pos := p.Pos(); {
		case p.Token() == asm.PercentIdent:
			entries, dynamic = append(entries, ir.Dynamic), append(dynamic, p.ValueRef())
		case p.AtInt():
			n := p.BigInt()
			if !n.IsInt64() {
				p.Errorf(pos, "integer value too large")
			}
			entries = append(entries, n.Int64())
		default:
			p.Errorf(pos, "expected SSA value or integer")
		}
	})
	return p.Context().I64Array(entries...), dynamic
}

// PrintList writes what [ParseList] reads.
func PrintList(p *asm.Printer, open asm.Token, static *ir.DenseArrayAttr, dynamic ir.Operands) {
	brackets := "[]"
	if open == asm.LParen {
		brackets = "()"
	}
	p.Byte(brackets[0])
	for i := range static.Len() {
		if i > 0 {
			p.Text(", ")
		}
		if n := static.Int64(i); n == ir.Dynamic && len(dynamic) > 0 {
			p.Value(dynamic.At(0))
			dynamic = dynamic[1:]
		} else {
			p.Int(n)
		}
	}
	p.Byte(brackets[1])
}
