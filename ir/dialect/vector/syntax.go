package vector

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/internal/wellformed"
)

// The attributes that custom forms leave out of their dictionaries.
var (
	contractionElided = []string{"indexing_maps", "iterator_types", "kind"}
	kindElided        = contractionElided[2:]
)

// parseContraction reads {maps, iterators and kind} %lhs, %rhs, %acc : type, type into type.
func parseContraction(p *asm.Parser, s *ir.OpState) {
	start := p.Pos()
	traits, ok := p.Attr().(*ir.DictAttr)
	if !ok {
		p.Errorf(start, "expected a dictionary of indexing maps and iterator types")
	}
	wellformed.AddAttrs(s, traits)
	refs := p.ValueRefs()
	p.AttrDict(s)
	p.Expect(asm.Colon)
	types := p.Types()
	p.ExpectKeyword("into")
	s.Types = append(s.Types, p.Type())
	if len(refs) != 3 || len(types) < 2 {
		p.Errorf(p.NamePos(), "expected three operands and the types of the first two")
	}
	p.AddOperands(s, refs, []ir.Type{types[0], types[1], s.Types[0]}, start)

	written, ok := s.Slot(SlotContractionIteratorTypes).(*ir.ArrayAttr)
	if !ok {
		p.Errorf(start, `expected "iterator_types" array attribute`)
	}
	iterators := make([]ir.Attribute, len(written.Elems()))
	for i, a := range written.Elems() {
		iterators[i] = a
		if name, ok := a.(*ir.StringAttr); ok {
			value, ok := enumIteratorType.Lookup(name.Value())
			if !ok {
				p.Errorf(p.NamePos(), "unexpected iterator_type (%s)", name.Value())
			}
			iterators[i] = IteratorType(value).Attr(p.Context())
		}
	}
	s.SetSlot(SlotContractionIteratorTypes, p.Context().Array(iterators...))
}

func printContraction(p *asm.Printer, op *ir.Operation) {
	c, o := p.Context(), ContractionOp{op}
	names := make([]ir.Attribute, len(o.IteratorTypes()))
	for i, a := range o.IteratorTypes() {
		iterator, _ := AsIteratorTypeAttr(a)
		names[i] = c.Str(iterator.String())
	}
	p.Byte(' ')
	p.Attr(c.Dict(
		ir.NamedAttr{Name: "indexing_maps", Value: o.IndexingMapsAttr()},
		ir.NamedAttr{Name: "iterator_types", Value: c.Array(names...)},
		ir.NamedAttr{Name: "kind", Value: o.Kind().Attr(c)},
	))
	p.Byte(' ')
	p.Operands(op.Operands())
	p.AttrDict(op, contractionElided...)
	p.Text(" : ")
	p.OperandTypes(op.Operands()[:2])
	p.Text(" into ")
	p.ResultTypes(op.Results())
}

func parseOuterProduct(p *asm.Parser, s *ir.OpState) {
	refs := p.ValueRefs()
	p.AttrDict(s)
	lhs := p.ColonType()
	p.Expect(asm.Comma)
	rhs := p.Type()
	switch {
	case len(refs) != 2 && len(refs) != 3:
		p.Errorf(p.NamePos(), "expected 2 or 3 operands")
	case rankOf(lhs) == 0:
		p.Errorf(p.NamePos(), "expected vector type for operand #1")
	}
	result := vectorOf(append(dimsOf(lhs)[:1], dimsOf(rhs)[:min(1, rankOf(rhs))]...), ir.ElemOrSelf(lhs))
	p.AddOperands(s, refs, []ir.Type{lhs, rhs, result}[:len(refs)], p.NamePos())
	s.Types = append(s.Types, result)
}

func printOuterProduct(p *asm.Printer, op *ir.Operation) {
	p.Byte(' ')
	p.Operands(op.Operands())
	if (OuterProductOp{op}).Acc() != nil {
		p.AttrDict(op)
	} else {
		p.AttrDict(op, kindElided...) // there is nothing to combine with
	}
	p.Text(" : ")
	p.OperandTypes(op.Operands()[:2])
}

// parseMask reads %mask, %passthru { operation } : type -> types.
func parseMask(p *asm.Parser, s *ir.OpState) {
	refs := p.ValueRefs()
	if len(refs) != 1 && len(refs) != 2 {
		p.Errorf(p.NamePos(), "expected a mask and at most one passthru operand")
	}
	region := p.Region()
	if body := region.Entry(); body != nil && body.First() != nil && body.First() == body.Last() && KindOf(body.Last()) != KindYield {
		body.Append(p.Builder().Create(&ir.OpState{
			Info: s.Info.Dialect().OpAt(int(KindYield)), Loc: s.Loc, Operands: body.First().Results().Values(),
		}))
	}
	p.EnsureTerminator(s, region)
	s.Regions = append(s.Regions, region)
	p.AttrDict(s)
	p.AddOperand(s, refs[0], p.ColonType())
	if p.Accept(asm.Arrow) {
		s.Types = append(s.Types, p.ResultTypes()...)
	}
	if len(refs) == 2 {
		if len(s.Types) == 0 {
			p.Errorf(p.NamePos(), "expects a result if passthru operand is provided")
		}
		p.AddOperand(s, refs[1], s.Types[0])
	}
}

func printMask(p *asm.Printer, op *ir.Operation) {
	p.Byte(' ')
	p.Operands(op.Operands())
	p.Text(" { ")
	p.OpWithoutResults(op.Region(0).Entry().First())
	p.Text(" }")
	p.AttrDict(op)
	p.Text(" : ")
	p.Type(op.Operand(0).Type())
	if op.NumResults() > 0 {
		p.ArrowTypes(op.Results().Types())
	}
}

// parseFromElements stands in for the format, which does not say that the operands have the type of the elements.
func parseFromElements(p *asm.Parser, s *ir.OpState) {
	refs := p.ValueRefs()
	p.AttrDict(s)
	t := p.ColonType()
	if !ods.IsFixedVector(t) {
		p.Errorf(p.NamePos(), "'dest' must be fixed-length vector of any type values, but got '%s'", t)
	}
	if n := ods.NumElements(t); n != int64(len(refs)) {
		p.Errorf(p.NamePos(), "number of operands and types do not match: got %d operands and %d types", len(refs), n)
	}
	p.AddOperandsOfType(s, refs, ods.Elem(t))
	s.Types = append(s.Types, t)
}

func printFromElements(p *asm.Printer, op *ir.Operation) {
	p.Byte(' ')
	p.Operands(op.Operands())
	p.AttrDict(op)
	p.Text(" : ")
	p.ResultTypes(op.Results())
}
