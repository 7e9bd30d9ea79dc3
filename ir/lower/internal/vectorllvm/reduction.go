package vectorllvm

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// A reduction holds the converted parts of a vector.reduction.
type reduction struct {
	*llvmconv.Rewriter
	kind  vector.CombiningKind
	input *ir.Value
	acc   *ir.Value // nil if there is none
	elem  ir.Type
	flags llvm.FastmathFlags
}

func newReduction(r *llvmconv.Rewriter, op vector.ReductionOp) (reduction, bool) {
	t := flatType(r, op.Vector())
	if t == nil || !computesWith(vectorType(op.Vector())) {
		return reduction{}, false
	}
	flags, _ := arith.AsFastMathFlagsAttr(op.Operation.Attr("fastmath"))
	d := reduction{Rewriter: r, kind: op.Kind(), input: r.Value(op.Vector()), elem: t.Elem(), flags: llvmconv.Fastmath(flags)}
	if op.Acc() != nil {
		d.acc = r.Value(op.Acc())
	}
	return d, true
}

func (d reduction) isFloat() bool { return ir.Is[*ir.FloatType](d.elem) }

// name returns the last word in the names of the intrinsics for the reduction.
func (d reduction) name() string {
	name := [...]string{
		vector.CombiningKindADD: "add", vector.CombiningKindMUL: "mul",
		vector.CombiningKindAND: "and", vector.CombiningKindOR: "or", vector.CombiningKindXOR: "xor",
		vector.CombiningKindMINUI: "umin", vector.CombiningKindMINSI: "smin",
		vector.CombiningKindMAXUI: "umax", vector.CombiningKindMAXSI: "smax",
		vector.CombiningKindMINNUMF: "min", vector.CombiningKindMINIMUMF: "minimum",
		vector.CombiningKindMAXNUMF: "max", vector.CombiningKindMAXIMUMF: "maximum",
	}[d.kind]
	if d.isFloat() {
		return "f" + name
	}
	return name
}

// intrinsic builds the reduction's member of a family of intrinsics.
func (d reduction) intrinsic(family string, operands ...*ir.Value) *ir.Operation {
	return d.Create(&ir.OpState{Info: d.Context().OpInfo(family + d.name()), Loc: d.Loc, Operands: operands, Types: []ir.Type{d.elem}})
}

// neutral returns the element that leaves the result as it is.
func (d reduction) neutral() ir.Attribute {
	if t, ok := d.elem.(*ir.FloatType); ok {
		switch d.kind {
		case vector.CombiningKindMUL:
			return ir.NewFloat(t, 1)
		case vector.CombiningKindMINNUMF:
			return d.Context().FloatAttr(num.NaN(t.Format()).Neg())
		case vector.CombiningKindMAXNUMF:
			return d.Context().FloatAttr(num.NaN(t.Format()))
		case vector.CombiningKindMINIMUMF, vector.CombiningKindMAXIMUMF:
			return d.Context().FloatAttr(num.Inf(t.Format(), d.kind == vector.CombiningKindMAXIMUMF))
		}
		return ir.NewFloat(t, 0)
	}
	switch width := ir.BitWidth(d.elem); d.kind {
	case vector.CombiningKindMUL:
		return ir.NewInteger(d.elem, 1)
	case vector.CombiningKindAND, vector.CombiningKindMINUI:
		return ir.NewIntegerBits(d.elem, num.AllOnes(width))
	case vector.CombiningKindMINSI:
		return ir.NewIntegerBits(d.elem, num.MaxSigned(width))
	case vector.CombiningKindMAXSI:
		return ir.NewIntegerBits(d.elem, num.MinSigned(width))
	}
	return ir.NewInteger(d.elem, 0)
}

// start returns the accumulator, or else builds the neutral element.
func (d reduction) start() *ir.Value {
	if d.acc != nil {
		return d.acc
	}
	return d.Constant(d.elem, d.neutral())
}

