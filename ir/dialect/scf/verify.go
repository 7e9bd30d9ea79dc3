package scf

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

func isConstant(v *ir.Value, want int64) bool {
	n, ok := rewrite.ConstantInt64(v)
	return ok && n == want
}

// A valueList is operands, results or block arguments.
type valueList interface{ At(i int) *ir.Value }

type arguments []*ir.Value

func (a arguments) At(i int) *ir.Value { return a[i] }

// verifyEdge checks that the values which control passes from one place to another fit the n inputs there.
func verifyEdge[L valueList](op *ir.Operation, edge string, passed ir.Operands, inputs L, n int) error {
	if len(passed) != n {
		return op.Errorf("along control flow edge from %s: region branch point has %d operands, but region successor needs "+
			"%d inputs", edge, len(passed), n)
	}
	for i, v := range passed.All() {
		if want := inputs.At(i).Type(); v.Type() != want {
			return op.Errorf("along control flow edge from %s: successor operand type #%d '%s' should match successor input "+
				"type #%d '%s'", edge, i, v.Type(), i, want)
		}
	}
	return nil
}

// verifyYields checks that whatever leaves the regions of op gives its results.
func verifyYields(op *ir.Operation) error {
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			if !b.Last().Has(ir.ReturnLike) {
				continue
			}
			if err := verifyEdge(op, "a region to its results", b.Last().Operands(), op.Results(), op.NumResults()); err != nil {
				return err
			}
		}
	}
	return nil
}

func verifyExecuteRegion(op *ir.Operation) error {
	switch {
	case op.Region(0).Empty():
		return op.Errorf("region needs to have at least one block")
	case len(body(op).Args()) > 0:
		return op.Errorf("region cannot have any arguments")
	}
	return nil
}

func verifyIf(op *ir.Operation) error {
	if op.NumResults() > 0 && op.Region(1).Empty() {
		return op.Errorf("must have an else block if defining values")
	}
	return nil
}

func verifyIndexSwitch(op *ir.Operation) error {
	cases := IndexSwitchOp{op}.Cases().Int64s()
	if n := len(op.Regions()) - 1; n != len(cases) {
		return op.Errorf("has %d case regions but %d case values", n, len(cases))
	}
	slices.Sort(cases)
	for i := 1; i < len(cases); i++ {
		if cases[i] == cases[i-1] {
			return op.Errorf("has duplicate case value: %d", cases[i])
		}
	}
	for _, r := range op.Regions() {
		yield := r.Entry().Last()
		switch {
		case KindOf(yield) != KindYield:
			return op.Errorf("expected region to end with scf.yield")
		case len(r.Entry().Args()) > 0:
			return op.Errorf("regions cannot have any arguments")
		case yield.NumOperands() != op.NumResults():
			return op.Errorf("expected each region to return %d values", op.NumResults()).
				Notef(yield.Loc(), "this returns %d", yield.NumOperands())
		}
		for i, v := range yield.Operands().All() {
			if want := op.Result(i).Type(); v != nil && v.Type() != want {
				return op.Errorf("expected result #%d of each region to be '%s'", i, want).
					Notef(yield.Loc(), "this returns '%s'", v.Type())
			}
		}
	}
	return nil
}

func verifyFor(op *ir.Operation) error {
	if len(ForOp{op}.InitArgs()) != op.NumResults() {
		return op.Errorf("mismatch in number of loop-carried values and defined values")
	}
	return nil
}

func verifyForBody(op *ir.Operation) error {
	f := ForOp{op}
	if len(body(op).Args()) == 0 || f.InductionVar().Type() != f.LowerBound().Type() {
		return op.Errorf("expected induction variable to be same type as bounds and step")
	}
	args, yielded := arguments(f.IterArgs()), body(op).Last().Operands()
	switch {
	case len(args) != op.NumResults():
		return op.Errorf("different number of inits and region iter_args: %d != %d", op.NumResults(), len(args))
	case len(args) != len(yielded):
		return op.Errorf("different number of region iter_args and yielded values: %d != %d", len(args), len(yielded))
	}
	for i, arg := range args {
		for _, other := range [...]struct {
			role  string
			value *ir.Value
		}{{"init", f.InitArgs().At(i)}, {"yielded value", yielded.At(i)}, {"loop result", op.Result(i)}} {
			if t := other.value.Type(); t != arg.Type() {
				return op.Errorf("%d-th region iter_arg and %d-th %s have different type: '%s' != '%s'", i, i, other.role,
					arg.Type(), t)
			}
		}
	}
	return nil
}

func verifyWhile(op *ir.Operation) error {
	if KindOf(body(op).Last()) != KindCondition {
		return op.Errorf("expects the 'before' region to terminate with 'scf.condition'")
	}
	if KindOf(op.Region(1).Entry().Last()) != KindYield {
		return op.Errorf("expects the 'after' region to terminate with 'scf.yield'")
	}
	return nil
}

func verifyWhileFlow(op *ir.Operation) error {
	before, after := arguments(body(op).Args()), op.Region(1).Entry()
	forwarded := ConditionOp{body(op).Last()}.Args()
	return cmp.Or(
		verifyEdge(op, "its operands to the 'before' region", op.Operands(), before, len(before)),
		verifyEdge(op, "scf.condition to the 'after' region", forwarded, arguments(after.Args()), len(after.Args())),
		verifyEdge(op, "scf.condition to its results", forwarded, op.Results(), op.NumResults()),
		verifyEdge(op, "scf.yield to the 'before' region", after.Last().Operands(), before, len(before)),
	)
}

