package vectorllvm

import (
	"math/bits"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// An access is the place in a memref where an operation reads or writes a vector.
type access struct {
	address *ir.Value
	// elem is the converted element type of the memref, and vector that of what is moved.
	elem   ir.Type
	vector *ir.VectorType
}

// innerStride returns the distance between neighbours in the last dimension of t, or [ir.Dynamic].
func innerStride(t *ir.MemRefType) int64 {
	if layout, _ := strided.Of(t); t.Rank() > 0 && t.Shape()[t.Rank()-1] != 1 {
		return layout.Strides[t.Rank()-1]
	}
	return 1
}

// contiguous builds the access to the neighbouring elements that make up moved. It fails if they are known to lie apart,
// or if moved has several dimensions.
func contiguous(r *llvmconv.Rewriter, base *ir.Value, indices ir.Operands, moved *ir.Value) (access, bool) {
	memref, flat := base.Type().(*ir.MemRefType), flatType(r, moved)
	if flat == nil {
		return access{}, false
	}
	oneElement := memref.Elem() == moved.Type() || lanes(flat) == 1 && !flat.Scalable()
	if stride := innerStride(memref); stride != 1 && stride != ir.Dynamic && !oneElement {
		return access{}, false
	}
	address := r.ElementAddress(memref, r.Value(base), r.Values(indices), llvm.GEPNoWrapFlagsNone)
	return access{address, r.Types.Convert(memref.Elem()), flat}, true
}

// scattered builds the access to the elements at some distances from a start, along the last dimension. Its address is a vector.
func (o Options) scattered(r *llvmconv.Rewriter, base *ir.Value, start ir.Operands, distances, moved *ir.Value) (access, bool) {
	memref, ok := base.Type().(*ir.MemRefType)
	flat := flatType(r, moved)
	if !ok || flat == nil || innerStride(memref) != 1 && !o.AnyStride {
		return access{}, false
	}
	first, steps := r.ElementAddress(memref, r.Value(base), r.Values(start), llvm.GEPNoWrapFlagsNone), r.Value(distances)
	if stride := innerStride(memref); stride != 1 {
		if !vecbuild.WithinLimit(r.Context(), flat.Shape()) {
			return access{}, false
		}
		indices := flat.WithElem(r.Types.IndexType).(*ir.VectorType)
		factor := splat(r, indices, r.StaticOr(stride, r.Value(base), llvmconv.StridesField, int64(memref.Rank()-1)))
		steps = r.Mul(r.Resize(steps, indices), factor)
	}
	elem, pointers := r.Types.Convert(memref.Elem()), llvm.NewVectorType(first.Type(), lanes(flat), flat.Scalable())
	address := llvm.BuildGEP(r.B, r.Loc, pointers, first, []*ir.Value{steps}, r.Context().I32Array(llvm.DynamicIndex), elem)
	return access{address.Res(), elem, flat}, true
}

// alignment returns the alignment of an access whose operation states one, or 0.
func (o Options) alignment(a access, stated int64) int64 {
	switch {
	case stated != 0:
		return stated
	case o.VectorAlignment:
		return preferredAlignment(a.vector)
	}
	return preferredAlignment(a.elem)
}

// preferredAlignment follows LLVM's default data layout, as MLIR does whatever the module's is.
func preferredAlignment(t ir.Type) int64 {
	const pointerBytes, maxAlignment = 8, 1 << 30
	width := func(scalar ir.Type) int64 {
		if ir.Is[*llvm.PointerType](scalar) {
			return 8 * pointerBytes
		}
		return int64(llvm.PrimitiveBits(scalar))
	}
	roundedBytes := func(width int64) int64 { return min(int64(1)<<bits.Len64(uint64(max(width, 1)-1)/8), maxAlignment) }
	for ir.Is[*llvm.ArrayType](t) {
		t = t.(*llvm.ArrayType).Elem()
	}
	switch t := t.(type) {
	case *ir.VectorType:
		return roundedBytes(min(lanes(t), 8*maxAlignment) * width(t.Elem()))
	case *ir.IntegerType:
		return roundedBytes(min(width(t), 64))
	}
	return roundedBytes(width(t))
}

func (o Options) lowerLoad(r *llvmconv.Rewriter, op *ir.Operation) bool {
	old := vector.LoadOp{Operation: op}
	a, ok := contiguous(r, old.Base(), old.Indices(), old.Result())
	if !ok {
		return false
	}
	load := llvm.BuildLoad(r.B, r.Loc, a.vector, a.address)
	load.SetAlignment(o.alignment(a, old.Alignment()))
	load.SetNontemporal(old.Nontemporal())
	return r.Replace(op, load.Res())
}

func (o Options) lowerStore(r *llvmconv.Rewriter, op *ir.Operation) bool {
	old := vector.StoreOp{Operation: op}
	a, ok := contiguous(r, old.Base(), old.Indices(), old.ValueToStore())
	if !ok {
		return false
	}
	store := llvm.BuildStore(r.B, r.Loc, r.Value(old.ValueToStore()), a.address)
	store.SetAlignment(o.alignment(a, old.Alignment()))
	store.SetNontemporal(old.Nontemporal())
	return r.Replace(op)
}

func (o Options) lowerMaskedLoad(r *llvmconv.Rewriter, op *ir.Operation) bool {
	old := vector.MaskedLoadOp{Operation: op}
	a, ok := contiguous(r, old.Base(), old.Indices(), old.Result())
	if !ok {
		return false
	}
	mask, passThru := r.Value(old.Mask()), r.Value(old.PassThru())
	return r.Replace(op, llvm.BuildMaskedLoad(r.B, r.Loc, a.vector, a.address, mask, passThru, o.alignment(a, old.Alignment())).Res())
}

func (o Options) lowerMaskedStore(r *llvmconv.Rewriter, op *ir.Operation) bool {
	old := vector.MaskedStoreOp{Operation: op}
	a, ok := contiguous(r, old.Base(), old.Indices(), old.ValueToStore())
	if !ok {
		return false
	}
	llvm.BuildMaskedStore(r.B, r.Loc, r.Value(old.ValueToStore()), a.address, r.Value(old.Mask()), o.alignment(a, old.Alignment()))
	return r.Replace(op)
}

func (o Options) lowerGather(r *llvmconv.Rewriter, op *ir.Operation) bool {
	old := vector.GatherOp{Operation: op}
	if isMasked(op) {
		return false
	}
	a, ok := o.scattered(r, old.Base(), old.Offsets(), old.Indices(), old.Result())
	if !ok {
		return false
	}
	mask, passThru := r.Value(old.Mask()), []*ir.Value{r.Value(old.PassThru())}
	return r.Replace(op, llvm.BuildMaskedGather(r.B, r.Loc, a.vector, a.address, mask, passThru, o.alignment(a, old.Alignment())).Res())
}

func (o Options) lowerScatter(r *llvmconv.Rewriter, op *ir.Operation) bool {
	old := vector.ScatterOp{Operation: op}
	a, ok := o.scattered(r, old.Base(), old.Offsets(), old.Indices(), old.ValueToStore())
	if !ok {
		return false
	}
	llvm.BuildMaskedScatter(r.B, r.Loc, r.Value(old.ValueToStore()), a.address, r.Value(old.Mask()), o.alignment(a, old.Alignment()))
	return r.Replace(op)
}

// alignedArgument returns the attributes of three arguments, of which one is a pointer with an alignment.
func alignedArgument(c *ir.Context, pointer int, alignment int64) []ir.Attribute {
	attrs := []ir.Attribute{c.Dict(), c.Dict(), c.Dict()}
	attrs[pointer] = c.Dict(ir.NamedAttr{Name: "llvm.align", Value: c.I64(alignment)})
	return attrs
}

func lowerExpandLoad(r *llvmconv.Rewriter, op *ir.Operation) bool {
	old := vector.ExpandLoadOp{Operation: op}
	a, ok := contiguous(r, old.Base(), old.Indices(), old.Result())
	if !ok {
		return false
	}
	load := llvm.BuildMaskedExpandload(r.B, r.Loc, a.vector, a.address, r.Value(old.Mask()), r.Value(old.PassThru()))
	if old.Alignment() > 1 {
		load.SetArgAttrs(alignedArgument(r.Context(), 0, old.Alignment()))
	}
	return r.Replace(op, load.Res())
}

func lowerCompressStore(r *llvmconv.Rewriter, op *ir.Operation) bool {
	old := vector.CompressStoreOp{Operation: op}
	a, ok := contiguous(r, old.Base(), old.Indices(), old.ValueToStore())
	if !ok {
		return false
	}
	store := llvm.BuildMaskedCompressstore(r.B, r.Loc, r.Value(old.ValueToStore()), a.address, r.Value(old.Mask()))
	if old.Alignment() > 1 {
		store.SetArgAttrs(alignedArgument(r.Context(), 1, old.Alignment()))
	}
	return r.Replace(op)
}

func lowerTypeCast(r *llvmconv.Rewriter, op *ir.Operation) bool {
	cast := vector.TypeCastOp{Operation: op}
	t := cast.Result().Type().(*ir.MemRefType)
	if r.Types.Convert(t) == nil || !llvmconv.HasBarePointer(t) {
		return false
	}
	source, result := r.Value(cast.Memref()), r.Poison(r.Types.Convert(t))
	for _, field := range []int64{llvmconv.AllocatedField, llvmconv.AlignedField} {
		result = r.Insert(result, r.Extract(source, field), field)
	}
	result = r.Insert(result, r.Index(0), llvmconv.OffsetField)
	for i, stride := range strided.RowMajor(t.Shape()).Strides {
		result = r.Insert(result, r.Index(t.Shape()[i]), llvmconv.SizesField, int64(i))
		result = r.Insert(result, r.Index(stride), llvmconv.StridesField, int64(i))
	}
	return r.Replace(op, result)
}
