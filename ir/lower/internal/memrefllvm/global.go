package memrefllvm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// arrayType returns the nested arrays that hold a global of type t.
func arrayType(r *llvmconv.Rewriter, t *ir.MemRefType) ir.Type {
	array := r.Types.Convert(t.Elem())
	for _, size := range slices.Backward(t.Shape()) {
		array = llvm.NewArrayType(array, uint64(size))
	}
	return array
}

func lowerGlobal(r *llvmconv.Rewriter, op *ir.Operation) bool {
	o := memref.GlobalOp{Operation: op}
	t := o.Type().(*ir.MemRefType)
	if !isDense(r, t) {
		return false
	}
	linkage := llvm.LinkagePrivate
	if visibility := o.SymVisibility(); visibility == "" || visibility == "public" {
		linkage = llvm.LinkageExternal
	}
	array := arrayType(r, t)
	global := llvm.BuildGlobal(r.B, r.Loc, array, o.SymName(), linkage)
	global.SetConstant(o.Constant())
	global.SetAddrSpace(int64(llvmconv.PointerTo(t).AddressSpace()))
	if o.Alignment() > 0 {
		global.SetAlignment(o.Alignment())
	}
	switch value := o.InitialValue().(type) {
	case nil:
	case *ir.UnitAttr:
		r.AppendBlock(global.Operation.Region(0), r.Loc)
		llvm.BuildReturn(r.B, r.Loc, llvm.BuildUndef(r.B, r.Loc, array).Res())
	case *ir.DenseAttr:
		if global.SetValue(value); t.Rank() == 0 {
			global.SetValue(onlyElement(value))
		}
	default:
		global.SetValue(value)
	}
	return r.Replace(op)
}

// onlyElement returns the element of a constant of rank 0. That of a complex type is an array of its parts.
func onlyElement(value *ir.DenseAttr) ir.Attribute {
	pair, ok := value.ShapedType().Elem().(*ir.ComplexType)
	if !ok {
		return value.At(0)
	}
	parts := ir.NewDense(ir.NewTensorType([]int64{2}, pair.Elem(), nil), value.Data())
	return value.Context().Array(parts.At(0), parts.At(1))
}

func lowerGetGlobal(r *llvmconv.Rewriter, op *ir.Operation) bool {
	// A global must not be freed, and this address makes plain that it was.
	const notAllocated = 0xdeadbeef
	t := typeOf(op.Result(0))
	if !isDense(r, t) {
		return false
	}
	shape, pointer := newDense(r, t, nil), llvmconv.PointerTo(t)
	shape.bytes(r) // Unused, but in MLIR's output too.
	global := llvm.BuildAddressOf(r.B, r.Loc, pointer, memref.GetGlobalOp{Operation: op}.Name()).Res()
	first := r.ConstantGEP(global, arrayType(r, t), make([]int32, 1+t.Rank())...)
	return r.Replace(op, shape.descriptor(r, llvm.BuildIntToPtr(r.B, r.Loc, pointer, r.Index(notAllocated)).Res(), first))
}
