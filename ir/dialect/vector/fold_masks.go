package vector

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A coverage says which lanes a mask is known to select.
type coverage int

const (
	someLanes coverage = iota
	allLanes
	noLanes
)

func coverageOf(mask *ir.Value) coverage {
	switch op := mask.DefiningOp(); KindOf(op) {
	case KindConstantMask:
		bounds := ConstantMaskOp{op}.MaskDimSizes().Int64s()
		if slices.Contains(bounds, 0) {
			return noLanes
		}
		if slices.EqualFunc(bounds, maskDims(mask), func(n int64, d dim) bool { return n == d.size }) {
			return allLanes
		}
	case KindCreateMask:
		for _, bound := range op.Operands().All() {
			if n, ok := rewrite.ConstantInt64(bound); ok && n <= 0 {
				return noLanes
			}
		}
	default:
		if lane, ok := rewrite.IntOf(rewrite.Constant(mask)); ok && lane.IsZero() {
			return noLanes
		} else if ok {
			return allLanes
		}
	}
	return someLanes
}

// uniformMask returns the constant that selects all or none of the lanes of a mask like the given one.
func uniformMask(like *ir.Value, selected bool) *ir.DenseAttr {
	return ir.NewDenseFromAttrs(typeOf(like), like.Type().Context().Bool(selected))
}

func foldConstantMask(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	if lanes := coverageOf(op.Result(0)); lanes != someLanes {
		return rewrite.ToAttr(uniformMask(op.Result(0), lanes == allLanes))
	}
	return rewrite.Folded{}
}

func replaceByCreateMask(r *rewrite.Rewriter, op *ir.Operation, bounds []*ir.Value) bool {
	return replace(r, op, BuildCreateMask(r.Builder, op.Loc(), op.Result(0).Type(), bounds).Operation)
}

// replaceByConstantMask takes bounds that may lie outside the mask, and changes them.
func replaceByConstantMask(r *rewrite.Rewriter, op *ir.Operation, bounds []int64) bool {
	for i, d := range maskDims(op.Result(0)) {
		bounds[i] = min(max(bounds[i], 0), d.size)
	}
	if slices.Contains(bounds, 0) {
		clear(bounds)
	}
	return replace(r, op, BuildConstantMask(r.Builder, op.Loc(), op.Result(0).Type(), r.Context().I64Array(bounds...)).Operation)
}

// timesScale returns n if v is n times vector.vscale.
func timesScale(v *ir.Value) (int64, bool) {
	op := v.DefiningOp()
	if arith.KindOf(op) == arith.KindMulI {
		for i := range 2 {
			if producer(op, i, KindVectorScale) != nil {
				return rewrite.ConstantInt64(op.Operand(1 - i))
			}
		}
	}
	return 1, KindOf(op) == KindVectorScale
}

func maskOfConstants(r *rewrite.Rewriter, op *ir.Operation) bool {
	bounds := make([]int64, op.NumOperands())
	for i, d := range maskDims(op.Result(0)) {
		n, known := rewrite.ConstantInt64(op.Operand(i))
		if known {
			known = !d.scalable || n < 0
		} else {
			n, known = timesScale(op.Operand(i))
			known = known && n >= d.size
		}
		if bounds[i] = n; !known {
			return false
		}
	}
	return replaceByConstantMask(r, op, bounds)
}

func extractOfCreateMask(r *rewrite.Rewriter, op *ir.Operation) bool {
	mask := producer(op, 0, KindCreateMask)
	if mask == nil || asVector(op.Result(0).Type()) == nil || !isExact(op) {
		return false
	}
	position, dims := positionOf(op), dimsOf(op.Operand(0).Type())
	outside, inside := coverageOf(op.Operand(0)) == noLanes, true
	for i, x := range position {
		switch bound, known := rewrite.ConstantInt64(mask.Operand(i)); {
		case known && x.Value == nil:
			outside = outside || x.Const >= bound
		case !known || bound < dims[i].size || dims[i].scalable:
			inside = false
		}
	}
	if outside {
		return replaceByConstant(r, op, uniformMask(op.Result(0), false))
	}
	return inside && replaceByCreateMask(r, op, mask.Operands()[len(position):].Values())
}

// shapeCastOfMask makes a mask without its trailing dimensions of one selected lane.
func shapeCastOfMask(r *rewrite.Rewriter, op *ir.Operation) bool {
	mask := op.Operand(0).DefiningOp()
	if KindOf(mask) != KindCreateMask && KindOf(mask) != KindConstantMask {
		return false
	}
	dims := dimsOf(op.Operand(0).Type())
	n := len(dims)
	for n > 1 && dims[n-1].isUnit() {
		n--
	}
	if n == len(dims) || !slices.Equal(dims[:n], dimsOf(op.Result(0).Type())) {
		return false
	}
	if KindOf(mask) == KindConstantMask {
		return replaceByConstantMask(r, op, ConstantMaskOp{mask}.MaskDimSizes().Int64s()[:n])
	}
	for _, bound := range mask.Operands()[n:].All() {
		if size, _ := rewrite.ConstantInt64(bound); size != 1 {
			return false
		}
	}
	return replaceByCreateMask(r, op, mask.Operands()[:n].Values())
}

func transposeOfMask(r *rewrite.Rewriter, op *ir.Operation) bool {
	switch mask, order := op.Operand(0).DefiningOp(), orderOf(op); {
	case len(order) == 0:
	case KindOf(mask) == KindCreateMask:
		return replaceByCreateMask(r, op, permute(mask.Operands().Values(), order))
	case KindOf(mask) == KindConstantMask:
		return replaceByConstantMask(r, op, permute(ConstantMaskOp{mask}.MaskDimSizes().Int64s(), order))
	}
	return false
}

func yielded(mask *ir.Operation) ir.Operands { return mask.Region(0).Entry().Last().Operands() }

func foldMask(op *ir.Operation, _ []ir.Attribute, results []rewrite.Folded) bool {
	if maskedBy(op) != nil || (MaskOp{op}).Passthru() != nil {
		return false
	}
	for i, v := range yielded(op).All() {
		results[i].Value = v
	}
	return len(results) > 0
}

func maskOfAll(r *rewrite.Rewriter, op *ir.Operation) bool {
	masked := maskedBy(op)
	if masked == nil || coverageOf(op.Operand(0)) != allLanes {
		return false
	}
	r.MoveBefore(masked, op)
	return replace(r, op, masked)
}

func maskOfNoOperation(r *rewrite.Rewriter, op *ir.Operation) bool {
	o := MaskOp{op}
	if maskedBy(op) != nil || o.Passthru() == nil || op.NumResults() != 1 || o.Passthru().Type() != op.Result(0).Type() ||
		!slices.Equal(dimsOf(o.Mask().Type()), dimsOf(o.Passthru().Type())) {
		return false
	}
	return replace(r, op, arith.BuildSelect(r.Builder, op.Loc(), o.Mask(), yielded(op).At(0), o.Passthru()).Operation)
}
