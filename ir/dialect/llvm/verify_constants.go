package llvm

import (
	"math"
	"math/bits"

	"github.com/goir-dev/goir/ir"
)

func verifyZero(op *ir.Operation) error {
	if t, ok := op.Result(0).Type().(*TargetExtType); ok && !t.hasZeroInit() {
		return op.Errorf("target extension type does not support zero-initializer")
	}
	return nil
}

func verifyConstant(op *ir.Operation) error {
	value, t := ConstantOp{op}.Value(), op.Result(0).Type()
	if text, ok := value.(*ir.StringAttr); ok {
		if !holdsString(t, text) {
			return op.Errorf("expected array type of %d i8 elements for the string constant", len(text.Value()))
		}
		return nil
	}
	switch t := t.(type) {
	case *StructType:
		return verifyStructConstant(op, value, t)
	case *TargetExtType:
		return op.Errorf("does not support target extension type.")
	}
	switch value := value.(type) {
	case *ir.IntegerAttr:
		if !ir.Is[*ir.IntegerType](t) {
			return op.Errorf("expected integer type")
		}
		return nil
	case *ir.FloatAttr:
		return verifyFloatStorage(op, value.Type(), t)
	case *ir.ArrayAttr:
		array, ok := t.(*ArrayType)
		if !ok {
			return op.Errorf("expected array or struct type for array attribute")
		}
		return verifyStructArrayConstant(op, value, array)
	case ir.ElementsAttr:
		return verifyElementsConstant(op, value, t)
	}
	return op.Errorf("only supports integer, float, string or elements attributes")
}

// holdsString reports whether t is an array of as many bytes as text has.
func holdsString(t ir.Type, text *ir.StringAttr) bool {
	array, ok := t.(*ArrayType)
	return ok && array.len == uint64(len(text.Value())) && ir.Is[*ir.IntegerType](array.elem) && ir.BitWidth(array.elem) == 8
}

func verifyStructConstant(op *ir.Operation, value ir.Attribute, t *StructType) error {
	array, ok := value.(*ir.ArrayAttr)
	if !ok {
		return op.Errorf("expected array attribute for struct type")
	}
	if len(array.Elems()) != len(t.Fields()) {
		return op.Errorf("expected array attribute of size %d", len(t.Fields()))
	}
	for i, field := range t.Fields() {
		switch elem := array.Elems()[i]; {
		case !ir.Is[*ir.IntegerType](field) && !IsCompatibleFloatType(field):
			return op.Errorf("expected struct element types to be floating point type or integer type")
		case !ir.Is[*ir.IntegerAttr](elem) && !ir.Is[*ir.FloatAttr](elem):
			return op.Errorf("expected element of array attribute to be floating point or integer")
		case elem.(ir.TypedAttr).Type() != field:
			return op.Errorf("struct element at index %d is of wrong type", i)
		}
	}
	return nil
}

// verifyFloatStorage checks that a float may be held in type t: its own type, or an integer of its width, which is how
// formats that LLVM lacks are passed.
func verifyFloatStorage(op *ir.Operation, float, t ir.Type) error {
	switch t.(type) {
	case *ir.FloatType, *PPCFP128Type:
		if t != float {
			return op.Errorf("attribute and type have different float semantics")
		}
	case *ir.IntegerType:
		if ir.BitWidth(t) != ir.BitWidth(float) {
			return op.Errorf("expected integer type of width %d", ir.BitWidth(float))
		}
	}
	return nil
}

// flatten returns the scalars that nested arrays and vectors hold: their type, their number, and whether that is only the
// least number.
func flatten(t ir.Type) (scalar ir.Type, count uint64, scalable bool) {
	for count = 1; ; {
		var length uint64
		switch outer := t.(type) {
		case *ArrayType:
			t, length = outer.elem, outer.len
		case *ir.VectorType:
			t, length, scalable = outer.Elem(), uint64(ir.NumElements(outer)), scalable || outer.Scalable()
		default:
			return t, count, scalable
		}
		overflow, product := bits.Mul64(count, length)
		if count = product; overflow != 0 {
			count = math.MaxUint64
		}
	}
}

