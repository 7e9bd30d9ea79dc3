package memrefllvm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

func lowerCopy(r *llvmconv.Rewriter, op *ir.Operation) bool {
	if source, target := op.Operand(0), op.Operand(1); isContiguous(typeOf(source)) && isContiguous(typeOf(target)) {
		copyBytes(r, source, target)
	} else {
		copyElements(r, source, target)
	}
	return r.Replace(op)
}

// isContiguous reports whether the elements of t are known to follow one another in row-major order.
func isContiguous(t *ir.MemRefType) bool {
	switch {
	case !t.Ranked():
		return false
	case strided.IsIdentity(t):
		return true
	case !ir.HasStaticShape(t) || slices.Contains(t.Shape(), 0):
		return false
	}
	layout, _ := strided.Of(t)
	outer := t.Rank()
	for want := int64(1); outer > 0 && layout.Strides[outer-1] == want; outer-- {
		want *= t.Shape()[outer-1]
	}
	return !slices.ContainsFunc(t.Shape()[:outer], func(size int64) bool { return size != 1 })
}

func copyBytes(r *llvmconv.Rewriter, source, target *ir.Value) {
	t, count := typeOf(source), r.Index(1)
	for i := range int64(t.Rank()) {
		count = r.Mul(count, r.Extract(r.Value(source), llvmconv.SizesField, i))
	}
	size := r.Mul(count, elementSize(r, t))
	first := func(v *ir.Value) *ir.Value {
		h := headerOf(r, v)
		return r.GEP(h.get(llvmconv.AlignedField), r.Types.Convert(t.Elem()), h.get(llvmconv.OffsetField)).Res()
	}
	from := first(source)
	llvm.BuildMemcpy(r.B, r.Loc, first(target), from, size, false)
}

// copyElements calls memrefCopy of MLIR's runner library, which takes the addresses of unranked descriptors.
func copyElements(r *llvmconv.Rewriter, source, target *ir.Value) {
	stack := llvm.BuildStackSave(r.B, r.Loc, r.Pointer()).Res()
	args := []*ir.Value{source, target}
	for i, v := range args {
		if args[i] = r.Value(v); typeOf(v).Ranked() {
			rank := r.Int(r.Types.IndexType, int64(typeOf(v).Rank()))
			args[i] = packUnranked(r, typeOf(v), rank, r.Spill(args[i]))
		}
	}
	one := r.Index(1)
	for i, unranked := range args {
		args[i] = llvm.BuildAlloca(r.B, r.Loc, r.Pointer(), one, unranked.Type()).Res()
		store(r, unranked, args[i])
	}
	r.CallRuntime("memrefCopy", nil, elementSize(r, typeOf(source)), args[0], args[1])
	llvm.BuildStackRestore(r.B, r.Loc, stack)
}
