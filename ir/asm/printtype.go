package asm

import "github.com/goir-dev/goir/ir"

// Types writes types with commas between them.
func (p *Printer) Types(types []ir.Type) {
	for i, t := range types {
		p.comma(i)
		p.Type(t)
	}
}

// FunctionalType writes (inputs) -> results.
func (p *Printer) FunctionalType(inputs, results []ir.Type) {
	p.Byte('(')
	p.Types(inputs)
	p.Byte(')')
	p.ArrowTypes(results)
}

// ArrowTypes writes " -> " and the types, in parentheses unless there is one that is no function type.
func (p *Printer) ArrowTypes(types []ir.Type) {
	if len(types) == 1 && !ir.Is[*ir.FunctionType](types[0]) {
		p.Text(" -> ")
		p.Type(types[0])
		return
	}
	p.Text(" -> (")
	p.Types(types)
	p.Byte(')')
}

func (p *Printer) spellType(t ir.Type, form elementForm) {
	switch t := t.(type) {
	case *ir.IntegerType:
		p.Text([...]string{ir.Signless: "i", ir.Signed: "si", ir.Unsigned: "ui"}[t.Signedness()])
		p.Int(int64(t.Width()))
	case *ir.FloatType:
		p.Text(t.Format().String())
	case *ir.IndexType:
		p.Text("index")
	case *ir.NoneType:
		p.Text("none")
	case *ir.FunctionType:
		p.FunctionalType(t.Inputs(), t.Results())
	case *ir.ComplexType:
		p.Text("complex<")
		p.Type(t.Elem())
		p.Byte('>')
	case *ir.TupleType:
		p.Text("tuple<")
		p.Types(t.Types())
		p.Byte('>')
	case *ir.VectorType:
		p.shapedType("vector<", t, t.ScalableDims(), showType)
	case *ir.TensorType:
		p.shapedType("tensor<", t, nil, showType, t.Encoding())
	case *ir.MemRefType:
		p.shapedType("memref<", t, nil, hideDefaultType, t.Layout(), t.MemorySpace())
	case ir.DialectElement:
		p.dialectElement('!', t, form)
	default:
		p.Text("<<UNKNOWN TYPE>>")
	}
}

// shapedType writes the shape, the element type, and those of attrs that are not nil.
func (p *Printer) shapedType(opening string, t ir.ShapedType, scalable []bool, form elementForm, attrs ...ir.Attribute) {
	p.Text(opening)
	if !t.Ranked() {
		p.Text("*x")
	}
	for i, size := range t.Shape() {
		if len(scalable) > 0 && scalable[i] {
			p.Byte('[')
			p.Int(size)
			p.Byte(']')
		} else {
			p.dimension(size)
		}
		p.Byte('x')
	}
	p.Type(t.Elem())
	for _, a := range attrs {
		if a != nil {
			p.Text(", ")
			p.attrAs(a, form)
		}
	}
	p.Byte('>')
}

func (p *Printer) dimension(size int64) {
	if size == ir.Dynamic {
		p.Byte('?')
	} else {
		p.Int(size)
	}
}