// reduce builds the reduction of all lanes and the accumulator.
func (d reduction) reduce() *ir.Value {
	// The order of a sum or product of floats matters, so these intrinsics take the accumulator themselves.
	ordered := d.isFloat() && (d.kind == vector.CombiningKindADD || d.kind == vector.CombiningKindMUL)
	operands := []*ir.Value{d.input}
	if ordered {
		operands = []*ir.Value{d.start(), d.input}
	}
	op := d.intrinsic("llvm.intr.vector.reduce.", operands...)
	if d.isFloat() {
		op.SetAttr("fastmathFlags", d.flags.Attr(d.Context()))
	}
	if ordered || d.acc == nil {
		return op.Result(0)
	}
	return d.accumulate(op.Result(0))
}

// accumulate combines x with the accumulator.
func (d reduction) accumulate(x *ir.Value) *ir.Value {
	keepIf := func(p llvm.ICmpPredicate) *ir.Value {
		return llvm.BuildSelect(d.B, d.Loc, llvm.BuildICmp(d.B, d.Loc, p, d.acc, x).Res(), d.acc, x).Res()
	}
	switch d.kind {
	case vector.CombiningKindADD:
		return d.Add(d.acc, x)
	case vector.CombiningKindMUL:
		return d.Mul(d.acc, x)
	case vector.CombiningKindAND:
		return llvm.BuildAnd(d.B, d.Loc, d.acc, x).Res()
	case vector.CombiningKindOR:
		return llvm.BuildOr(d.B, d.Loc, d.acc, x).Res()
	case vector.CombiningKindXOR:
		return llvm.BuildXOr(d.B, d.Loc, d.acc, x).Res()
	case vector.CombiningKindMINUI:
		return keepIf(llvm.ICmpPredicateUle)
	case vector.CombiningKindMINSI:
		return keepIf(llvm.ICmpPredicateSle)
	case vector.CombiningKindMAXUI:
		return keepIf(llvm.ICmpPredicateUge)
	case vector.CombiningKindMAXSI:
		return keepIf(llvm.ICmpPredicateSge)
	case vector.CombiningKindMINNUMF:
		return llvm.BuildMinNum(d.B, d.Loc, x, d.acc).Res()
	case vector.CombiningKindMAXNUMF:
		return llvm.BuildMaxNum(d.B, d.Loc, x, d.acc).Res()
	case vector.CombiningKindMINIMUMF:
		return llvm.BuildMinimum(d.B, d.Loc, x, d.acc).Res()
	}
	return llvm.BuildMaximum(d.B, d.Loc, x, d.acc).Res()
}

func (o Options) lowerReduction(r *llvmconv.Rewriter, op *ir.Operation) bool {
	if isMasked(op) {
		return false
	}
	d, ok := newReduction(r, vector.ReductionOp{Operation: op})
	if o.Reassociate {
		d.flags |= llvm.FastmathFlagsReassoc
	}
	return ok && r.Replace(op, d.reduce())
}

// lowerMaskedReduction lowers a vector.mask around a vector.reduction.
func lowerMaskedReduction(r *llvmconv.Rewriter, op *ir.Operation) bool {
	outer := vector.MaskOp{Operation: op}
	inner := outer.MaskRegion().Entry().First()
	if vector.KindOf(inner) != vector.KindReduction {
		return false
	}
	r.Loc = inner.Loc()
	d, ok := newReduction(r, vector.ReductionOp{Operation: inner})
	if !ok {
		return false
	}
	mask, t := r.Value(outer.Mask()), vectorType(d.input)
	if d.kind != vector.CombiningKindMINIMUMF && d.kind != vector.CombiningKindMAXIMUMF {
		return r.Replace(op, d.intrinsic("llvm.intr.vp.reduce.", d.start(), d.input, mask, laneCount(r, t)).Result(0))
	}
	// The llvm dialect has no masked form of these two, so the lanes that are off hold an infinity.
	d.input = llvm.BuildSelect(r.B, r.Loc, mask, d.input, r.Constant(t, ir.NewDenseFromAttrs(t, d.neutral()))).Res()
	d.flags &^= llvm.FastmathFlagsNinf
	return r.Replace(op, d.reduce())
}
