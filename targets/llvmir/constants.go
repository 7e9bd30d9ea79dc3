package llvmir

import (
	"errors"
	"fmt"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// Constant returns the constant of type t that an attribute stands for.
func (e *Exporter) Constant(value ir.Attribute, t *lir.Type) (*lir.Constant, error) {
	if known := e.constants.get(value.ID()); known != nil && known.Type() == t {
		return known, nil
	}
	if err := e.tooDeep(); err != nil {
		return nil, err
	}
	e.depth++
	converted, err := e.convertConstant(value, t)
	e.depth--
	if array, ok := value.(*ir.ArrayAttr); ok && err == nil {
		err = e.measure(array)
	}
	if err != nil {
		return nil, err
	}
	if converted.Type() != t {
		return nil, mismatch(t)
	}
	e.constants.set(value.ID(), converted)
	return converted, nil
}

func mismatch(t *lir.Type) error {
	return fmt.Errorf("the value of a constant does not suit its type '%s'", lltext.TypeString(t))
}

func (e *Exporter) convertConstant(value ir.Attribute, t *lir.Type) (*lir.Constant, error) {
	if _, isZero := llvm.AsZeroAttr(value); isZero {
		return e.ctx.Zero(t), nil
	}
	if _, isUndef := llvm.AsUndefAttr(value); isUndef {
		return e.ctx.Undef(t), nil
	}
	if _, isPoison := llvm.AsPoisonAttr(value); isPoison {
		return e.ctx.Poison(t), nil
	}
	if list, ok := value.(*ir.ArrayAttr); ok {
		return e.aggregate(list.Elems(), t)
	}
	if t.Kind() == lir.StructKind {
		return nil, errors.New("expected an array attribute for a struct constant")
	}
	switch value := value.(type) {
	case *ir.IntegerAttr:
		return e.number(value.Value(), value.Type(), t)
	case *ir.FloatAttr:
		return e.number(value.Value().Bits(), value.Type(), t)
	case *ir.StringAttr:
		return e.ctx.Bytes(value.Value()), nil
	case *ir.SymbolRefAttr:
		g, err := e.resolve(value)
		if err != nil {
			return nil, err
		}
		return g.Addr(), nil
	case ir.ElementsAttr:
		return e.elements(value, t)
	}
	return nil, errors.New("unsupported constant value")
}

// number returns the constant of type t for the bits of a number of type from. An integer is resized, since an index has
// no fixed width. A float may become an integer of its width, since LLVM lacks many formats.
func (e *Exporter) number(bits ir.Int, from ir.Type, t *lir.Type) (*lir.Constant, error) {
	float, isFloat := from.(*ir.FloatType)
	switch {
	case !isFloat && t.Kind() == lir.IntKind:
		integer, ok := from.(*ir.IntegerType)
		unsigned := ok && (integer.Signedness() == ir.Unsigned || integer.Width() == 1)
		return e.ctx.Int(bits.Resize(t.Width(), !unsigned)), nil
	case !isFloat:
		return nil, mismatch(t)
	case t.IsInt(float.Width()):
		return e.ctx.Int(bits), nil
	case t.Kind() == lir.FloatKind && t.Format() == float.Format():
		return e.ctx.Float(num.FloatFromBits(float.Format(), bits)), nil
	}
	return nil, errors.New("FloatAttr does not match expected type of the constant")
}

func (e *Exporter) aggregate(values []ir.Attribute, t *lir.Type) (*lir.Constant, error) {
	if t.Kind() != lir.StructKind && !isSequence(t) || t.IsScalable() || t.Len() != uint64(len(values)) {
		return nil, mismatch(t)
	}
	parts := make([]*lir.Constant, len(values))
	for i, value := range values {
		var err error
		if parts[i], err = e.Constant(value, t.At(uint64(i))); err != nil {
			return nil, err
		}
	}
	return e.ctx.Aggregate(t, parts), nil
}

func isSequence(t *lir.Type) bool { return t.Kind() == lir.ArrayKind || t.Kind() == lir.VectorKind }

func (e *Exporter) i32(v int64) *lir.Constant {
	if uint64(v) >= uint64(len(e.smallI32s)) {
		return e.ctx.Int64(e.ctx.IntType(32), v)
	}
	if e.smallI32s[v] == nil {
		e.smallI32s[v] = e.ctx.Int64(e.ctx.IntType(32), v)
	}
	return e.smallI32s[v]
}
