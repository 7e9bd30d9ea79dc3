package bytecode

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/wellformed"
)

func (f *file) builtinType(c *cursor) ir.Type {
	switch code := c.uint(); code {
	case codeIntegerType:
		v := c.uint()
		return f.ctx.Integer(int(c.atMost(v>>2, ir.MaxIntegerWidth)), ir.Signedness(c.atMost(v&3, uint64(ir.Unsigned))))
	case codeIndexType:
		return f.ctx.Index()
	case codeNoneType:
		return f.ctx.None()
	case codeFunctionType:
		return f.ctx.Function(list(c, f.typ), list(c, f.typ))
	case codeTupleType:
		return f.ctx.Tuple(list(c, f.typ)...)
	case codeComplexType:
		return ir.NewComplexType(f.elemType(c, wellformed.ComplexElem))
	case codeVectorType, codeScalableVectorType:
		return f.vectorType(c, code == codeScalableVectorType)
	case codeTensorType, codeTensorTypeWithEncoding:
		encoding := f.attrIf(c, code == codeTensorTypeWithEncoding)
		return ir.NewTensorType(list(c, dimension), f.elemType(c, wellformed.TensorElem), encoding)
	case codeUnrankedTensorType:
		return ir.NewUnrankedTensorType(f.elemType(c, wellformed.TensorElem))
	case codeMemRefType, codeMemRefTypeWithSpace:
		space := f.attrIf(c, code == codeMemRefTypeWithSpace)
		shape, elem, layout := list(c, dimension), f.elemType(c, wellformed.MemRefElem), f.attr(c)
		c.check(wellformed.MemRef(len(shape), layout, space))
		return ir.NewMemRefType(shape, elem, layout, space)
	case codeUnrankedMemRefType, codeUnrankedMemRefTypeWithSpace:
		space := f.attrIf(c, code == codeUnrankedMemRefTypeWithSpace)
		c.check(wellformed.MemRef(0, nil, space))
		return ir.NewUnrankedMemRefType(f.elemType(c, wellformed.MemRefElem), space)
	default: // The code was checked with its shape.
		return f.ctx.Float(codedFloats[code-codeBF16])
	}
}

func (f *file) attrIf(c *cursor, present bool) ir.Attribute {
	if present {
		return f.attr(c)
	}
	return nil
}

func (f *file) elemType(c *cursor, rule func(ir.Type) error) ir.Type {
	t := f.typ(c)
	c.check(rule(t))
	return t
}

func dimension(c *cursor) int64 {
	size := c.int()
	if size < 0 && size != ir.Dynamic {
		c.failf("a dimension has the size %d", size)
	}
	return size
}

func (f *file) vectorType(c *cursor, hasFlags bool) ir.Type {
	var scalable []bool
	if hasFlags {
		scalable = list(c, (*cursor).bool)
	}
	shape, elem := list(c, dimension), f.typ(c)
	if hasFlags && len(scalable) != len(shape) {
		c.failf("a vector of rank %d says of %d dimensions whether they are scalable", len(shape), len(scalable))
	}
	c.check(wellformed.Vector(shape, elem))
	return ir.NewVectorType(shape, elem, scalable)
}
