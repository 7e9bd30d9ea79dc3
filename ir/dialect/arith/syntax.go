package arith

import (
	"strconv"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// constantName names a constant after its value: true, c4, c4_i32 or cst.
func constantName(op *ir.Operation, _ int) string {
	a, ok := op.Slot(0).(*ir.IntegerAttr)
	if !ok {
		return "cst"
	}
	width := 0
	t, sized := op.Result(0).Type().(*ir.IntegerType)
	if sized {
		width = t.Width()
	}
	switch {
	case width == 1 && a.Bool():
		return "true"
	case width == 1:
		return "false"
	}
	name := a.Value().Append(append(make([]byte, 0, 32), 'c'), true)
	if sized {
		name = strconv.AppendInt(append(name, "_i"...), int64(width), 10)
	}
	return string(name)
}

// productName names a multiple of vector.vscale after its factor, as c4_vscale.
func productName(op *ir.Operation, _ int) string {
	if !ir.Is[*ir.IndexType](op.Result(0).Type()) {
		return ""
	}
	for i := range 2 {
		factor, scale := op.Operand(i).DefiningOp(), op.Operand(1-i).DefiningOp()
		if factor == nil || scale == nil || !factor.Has(ir.ConstantLike) || scale.Name() != "vector.vscale" {
			continue
		}
		if a, ok := factor.Attr("value").(*ir.IntegerAttr); ok {
			return "c" + a.Value().String() + "_vscale"
		}
	}
	return ""
}

// parseSelect reads "%condition, %a, %b : [condition-type,] type".
func parseSelect(p *asm.Parser, s *ir.OpState) {
	pos := p.Pos()
	refs := p.ValueRefs()
	if len(refs) != 3 {
		p.Errorf(pos, "expected 3 operands")
	}
	p.AttrDict(s)
	var condition ir.Type = p.Context().Int(1)
	t := p.ColonType()
	if p.Accept(asm.Comma) {
		condition, t = t, p.Type()
	}
	p.AddOperands(s, refs, []ir.Type{condition, t, t}, p.NamePos())
	s.Types = append(s.Types, t)
}

func printSelect(p *asm.Printer, op *ir.Operation) {
	p.Byte(' ')
	p.Operands(op.Operands())
	p.AttrDict(op)
	p.Text(" : ")
	if condition := op.Operand(0).Type(); ir.Is[ir.ShapedType](condition) {
		p.Type(condition)
		p.Text(", ")
	}
	p.Type(op.Result(0).Type())
}
