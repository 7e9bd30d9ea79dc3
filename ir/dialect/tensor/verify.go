package tensor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
)

func verifyCast(op *ir.Operation) error {
	if !canCast(endTypes(op)) {
		return incompatibleCast(op)
	}
	return nil
}

func verifyBitcast(op *ir.Operation) error {
	type sized interface{ Width() int }
	source, result := endTypes(op)
	if source.Elem().(sized).Width() != result.Elem().(sized).Width() || !compatibleShapes(source, result) {
		return incompatibleCast(op)
	}
	return nil
}

func incompatibleCast(op *ir.Operation) error {
	source, result := endTypes(op)
	return op.Errorf("operand type '%s' and result type '%s' are cast incompatible", source, result)
}

func verifySameElem(op *ir.Operation, a, b *ir.TensorType) error {
	if a.Elem() != b.Elem() {
		return op.Errorf("expected '%s' and '%s' to have the same element type", a, b)
	}
	return nil
}

func verifyConcat(op *ir.Operation) error {
	dim, result := ConcatOp{op}.Dim(), typeOf(op.Result(0))
	if op.NumOperands() == 0 {
		return op.Errorf("requires at least one input")
	}
	for _, input := range op.Operands().All() {
		if typeOf(input).Rank() != result.Rank() {
			return op.Errorf("rank of concatenated inputs must match result rank")
		}
		if err := verifySameElem(op, typeOf(input), result); err != nil {
			return err
		}
	}
	if dim < 0 || dim >= int64(result.Rank()) {
		return op.Errorf("concatenation dim must be less than the tensor rank")
	}
	shape, clash := joinedShape(op.Operands(), int(dim))
	if shape == nil {
		return op.Errorf("static concatenation size mismatch along non-concatenated dimension %d", clash)
	}
	if !slices.EqualFunc(shape, result.Shape(), strided.Compatible) {
		return op.Errorf("result type '%s' does not have the sizes %s that the inputs give", result, spell(shape))
	}
	return nil
}

// spell writes sizes as a type does, even those that no type may have.
func spell(shape []int64) string {
	sizes := make([]string, len(shape))
	for i, size := range shape {
		if sizes[i] = "?"; size != ir.Dynamic {
			sizes[i] = strconv.FormatInt(size, 10)
		}
	}
	return "[" + strings.Join(sizes, ", ") + "]"
}

func verifyEmpty(op *ir.Operation) error { return verifyDynamicSizes(op, op.Operands()) }

func verifySplat(op *ir.Operation) error { return verifyDynamicSizes(op, SplatOp{op}.DynamicSizes()) }

func verifyDynamicSizes(op *ir.Operation, sizes ir.Operands) error {
	if want := mixed.CountDynamic(typeOf(op.Result(0)).Shape()); len(sizes) != want {
		return op.Errorf("incorrect number of dynamic sizes, has %d, expected %d", len(sizes), want)
	}
	return nil
}

func verifyFromElements(op *ir.Operation) error {
	if n := ir.NumElements(typeOf(op.Result(0))); n != int64(op.NumOperands()) {
		return op.Errorf("has %d operands for %d elements", op.NumOperands(), n)
	}
	return nil
}

func verifyExtract(op *ir.Operation) error { return verifyIndices(op, op.Operands()) }

func verifyInsert(op *ir.Operation) error { return verifyIndices(op, op.Operands()[1:]) }

// verifyIndices checks a tensor that is followed by its subscripts.
func verifyIndices(op *ir.Operation, access ir.Operands) error {
	if rank := typeOf(access.At(0)).Rank(); rank != len(access)-1 {
		return op.Errorf("incorrect number of indices, has %d, expected %d", len(access)-1, rank)
	}
	return nil
}

func verifyExtractSlice(op *ir.Operation) error {
	source, result := endTypes(op)
	return verifySlice(op, source, result)
}

func verifyInsertSlice(op *ir.Operation) error {
	return verifySlice(op, typeOf(op.Operand(1)), typeOf(op.Operand(0)))
}

func verifyParallelInsertSlice(op *ir.Operation) error {
	if op.Parent() == nil || op.Parent().Name() != "scf.forall.in_parallel" {
		return op.Errorf("expects parent op 'scf.forall.in_parallel'")
	}
	return verifyInsertSlice(op)
}

// verifySlice checks that op's slice of a tensor of one type has another.
func verifySlice(op *ir.Operation, whole, part *ir.TensorType) error {
	if err := mixed.VerifySlice(op, sliceView(op), whole.Rank(), whole.Rank()); err != nil {
		return err
	}
	s := sliceOf(op)
	if sizes := s.Sizes.Static(); !mixed.IsRankReduction(sizes, part.Shape()) {
		return op.PlainErrorf("expected type to be '%s' or a rank-reduced version, but got '%s'", withShape(whole, sizes), part)
	}
	if err := s.CheckBounds(whole.Shape()); err != nil {
		return op.PlainErrorf("%v", err)
	}
	return verifySameElem(op, whole, part)
}

