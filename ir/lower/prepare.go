package lower

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/index"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// prepare returns the pass prepare-for-llvm. It rewrites what the passes that follow MLIR's text refuse, or get wrong.
func prepare() *pass.Pass {
	return &pass.Pass{
		Name: "prepare-for-llvm", Summary: "spell out stack scopes, computed rows of vectors and rounded divisions of indices",
		Dialects: []*ir.Dialect{arith.Dialect, llvm.Dialect},
		Run: func(s *pass.State) error {
			ops := unprepared(nil, s.Op())
			if len(ops) == 0 {
				s.Unchanged()
			}
			r := rewrite.NewRewriter(s.Op().Context(), nil)
			for _, op := range ops {
				r.Before(op)
				preparation(op)(vecbuild.Builder{Rewriter: r, Loc: op.Loc()}, op)
			}
			return nil
		},
	}
}

// unprepared appends the operations within op that have a preparation, outer ones first.
func unprepared(dst []*ir.Operation, op *ir.Operation) []*ir.Operation {
	for _, region := range op.Regions() {
		for child := range region.Ops() {
			if preparation(child) != nil && !region.IsGraph() && vector.KindOf(op) != vector.KindMask {
				dst = append(dst, child)
			}
			dst = unprepared(dst, child)
		}
	}
	return dst
}

// preparation returns the function that replaces op, or nil.
func preparation(op *ir.Operation) func(vecbuild.Builder, *ir.Operation) {
	extract, insert := vector.ExtractOp{Operation: op}, vector.InsertOp{Operation: op}
	switch {
	case memref.KindOf(op) == memref.KindAllocaScope:
		return inlineScope
	case index.KindOf(op) == index.KindCeilDivS, index.KindOf(op) == index.KindFloorDivS:
		return divideInArith
	case vector.KindOf(op) == vector.KindExtract && picksRow(extract.Source(), extract.StaticPosition()):
		return extractBySelects
	case vector.KindOf(op) == vector.KindInsert && picksRow(insert.Dest(), insert.StaticPosition()) && vecbuild.InsertFits(insert):
		return insertBySelects
	}
	return nil
}

// inlineScope dissolves a memref.alloca_scope, whose single block has no room for branches.
func inlineScope(b vecbuild.Builder, op *ir.Operation) {
	body := op.Region(0).Entry()
	stack := llvm.BuildStackSave(b.Builder, b.Loc, llvm.NewPointerType(b.Context(), 0)).Res()
	for body.First() != body.Last() {
		b.MoveBefore(body.First(), op)
	}
	b.Before(op)
	llvm.BuildStackRestore(b.Builder, b.Loc, stack)
	b.ReplaceOp(op, body.Last().Operands().Values()...)
}

// divideInArith avoids the formulas of convert-index-to-llvm, which overflow near the ends of the range.
func divideInArith(b vecbuild.Builder, op *ir.Operation) {
	if index.KindOf(op) == index.KindCeilDivS {
		b.ReplaceOp(op, arith.BuildCeilDivSI(b.Builder, b.Loc, op.Operand(0), op.Operand(1)).Result())
	} else {
		b.ReplaceOp(op, arith.BuildFloorDivSI(b.Builder, b.Loc, op.Operand(0), op.Operand(1)).Result())
	}
}

// picksRow reports whether a position computes an index into what LLVM keeps as an array, and whether the rows can be listed.
func picksRow(whole *ir.Value, position *ir.DenseArrayAttr) bool {
	t, at := vecbuild.TypeOf(whole), position.Int64s()
	if t == nil || t.Rank() < 2 {
		return false
	}
	outer := t.Rank() - 1
	scalableRows := t.Scalable() && slices.Contains(t.ScalableDims()[:outer], true)
	return !scalableRows && slices.Contains(at[:min(len(at), outer)], ir.Dynamic) && vecbuild.WithinLimit(t.Context(), t.Shape())
}

func extractBySelects(b vecbuild.Builder, op *ir.Operation) {
	o := vector.ExtractOp{Operation: op}
	part := o.Source()
	for _, i := range mixed.Join(o.StaticPosition(), o.DynamicPosition()) {
		part = partAt(b, part, i)
	}
	b.ReplaceOp(op, retyped(b, part, o.Result().Type()))
}

func insertBySelects(b vecbuild.Builder, op *ir.Operation) {
	o := vector.InsertOp{Operation: op}
	b.ReplaceOp(op, withPartAt(b, o.Dest(), o.ValueToStore(), mixed.Join(o.StaticPosition(), o.DynamicPosition())))
}

// retyped converts between a scalar and a vector of one element, which an extract may confuse.
func retyped(b vecbuild.Builder, v *ir.Value, t ir.Type) *ir.Value {
	from := vecbuild.TypeOf(v)
	switch {
	case v.Type() == t:
		return v
	case from != nil:
		v = b.Extract(v, make([]int64, from.Rank())...)
	}
	if v.Type() == t {
		return v
	}
	return b.Broadcast(v, t)
}

func isIndex(b vecbuild.Builder, v *ir.Value, n int64) *ir.Value {
	return b.Compare(arith.CmpIPredicateEq, v, b.Index(n))
}

// partAt returns what is at an index of the first dimension of whole.
func partAt(b vecbuild.Builder, whole *ir.Value, i mixed.Index) *ir.Value {
	t := vecbuild.TypeOf(whole)
	switch {
	case i.Value == nil:
		return b.Extract(whole, i.Const)
	case t.Rank() == 1:
		return b.ExtractAt(whole, i.Value)
	}
	row := b.Extract(whole, 0)
	for n := int64(1); n < t.Shape()[0]; n++ {
		row = b.Select(isIndex(b, i.Value, n), b.Extract(whole, n), row)
	}
	return row
}

// withPartAt returns whole with part at a position, which is not empty.
func withPartAt(b vecbuild.Builder, whole, part *ir.Value, position mixed.List) *ir.Value {
	t, i := vecbuild.TypeOf(whole), position[0]
	if len(position) > 1 {
		part = withPartAt(b, partAt(b, whole, i), part, position[1:])
	}
	switch {
	case i.Value == nil:
		return b.Insert(part, whole, i.Const)
	case t.Rank() == 1:
		return b.InsertAt(part, whole, i.Value)
	}
	return b.Fill(whole, func(n int64) *ir.Value { return b.Select(isIndex(b, i.Value, n), part, b.Extract(whole, n)) })
}
