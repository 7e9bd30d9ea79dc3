package rewrite

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// Folded is what a result folds to: a constant, or a value that exists. The zero Folded says that it does not fold.
type Folded struct {
	Attr  ir.Attribute
	Value *ir.Value
}

// ToAttr says that a result is the constant a or, if that is nil, that it does not fold.
func ToAttr(a ir.Attribute) Folded { return Folded{Attr: a} }

// ToValue says that a result is v or, if that is nil, that it does not fold.
func ToValue(v *ir.Value) Folded { return Folded{Value: v} }

// InPlace says that a folder has changed the operands or attributes of op itself.
func InPlace(op *ir.Operation) Folded { return Folded{Value: op.Result(0)} }

// OK reports whether f is a constant or a value.
func (f Folded) OK() bool { return f.Attr != nil || f.Value != nil }

// A FoldFunc folds an operation with one result. It is given the [Constant] of each operand, nil where there is none, in a
// slice that it must not keep. It makes no operation and changes none but op.
type FoldFunc func(op *ir.Operation, constants []ir.Attribute) Folded

// A folder runs fold hooks, reusing its storage.
type folder struct {
	constants []ir.Attribute
	results   []Folded
}

// fold reports whether op folds, and returns what to: nothing if op changed in place. The next call reuses the slice.
func (f *folder) fold(op *ir.Operation, hooks *OpHooks) ([]Folded, bool) {
	const foldingTraits = ir.Commutative | ir.Idempotent | ir.Involution | ir.CastLike
	if hooks.Fold == nil && hooks.FoldAll == nil && !op.Has(foldingTraits) {
		return nil, false
	}
	f.constants, f.results = f.constants[:0], f.results[:0]
	for _, v := range op.Operands().All() {
		f.constants = append(f.constants, Constant(v))
	}
	changed := false
	switch {
	case hooks.Fold != nil && op.NumResults() == 1:
		result := hooks.Fold(op, f.constants)
		if changed = result.OK(); changed && result.Value != op.Result(0) {
			f.results = append(f.results, result)
			return f.results, true
		}
	case hooks.FoldAll != nil:
		f.results = append(f.results, make([]Folded, op.NumResults())...)
		if changed = hooks.FoldAll(op, f.constants, f.results); changed && len(f.results) > 0 && f.results[0].OK() {
			return f.results, true
		}
		f.results = f.results[:0]
	}
	if op.Has(foldingTraits) && f.foldTraits(op) {
		return f.results, true
	}
	return nil, changed
}

func (f *folder) foldTraits(op *ir.Operation) bool {
	if op.NumOperands() == 0 {
		return false
	}
	first := op.Operand(0)
	twice := first.DefiningOp() != nil && first.DefiningOp() != op && first.DefiningOp().Info() == op.Info()
	switch {
	case op.Has(ir.Idempotent) && (op.NumOperands() == 1 && twice || op.NumOperands() == 2 && first == op.Operand(1)):
		f.results = append(f.results, ToValue(first))
	case op.Has(ir.Involution) && twice:
		f.results = append(f.results, ToValue(first.DefiningOp().Operand(0)))
	case op.Has(ir.CastLike) && keepsTypes(op):
		for _, v := range op.Operands().All() {
			f.results = append(f.results, ToValue(v))
		}
	default:
		return op.Has(ir.Commutative) && moveConstantsLast(op)
	}
	return true
}

func keepsTypes(op *ir.Operation) bool {
	if op.NumOperands() != op.NumResults() {
		return false
	}
	for i, v := range op.Operands().All() {
		if v.Type() != op.Result(i).Type() {
			return false
		}
	}
	return true
}

func isConstant(v *ir.Value) bool {
	return v.DefiningOp() != nil && v.DefiningOp().Has(ir.ConstantLike)
}

// moveConstantsLast puts the constant operands after the others, and reports whether any moved.
func moveConstantsLast(op *ir.Operation) bool {
	moved, next := false, 0
	for i, v := range op.Operands().All() {
		if isConstant(v) {
			continue
		}
		for j := i; j > next; j-- {
			op.SetOperand(j, op.Operand(j-1))
		}
		if i > next {
			op.SetOperand(next, v)
			moved = true
		}
		next++
	}
	return moved
}

// materialize appends to dst the values for what op folded to, building constants at the insertion point. If one cannot be
// built, it builds none.
func (r *Rewriter) materialize(dst []*ir.Value, op *ir.Operation, results []Folded) ([]*ir.Value, bool) {
	build, start := DialectHooksOf(op).Materialize, len(dst)
	for i, result := range results {
		v := result.Value
		if v == nil && build != nil {
			if constant := build(r.Builder, result.Attr, op.Result(i).Type(), op.Loc()); constant != nil {
				v = constant.Result(0)
			}
		}
		// An operand's type may be merely compatible with the result's, as tensor<?xi8> is with tensor<4xi8>.
		if v == nil || result.Value != nil && v.Type() != op.Result(i).Type() {
			for j, built := range dst[start:] {
				if results[j].Value == nil {
					r.EraseOp(built.DefiningOp())
				}
			}
			return dst[:start], false
		}
		dst = append(dst, v)
	}
	return dst, true
}

// maxFoldsInPlace bounds how often one operation is folded in a row, should a folder always claim a change.
const maxFoldsInPlace = 64

// Fold folds op, which may change it in place, and returns what its results are, or nil if it stays. It builds nothing.
func Fold(op *ir.Operation) []Folded {
	var f folder
	for range maxFoldsInPlace {
		if results, ok := f.fold(op, HooksOf(op)); !ok || len(results) > 0 {
			return results
		}
	}
	return nil
}

// OrFold takes an operation that was just built and is not yet used. If it folds, OrFold erases it and returns the values
// that stand for its results; otherwise it returns the results.
func (r *Rewriter) OrFold(op *ir.Operation) []*ir.Value {
	if !op.Has(ir.ConstantLike) {
		results := Fold(op)
		if len(results) > 0 && !slices.ContainsFunc(results, func(f Folded) bool { return definedBy(f.Value, op) }) {
			if values, ok := r.materialize(nil, op, results); ok {
				r.EraseOp(op)
				return values
			}
		}
	}
	return op.Results().Values()
}

func definedBy(v *ir.Value, op *ir.Operation) bool { return v != nil && v.DefiningOp() == op }

// ValueOrFold is [Rewriter.OrFold] for the operation that defines v.
func (r *Rewriter) ValueOrFold(v *ir.Value) *ir.Value { return r.OrFold(v.DefiningOp())[v.Index()] }
