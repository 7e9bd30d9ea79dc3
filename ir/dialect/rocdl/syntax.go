package rocdl

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/internal/gpu"
)

// The raw.buffer operations spell only the type of their data. Their last four operands, which give the address, have
// fixed types.

func addressTypes(c *ir.Context) []ir.Type {
	i32 := c.Int(32)
	return []ir.Type{gpu.Vector(i32, 4), i32, i32, i32}
}

// parseBufferAccess reads "%a, %b, ... : type".
func parseBufferAccess(p *asm.Parser, s *ir.OpState) (refs []asm.ValueRef, data ir.Type) {
	pos := p.Pos()
	refs = p.ValueRefs()
	if want := len(s.Info.Def.Operands); len(refs) != want {
		p.Errorf(pos, "expected %d operands", want)
	}
	return refs, p.ColonType()
}

func parseBufferLoad(p *asm.Parser, s *ir.OpState) {
	refs, data := parseBufferAccess(p, s)
	p.AddOperands(s, refs, addressTypes(p.Context()), p.NamePos())
	s.Types = append(s.Types, data)
}

func parseBufferWrite(p *asm.Parser, s *ir.OpState) {
	refs, data := parseBufferAccess(p, s)
	p.AddOperand(s, refs[0], data)
	p.AddOperands(s, refs[1:], addressTypes(p.Context()), p.NamePos())
}

func printBufferAccess(p *asm.Printer, op *ir.Operation, data ir.Type) {
	p.Byte(' ')
	p.Operands(op.Operands())
	p.Text(" : ")
	p.Type(data)
}

func printBufferLoad(p *asm.Printer, op *ir.Operation) { printBufferAccess(p, op, op.Result(0).Type()) }
func printBufferWrite(p *asm.Printer, op *ir.Operation) {
	printBufferAccess(p, op, op.Operand(0).Type())
}
