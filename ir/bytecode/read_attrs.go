package bytecode

import (
	"encoding/binary"
	"slices"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/wellformed"
)

func (f *file) builtinAttr(c *cursor, number int) ir.Attribute {
	switch code := c.uint(); code {
	case codeArray:
		return f.ctx.Array(list(c, f.attr)...)
	case codeDict:
		return f.dict(c)
	case codeString:
		return f.ctx.Str(f.string(c))
	case codeTypedString:
		return f.ctx.TypedStr(f.string(c), f.typ(c))
	case codeFlatSymbolRef:
		return f.ctx.SymbolRef(f.name(c))
	case codeSymbolRef:
		return f.ctx.SymbolRef(f.name(c), list(c, f.flatSymbol)...)
	case codeTypeAttr:
		return ir.NewTypeAttr(f.typ(c))
	case codeUnit:
		return f.ctx.Unit()
	case codeInteger:
		t := f.typ(c)
		if !ir.Is[*ir.IndexType](t) {
			expect[*ir.IntegerType](c, t, "an integer or index type")
		}
		return ir.NewIntegerBits(t, f.bits(c, ir.BitWidth(t)))
	case codeFloat:
		t := expect[*ir.FloatType](c, f.typ(c), "a float type")
		return f.ctx.FloatAttr(num.FloatFromBits(t.Format(), f.bits(c, t.Width())))
	case codeDistinct:
		return f.scope.Distinct(uint64(number), f.attr(c))
	case codeDenseResource:
		t := expect[ir.ShapedType](c, f.typ(c), "a shaped type")
		return ir.NewDenseResource(t, f.resources[c.index(len(f.resources), "resource")])
	case codeDenseArray:
		return f.denseArray(c)
	case codeDense:
		return f.dense(c)
	case codeDenseStrings:
		return f.denseStrings(c)
	case codeSparse:
		return f.sparse(c)
	default:
		return f.builtinLocation(c, code)
	}
}

func (f *file) builtinLocation(c *cursor, code uint64) *ir.LocationAttr {
	switch code {
	case codeFileLoc:
		return f.filePosition(c)
	case codeFileRangeLoc:
		return f.fileRange(c)
	case codeCallSiteLoc:
		return f.ctx.CallSiteLoc(f.location(c), f.location(c))
	case codeNameLoc:
		return f.ctx.NameLoc(f.name(c), f.location(c))
	case codeFusedLoc, codeFusedLocWithMetadata:
		parts := list(c, f.location)
		return f.ctx.FusedLoc(f.attrIf(c, code == codeFusedLocWithMetadata), parts...)
	default: // The code was checked with its shape.
		return f.ctx.UnknownLoc()
	}
}

func (f *file) filePosition(c *cursor) *ir.LocationAttr {
	return f.ctx.FileLoc(f.name(c), c.uint32(), c.uint32())
}

// fileRange reads a range as up to four numbers: a line, a column, and either the last column or the last line and column.
func (f *file) fileRange(c *cursor) *ir.LocationAttr {
	name := f.name(c)
	var n [4]uint32
	count := c.atMost(c.uint(), uint64(len(n)))
	for i := range count {
		n[i] = c.uint32()
	}
	switch {
	case count < 3:
		n[2], n[3] = n[0], n[1]
	case count == 3:
		n[2], n[3] = n[0], n[2]
	}
	return f.ctx.FileRangeLoc(ir.FileRange{File: name, Line: n[0], Column: n[1], EndLine: n[2], EndColumn: n[3]})
}

func (f *file) dict(c *cursor) *ir.DictAttr {
	entries := list(c, func(c *cursor) ir.NamedAttr { return ir.NamedAttr{Name: f.name(c), Value: f.attr(c)} })
	dict := f.ctx.Dict(entries...)
	if dict.Len() != len(entries) || dict.Get("") != nil {
		c.failf("a dictionary has an empty or a repeated name")
	}
	return dict
}

