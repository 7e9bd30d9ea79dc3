package ir

import (
	"math"
	"math/bits"
	"slices"
)

// Dynamic stands for a size, stride or offset that is written "?".
const Dynamic int64 = math.MinInt64

// A ShapedType is a vector, tensor or memref type, or a dialect's equal.
type ShapedType interface {
	Type
	// Elem returns the type of the elements.
	Elem() Type
	// Ranked reports whether the number of dimensions is known.
	Ranked() bool
	// Shape returns the size of each dimension, which must not be changed.
	Shape() []int64
	// WithElem returns the type with the same shape and another element type.
	WithElem(Type) ShapedType
}

// HasStaticShape reports whether every size of t is known.
func HasStaticShape(t ShapedType) bool { return t.Ranked() && !slices.Contains(t.Shape(), Dynamic) }

// NumElements returns the product of a static shape's sizes, or math.MaxInt64 if that is less.
func NumElements(t ShapedType) int64 {
	count := uint64(1)
	for _, size := range t.Shape() {
		high, low := bits.Mul64(count, uint64(size))
		if count = low; high != 0 || low > math.MaxInt64 {
			count = math.MaxInt64
		}
	}
	return int64(count)
}

// ElemOrSelf returns the element type of a shaped type, and any other type as it is.
func ElemOrSelf(t Type) Type {
	if s, ok := t.(ShapedType); ok {
		return s.Elem()
	}
	return t
}

type shapedBase struct {
	TypeBase
	shape    []int64
	elem     Type
	unranked bool
}

// Elem implements [ShapedType].
func (t *shapedBase) Elem() Type { return t.elem }

// Ranked implements [ShapedType].
func (t *shapedBase) Ranked() bool { return !t.unranked }

// Shape implements [ShapedType].
func (t *shapedBase) Shape() []int64 { return t.shape }

// Rank returns the number of dimensions.
func (t *shapedBase) Rank() int { return len(t.shape) }

func (t *shapedBase) set(shape []int64, elem Type, unranked bool) {
	t.shape, t.elem, t.unranked = slices.Clone(shape), elem, unranked
}

// A VectorType is a SIMD value of any rank.
type VectorType struct {
	shapedBase
	scalable []bool
}

// NewVectorType returns a vector type. scalable is nil, or has a flag for each dimension.
func NewVectorType(shape []int64, elem Type, scalable []bool) *VectorType {
	key := make(Key, 0, 64).tag(tagVectorType).Ints(shape).id(elem.ID())
	for i := range shape {
		key = key.Bool(len(scalable) > 0 && scalable[i])
	}
	return Unique(elem.Context(), key, func() *VectorType {
		t := &VectorType{scalable: make([]bool, len(shape))}
		t.set(shape, elem, false)
		copy(t.scalable, scalable)
		return t
	})
}

// ScalableDims says for each dimension whether its size is a multiple that is fixed at run time.
func (t *VectorType) ScalableDims() []bool { return t.scalable }

// Scalable reports whether any dimension is scalable.
func (t *VectorType) Scalable() bool { return slices.Contains(t.scalable, true) }

// WithElem implements [ShapedType].
func (t *VectorType) WithElem(elem Type) ShapedType { return NewVectorType(t.shape, elem, t.scalable) }

// VisitParts implements [Composite].
func (t *VectorType) VisitParts(visit func(Element)) { visit(t.elem) }

// A TensorType is an array value, ranked or not.
type TensorType struct {
	shapedBase
	encoding Attribute
}

// NewTensorType returns a ranked tensor type. The encoding may be nil.
func NewTensorType(shape []int64, elem Type, encoding Attribute) *TensorType {
	return tensorType(shape, elem, encoding, false)
}

// NewUnrankedTensorType returns the type tensor<*xelem>.
func NewUnrankedTensorType(elem Type) *TensorType { return tensorType(nil, elem, nil, true) }

func tensorType(shape []int64, elem Type, encoding Attribute, unranked bool) *TensorType {
	key := make(Key, 0, 64).tag(tagTensorType).Ints(shape).id(elem.ID()).Element(encoding).Bool(unranked)
	return Unique(elem.Context(), key, func() *TensorType {
		t := &TensorType{encoding: encoding}
		t.set(shape, elem, unranked)
		return t
	})
}

// Encoding returns the encoding, or nil.
func (t *TensorType) Encoding() Attribute { return t.encoding }

// WithElem implements [ShapedType].
func (t *TensorType) WithElem(elem Type) ShapedType {
	return tensorType(t.shape, elem, t.encoding, t.unranked)
}

// VisitParts implements [Composite].
func (t *TensorType) VisitParts(visit func(Element)) {
	visit(t.elem)
	visitOptional(t.encoding, visit)
}

// A MemRefType refers to an array in memory, ranked or not.
type MemRefType struct {
	shapedBase
	layout, space Attribute
}

// NewMemRefType returns a ranked memref type. An identity layout and memory space 0 are stored as nil.
func NewMemRefType(shape []int64, elem Type, layout, space Attribute) *MemRefType {
	if m, ok := layout.(interface{ IsIdentity() bool }); ok && m.IsIdentity() {
		layout = nil
	}
	return memRefType(shape, elem, layout, space, false)
}

// NewUnrankedMemRefType returns the type memref<*xelem, space>.
func NewUnrankedMemRefType(elem Type, space Attribute) *MemRefType {
	return memRefType(nil, elem, nil, space, true)
}

func memRefType(shape []int64, elem Type, layout, space Attribute, unranked bool) *MemRefType {
	if n, ok := space.(*IntegerAttr); ok && n.value.IsZero() {
		space = nil
	}
	key := make(Key, 0, 64).tag(tagMemRefType).Ints(shape).id(elem.ID()).Element(layout).Element(space).Bool(unranked)
	return Unique(elem.Context(), key, func() *MemRefType {
		t := &MemRefType{layout: layout, space: space}
		t.set(shape, elem, unranked)
		return t
	})
}

// Layout returns the layout, or nil for the identity.
func (t *MemRefType) Layout() Attribute { return t.layout }

// MemorySpace returns the memory space, or nil for the default.
func (t *MemRefType) MemorySpace() Attribute { return t.space }

// WithElem implements [ShapedType].
func (t *MemRefType) WithElem(elem Type) ShapedType {
	return memRefType(t.shape, elem, t.layout, t.space, t.unranked)
}

// VisitParts implements [Composite].
func (t *MemRefType) VisitParts(visit func(Element)) {
	visit(t.elem)
	visitOptional(t.layout, visit)
	visitOptional(t.space, visit)
}
