package memrefllvm

import (
	"math/bits"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// A dense is the shape of a memref without gaps, as values.
type dense struct {
	t              *ir.MemRefType
	sizes, strides []*ir.Value
	count          *ir.Value
}

// isDense reports whether t has a descriptor and no layout, which is all that can be allocated.
func isDense(r *llvmconv.Rewriter, t *ir.MemRefType) bool {
	return r.Types.Convert(t) != nil && strided.IsIdentity(t)
}

// indexOf returns the converted value of x, or builds its constant.
func indexOf(r *llvmconv.Rewriter, x mixed.Index) *ir.Value {
	if x.Value != nil {
		return r.Value(x.Value)
	}
	return r.Index(x.Const)
}

func newDense(r *llvmconv.Rewriter, t *ir.MemRefType, dynamicSizes ir.Operands) dense {
	d := dense{t: t, strides: make([]*ir.Value, t.Rank())}
	for _, size := range mixed.JoinShape(t.Shape(), dynamicSizes) {
		d.sizes = append(d.sizes, indexOf(r, size))
	}
	d.count = r.Index(1)
	known := int64(1)
	for i, size := range slices.Backward(t.Shape()) {
		d.strides[i] = d.count
		switch {
		case known == 1:
			known, d.count = size, d.sizes[i]
		case known == ir.Dynamic || size == ir.Dynamic:
			known, d.count = ir.Dynamic, r.Mul(d.count, d.sizes[i])
		default:
			known *= size
			d.count = r.Index(known)
		}
	}
	return d
}

func (d dense) bytes(r *llvmconv.Rewriter) *ir.Value {
	return addressAsIndex(r, r.GEP(null(r), r.Types.Convert(d.t.Elem()), d.count).Res())
}

func (d dense) descriptor(r *llvmconv.Rewriter, allocated, aligned *ir.Value) *ir.Value {
	result := newDescriptor(r, d.t)
	result.setPointers(allocated, aligned)
	result.set(llvmconv.OffsetField, r.Index(0))
	for i, size := range d.sizes {
		result.setSize(i, size)
	}
	for i, stride := range d.strides {
		result.setStride(i, stride)
	}
	return result.value
}

func roundUp(r *llvmconv.Rewriter, n, multiple *ir.Value) *ir.Value {
	bumped := r.Add(n, sub(r, multiple, r.Index(1)))
	return sub(r, bumped, llvm.BuildURem(r.B, r.Loc, bumped, multiple).Res())
}

// function returns the name to call for a function of C, whose generic name has an ending.
func (o Options) function(name, ending string) string {
	if o.GenericFunctions {
		return "_mlir_memref_to_llvm_" + ending
	}
	return name
}

func (o Options) lowerAlloc(r *llvmconv.Rewriter, op *ir.Operation) bool {
	alloc := memref.AllocOp{Operation: op}
	t := typeOf(alloc.Memref())
	if !isDense(r, t) {
		return false
	}
	shape := newDense(r, t, alloc.DynamicSizes())
	size := shape.bytes(r)
	if o.AlignedAlloc {
		address := o.alignedAlloc(r, t, size, alloc.Alignment())
		return r.Replace(op, shape.descriptor(r, address, address))
	}
	// What malloc returns suits any scalar. For more, take some spare bytes and skip the first few.
	var alignment *ir.Value
	if alloc.Alignment() > 0 {
		alignment = r.Index(alloc.Alignment())
	} else if !isScalar(t.Elem()) {
		alignment = elementSize(r, t)
	}
	if alignment != nil {
		size = r.Add(size, alignment)
	}
	allocated := inSpace(r, r.CallRuntime(o.function("malloc", "alloc"), r.Pointer(), size), llvmconv.PointerTo(t))
	aligned := allocated
	if alignment != nil {
		aligned = llvm.BuildIntToPtr(r.B, r.Loc, allocated.Type(), roundUp(r, addressAsIndex(r, allocated), alignment)).Res()
	}
	return r.Replace(op, shape.descriptor(r, allocated, aligned))
}

func isScalar(t ir.Type) bool {
	integer, ok := t.(*ir.IntegerType)
	return ok && integer.Signedness() == ir.Signless || ir.Is[*ir.IndexType](t) || ir.Is[*ir.FloatType](t)
}

// alignedAlloc calls aligned_alloc, which wants a size that is a multiple of the alignment. With 0 the elements decide that.
func (o Options) alignedAlloc(r *llvmconv.Rewriter, t *ir.MemRefType, size *ir.Value, alignment int64) *ir.Value {
	const leastAlignment = 16
	divisor, _, sized := r.Types.Layout.Size(r.Types.Convert(t.Elem()))
	if alignment <= 0 {
		alignment = max(leastAlignment, int64(1)<<bits.Len64(max(divisor, 1)-1))
	}
	for _, n := range t.Shape() {
		if n != ir.Dynamic {
			divisor *= uint64(n)
		}
	}
	multiple := r.Index(alignment)
	if !sized || divisor%uint64(alignment) != 0 {
		size = roundUp(r, size, multiple)
	}
	return inSpace(r, r.CallRuntime(o.function("aligned_alloc", "aligned_alloc"), r.Pointer(), multiple, size), llvmconv.PointerTo(t))
}

func (o Options) lowerDealloc(r *llvmconv.Rewriter, op *ir.Operation) bool {
	if !convertible(r, op.Operand(0)) {
		return false
	}
	r.CallRuntime(o.function("free", "free"), nil, inSpace(r, headerOf(r, op.Operand(0)).get(llvmconv.AllocatedField), r.Pointer()))
	return r.Replace(op)
}

func lowerAlloca(r *llvmconv.Rewriter, op *ir.Operation) bool {
	o := memref.AllocaOp{Operation: op}
	t := typeOf(o.Memref())
	if !isDense(r, t) {
		return false
	}
	shape := newDense(r, t, o.DynamicSizes())
	slot := llvm.BuildAlloca(r.B, r.Loc, llvmconv.PointerTo(t), shape.count, r.Types.Convert(t.Elem()))
	if o.Alignment() > 0 {
		slot.SetAlignment(o.Alignment())
	}
	return r.Replace(op, shape.descriptor(r, slot.Res(), slot.Res()))
}

func lowerAllocaScope(r *llvmconv.Rewriter, op *ir.Operation) bool {
	types, ok := r.Types.ConvertAll(op.Results().Types())
	if !ok || !canBranch(op) {
		return false
	}
	before, body := op.Block(), op.Region(0).Entry()
	exit, after := body.Last(), r.SplitBlock(op)
	r.InlineRegion(op.Region(0), after.Region(), after)
	join := after
	if len(types) > 0 {
		join = blockBefore(r, after, types...)
		llvm.BuildBr(r.B, r.Loc, nil, after)
	}
	r.AtEnd(before)
	stack := llvm.BuildStackSave(r.B, r.Loc, r.Pointer()).Res()
	llvm.BuildBr(r.B, r.Loc, nil, body)
	r.Before(exit)
	llvm.BuildStackRestore(r.B, r.Loc, stack)
	llvm.BuildBr(r.B, exit.Loc(), r.Values(exit.Operands()), join)
	r.EraseOp(exit)
	return r.Replace(op, join.Args()...)
}
