package memrefllvm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// address returns the address of an element of an unconverted memref.
func address(r *llvmconv.Rewriter, v *ir.Value, indices ir.Operands) *ir.Value {
	return r.ElementAddress(typeOf(v), r.Value(v), r.Values(indices), 0)
}

// inBoundsFlags returns what a load or a store promises about the arithmetic of its address.
func inBoundsFlags(t *ir.MemRefType) llvm.GEPNoWrapFlags {
	layout, _ := strided.Of(t)
	if slices.ContainsFunc(layout.Strides, func(n int64) bool { return n < 0 && n != ir.Dynamic }) {
		return llvm.GEPNoWrapFlagsInbounds
	}
	return llvm.GEPNoWrapFlagsInbounds | llvm.GEPNoWrapFlagsNuw
}

// inBounds is [address] for converted indices that are within the bounds.
func inBounds(r *llvmconv.Rewriter, v *ir.Value, indices ...*ir.Value) *ir.Value {
	return r.ElementAddress(typeOf(v), r.Value(v), indices, inBoundsFlags(typeOf(v)))
}

func lowerLoad(r *llvmconv.Rewriter, op *ir.Operation) bool {
	o := memref.LoadOp{Operation: op}
	access := llvm.BuildLoad(r.B, r.Loc, r.Types.Convert(o.Result().Type()), inBounds(r, o.Memref(), r.Values(o.Indices())...))
	if o.Nontemporal() {
		access.SetNontemporal(true)
	}
	if o.Alignment() > 0 {
		access.SetAlignment(o.Alignment())
	}
	return r.Replace(op, access.Res())
}

func lowerStore(r *llvmconv.Rewriter, op *ir.Operation) bool {
	o := memref.StoreOp{Operation: op}
	access := llvm.BuildStore(r.B, r.Loc, r.Value(o.Value()), inBounds(r, o.Memref(), r.Values(o.Indices())...))
	if o.Nontemporal() {
		access.SetNontemporal(true)
	}
	if o.Alignment() > 0 {
		access.SetAlignment(o.Alignment())
	}
	return r.Replace(op)
}

func lowerPrefetch(r *llvmconv.Rewriter, op *ir.Operation) bool {
	o := memref.PrefetchOp{Operation: op}
	var write, data int64
	if o.IsWrite() {
		write = 1
	}
	if o.IsDataCache() {
		data = 1
	}
	llvm.BuildPrefetch(r.B, r.Loc, address(r, o.Memref(), o.Indices()), write, o.LocalityHint(), data)
	return r.Replace(op)
}

// assume tells LLVM a fact about some values, in a bundle with a tag. The condition is the constant true.
func assume(r *llvmconv.Rewriter, condition *ir.Value, tag string, values ...*ir.Value) {
	llvm.BuildAssume(r.B, r.Loc, condition, [][]*ir.Value{values}).SetOpBundleTags([]ir.Attribute{r.Context().Str(tag)})
}

func lowerAssumeAlignment(r *llvmconv.Rewriter, op *ir.Operation) bool {
	o := memref.AssumeAlignmentOp{Operation: op}
	if !typeOf(o.Memref()).Ranked() {
		return false
	}
	first := address(r, o.Memref(), nil)
	assume(r, r.Int(r.Context().Int(1), 1), "align", first, r.Index(o.Alignment()))
	return r.Replace(op, r.Value(o.Memref()))
}

func lowerDistinctObjects(r *llvmconv.Rewriter, op *ir.Operation) bool {
	if op.NumOperands() > 1 {
		var firsts []*ir.Value
		for _, v := range op.Operands().All() {
			if !typeOf(v).Ranked() {
				return false
			}
			firsts = append(firsts, address(r, v, nil))
		}
		always := r.Int(r.Context().Int(1), 1)
		for i, first := range firsts {
			for _, other := range firsts[i+1:] {
				assume(r, always, "separate_storage", first, other)
			}
		}
	}
	return r.Replace(op, r.Values(op.Operands())...)
}

