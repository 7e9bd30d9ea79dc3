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
	lowerNest(r, op, space{loop.LowerBound().Values(), loop.UpperBound().Values(), loop.Step().Values()}, loop.InitVals().Values())
}

// lowerForall lowers an scf.forall that has no outputs.
func lowerForall(r *rewrite.Rewriter, op *ir.Operation) {
	loop, e := scf.ForallOp{Operation: op}, emit.Arith{B: r.Builder, Loc: op.Loc()}
	r.Before(op)
	lowerNest(r, op, space{
		lower: indexValues(e, mixed.Join(loop.StaticLowerBound(), loop.DynamicLowerBound())),
		upper: indexValues(e, mixed.Join(loop.StaticUpperBound(), loop.DynamicUpperBound())),
		steps: indexValues(e, mixed.Join(loop.StaticStep(), loop.DynamicStep())),
	}, nil)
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

// lowerNest runs the body of a parallel loop in a nest of sequential ones, which carry its reductions from inits on.
func lowerNest(r *rewrite.Rewriter, op *ir.Operation, s space, inits []*ir.Value) {
	loc, types := op.Loc(), ir.TypesOf(inits)
	var loops []*ir.Operation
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
	for _, loop := range loops {
		lowerFor(r, loop)
	}
}
