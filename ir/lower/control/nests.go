package control

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A space holds the bounds and the step of each dimension of a parallel loop.
type space struct{ lower, upper, steps []*ir.Value }

func lowerParallel(r *rewrite.Rewriter, op *ir.Operation) {
	loop := scf.ParallelOp{Operation: op}
	s := space{loop.LowerBound().Values(), loop.UpperBound().Values(), loop.Step().Values()}
	for _, loop := range replaceWithNest(r, op, s, loop.InitVals().Values()) {
		lowerFor(r, loop)
	}
}

// checkForall returns an error if op is an scf.forall that the functions below cannot lower.
func checkForall(op *ir.Operation) error {
	if scf.KindOf(op) != scf.KindForall {
		return nil
	}
	if op.NumResults() > 0 {
		return op.PlainErrorf("failed to legalize operation '%s': it has shared outputs, so it must be bufferized first", op.Name())
	}
	loop := scf.ForallOp{Operation: op}
	for _, step := range mixed.Join(loop.StaticStep(), loop.DynamicStep()).Folded() {
		if step.Value == nil && step.Const <= 0 {
			return op.Errorf("cannot be lowered: a step is not positive")
		}
	}
	return nil
}

func lowerForall(r *rewrite.Rewriter, op *ir.Operation) {
	for _, loop := range replaceWithNest(r, op, forallSpace(r, op), nil) {
		lowerFor(r, loop)
	}
}

func forallToFor(r *rewrite.Rewriter, op *ir.Operation) {
	replaceWithNest(r, op, forallSpace(r, op), nil)
}

func forallToParallel(r *rewrite.Rewriter, op *ir.Operation) {
	s := forallSpace(r, op)
	if len(s.steps) == 0 { // An scf.parallel needs a dimension.
		replaceWithNest(r, op, s, nil)
		return
	}
	loop, end := scf.BuildParallel(r.Builder, op.Loc(), nil, s.lower, s.upper, s.steps, nil), op.Region(0).Entry().Last()
	if mapping := op.Attr("mapping"); mapping != nil {
		loop.Operation.SetAttr("mapping", mapping)
	}
	loop.Region().TakeBlocks(op.Region(0))
	r.Before(end)
	scf.BuildReduce(r.Builder, end.Loc(), nil, 0)
	r.EraseOp(end)
	r.EraseOp(op)
}

// forallSpace builds the bounds and steps of an scf.forall just before it.
func forallSpace(r *rewrite.Rewriter, op *ir.Operation) space {
	loop, e := scf.ForallOp{Operation: op}, emit.Arith{B: r.Builder, Loc: op.Loc()}
	r.Before(op)
	return space{
		lower: indexValues(e, mixed.Join(loop.StaticLowerBound(), loop.DynamicLowerBound())),
		upper: indexValues(e, mixed.Join(loop.StaticUpperBound(), loop.DynamicUpperBound())),
		steps: indexValues(e, mixed.Join(loop.StaticStep(), loop.DynamicStep())),
	}
}

func indexValues(e emit.Arith, list mixed.List) []*ir.Value {
	values := make([]*ir.Value, len(list))
	for i, x := range list {
		if values[i] = x.Value; x.Value == nil {
			values[i] = e.Index(x.Const)
		}
	}
	return values
}

// replaceWithNest runs the body of a parallel loop in a nest of sequential ones, which carry its reductions from inits on.
// It returns them from the outside in.
func replaceWithNest(r *rewrite.Rewriter, op *ir.Operation, s space, inits []*ir.Value) (loops []*ir.Operation) {
	loc, types := op.Loc(), ir.TypesOf(inits)
	var counters, results []*ir.Value
	carried := inits
	r.Before(op)
	for i := range s.steps {
		loop := scf.BuildFor(r.Builder, loc, types, s.lower[i], s.upper[i], s.steps[i], carried)
		if i == 0 {
			results = loop.Results().Values()
		} else {
			scf.BuildYield(r.Builder, loc, loop.Results().Values())
		}
		block := r.AppendBlock(loop.Region(), loc, s.lower[i].Type())
		for _, init := range inits {
			r.AddArg(block, init.Type(), init.Loc())
		}
		loops, counters, carried = append(loops, loop.Operation), append(counters, loop.InductionVar()), loop.IterArgs()
	}

	body := op.Region(0).Entry()
	reduce := body.Last()
	r.InlineBlock(body, r.Point(), counters...)
	carried = slices.Clone(carried)
	for i := range carried {
		combine := reduce.Region(i).Entry()
		end := combine.Last()
		r.InlineBlockBefore(combine, reduce, carried[i], reduce.Operand(i))
		carried[i] = end.Operand(0)
		r.EraseOp(end)
	}
	r.EraseOp(reduce)
	if len(loops) > 0 {
		scf.BuildYield(r.Builder, loc, carried)
	}
	r.ReplaceOp(op, results...)
	return loops
}
