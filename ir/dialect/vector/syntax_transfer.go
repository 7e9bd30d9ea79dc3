package vector

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/internal/transferop"
)

func parseTransferRead(p *asm.Parser, s *ir.OpState) {
	base, indices := p.ValueRef(), p.BracketedRefs(asm.LSquare)
	p.Expect(asm.Comma)
	padding := p.ValueRef()
	tail := parseTransferTail(p, s, 0)
	p.AddOperand(s, base, tail.base)
	p.AddOperandsOfType(s, indices, p.Context().Index())
	p.AddOperand(s, padding, tail.base.Elem())
	p.AddOperandsOfType(s, tail.mask, tail.maskType)
	s.SetOperandSegments(1, int32(len(indices)), 1, int32(len(tail.mask)))
	s.Types = append(s.Types, tail.vector)
}

func parseTransferWrite(p *asm.Parser, s *ir.OpState) {
	value := p.ValueRef()
	p.Expect(asm.Comma)
	base, indices := p.ValueRef(), p.BracketedRefs(asm.LSquare)
	tail := parseTransferTail(p, s, 1)
	p.AddOperand(s, value, tail.vector)
	p.AddOperand(s, base, tail.base)
	p.AddOperandsOfType(s, indices, p.Context().Index())
	p.AddOperandsOfType(s, tail.mask, tail.maskType)
	s.SetOperandSegments(1, 1, int32(len(indices)), int32(len(tail.mask)))
	if isRankedTensor(tail.base) {
		s.Types = append(s.Types, tail.base)
	}
}

// A transferTail is what reads and writes spell alike: the optional mask, the attributes and the two types.
type transferTail struct {
	mask     []asm.ValueRef
	maskType ir.Type
	base     ir.ShapedType
	vector   *ir.VectorType
}

// parseTransferTail reads a transferTail in which the base's type has the place baseAt, and fills in the default attributes.
func parseTransferTail(p *asm.Parser, s *ir.OpState, baseAt int) (tail transferTail) {
	if p.Accept(asm.Comma) {
		tail.mask = []asm.ValueRef{p.ValueRef()}
	}
	p.AttrDict(s)
	pos := p.Pos()
	p.Expect(asm.Colon)
	types := p.Types()
	switch {
	case len(types) != 2:
		p.Errorf(pos, "requires two types")
	case !isArray(types[baseAt]):
		p.Errorf(pos, "requires memref or ranked tensor type")
	case asVector(types[1-baseAt]) == nil:
		p.Errorf(pos, "requires vector type")
	}
	tail.base, tail.vector = types[baseAt].(ir.ShapedType), asVector(types[1-baseAt])
	if s.Slot(slotPermutation) == nil {
		m := defaultPermutation(tail.base, tail.vector)
		if m == nil {
			p.Errorf(pos, "expected a custom permutation_map when rank(source) != rank(destination)")
		}
		s.SetSlot(slotPermutation, m)
	}
	m, ok := s.Slot(slotPermutation).(*ir.AffineMap)
	if !ok {
		p.Errorf(pos, "expected permutation_map to be an affine map")
	}
	if s.Slot(slotInBounds) == nil {
		s.SetSlot(slotInBounds, p.Context().Array(transferop.InBoundsAttrs(p.Context(), make([]bool, len(m.Results())))...))
	}
	if tail.mask != nil {
		if asVector(tail.base.Elem()) != nil {
			p.Errorf(tail.mask[0].Pos(), "does not support masks with vector element type")
		}
		if len(m.Results()) != tail.vector.Rank() {
			p.Errorf(pos, "expected the same rank for the vector and the results of the permutation map")
		}
		tail.maskType = transferMask(tail.vector, m)
	}
	return tail
}

func printTransferRead(p *asm.Printer, op *ir.Operation) {
	t := asTransfer(op)
	p.Byte(' ')
	printAddress(p, t)
	p.Text(", ")
	p.Value(TransferReadOp{op}.Padding())
	printTransferTail(p, t, t.Base(), t.Vector())
}

func printTransferWrite(p *asm.Printer, op *ir.Operation) {
	t := asTransfer(op)
	p.Byte(' ')
	p.Value(t.Vector())
	p.Text(", ")
	printAddress(p, t)
	printTransferTail(p, t, t.Vector(), t.Base())
}

func printAddress(p *asm.Printer, t transfer) {
	p.Value(t.Base())
	p.Byte('[')
	p.Operands(t.Indices())
	p.Byte(']')
}

// transferElided lists the attributes that may have their default values, around one that is never written.
var transferElided = []string{"permutation_map", "operandSegmentSizes", "in_bounds"}

func printTransferTail(p *asm.Printer, t transfer, first, second *ir.Value) {
	if mask := t.Mask(); mask != nil {
		p.Text(", ")
		p.Value(mask)
	}
	elided := transferElided
	if slices.Contains(t.InBounds(), true) {
		elided = elided[:2]
	}
	if !isMinorIdentity(t.Permutation()) {
		elided = elided[1:]
	}
	p.AttrDict(t.Op, elided...)
	p.Text(" : ")
	p.Type(first.Type())
	p.Text(", ")
	p.Type(second.Type())
}
