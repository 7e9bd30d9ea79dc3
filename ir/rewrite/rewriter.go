package rewrite

import "github.com/goir-dev/goir/ir"

// A Listener is told of the changes that a [Rewriter] makes.
type Listener interface {
	// Inserted follows the building or moving of op.
	Inserted(op *ir.Operation)
	// Modified follows a change to the operands, attributes, types or successors of op.
	Modified(op *ir.Operation)
	// Erasing precedes the erasure of op, whose regions are already empty.
	Erasing(op *ir.Operation)
}

// A Rewriter is a builder that also replaces, moves and erases, and tells a listener. It is for one goroutine at a time.
type Rewriter struct {
	*ir.Builder
	listener Listener
	// deferred, in a [Conversion], takes note of replacing and erasing in place of doing them.
	deferred *ledger
}

// NewRewriter returns a rewriter with no insertion point. The listener may be nil.
func NewRewriter(c *ir.Context, l Listener) *Rewriter {
	r := &Rewriter{Builder: ir.NewBuilder(c), listener: l}
	if l != nil {
		r.OnInsert = l.Inserted
	}
	return r
}

// Modified must follow any change to op that is not made through the rewriter.
func (r *Rewriter) Modified(op *ir.Operation) {
	if r.listener != nil {
		r.listener.Modified(op)
	}
}

// SetOperand makes operand i of op refer to v.
func (r *Rewriter) SetOperand(op *ir.Operation, i int, v *ir.Value) {
	op.SetOperand(i, v)
	r.Modified(op)
}

// ReplaceAllUses makes every use of from refer to to.
func (r *Rewriter) ReplaceAllUses(from, to *ir.Value) {
	if from == to {
		return
	}
	if r.deferred != nil {
		r.deferred.replace(from, to)
		return
	}
	for use := range from.Uses() {
		use.Set(to)
		r.Modified(use.Owner())
	}
}

// ReplaceUsesIf makes the uses of from that match refer to to.
func (r *Rewriter) ReplaceUsesIf(from, to *ir.Value, match func(*ir.Operand) bool) {
	for use := range from.Uses() {
		if from != to && match(use) {
			use.Set(to)
			r.Modified(use.Owner())
		}
	}
}

// ReplaceOp replaces each result of op with a value, which may be nil for one that is unused, and erases op.
func (r *Rewriter) ReplaceOp(op *ir.Operation, values ...*ir.Value) {
	for i, result := range op.Results().All() {
		r.ReplaceAllUses(result, values[i])
	}
	r.EraseOp(op)
}

// ReplaceOpWith replaces the results of op with those of another operation, and erases op.
func (r *Rewriter) ReplaceOpWith(op, other *ir.Operation) {
	for i, result := range op.Results().All() {
		r.ReplaceAllUses(result, other.Result(i))
	}
	r.EraseOp(op)
}

// EraseOp erases op, whose results must be unused, and all that it holds. An insertion point before op stays in its place.
func (r *Rewriter) EraseOp(op *ir.Operation) {
	if r.deferred != nil {
		r.deferred.remove(op)
	} else {
		r.eraseNow(op)
	}
}

func (r *Rewriter) eraseNow(op *ir.Operation) {
	for _, region := range op.Regions() {
		for !region.Empty() {
			r.EraseBlock(region.Last())
		}
	}
	if r.listener != nil {
		r.listener.Erasing(op)
	}
	r.stepOver(op)
	op.Remove()
	for i := range op.NumOperands() {
		op.SetOperand(i, nil)
	}
	for i := range op.NumSuccessors() {
		op.SetSuccessor(i, nil)
	}
}

// stepOver keeps the insertion point valid when op leaves its place.
func (r *Rewriter) stepOver(op *ir.Operation) {
	if r.Point().Before == op {
		r.After(op)
	}
}

// EraseBlock erases a block and its operations, last first.
func (r *Rewriter) EraseBlock(b *ir.Block) {
	for b.Last() != nil {
		r.eraseNow(b.Last())
	}
	b.Remove()
}

// Move moves op to a point.
func (r *Rewriter) Move(op *ir.Operation, to ir.InsertionPoint) {
	if op != to.Before {
		r.stepOver(op)
	}
	to.Block.Insert(op, to.Before)
	if r.listener != nil {
		r.listener.Inserted(op)
	}
}

// MoveBefore moves op to just before another operation.
func (r *Rewriter) MoveBefore(op, other *ir.Operation) {
	r.Move(op, ir.InsertionPoint{Block: other.Block(), Before: other})
}

// MoveAfter moves op to just after another operation.
func (r *Rewriter) MoveAfter(op, other *ir.Operation) {
	r.Move(op, ir.InsertionPoint{Block: other.Block(), Before: other.Next()})
}

// InlineBlock moves the operations of src, which nothing may branch to, to a point, with args in place of its arguments,
// and removes src. An insertion point in src goes along.
func (r *Rewriter) InlineBlock(src *ir.Block, to ir.InsertionPoint, args ...*ir.Value) {
	for i, v := range args {
		r.ReplaceAllUses(src.Args()[i], v)
	}
	point := r.Point()
	for op := range src.Ops() {
		r.Move(op, to)
	}
	if point.Block == src {
		if point.Block = to.Block; point.Before == nil {
			point = to
		}
	}
	r.At(point)
	src.Remove()
}

// InlineBlockBefore is [Rewriter.InlineBlock] at the point before op.
func (r *Rewriter) InlineBlockBefore(src *ir.Block, op *ir.Operation, args ...*ir.Value) {
	r.InlineBlock(src, ir.InsertionPoint{Block: op.Block(), Before: op}, args...)
}

// MergeBlocks is [Rewriter.InlineBlock] at the end of dest.
func (r *Rewriter) MergeBlocks(src, dest *ir.Block, args ...*ir.Value) {
	r.InlineBlock(src, ir.InsertionPoint{Block: dest}, args...)
}

// InlineRegion moves the blocks of src into dest, before a block or, if that is nil, at the end.
func (r *Rewriter) InlineRegion(src, dest *ir.Region, before *ir.Block) {
	for b := range src.Blocks() {
		dest.Insert(b, before)
	}
}

// SplitBlock moves op and what follows it to a new block after its own, and returns that block. An insertion point before
// one of these operations goes along.
func (r *Rewriter) SplitBlock(op *ir.Operation) *ir.Block {
	rest := op.Block().SplitBefore(op)
	if before := r.Point().Before; before != nil {
		r.Before(before)
	}
	for moved := rest.Last(); moved != nil && r.listener != nil; moved = moved.Prev() {
		r.listener.Inserted(moved)
	}
	return rest
}
