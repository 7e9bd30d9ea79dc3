package rewrite

import (
	"context"
	"iter"
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
)

// Legality says whether an operation may remain after a [Conversion].
type Legality uint8

const (
	// Tolerated operations are converted if they can be, and otherwise stay.
	Tolerated Legality = iota
	// Legal operations are left alone, though not what they hold.
	Legal
	// Illegal operations fail the conversion if they cannot be converted.
	Illegal
)

// A ConversionPattern converts the operations with one name.
type ConversionPattern struct {
	Root string
	// Convert reports whether it has replaced, erased or changed op. The insertion point is just before op. Operations
	// that it builds are converted in turn. If it returns false, or one of them cannot be made legal, its building and
	// replacing are undone; moving and changing operations cannot be, so it must do these only once it is sure.
	Convert func(r *ConversionRewriter, op *ir.Operation) bool
}

// A Conversion replaces operations, and with them the types of values, until all are legal. It visits each operation
// once, definitions before uses, and tries to fold it before it tries the patterns in their order.
//
// Replaced operations stay, and their users keep them as operands, until all are converted. So a pattern sees the old
// types and constants in its operation, and asks [ConversionRewriter.Value] for the new. Where converted and unconverted
// operations meet, a builtin.unrealized_conversion_cast joins them.
type Conversion struct {
	Patterns []ConversionPattern
	// Legality classifies an operation.
	Legality func(*ir.Operation) Legality
	// Types may be nil if no type changes.
	Types TypeConverter
}

// A TypeConverter gives the types of a [Conversion].
type TypeConverter interface {
	// Convert returns the type that stands for t, which may be t, or nil if there is none. No pattern is tried on an
	// operation with an operand of such a type.
	Convert(t ir.Type) ir.Type
	// Materialize builds a value of type to from inputs, which stand for a value that had the type original. It returns
	// nil, having built nothing, if an unrealized cast is to do that.
	Materialize(b *ir.Builder, loc ir.Location, to ir.Type, inputs []*ir.Value, original ir.Type) *ir.Value
}

// maxConversionDepth bounds the chain of operations that are each built by the pattern of the one before.
const maxConversionDepth = 256

// Apply converts what the regions of root hold, and reports whether it changed anything. An error names the operation
// that could not be converted; what was converted before it stays so. Several goroutines may call Apply at once.
func (c *Conversion) Apply(ctx context.Context, root *ir.Operation) (changed bool, err error) {
	d := &converter{Conversion: c}
	d.rewriter = ConversionRewriter{Rewriter: NewRewriter(root.Context(), nil), converter: d}
	d.rewriter.listener, d.rewriter.deferred, d.rewriter.OnInsert = &d.ledger, &d.ledger, d.built
	var ops []*ir.Operation
	for _, child := range slices.Collect(inFlowOrder(root)) {
		if _, gone := d.lingers.Get(child); gone {
			continue
		}
		// Nothing else can use the values in a function. To commit it at once keeps the ledger small, and the IR in the cache.
		alone := child.Has(ir.IsolatedFromAbove) && child.NumResults() == 0 && len(d.replacements)+len(d.casts) == 0
		ops = appendTree(ops[:0], child)
		if d.convertAll(ctx, ops); d.err != nil {
			break
		}
		if alone {
			d.commit(root)
		}
	}
	d.commit(nil)
	return d.changed || d.lasting > 0, d.err
}

func (d *converter) convertAll(ctx context.Context, ops []*ir.Operation) {
	for _, op := range ops {
		if d.err = ctx.Err(); d.err != nil {
			return
		}
		if !d.legalize(op) && d.err == nil && d.Legality(op) == Illegal {
			d.err = op.PlainErrorf("failed to legalize operation '%s' that was explicitly marked illegal", op.Name())
		}
		if d.journal = d.journal[:0]; d.err != nil {
			return
		}
	}
}

// inFlowOrder yields the operations that op directly holds, each after those that dominate it.
func inFlowOrder(op *ir.Operation) iter.Seq[*ir.Operation] {
	return func(yield func(*ir.Operation) bool) {
		for _, region := range op.Regions() {
			for _, block := range depthFirst(region) {
				for inner := block.First(); inner != nil; inner = inner.Next() {
					if !yield(inner) {
						return
					}
				}
			}
		}
	}
}

// appendTree appends op, and then all that it holds in the order of [inFlowOrder].
func appendTree(ops []*ir.Operation, op *ir.Operation) []*ir.Operation {
	if ops = append(ops, op); len(op.Regions()) > 0 {
		for inner := range inFlowOrder(op) {
			ops = appendTree(ops, inner)
		}
	}
	return ops
}

// depthFirst returns the blocks of r in the order that a search along branches meets them, and then the unreachable.
func depthFirst(r *ir.Region) []*ir.Block {
	var order, stack []*ir.Block
	seen := make([]bool, r.NumBlocks())
	for start := range r.Blocks() {
		for stack = append(stack, start); len(stack) > 0; {
			b := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; seen[b.Index()] {
				continue
			}
			seen[b.Index()], order = true, append(order, b)
			if last := b.Last(); last != nil {
				for i := last.NumSuccessors() - 1; i >= 0; i-- {
					stack = append(stack, last.Successor(i))
				}
			}
		}
	}
	return order
}

