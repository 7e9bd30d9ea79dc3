package spirv

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

func parseCompositeExtract(p *asm.Parser, s *ir.OpState) {
	composite := p.ValueRef()
	pos, indices := p.Pos(), p.Attr()
	t := p.ColonType()
	p.AddOperand(s, composite, t)
	member, err := nestedMemberType(t, indices)
	p.Check(pos, err)
	s.SetSlot(SlotCompositeExtractIndices, indices)
	s.Types = append(s.Types, member)
}

func printCompositeExtract(p *asm.Printer, op *ir.Operation) {
	extract := CompositeExtractOp{op}
	p.Byte(' ')
	p.Value(extract.Composite())
	p.Attr(extract.IndicesAttr())
	printColonType(p, extract.Composite().Type())
}

func parseCompositeInsert(p *asm.Parser, s *ir.OpState) {
	pos, refs := p.Pos(), p.ValueRefs()
	if len(refs) != 2 {
		p.Errorf(pos, "expected 2 operands")
	}
	s.SetSlot(SlotCompositeInsertIndices, p.Attr())
	p.AddOperand(s, refs[0], p.ColonType())
	p.ExpectKeyword("into")
	t := p.Type()
	p.AddOperand(s, refs[1], t)
	s.Types = append(s.Types, t)
}

func printCompositeInsert(p *asm.Printer, op *ir.Operation) {
	insert := CompositeInsertOp{op}
	p.Byte(' ')
	p.Operands(op.Operands())
	p.Attr(insert.IndicesAttr())
	printColonType(p, insert.Object().Type())
	p.Text(" into ")
	p.Type(insert.Composite().Type())
}

// parseExtended reads an arithmetic operation whose result is a pair: the low part, and the carry or the high part.
func parseExtended(p *asm.Parser, s *ir.OpState) {
	parseAttrDict(p, s)
	refs := p.ValueRefs()
	p.Expect(asm.Colon)
	pos := p.Pos()
	pair, ok := p.Type().(*StructType)
	if !ok || pair.Len() != 2 {
		p.Errorf(pos, "expected spirv.struct type with two members")
	}
	p.AddOperands(s, refs, pair.Members(), pos)
	s.Types = append(s.Types, pair)
}

func printExtended(p *asm.Printer, op *ir.Operation) {
	p.Byte(' ')
	p.AttrDict(op)
	p.Operands(op.Operands())
	printColonType(p, op.Result(0).Type())
}

// parseUniform reads "%a, %b : type" where all the types are one, and "(%a, %b) : (type, type) -> type" where they
// differ.
func parseUniform(p *asm.Parser, s *ir.OpState) {
	if p.Token() != asm.LParen {
		refs := p.ValueRefs()
		parseAttrDict(p, s)
		t := p.ColonType()
		p.AddOperandsOfType(s, refs, t)
		s.Types = append(s.Types, t)
		return
	}
	refs := p.BracketedRefs(asm.LParen)
	parseAttrDict(p, s)
	p.Expect(asm.Colon)
	pos, t := p.Pos(), p.FunctionType()
	p.AddOperands(s, refs, t.Inputs(), pos)
	s.Types = append(s.Types, t.Results()...)
}

func printUniform(p *asm.Printer, op *ir.Operation) {
	if t := op.Result(0).Type(); allOfType(op.Operands(), t) {
		p.Byte(' ')
		p.Operands(op.Operands())
		p.AttrDict(op)
		printColonType(p, t)
		return
	}
	p.Byte('(')
	p.Operands(op.Operands())
	p.Byte(')')
	p.AttrDict(op)
	p.Text(" : ")
	p.OpType(op)
}

func allOfType(operands ir.Operands, t ir.Type) bool {
	for i := range operands {
		if operands.At(i).Type() != t {
			return false
		}
	}
	return true
}

func parseImageOperands(p *asm.Parser, args []asm.Arg) bool {
	if !p.Accept(asm.LSquare) {
		return false
	}
	args[0].Attr = parseQuoted[ImageOperands](p).Attr(p.Context())
	p.Expect(asm.RSquare)
	return true
}

func printImageOperands(p *asm.Printer, _ *ir.Operation, args []asm.Arg) {
	if args[0].Attr != nil {
		p.Text(`["`)
		p.Text(ImageOperands(ir.EnumValue(args[0].Attr)).String())
		p.Text(`"]`)
	}
}