func verifyPad(op *ir.Operation) error {
	o := PadOp{op}
	source, result := endTypes(op)
	low, high := o.StaticLow().Int64s(), o.StaticHigh().Int64s()
	err := cmp.Or(mixed.Verify(op, "low", source.Rank(), low, o.Low()), mixed.Verify(op, "high", source.Rank(), high, o.High()),
		verifySameElem(op, source, result))
	if err != nil {
		return err
	}
	want := paddedShape(source.Shape(), low, high)
	if !slices.EqualFunc(want, result.Shape(), func(want, got int64) bool { return want == got || want == ir.Dynamic }) {
		return op.PlainErrorf("specified type '%s' does not match the inferred sizes %s", result, spell(want))
	}
	return nil
}

// verifyElementBody checks the region of a generate or a pad, which takes subscripts to an element.
func verifyElementBody(op *ir.Operation) error {
	body, result := op.Region(0).Entry(), typeOf(op.Result(0))
	if len(body.Args()) != result.Rank() {
		return op.Errorf("expected the block to have %d arguments", result.Rank())
	}
	for _, arg := range body.Args() {
		if !ir.Is[*ir.IndexType](arg.Type()) {
			return op.Errorf("expected block argument %d to be an index", arg.Index()+1)
		}
	}
	if yield := body.Last(); KindOf(yield) != KindYield || yield.NumOperands() != 1 || yield.Operand(0).Type() != result.Elem() {
		return op.Errorf("expected yield type to match shape element type")
	}
	return nil
}

func verifyReshape(op *ir.Operation) error {
	source, result := endTypes(op)
	if err := verifySameElem(op, source, result); err != nil || !result.Ranked() {
		return err
	}
	switch length := typeOf(op.Operand(1)).Shape()[0]; {
	case isStatic(source) && isStatic(result) && ir.NumElements(source) != ir.NumElements(result):
		return op.Errorf("source and destination tensor should have the same number of elements")
	case length == ir.Dynamic:
		return op.Errorf("cannot use shape operand with dynamic length to reshape to statically-ranked tensor type")
	case length != int64(result.Rank()):
		return op.Errorf("length of shape operand differs from the result's tensor rank")
	}
	return nil
}

func verifyGroups(op *ir.Operation, collapsed, expanded *ir.TensorType) error {
	if !collapsed.Ranked() || !expanded.Ranked() {
		return op.Errorf("expects ranked tensors")
	}
	if err := groupsOf(op).Check(collapsed.Shape(), expanded.Shape()); err != nil {
		return op.Errorf("%v", err)
	}
	return verifySameElem(op, collapsed, expanded)
}

func verifyCollapseShape(op *ir.Operation) error {
	source, result := endTypes(op)
	return verifyGroups(op, result, source)
}

func verifyExpandShape(op *ir.Operation) error {
	o := ExpandShapeOp{op}
	source, result := endTypes(op)
	return cmp.Or(verifyGroups(op, source, result),
		mixed.Verify(op, "output_shape", len(result.Shape()), o.StaticOutputShape().Int64s(), o.OutputShape()))
}

func verifyGather(op *ir.Operation) error {
	o := GatherOp{op}
	return verifyGathered(op, "gather", o.GatherDims().Int64s(), typeOf(o.Source()), typeOf(o.Indices()), typeOf(o.Result()))
}

func verifyScatter(op *ir.Operation) error {
	o := ScatterOp{op}
	if !o.Unique() {
		return op.Errorf("requires 'unique' attribute to be set")
	}
	return verifyGathered(op, "scatter", o.ScatterDims().Int64s(), typeOf(o.Dest()), typeOf(o.Indices()), typeOf(o.Source()))
}

// verifyGathered checks that parts is the type of the slices of whole that indices pick along some dimensions.
func verifyGathered(op *ir.Operation, name string, dims []int64, whole, indices, parts *ir.TensorType) error {
	last := indices.Rank() - 1
	switch {
	case len(dims) == 0:
		return op.Errorf("%s_dims must be non-empty", name)
	case last < 0 || indices.Shape()[last] != int64(len(dims)):
		return op.Errorf("%s_dims length must match the size of last dimension of indices", name)
	}
	for i, dim := range dims {
		if dim < 0 || dim >= int64(whole.Rank()) || i > 0 && dim <= dims[i-1] {
			return op.Errorf("%s_dims must be strictly increasing, from 0 to below the rank %d", name, whole.Rank())
		}
	}
	full, reduced := slices.Clone(indices.Shape()[:last]), slices.Clone(indices.Shape()[:last])
	for i, size := range whole.Shape() {
		if slices.Contains(dims, int64(i)) {
			full = append(full, 1)
		} else {
			full, reduced = append(full, size), append(reduced, size)
		}
	}
	if parts != withShape(whole, full) && parts != withShape(whole, reduced) {
		return op.Errorf("type mismatch: expected '%s' or its rank-reduced variant '%s', but got '%s'",
			withShape(whole, full), withShape(whole, reduced), parts)
	}
	return nil
}
