package llvm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

func attachRewrites(h *rewrite.DialectHooks) {
	h.Materialize = materialize
	for kind, value := range map[Kind]func(*ir.Operation) ir.Attribute{
		KindAddressOf:    func(op *ir.Operation) ir.Attribute { return AddressOfOp{op}.GlobalName() },
		KindBlockAddress: func(op *ir.Operation) ir.Attribute { return BlockAddressOp{op}.BlockAddrAttr() },
		KindConstant:     func(op *ir.Operation) ir.Attribute { return ConstantOp{op}.Value() },
		KindPoison:       func(op *ir.Operation) ir.Attribute { return NewPoisonAttr(op.Context()) },
		KindUndef:        func(op *ir.Operation) ir.Attribute { return NewUndefAttr(op.Context()) },
		KindZero:         func(op *ir.Operation) ir.Attribute { return zeroOf(op.Result(0).Type()) },
		KindDSOLocalEquivalent: func(op *ir.Operation) ir.Attribute {
			return NewDSOLocalEquivalentAttr(op.Context(), DSOLocalEquivalentOp{op}.FunctionName())
		},
	} {
		h.Op(int(kind)).Fold = func(op *ir.Operation, _ []ir.Attribute) rewrite.Folded { return rewrite.ToAttr(value(op)) }
	}
	for kind, fold := range map[Kind]rewrite.FoldFunc{
		KindAddrSpaceCast: ods.FoldCastChain, KindBitcast: ods.FoldCastChain, KindZExt: foldZExt, KindOr: foldOr, KindShl: foldShl,
		KindICmp: foldICmp, KindGEP: foldGEP, KindExtractValue: foldExtractValue, KindShuffleVector: foldShuffle,
	} {
		h.Op(int(kind)).Fold = fold
	}
	attachEffects(h)
	attachInliner(h)
}

func materialize(b *ir.Builder, value ir.Attribute, t ir.Type, loc ir.Location) *ir.Operation {
	switch value := value.(type) {
	case *ir.SymbolRefAttr:
		if value.IsFlat() && ir.Is[*PointerType](t) {
			return BuildAddressOf(b, loc, t, value).Operation
		}
	case *ir.RecordAttr:
		switch value.Def() {
		case UndefAttrDef:
			return BuildUndef(b, loc, t).Operation
		case PoisonAttrDef:
			return BuildPoison(b, loc, t).Operation
		case ZeroAttrDef:
			return BuildZero(b, loc, t).Operation
		}
	case *ir.IntegerAttr, *ir.FloatAttr, ir.ElementsAttr:
		if value.(ir.TypedAttr).Type() == t && IsCompatibleType(t) {
			return BuildConstant(b, loc, t, value).Operation
		}
	}
	return nil
}

// zeroOf returns the zero of a type: a number or a vector of them if it can, so that it folds as they do.
func zeroOf(t ir.Type) ir.Attribute {
	switch elem := ir.ElemOrSelf(t).(type) {
	case *ir.IntegerType:
		return constfold.Integer(t, 0)
	case *ir.FloatType:
		return constfold.Attr(t, ir.NewFloat(elem, 0).Value())
	}
	return NewZeroAttr(t.Context())
}

// definition returns the operation that defines v if it is of a kind, or else nil.
func definition(v *ir.Value, kind Kind) *ir.Operation {
	if op := v.DefiningOp(); op != nil && KindOf(op) == kind {
		return op
	}
	return nil
}

// integerOf returns the value of a scalar constant v in the width of its type, which that of its attribute need not be.
func integerOf(v *ir.Value, constant ir.Attribute) (x ir.Int, ok bool) {
	a, ok := constant.(*ir.IntegerAttr)
	t, scalar := v.Type().(*ir.IntegerType)
	if !ok || !scalar {
		return x, false
	}
	own, _ := a.Type().(*ir.IntegerType)
	return a.Value().Resize(t.Width(), own == nil || own.Width() > 1 && own.Signedness() != ir.Unsigned), true
}

// foldIntegers folds an operation on two scalar constants.
func foldIntegers(op *ir.Operation, constants []ir.Attribute, f func(x, y ir.Int) (ir.Int, bool)) rewrite.Folded {
	x, okX := integerOf(op.Operand(0), constants[0])
	if y, okY := integerOf(op.Operand(1), constants[1]); okX && okY {
		if result, ok := f(x, y); ok {
			return rewrite.ToAttr(ir.NewIntegerBits(op.Result(0).Type(), result))
		}
	}
	return rewrite.Folded{}
}

func foldOr(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	return foldIntegers(op, constants, func(x, y ir.Int) (ir.Int, bool) { return x.Or(y), true })
}

func foldShl(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	return foldIntegers(op, constants, func(x, y ir.Int) (ir.Int, bool) {
		if !y.IsUint64() || y.Uint64() >= uint64(x.Width()) {
			return x, false
		}
		return x.Shl(uint(y.Uint64())), true
	})
}

func foldZExt(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	x, ok := integerOf(op.Operand(0), constants[0])
	if t := op.Result(0).Type(); ok {
		return rewrite.ToAttr(ir.NewIntegerBits(t, x.Resize(ir.BitWidth(t), false)))
	}
	return rewrite.Folded{}
}

