package ir

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/goir-dev/goir/internal/num"
)

// An ElementsAttr is a constant of a statically shaped type.
type ElementsAttr interface {
	TypedAttr
	// ShapedType returns the constant's type.
	ShapedType() ShapedType
}

type elementsBase struct {
	AttrBase
	typ ShapedType
}

// Type implements [TypedAttr].
func (a *elementsBase) Type() Type { return a.typ }

// ShapedType implements [ElementsAttr].
func (a *elementsBase) ShapedType() ShapedType { return a.typ }

// Len returns the number of elements that the type has.
func (a *elementsBase) Len() int64 { return NumElements(a.typ) }

// VisitParts implements [Composite].
func (a *elementsBase) VisitParts(visit func(Element)) { visit(a.typ) }

// StorageSize returns the bytes that one integer, index, float or complex element takes in dense data: its width rounded
// up, so a whole byte for i1, and twice that for a complex number.
func StorageSize(elem Type) int {
	if c, ok := elem.(*ComplexType); ok {
		return 2 * StorageSize(c.elem)
	}
	return (BitWidth(elem) + 7) / 8
}

// scalars is little-endian data that holds numbers of one type.
type scalars struct {
	data string
	elem Type
}

func (s scalars) bits(i int) Int {
	width := BitWidth(s.elem)
	size := (width + 7) / 8
	return num.FromBytes(width, readOnlyBytes(s.data[i*size:(i+1)*size]))
}

func (s scalars) float(i int) Float { return num.FloatFromBits(s.elem.(*FloatType).format, s.bits(i)) }

func (s scalars) attr(i int) TypedAttr {
	if t, ok := s.elem.(*FloatType); ok {
		return t.ctx.FloatAttr(s.float(i))
	}
	return NewIntegerBits(s.elem, s.bits(i))
}

func readOnlyBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// A DenseAttr holds every element of a shaped constant of numbers, or one that stands for all.
type DenseAttr struct {
	elementsBase
	scalars scalars
	splat   bool
}

// NewDense returns the constant whose elements are in data, each in StorageSize little-endian bytes. The data holds all
// the elements or, for a splat, one. It is not retained.
func NewDense(t ShapedType, data []byte) *DenseAttr {
	size := StorageSize(t.Elem())
	splat := len(data) >= size && string(data[size:]) == string(data[:len(data)-size]) && (size > 0 || NumElements(t) > 0)
	if splat {
		data = data[:size]
	}
	key := append(make(Key, 0, 128).tag(tagDense).id(t.ID()), data...)
	return uniqueSharingKey(t.Context(), key, func(key string) *DenseAttr {
		a := &DenseAttr{scalars: scalars{key[len(key)-len(data):], t.Elem()}, splat: splat}
		if c, ok := t.Elem().(*ComplexType); ok {
			a.scalars.elem = c.elem
		}
		a.typ = t
		return a
	})
}

// NewDenseFromAttrs returns the constant with the given integer or float attributes as its elements: all, or one.
func NewDenseFromAttrs(t ShapedType, elems ...Attribute) *DenseAttr {
	var data []byte
	for _, e := range elems {
		if f, ok := e.(*FloatAttr); ok {
			data = f.value.Bits().AppendBytes(data)
		} else {
			data = e.(*IntegerAttr).value.AppendBytes(data)
		}
	}
	return NewDense(t, data)
}

// IsSplat reports whether one stored element stands for all.
func (a *DenseAttr) IsSplat() bool { return a.splat }

// Data returns the stored bytes, which must not be changed.
func (a *DenseAttr) Data() []byte { return readOnlyBytes(a.scalars.data) }

// position maps a scalar's number to its place in the data.
func (a *DenseAttr) position(i int) int {
	switch {
	case !a.splat:
		return i
	case a.scalars.elem != a.typ.Elem():
		return i & 1
	}
	return 0
}

// Bits returns the bits of scalar i. A complex element counts as two scalars.
func (a *DenseAttr) Bits(i int) Int { return a.scalars.bits(a.position(i)) }

// Float returns scalar i of a constant of floats.
func (a *DenseAttr) Float(i int) Float { return a.scalars.float(a.position(i)) }

// At returns scalar i as an integer or float attribute.
func (a *DenseAttr) At(i int) TypedAttr { return a.scalars.attr(a.position(i)) }

// A DenseStringsAttr is a shaped constant whose elements are strings.
type DenseStringsAttr struct {
	elementsBase
	values []string
}

// NewDenseStrings returns the constant with the given elements: all, or one.
func NewDenseStrings(t ShapedType, values []string) *DenseStringsAttr {
	if len(values) > 1 && slices.Equal(values[1:], values[:len(values)-1]) {
		values = values[:1]
	}
	key := make(Key, 0, 128).tag(tagDenseStrings).id(t.ID())
	for _, v := range values {
		key = key.Text(v)
	}
	return Unique(t.Context(), key, func() *DenseStringsAttr {
		a := new(DenseStringsAttr)
		a.typ = t
		for _, v := range values {
			a.values = append(a.values, strings.Clone(v))
		}
		return a
	})
}

