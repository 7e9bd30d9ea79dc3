package llvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// The attributes that custom forms write outside their dictionaries.
var (
	compareElided    = []string{"predicate", "fastmathFlags"}
	allocaElided     = []string{"elem_type", "inalloca", "alignment"}
	landingpadElided = []string{"cleanup"}
)

func parseICmp(p *asm.Parser, s *ir.OpState) { parseCompare[ICmpPredicate](p, s, SlotICmpPredicate) }

func parseFCmp(p *asm.Parser, s *ir.OpState) { parseCompare[FCmpPredicate](p, s, SlotFCmpPredicate) }

// parseCompare reads "predicate" %lhs, %rhs {attrs} : type.
func parseCompare[E enum](p *asm.Parser, s *ir.OpState, slot int) {
	pos := p.Pos()
	var name string
	if p.Token() == asm.StringLit {
		name = p.Quoted()
	} else {
		name = parseAttrOf[*ir.StringAttr](p).Value()
	}
	lhs := p.ValueRef()
	p.Expect(asm.Comma)
	rhs := p.ValueRef()
	p.AttrDict(s)
	p.Expect(asm.Colon)
	typePos, t := p.Pos(), p.Type()
	p.AddOperand(s, lhs, t)
	p.AddOperand(s, rhs, t)
	predicate, ok := E(0).Def().Lookup(name)
	if !ok {
		p.Errorf(pos, "'%s' is an incorrect value of the 'predicate' attribute", name)
	}
	if !IsCompatibleType(t) {
		p.Errorf(typePos, "expected LLVM dialect-compatible type")
	}
	setEnum(p, s, slot, E(predicate))
	s.Types = append(s.Types, I1SameShape(t))
}

func printICmp(p *asm.Printer, op *ir.Operation) {
	printComparison(p, op, ICmpOp{op}.Predicate().String())
	p.AttrDict(op, compareElided[:1]...)
	printColonType(p, op.Operand(0).Type())
}

func printFCmp(p *asm.Printer, op *ir.Operation) {
	printComparison(p, op, FCmpOp{op}.Predicate().String())
	printAttrsAndFastmath(p, op, FCmpOp{op}.FastmathFlags(), compareElided)
	printColonType(p, op.Operand(0).Type())
}

func printComparison(p *asm.Printer, op *ir.Operation, predicate string) {
	p.Text(` "`)
	p.Text(predicate)
	p.Text(`" `)
	p.Operands(op.Operands())
}

func printColonType(p *asm.Printer, t ir.Type) {
	p.Text(" : ")
	p.Type(t)
}

// parseAlloca reads [inalloca] %count x type {attrs} : (count type) -> pointer type.
func parseAlloca(p *asm.Parser, s *ir.OpState) {
	inalloca, count := acceptFlag(p, "inalloca"), p.ValueRef()
	p.ExpectKeyword("x")
	elem := p.Type()
	p.AttrDict(s)
	p.Expect(asm.Colon)
	pos := p.Pos()
	t, ok := p.Type().(*ir.FunctionType)
	switch alignment := s.Slot(SlotAllocaAlignment).(type) {
	case nil:
	case *ir.IntegerAttr:
		if alignment.Value().IsZero() {
			s.SetSlot(SlotAllocaAlignment, nil)
		}
	default:
		p.Errorf(p.NamePos(), "expected integer alignment")
	}
	if !ok || len(t.Inputs()) != 1 || len(t.Results()) != 1 {
		p.Errorf(pos, "expected trailing function type with one argument and one result")
	}
	p.AddOperand(s, count, t.Inputs()[0])
	setOnce(p, s, SlotAllocaInalloca, inalloca)
	setOnce(p, s, SlotAllocaElemType, ir.NewTypeAttr(elem))
	s.Types = append(s.Types, t.Results()[0])
}

func printAlloca(p *asm.Printer, op *ir.Operation) {
	alloca, elided := AllocaOp{op}, allocaElided
	if alloca.Inalloca() {
		p.Text(" inalloca")
	}
	p.Byte(' ')
	p.Value(alloca.ArraySize())
	p.Text(" x ")
	p.Type(alloca.ElemType())
	if alloca.Alignment() != 0 {
		elided = elided[:len(elided)-1]
	}
	p.AttrDict(op, elided...)
	p.Text(" : ")
	p.OpType(op)
}

// parseLandingpad reads [cleanup] (catch %a : type) (filter %b : type) ... {attrs} : type. The kind of a clause follows from
// its type.
func parseLandingpad(p *asm.Parser, s *ir.OpState) {
	cleanup := acceptFlag(p, "cleanup")
	for p.Accept(asm.LParen) {
		if !p.AcceptKeyword("filter") {
			p.ExpectKeyword("catch")
		}
		clause := p.ValueRef()
		p.AddOperand(s, clause, p.ColonType())
		p.Expect(asm.RParen)
	}
	p.AttrDict(s)
	setOnce(p, s, SlotLandingpadCleanup, cleanup)
	s.Types = append(s.Types, p.ColonType())
}

func printLandingpad(p *asm.Printer, op *ir.Operation) {
	if p.Byte(' '); (LandingpadOp{op}).Cleanup() {
		p.Text("cleanup ")
	}
	for _, clause := range op.Operands().All() {
		if ir.Is[*ArrayType](clause.Type()) {
			p.Text("(filter ")
		} else {
			p.Text("(catch ")
		}
		p.Value(clause)
		printColonType(p, clause.Type())
		p.Text(") ")
	}
	p.AttrDict(op, landingpadElided...)
	p.Text(": ")
	p.Type(op.Result(0).Type())
}
