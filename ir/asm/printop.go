package asm

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// operation writes op, from its results to its location.
func (p *Printer) operation(op *ir.Operation) {
	if results := op.Results(); len(results) == 1 {
		p.Value(&results[0])
		p.Text(" = ")
	} else if len(results) > 1 {
		p.resultNames(results)
	}
	if len(op.Regions()) == 0 {
		if !p.templated(op) {
			p.opBody(op)
		}
	} else if op.Has(ir.IsolatedFromAbove) {
		if op != p.doc.top {
			// Named in the table below, the region around op would be named again for each of op's siblings.
			p.scopeOf(op.ParentRegion())
		}
		// A table of its own stays small enough for the processor's cache.
		outer := p.names
		p.names = outer.nested()
		p.opBody(op)
		p.names = outer
	} else {
		p.opBody(op)
	}
	if p.doc.opts.DebugInfo {
		p.trailingLocation(op.Loc(), true)
	}
}

// opBody writes op from its name to just before its location.
func (p *Printer) opBody(op *ir.Operation) {
	switch plan := p.planOf(op.Info()); {
	case plan.hook != nil:
		p.opName(op.Info())
		plan.hook(p, op)
	case plan.format != nil:
		p.opName(op.Info())
		plan.format.print(p, op)
	case p.finder != nil:
		p.finder.genericOp(op)
	default:
		p.genericOp(op)
	}
}

func (p *Printer) opName(info *ir.OpInfo) {
	name := info.Name()
	if dialect := info.DialectName(); dialect == p.defaultDialect {
		if short := name[len(dialect)+1:]; !strings.Contains(short, ".") {
			name = short
		}
	}
	p.Text(name)
}

func (p *Printer) genericOp(op *ir.Operation) {
	p.Quoted(op.Name())
	p.Byte('(')
	p.Operands(op.Operands())
	p.Byte(')')
	if n := op.NumSuccessors(); n > 0 {
		p.Byte('[')
		for i := range n {
			p.comma(i)
			p.Successor(op.Successor(i))
		}
		p.Byte(']')
	}
	p.genericProperties(op)
	if regions := op.Regions(); len(regions) > 0 {
		p.Text(" (")
		for i, r := range regions {
			p.comma(i)
			p.Region(r, ShowEmptyBlock)
		}
		p.Byte(')')
	}
	if d := op.Discardable(); d != nil {
		p.Byte(' ')
		p.Attr(d)
	}
	p.Text(" : ")
	p.OpType(op)
}

func (p *Printer) genericProperties(op *ir.Operation) {
	base, defs := len(p.dictionary), op.Info().Def.Attrs
	for i, a := range op.PresentSlots() {
		switch {
		case i < len(defs):
			p.dictionary = append(p.dictionary, ir.NamedAttr{Name: defs[i].Name, Value: a})
		default:
			p.Text(" <")
			p.Attr(a)
			p.Byte('>')
		}
	}
	if len(p.dictionary) > base {
		p.Text(" <")
		p.popDictionary(base)
		p.Byte('>')
	}
}

// Operands writes the names of operands with commas between them.
func (p *Printer) Operands(operands ir.Operands) {
	for i := range operands {
		p.comma(i)
		p.Value(operands.At(i))
	}
}

// OperandTypes writes the types of operands with commas between them.
func (p *Printer) OperandTypes(operands ir.Operands) {
	for i := range operands {
		p.comma(i)
		if v := operands.At(i); v != nil {
			p.Type(v.Type())
		} else {
			p.Type(nil)
		}
	}
}

// ResultTypes writes the types of results with commas between them.
func (p *Printer) ResultTypes(results ir.Results) {
	for i := range results {
		p.comma(i)
		p.Type(results[i].Type())
	}
}

// OpType writes the types of op's operands and results, as [Printer.FunctionalType] does.
func (p *Printer) OpType(op *ir.Operation) {
	p.Byte('(')
	p.OperandTypes(op.Operands())
	results := op.Results()
	if len(results) == 1 && !ir.Is[*ir.FunctionType](results[0].Type()) {
		p.Text(") -> ")
		p.Type(results[0].Type())
		return
	}
	p.Text(") -> (")
	p.ResultTypes(results)
	p.Byte(')')
}

// Successor writes the name of a block.
func (p *Printer) Successor(b *ir.Block) {
	if p.templates.subject != nil {
		p.successorHole(b)
		return
	}
	if b == nil || b.Region() == nil {
		p.Text("^INVALIDBLOCK")
		return
	}
	p.Text("^bb")
	p.Uint(uint64(b.Index()))
}

