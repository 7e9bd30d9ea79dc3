package scf

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
)

// parseResultTypes reads an arrow and the result types, if they are there.
func parseResultTypes(p *asm.Parser, s *ir.OpState) {
	if p.Accept(asm.Arrow) {
		s.Types = append(s.Types, p.ResultTypes()...)
	}
}

// printResultList writes " -> (types)" if there are results.
func printResultList(p *asm.Printer, op *ir.Operation) {
	if op.NumResults() > 0 {
		p.Text(" -> (")
		p.ResultTypes(op.Results())
		p.Byte(')')
	}
}

func parseExecuteRegion(p *asm.Parser, s *ir.OpState) {
	parseResultTypes(p, s)
	noInline := p.AcceptKeyword("no_inline")
	s.Regions = append(s.Regions, p.Region())
	p.AttrDict(s)
	if noInline {
		s.SetSlot(SlotExecuteRegionNoInline, p.Context().Unit())
	}
}

func printExecuteRegion(p *asm.Printer, op *ir.Operation) {
	if op.NumResults() > 0 {
		p.ArrowTypes(op.Results().Types())
	}
	p.Byte(' ')
	if (ExecuteRegionOp{op}).NoInline() {
		p.Text("no_inline ")
	}
	p.Region(op.Region(0), asm.HideEntryArgs)
	p.AttrDict(op, "no_inline")
}

func parseIf(p *asm.Parser, s *ir.OpState) {
	p.AddOperand(s, p.ValueRef(), p.Context().Int(1))
	parseResultTypes(p, s)
	ods.ParseBody(p, s)
	if p.AcceptKeyword("else") {
		ods.ParseBody(p, s)
	}
	p.AttrDict(s)
}

func printIf(p *asm.Printer, op *ir.Operation) {
	p.Byte(' ')
	p.Value(op.Operand(0))
	printResultList(p, op)
	ods.PrintBody(p, op.Region(0))
	if !op.Region(1).Empty() {
		p.Text(" else")
		ods.PrintBody(p, op.Region(1))
	}
	p.AttrDict(op)
}

func parseInParallel(p *asm.Parser, s *ir.OpState) {
	ods.ParseBody(p, s)
	p.AttrDict(s)
}

func printInParallel(p *asm.Printer, op *ir.Operation) {
	ods.PrintBody(p, op.Region(0))
	p.AttrDict(op)
}

// parseCases reads any number of "case 1 {...}".
func parseCases(p *asm.Parser, args []asm.Arg) bool {
	var values []int64
	for p.AcceptKeyword("case") {
		values = append(values, p.Int(64))
		args[1].Regions = append(args[1].Regions, p.Region())
	}
	args[0].Attr = p.Context().I64Array(values...)
	return true
}

func printCases(p *asm.Printer, op *ir.Operation, _ []asm.Arg) {
	values := IndexSwitchOp{op}.Cases()
	for i, r := range op.Regions()[1:] {
		p.Newline()
		p.Text("case ")
		p.Int(values.Int64(i))
		p.Byte(' ')
		p.Region(r, asm.HideEntryArgs)
	}
}
