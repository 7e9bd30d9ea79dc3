package memref

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/reshape"
	"github.com/goir-dev/goir/ir/internal/strided"
)

func verifyCast(op *ir.Operation) error {
	if source, result := viewTypes(op); !strided.CanCast(source, result) {
		return incompatibleCast(op)
	}
	return nil
}

func incompatibleCast(op *ir.Operation) error {
	source, result := viewTypes(op)
	return op.Errorf("operand type '%s' and result type '%s' are cast incompatible", source, result)
}

func verifyMemorySpaceCast(op *ir.Operation) error {
	a, b := viewTypes(op)
	if a.Ranked() != b.Ranked() || a.Layout() != b.Layout() || !slices.Equal(a.Shape(), b.Shape()) {
		return incompatibleCast(op)
	}
	return nil
}

func inferMetadataTypes(s *ir.OpState) error {
	if len(s.Operands) != 1 || asRanked(s.Operands[0].Type()) == nil {
		return ir.Errorf(s.Loc, "'%s' op expects one operand, a ranked memref", s.Info.Name())
	}
	t := typeOf(s.Operands[0])
	s.Types = append(s.Types, ir.NewMemRefType(nil, t.Elem(), nil, t.MemorySpace()))
	for range 1 + 2*t.Rank() {
		s.Types = append(s.Types, t.Context().Index())
	}
	return nil
}

func verifyReinterpretCast(op *ir.Operation) error {
	o := ReinterpretCastOp{op}
	source, result := viewTypes(op)
	layout, _ := strided.Of(result)
	// What the type says, the lists must say too.
	agree := func(name string, inType []int64, list *ir.DenseArrayAttr) error {
		for i, got := range inType {
			if want := list.Int64(i); got != ir.Dynamic && got != want {
				return op.PlainErrorf("expected result type with %s = %s instead of %d in dim = %d", name, spell(want), got, i)
			}
		}
		return nil
	}
	if err := mixed.VerifySlice(op, o, 1, result.Rank()); err != nil {
		return err
	}
	return cmp.Or(verifySameSpace(op, source, result), verifySameElem(op, source, result),
		agree("size", result.Shape(), o.StaticSizes()), agree("offset", []int64{layout.Offset}, o.StaticOffsets()),
		agree("stride", layout.Strides, o.StaticStrides()))
}

func spell(n int64) string {
	if n == ir.Dynamic {
		return "dynamic"
	}
	return strconv.FormatInt(n, 10)
}

func verifyReshape(op *ir.Operation) error {
	source, result := viewTypes(op)
	if err := cmp.Or(verifySameElem(op, source, result), verifyIdentityLayouts(op)); err != nil || !result.Ranked() {
		return err
	}
	switch length := typeOf(op.Operand(1)).Shape()[0]; {
	case length == ir.Dynamic:
		return op.Errorf("cannot use shape operand with dynamic length to reshape to statically-ranked memref type")
	case length != int64(result.Rank()):
		return op.Errorf("length of shape operand differs from the result's memref rank")
	}
	return nil
}

// groupsOf returns the reassociation of an expand_shape or a collapse_shape.
func groupsOf(op *ir.Operation) reshape.Groups {
	if KindOf(op) == KindExpandShape {
		return reshape.GroupsOf(ExpandShapeOp{op}.Reassociation())
	}
	return reshape.GroupsOf(CollapseShapeOp{op}.Reassociation())
}

func verifyExpandShape(op *ir.Operation) error {
	o, groups := ExpandShapeOp{op}, groupsOf(op)
	source, result := viewTypes(op)
	if err := groups.Check(source.Shape(), result.Shape()); err != nil {
		return op.Errorf("%v", err)
	}
	if want := strided.Expanded(source, groups, result.Shape()); want != result {
		return op.Errorf("expected expanded type to be '%s' but found '%s'", want, result)
	}
	sizes := o.StaticOutputShape().Int64s()
	if err := mixed.Verify(op, "output_shape", result.Rank(), sizes, o.OutputShape()); err != nil {
		return err
	}
	for i, size := range result.Shape() {
		if size != ir.Dynamic && size != sizes[i] {
			return op.Errorf("invalid output shape provided at pos %d", i)
		}
	}
	return nil
}

func verifyCollapseShape(op *ir.Operation) error {
	groups := groupsOf(op)
	source, result := viewTypes(op)
	if err := groups.Check(result.Shape(), source.Shape()); err != nil {
		return op.Errorf("%v", err)
	}
	switch want := strided.Collapsed(source, groups); want {
	case result:
		return nil
	case nil:
		return op.Errorf("invalid source layout map or collapsing non-contiguous dims")
	default:
		return op.Errorf("expected collapsed type to be '%s' but found '%s'", want, result)
	}
}

func verifySubView(op *ir.Operation) error {
	source, result := viewTypes(op)
	if err := mixed.VerifySlice(op, SubViewOp{op}, source.Rank(), source.Rank()); err != nil {
		return err
	}
	if err := cmp.Or(verifySameSpace(op, source, result), verifySameElem(op, source, result)); err != nil {
		return err
	}
	base, ok := strided.Of(source)
	if !ok {
		return op.PlainErrorf("base type '%s' is not strided", source)
	}
	slice := mixed.SliceOf(SubViewOp{op})
	sizes, full := slice.Sizes.Static(), base.Slice(slice.Offsets.Static(), slice.Strides.Static())
	mismatch := func(what string) error {
		return op.Errorf("expected result type to be '%s' or a rank-reduced version. (mismatch of result %s), but got '%s'",
			full.Type(sizes, source), what, result)
	}
	if !mixed.IsRankReduction(sizes, result.Shape()) {
		return mismatch("sizes")
	}
	got, ok := strided.Of(result)
	if !ok {
		return mismatch("layout")
	}
	dropped, ok := strided.DroppedDims(sizes, full.Strides, got.Strides)
	if !ok || !got.Equal(strided.Layout{Offset: full.Offset, Strides: strided.Without(full.Strides, dropped)}) {
		return mismatch("layout")
	}
	if err := slice.CheckBounds(source.Shape()); err != nil {
		return op.PlainErrorf("%v", err)
	}
	return nil
}

func permutationOf(transpose *ir.Operation) *ir.AffineMap {
	return transpose.Slot(SlotTransposePermutation).(*ir.AffineMap)
}

func verifyTranspose(op *ir.Operation) error {
	source, result := viewTypes(op)
	m := permutationOf(op)
	if m.NumDims() != source.Rank() {
		return op.Errorf("expected a permutation map of same rank as the input")
	}
	if len(m.Results()) != m.NumDims() {
		return op.Errorf("expected a permutation map")
	}
	from, _ := strided.Of(source)
	want := strided.Layout{Offset: from.Offset}
	shape, seen := []int64(nil), make([]bool, source.Rank())
	for _, e := range m.Results() {
		if e.Kind() != ir.AffineDim || seen[e.Position()] {
			return op.Errorf("expected a permutation map")
		}
		seen[e.Position()] = true
		shape, want.Strides = append(shape, source.Shape()[e.Position()]), append(want.Strides, from.Strides[e.Position()])
	}
	if got, _ := strided.Of(result); got.Type(result.Shape(), result) != want.Type(shape, source) {
		return op.Errorf("result type '%s' is not equivalent to the canonical transposed input type '%s'", result,
			want.Type(shape, source))
	}
	return nil
}

func verifyView(op *ir.Operation) error {
	source, result := viewTypes(op)
	return cmp.Or(verifyIdentityLayouts(op), verifySameSpace(op, source, result),
		verifyDynamicSizes(op, result, ViewOp{op}.Sizes()))
}