func foldICmp(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	cmp := ICmpOp{op}
	predicate, lhs, rhs := cmp.Predicate(), cmp.Lhs(), cmp.Rhs()
	switch {
	case predicate != ICmpPredicateEq && predicate != ICmpPredicateNe:
	case lhs == rhs, definition(lhs, KindAlloca) != nil && definition(rhs, KindZero) != nil:
		return rewrite.ToAttr(constfold.Attr(cmp.Res().Type(), constfold.Bool((lhs == rhs) == (predicate == ICmpPredicateEq))))
	case definition(lhs, KindZero) != nil && definition(rhs, KindAlloca) != nil:
		op.SetOperand(0, rhs)
		op.SetOperand(1, lhs)
		return rewrite.InPlace(op)
	}
	return rewrite.Folded{}
}

// inlineIndexBits is the most bits of a constant that a getelementptr takes in among its own indices.
const inlineIndexBits = 29

func foldGEP(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	gep := GEPOp{op}
	if raw := gep.RawConstantIndices(); raw.Len() == 1 && gep.Base().Type() == gep.Res().Type() {
		zero := raw.Int64(0) == 0
		if raw.Int64(0) == DynamicIndex {
			x, ok := integerOf(op.Operand(1), constants[1])
			zero = ok && x.IsZero()
		}
		if zero {
			return rewrite.ToValue(gep.Base())
		}
	}
	if !slices.ContainsFunc(constants[1:], func(a ir.Attribute) bool { return ir.Is[*ir.IntegerAttr](a) }) {
		return rewrite.Folded{}
	}
	indices, operands, next := []int32(nil), []*ir.Value{gep.Base()}, 1
	for index, v := range gep.Indices() {
		if v != nil {
			if x, ok := integerOf(v, constants[next]); ok && x.Resize(inlineIndexBits, true).Resize(x.Width(), true) == x {
				index = int32(x.Int64())
			} else {
				operands = append(operands, v)
			}
			next++
		}
		indices = append(indices, index)
	}
	if len(operands) == op.NumOperands() {
		return rewrite.Folded{}
	}
	op.SetOperands(operands)
	op.SetSlot(SlotGEPRawConstantIndices, op.Context().I32Array(indices...))
	return rewrite.InPlace(op)
}

func foldExtractValue(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	extract := ExtractValueOp{op}
	position := extract.Position().Int64s()
	if outer := definition(extract.Container(), KindExtractValue); outer != nil && outer != op {
		extract.SetPosition(op.Context().I64Array(append(ExtractValueOp{outer}.Position().Int64s(), position...)...))
		op.SetOperand(0, outer.Operand(0))
		return rewrite.InPlace(op)
	}
	return foldThroughInserts(op, position)
}

// memberOf returns member i of a constant aggregate, or nil.
func memberOf(aggregate ir.Attribute, i int64) ir.Attribute {
	switch a := aggregate.(type) {
	case *ir.DenseAttr:
		if ods.Rank(a.Type()) == 1 && i < a.Len() {
			return a.At(int(i))
		}
	case *ir.SparseAttr:
		return sparseMember(a, i)
	case *ir.ArrayAttr:
		if i < int64(len(a.Elems())) {
			return a.Elems()[i]
		}
	case *ir.RecordAttr:
		if def := a.Def(); def == ZeroAttrDef || def == UndefAttrDef || def == PoisonAttrDef {
			return a
		}
	}
	return nil
}

func sparseMember(a *ir.SparseAttr, i int64) ir.Attribute {
	values, dense := a.Values().(*ir.DenseAttr)
	if !dense || ods.Rank(a.Type()) != 1 {
		return nil
	}
	for j := range int(a.Indices().Len()) {
		if a.Indices().Bits(j).Int64() == i {
			return values.At(j)
		}
	}
	return zeroOf(a.ShapedType().Elem())
}

// foldThroughInserts looks for the insertion or the constant that holds what op extracts, and lets op skip the insertions
// that do not touch it.
func foldThroughInserts(op *ir.Operation, position []int64) rewrite.Folded {
	var cycle ods.CycleGuard
	container, source, inMember := op.Operand(0), op.Operand(0), false
	for at := definition(container, KindInsertValue); at != nil; at = definition(container, KindInsertValue) {
		if cycle.Revisits(at) {
			return rewrite.Folded{}
		}
		insert := InsertValueOp{at}
		written, common := insert.Position(), 0
		for common < min(written.Len(), len(position)) && written.Int64(common) == position[common] {
			common++
		}
		container = insert.Container()
		switch {
		case common == len(position) && common == written.Len():
			return rewrite.ToValue(insert.Value())
		case common == len(position):
			return changeSource(op, source)
		case common == written.Len():
			container, position, inMember = insert.Value(), position[common:], true
		case !inMember:
			source = container
		}
	}
	constant := rewrite.Constant(container)
	for _, i := range position {
		constant = memberOf(constant, i)
	}
	if constant != nil {
		return rewrite.ToAttr(constant)
	}
	return changeSource(op, source)
}

func changeSource(op *ir.Operation, source *ir.Value) rewrite.Folded {
	if source == op.Operand(0) {
		return rewrite.Folded{}
	}
	op.SetOperand(0, source)
	return rewrite.InPlace(op)
}

func foldShuffle(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	shuffle := ShuffleVectorOp{op}
	if mask := shuffle.Mask(); mask.Len() == 1 && mask.Int64(0) == 0 && shuffle.V1().Type() == shuffle.Res().Type() {
		return rewrite.ToValue(shuffle.V1())
	}
	return rewrite.Folded{}
}