// SuccessorAndOperands writes ^block(%a, %b : type, type), or the name alone if there are no operands.
func (p *Printer) SuccessorAndOperands(b *ir.Block, operands ir.Operands) {
	p.Successor(b)
	// MLIR looks for no aliases here.
	if len(operands) > 0 && p.finder == nil {
		p.Byte('(')
		p.Operands(operands)
		p.Text(" : ")
		p.OperandTypes(operands)
		p.Byte(')')
	}
}

// RegionArg writes an argument of an entry block outside its region: the name, the type, attrs, which may be nil, and the
// location.
func (p *Printer) RegionArg(v *ir.Value, attrs *ir.DictAttr) {
	p.Value(v)
	p.Text(": ")
	p.Type(v.Type())
	// MLIR looks for no aliases in these attributes.
	if attrs.Len() > 0 && p.finder == nil {
		p.Byte(' ')
		p.Attr(attrs)
	}
	p.trailingLocation(v.Loc(), false)
}

// UntypedRegionArg is like [Printer.RegionArg] for an argument whose type the syntax implies.
func (p *Printer) UntypedRegionArg(v *ir.Value) {
	p.Value(v)
	p.trailingLocation(v.Loc(), false)
}

// RegionFlags says what a custom form leaves out of a region, or adds.
type RegionFlags uint8

// The flags of [Printer.Region]. They concern the entry block alone.
const (
	// HideEntryArgs leaves out the label and the arguments.
	HideEntryArgs RegionFlags = 1 << iota
	// HideTerminators leaves out the terminator.
	HideTerminators
	// ShowEmptyBlock writes the label of a block with no operations.
	ShowEmptyBlock
)

// Region writes a region in braces.
func (p *Printer) Region(r *ir.Region, flags RegionFlags) {
	if p.doc.opts.SkipRegions {
		p.Text("{...}")
		return
	}
	p.Text("{\n")
	outerDialect := p.defaultDialect
	p.defaultDialect = ""
	if op := r.Parent(); op != nil {
		p.defaultDialect = op.Info().Def.DefaultDialect
	}
	if r.NumBlocks() >= fewestBlocks && p.mayShare() {
		p.shareBlocks(r, flags)
	} else {
		for b := r.Entry(); b != nil; b = b.Next() {
			p.block(b, flags)
		}
	}
	p.defaultDialect = outerDialect
	p.margin()
	p.Byte('}')
}

func (p *Printer) block(b *ir.Block, flags RegionFlags) {
	if !b.IsEntry() || flags&ShowEmptyBlock != 0 && b.First() == nil || flags&HideEntryArgs == 0 && len(b.Args()) > 0 {
		p.blockLabel(b)
	}
	var end *ir.Operation
	if last := b.Last(); flags&HideTerminators != 0 && b.IsEntry() && last != nil && last.Has(ir.Terminator) {
		end = last
	}
	p.Indent()
	p.operations(b.First(), end)
	p.Dedent()
}

// operations writes a line for each operation from first to just before end.
func (p *Printer) operations(first, end *ir.Operation) {
	switch {
	case p.finder != nil:
		p.finder.operations(first, end)
	case p.mayShare() && manyIsolated(first, end):
		p.shareOperations(first, end, isolatedInBatch)
	case p.mayShare() && manyLines(first):
		p.shareOperations(first, end, linesInBatch)
	default:
		for op := first; op != end && p.err == nil; op = op.Next() {
			p.line(op)
			p.flushIfFull()
		}
	}
}

func (p *Printer) line(op *ir.Operation) {
	p.margin()
	p.operation(op)
	p.Byte('\n')
}

func (p *Printer) blockLabel(b *ir.Block) {
	p.margin()
	p.blockHead(b)
	p.Byte(':')
	if p.finder == nil {
		p.predecessors(b)
	}
	p.Byte('\n')
}

func (p *Printer) blockHead(b *ir.Block) {
	p.Successor(b)
	if args := b.Args(); len(args) > 0 {
		p.Byte('(')
		for i, arg := range args {
			p.comma(i)
			p.RegionArg(arg, nil)
		}
		p.Byte(')')
	}
}

func (p *Printer) predecessors(b *ir.Block) {
	from := make([]int, 0, 16)
	for branch := range b.Uses() {
		if source := branch.Block(); source != nil && source.Region() != nil {
			from = append(from, source.Index())
		}
	}
	switch {
	case len(from) == 1:
		p.Text("  // pred: ^bb")
		p.Uint(uint64(from[0]))
		return
	case len(from) > 1:
		p.Text("  // ")
		p.Int(int64(len(from)))
		p.Text(" preds: ")
	case !b.IsEntry():
		p.Text("  // no predecessors")
	}
	slices.Sort(from)
	for i, index := range from {
		p.comma(i)
		p.Text("^bb")
		p.Uint(uint64(index))
	}
}
