package affine

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/internal/mixed"
)

func verifyInputCount(op *ir.Operation, s space, inputs ir.Operands) error {
	if len(inputs) != numInputs(s) {
		return op.Errorf("operand count (%d) and the count of affine dimensions and symbols (%d) must match",
			len(inputs), numInputs(s))
	}
	return nil
}

func verifyApply(op *ir.Operation) error {
	m := ApplyOp{op}.Map()
	if err := verifyInputCount(op, m, op.Operands()); err != nil {
		return err
	}
	if len(m.Results()) != 1 {
		return op.Errorf("mapping must produce one value")
	}
	return nil
}

func verifyMinMax(op *ir.Operation) error {
	m := MinOp{op}.Map()
	if len(m.Results()) == 0 {
		return op.Errorf("affine map expect at least one result")
	}
	return verifyInputCount(op, m, op.Operands())
}

func verifyFor(op *ir.Operation) error {
	loop := ForOp{op}
	if len(loop.Body().Args()) == 0 || !isIndex(loop.InductionVar()) {
		return op.Errorf("expected body to have a single index argument for the induction variable")
	}
	if err := verifyInputCount(op, loop.LowerBoundMap(), loop.LowerBoundOperands()); err != nil {
		return err
	}
	if err := verifyInputCount(op, loop.UpperBoundMap(), loop.UpperBoundOperands()); err != nil {
		return err
	}
	switch {
	case len(loop.LowerBoundMap().Results()) == 0:
		return op.Errorf("expected lower bound map to have at least one result")
	case len(loop.UpperBoundMap().Results()) == 0:
		return op.Errorf("expected upper bound map to have at least one result")
	case len(loop.Inits()) != op.NumResults():
		return op.Errorf("mismatch between the number of loop-carried values and results")
	case len(loop.IterArgs()) != op.NumResults():
		return op.Errorf("mismatch between the number of basic block args and results")
	}
	for i, result := range op.Results().All() {
		if t := result.Type(); loop.Inits().At(i).Type() != t || loop.IterArgs()[i].Type() != t {
			return op.Errorf("the initial value and the block argument of result %d must have its type, '%s'", i, t)
		}
	}
	return nil
}

func verifyIf(op *ir.Operation) error {
	branch := IfOp{op}
	if op.NumResults() > 0 && branch.ElseRegion().Empty() {
		return op.Errorf("must have an else block if it has results")
	}
	return verifyInputCount(op, branch.Condition(), op.Operands())
}

func verifyYield(op *ir.Operation) error {
	parent := op.Parent()
	switch kind := KindOf(parent); {
	case kind != KindFor && kind != KindIf && kind != KindParallel:
		return op.Errorf("only terminates affine.if/for/parallel regions")
	case parent.NumResults() != op.NumOperands():
		return op.Errorf("parent of yield must have same number of results as the yield operands")
	}
	for i, v := range op.Operands().All() {
		if v.Type() != parent.Result(i).Type() {
			return op.Errorf("types mismatch between yield op and its parent")
		}
	}
	return nil
}

func verifyParallel(op *ir.Operation) error {
	loop := ParallelOp{op}
	lower, upper := loop.LowerBoundsGroups().Len(), loop.UpperBoundsGroups().Len()
	if n := len(loop.Body().Args()); lower != int64(n) || upper != int64(n) || len(loop.Steps()) != n {
		return op.Errorf("the number of region arguments (%d) and the number of map groups for lower (%d) and upper bound "+
			"(%d), and the number of steps (%d) must all match", n, lower, upper, len(loop.Steps()))
	}
	if err := verifyGroups(op, "lower", loop.LowerBoundsMap(), loop.LowerBoundsGroups()); err != nil {
		return err
	}
	if err := verifyGroups(op, "upper", loop.UpperBoundsMap(), loop.UpperBoundsGroups()); err != nil {
		return err
	}
	if len(loop.Reductions()) != op.NumResults() {
		return op.Errorf("a reduction must be specified for each output")
	}
	for i, kind := range loop.Reductions() {
		if !reduces(arith.AtomicRMWKind(ir.EnumValue(kind)), op.Result(i).Type()) {
			return op.Errorf("result type cannot match reduction attribute")
		}
	}
	split := min(numInputs(loop.LowerBoundsMap()), op.NumOperands())
	if err := verifyInputCount(op, loop.LowerBoundsMap(), op.Operands()[:split]); err != nil {
		return err
	}
	return verifyInputCount(op, loop.UpperBoundsMap(), op.Operands()[split:])
}

func verifyParallelIndices(op *ir.Operation) error {
	if slices.ContainsFunc(ParallelOp{op}.Body().Args(), func(v *ir.Value) bool { return !isIndex(v) }) {
		return op.Errorf("expected the region arguments to be of index type")
	}
	return nil
}

