package llvmir

import (
	"math"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// maxFlattened bounds the bytes that nested aggregates are spelled out to: with shared parts, a small input describes any
// number of them.
const maxFlattened = 1 << 27

// constantAttr returns an integer, a float, or a vector or array of them as an attribute, and nil for other constants.
func (im *Importer) constantAttr(k *lir.Constant) ir.Attribute {
	t := k.Type()
	switch k.Kind() {
	case lir.ConstInt:
		return ir.NewIntegerBits(im.Type(t), k.Int())
	case lir.ConstFloat:
		if isBuiltinScalar(t) {
			return im.ctx.FloatAttr(k.Float())
		}
	case lir.ConstData:
		if t.Kind() == lir.ArrayKind && t.Elem().IsInt(8) {
			return im.ctx.Str(k.Data())
		}
		return ir.NewDense(im.shapeOf(t), []byte(k.Data()))
	case lir.ConstZero:
		if shape := im.shapeOf(t); shape != nil {
			return ir.NewDense(shape, make([]byte, ir.StorageSize(shape.Elem())))
		}
	case lir.ConstAggregate:
		shape := im.shapeOf(t)
		if shape == nil || ir.NumElements(shape) > int64(maxFlattened/ir.StorageSize(shape.Elem())) {
			return nil
		}
		if im.bytes = im.bytes[:0]; im.flatten(k) {
			return ir.NewDense(shape, im.bytes)
		}
	}
	return nil
}

func isBuiltinScalar(t *lir.Type) bool {
	return t.Kind() == lir.IntKind || t.Kind() == lir.FloatKind && t.Format() != num.PPCF128
}

// shapeOf returns the tensor type for nested arrays of numbers, the vector type if the innermost is a vector, or nil.
func (im *Importer) shapeOf(t *lir.Type) ir.ShapedType {
	shape, count, vector := make([]int64, 0, 8), uint64(1), false
	for ; t.Kind() == lir.ArrayKind || t.Kind() == lir.VectorKind; t = t.Elem() {
		if t.IsScalable() || t.Len() > math.MaxInt64/max(count, 1) || im.tooDeep(len(shape)) {
			return nil
		}
		shape, count, vector = append(shape, int64(t.Len())), count*t.Len(), t.Kind() == lir.VectorKind
	}
	switch {
	case len(shape) == 0 || !isBuiltinScalar(t) || vector && count == 0:
		return nil
	case vector:
		return ir.NewVectorType(shape, im.Type(t), nil)
	}
	return ir.NewTensorType(shape, im.Type(t), nil)
}

// flatten appends the numbers in k to im.bytes. It reports false for any other part, a nested zeroinitializer included.
func (im *Importer) flatten(k *lir.Constant) bool {
	switch k.Kind() {
	case lir.ConstInt, lir.ConstFloat:
		im.bytes = k.Int().AppendBytes(im.bytes)
	case lir.ConstData:
		im.bytes = append(im.bytes, k.Data()...)
	case lir.ConstAggregate:
		for _, element := range k.Operands() {
			if !im.flatten(element) {
				return false
			}
		}
	default:
		return false
	}
	return true
}
