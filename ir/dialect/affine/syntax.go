package affine

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/internal/mixed"
)

// basisDirective is the basis of a linearize_index or a delinearize_index: numbers and values in parentheses.
var basisDirective = asm.Directive{
	Name: "DynamicIndexList",
	Parse: func(p *asm.Parser, args []asm.Arg) bool {
		args[1].Attr, args[0].Refs = mixed.ParseList(p, asm.LParen)
		return true
	},
	Print: func(p *asm.Printer, _ *ir.Operation, args []asm.Arg) {
		mixed.PrintList(p, asm.LParen, args[1].Attr.(*ir.DenseArrayAttr), args[0].Operands)
	},
}

// parseSpace reads a map or a set.
func parseSpace[S space](p *asm.Parser) S {
	pos := p.Pos()
	s, ok := p.Attr().(S)
	if !ok {
		p.Errorf(pos, "invalid kind of attribute specified")
	}
	return s
}

// parseInputs reads (dims)[symbols] into the operands of s, and returns how many there are of each.
func parseInputs(p *asm.Parser, s *ir.OpState) (dims, symbols int) {
	index, base := p.Context().Index(), len(s.Operands)
	p.AddOperandsOfType(s, p.BracketedRefs(asm.LParen), index)
	dims = len(s.Operands) - base
	if p.Token() == asm.LSquare {
		p.AddOperandsOfType(s, p.BracketedRefs(asm.LSquare), index)
	}
	return dims, len(s.Operands) - base - dims
}

// parseInputsOf is parseInputs for inputs that must fit a map or a set.
func parseInputsOf(p *asm.Parser, s *ir.OpState, of space) {
	if dims, symbols := parseInputs(p, s); dims != of.NumDims() || symbols != of.NumSymbols() {
		p.Errorf(p.NamePos(), "expected %d dimension and %d symbol operands, but got %d and %d",
			of.NumDims(), of.NumSymbols(), dims, symbols)
	}
}

// printApplied writes a map or a set, and then (dims)[symbols].
func printApplied(p *asm.Printer, s space, inputs ir.Operands) {
	p.Attr(s)
	p.Byte('(')
	p.Operands(inputs[:s.NumDims()])
	p.Byte(')')
	if symbols := inputs[s.NumDims():]; len(symbols) > 0 {
		p.Byte('[')
		p.Operands(symbols)
		p.Byte(']')
	}
}

// parseAttrDict reads a dictionary, which must not repeat an attribute that has its own place in the syntax.
func parseAttrDict(p *asm.Parser, s *ir.OpState) {
	if p.Token() != asm.LBrace {
		return
	}
	for _, entry := range p.Dict().Entries() {
		if s.Info.Def.Slot(entry.Name) >= 0 {
			p.Errorf(p.NamePos(), "attribute '%s' occurs more than once in the attribute list", entry.Name)
		}
		s.Attrs = append(s.Attrs, entry)
	}
}

// printAttrDict writes the discardable attributes: the syntax has a place for each of the others.
func printAttrDict(p *asm.Printer, op *ir.Operation) {
	if d := op.Discardable(); d != nil {
		p.NamedAttrs(d.Entries())
	}
}

func parseApply(p *asm.Parser, s *ir.OpState) {
	m := parseSpace[*ir.AffineMap](p)
	s.SetSlot(SlotApplyMap, m)
	parseInputsOf(p, s, m)
	parseAttrDict(p, s)
	for range m.Results() {
		s.Types = append(s.Types, p.Context().Index())
	}
}

func parseMinMax(p *asm.Parser, s *ir.OpState) {
	s.SetSlot(SlotMinMap, parseSpace[*ir.AffineMap](p))
	parseInputs(p, s)
	parseAttrDict(p, s)
	s.Types = append(s.Types, p.Context().Index())
}

// printMapOp writes an apply, a min or a max.
func printMapOp(p *asm.Printer, op *ir.Operation) {
	p.Byte(' ')
	printApplied(p, ApplyOp{op}.Map(), op.Operands())
	printAttrDict(p, op)
}

// parseInlineMap reads, in brackets, a map whose results are written over values.
func parseInlineMap(p *asm.Parser, open asm.Token) (*ir.AffineMap, []asm.ValueRef) {
	var refs asm.AffineRefs
	results := make([]*ir.AffineExpr, 0, 8)
	p.Bracketed(open, func() { results = append(results, p.AffineExpr(&refs)) })
	return p.Context().AffineMap(len(refs.Dims), len(refs.Symbols), results...), append(refs.Dims, refs.Symbols...)
}

// printInline writes some results of a map over its inputs.
func printInline(p *asm.Printer, results []*ir.AffineExpr, m *ir.AffineMap, inputs ir.Operands) {
	for i, e := range results {
		comma(p, i)
		p.AffineExpr(e, inputs, m.NumDims())
	}
}

// comma writes what comes before item i of a list.
func comma(p *asm.Printer, i int) {
	if i > 0 {
		p.Text(", ")
	}
}