func verifyGroups(op *ir.Operation, side string, m *ir.AffineMap, sizes *ir.DenseAttr) error {
	total := 0
	for i := range int(sizes.Len()) {
		size := groupSize(sizes, i)
		if size < 1 {
			return op.Errorf("expected %s bound map to have at least one result", side)
		}
		total += size
	}
	if total != len(m.Results()) {
		return op.Errorf("expected %s bounds map to have %d results", side, total)
	}
	return nil
}

// reduces reports whether a parallel loop can combine values of a type in some way.
func reduces(kind arith.AtomicRMWKind, t ir.Type) bool {
	integer, isInteger := t.(*ir.IntegerType)
	switch kind {
	case arith.AtomicRMWKindAddf, arith.AtomicRMWKindMulf, arith.AtomicRMWKindMaximumf, arith.AtomicRMWKindMinimumf:
		return ir.Is[*ir.FloatType](t)
	case arith.AtomicRMWKindAddi, arith.AtomicRMWKindMuli, arith.AtomicRMWKindAndi, arith.AtomicRMWKindOri:
		return isInteger
	case arith.AtomicRMWKindMaxs, arith.AtomicRMWKindMins:
		return isInteger && integer.Signedness() == ir.Signed
	case arith.AtomicRMWKindMaxu, arith.AtomicRMWKindMinu:
		return isInteger && integer.Signedness() == ir.Unsigned
	}
	return kind == arith.AtomicRMWKindAssign
}

func verifyRank(op *ir.Operation, memref *ir.Value, subscripts *ir.AffineMap) error {
	if len(subscripts.Results()) != memref.Type().(*ir.MemRefType).Rank() {
		return op.Errorf("affine map num results must equal memref rank")
	}
	return nil
}

// verifyAccess checks a load or a store of a value. The operands are the memref and the inputs of the subscripts.
func verifyAccess(op *ir.Operation, value *ir.Value, operands ir.Operands, subscripts *ir.AffineMap) error {
	memref, elem := operands.First(), value.Type()
	if isVectorAccess(op.Info()) {
		elem = ir.ElemOrSelf(elem)
	}
	if want := memref.Type().(*ir.MemRefType).Elem(); elem != want {
		return op.Errorf("accesses elements of type '%s', but those of the memref are '%s'", elem, want)
	}
	if err := verifyRank(op, memref, subscripts); err != nil {
		return err
	}
	return verifyInputCount(op, subscripts, operands[1:])
}

func verifyLoad(op *ir.Operation) error {
	return verifyAccess(op, op.Result(0), op.Operands(), LoadOp{op}.Map())
}

func verifyStore(op *ir.Operation) error {
	return verifyAccess(op, op.Operand(0), op.Operands()[1:], StoreOp{op}.Map())
}

func verifyPrefetch(op *ir.Operation) error {
	prefetch := PrefetchOp{op}
	if err := verifyRank(op, prefetch.Memref(), prefetch.Map()); err != nil {
		return err
	}
	return verifyInputCount(op, prefetch.Map(), op.Operands()[1:])
}

func verifyDma(op *ir.Operation) error {
	rest := op.Operands()
	for _, name := range dmaMaps(op.Info()) {
		m, ok := op.Attr(name).(*ir.AffineMap)
		switch {
		case !ok:
			return op.Errorf("requires an affine map as the attribute '%s'", name)
		case len(rest) <= numInputs(m):
			return op.Errorf("incorrect number of operands")
		case !isRankedMemRef(rest.First().Type()):
			return op.Errorf("expected the operand that '%s' indexes to be of memref type", name)
		}
		rest = rest[1+numInputs(m):]
	}
	if strided := len(rest) == 3 && KindOf(op) == KindDmaStart; len(rest) != 1 && !strided {
		return op.Errorf("incorrect number of operands")
	}
	return nil
}

// verifyBasis checks that a basis has an element for each of count indices, except perhaps the first.
func verifyBasis(op *ir.Operation, count int, static []int64, dynamic ir.Operands) error {
	switch {
	case count != len(static) && count != len(static)+1:
		return op.Errorf("should have an index for each basis element and up to one extra index")
	case mixed.CountDynamic(static) != len(dynamic):
		return op.Errorf("mismatch between dynamic and static basis")
	}
	return nil
}

func verifyDelinearize(op *ir.Operation) error {
	split := DelinearizeIndexOp{op}
	static := split.StaticBasis().Int64s()
	if slices.ContainsFunc(static, func(size int64) bool { return size <= 0 && size != ir.Dynamic }) {
		return op.Errorf("no basis element may be statically non-positive")
	}
	return verifyBasis(op, op.NumResults(), static, split.DynamicBasis())
}

func verifyLinearize(op *ir.Operation) error {
	join := LinearizeIndexOp{op}
	return verifyBasis(op, len(join.MultiIndex()), join.StaticBasis().Int64s(), join.DynamicBasis())
}
