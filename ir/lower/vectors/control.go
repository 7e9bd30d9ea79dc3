package vectors

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// A span is the bounds of an scf.for.
type span struct{ from, to, step *ir.Value }

// spanOf builds the bounds of a loop over dimension d of a vector.
func spanOf(b vecbuild.Builder, t *ir.VectorType, d int) span {
	s := span{from: b.Index(0), to: b.Index(t.Shape()[d]), step: b.Index(1)}
	if vecbuild.IsScalable(t, d) {
		s.to = arith.BuildMulI(b.Builder, b.Loc, s.to, vector.BuildVectorScale(b.Builder, b.Loc).Res()).Result()
	}
	return s
}

// loop builds an scf.for that carries one value, or none if state is nil, and returns its last.
func loop(b vecbuild.Builder, s span, state *ir.Value, body func(i, state *ir.Value) *ir.Value) *ir.Value {
	types := ir.TypesOf(optional(state))
	op := scf.BuildFor(b.Builder, b.Loc, types, s.from, s.to, s.step, optional(state))
	block := b.AppendBlock(op.Region(), b.Loc, append([]ir.Type{s.from.Type()}, types...)...)
	if state != nil {
		state = block.Args()[1]
	}
	fill(b, block, func() *ir.Value { return body(block.Args()[0], state) })
	return op.Results().First()
}

// choose builds an scf.if whose branches give a value of the type of like, or none if that is nil. Without a condition it
// builds only the first branch, in place. The second may be nil.
func choose(b vecbuild.Builder, condition, like *ir.Value, then, otherwise func() *ir.Value) *ir.Value {
	if condition == nil {
		return then()
	}
	op := scf.BuildIf(b.Builder, b.Loc, ir.TypesOf(optional(like)), condition)
	fill(b, b.AppendBlock(op.ThenRegion(), b.Loc), then)
	if otherwise != nil {
		fill(b, b.AppendBlock(op.ElseRegion(), b.Loc), otherwise)
	}
	return op.Results().First()
}

// fill builds the body of a block, and goes on after the operation that holds it.
func fill(b vecbuild.Builder, block *ir.Block, body func() *ir.Value) {
	b.AtEnd(block)
	scf.BuildYield(b.Builder, b.Loc, optional(body()))
	b.After(block.Parent())
}

func optional(v *ir.Value) []*ir.Value {
	if v == nil {
		return nil
	}
	return []*ir.Value{v}
}
