package spirv

import (
	"strconv"
	"sync/atomic"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

const specIDName = "spec_id"

func parseConstant(p *asm.Parser, s *ir.OpState) {
	value := p.Attr()
	s.SetSlot(SlotConstantValue, value)
	var t ir.Type
	if typed, ok := value.(ir.TypedAttr); ok {
		t = typed.Type()
	}
	switch t.(type) {
	case nil, *ir.NoneType, *ir.TensorType:
		t = p.ColonType()
	case *ir.VectorType, *TensorArmType:
		if p.Accept(asm.Colon) {
			t = p.Type()
		}
	}
	s.Types = append(s.Types, t)
}

func printConstant(p *asm.Printer, op *ir.Operation) {
	constant := ConstantOp{op}
	p.Byte(' ')
	p.Attr(constant.Value())
	if t := constant.Constant().Type(); ir.Is[*ArrayType](t) {
		printColonType(p, t)
	}
}

// constantNames remembers the names of recent constants, since a program repeats a few many times.
type constantNames [256]atomic.Pointer[constantName]

type constantName struct {
	// of is what the name is made from: an integer's value, and any other constant's type.
	of   ir.Element
	name string
}

func (names *constantNames) resultName(op *ir.Operation, _ int) string {
	constant := ConstantOp{op}
	var of ir.Element = constant.Constant().Type()
	if integer, ok := constant.Value().(*ir.IntegerAttr); ok {
		of = integer
	}
	slot := &names[of.ID()%uint32(len(names))]
	known := slot.Load()
	if known == nil || known.of != of {
		known = &constantName{of, nameConstant(of)}
		slot.Store(known)
	}
	return known.name
}

func nameConstant(of ir.Element) string {
	switch of := of.(type) {
	case *ir.IntegerAttr:
		t, _ := of.Type().(*ir.IntegerType)
		switch {
		case t == nil:
		case t.Width() == 1:
			return strconv.FormatBool(of.Bool())
		case t.Signedness() == ir.Unsigned:
			return "cst" + strconv.FormatUint(of.Uint64(), 10) + "_" + t.String()
		default:
			return "cst" + strconv.FormatInt(of.Int64(), 10) + "_" + t.String()
		}
	case *ir.FloatType:
		return "cst_" + of.String()
	case *ir.VectorType:
		return "cst_vec_" + strconv.FormatInt(ir.NumElements(of), 10) + "x" + of.Elem().String()
	}
	return "cst"
}

func nameAddress(op *ir.Operation, _ int) string {
	return symbolIn(op, SlotAddressOfVariable).Root() + "_addr"
}

func parseSpecConstant(p *asm.Parser, s *ir.OpState) {
	s.SetSlot(SlotSpecConstantSymName, parseSymbolName(p))
	if p.AcceptKeyword(specIDName) {
		p.Expect(asm.LParen)
		s.SetAttr(specIDName, parseAttrOfKind[*ir.IntegerAttr](p, nil, "an integer"))
		p.Expect(asm.RParen)
	}
	p.Expect(asm.Equal)
	s.SetSlot(SlotSpecConstantDefaultValue, p.Attr())
}

func printSpecConstant(p *asm.Printer, op *ir.Operation) {
	printSymbolName(p, SpecConstantOp{op}.SymName())
	if id, ok := op.Discardable().Get(specIDName).(*ir.IntegerAttr); ok {
		p.Text(" spec_id(")
		p.Int(id.Int64())
		p.Byte(')')
	}
	p.Text(" = ")
	p.Attr(op.Slot(SlotSpecConstantDefaultValue))
}

func parseSpecConstantComposite(p *asm.Parser, s *ir.OpState) {
	s.SetSlot(SlotSpecConstantCompositeSymName, parseSymbolName(p))
	var constituents []ir.Attribute
	p.Expect(asm.LParen)
	p.List(func() { constituents = append(constituents, parseFlatSymbolRef(p)) })
	p.Expect(asm.RParen)
	s.SetSlot(SlotSpecConstantCompositeConstituents, p.Context().Array(constituents...))
	s.SetSlot(SlotSpecConstantCompositeType, ir.NewTypeAttr(p.ColonType()))
}

func printSpecConstantComposite(p *asm.Printer, op *ir.Operation) {
	composite := SpecConstantCompositeOp{op}
	printConstituents(p, composite.SymName(), composite.Type(), composite.Constituents()...)
}

func printConstituents(p *asm.Printer, name string, t ir.Type, constituents ...ir.Attribute) {
	printSymbolName(p, name)
	p.Text(" (")
	for i, constituent := range constituents {
		printComma(p, i)
		p.Attr(constituent)
	}
	p.Byte(')')
	printColonType(p, t)
}

func parseSpecConstantReplicate(p *asm.Parser, s *ir.OpState) {
	s.SetSlot(SlotEXTSpecConstantCompositeReplicateSymName, parseSymbolName(p))
	p.Expect(asm.LParen)
	s.SetSlot(SlotEXTSpecConstantCompositeReplicateConstituent, parseFlatSymbolRef(p))
	p.Expect(asm.RParen)
	s.SetSlot(SlotEXTSpecConstantCompositeReplicateType, ir.NewTypeAttr(p.ColonType()))
}

func printSpecConstantReplicate(p *asm.Printer, op *ir.Operation) {
	composite := EXTSpecConstantCompositeReplicateOp{op}
	constituent := op.Slot(SlotEXTSpecConstantCompositeReplicateConstituent)
	printConstituents(p, composite.SymName(), composite.Type(), constituent)
}

func parseSpecConstantOperation(p *asm.Parser, s *ir.OpState) {
	p.ExpectKeyword("wraps")
	body, block := p.Builder().NewRegion(), p.Builder().NewBlock()
	body.Append(block)
	pos, wrapped := p.Pos(), p.GenericOp(block)
	if wrapped.NumResults() == 0 {
		p.Errorf(pos, "the wrapped operation must have a result")
	}
	s.Loc = wrapped.Loc()
	result := wrapped.Result(0)
	yield := ir.OpState{Info: s.Info.Dialect().OpAt(int(KindYield)), Loc: wrapped.Loc(), Operands: []*ir.Value{result}}
	block.Append(p.Builder().Create(&yield))
	s.Regions, s.Types = append(s.Regions, body), append(s.Types, result.Type())
	parseAttrDict(p, s)
}

func printSpecConstantOperation(p *asm.Printer, op *ir.Operation) {
	p.Text(" wraps ")
	p.GenericOp(op.Region(0).Entry().First())
}
