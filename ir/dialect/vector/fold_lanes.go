package vector

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

// countsFrom reports whether a list is start, start+1 and so on, and has n entries.
func countsFrom(list []int64, start, n int64) bool {
	for i, x := range list {
		if x != start+int64(i) {
			return false
		}
	}
	return int64(len(list)) == n
}

func foldShuffle(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	o := ShuffleOp{op}
	first, second, lanes := typeOf(o.V1()), typeOf(o.V2()), o.Mask().Int64s()
	switch {
	case first.Rank() == 0:
		return rewrite.Folded{}
	case countsFrom(lanes, 0, numRows(first)):
		return rewrite.ToValue(o.V1())
	case countsFrom(lanes, numRows(first), numRows(second)):
		return rewrite.ToValue(o.V2())
	case constfold.IsPoison(constants[0]) && constfold.IsPoison(constants[1]):
		return toPoison(op)
	}
	a, b := asDense(constants[0], first), asDense(constants[1], second)
	if first.Rank() > 1 || a == nil && !constfold.IsPoison(constants[0]) || b == nil && !constfold.IsPoison(constants[1]) {
		return rewrite.Folded{}
	}
	var data []byte
	for _, lane := range lanes {
		from := a
		if lane >= numRows(first) {
			from, lane = b, lane-numRows(first)
		}
		if from == nil || lane == poisonIndex {
			from, lane = cmp.Or(a, b), 0 // any value will do for poison
		}
		data = append(data, elementBytes(from, lane)...)
	}
	return rewrite.ToAttr(ir.NewDense(typeOf(o.Vector()), data))
}

func shuffleOfSplats(r *rewrite.Rewriter, op *ir.Operation) bool {
	scalar := splatOf(op.Operand(0))
	return scalar != nil && scalar == splatOf(op.Operand(1)) && replaceByBroadcast(r, op, scalar)
}

func shuffleToInterleave(r *rewrite.Rewriter, op *ir.Operation) bool {
	o := ShuffleOp{op}
	t := typeOf(o.V1())
	if t.Rank() > 1 || t != o.V2().Type() || int64(o.Mask().Len()) != 2*numRows(t) {
		return false
	}
	return slices.Equal(o.Mask().Int64s(), lattice(0, []int64{numRows(t), 2}, []int64{1, numRows(t)})) &&
		replace(r, op, BuildInterleave(r.Builder, op.Loc(), o.V1(), o.V2()).Operation)
}

// shuffleOfScalars turns the choice of one of two vectors of rank 0 into a broadcast.
func shuffleOfScalars(r *rewrite.Rewriter, op *ir.Operation) bool {
	o := ShuffleOp{op}
	if rankOf(o.V1().Type()) > 0 || o.Mask().Len() != 1 {
		return false
	}
	if o.Mask().Int64(0) == 0 {
		return replaceByBroadcast(r, op, o.V1())
	}
	return replaceByBroadcast(r, op, o.V2())
}

func foldFromElements(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	t := typeOf(op.Result(0))
	inner := producer(op, 0, KindToElements)
	if inner != nil && inner.Operand(0).Type() == t && slices.Equal(inner.Results().Values(), op.Operands().Values()) {
		return rewrite.ToValue(inner.Operand(0))
	}
	var numbers []ir.Attribute
	for _, a := range constants {
		if a = asNumber(a, t.Elem()); a == nil {
			return rewrite.Folded{}
		}
		numbers = append(numbers, a)
	}
	return rewrite.ToAttr(ir.NewDenseFromAttrs(t, numbers...))
}

func elementsAllEqual(r *rewrite.Rewriter, op *ir.Operation) bool {
	return len(slices.Compact(op.Operands().Values())) == 1 && replaceByBroadcast(r, op, op.Operand(0))
}

// elementsInOrder turns a from_elements of all the elements at one position of another vector into a shape_cast.
func elementsInOrder(r *rewrite.Rewriter, op *ir.Operation) bool {
	first := producer(op, 0, KindExtract)
	if first == nil || typeOf(first.Operand(0)).Scalable() {
		return false
	}
	source := first.Operand(0)
	shape, lanes := typeOf(source).Shape(), make([]int64, op.NumOperands())
	for i := range lanes {
		extract := producer(op, i, KindExtract)
		if extract == nil || extract.Operand(0) != source || !isExact(extract) {
			return false
		}
		position, known := knownPosition(extract)
		if !known {
			return false
		}
		lanes[i] = flatten(position, shape)
	}
	position, _ := knownPosition(first)
	n, size := len(position), int64(1)
	for ; n > 0 && position[n-1] == 0 && size < int64(len(lanes)); n-- {
		size *= shape[n-1]
	}
	if size == 1 || !countsFrom(lanes, lanes[0], size) {
		return false
	}
	return replaceByShapeCast(r, op, r.ValueOrFold(buildExtract(r, op.Loc(), source, position[:n])))
}

func foldToElements(op *ir.Operation, _ []ir.Attribute, results []rewrite.Folded) bool {
	inner, scalar := producer(op, 0, KindFromElements), splatOf(op.Operand(0))
	if inner == nil && scalar == nil {
		return false
	}
	for i := range results {
		if results[i].Value = scalar; inner != nil {
			results[i].Value = inner.Operand(i)
		}
	}
	return true
}

func elementsOfBroadcast(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := producer(op, 0, KindBroadcast)
	if inner == nil || asVector(inner.Operand(0).Type()) == nil {
		return false
	}
	source, result := castTypes(inner)
	strides := make([]int64, result.Rank())
	for i, stride := range stridesOf(source.Shape()) {
		if source.Shape()[i] > 1 {
			strides[i+result.Rank()-source.Rank()] = stride
		}
	}
	elems := BuildToElements(r.Builder, op.Loc(), inner.Operand(0)).Elements().Values()
	return forward(r, op, permute(elems, lattice(0, result.Shape(), strides))...)
}

// stepAgainstConstant folds a comparison of a step with a bound that none of its lanes passes.
func stepAgainstConstant(r *rewrite.Rewriter, op *ir.Operation) bool {
	t := typeOf(op.Result(0))
	for use := range op.Result(0).Uses() {
		compare := use.Owner()
		if t.Scalable() || use.Index() != 0 || arith.KindOf(compare) != arith.KindCmpI {
			continue
		}
		bound, ok := rewrite.Int64Of(rewrite.Constant(compare.Operand(1)))
		least, outcome := sizeOf(t), true
		switch (arith.CmpIOp{Operation: compare}).Predicate() {
		case arith.CmpIPredicateUlt, arith.CmpIPredicateNe:
		case arith.CmpIPredicateUge, arith.CmpIPredicateEq:
			outcome = false
		case arith.CmpIPredicateUle:
			least--
		case arith.CmpIPredicateUgt:
			least, outcome = least-1, false
		default:
			continue
		}
		if ok && bound >= least {
			return replaceByConstant(r, compare, uniformMask(compare.Result(0), outcome))
		}
	}
	return false
}
