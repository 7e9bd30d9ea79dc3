package vectors

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A slot is where in a memref of vectors one is. A loop cannot pick a row of a vector that is a value, but can of this.
type slot struct {
	buffer *ir.Value
	at     []*ir.Value
}

func (s slot) load(b vecbuild.Builder) *ir.Value {
	return memref.BuildLoad(b.Builder, b.Loc, s.buffer, s.at).Result()
}

func (s slot) store(b vecbuild.Builder, v *ir.Value) {
	memref.BuildStore(b.Builder, b.Loc, v, s.buffer, s.at)
}

// opened makes the first dimension of the vectors the last of the memref.
func (s slot) opened(b vecbuild.Builder) slot {
	from := s.buffer.Type().(*ir.MemRefType)
	elem := from.Elem().(*ir.VectorType)
	to := ir.NewMemRefType(slices.Concat(from.Shape(), elem.Shape()[:1]), vecbuild.Inner(elem, 1), nil, nil)
	return slot{vector.BuildTypeCast(b.Builder, b.Loc, to, s.buffer).Result(), s.at}
}

// row returns row i of a slot that was opened.
func (s slot) row(i *ir.Value) slot { return slot{s.buffer, append(slices.Clip(s.at), i)} }

// hasStack reports whether a memref.alloca may stand where op does.
func hasStack(op *ir.Operation) bool {
	scope := op.Parent()
	for scope != nil && !scope.Has(ir.AutomaticAllocationScope) {
		scope = scope.Parent()
	}
	return scope != nil
}

// stackBlock returns the block at whose start op's temporaries are allocated.
func stackBlock(op *ir.Operation) *ir.Block {
	for op.Parent().Parent() != nil && !op.Parent().Has(ir.AutomaticAllocationScope) && !op.Parent().Has(ir.IsolatedFromAbove) {
		op = op.Parent()
	}
	return op.ParentRegion().Entry()
}

// throughStack builds loops over the rows of a transfer, whose vector and mask it keeps on the stack.
func (l *transferLowering) throughStack(b vecbuild.Builder, op *ir.Operation, t vecbuild.Transfer) *ir.Value {
	allocate := func(t ir.Type) slot {
		return slot{buffer: memref.BuildAlloca(b.Builder, b.Loc, ir.NewMemRefType(nil, t, nil, nil), nil, nil).Memref()}
	}
	b.AtStart(stackBlock(op))
	data, mask := allocate(t.Type), slot{}
	if t.Mask != nil {
		mask = allocate(t.Mask.Type())
	}
	if b.Before(op); t.Mask != nil {
		mask.store(b, t.Mask)
	}
	if t.IsRead() {
		l.loopOverRows(b, t, data, mask, span{})
		return data.load(b)
	}
	data.store(b, t.Stored)
	return l.loopOverRows(b, t, data, mask, span{})
}

// loopOverRows returns the tensor that is written, or nil. It builds the bounds of the loop if rows is zero.
func (l *transferLowering) loopOverRows(b vecbuild.Builder, t vecbuild.Transfer, data, mask slot, rows span) *ir.Value {
	if !t.IsRead() && !l.hasRows(t) {
		t.Stored = data.load(b)
	}
	if t.Mask != nil {
		t.Mask = mask.load(b)
	}
	if !l.hasRows(t) {
		result := buildRest(b, t)
		if !t.IsRead() {
			return result
		}
		data.store(b, result)
		return nil
	}
	if data = data.opened(b); hasMaskRows(t) {
		mask = mask.opened(b)
	}
	if rows == (span{}) {
		rows = spanOf(b, t.Type, 0)
	}
	return loop(b, rows, updated(t), func(i, written *ir.Value) *ir.Value {
		condition := guard(b, t, mixed.Index{Value: i})
		var inner span
		var padding *ir.Value
		if t.IsRead() && rewrite.Constant(t.Padding) != nil && l.hasRows(t.Inner(1)) {
			// Constants are hoisted in the order in which they stand, and MLIR's has these before those of the inner loops.
			inner, padding = spanOf(b, t.Type, 1), b.Broadcast(t.Padding, vecbuild.Inner(t.Type, 1))
		}
		return choose(b, condition, written, func() *ir.Value {
			row := rowOf(b, t, mixed.Index{Value: i})
			if written != nil {
				row.Base = written
			}
			if hasMaskRows(t) {
				mask = mask.row(i)
			}
			return l.loopOverRows(b, row, data.row(i), mask, inner)
		}, func() *ir.Value {
			if !t.IsRead() {
				return written
			}
			if padding == nil {
				padding = b.Broadcast(t.Padding, vecbuild.Inner(t.Type, 1))
			}
			data.row(i).store(b, padding)
			return nil
		})
	})
}
