package spirv

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

func attachRewrites(h *rewrite.DialectHooks) {
	h.Materialize = materialize
	attachIntegerFolders(h)
	for kind, fold := range map[Kind]rewrite.FoldFunc{
		KindBitcast: ods.FoldCastChain, KindCompositeExtract: foldCompositeExtract, KindSelect: foldSelect,
	} {
		h.Op(int(kind)).Fold = fold
	}
	attachPatterns(h)
	attachInliner(h)
}

func materialize(b *ir.Builder, value ir.Attribute, t ir.Type, loc ir.Location) *ir.Operation {
	if constfold.IsPoison(value) {
		return ub.BuildPoison(b, loc, t).Operation
	}
	own := typeOfValue(value)
	array, isArray := t.(*ArrayType)
	dense, isDense := value.(*ir.DenseAttr)
	if isArray && (ir.Is[*ir.ArrayAttr](value) || isDense && fillsArray(dense.ShapedType(), array)) ||
		own == t && (IsScalar(t) || ir.Is[*ir.VectorType](t)) {
		return BuildConstant(b, loc, t, value).Operation
	}
	return nil
}

// definition returns the operation that defines v if it is of a kind, or else nil.
func definition(v *ir.Value, kind Kind) *ir.Operation {
	if op := v.DefiningOp(); op != nil && KindOf(op) == kind {
		return op
	}
	return nil
}

func foldCompositeExtract(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	indices, composite := CompositeExtractOp{op}.Indices(), op.Operand(0)
	sameIndex := func(a, b ir.Attribute) bool { return ods.Int(a) == ods.Int(b) }
	var cycle ods.CycleGuard
	for {
		insert := CompositeInsertOp{definition(composite, KindCompositeInsert)}
		if insert.Operation == nil || cycle.Revisits(insert.Operation) {
			break
		}
		written := insert.Indices()
		if common := min(len(written), len(indices)); slices.EqualFunc(written[:common], indices[:common], sameIndex) {
			if len(written) == len(indices) {
				return rewrite.ToValue(insert.Object())
			}
			return rewrite.Folded{} // One holds the other, so what came before does not tell.
		}
		composite = insert.Composite()
	}
	if construct := definition(composite, KindCompositeConstruct); construct != nil && len(indices) == 1 {
		i, whole := ods.Int(indices[0]), int64(construct.NumOperands()) == NumMembers(composite.Type())
		if whole && i < int64(construct.NumOperands()) && construct.Operand(int(i)).Type() == op.Result(0).Type() {
			return rewrite.ToValue(construct.Operand(int(i)))
		}
	}
	return rewrite.ToAttr(constantMember(constants[0], composite.Type(), indices))
}

// constantMember returns what stands at some indices in a constant of type t, or nil.
func constantMember(constant ir.Attribute, t ir.Type, indices []ir.Attribute) ir.Attribute {
	for ; len(indices) > 0; indices = indices[1:] {
		i := ods.Int(indices[0])
		switch a := constant.(type) {
		case *ir.ArrayAttr:
			if i >= int64(len(a.Elems())) {
				return nil
			}
			constant, t = a.Elems()[i], MemberType(t, 0)
		case *ir.DenseAttr:
			// The elements are in one row, however deep the type is.
			for _, index := range indices[1:] {
				t = MemberType(t, 0)
				i = i*NumMembers(t) + ods.Int(index)
			}
			if i < 0 || i >= a.Len() || MemberType(t, 0) != a.ShapedType().Elem() {
				return nil
			}
			return a.At(int(i))
		default:
			return nil
		}
	}
	return constant
}

func foldSelect(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	choice := SelectOp{op}
	switch condition, uniform := constfold.Splat[ir.Int](constants[0]); {
	case choice.TrueValue() == choice.FalseValue(), uniform && condition.IsOne():
		return rewrite.ToValue(choice.TrueValue())
	case uniform:
		return rewrite.ToValue(choice.FalseValue())
	}
	var dense [3]*ir.DenseAttr
	for i, a := range constants {
		if dense[i], _ = a.(*ir.DenseAttr); dense[i] == nil || dense[i].Len() != dense[0].Len() {
			return rewrite.Folded{}
		}
	}
	elems := make([]ir.Attribute, dense[0].Len())
	for i := range elems {
		elems[i] = dense[2-dense[0].Bits(i).Uint64()].At(i)
	}
	return rewrite.ToAttr(ir.NewDenseFromAttrs(dense[1].ShapedType(), elems...))
}