// A converter is one run of a Conversion.
type converter struct {
	*Conversion
	ledger
	rewriter ConversionRewriter
	byRoot   ptrmap.Map[ir.OpInfo, []ConversionPattern]
	folder   folder
	depth    int
	changed  bool
	err      error
}

func (d *converter) patternsFor(info *ir.OpInfo) []ConversionPattern {
	patterns, ok := d.byRoot.Get(info)
	if !ok {
		for _, p := range d.Patterns {
			if p.Root == info.Name() {
				patterns = append(patterns, p)
			}
		}
		d.byRoot.Set(info, patterns)
	}
	return patterns
}

// legalize reports whether op is legal or has been converted.
func (d *converter) legalize(op *ir.Operation) bool {
	if d.Legality(op) == Legal || d.isRemoved(op) {
		return true
	}
	if d.depth >= maxConversionDepth && d.err == nil {
		d.err = op.PlainErrorf("failed to legalize operation '%s': its patterns build each other's operations without end", op.Name())
	}
	if d.err != nil {
		return false
	}
	d.depth++
	defer func() { d.depth-- }()
	if !op.Has(ir.ConstantLike) && d.attempt(op, d.fold) {
		return true
	}
	for _, p := range d.patternsFor(op.Info()) {
		if d.attempt(op, func(op *ir.Operation) bool { return d.convertOperands(op) && p.Convert(&d.rewriter, op) }) {
			return true
		}
	}
	return false
}

func (d *converter) fold(op *ir.Operation) bool {
	var results []Folded
	for i, folded := 0, true; folded && len(results) == 0 && i < maxFoldsInPlace; i++ {
		if results, folded = d.folder.fold(op, HooksOf(op)); folded && len(results) == 0 {
			if d.changed = true; d.Legality(op) == Legal {
				return true
			}
		}
	}
	if len(results) == 0 || slices.ContainsFunc(results, func(f Folded) bool { return definedBy(f.Value, op) }) {
		return false
	}
	values, ok := d.rewriter.materialize(nil, op, results)
	if ok {
		d.rewriter.ReplaceOp(op, values...)
	}
	return ok
}

// convertOperands makes the casts that the operands of op need, in their order, whether or not a pattern asks for them.
func (d *converter) convertOperands(op *ir.Operation) bool {
	for _, v := range op.Operands().All() {
		if d.rewriter.Value(v) == nil {
			return false
		}
	}
	return true
}

// attempt rewrites op and legalizes what that built. If either fails, it undoes both where it can.
func (d *converter) attempt(op *ir.Operation, rewrite func(*ir.Operation) bool) bool {
	start, lasting := len(d.journal), d.lasting
	d.rewriter.Before(op)
	if d.err != nil || !rewrite(op) || d.err != nil {
		if d.lasting == lasting {
			d.undo(start)
		}
		return false
	}
	for i, end := start, len(d.journal); i < end; i++ {
		entry := d.journal[i]
		if entry.kind != builtOp || d.legalize(entry.op) {
			continue
		}
		if d.lasting == lasting {
			d.undo(start)
			return false
		}
		if d.err == nil && d.Legality(entry.op) == Illegal {
			d.err = op.PlainErrorf("failed to legalize operation '%s', which was built in converting '%s'", entry.op.Name(), op.Name())
		}
	}
	return d.Legality(op) == Legal || d.isRemoved(op)
}

// A ConversionRewriter is the [Rewriter] of a [Conversion]. It puts off replacing and erasing until the end, and a
// replacement may have another type.
type ConversionRewriter struct {
	*Rewriter
	converter *converter
}

// Value returns what stands for v and has the converted type, or nil if the type has no conversion.
func (r *ConversionRewriter) Value(v *ir.Value) *ir.Value {
	d, want := r.converter, v.Type()
	if d.Types != nil {
		if want = d.Types.Convert(want); want == nil {
			return nil
		}
	}
	return d.valueOfType(v, want)
}

// Values returns the [ConversionRewriter.Value] of each operand.
func (r *ConversionRewriter) Values(operands ir.Operands) []*ir.Value {
	values := operands.Values()
	for i, v := range values {
		values[i] = r.Value(v)
	}
	return values
}

// ConvertSignature replaces argument i of block with one argument for each of types[i]. The branches to the block are
// left to their own patterns. It cannot be undone.
func (r *ConversionRewriter) ConvertSignature(block *ir.Block, types [][]ir.Type) {
	if slices.EqualFunc(block.Args(), types, func(v *ir.Value, t []ir.Type) bool { return len(t) == 1 && t[0] == v.Type() }) {
		return
	}
	old := slices.Clone(block.Args())
	for i := range slices.Backward(old) {
		block.RemoveArg(i)
	}
	for i, arg := range old {
		values := make([]*ir.Value, len(types[i]))
		for j, t := range types[i] {
			values[j] = r.AddArg(block, t, arg.Loc())
		}
		r.converter.replace(arg, values...)
	}
	r.converter.lasting++
}

// Fail ends the whole conversion with an error. It returns false, for the pattern to return.
func (r *ConversionRewriter) Fail(err error) bool {
	if r.converter.err == nil {
		r.converter.err = err
	}
	return false
}