func atomicOperator(kind arith.AtomicRMWKind) (llvm.AtomicBinOp, bool) {
	operators := [...]llvm.AtomicBinOp{
		arith.AtomicRMWKindAddf: llvm.AtomicBinOpFadd, arith.AtomicRMWKindAddi: llvm.AtomicBinOpAdd,
		arith.AtomicRMWKindAssign: llvm.AtomicBinOpXchg, arith.AtomicRMWKindAndi: llvm.AtomicBinOpAnd,
		arith.AtomicRMWKindOri: llvm.AtomicBinOpOr, arith.AtomicRMWKindXori: llvm.AtomicBinOpXor,
		arith.AtomicRMWKindMaximumf: llvm.AtomicBinOpFmaximum, arith.AtomicRMWKindMinimumf: llvm.AtomicBinOpFminimum,
		arith.AtomicRMWKindMaxnumf: llvm.AtomicBinOpFmax, arith.AtomicRMWKindMinnumf: llvm.AtomicBinOpFmin,
		arith.AtomicRMWKindMaxs: llvm.AtomicBinOpMax, arith.AtomicRMWKindMins: llvm.AtomicBinOpMin,
		arith.AtomicRMWKindMaxu: llvm.AtomicBinOpUmax, arith.AtomicRMWKindMinu: llvm.AtomicBinOpUmin,
	}
	return operators[kind], kind != arith.AtomicRMWKindMulf && kind != arith.AtomicRMWKindMuli
}

// lowerAtomicRMW leaves an update of a type that LLVM cannot access atomically.
func lowerAtomicRMW(r *llvmconv.Rewriter, op *ir.Operation) bool {
	o := memref.AtomicRMWOp{Operation: op}
	operator, ok := atomicOperator(o.Kind())
	if !ok {
		return false
	}
	update := llvm.BuildAtomicRMW(r.B, r.Loc, operator, address(r, o.Memref(), o.Indices()), r.Value(o.Value()), llvm.AtomicOrderingAcqRel)
	return update.Operation.Info().Verify(update.Operation) == nil && r.Replace(op, update.Res())
}

// lowerGenericAtomicRMW makes the body a loop, which ends when a compare-and-exchange finds the element unchanged.
func lowerGenericAtomicRMW(r *llvmconv.Rewriter, op *ir.Operation) bool {
	elem := r.Types.Convert(op.Result(0).Type())
	if width := ir.BitWidth(elem); !canBranch(op) || width < 8 || width&(width-1) != 0 { // LLVM exchanges no other widths.
		return false
	}
	o := memref.GenericAtomicRMWOp{Operation: op}
	if rank := typeOf(o.Memref()).Rank(); len(o.Indices()) != rank { // As in MLIR, the verifier allows this.
		return r.Fail(op.Errorf("has %d subscripts for a memref of rank %d", len(o.Indices()), rank))
	}
	element := address(r, o.Memref(), o.Indices())
	first := load(r, elem, element)
	before, loop := op.Block(), o.AtomicBody().Entry()
	yield, after := loop.Last(), r.SplitBlock(op)
	r.InlineRegion(o.AtomicBody(), after.Region(), after)
	r.ConvertSignature(loop, [][]ir.Type{{elem}})
	r.AtEnd(before)
	llvm.BuildBr(r.B, r.Loc, []*ir.Value{first}, loop)

	r.Before(yield)
	bits := r.Context().Int(ir.BitWidth(elem)) // cmpxchg takes no floats
	pair := llvm.BuildAtomicCmpXchg(r.B, r.Loc, element, bitcast(r, loop.Args()[0], bits), bitcast(r, r.Value(yield.Operand(0)), bits),
		llvm.AtomicOrderingAcqRel, llvm.AtomicOrderingMonotonic).Res()
	found := bitcast(r, r.Extract(pair, 0), elem)
	llvm.BuildCondBr(r.B, r.Loc, r.Extract(pair, 1), nil, []*ir.Value{found}, after, loop)
	r.EraseOp(yield)
	return r.Replace(op, found)
}

func bitcast(r *llvmconv.Rewriter, v *ir.Value, t ir.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	return llvm.BuildBitcast(r.B, r.Loc, t, v).Res()
}
