package asm

import (
	"github.com/goir-dev/goir/ir"
)

// print writes what follows the name in the custom form of op, which must be valid.
func (f *opFormat) print(p *Printer, op *ir.Operation) { f.printAll(p, op, f.elements) }

func (f *opFormat) printAll(p *Printer, op *ir.Operation, elements []element) {
	for i := range elements {
		e := &elements[i]
		if e.space && (e.kind != attrElement || f.hasText(op, e)) {
			p.Byte(' ')
		}
		switch e.kind {
		case literalElement, spacingElement:
			p.Text(e.printed)
		case newlineElement:
			p.Newline()
		case attrElement:
			if f.hasText(op, e) {
				f.printAttr(p, op.Slot(e.index), e)
			}
		case operandElement:
			printLists(p, op, e, p.Operands)
		case typeElement:
			printTypes(p, op, e)
		case functionalTypeElement:
			if inputs, results := &e.children[0], &e.children[1]; inputs.index == all && results.index == all {
				p.OpType(op)
			} else {
				p.FunctionalType(typesOf(op, inputs), typesOf(op, results))
			}
		case regionElement:
			f.printRegions(p, listFrom(op.Regions(), e))
		case successorElement:
			printSuccessors(p, op, e)
		case attrDictElement:
			f.printAttrDict(p, op, e.keyword)
		case propDictElement:
			f.printPropDict(p, op)
		case customElement:
			f.printCustom(p, op, e)
		case groupElement:
			if f.present(op, e.anchor) != e.inverted {
				f.printAll(p, op, e.children)
			} else {
				f.printAll(p, op, e.otherwise)
			}
		case clausesElement:
			for j := range e.children {
				if f.present(op, &e.children[j]) {
					f.printAll(p, op, e.children[j].children)
				}
			}
		}
	}
}

// differsFromDefault reports whether a slot holds something that has to be written.
func differsFromDefault(op *ir.Operation, slot int) bool {
	a := op.Slot(slot)
	return a != nil && a != op.Info().Default(slot)
}

func (f *opFormat) hasText(op *ir.Operation, e *element) bool {
	if f.def.Attrs[e.index].Keyword != "" {
		return differsFromDefault(op, e.index)
	}
	return !e.implied && op.Slot(e.index) != nil
}

// present reports whether op has anything for an anchor or a clause to show.
func (f *opFormat) present(op *ir.Operation, e *element) bool {
	switch e.kind {
	case attrElement:
		return differsFromDefault(op, e.index)
	case operandElement, typeElement:
		if e.result {
			return len(resultsOf(op, e)) > 0
		}
		if e.arity == ir.Nested {
			return numLists(op, e) > 0
		}
		return len(operandsOf(op, e)) > 0
	case regionElement:
		regions := listFrom(op.Regions(), e)
		return len(regions) > 0 && (e.arity == ir.Variadic || !regions[0].Empty())
	case successorElement:
		return op.NumSuccessors() > e.index
	}
	for i := range e.children {
		if !e.children[i].ref && f.present(op, &e.children[i]) {
			return true
		}
	}
	return false
}

func operandsOf(op *ir.Operation, e *element) ir.Operands {
	if e.index == all {
		return op.Operands()
	}
	return op.OperandGroup(e.index)
}

func resultsOf(op *ir.Operation, e *element) ir.Results {
	if e.index == all {
		return op.Results()
	}
	return op.ResultGroup(e.index)
}

func typesOf(op *ir.Operation, e *element) []ir.Type {
	if e.result {
		return resultsOf(op, e).Types()
	}
	return operandsOf(op, e).Types()
}

func listFrom[T any](list []T, e *element) []T {
	if e.arity == ir.Single {
		return list[e.index : e.index+1]
	}
	return list[e.index:]
}

func numLists(op *ir.Operation, e *element) int {
	sizes, _ := op.Slot(int(op.Info().Def.Operands[e.index].SizesSlot)).(*ir.DenseArrayAttr)
	return sizes.Len()
}

// printLists writes an operand group, each list of a nested one in parentheses.
func printLists(p *Printer, op *ir.Operation, e *element, write func(ir.Operands)) {
	if e.arity != ir.Nested {
		write(operandsOf(op, e))
		return
	}
	for i := range numLists(op, e) {
		if i > 0 {
			p.Text(", ")
		}
		p.Byte('(')
		write(op.NestedOperands(e.index, i))
		p.Byte(')')
	}
}

func printTypes(p *Printer, op *ir.Operation, e *element) {
	switch {
	case e.constraint != nil && e.result:
		p.Stripped(resultsOf(op, e).At(0).Type())
	case e.constraint != nil:
		p.Stripped(operandsOf(op, e).At(0).Type())
	case e.result:
		p.ResultTypes(resultsOf(op, e))
	default:
		printLists(p, op, e, p.OperandTypes)
	}
}

