package spirv

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// parseConstruct reads a selection or a loop, whose one attribute is its control, an E.
func parseConstruct[E enum](p *asm.Parser, s *ir.OpState) {
	var control E
	if p.AcceptKeyword("control") {
		p.Expect(asm.LParen)
		for more := true; more; more = p.Accept(asm.Bar) {
			control |= parseKeyword[E](p)
		}
		p.Expect(asm.RParen)
	}
	s.SetSlot(0, control.Attr(p.Context()))
	if p.Accept(asm.Arrow) {
		s.Types = append(s.Types, p.Types()...)
	}
	s.Regions = append(s.Regions, p.Region())
}

func printConstruct[E enum](p *asm.Printer, op *ir.Operation) {
	if control := E(ir.EnumValue(op.Slot(0))); control != 0 {
		p.Text(" control(")
		p.Text(control.String())
		p.Byte(')')
	}
	if op.NumResults() > 0 {
		p.Text(" -> ")
		p.ResultTypes(op.Results())
	}
	p.Byte(' ')
	p.Region(op.Region(0), asm.HideEntryArgs)
}

func parseBranchConditional(p *asm.Parser, s *ir.OpState) {
	p.AddOperand(s, p.ValueRef(), p.Context().Int(1))
	if p.Accept(asm.LSquare) {
		onTrue := parseI32(p)
		p.Expect(asm.Comma)
		if onFalse := parseI32(p); p.Accept(asm.RSquare) {
			s.SetSlot(SlotBranchConditionalBranchWeights, p.Context().Array(onTrue, onFalse))
		} else {
			p.Expected("']' after the two branch weights")
		}
	}
	s.SetOperandSegments(1, parseNextTarget(p, s), parseNextTarget(p, s))
}

// parseNextTarget reads a comma and a successor, and returns the number of its operands.
func parseNextTarget(p *asm.Parser, s *ir.OpState) int32 {
	p.Expect(asm.Comma)
	block, operands := p.SuccessorAndOperands()
	s.Successors, s.Operands = append(s.Successors, block), append(s.Operands, operands...)
	return int32(len(operands))
}

func printBranchConditional(p *asm.Printer, op *ir.Operation) {
	branch := BranchConditionalOp{op}
	p.Byte(' ')
	p.Value(branch.Condition())
	if weights := branch.BranchWeights(); len(weights) > 0 {
		p.Text(" [")
		p.AttrWithoutType(weights[0])
		printTrailingList(p, weights[1:])
		p.Byte(']')
	}
	for i := range op.NumSuccessors() {
		p.Text(", ")
		p.SuccessorAndOperands(op.Successor(i), conditionalOperands(op, i))
	}
}

func branchOperands(op *ir.Operation, _ int) ir.Operands { return op.Operands() }

func conditionalOperands(op *ir.Operation, i int) ir.Operands { return op.OperandGroup(1 + i) }

func switchOperands(op *ir.Operation, i int) ir.Operands {
	if i == 0 {
		return SwitchOp{op}.DefaultOperands()
	}
	return SwitchOp{op}.TargetOperands(i - 1)
}

// The arguments of custom<SwitchOpCases>. Each list of operands comes between its successors and its types.
const (
	selectorTypeArg  = 0
	defaultTargetArg = 1
	literalsArg      = 4
	targetsArg       = 5
)

func parseSwitchCases(p *asm.Parser, args []asm.Arg) bool {
	p.ExpectKeyword("default")
	parseSwitchTarget(p, args[defaultTargetArg:])
	selector := args[selectorTypeArg].Types[0]
	var literals []ir.Attribute
	for p.Accept(asm.Comma) {
		if !ir.Is[*ir.IntegerType](selector) {
			p.Errorf(p.NamePos(), "the selector must be an integer, not '%s'", selector)
		}
		literals = append(literals, ir.NewInteger(selector, p.Int(64)))
		operands := &args[targetsArg+1]
		operands.Sizes = append(operands.Sizes, parseSwitchTarget(p, args[targetsArg:]))
	}
	if len(literals) > 0 {
		t := ir.NewVectorType([]int64{int64(len(literals))}, selector, nil)
		args[literalsArg].Attr = ir.NewDenseFromAttrs(t, literals...)
	}
	return true
}

// parseSwitchTarget reads ": ^block(%a : type)", appends the block, the operands and the types to the first three args,
// and returns the number of operands.
func parseSwitchTarget(p *asm.Parser, args []asm.Arg) int32 {
	p.Expect(asm.Colon)
	args[0].Successors = append(args[0].Successors, p.Successor())
	if !p.Accept(asm.LParen) {
		return 0
	}
	pos, refs := p.Pos(), p.ValueRefs()
	p.Expect(asm.Colon)
	types := p.Types()
	if len(refs) != len(types) {
		p.Errorf(pos, "number of operands and types do not match: got %d operands and %d types", len(refs), len(types))
	}
	args[1].Refs, args[2].Types = append(args[1].Refs, refs...), append(args[2].Types, types...)
	p.Expect(asm.RParen)
	return int32(len(refs))
}

func printSwitchCases(p *asm.Printer, op *ir.Operation, args []asm.Arg) {
	p.Text("  default: ")
	p.SuccessorAndOperands(op.Successor(0), switchOperands(op, 0))
	literals, ok := args[literalsArg].Attr.(*ir.DenseAttr)
	if !ok {
		return
	}
	for i := 1; i < op.NumSuccessors(); i++ {
		p.Byte(',')
		p.Newline()
		p.Text("  ")
		p.Uint(literals.Bits(i - 1).Uint64())
		p.Text(": ")
		p.SuccessorAndOperands(op.Successor(i), switchOperands(op, i))
	}
	p.Newline()
}
