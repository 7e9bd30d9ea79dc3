package scf

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/tensorcast"
	"github.com/goir-dev/goir/ir/rewrite"
)

// refineArg gives an argument of a loop's body another type. The uses that match see the old type through a cast.
func refineArg(r *rewrite.Rewriter, loc ir.Location, arg *ir.Value, t ir.Type, match func(*ir.Operand) bool) {
	old := arg.Type()
	arg.SetType(t)
	r.AtStart(arg.Block())
	cast := tensorcast.To(r.Builder, loc, old, arg)
	r.ReplaceUsesIf(arg, cast, func(use *ir.Operand) bool { return use.Owner() != cast.DefiningOp() && match(use) })
}

// carryUncast makes an scf.for carry a tensor as it was before a cast forgot its sizes.
func carryUncast(r *rewrite.Rewriter, op *ir.Operation) bool {
	f := ForOp{op}
	for i, init := range f.InitArgs().All() {
		source := tensorcast.Source(init)
		if source == nil || source.Type() == init.Type() || !op.Result(i).HasOneUse() {
			continue
		}
		refineArg(r, op.Loc(), f.IterArgs()[i], source.Type(), func(*ir.Operand) bool { return true })
		yield := body(op).Last()
		r.Before(yield)
		r.SetOperand(yield, i, tensorcast.To(r.Builder, op.Loc(), source.Type(), yield.Operand(i)))
		op.SetOperand(op.NumOperands()-op.NumResults()+i, source)
		tensorcast.Refine(r, op.Result(i), source.Type())
		return true
	}
	return false
}

// shareUncast makes an scf.forall update its outputs as they were before casts forgot their sizes.
func shareUncast(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
	f, updates := ForallOp{op}, body(op).Last()
	for i, output := range slices.Backward(f.Outputs().Values()) {
		source := tensorcast.Source(output)
		if source == nil || source.Type() == output.Type() {
			continue
		}
		refineArg(r, op.Loc(), f.OutputArgs()[i], source.Type(), func(use *ir.Operand) bool {
			return use.Owner().Parent() != updates || use.Index() != 1
		})
		op.SetOperand(op.NumOperands()-op.NumResults()+i, source)
		tensorcast.Refine(r, op.Result(i), source.Type())
		changed = true
	}
	return changed
}

// inlineForall replaces an scf.forall whose counters are unused with one run of its body.
func inlineForall(r *rewrite.Rewriter, f ForallOp) {
	op, results := f.Operation, f.Outputs().Values()
	updates := body(op).Last()
	r.Before(updates)
	for update := range body(updates).Ops() {
		i := destination(update).Index() - len(f.InductionVars())
		s := ir.OpState{
			Info: r.Context().OpInfo("tensor.insert_slice"), Loc: op.Loc(), Operands: update.Operands().Values(),
			Types: []ir.Type{results[i].Type()}, Slots: update.Slots(),
		}
		s.Operands[1] = results[i]
		results[i] = r.Create(&s).Result(0)
	}
	for i, arg := range f.OutputArgs() {
		r.ReplaceAllUses(arg, f.Outputs().At(i))
	}
	inlineBefore(r, body(op), op)
	r.ReplaceOp(op, results...)
}