func (f *file) flatSymbol(c *cursor) string {
	ref, _ := f.attr(c).(*ir.SymbolRefAttr)
	if ref == nil || !ref.IsFlat() {
		c.failf("expected a flat symbol reference")
	}
	return ref.Root()
}

// bits reads an integer of a known width: a byte, a word, or a list of words without the leading zero ones.
func (f *file) bits(c *cursor, width int) ir.Int {
	switch {
	case width <= 8:
		return num.FromUint64(width, uint64(c.byte()))
	case width <= 64:
		return num.FromInt64(width, c.int())
	}
	c.check(f.ctx.Limits.Check(ir.LimitIntegerWidth, int64(width)))
	data := make([]byte, (width+63)/64*8)
	for i := range c.atMost(c.uint(), uint64(len(data)/8)) {
		binary.LittleEndian.PutUint64(data[8*i:], uint64(c.int()))
	}
	return num.FromBytes(width, data[:(width+7)/8])
}

func (f *file) denseArray(c *cursor) ir.Attribute {
	elem, count, data := f.elemType(c, wellformed.DenseArrayElem), c.uint(), c.blob()
	if count > uint64(len(data)) || count*uint64(ir.StorageSize(elem)) != uint64(len(data)) {
		c.failf("a dense array of %d elements of type '%s' cannot have %d bytes", count, elem, len(data))
	}
	if ir.BitWidth(elem) == 1 && slices.ContainsFunc(data, func(b byte) bool { return b > 1 }) {
		c.failf("a dense array of booleans holds another number")
	}
	return ir.NewDenseArray(elem, data)
}

// constantType reads the type of a shaped constant, and reports whether its elements are numbers.
func (f *file) constantType(c *cursor) (t ir.ShapedType, numbers bool) {
	t = expect[ir.ShapedType](c, f.typ(c), "a shaped type")
	if !ir.HasStaticShape(t) {
		c.failf("the type of a constant must have a static shape")
	}
	return t, wellformed.IsNumber(t.Elem()) || ir.Is[*ir.ComplexType](t.Elem())
}

func (f *file) dense(c *cursor) ir.Attribute {
	t, numbers := f.constantType(c)
	if !numbers {
		c.failf("the elements of a constant of raw data must be numbers")
	}
	if elem, ok := t.Elem().(*ir.IntegerType); ok {
		c.check(f.ctx.Limits.Check(ir.LimitIntegerWidth, int64(elem.Width())))
	}
	data := c.blob()
	a := wellformed.RawDense(t, data)
	if a == nil {
		c.failf("a constant of type '%s' cannot have %d bytes", t, len(data))
	}
	return a
}

func (f *file) denseStrings(c *cursor) ir.Attribute {
	t, numbers := f.constantType(c)
	if numbers {
		c.failf("a constant of type '%s' cannot hold strings", t)
	}
	count := uint64(1)
	if splat := c.uint() != 0; !splat {
		count = uint64(ir.NumElements(t))
	}
	values := make([]string, c.fitting(count))
	for i := range values {
		values[i] = f.string(c)
	}
	return ir.NewDenseStrings(t, values)
}

func (f *file) sparse(c *cursor) ir.Attribute {
	t, _ := f.constantType(c)
	indices, values := expect[*ir.DenseAttr](c, f.attr(c), "dense indices"), f.attr(c)
	if !ir.Is[*ir.DenseStringsAttr](values) {
		expect[*ir.DenseAttr](c, values, "dense values")
	}
	valueType := values.(ir.ElementsAttr).ShapedType()
	if !ir.Is[*ir.IntegerType](indices.ShapedType().Elem()) || valueType.Elem() != t.Elem() {
		c.failf("a sparse constant needs integer indices, and values of its own element type")
	}
	c.check(wellformed.Sparse(t.Shape(), indices, valueType.Shape()))
	return ir.NewSparse(t, indices, values.(ir.ElementsAttr))
}
