package scf

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/internal/mixed"
)

// parseAssignments reads (%arg = %value, ...), and appends the arguments to args.
func parseAssignments(p *asm.Parser, args []asm.RegionArg) (_ []asm.RegionArg, values []asm.ValueRef) {
	p.Bracketed(asm.LParen, func() {
		args = append(args, p.RegionArg(false, false))
		p.Expect(asm.Equal)
		values = append(values, p.ValueRef())
	})
	return args, values
}

// printAssignments writes a prefix and what parseAssignments reads, unless there are no values.
func printAssignments(p *asm.Printer, prefix string, args []*ir.Value, values ir.Operands) {
	if len(values) == 0 {
		return
	}
	p.Text(prefix)
	p.Byte('(')
	for i, v := range values.All() {
		if i > 0 {
			p.Text(", ")
		}
		p.Value(args[i])
		p.Text(" = ")
		p.Value(v)
	}
	p.Byte(')')
}

// parseCounters reads (%i, %j), which are indices.
func parseCounters(p *asm.Parser) (args []asm.RegionArg) {
	p.Bracketed(asm.LParen, func() {
		arg := p.RegionArg(false, false)
		arg.Type = p.Context().Index()
		args = append(args, arg)
	})
	return args
}

func printCounters(p *asm.Printer, counters []*ir.Value) {
	p.Text(" (")
	for i, v := range counters {
		if i > 0 {
			p.Text(", ")
		}
		p.Value(v)
	}
	p.Byte(')')
}

func setTypes(args []asm.RegionArg, types []ir.Type) {
	for i, t := range types {
		args[i].Type = t
	}
}

func parseFor(p *asm.Parser, s *ir.OpState) {
	unsigned := p.AcceptKeyword("unsigned")
	args := []asm.RegionArg{p.RegionArg(false, false)}
	args[0].Type = p.Context().Index()
	var bounds [3]asm.ValueRef
	p.Expect(asm.Equal)
	bounds[0] = p.ValueRef()
	p.ExpectKeyword("to")
	bounds[1] = p.ValueRef()
	p.ExpectKeyword("step")
	bounds[2] = p.ValueRef()
	var inits []asm.ValueRef
	if p.AcceptKeyword("iter_args") {
		args, inits = parseAssignments(p, args)
		p.Expect(asm.Arrow)
		s.Types = append(s.Types, p.ResultTypes()...)
	}
	if len(inits) != len(s.Types) {
		p.Errorf(p.NamePos(), "mismatch in number of loop-carried values and defined values")
	}
	if p.Accept(asm.Colon) {
		args[0].Type = p.Type()
	}
	setTypes(args[1:], s.Types)
	ods.ParseBody(p, s, args...)
	p.AddOperandsOfType(s, bounds[:], args[0].Type)
	p.AddOperands(s, inits, s.Types, p.NamePos())
	p.AttrDict(s)
	if unsigned {
		s.SetSlot(SlotForUnsignedCmp, p.Context().Unit())
	}
}

func printFor(p *asm.Printer, op *ir.Operation) {
	f := ForOp{op}
	if f.UnsignedCmp() {
		p.Text(" unsigned")
	}
	p.Byte(' ')
	p.Value(f.InductionVar())
	for i, word := range [...]string{" = ", " to ", " step "} {
		p.Text(word)
		p.Value(op.Operand(i))
	}
	printAssignments(p, " iter_args", f.IterArgs(), f.InitArgs())
	printResultList(p, op)
	if t := f.InductionVar().Type(); !ir.Is[*ir.IndexType](t) {
		p.Text("  : ")
		p.Type(t)
	}
	ods.PrintBody(p, op.Region(0))
	p.AttrDict(op, "unsignedCmp")
}

func parseWhile(p *asm.Parser, s *ir.OpState) {
	var args []asm.RegionArg
	var inits []asm.ValueRef
	if p.Token() == asm.LParen {
		args, inits = parseAssignments(p, nil)
	}
	pos := p.Pos()
	p.Expect(asm.Colon)
	t := p.FunctionType()
	if len(t.Inputs()) != len(inits) {
		p.Errorf(pos, "expected as many input types as operands (expected %d got %d)", len(inits), len(t.Inputs()))
	}
	s.Types = append(s.Types, t.Results()...)
	p.AddOperands(s, inits, t.Inputs(), pos)
	setTypes(args, t.Inputs())
	s.Regions = append(s.Regions, p.Region(args...))
	p.ExpectKeyword("do")
	s.Regions = append(s.Regions, p.Region())
	p.AttrDictWithKeyword(s)
}

func printWhile(p *asm.Printer, op *ir.Operation) {
	printAssignments(p, " ", body(op).Args(), op.Operands())
	p.Text(" : ")
	p.OpType(op)
	p.Byte(' ')
	p.Region(op.Region(0), asm.HideEntryArgs)
	p.Text(" do ")
	p.Region(op.Region(1), 0)
	p.AttrDictWithKeyword(op)
}

