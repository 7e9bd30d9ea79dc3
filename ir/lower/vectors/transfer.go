package vectors

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/lower/internal/indexmath"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// A transferLowering takes transfers apart, one dimension after the other. On the way their masks follow the vector's order
// of dimensions, not that of the base.
type transferLowering struct {
	targetRank      int
	unroll, tensors bool
}

// hasRows reports whether t is to be done row by row.
func (l *transferLowering) hasRows(t vecbuild.Transfer) bool {
	return t.Type.Rank() > l.targetRank && !vecbuild.IsScalable(t.Type, 0) && t.SameElements() && (l.tensors || !t.OnTensor())
}

// isScattered reports whether t is to be done element by element.
func (l *transferLowering) isScattered(t vecbuild.Transfer) bool {
	contiguous := t.IsMinor() && t.HasUnitStride() && !slices.Contains(t.Dims, -1)
	return l.targetRank == 1 && t.Type.Rank() == 1 && t.SameElements() && !t.OnTensor() && !contiguous
}

// unmask frees a transfer that is to be lowered of its vector.mask, which has room for one operation only.
func (l *transferLowering) unmask(b vecbuild.Builder, op *ir.Operation) bool {
	inner := op.Region(0).Entry().First()
	if kind := vector.KindOf(inner); kind != vector.KindTransferRead && kind != vector.KindTransferWrite {
		return false
	}
	t := vecbuild.TransferOf(inner)
	return (l.hasRows(t) || l.isScattered(t)) && unmask(b, op)
}

func (l *transferLowering) lower(b vecbuild.Builder, op *ir.Operation) bool {
	t := vecbuild.TransferOf(op)
	if l.isScattered(t) {
		return b.Finish(op, byElements(b, t))
	}
	if !l.hasRows(t) || !l.unroll && !hasStack(op) {
		return false
	}
	t.Mask = b.Transpose(t.Mask, ranks(t.Dims)...)
	switch {
	case !l.unroll:
		return b.Finish(op, l.throughStack(b, op, t))
	case t.IsRead():
		return b.Finish(op, l.unrollRead(b, t, b.Broadcast(t.Padding, t.Type), nil))
	}
	return b.Finish(op, l.unrollWrite(b, t))
}

// buildRest builds the transfer that is left when the outer dimensions are gone.
func buildRest(b vecbuild.Builder, t vecbuild.Transfer) *ir.Value {
	t.Mask = b.Transpose(t.Mask, vecbuild.Inverse(ranks(t.Dims))...)
	return b.Transfer(t)
}

// offset returns the index in the base of row i.
func offset(b vecbuild.Builder, t vecbuild.Transfer, i mixed.Index) *ir.Value {
	c := b.Context()
	sum := indexmath.Apply(b.Builder, b.Loc, c.AffineDim(0).Add(c.AffineDim(1)), 2, mixed.Index{Value: t.Indices[t.Dims[0]]}, i)
	return indexmath.Value(b.Builder, b.Loc, sum)
}

// rowOf returns the transfer of row i. A mask of several dimensions, and what is stored, are still those of the whole.
func rowOf(b vecbuild.Builder, t vecbuild.Transfer, i mixed.Index) vecbuild.Transfer {
	row := t.Inner(1)
	if t.Dims[0] >= 0 {
		row.Indices[t.Dims[0]] = offset(b, t, i)
	}
	if masksRows(t) {
		row.Mask = nil
	}
	return row
}

// masksRows reports whether the mask of t has one lane for each row.
func masksRows(t vecbuild.Transfer) bool {
	return t.Mask != nil && t.Dims[0] >= 0 && vecbuild.TypeOf(t.Mask).Rank() == 1
}

// hasMaskRows reports whether the mask of t has a vector for each row.
func hasMaskRows(t vecbuild.Transfer) bool { return t.Mask != nil && t.Dims[0] >= 0 && !masksRows(t) }

// guard returns whether row i is in bounds and not masked off, or nil if it always is.
func guard(b vecbuild.Builder, t vecbuild.Transfer, i mixed.Index) *ir.Value {
	var condition *ir.Value
	if t.MayOverrun(0) {
		condition = b.Compare(arith.CmpIPredicateSgt, b.Dim(t.Base, t.Dims[0]), offset(b, t, i))
	}
	if masksRows(t) {
		condition = b.And(condition, b.ExtractAt(t.Mask, indexmath.Value(b.Builder, b.Loc, i)))
	}
	return condition
}

// updated returns the tensor that t writes to, or nil.
func updated(t vecbuild.Transfer) *ir.Value {
	if t.IsRead() || !t.OnTensor() {
		return nil
	}
	return t.Base
}

