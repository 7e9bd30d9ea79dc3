package llvmir

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"unsafe"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// elements returns the nest of arrays and vectors of type t that holds the elements of value, in row-major order.
func (e *Exporter) elements(value ir.ElementsAttr, t *lir.Type) (*lir.Constant, error) {
	elem := value.ShapedType().Elem()
	var data []byte
	switch value := value.(type) {
	case *ir.DenseAttr:
		if data = value.Data(); value.IsSplat() && value.Len() > 0 {
			return e.splat(data, elem, t)
		}
		if value.IsSplat() {
			data = nil // a value for no elements
		}
	case *ir.DenseResourceAttr:
		if data = value.Resource().Data; data == nil {
			return nil, errors.New("resource does not exist")
		}
	case *ir.SparseAttr:
		var err error
		if data, err = e.expandSparse(value); err != nil {
			return nil, err
		}
	default:
		return nil, errors.New("unsupported constant value")
	}
	if !isNumber(elem) {
		return nil, fmt.Errorf("elements of type '%v' have no equal in LLVM IR", elem)
	}
	size, count := ir.StorageSize(elem), countElements(t)
	if size == 0 || len(data)%size != 0 || uint64(len(data)/size) != count {
		return nil, fmt.Errorf("the constant has %d bytes of data, but its type has %d elements of %d bytes",
			len(data), count, size)
	}
	return e.nest(data, elem, t)
}

func isNumber(t ir.Type) bool {
	switch t.(type) {
	case *ir.IntegerType, *ir.IndexType, *ir.FloatType, *ir.ComplexType:
		return true
	}
	return false
}

// countElements returns how many innermost elements a nest of arrays and vectors has. It saturates.
func countElements(t *lir.Type) uint64 {
	count := uint64(1)
	for ; isSequence(t); t = t.Elem() {
		var overflow uint64
		if overflow, count = bits.Mul64(count, t.Len()); overflow != 0 {
			count = math.MaxUint64
		}
	}
	return count
}

// nest converts data, which holds exactly the elements of t.
func (e *Exporter) nest(data []byte, elem ir.Type, t *lir.Type) (*lir.Constant, error) {
	switch {
	case !isSequence(t):
		return e.element(data, elem, t)
	case t.IsScalable():
		return nil, errors.New("a scalable vector constant must be a splat")
	case len(data) == 0:
		return e.ctx.Zero(t), nil
	case sameEncoding(elem, t.Elem()):
		return e.ctx.Data(t, unsafe.String(unsafe.SliceData(data), len(data))), nil
	}
	parts := make([]*lir.Constant, t.Len())
	size := len(data) / len(parts)
	for i := range parts {
		var err error
		if parts[i], err = e.nest(data[i*size:][:size], elem, t.Elem()); err != nil {
			return nil, err
		}
	}
	return e.ctx.Aggregate(t, parts), nil
}

// sameEncoding reports whether the bytes of numbers of type from serve as they are for elements of type t.
func sameEncoding(from ir.Type, t *lir.Type) bool {
	if _, isComplex := from.(*ir.ComplexType); isComplex || lir.DataSize(t) == 0 || ir.BitWidth(from) != t.Width() {
		return false
	}
	return t.Kind() == lir.IntKind || ir.IsFloat(from, t.Format())
}

// element converts the bytes of one number. A complex one becomes a struct of two fields.
func (e *Exporter) element(data []byte, elem ir.Type, t *lir.Type) (*lir.Constant, error) {
	pair, isComplex := elem.(*ir.ComplexType)
	if !isComplex {
		return e.number(num.FromBytes(ir.BitWidth(elem), data), elem, t)
	}
	if t.Kind() != lir.StructKind || t.Len() != 2 {
		return nil, mismatch(t)
	}
	re, reErr := e.element(data[:len(data)/2], pair.Elem(), t.At(0))
	im, imErr := e.element(data[len(data)/2:], pair.Elem(), t.At(1))
	if err := cmp.Or(reErr, imErr); err != nil {
		return nil, err
	}
	return e.ctx.Aggregate(t, []*lir.Constant{re, im}), nil
}

// splat returns the constant of type t whose every innermost element is the number in data.
func (e *Exporter) splat(data []byte, elem ir.Type, t *lir.Type) (*lir.Constant, error) {
	if !isSequence(t) {
		return e.element(data, elem, t)
	}
	part, err := e.splat(data, elem, t.Elem())
	if err != nil {
		return nil, err
	}
	if !part.IsZero() && !t.IsScalable() && countElements(t) > uint64(e.limits.Of(ir.LimitSplatElements)) {
		return nil, e.limits.Exceeded(ir.LimitSplatElements)
	}
	return e.ctx.Splat(t, part), nil
}

// expandSparse returns the bytes of all the elements of a sparse constant.
func (e *Exporter) expandSparse(value *ir.SparseAttr) ([]byte, error) {
	values, ok := value.Values().(*ir.DenseAttr)
	if !ok {
		return nil, errors.New("unsupported constant value")
	}
	size, shape := ir.StorageSize(value.ShapedType().Elem()), value.ShapedType().Shape()
	if words := max(1, (size+7)/8); value.Len() < 0 || value.Len() > e.limits.Of(ir.LimitSplatElements)/int64(words) {
		return nil, e.limits.Exceeded(ir.LimitSplatElements)
	}
	data := make([]byte, int(value.Len())*size)
	count := int(values.Len())
	if value.Indices().IsSplat() {
		count = min(count, 1)
	}
	// Of several values for one place, the first holds.
	for i := count - 1; i >= 0; i-- {
		place := 0
		for dim, length := range shape {
			place = place*int(length) + int(value.Indices().Bits(i*len(shape)+dim).Int64())
		}
		stored := values.Data()
		if !values.IsSplat() {
			stored = stored[i*size:]
		}
		copy(data[place*size:][:size], stored)
	}
	return data, nil
}
