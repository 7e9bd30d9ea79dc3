package memrefs

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/lower/internal/indexmath"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Normalize returns the pass that takes layouts out of memref types, and into the subscripts of the accesses. Functions that
// call one another change together, or not at all if one of them uses a layout in a way that cannot be followed.
func Normalize() *pass.Pass {
	return &pass.Pass{
		Name: "normalize-memrefs", Title: "NormalizeMemRefsPass", Summary: "move the layouts of memrefs into their subscripts",
		Dialects: []*ir.Dialect{affine.Dialect, arith.Dialect},
		Run: func(s *pass.State) error {
			r := rewrite.NewRewriter(s.Op().Context(), nil)
			for _, f := range normalizable(s.Op()) {
				for _, v := range f.changing {
					normalize(r, v)
				}
				o := funcs.FuncOp{Operation: f.op}
				o.SetFunctionType(normalSignature(o))
			}
			return nil
		},
	}
}

func normalSignature(o funcs.FuncOp) *ir.FunctionType {
	inputs := len(o.Signature().Inputs())
	types := slices.Concat(o.Signature().Inputs(), o.Signature().Results())
	for i, t := range types {
		types[i] = normalType(t)
	}
	return o.Operation.Context().Function(types[:inputs], types[inputs:])
}

// normalize gives v its normal type, and adapts its definition and its users.
func normalize(r *rewrite.Rewriter, v *ir.Value) {
	old := typeOf(v)
	m, t := layoutMap(old), normalType(old).(*ir.MemRefType)
	v.SetType(t)
	for _, use := range slices.Collect(v.Uses()) {
		user := use.Owner()
		r.Before(user)
		if memref.KindOf(user) == memref.KindDim {
			size, _ := staticSize(user, old)
			r.ReplaceOp(user, indexmath.Value(r.Builder, user.Loc(), constant(size)))
		} else if isAccess(use) {
			remapAccess(r, user, use.Index(), m)
		}
	}
	switch def := v.DefiningOp(); memref.KindOf(def) {
	case memref.KindAlloc, memref.KindAlloca:
		r.Before(def)
		resize(r.Builder, memref.AllocOp{Operation: def}, old, m)
	case memref.KindReinterpretCast:
		r.Before(def)
		for _, size := range old.Shape() {
			indexmath.Value(r.Builder, def.Loc(), constant(size-1)) // Unused, but in MLIR's output too.
		}
		flat := layout{sizes: mixed.JoinShape(t.Shape(), nil), strides: mixed.List{constant(1)}}
		r.ReplaceOp(def, reinterpret(r.Builder, def.Loc(), t, def.Operand(0), flat))
	}
}

// resize gives an alloc or an alloca, whose type was old with the layout m, the operands that its new type needs.
func resize(b *ir.Builder, o memref.AllocOp, old *ir.MemRefType, m *ir.AffineMap) {
	var sizes []*ir.Value
	if loc := o.Operation.Loc(); !ir.HasStaticShape(old) {
		oldSizes := indexmath.Values(b, loc, mixed.JoinShape(old.Shape(), o.DynamicSizes()))
		for i, size := range typeOf(o.Memref()).Shape() {
			if size == ir.Dynamic {
				along := b.Context().AffineMap(old.Rank(), 0, sizeAlong(m.Results()[i]))
				sizes = append(sizes, affine.BuildApply(b, loc, along, oldSizes).Operation.Result(0))
			}
		}
	}
	o.SetDynamicSizes(sizes)
	o.SetSymbolOperands(nil)
}

// remapAccess sends through m the subscripts of op, which follow the operand with some number.
func remapAccess(r *rewrite.Rewriter, op *ir.Operation, operand int, m *ir.AffineMap) {
	operands, loc := op.Operands().Values(), op.Loc()
	subscripts := operands[operand+1:]
	isAffine := op.Info().DialectName() == affine.Dialect.Name
	if isAffine {
		if own := op.Attr("map").(*ir.AffineMap); !own.IsIdentity() || own.NumSymbols() > 0 {
			subscripts = applyEach(r.Builder, loc, own, subscripts)
		}
	}
	mapped := applyEach(r.Builder, loc, m, subscripts)
	dims := make([]*ir.AffineExpr, len(mapped))
	for i := range dims {
		dims[i] = r.Context().AffineDim(i)
	}
	composed, inputs := affine.Compose(r.Context().AffineMap(len(dims), 0, dims...), mapped)
	composed, inputs = affine.Compose(composed, inputs) // Simplifying may have left an input unused.
	if isAffine {
		op.SetAttr("map", composed)
	} else {
		inputs = applyEach(r.Builder, loc, composed, inputs)
	}
	op.SetOperands(slices.Concat(operands[:operand+1], inputs))
	for _, v := range mapped {
		if !v.HasUses() {
			r.EraseOp(v.DefiningOp())
		}
	}
}

// applyEach builds an affine.apply for each result of m.
func applyEach(b *ir.Builder, loc ir.Location, m *ir.AffineMap, inputs []*ir.Value) []*ir.Value {
	values := make([]*ir.Value, len(m.Results()))
	for i, e := range m.Results() {
		values[i] = affine.BuildApply(b, loc, b.Context().AffineMap(m.NumDims(), m.NumSymbols(), e), inputs).Operation.Result(0)
	}
	return values
}
