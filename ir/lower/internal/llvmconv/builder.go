package llvmconv

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// A Builder makes common operations of the llvm dialect, all with one location.
type Builder struct {
	// B is for the Build functions of a dialect.
	B     *ir.Builder
	Types *Types
	Loc   ir.Location
}

// Pointer returns !llvm.ptr.
func (b Builder) Pointer() *llvm.PointerType { return llvm.NewPointerType(b.B.Context(), 0) }

// Constant builds a constant of type t.
func (b Builder) Constant(t ir.Type, value ir.Attribute) *ir.Value {
	return llvm.BuildConstant(b.B, b.Loc, t, value).Res()
}

// Int builds a constant of the integer type t, with an attribute of that type.
func (b Builder) Int(t ir.Type, value int64) *ir.Value { return b.Constant(t, ir.NewInteger(t, value)) }

// Index builds a constant of the converted index type, with an attribute of type index.
func (b Builder) Index(value int64) *ir.Value {
	return b.Constant(b.Types.IndexType, ir.NewInteger(b.B.Context().Index(), value))
}

// Poison builds a poison value.
func (b Builder) Poison(t ir.Type) *ir.Value { return llvm.BuildPoison(b.B, b.Loc, t).Res() }

// Extract reads the member at a position of an array or structure, which must have one there.
func (b Builder) Extract(aggregate *ir.Value, position ...int64) *ir.Value {
	t := aggregate.Type()
	for _, i := range position {
		if array, ok := t.(*llvm.ArrayType); ok {
			t = array.Elem()
		} else {
			t = t.(*llvm.StructType).Fields()[i]
		}
	}
	return llvm.BuildExtractValue(b.B, b.Loc, t, aggregate, b.B.Context().I64Array(position...)).Res()
}

// Insert returns aggregate with member at a position.
func (b Builder) Insert(aggregate, member *ir.Value, position ...int64) *ir.Value {
	return llvm.BuildInsertValue(b.B, b.Loc, aggregate, member, b.B.Context().I64Array(position...)).Res()
}

// Add builds x + y.
func (b Builder) Add(x, y *ir.Value) *ir.Value { return llvm.BuildAdd(b.B, b.Loc, x, y).Res() }

// Mul builds x * y.
func (b Builder) Mul(x, y *ir.Value) *ir.Value { return llvm.BuildMul(b.B, b.Loc, x, y).Res() }

// GEP builds the address of element number index, of type elem, after base.
func (b Builder) GEP(base *ir.Value, elem ir.Type, index *ir.Value) llvm.GEPOp {
	return llvm.BuildGEP(b.B, b.Loc, base.Type(), base, []*ir.Value{index}, b.B.Context().I32Array(llvm.DynamicIndex), elem)
}

// ConstantGEP builds a getelementptr whose indices are all constants.
func (b Builder) ConstantGEP(base *ir.Value, elem ir.Type, indices ...int32) *ir.Value {
	return llvm.BuildGEP(b.B, b.Loc, base.Type(), base, nil, b.B.Context().I32Array(indices...), elem).Res()
}

// Spill stores v in a new slot on the stack, and returns its address.
func (b Builder) Spill(v *ir.Value) *ir.Value {
	slot := llvm.BuildAlloca(b.B, b.Loc, b.Pointer(), b.Index(1), v.Type()).Res()
	llvm.BuildStore(b.B, b.Loc, v, slot)
	return slot
}

// Call calls a function by name, and returns its result. That and its type are nil if it has none.
func (b Builder) Call(name string, result ir.Type, args ...*ir.Value) *ir.Value {
	call := llvm.BuildCall(b.B, b.Loc, result, args, nil)
	call.SetCallee(b.B.Context().SymbolRef(name))
	return call.Operation.Results().First()
}

// Resize truncates or sign-extends integers, or a vector of them, to a type.
func (b Builder) Resize(v *ir.Value, to ir.Type) *ir.Value {
	switch have, want := ir.BitWidth(ir.ElemOrSelf(v.Type())), ir.BitWidth(ir.ElemOrSelf(to)); {
	case have < want:
		return llvm.BuildSExt(b.B, b.Loc, to, v).Res()
	case have > want:
		return llvm.BuildTrunc(b.B, b.Loc, to, v).Res()
	}
	return v
}
