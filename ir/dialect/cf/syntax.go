package cf

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// parseCases reads "default: ^a, 1: ^b(%x : type), ...".
func parseCases(p *asm.Parser, args []asm.Arg) bool {
	t := args[0].Types[0]
	if !ir.Is[*ir.IntegerType](t) {
		p.Errorf(p.NamePos(), "cannot switch on a value of type '%s'", t)
	}
	p.ExpectKeyword("default")
	parseTarget(p, args[1:4])
	var values []ir.Attribute
	for p.Accept(asm.Comma) {
		values = append(values, ir.NewInteger(t, p.Int(64)))
		args[6].Sizes = append(args[6].Sizes, parseTarget(p, args[5:8]))
	}
	args[4].Attr, args[7].Sizes = caseValues(t, values), args[6].Sizes
	return true
}

// caseValues returns the attribute that lists the cases of a switch, which is nil if there is none.
func caseValues(t ir.Type, values []ir.Attribute) ir.Attribute {
	if len(values) == 0 {
		return nil
	}
	return ir.NewDenseFromAttrs(ir.NewVectorType([]int64{int64(len(values))}, t, nil), values...)
}

// parseTarget reads ": ^a(%x : type)", appends the block, the operands and the types to the three args, and returns the
// number of operands.
func parseTarget(p *asm.Parser, args []asm.Arg) int32 {
	p.Expect(asm.Colon)
	args[0].Successors = append(args[0].Successors, p.Successor())
	if !p.Accept(asm.LParen) {
		return 0
	}
	refs := p.ValueRefs()
	args[1].Refs = append(args[1].Refs, refs...)
	p.Expect(asm.Colon)
	args[2].Types = append(args[2].Types, p.Types()...)
	p.Expect(asm.RParen)
	return int32(len(refs))
}

func printCases(p *asm.Printer, op *ir.Operation, _ []asm.Arg) {
	s := SwitchOp{op}
	p.Text("  default: ")
	p.SuccessorAndOperands(s.DefaultDestination(), s.DefaultOperands())
	values := s.CaseValues()
	if values == nil {
		return
	}
	for i := range op.NumSuccessors() - 1 {
		p.Byte(',')
		p.Newline()
		p.Text("  ")
		if n := values.Bits(i); n.Width() <= 64 {
			p.Uint(n.Uint64())
		} else {
			p.Text(string(n.Append(nil, true)))
		}
		p.Text(": ")
		p.SuccessorAndOperands(op.Successor(i+1), s.CaseOperands(i))
	}
	p.Newline()
}
