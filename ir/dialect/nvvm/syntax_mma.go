package nvvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// An mmaForm is the syntax of one of the nvvm.mma operations:
//
//	A[registers] B[registers] C[registers] scalars {attrs} : (type of A, type of B, type of C) -> type
type mmaForm struct {
	kind    Kind
	scalars []scalarList
}

// A scalarList is a keyword and, in square brackets, integers of the given widths.
type scalarList struct {
	keyword string
	widths  []int
}

var (
	metadataList = scalarList{"sparseMetadata", []int{32}}
	selectorList = scalarList{"selector", []int{32}}
	scaleAList   = scalarList{"scaleA", []int{32, 16, 16}}
	scaleBList   = scalarList{"scaleB", []int{32, 16, 16}}

	mmaForms = []mmaForm{
		{KindMma, nil},
		{KindMmaSp, []scalarList{metadataList, selectorList}},
		{KindMmaBlockScale, []scalarList{scaleAList, scaleBList}},
		{KindMmaSpBlockScale, []scalarList{metadataList, selectorList, scaleAList, scaleBList}},
	}

	// The first three operand groups, and the attributes that give the element types of the first two.
	fragmentNames     = [3]string{"A", "B", "C"}
	multiplicandAttrs = [2]string{"multiplicandAPtxType", "multiplicandBPtxType"}
)

// impliedElement returns the type of the elements in a multiplicand's register. An integer may hold
// any, and implies none.
func impliedElement(t ir.Type) (MMATypes, bool) {
	switch r := registerOf(t); {
	case r == registerF64:
		return MMATypesF64, true
	case r == registerF32:
		return MMATypesTf32, true
	case r == registerF16x2, ir.IsFloat(t, ir.F16):
		return MMATypesF16, true
	}
	if s, ok := t.(*llvm.StructType); ok && len(s.Fields()) > 0 && !ir.Is[*llvm.StructType](s.Fields()[0]) {
		return impliedElement(s.Fields()[0])
	}
	return 0, false
}

// parseOperandList reads a keyword and the operands in square brackets after it.
func parseOperandList(p *asm.Parser, keyword string) []asm.ValueRef {
	p.ExpectKeyword(keyword)
	return p.BracketedRefs(asm.LSquare)
}

func (f mmaForm) parse(p *asm.Parser, s *ir.OpState) {
	var fragments [len(fragmentNames)][]asm.ValueRef
	for i, name := range fragmentNames {
		fragments[i] = parseOperandList(p, name)
	}
	scalars := make([][]asm.ValueRef, 0, 4)
	for _, list := range f.scalars {
		pos, refs := p.Pos(), parseOperandList(p, list.keyword)
		if len(refs) != len(list.widths) {
			p.Errorf(pos, "expected %d operands for '%s' but got %d", len(list.widths), list.keyword, len(refs))
		}
		scalars = append(scalars, refs)
	}
	p.AttrDict(s)
	p.Expect(asm.Colon)
	t := p.FunctionType()
	if len(t.Inputs()) != len(fragments) {
		p.Errorf(p.NamePos(), "expected one type for each operand segment but got %d types", len(t.Inputs()))
	}
	s.Types = append(s.Types, t.Results()...)

	c, segments := p.Context(), make([]int32, 0, 11)
	for i, refs := range fragments {
		p.AddOperandsOfType(s, refs, t.Inputs()[i])
		segments = append(segments, int32(len(refs)))
	}
	for i, refs := range scalars {
		for j, ref := range refs {
			p.AddOperand(s, ref, c.Int(f.scalars[i].widths[j]))
			segments = append(segments, 1)
		}
	}
	s.SetOperandSegments(segments...)
	for i, name := range multiplicandAttrs {
		slot := s.Info.Def.Slot(name)
		if s.Slot(slot) != nil {
			continue
		}
		element, ok := impliedElement(t.Inputs()[i])
		if !ok {
			p.Errorf(p.NamePos(), "attribute %s is not provided explicitly and cannot be inferred", name)
		}
		s.SetSlot(slot, NewMMATypesAttr(c, element))
	}
	if f.kind == KindMmaSpBlockScale {
		s.SetSlot(SlotMmaSpBlockScaleOrderedMetadata, c.Unit())
	}
}

func printOperandList(p *asm.Printer, keyword string, operands ir.Operands) {
	p.Byte(' ')
	p.Text(keyword)
	p.Byte('[')
	p.Operands(operands)
	p.Byte(']')
}

func (f mmaForm) print(p *asm.Printer, op *ir.Operation) {
	var types [len(fragmentNames)]ir.Type
	rest := op.Operands()
	for i, name := range fragmentNames {
		registers := op.OperandGroup(i)
		printOperandList(p, name, registers)
		if f.kind == KindMma {
			p.Byte(' ') // MLIR doubles the space in this form alone.
		}
		types[i], rest = registers.At(0).Type(), rest[len(registers):]
	}
	for _, list := range f.scalars {
		printOperandList(p, list.keyword, rest[:len(list.widths)])
		rest = rest[len(list.widths):]
	}
	elided := append(make([]string, 0, 3), "operandSegmentSizes")
	for i, name := range multiplicandAttrs {
		given, _ := AsMMATypesAttr(op.Attr(name))
		if implied, ok := impliedElement(types[i]); ok && implied == given {
			elided = append(elided, name)
		}
	}
	p.AttrDict(op, elided...)
	p.Text(" : ")
	p.FunctionalType(types[:], []ir.Type{op.Result(0).Type()})
}
