package ir

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/goir-dev/goir/internal/num"
)

func (c *Context) initCommonElements() {
	for i := range c.floats {
		c.floats[i] = &FloatType{format: FloatFormat(i)}
		c.adopt(c.floats[i])
	}
	c.index, c.unit = new(IndexType), new(UnitAttr)
	c.adopt(c.index)
	c.adopt(c.unit)
	for i := range c.bools {
		c.bools[i] = NewInteger(c.Int(1), int64(i))
	}
}

// Signedness says how an integer type is to be read.
type Signedness uint8

// The kinds of integer type: iN, siN and uiN.
const (
	Signless Signedness = iota
	Signed
	Unsigned
)

// MaxIntegerWidth is the width of the widest integer type.
const MaxIntegerWidth = 1<<24 - 1

// An IntegerType is an integer of a fixed width.
type IntegerType struct {
	TypeBase
	width      int
	signedness Signedness
	small      atomic.Pointer[smallConstants]
}

// Int returns the signless integer type of a width.
func (c *Context) Int(width int) *IntegerType {
	if width >= len(c.smallIntegers) {
		return c.Integer(width, Signless)
	}
	t := c.smallIntegers[width].Load()
	if t == nil {
		t = c.Integer(width, Signless)
		c.smallIntegers[width].Store(t)
	}
	return t
}

// Integer returns an integer type.
func (c *Context) Integer(width int, signedness Signedness) *IntegerType {
	key := make(Key, 0, 16).tag(tagIntegerType).Int(int64(width)).Int(int64(signedness))
	return Unique(c, key, func() *IntegerType { return &IntegerType{width: width, signedness: signedness} })
}

// Width returns the number of bits.
func (t *IntegerType) Width() int { return t.width }

// Signedness returns how the bits are to be read.
func (t *IntegerType) Signedness() Signedness { return t.signedness }

// IsSignlessInt reports whether t is the signless integer type of a width.
func IsSignlessInt(t Type, width int) bool {
	i, ok := t.(*IntegerType)
	return ok && i.width == width && i.signedness == Signless
}

// Is reports whether an element, which may be nil, is a T, as in Is[*FloatType](t).
func Is[T any, E Element](e E) bool {
	// Were e an Element, the caller would have to look up a table of methods to make a Type or an Attribute into one.
	_, ok := any(e).(T)
	return ok
}

// A FloatFormat is a binary floating-point format.
type FloatFormat = num.Format

// The floating-point formats, named as their types are.
const (
	F16           = num.F16
	BF16          = num.BF16
	TF32          = num.TF32
	F32           = num.F32
	F64           = num.F64
	F80           = num.F80
	F128          = num.F128
	F8E5M2        = num.F8E5M2
	F8E4M3        = num.F8E4M3
	F8E4M3FN      = num.F8E4M3FN
	F8E5M2FNUZ    = num.F8E5M2FNUZ
	F8E4M3FNUZ    = num.F8E4M3FNUZ
	F8E4M3B11FNUZ = num.F8E4M3B11FNUZ
	F8E3M4        = num.F8E3M4
	F8E8M0FNU     = num.F8E8M0FNU
	F6E2M3FN      = num.F6E2M3FN
	F6E3M2FN      = num.F6E3M2FN
	F4E2M1FN      = num.F4E2M1FN
)

// A FloatType is a floating-point type.
type FloatType struct {
	TypeBase
	format FloatFormat
}

// Float returns the type of a format.
func (c *Context) Float(format FloatFormat) *FloatType { return c.floats[format] }

// Format returns the type's format.
func (t *FloatType) Format() FloatFormat { return t.format }

// Width returns the number of bits.
func (t *FloatType) Width() int { return t.format.Width() }

// IsFloat reports whether t is the type of a format.
func IsFloat(t Type, format FloatFormat) bool {
	f, ok := t.(*FloatType)
	return ok && f.format == format
}

// IndexType is the integer of the target's natural size. Its constants have 64 bits.
type IndexType struct{ TypeBase }

// Index returns the index type.
func (c *Context) Index() *IndexType { return c.index }

// BitWidth returns the width of an integer or float type, 64 for index, and 0 for any other type.
func BitWidth(t Type) int {
	switch t := t.(type) {
	case *IntegerType:
		return t.width
	case *FloatType:
		return t.Width()
	case *IndexType:
		return 64
	}
	return 0
}

// NoneType is the type with no values.
type NoneType struct{ TypeBase }

// None returns the none type.
func (c *Context) None() *NoneType {
	return Unique(c, make(Key, 0, 1).tag(tagNoneType), func() *NoneType { return new(NoneType) })
}

// A ComplexType is a pair of integers or floats.
type ComplexType struct {
	TypeBase
	elem Type
}

// NewComplexType returns the complex type over elem.
func NewComplexType(elem Type) *ComplexType {
	key := make(Key, 0, 8).tag(tagComplexType).id(elem.ID())
	return Unique(elem.Context(), key, func() *ComplexType { return &ComplexType{elem: elem} })
}

// Elem returns the type of each part.
func (t *ComplexType) Elem() Type { return t.elem }

// VisitParts implements [Composite].
func (t *ComplexType) VisitParts(visit func(Element)) { visit(t.elem) }

// A TupleType is a fixed list of types.
type TupleType struct {
	TypeBase
	types []Type
}

// Tuple returns a tuple type.
func (c *Context) Tuple(types ...Type) *TupleType {
	key := make(Key, 0, 64).tag(tagTupleType).Types(types)
	return Unique(c, key, func() *TupleType { return &TupleType{types: slices.Clone(types)} })
}

// Types returns the members, which must not be changed.
func (t *TupleType) Types() []Type { return t.types }

// VisitParts implements [Composite].
func (t *TupleType) VisitParts(visit func(Element)) { visitAll(t.types, visit) }

// A Signature is the type of a function: a [FunctionType], or a dialect's own.
type Signature interface {
	Type
	// Inputs returns the types of the arguments, which must not be changed.
	Inputs() []Type
	// Results returns the types of the results, which must not be changed.
	Results() []Type
}

// A FunctionType maps inputs to results.
type FunctionType struct {
	TypeBase
	inputs, results []Type
}

// Function returns a function type.
func (c *Context) Function(inputs, results []Type) *FunctionType {
	key := make(Key, 0, 64).tag(tagFunctionType).Types(inputs).Types(results)
	return Unique(c, key, func() *FunctionType {
		return &FunctionType{inputs: slices.Clone(inputs), results: slices.Clone(results)}
	})
}

// Inputs implements [Signature].
func (t *FunctionType) Inputs() []Type { return t.inputs }

// Results implements [Signature].
func (t *FunctionType) Results() []Type { return t.results }

// VisitParts implements [Composite].
func (t *FunctionType) VisitParts(visit func(Element)) {
	visitAll(t.inputs, visit)
	visitAll(t.results, visit)
}

// An OpaqueType is a type of an unregistered dialect, kept as text.
type OpaqueType struct {
	TypeBase
	dialect, text string
}

// OpaqueType returns the type !dialect<text>.
func (c *Context) OpaqueType(dialect, text string) *OpaqueType {
	key := make(Key, 0, 64).tag(tagOpaqueType).Text(dialect).Text(text)
	return Unique(c, key, func() *OpaqueType { return &OpaqueType{dialect: strings.Clone(dialect), text: strings.Clone(text)} })
}

// DialectName implements [DialectElement].
func (t *OpaqueType) DialectName() string { return t.dialect }

// Text returns what follows the dialect's name.
func (t *OpaqueType) Text() string { return t.text }
