package memrefs

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A function is a func.func as [Normalize] sees it.
type function struct {
	op *ir.Operation
	// changing lists the values that get another type.
	changing []*ir.Value
	// linked lists the callers and the callees.
	linked []*function
	// stuck says that the function must stay as it is.
	stuck bool
}

// normalizable returns the functions at and within root whose layouts can be normalized.
func normalizable(root *ir.Operation) []*function {
	var all []*function
	byOp := map[*ir.Operation]*function{}
	for op := range root.PreOrder() {
		if funcs.KindOf(op) == funcs.KindFunc {
			f := &function{op: op}
			all, byOp[op] = append(all, f), f
			f.survey()
		}
	}
	if f := byOp[root]; f != nil && root.Parent() != nil && f.signatureChanges() {
		f.stuck = true // Its callers are out of reach.
	}
	link(root, byOp)
	for stuck := slices.DeleteFunc(slices.Clone(all), func(f *function) bool { return !f.stuck }); len(stuck) > 0; stuck = stuck[1:] {
		for _, other := range stuck[0].linked {
			if !other.stuck {
				other.stuck, stuck = true, append(stuck, other)
			}
		}
	}
	return slices.DeleteFunc(all, func(f *function) bool { return f.stuck })
}

// link joins callers and callees. A signature is stuck if anything else names it, or if one side of a call is out of reach.
func link(root *ir.Operation, byOp map[*ir.Operation]*function) {
	var symbols ir.SymbolTables
	var attrs []ir.NamedAttr
	for op := range root.PreOrder() {
		attrs = op.AppendAttrs(attrs[:0])
		for _, attr := range attrs {
			ref, ok := attr.Value.(*ir.SymbolRefAttr)
			if !ok {
				continue
			}
			var caller, callee *function
			if table := op.NearestSymbolTable(); table != nil && root.Contains(table) {
				callee = byOp[symbols.Lookup(op, ref)]
			}
			for around := op; caller == nil && around != nil && funcs.KindOf(op) == funcs.KindCall; around = around.Parent() {
				caller = byOp[around]
			}
			switch {
			case caller != nil && callee != nil:
				caller.linked, callee.linked = append(caller.linked, callee), append(callee.linked, caller)
			case caller != nil:
				caller.stuck = caller.stuck || slices.ContainsFunc(slices.Concat(op.Operands().Types(), op.Results().Types()), changes)
			case callee != nil:
				callee.stuck = callee.stuck || callee.signatureChanges()
			}
		}
	}
}

func changes(t ir.Type) bool { return normalType(t) != t }

func (f *function) signatureChanges() bool {
	o := funcs.FuncOp{Operation: f.op}
	return normalSignature(o) != o.Signature()
}

// survey looks at the arguments of f and at each value in it.
func (f *function) survey() {
	f.op.Walk(func(op *ir.Operation) bool {
		if op != f.op && funcs.KindOf(op) == funcs.KindFunc {
			return false
		}
		for _, v := range op.Results().All() {
			f.surveyValue(v, canRetype(op))
		}
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				for _, v := range block.Args() {
					f.surveyValue(v, op == f.op && block.IsEntry())
				}
			}
		}
		return true
	})
}

func (f *function) surveyValue(v *ir.Value, retypes bool) {
	if !hasLayout(v.Type()) {
		return
	}
	followed, passed := true, false
	for use := range v.Uses() {
		passed = passed || passesOn(use.Owner())
		followed = followed && canFollow(use)
	}
	// Any other definition is tied to the types of something else, and cannot keep its own while the rest changes.
	optional := memref.KindOf(v.DefiningOp()) == memref.KindReinterpretCast
	switch {
	case retypes && followed:
		if changes(v.Type()) {
			f.changing = append(f.changing, v)
		}
	case retypes && !optional, passed && changes(v.Type()):
		f.stuck = true
	}
}

// canRetype reports whether the results of op can lose their layouts.
func canRetype(op *ir.Operation) bool {
	switch memref.KindOf(op) {
	case memref.KindAlloc, memref.KindAlloca, memref.KindReinterpretCast, memref.KindMemorySpaceCast:
		return true
	}
	return funcs.KindOf(op) == funcs.KindCall || affine.KindOf(op) == affine.KindParallel || affine.KindOf(op) == affine.KindIf
}

// passesOn reports whether op hands its operands to values that change their types along with them.
func passesOn(op *ir.Operation) bool {
	return funcs.KindOf(op) == funcs.KindCall || funcs.KindOf(op) == funcs.KindReturn ||
		memref.KindOf(op) == memref.KindMemorySpaceCast || affine.KindOf(op) == affine.KindYield && canRetype(op.Parent())
}

// canFollow reports whether a use keeps its meaning, or can be made to, if the memref loses its layout.
func canFollow(use *ir.Operand) bool {
	op, t := use.Owner(), typeOf(use.Value())
	switch memref.KindOf(op) {
	case memref.KindDealloc, memref.KindReinterpretCast:
		return true
	case memref.KindDim:
		_, ok := staticSize(op, t)
		return ok || !changes(t)
	case memref.KindCast:
		// A descriptor cannot hold a layout without strides, so the cast can only mean the storage.
		return !changes(t) || !strided.Is(t) && !typeOf(op.Result(0)).Ranked()
	}
	if kind := affine.KindOf(op); kind == affine.KindVectorLoad || kind == affine.KindVectorStore {
		// Only the subscripts of the first lane are remapped.
		return !changes(t) || vectorRank(op) <= 1 && hasAdjacentLanes(t)
	}
	return isAccess(use) || passesOn(op)
}

// isAccess reports whether a use is that of a memref whose subscripts are all the operands after it.
func isAccess(use *ir.Operand) bool {
	op := use.Owner()
	switch affine.KindOf(op) {
	case affine.KindLoad, affine.KindVectorLoad, affine.KindPrefetch:
		return true
	case affine.KindStore, affine.KindVectorStore:
		return use.Index() == 1
	}
	return memref.KindOf(op) == memref.KindLoad || memref.KindOf(op) == memref.KindStore && use.Index() == 1
}

// staticSize returns what a memref.dim gives for a source of type t, if that is a constant.
func staticSize(dim *ir.Operation, t *ir.MemRefType) (int64, bool) {
	i, ok := rewrite.ConstantInt64(dim.Operand(1))
	if !ok || i < 0 || i >= int64(t.Rank()) {
		return 0, false
	}
	return t.Shape()[i], t.Shape()[i] != ir.Dynamic
}
