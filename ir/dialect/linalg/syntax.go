package linalg

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

const segmentSizes = "operandSegmentSizes"

// parseTypedOperands reads %a, %b : t, u, which may be empty, and returns how many operands it added.
func parseTypedOperands(p *asm.Parser, s *ir.OpState) int32 {
	pos, refs := p.Pos(), slices.Clone(p.ValueRefs())
	var types []ir.Type
	if p.Accept(asm.Colon) {
		types = p.Types()
	}
	p.AddOperands(s, refs, types, pos)
	return int32(len(refs))
}

func printTypedOperands(p *asm.Printer, operands ir.Operands) {
	p.Operands(operands)
	p.Text(" : ")
	p.OperandTypes(operands)
}

// parseInsAndOuts reads <{properties}> {attributes} ins(...) outs(...), all of which are optional, and returns the inits.
func parseInsAndOuts(p *asm.Parser, s *ir.OpState) []*ir.Value {
	pos := p.Pos()
	if p.Accept(asm.Less) {
		for _, a := range p.Dict().Entries() {
			if s.Info.Def.Slot(a.Name) < 0 {
				p.Errorf(pos, "'%s' has no property '%s'", s.Info.Name(), a.Name)
			}
			s.SetAttr(a.Name, a.Value)
		}
		p.Expect(asm.Greater)
	}
	p.AttrDict(s)
	var sizes [2]int32
	for i, word := range [...]string{"ins", "outs"} {
		if p.AcceptKeyword(word) {
			p.Expect(asm.LParen)
			sizes[i] = parseTypedOperands(p, s)
			p.Expect(asm.RParen)
		}
	}
	if s.Info.Def.OperandSegments != 0 {
		s.SetOperandSegments(sizes[:]...)
	}
	return s.Operands[sizes[0]:]
}

func printInsAndOuts(p *asm.Printer, op *ir.Operation) {
	for i, word := range [...]string{" ins(", " outs("} {
		if group := op.OperandGroup(i); len(group) > 0 {
			p.Text(word)
			printTypedOperands(p, group)
			p.Byte(')')
		}
	}
}

func parseResults(p *asm.Parser, s *ir.OpState) {
	if p.Accept(asm.Arrow) {
		s.Types = append(s.Types, p.ResultTypes()...)
	}
}

func printResults(p *asm.Printer, op *ir.Operation) {
	if op.NumResults() > 0 {
		p.ArrowTypes(op.Results().Types())
	}
}

func parseYield(p *asm.Parser, s *ir.OpState) {
	pos, refs := p.Pos(), slices.Clone(p.ValueRefs())
	p.AttrDict(s)
	if len(refs) > 0 {
		p.Expect(asm.Colon)
		p.AddOperands(s, refs, p.Types(), pos)
	}
}

func printYield(p *asm.Printer, op *ir.Operation) {
	if op.NumOperands() == 0 {
		p.AttrDict(op)
		return
	}
	p.Byte(' ')
	p.Operands(op.Operands())
	p.AttrDict(op)
	p.Text(" : ")
	p.OperandTypes(op.Operands())
}

func argName(op *ir.Operation, arg *ir.Value) string {
	switch {
	case arg.Index() < len(op.OperandGroup(0)):
		return "in"
	case KindOf(op) == KindGeneric:
		return "out"
	}
	return "init"
}

func parseGeneric(p *asm.Parser, s *ir.OpState) {
	c, pos := p.Context(), p.Pos()
	traits, ok := p.Attr().(*ir.DictAttr)
	if !ok {
		p.Errorf(pos, "expected a dictionary of attributes")
	}
	for _, a := range traits.Entries() {
		s.SetAttr(a.Name, a.Value)
	}
	written, ok := s.Slot(SlotGenericIteratorTypes).(*ir.ArrayAttr)
	if !ok {
		p.Errorf(pos, `expected "iterator_types" array attribute`)
	}
	iterators := slices.Clone(written.Elems())
	for i, a := range iterators {
		if name, ok := a.(*ir.StringAttr); ok {
			t, known := enumIteratorType.Lookup(name.Value())
			if !known {
				p.Errorf(p.Pos(), "unexpected iterator_type (%s)", name.Value())
			}
			iterators[i] = IteratorType(t).Attr(c)
		}
	}
	s.SetSlot(SlotGenericIteratorTypes, c.Array(iterators...))
	parseInsAndOuts(p, s)
	if p.AcceptKeyword("attrs") {
		p.Expect(asm.Equal)
		p.AttrDict(s)
	}
	s.Regions = append(s.Regions, p.Region())
	parseResults(p, s)
}