// byElements builds a loop of scalar loads or stores.
func byElements(b vecbuild.Builder, t vecbuild.Transfer) *ir.Value {
	lanes := spanOf(b, t.Type, 0)
	var start *ir.Value
	if t.IsRead() {
		start = b.Broadcast(t.Padding, t.Type)
	}
	return loop(b, lanes, start, func(i, read *ir.Value) *ir.Value {
		element := rowOf(b, t, mixed.Index{Value: i})
		condition := guard(b, t, mixed.Index{Value: i})
		if element.Mask != nil { // One element is broadcast, and one lane masks it.
			condition = b.Extract(element.Mask, 0)
		}
		return choose(b, condition, read, func() *ir.Value {
			if t.IsRead() {
				return b.InsertAt(memref.BuildLoad(b.Builder, b.Loc, t.Base, element.Indices).Result(), read, i)
			}
			memref.BuildStore(b.Builder, b.Loc, b.ExtractAt(t.Stored, i), t.Base, element.Indices)
			return nil
		}, func() *ir.Value { return read })
	})
}

// unrollRead inserts what t reads into a vector, at a position.
func (l *transferLowering) unrollRead(b vecbuild.Builder, t vecbuild.Transfer, into *ir.Value, at []int64) *ir.Value {
	if !l.hasRows(t) {
		read := buildRest(b, t)
		if t.Type.Rank() == 0 {
			read = b.Extract(read)
		}
		return b.Insert(read, into, at...)
	}
	for i := range t.Type.Shape()[0] {
		into = choose(b, guard(b, t, mixed.Index{Const: i}), into, func() *ir.Value {
			row := rowOf(b, t, mixed.Index{Const: i})
			if hasMaskRows(t) {
				row.Mask = b.Extract(t.Mask, i)
			}
			return l.unrollRead(b, row, into, append(at, i))
		}, func() *ir.Value { return into })
	}
	return into
}

func (l *transferLowering) unrollWrite(b vecbuild.Builder, t vecbuild.Transfer) *ir.Value {
	if !l.hasRows(t) {
		return buildRest(b, t)
	}
	for i := range t.Type.Shape()[0] {
		written := choose(b, guard(b, t, mixed.Index{Const: i}), updated(t), func() *ir.Value {
			row := rowOf(b, t, mixed.Index{Const: i})
			if row.Stored = b.Extract(t.Stored, i); row.Type.Rank() == 0 {
				row.Stored = b.Broadcast(row.Stored, row.Type)
			}
			if hasMaskRows(t) {
				row.Mask = b.Extract(t.Mask, i)
			}
			return l.unrollWrite(b, row)
		}, func() *ir.Value { return updated(t) })
		if written != nil {
			t.Base = written
		}
	}
	return updated(t)
}

// writeColumns lowers the write of a transposed vector<Nx[M]>, whose type LLVM lacks, to a loop that writes each column.
func writeColumns(b vecbuild.Builder, op *ir.Operation) bool {
	t := vecbuild.TransferOf(op)
	transpose := t.Stored.DefiningOp()
	if vector.KindOf(transpose) != vector.KindTranspose || !slices.Equal(t.Type.ScalableDims(), []bool{true, false}) ||
		len(t.Dims) != 2 || !t.IsMinor() || slices.Contains(t.InBounds, false) || !vecbuild.HasRows(vecbuild.TypeOf(transpose.Operand(0))) ||
		t.Mask != nil && vector.KindOf(t.Mask.DefiningOp()) != vector.KindCreateMask {
		return false
	}
	rows := make([]*ir.Value, t.Type.Shape()[1])
	for i := range rows {
		rows[i] = b.Extract(transpose.Operand(0), int64(i))
	}
	columns := spanOf(b, t.Type, 0)
	if t.Mask != nil {
		bounds := t.Mask.DefiningOp()
		columns.to = arith.BuildMinSI(b.Builder, b.Loc, bounds.Operand(0), columns.to).Result()
		t.Mask = b.CreateMask(vecbuild.Inner(t.Type, 1), bounds.Operand(1))
	}
	return b.Finish(op, loop(b, columns, updated(t), func(i, written *ir.Value) *ir.Value {
		column := rowOf(b, t, mixed.Index{Value: i})
		elements := make([]*ir.Value, len(rows))
		for j, row := range rows {
			elements[j] = b.ExtractAt(row, i)
		}
		column.Stored, column.Mask = vector.BuildFromElements(b.Builder, b.Loc, column.Type, elements).Dest(), t.Mask
		if written != nil {
			column.Base = written
		}
		return b.Transfer(column)
	}))
}