func verifyElementsConstant(op *ir.Operation, value ir.ElementsAttr, t ir.Type) error {
	scalar, count, scalable := flatten(t)
	switch given := ir.NumElements(value.ShapedType()); {
	case scalable:
		if dense, ok := value.(*ir.DenseAttr); !ok || !dense.IsSplat() {
			return op.Errorf("scalable vector type requires a splat attribute")
		}
		return nil
	case scalar == t:
		return op.Errorf("expected vector or array type")
	case min(count, math.MaxInt64) != uint64(given): // Both counts saturate.
		return op.Errorf("type and attribute have a different number of elements: %d vs. %d", count, given)
	}
	switch elem := ir.ElemOrSelf(value.ShapedType().Elem()); elem.(type) {
	case *ir.FloatType:
		return verifyFloatStorage(op, elem, scalar)
	case *ir.IntegerType:
		if !ir.Is[*ir.IntegerType](scalar) {
			return op.Errorf("expected integer element type for integer elements attribute")
		}
	}
	return nil
}

// verifyStructArrayConstant checks nested arrays of structures, one dimension at a time. Any part may be #llvm.zero or
// #llvm.undef.
func verifyStructArrayConstant(op *ir.Operation, value *ir.ArrayAttr, outermost *ArrayType) error {
	level := []*ir.ArrayAttr{value}
	for t, dimension := outermost, 0; len(level) > 0; dimension++ {
		var next []*ir.ArrayAttr
		seen := map[*ir.ArrayAttr]bool{}
		for _, array := range level {
			if uint64(len(array.Elems())) != t.len {
				return op.Errorf("dimension %d has %d elements in the attribute but %d in the type", dimension, len(array.Elems()), t.len)
			}
			for i, elem := range array.Elems() {
				part, ok := elem.(*ir.ArrayAttr)
				if !ok && !isZeroOrUndef(elem) {
					return op.Errorf("element %d of dimension %d must be an array, #llvm.zero or #llvm.undef", i, dimension)
				}
				if ok && !seen[part] {
					seen[part], next = true, append(next, part)
				}
			}
		}
		inner, ok := t.elem.(*ArrayType)
		if !ok {
			return verifyStructSizes(op, next, t.elem)
		}
		t, level = inner, next
	}
	return nil
}

func verifyStructSizes(op *ir.Operation, values []*ir.ArrayAttr, elem ir.Type) error {
	t, ok := elem.(*StructType)
	if !ok {
		return op.Errorf("takes an array attribute only for an array of structures, not of '%s'", elem)
	}
	for _, fields := range values {
		if len(fields.Elems()) != len(t.Fields()) {
			return op.Errorf("gives %d values for a structure of %d fields", len(fields.Elems()), len(t.Fields()))
		}
	}
	return nil
}

func isRecord(a ir.Attribute, def *ir.RecordDef) bool {
	r, ok := a.(*ir.RecordAttr)
	return ok && r.Def() == def
}

func isZeroOrUndef(a ir.Attribute) bool { return isRecord(a, ZeroAttrDef) || isRecord(a, UndefAttrDef) }

// isZeroValue reports whether every number in a constant is zero.
func isZeroValue(value ir.Attribute) bool {
	pending, seen := []ir.Attribute{value}, map[*ir.ArrayAttr]bool{}
	for len(pending) > 0 {
		last := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch a := last.(type) {
		case *ir.ArrayAttr:
			if !seen[a] {
				seen[a], pending = true, append(pending, a.Elems()...)
			}
		case *ir.SparseAttr:
			pending = append(pending, a.Values())
		default:
			if !isZeroNumbers(a) {
				return false
			}
		}
	}
	return true
}

func isZeroNumbers(value ir.Attribute) bool {
	switch a := value.(type) {
	case *ir.IntegerAttr:
		return a.Value().IsZero()
	case *ir.FloatAttr:
		return a.Value().IsZero()
	case *ir.DenseAttr:
		for i := range a.Len() {
			if !isZeroNumbers(a.At(int(i))) {
				return false
			}
			if a.IsSplat() {
				break
			}
		}
		return true
	}
	return false
}