func parseParallel(p *asm.Parser, s *ir.OpState) {
	args := parseCounters(p)
	bounds := func() {
		pos := p.Pos()
		refs := p.BracketedRefs(asm.LParen)
		if len(refs) != len(args) {
			p.Errorf(pos, "expected %d operands", len(args))
		}
		p.AddOperandsOfType(s, refs, p.Context().Index())
	}
	p.Expect(asm.Equal)
	bounds()
	p.ExpectKeyword("to")
	bounds()
	p.ExpectKeyword("step")
	bounds()
	var inits []asm.ValueRef
	if p.AcceptKeyword("init") {
		inits = slices.Clone(p.BracketedRefs(asm.LParen))
	}
	parseResultTypes(p, s)
	ods.ParseBody(p, s, args...)
	p.AttrDict(s)
	p.AddOperands(s, inits, s.Types, p.NamePos())
	n := int32(len(args))
	s.SetOperandSegments(n, n, n, int32(len(inits)))
}

func printParallel(p *asm.Printer, op *ir.Operation) {
	printCounters(p, body(op).Args())
	for i, word := range [...]string{" = (", " to (", " step (", " init ("} {
		if group := op.OperandGroup(i); len(group) > 0 {
			p.Text(word)
			p.Operands(group)
			p.Byte(')')
		}
	}
	if op.NumResults() > 0 {
		p.ArrowTypes(op.Results().Types())
	}
	p.Byte(' ')
	p.Region(op.Region(0), asm.HideEntryArgs)
	p.AttrDict(op, "operandSegmentSizes")
}

// parseBounds reads (%a, 4), adds the values to the operands of s, and returns the static list and how many they are.
func parseBounds(p *asm.Parser, s *ir.OpState) (*ir.DenseArrayAttr, int32) {
	static, dynamic := mixed.ParseList(p, asm.LParen)
	p.AddOperandsOfType(s, dynamic, p.Context().Index())
	return static, int32(len(dynamic))
}

func printBounds(p *asm.Printer, word string, static *ir.DenseArrayAttr, dynamic ir.Operands) {
	p.Text(word)
	mixed.PrintList(p, asm.LParen, static, dynamic)
}

func parseForall(p *asm.Parser, s *ir.OpState) {
	args := parseCounters(p)
	c, rank := p.Context(), len(args)
	var lower, upper, step *ir.DenseArrayAttr
	var sizes [3]int32
	if p.AcceptKeyword("in") {
		upper, sizes[1] = parseBounds(p, s)
		lower, step = c.I64Array(make([]int64, rank)...), c.I64Array(slices.Repeat([]int64{1}, rank)...)
	} else {
		p.Expect(asm.Equal)
		lower, sizes[0] = parseBounds(p, s)
		p.ExpectKeyword("to")
		upper, sizes[1] = parseBounds(p, s)
		p.ExpectKeyword("step")
		step, sizes[2] = parseBounds(p, s)
	}
	if pos := p.Pos(); p.AcceptKeyword("shared_outs") {
		var outputs []asm.ValueRef
		args, outputs = parseAssignments(p, args)
		parseResultTypes(p, s)
		p.AddOperands(s, outputs, s.Types, pos)
		setTypes(args[rank:], s.Types)
	}
	ods.ParseBody(p, s, args...)
	if last := s.Regions[0].Last().Last(); KindOf(last) == KindInParallel && last.Loc() == s.Loc && last.Region(0).Empty() {
		last.Region(0).Append(p.Builder().NewBlock()) // the terminator was left out
	}
	p.AttrDict(s)
	s.SetSlot(SlotForallStaticLowerBound, lower)
	s.SetSlot(SlotForallStaticUpperBound, upper)
	s.SetSlot(SlotForallStaticStep, step)
	s.SetOperandSegments(sizes[0], sizes[1], sizes[2], int32(len(s.Types)))
}

// allAre reports whether each entry of a list of bounds is n, as a number or as a constant operand.
func allAre(n int64, static *ir.DenseArrayAttr, dynamic ir.Operands) bool {
	for i := range static.Len() {
		if entry := static.Int64(i); entry != n && entry != ir.Dynamic {
			return false
		}
	}
	for _, v := range dynamic.All() {
		if !isConstant(v, n) {
			return false
		}
	}
	return true
}

func printForall(p *asm.Printer, op *ir.Operation) {
	f := ForallOp{op}
	printCounters(p, f.InductionVars())
	if allAre(0, f.StaticLowerBound(), f.DynamicLowerBound()) && allAre(1, f.StaticStep(), f.DynamicStep()) {
		printBounds(p, " in ", f.StaticUpperBound(), f.DynamicUpperBound())
	} else {
		printBounds(p, " = ", f.StaticLowerBound(), f.DynamicLowerBound())
		printBounds(p, " to ", f.StaticUpperBound(), f.DynamicUpperBound())
		printBounds(p, " step ", f.StaticStep(), f.DynamicStep())
	}
	printAssignments(p, " shared_outs", f.OutputArgs(), f.Outputs())
	printResultList(p, op)
	ods.PrintBody(p, op.Region(0))
	p.AttrDict(op, "operandSegmentSizes", "staticLowerBound", "staticUpperBound", "staticStep")
}