func verifyCounters(op *ir.Operation, counters []*ir.Value) error {
	for _, v := range counters {
		if !ir.Is[*ir.IndexType](v.Type()) {
			return op.Errorf("expects arguments for the induction variable to be of index type")
		}
	}
	return nil
}

func verifyParallel(op *ir.Operation) error {
	loop := ParallelOp{op}
	rank := len(loop.Step())
	if rank == 0 {
		return op.Errorf("needs at least one tuple element for lowerBound, upperBound and step")
	}
	for _, step := range loop.Step().All() {
		if n, ok := rewrite.ConstantInt64(step); ok && n <= 0 {
			return op.Errorf("constant step operand must be positive")
		}
	}
	if n := len(loop.InductionVars()); n != rank {
		return op.Errorf("expects the same number of induction variables: %d as bound and step values: %d", n, rank)
	}
	if len(loop.LowerBound()) != rank || len(loop.UpperBound()) != rank {
		return op.Errorf("expects as many lower and upper bounds as steps")
	}
	if err := verifyCounters(op, loop.InductionVars()); err != nil {
		return err
	}
	reduce, n := body(op).Last(), op.NumResults()
	switch {
	case KindOf(reduce) != KindReduce:
		return op.Errorf("expects body to terminate with 'scf.reduce'")
	case len(reduce.Regions()) != n:
		return op.Errorf("expects number of results: %d to be the same as number of reductions: %d", n, len(reduce.Regions()))
	case len(loop.InitVals()) != n:
		return op.Errorf("expects number of results: %d to be the same as number of initial values: %d", n,
			len(loop.InitVals()))
	case reduce.NumOperands() != n:
		return reduce.Errorf("expects number of reduction regions: %d to be the same as number of reduction operands: %d", n,
			reduce.NumOperands())
	}
	for i, v := range reduce.Operands().All() {
		if want := op.Result(i).Type(); v != nil && v.Type() != want {
			return reduce.Errorf("expects type of %d-th reduction operand: '%s' to be the same as the %d-th result type: '%s'",
				i, v.Type(), i, want)
		}
	}
	return verifyEdge(op, "its initial values to its results", loop.InitVals(), op.Results(), n)
}

func verifyReductions(op *ir.Operation) error {
	for i, r := range op.Regions()[:min(len(op.Regions()), op.NumOperands())] {
		t, args := op.Operand(i).Type(), r.Entry().Args()
		if len(args) != 2 || args[0].Type() != t || args[1].Type() != t {
			return op.Errorf("expected two block arguments with type '%s' in the %d-th reduction region", t, i)
		}
		if KindOf(r.Entry().Last()) != KindReduceReturn {
			return op.Errorf("reduction bodies must be terminated with an 'scf.reduce.return' op")
		}
	}
	return nil
}

func verifyReduceReturn(op *ir.Operation) error {
	if args := op.Block().Args(); len(args) > 0 && args[0].Type() != op.Operand(0).Type() {
		return op.Errorf("must have type '%s' (the type of the reduction inputs)", args[0].Type())
	}
	return nil
}

func verifyForall(op *ir.Operation) error {
	f := ForallOp{op}
	rank, outputs := f.StaticLowerBound().Len(), f.Outputs()
	if op.NumResults() != len(outputs) {
		return op.Errorf("produces %d results, but has only %d outputs", op.NumResults(), len(outputs))
	}
	if len(body(op).Args()) != rank+len(outputs) {
		return op.Errorf("region expects %d arguments", rank+len(outputs))
	}
	err := cmp.Or(
		mixed.Verify(op, "lower bound", rank, f.StaticLowerBound().Int64s(), f.DynamicLowerBound()),
		mixed.Verify(op, "upper bound", rank, f.StaticUpperBound().Int64s(), f.DynamicUpperBound()),
		mixed.Verify(op, "step", rank, f.StaticStep().Int64s(), f.DynamicStep()),
		verifyCounters(op, body(op).Args()[:rank]),
		verifyMapping(f, rank),
	)
	if err != nil {
		return err
	}
	for i, v := range outputs.All() {
		if v.Type() != f.OutputArgs()[i].Type() || v.Type() != op.Result(i).Type() {
			return op.Errorf("type mismatch between %d-th output and corresponding block argument or result", i)
		}
	}
	return nil
}

func verifyMapping(f ForallOp, rank int) error {
	if len(f.Mapping()) == 0 {
		return nil
	}
	entries, masks := f.Mapping(), 0
	for _, entry := range entries {
		if isDeviceMask(entry) {
			masks++
		}
	}
	switch {
	case len(entries)-masks != rank:
		return f.Operation.Errorf("mapping attribute size must match op rank")
	case masks > 1:
		return f.Operation.Errorf("supports at most one device masking attribute")
	}
	return nil
}

// destination returns the tensor that an operation inside scf.forall.in_parallel updates, or nil if it may not stand
// there. It goes by name, so that scf need not depend on the tensor dialect.
func destination(op *ir.Operation) *ir.Value {
	if op.Name() == "tensor.parallel_insert_slice" && op.NumOperands() > 1 {
		return op.Operand(1)
	}
	return nil
}

func verifyInParallel(op *ir.Operation) error {
	for update := range body(op).Ops() {
		dest := destination(update)
		if dest == nil {
			return op.Errorf("expected only operations that combine results in parallel, not '%s'", update.Name())
		}
		if dest.DefiningOp() != nil || dest.Block() != op.Block() || dest.Index() < len(ForallOp{op.Parent()}.InductionVars()) {
			return update.Errorf("may only insert into an output block argument")
		}
	}
	return nil
}
