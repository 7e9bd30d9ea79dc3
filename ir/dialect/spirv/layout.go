package spirv

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/goir-dev/goir/ir"
)

// A layout is a type with the offsets and strides of Vulkan's buffers, and its size and alignment in bytes.
type layout struct {
	typ         ir.Type
	size, align uint64
	// endless says that the type ends in a runtime array, and so has no size.
	endless bool
}

// layouts holds the layouts that have been worked out. The recursion is as deep as the parser lets literal types nest.
type layouts map[ir.Type]layout

func (known layouts) of(t ir.Type) (layout, error) {
	if l, ok := known[t]; ok {
		return l, nil
	}
	l, err := known.compute(t)
	if err == nil && l.size > math.MaxUint32 {
		err = fmt.Errorf("'%s' takes more than 4 GiB", t)
	}
	if err == nil {
		known[t] = l
	}
	return l, err
}

func (known layouts) compute(t ir.Type) (layout, error) {
	switch t := t.(type) {
	case *ir.IntegerType, *ir.FloatType:
		size := uint64(scalarWidth(t)+7) / 8
		return layout{typ: t, size: size, align: size}, nil
	case *ir.VectorType:
		l, err := known.of(t.Elem())
		n := uint64(ir.NumElements(t))
		return layout{typ: t, size: l.size * n, align: l.align * min(n+n%2, 4)}, err
	case *MatrixType:
		l, err := known.of(t.Elem())
		return layout{typ: t, size: l.size * uint64(t.Rows()*t.columns), align: l.align}, err
	case *ArrayType:
		l, err := known.sized(t.elem)
		if err != nil {
			return l, err
		}
		return layout{typ: NewArrayType(l.typ, t.length, uint32(l.size)), size: l.size * uint64(t.length), align: l.align}, nil
	case *RuntimeArrayType:
		l, err := known.sized(t.elem)
		if err != nil {
			return l, err
		}
		return layout{typ: NewRuntimeArrayType(l.typ, uint32(l.size)), align: l.align, endless: true}, nil
	case *StructType:
		if t.name != "" {
			return layout{}, fmt.Errorf("the identified structure '%s' cannot be given offsets", t.name)
		}
		return known.ofStruct(t)
	}
	return layout{}, fmt.Errorf("'%s' has no layout in a buffer", t)
}

func (known layouts) sized(t ir.Type) (layout, error) {
	l, err := known.of(t)
	if l.endless {
		err = errors.New("a runtime array can only be last in a buffer")
	}
	return l, err
}

func (known layouts) ofStruct(t *StructType) (layout, error) {
	body, whole := t.Body().clone(), layout{align: 1}
	// As in MLIR: the serializer makes a block of any buffer that has offsets.
	body.Decorations = slices.DeleteFunc(body.Decorations, func(d StructDecoration) bool { return d.Decoration == DecorationBlock })
	body.Offsets = make([]uint32, len(body.Members))
	for i, member := range body.Members {
		layOut := known.sized
		if i == len(body.Members)-1 {
			layOut = known.of
		}
		l, err := layOut(member)
		if err != nil {
			return l, err
		}
		offset := roundUp(whole.size, l.align)
		body.Members[i], body.Offsets[i] = l.typ, uint32(offset)
		whole.size, whole.align, whole.endless = offset+l.size, max(whole.align, l.align), l.endless
	}
	whole.typ, whole.size = NewStructType(t.Context(), body), roundUp(whole.size, whole.align)
	return whole, nil
}

func roundUp(n, multiple uint64) uint64 { return (n + multiple - 1) / multiple * multiple }
