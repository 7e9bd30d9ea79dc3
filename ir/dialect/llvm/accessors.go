package llvm

import (
	"fmt"
	"iter"
	"math"

	"github.com/goir-dev/goir/ir"
)

// DynamicIndex stands, among the constant indices of a [GEPOp], for the next dynamic one.
const DynamicIndex = math.MinInt32

// Indices yields each index: a constant and nil, or [DynamicIndex] and a value.
func (o GEPOp) Indices() iter.Seq2[int32, *ir.Value] {
	return func(yield func(int32, *ir.Value) bool) {
		raw, next := o.RawConstantIndices(), 1
		for i := range raw.Len() {
			constant, dynamic := int32(raw.Int64(i)), (*ir.Value)(nil)
			if constant == DynamicIndex {
				dynamic = o.Operation.Operand(next)
				next++
			}
			if !yield(constant, dynamic) {
				return
			}
		}
	}
}

// Signature returns the type of the function.
func (o FuncOp) Signature() *FunctionType { return o.FunctionType().(*FunctionType) }

// IsExternal reports whether the function is only declared.
func (o FuncOp) IsExternal() bool { return o.Body().Empty() }

// Aliasee returns the pointer that the alias stands for.
func (o AliasOp) Aliasee() *ir.Value { return o.Initializer().Entry().Last().Operand(0) }

// AddrSpace returns the address space of the aliasee.
func (o AliasOp) AddrSpace() uint32 { return o.Aliasee().Type().(*PointerType).addressSpace }

// Bounds returns the first value in the range and the first after it.
func (a ConstantRangeAttr) Bounds() (lower, upper ir.Int) {
	return a.LowerAttr().(*ir.IntegerAttr).Value(), a.UpperAttr().(*ir.IntegerAttr).Value()
}

// MemberType returns the type of what stands at a position in nested arrays and structures.
func MemberType(aggregate ir.Type, position *ir.DenseArrayAttr) (ir.Type, error) {
	if !IsCompatibleType(aggregate) {
		return nil, fmt.Errorf("expected LLVM IR Dialect type, got '%s'", aggregate)
	}
	for i := range position.Len() {
		index, member := position.Int64(i), ir.Type(nil)
		switch t := aggregate.(type) {
		case *ArrayType:
			if index >= 0 && uint64(index) < t.len {
				member = t.elem
			}
		case *StructType:
			member = t.field(index)
		default:
			return nil, fmt.Errorf("expected LLVM IR structure/array type, got: '%s'", t)
		}
		if aggregate = member; member == nil {
			return nil, fmt.Errorf("position out of bounds: %d", index)
		}
	}
	return aggregate, nil
}

// field returns the type of a field, or nil if there is no such field.
func (t *StructType) field(index int64) ir.Type {
	if fields := t.Fields(); uint64(index) < uint64(len(fields)) {
		return fields[index]
	}
	return nil
}

// isModule reports whether op may hold globals and functions.
func isModule(op *ir.Operation) bool {
	return op.Has(ir.SymbolTableTrait) && op.Has(ir.IsolatedFromAbove)
}

// enclosingModule returns the closest ancestor of op that is a module, or nil.
func enclosingModule(op *ir.Operation) *ir.Operation {
	for op = op.Parent(); op != nil && !isModule(op); {
		op = op.Parent()
	}
	return op
}

// enclosingFunc returns the closest llvm.func around op, and whether there is one.
func enclosingFunc(op *ir.Operation) (FuncOp, bool) {
	for op = op.Parent(); op != nil && KindOf(op) != KindFunc; {
		op = op.Parent()
	}
	return FuncOp{op}, op != nil
}
