package asm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// An inference gives a field the types that the format does not spell. Exactly one of its sources is set.
type inference struct {
	field    int
	relation *ir.TypeRelation
	build    func(*ir.Context) ir.Type
}

// fieldOf returns the field of the parse for an operand or result group.
func (f *opFormat) fieldOf(field ir.Field) int {
	if field.Kind == ir.ResultField {
		return f.resultField(int(field.Index))
	}
	return int(field.Index)
}

// valueFields lists the operand and result groups, in the order of their fields.
func (f *opFormat) valueFields() (fields []ir.Field, groups []ir.ValueDef) {
	for i := range f.def.Operands {
		fields = append(fields, ir.Field{Kind: ir.OperandField, Index: uint8(i)})
	}
	for i := range f.def.Results {
		fields = append(fields, ir.Field{Kind: ir.ResultField, Index: uint8(i)})
	}
	return fields, slices.Concat(f.def.Operands, f.def.Results)
}

// relations returns those of the definition, and those that its traits imply.
func (c *formatCompiler) relations(fields []ir.Field) []ir.TypeRelation {
	relations := slices.Clone(c.def.Relations)
	switch {
	case c.def.Traits&ir.SameOperandsAndResultType != 0:
	case c.def.Traits&ir.SameTypeOperands != 0:
		fields = fields[:len(c.def.Operands)]
	default:
		return relations
	}
	for _, from := range fields {
		for _, to := range fields {
			relations = append(relations, ir.TypeRelation{From: from, To: to})
		}
	}
	return relations
}

// planInference orders the steps that find every type which the format leaves out.
func (c *formatCompiler) planInference() {
	fields, groups := c.valueFields()
	open := func(i int) bool {
		if fields[i].Kind == ir.OperandField {
			return !c.typed[i] && !c.allOperandTypes
		}
		return !c.typed[i] && !c.allResultTypes
	}
	add := func(step inference) { c.inferences, c.typed[step.field] = append(c.inferences, step), true }
	for i, g := range groups {
		if open(i) && g.Type != nil && g.Type.Build != nil && (g.Arity == ir.Single || fields[i].Kind == ir.OperandField) {
			add(inference{field: i, build: g.Type.Build})
		}
	}
	relations := c.relations(fields)
	for steps := -1; steps < len(c.inferences); {
		steps = len(c.inferences)
		for i := range relations {
			r := &relations[i]
			if r.To.Kind != ir.AttrField && open(c.fieldOf(r.To)) && (r.From.Kind == ir.AttrField || !open(c.fieldOf(r.From))) {
				add(inference{field: c.fieldOf(r.To), relation: r})
			}
		}
	}
	for i, g := range groups {
		switch {
		case !open(i):
		case fields[i].Kind == ir.ResultField && c.info.InferResultTypes != nil:
			c.inferResults = true
		default:
			c.failf("does not give the type of $%s", g.Name)
		}
	}
}

// infer carries out the planned steps on what was parsed.
func (f *opFormat) infer(p *Parser, frame *opFrame) {
	for i := range f.inferences {
		step := &f.inferences[i]
		target := &frame.fields[step.field]
		if step.build != nil {
			target.inferred = step.build(p.ctx)
			continue
		}
		r := step.relation
		switch from := f.typeOf(frame, r.From); {
		case from == nil:
		case r.Expand != nil:
			target.types = r.Expand(from)
		case r.Transform != nil:
			target.inferred = r.Transform(from)
		default:
			target.inferred = from
		}
	}
}

// typeOf returns the first type of a field, or nil.
func (f *opFormat) typeOf(frame *opFrame, field ir.Field) ir.Type {
	if field.Kind == ir.AttrField {
		if a, ok := frame.state.Slot(int(field.Index)).(ir.TypedAttr); ok {
			return a.Type()
		}
		return nil
	}
	parsed, i := &frame.fields[f.fieldOf(field)], 0
	switch {
	case field.Kind == ir.OperandField && f.allOperandTypes:
		parsed, i = &frame.fields[f.allOperandsField()], int(field.Index)
	case field.Kind == ir.ResultField && f.allResultTypes:
		parsed, i = &frame.fields[f.allResultsField()], int(field.Index)
	}
	if i < len(parsed.types) {
		return parsed.types[i]
	}
	return parsed.inferred
}

// addValues resolves the operands and sets the result types, from what was parsed and inferred.
func (f *opFormat) addValues(p *Parser, frame *opFrame) {
	f.infer(p, frame)
	f.addOperands(p, frame)
	s := &frame.state
	switch {
	case f.inferResults:
		p.Check(frame.namePos, s.Info.InferResultTypes(s))
		return
	case f.allResultTypes:
		s.Types = append(s.Types, frame.fields[f.allResultsField()].types...)
		return
	}
	sizes := make([]int32, 0, 8)
	for i := range f.def.Results {
		parsed, before := &frame.fields[f.resultField(i)], len(s.Types)
		if s.Types = append(s.Types, parsed.types...); parsed.inferred != nil {
			s.Types = append(s.Types, parsed.inferred)
		}
		if len(s.Types) == before && f.def.Results[i].Arity == ir.Single {
			f.failInference(p, &f.def.Results[i])
		}
		sizes = append(sizes, int32(len(s.Types)-before))
	}
	if slot := int(f.def.ResultSegments) - 1; slot >= 0 {
		s.SetSlot(slot, p.ctx.I32Array(sizes...))
	}
}

func (f *opFormat) failInference(p *Parser, group *ir.ValueDef) {
	p.Errorf(p.NamePos(), "'%s' op the type of '%s' does not follow from the types given", f.def.Name, group.Name)
}

func (f *opFormat) addOperands(p *Parser, frame *opFrame) {
	s, groups, whole := &frame.state, f.def.Operands, &frame.fields[f.allOperandsField()]
	if !f.allOperands {
		f.setSegments(p, frame)
	}
	if f.allOperandTypes {
		if !f.allOperands {
			base := len(p.refStack)
			for i := range groups {
				p.refStack = append(p.refStack, frame.fields[i].refs...)
			}
			whole.refs, whole.pos = p.refsSince(base), frame.namePos
		}
		p.AddOperands(s, whole.refs, whole.types, whole.pos)
		return
	}
	if f.allOperands {
		base := len(p.typeStack)
		for i := range groups {
			if parsed := &frame.fields[i]; parsed.inferred != nil {
				p.typeStack = append(p.typeStack, parsed.inferred)
			} else {
				p.typeStack = append(p.typeStack, parsed.types...)
			}
		}
		p.AddOperands(s, whole.refs, p.typesSince(base), whole.pos)
		return
	}
	for i := range groups {
		switch parsed := &frame.fields[i]; {
		case parsed.inferred != nil:
			p.AddOperandsOfType(s, parsed.refs, parsed.inferred)
		case len(parsed.types) == 0 && groups[i].Arity == ir.Single:
			f.failInference(p, &groups[i])
		default:
			p.AddOperands(s, parsed.refs, parsed.types, max(parsed.pos, frame.namePos))
		}
	}
}

func (f *opFormat) setSegments(p *Parser, frame *opFrame) {
	sizes := make([]int32, 0, 8)
	for i := range f.def.Operands {
		if g := &f.def.Operands[i]; g.Arity == ir.Nested {
			frame.state.SetSlot(int(g.SizesSlot), p.ctx.I32Array(frame.fields[i].sizes...))
		}
		sizes = append(sizes, int32(len(frame.fields[i].refs)))
	}
	if f.def.OperandSegments != 0 {
		frame.state.SetOperandSegments(sizes...)
	}
}
