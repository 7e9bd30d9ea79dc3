// Package tensorcast moves tensor.cast through other operations, so that these see the most that is known of a shape. It
// goes by the name of the operation, for the sake of dialects that do not depend on the tensor dialect.
package tensorcast

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

const name = "tensor.cast"

// Is reports whether op, which may be nil, is a cast.
func Is(op *ir.Operation) bool { return op != nil && op.Name() == name && op.Info().Registered() }

// Refines reports whether two types are ranked tensors that differ at most in that the first knows more sizes.
func Refines(precise, vague ir.Type) bool {
	a, isTensor := precise.(*ir.TensorType)
	b, alsoTensor := vague.(*ir.TensorType)
	return isTensor && alsoTensor && a.Ranked() && b.Ranked() && a.Elem() == b.Elem() && a.Encoding() == b.Encoding() &&
		slices.EqualFunc(a.Shape(), b.Shape(), func(a, b int64) bool { return a == b || b == ir.Dynamic })
}

// Source returns the operand of the cast that defines v if that cast only forgets sizes, and nil otherwise.
func Source(v *ir.Value) *ir.Value {
	if cast := v.DefiningOp(); Is(cast) && cast.Operand(0) != v && Refines(cast.Operand(0).Type(), v.Type()) {
		return cast.Operand(0)
	}
	return nil
}

// Informs reports whether op is a cast that only adds sizes.
func Informs(op *ir.Operation) bool {
	return Is(op) && Refines(op.Result(0).Type(), op.Operand(0).Type())
}

// To returns v as a tensor of a type, through a cast if it has another. The tensor dialect must be loaded.
func To(b *ir.Builder, loc ir.Location, t ir.Type, v *ir.Value) *ir.Value {
	if v.Type() == t {
		return v
	}
	return b.Create(&ir.OpState{Info: b.Context().OpInfo(name), Loc: loc, Operands: []*ir.Value{v}, Types: []ir.Type{t}}).Result(0)
}

// FoldOperands replaces each operand of op with its [Source], and reports whether any had one.
func FoldOperands(op *ir.Operation) (changed bool) {
	for i, v := range op.Operands().All() {
		if source := Source(v); source != nil {
			op.SetOperand(i, source)
			changed = true
		}
	}
	return changed
}

// Refine gives a result another type. Its users see the old type through a cast after the operation.
func Refine(r *rewrite.Rewriter, result *ir.Value, t ir.Type) {
	op, old := result.DefiningOp(), result.Type()
	if old == t {
		return
	}
	if point := r.Point(); point.Block != nil {
		defer r.At(point)
	}
	result.SetType(t)
	r.Modified(op)
	r.After(op)
	cast := To(r.Builder, op.Loc(), old, result)
	r.ReplaceUsesIf(result, cast, func(use *ir.Operand) bool { return use.Owner() != cast.DefiningOp() })
}

// Absorb is the pattern for an operation with [rewrite.OpHooks.Destinations]: it folds the casts of the operands, and gives
// the results the types of their destinations.
func Absorb(r *rewrite.Rewriter, op *ir.Operation) bool {
	if !FoldOperands(op) {
		return false
	}
	r.Modified(op)
	destinations := rewrite.HooksOf(op).Destinations(op)
	for i := op.NumResults() - 1; i >= 0; i-- {
		Refine(r, op.Result(i), destinations.At(i).Type())
	}
	return true
}
