package vectorprep

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

func unrollFMA(b vecbuild.Builder, op *ir.Operation) *ir.Value {
	o, t := vector.FMAOp{Operation: op}, vecbuild.TypeOf(op.Result(0))
	if !vecbuild.HasRows(t) {
		return nil
	}
	return b.Fill(b.Blank(t), func(i int64) *ir.Value {
		return vector.BuildFMA(b.Builder, b.Loc, b.Extract(o.Lhs(), i), b.Extract(o.Rhs(), i), b.Extract(o.Acc(), i)).Result()
	})
}

func unrollGather(b vecbuild.Builder, op *ir.Operation) *ir.Value {
	o, t := vector.GatherOp{Operation: op}, vecbuild.TypeOf(op.Result(0))
	if !vecbuild.HasRows(t) {
		return nil
	}
	return b.Fill(b.Poison(t), func(i int64) *ir.Value {
		row := vector.BuildGather(b.Builder, b.Loc, vecbuild.Inner(t, 1), o.Base(), o.Offsets().Values(),
			b.Extract(o.Indices(), i), b.Extract(o.Mask(), i), b.Extract(o.PassThru(), i))
		if o.AlignmentAttr() != nil {
			row.SetAlignment(o.Alignment())
		}
		return row.Result()
	})
}

func unrollScatter(b vecbuild.Builder, op *ir.Operation) bool {
	o := vector.ScatterOp{Operation: op}
	t := vecbuild.TypeOf(o.ValueToStore())
	if !vecbuild.HasRows(t) || o.Result() != nil {
		return false
	}
	for i := range t.Shape()[0] {
		row := vector.BuildScatter(b.Builder, b.Loc, nil, o.Base(), o.Offsets().Values(),
			b.Extract(o.Indices(), i), b.Extract(o.Mask(), i), b.Extract(o.ValueToStore(), i))
		if o.AlignmentAttr() != nil {
			row.SetAlignment(o.Alignment())
		}
	}
	return b.Finish(op, nil)
}

// outerShape returns the dimensions of t before the last, and before any that is scalable.
func outerShape(t *ir.VectorType) []int64 {
	n := 0
	for n < t.Rank()-1 && !vecbuild.IsScalable(t, n) {
		n++
	}
	return t.Shape()[:n]
}

func unrollBitCast(b vecbuild.Builder, op *ir.Operation) *ir.Value {
	t := vecbuild.TypeOf(op.Result(0))
	if !vecbuild.HasRows(t) {
		return nil
	}
	result := b.Poison(t)
	for at := range vecbuild.Positions(outerShape(t)) {
		result = b.Insert(b.BitCast(b.Extract(op.Operand(0), at...), vecbuild.Inner(t, len(at))), result, at...)
	}
	return result
}

func unrollInterleave(b vecbuild.Builder, op *ir.Operation) *ir.Value {
	o, t := vector.InterleaveOp{Operation: op}, vecbuild.TypeOf(op.Result(0))
	if !vecbuild.HasRows(t) {
		return nil
	}
	result := b.Blank(t)
	for at := range vecbuild.Positions(outerShape(t)) {
		row := vector.BuildInterleave(b.Builder, b.Loc, b.Extract(o.Lhs(), at...), b.Extract(o.Rhs(), at...))
		result = b.Insert(row.Result(), result, at...)
	}
	return result
}

func unrollDeinterleave(b vecbuild.Builder, op *ir.Operation) bool {
	t := vecbuild.TypeOf(op.Result(0))
	if !vecbuild.HasRows(t) {
		return false
	}
	even := b.Blank(t)
	odd := even
	for at := range vecbuild.Positions(outerShape(t)) {
		row := vector.BuildDeinterleave(b.Builder, b.Loc, vecbuild.Inner(t, len(at)), b.Extract(op.Operand(0), at...))
		even, odd = b.Insert(row.Res1(), even, at...), b.Insert(row.Res2(), odd, at...)
	}
	b.ReplaceOp(op, even, odd)
	return true
}

func unrollFromElements(b vecbuild.Builder, op *ir.Operation) *ir.Value {
	t := vecbuild.TypeOf(op.Result(0))
	if !vecbuild.HasRows(t) {
		return nil
	}
	rowType, elements := vecbuild.Inner(t, 1), op.Operands().Values()
	size := ir.NumElements(rowType)
	return b.Fill(b.Poison(t), func(i int64) *ir.Value {
		return vector.BuildFromElements(b.Builder, b.Loc, rowType, elements[i*size:][:size]).Dest()
	})
}

func unrollToElements(b vecbuild.Builder, op *ir.Operation) bool {
	t := vecbuild.TypeOf(op.Operand(0))
	if !vecbuild.HasRows(t) {
		return false
	}
	var rows, elements []*ir.Value
	for i := range t.Shape()[0] {
		rows = append(rows, b.Extract(op.Operand(0), i))
	}
	for _, row := range rows {
		elements = append(elements, vector.BuildToElements(b.Builder, b.Loc, row).Elements().Values()...)
	}
	b.ReplaceOp(op, elements...)
	return true
}