// IsSplat reports whether one stored element stands for all.
func (a *DenseStringsAttr) IsSplat() bool { return len(a.values) == 1 }

// Values returns the stored elements, which must not be changed.
func (a *DenseStringsAttr) Values() []string { return a.values }

// A SparseAttr is a shaped constant that lists its elements that are not zero.
type SparseAttr struct {
	elementsBase
	indices *DenseAttr
	values  ElementsAttr
}

// NewSparse returns a sparse constant. indices has a row of i64 coordinates for each of the values.
func NewSparse(t ShapedType, indices *DenseAttr, values ElementsAttr) *SparseAttr {
	key := make(Key, 0, 16).tag(tagSparse).id(t.ID()).id(indices.ID()).id(values.ID())
	return Unique(t.Context(), key, func() *SparseAttr {
		a := &SparseAttr{indices: indices, values: values}
		a.typ = t
		return a
	})
}

// Indices returns the coordinates of the listed elements.
func (a *SparseAttr) Indices() *DenseAttr { return a.indices }

// Values returns the listed elements: a [DenseAttr] or a [DenseStringsAttr].
func (a *SparseAttr) Values() ElementsAttr { return a.values }

// A DenseArrayAttr is a flat list of integers or floats, as array<i32: 1, 2>. A nil one reads as empty.
type DenseArrayAttr struct {
	AttrBase
	scalars scalars
	size    int
	sums    atomic.Pointer[[]int] // the running totals from 0, once a long array has served as sizes of segments
}

// segment returns the bounds of part i of a list that is cut into parts of the sizes in a.
func (a *DenseArrayAttr) segment(i int) (start, end int) {
	const worthATable = 8
	if i < worthATable {
		for j := range i {
			start += int(a.Int64(j))
		}
		return start, start + int(a.Int64(i))
	}
	if a.sums.Load() == nil {
		sums := make([]int, a.Len()+1)
		for j := range a.Len() {
			sums[j+1] = sums[j] + int(a.Int64(j))
		}
		a.sums.Store(&sums)
	}
	sums := *a.sums.Load()
	return sums[i], sums[i+1]
}

// NewDenseArray returns the array whose elements are in data, as for [NewDense].
func NewDenseArray(elem Type, data []byte) *DenseArrayAttr {
	key := append(make(Key, 0, 128).tag(tagDenseArray).id(elem.ID()), data...)
	return uniqueSharingKey(elem.Context(), key, func(key string) *DenseArrayAttr {
		return &DenseArrayAttr{scalars: scalars{key[len(key)-len(data):], elem}, size: max(1, StorageSize(elem))}
	})
}

// I32Array returns an array<i32>.
func (c *Context) I32Array(values ...int32) *DenseArrayAttr {
	data := make([]byte, 0, 64)
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, uint32(v))
	}
	return NewDenseArray(c.Int(32), data)
}

// I64Array returns an array<i64>.
func (c *Context) I64Array(values ...int64) *DenseArrayAttr {
	data := make([]byte, 0, 64)
	for _, v := range values {
		data = binary.LittleEndian.AppendUint64(data, uint64(v))
	}
	return NewDenseArray(c.Int(64), data)
}

// Elem returns the type of the elements.
func (a *DenseArrayAttr) Elem() Type { return a.scalars.elem }

// Len returns the number of elements.
func (a *DenseArrayAttr) Len() int {
	if a == nil {
		return 0
	}
	return len(a.scalars.data) / a.size
}

// Data returns the stored bytes, which must not be changed.
func (a *DenseArrayAttr) Data() []byte { return readOnlyBytes(a.scalars.data) }

// Bits returns the bits of element i.
func (a *DenseArrayAttr) Bits(i int) Int { return a.scalars.bits(i) }

// Float returns element i of an array of floats.
func (a *DenseArrayAttr) Float(i int) Float { return a.scalars.float(i) }

// Int64 returns element i of an array of integers, sign-extended.
func (a *DenseArrayAttr) Int64(i int) int64 {
	switch a.size {
	case 4:
		return int64(int32(binary.LittleEndian.Uint32(a.Data()[4*i:])))
	case 8:
		return int64(binary.LittleEndian.Uint64(a.Data()[8*i:]))
	}
	return a.Bits(i).Int64()
}

// Int64s returns a copy of the elements of an array of integers.
func (a *DenseArrayAttr) Int64s() []int64 {
	values := make([]int64, a.Len())
	for i := range values {
		values[i] = a.Int64(i)
	}
	return values
}