func printGeneric(p *asm.Printer, op *ir.Operation) {
	c, generic := p.Context(), GenericOp{op}
	iterators := slices.Clone(generic.IteratorTypes())
	for i, a := range iterators {
		iterators[i] = c.Str(IteratorType(ir.EnumValue(a)).String())
	}
	traits := slices.DeleteFunc([]ir.NamedAttr{
		{Name: "doc", Value: generic.DocAttr()},
		{Name: "indexing_maps", Value: generic.IndexingMapsAttr()},
		{Name: "iterator_types", Value: c.Array(iterators...)},
		{Name: "library_call", Value: generic.LibraryCallAttr()},
	}, func(a ir.NamedAttr) bool { return a.Value == nil })
	p.Byte(' ')
	p.Attr(c.Dict(traits...))
	printInsAndOuts(p, op)
	if op.Discardable().Len() > 0 {
		p.Text(" attrs = ")
		p.AttrDict(op, "doc", "indexing_maps", "iterator_types", "library_call", segmentSizes)
	}
	p.Byte(' ')
	p.Region(op.Region(0), 0)
	printResults(p, op)
}

func parseNamed(p *asm.Parser, s *ir.OpState) {
	c, k := p.Context(), Kind(s.Info.Index())
	if k == KindElementwise {
		p.ExpectKeyword("kind")
		p.Expect(asm.Equal)
		s.SetSlot(SlotElementwiseKind, p.Attr())
	}
	mapsSlot := s.Info.Def.Slot("indexing_maps")
	if mapsSlot >= 0 && p.AcceptKeyword("indexing_maps") {
		p.Expect(asm.Equal)
		s.SetSlot(mapsSlot, p.Attr())
	} else if k == KindContract {
		p.Errorf(p.Pos(), "expected 'indexing_maps' attribute")
	}
	pos := p.Pos()
	inits := parseInsAndOuts(p, s)
	p.AttrDict(s)
	parseResults(p, s)
	// The body and the maps follow from the attributes, so these cannot wait for the verifier.
	for slot, a := range s.Slots {
		if def := &s.Info.Def.Attrs[slot]; a != nil && !def.Constraint.Match(a) {
			p.Errorf(pos, "attribute '%s' failed to satisfy constraint: %s", def.Name, def.Constraint.Summary)
		}
	}
	if len(s.Operands) != impliedOperands(s) {
		pos = p.Pos()
	}
	body, err := impliedBody(p.Builder(), s, ir.Location{})
	p.Check(pos, err)
	s.Regions = append(s.Regions, body)
	switch nest := nestOf(k); {
	case mapsSlot < 0 && nest.loops != "":
		s.Attrs = slices.DeleteFunc(s.Attrs, func(a ir.NamedAttr) bool { return a.Name == memoizedMaps })
		s.SetAttr(memoizedMaps, mapsAttr(c, nest.maps(c, slotNamed(s, "strides"), slotNamed(s, "dilations"))))
	case mapsSlot < 0 || s.Slot(mapsSlot) != nil:
	case k != KindElementwise:
		s.SetSlot(mapsSlot, s.Info.Default(mapsSlot))
	case len(inits) > 0:
		s.SetSlot(mapsSlot, identityMaps(c, len(s.Operands), len(shapeOf(inits[0]))))
	}
}

func slotNamed(s *ir.OpState, name string) ir.Attribute {
	if slot := s.Info.Def.Slot(name); slot >= 0 {
		return s.Slot(slot)
	}
	return nil
}

func printNamed(p *asm.Printer, op *ir.Operation) {
	elided := []string{segmentSizes, memoizedMaps}
	if slot := op.Info().Def.Slot("indexing_maps"); slot >= 0 {
		usual := op.Info().Default(slot)
		if elided = append(elided, "indexing_maps"); KindOf(op) == KindElementwise {
			p.Text(" kind=")
			p.Attr(op.Slot(SlotElementwiseKind))
			elided = append(elided, "kind")
			usual = identityMaps(p.Context(), op.NumOperands(), len(Structured{op}.Iterators()))
		}
		if maps := op.Slot(slot); maps != nil && maps != usual {
			p.Text(" indexing_maps = ")
			p.Attr(maps)
		}
	}
	p.AttrDict(op, elided...)
	printInsAndOuts(p, op)
	printResults(p, op)
}