func (f *opFormat) printAttr(p *Printer, a ir.Attribute, e *element) {
	def := &f.def.Attrs[e.index]
	switch c := constraintOf(def); {
	case def.Keyword != "":
		p.Text(def.Keyword)
		p.Byte('<')
		p.Text(c.Enum.Text(ir.EnumValue(a)))
		p.Byte('>')
	case c.Enum != nil && def.Native:
		p.Text(c.Enum.Text(ir.EnumValue(a)))
	case c.Enum != nil:
		p.Text(c.Enum.Spelling(ir.EnumValue(a)))
	case c.Kind == ir.SymbolNameKind:
		p.SymbolName(a.(*ir.StringAttr).Value())
	case c.Kind == ir.RecordKind && c.Record != nil && !e.qualified:
		p.Stripped(a)
	case c.Kind == ir.DenseArrayKind && c.ValueType != nil && !e.qualified:
		p.DenseArrayBody(a.(*ir.DenseArrayAttr))
	case c.ValueType != nil:
		p.AttrWithoutType(a)
	default:
		p.Attr(a)
	}
}

func (f *opFormat) printRegions(p *Printer, regions []*ir.Region) {
	for i, r := range regions {
		if i > 0 {
			p.Text(", ")
		}
		var flags RegionFlags
		if f.def.ImplicitTerminator != "" && !r.Empty() && saysNothing(r.Entry().Last()) {
			flags = HideTerminators
		}
		p.Region(r, flags)
	}
}

func saysNothing(terminator *ir.Operation) bool {
	return terminator != nil && terminator.NumOperands()+terminator.NumResults()+len(terminator.AppendAttrs(nil)) == 0
}

func printSuccessors(p *Printer, op *ir.Operation, e *element) {
	for i := e.index; i < op.NumSuccessors() && (i == e.index || e.arity == ir.Variadic); i++ {
		if i > e.index {
			p.Text(", ")
		}
		p.Successor(op.Successor(i))
	}
}

// unspelled appends the inherent attributes that the format has no element for and that differ from their defaults.
func (f *opFormat) unspelled(dst []ir.NamedAttr, op *ir.Operation) []ir.NamedAttr {
	for slot, a := range op.PresentSlots() {
		if slot < len(f.def.Attrs) && !f.spelled[slot] && a != op.Info().Default(slot) {
			dst = append(dst, ir.NamedAttr{Name: f.def.Attrs[slot].Name, Value: a})
		}
	}
	return dst
}

// attrDict returns what attr-dict shows, or nil.
func (f *opFormat) attrDict(op *ir.Operation) *ir.DictAttr {
	if f.hasPropDict {
		return op.Discardable()
	}
	entries := f.unspelled(make([]ir.NamedAttr, 0, 8), op)
	if len(entries) == 0 {
		return op.Discardable()
	}
	return op.Context().Dict(append(entries, op.Discardable().Entries()...)...)
}

func (f *opFormat) printAttrDict(p *Printer, op *ir.Operation, keyword bool) {
	base, discardable := len(p.dictionary), op.Discardable()
	if !f.hasPropDict {
		p.dictionary = f.unspelled(p.dictionary, op)
	}
	if len(p.dictionary) == base && discardable == nil {
		return
	}
	if keyword {
		p.Text(" attributes")
	}
	if p.Byte(' '); len(p.dictionary) == base {
		p.Attr(discardable)
		return
	}
	p.dictionary = append(p.dictionary, discardable.Entries()...)
	p.popDictionary(base)
}

func (f *opFormat) printPropDict(p *Printer, op *ir.Operation) {
	if entries := f.unspelled(nil, op); len(entries) > 0 {
		p.Text(" <")
		p.Attr(op.Context().Dict(entries...))
		p.Byte('>')
	}
}

func (f *opFormat) printCustom(p *Printer, op *ir.Operation, e *element) {
	base := len(p.args)
	p.args = append(p.args, make([]Arg, len(e.children))...)
	args := p.args[base:]
	for i := range e.children {
		switch child, arg := &e.children[i], &args[i]; child.kind {
		case literalElement:
			arg.Attr = op.Context().Str(child.text)
		case attrElement:
			arg.Attr = op.Slot(child.index)
		case attrDictElement:
			if dict := f.attrDict(op); dict != nil {
				arg.Attr = dict
			}
		case operandElement:
			arg.Operands = operandsOf(op, child)
			for j := 0; child.arity == ir.Nested && j < numLists(op, child); j++ {
				arg.Sizes = append(arg.Sizes, int32(len(op.NestedOperands(child.index, j))))
			}
		case typeElement:
			arg.Types = typesOf(op, child)
		case regionElement:
			arg.Regions = listFrom(op.Regions(), child)
		case successorElement:
			arg.Successors = listFrom(op.Successors(), child)
		}
	}
	e.directive.Print(p, op, args)
	p.args = p.args[:base]
}
