package affine

import (
	"encoding/binary"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
)

func parseOptionalResults(p *asm.Parser, s *ir.OpState) {
	if p.Accept(asm.Arrow) {
		s.Types = append(s.Types, p.ResultTypes()...)
	}
}

func parseIndexArg(p *asm.Parser) asm.RegionArg {
	arg := p.RegionArg(false, false)
	arg.Type = p.Context().Index()
	return arg
}

// parseBound reads a bound of a for loop, which is a value, a number or an applied map. The keyword, min or max, must
// come before a map with several results.
func parseBound(p *asm.Parser, s *ir.OpState, keyword string) *ir.AffineMap {
	c, combined := p.Context(), p.AcceptKeyword(keyword)
	if refs := p.ValueRefs(); len(refs) > 0 {
		if len(refs) > 1 {
			p.Errorf(p.NamePos(), "expected only one loop bound operand")
		}
		p.AddOperand(s, refs[0], c.Index())
		return c.AffineMap(0, 1, c.AffineSymbol(0))
	}
	pos := p.Pos()
	switch a := p.AttrOfType(c.Index()).(type) {
	case *ir.AffineMap:
		if parseInputsOf(p, s, a); len(a.Results()) > 1 && !combined {
			p.Errorf(pos, "loop bound affine map with multiple results requires '%s' prefix", keyword)
		}
		return a
	case *ir.IntegerAttr:
		return c.AffineMap(0, 0, c.AffineConstant(a.Int64()))
	}
	p.Errorf(p.NamePos(), "expected valid affine map representation for loop bounds")
	return nil
}

func printBound(p *asm.Printer, m *ir.AffineMap, inputs ir.Operands, keyword string) {
	switch value, isConstant := constantResult(m); {
	case len(m.Results()) > 1:
		p.Text(keyword)
		p.Byte(' ')
		printApplied(p, m, inputs)
	case isConstant && len(inputs) == 0:
		p.Int(value)
	case len(inputs) == 1 && m.Results()[0].Kind() == ir.AffineSymbol:
		p.Value(inputs.First())
	default:
		printApplied(p, m, inputs)
	}
}

func parseStep(p *asm.Parser) ir.Attribute {
	index := p.Context().Index()
	if !p.AcceptKeyword("step") {
		return ir.NewInteger(index, 1)
	}
	pos := p.Pos()
	step, ok := p.AttrOfType(index).(*ir.IntegerAttr)
	if !ok || step.Value().IsNegative() {
		p.Errorf(pos, "expected step to be representable as a positive signed integer")
	}
	return step
}

func parseFor(p *asm.Parser, s *ir.OpState) {
	args := []asm.RegionArg{parseIndexArg(p)}
	p.Expect(asm.Equal)
	lower := parseBound(p, s, "max")
	p.ExpectKeyword("to")
	upper := parseBound(p, s, "min")
	s.SetSlot(SlotForLowerBoundMap, lower)
	s.SetSlot(SlotForUpperBoundMap, upper)
	s.SetSlot(SlotForStep, parseStep(p))
	if p.AcceptKeyword("iter_args") {
		var inits []asm.ValueRef
		p.Bracketed(asm.LParen, func() {
			args = append(args, p.RegionArg(false, false))
			p.Expect(asm.Equal)
			inits = append(inits, p.ValueRef())
		})
		p.Expect(asm.Arrow)
		if s.Types = append(s.Types, p.ResultTypes()...); len(s.Types) != len(inits) {
			p.Errorf(p.NamePos(), "mismatch between the number of loop-carried values and results")
		}
		for i, t := range s.Types {
			p.AddOperand(s, inits[i], t)
			args[1+i].Type = t
		}
	}
	s.SetOperandSegments(int32(numInputs(lower)), int32(numInputs(upper)), int32(len(s.Types)))
	ods.ParseBody(p, s, args...)
	parseAttrDict(p, s)
}

func printFor(p *asm.Printer, op *ir.Operation) {
	loop := ForOp{op}
	p.Byte(' ')
	p.UntypedRegionArg(loop.InductionVar())
	p.Text(" = ")
	printBound(p, loop.LowerBoundMap(), loop.LowerBoundOperands(), "max")
	p.Text(" to ")
	printBound(p, loop.UpperBoundMap(), loop.UpperBoundOperands(), "min")
	if loop.Step() != 1 {
		p.Text(" step ")
		p.Int(loop.Step())
	}
	if op.NumResults() > 0 {
		p.Text(" iter_args(")
		for i, init := range loop.Inits().All() {
			comma(p, i)
			p.Value(loop.IterArgs()[i])
			p.Text(" = ")
			p.Value(init)
		}
		p.Text(") -> (")
		p.ResultTypes(op.Results())
		p.Byte(')')
	}
	ods.PrintBody(p, loop.Region())
	printAttrDict(p, op)
}

func parseIf(p *asm.Parser, s *ir.OpState) {
	condition := parseSpace[*ir.IntegerSet](p)
	s.SetSlot(SlotIfCondition, condition)
	parseInputsOf(p, s, condition)
	parseOptionalResults(p, s)
	if ods.ParseBody(p, s); p.AcceptKeyword("else") {
		ods.ParseBody(p, s)
	}
	parseAttrDict(p, s)
}

func printIf(p *asm.Printer, op *ir.Operation) {
	branch := IfOp{op}
	p.Byte(' ')
	if printApplied(p, branch.Condition(), op.Operands()); op.NumResults() > 0 {
		p.ArrowTypes(op.Results().Types())
	}
	if ods.PrintBody(p, branch.ThenRegion()); !branch.ElseRegion().Empty() {
		p.Text(" else")
		ods.PrintBody(p, branch.ElseRegion())
	}
	printAttrDict(p, op)
}

// parseBoundGroups reads a bound for each index of a parallel loop: an expression, or several under the keyword, min or max.
// It returns all the expressions as one map, and the size of each group.
func parseBoundGroups(p *asm.Parser, s *ir.OpState, keyword string) (*ir.AffineMap, *ir.DenseAttr) {
	c := p.Context()
	var (
		results       []*ir.AffineExpr
		dims, symbols inputList
		sizes         []byte
	)
	p.Bracketed(asm.LParen, func() {
		var refs asm.AffineRefs
		first := len(results)
		if expr := func() { results = append(results, p.AffineExpr(&refs)) }; p.AcceptKeyword(keyword) {
			p.Bracketed(asm.LParen, expr)
		} else {
			expr()
		}
		var renumbered affineexpr.Substitution
		for _, ref := range refs.Dims {
			renumbered.Dims = append(renumbered.Dims, c.AffineDim(dims.position(p.Resolve(ref, c.Index()))))
		}
		for _, ref := range refs.Symbols {
			renumbered.Symbols = append(renumbered.Symbols, c.AffineSymbol(symbols.position(p.Resolve(ref, c.Index()))))
		}
		renumbered.ApplyAll(results[first:])
		sizes = binary.LittleEndian.AppendUint32(sizes, uint32(len(results)-first))
	})
	s.Operands = append(append(s.Operands, dims...), symbols...)
	sizesType := ir.NewTensorType([]int64{int64(len(sizes) / 4)}, c.Int(32), nil)
	return c.AffineMap(len(dims), len(symbols), results...), ir.NewDense(sizesType, sizes)
}

func printBoundGroups(p *asm.Printer, m *ir.AffineMap, sizes *ir.DenseAttr, inputs ir.Operands, keyword string) {
	rest := m.Results()
	p.Byte('(')
	for i := range int(sizes.Len()) {
		size := groupSize(sizes, i)
		if comma(p, i); size == 1 {
			printInline(p, rest[:1], m, inputs)
		} else {
			p.Text(keyword)
			p.Byte('(')
			printInline(p, rest[:size], m, inputs)
			p.Byte(')')
		}
		rest = rest[size:]
	}
	p.Byte(')')
}

func groupSize(sizes *ir.DenseAttr, i int) int { return int(ods.Int(sizes.At(i))) }

func parseSteps(p *asm.Parser, count int) ir.Attribute {
	c := p.Context()
	if !p.AcceptKeyword("step") {
		return c.Array(slices.Repeat([]ir.Attribute{c.I64(1)}, count)...)
	}
	var steps []ir.Attribute
	m, _ := parseInlineMap(p, asm.LParen)
	for _, e := range m.Results() {
		step, ok := e.Constant()
		if !ok {
			p.Errorf(p.NamePos(), "steps must be constant integers")
		}
		steps = append(steps, c.I64(step))
	}
	return c.Array(steps...)
}

func parseReductions(p *asm.Parser) ir.Attribute {
	var kinds []ir.Attribute
	if p.AcceptKeyword("reduce") {
		p.Expect(asm.LParen)
		p.List(func() {
			pos, name := p.Pos(), p.Quoted()
			kind, ok := arith.AtomicRMWKind(0).Def().Lookup(name)
			if !ok {
				p.Errorf(pos, "invalid reduction value: %q", name)
			}
			kinds = append(kinds, p.Context().I64(int64(kind)))
		})
		p.Expect(asm.RParen)
	}
	return p.Context().Array(kinds...)
}

func parseParallel(p *asm.Parser, s *ir.OpState) {
	var args []asm.RegionArg
	p.Bracketed(asm.LParen, func() { args = append(args, parseIndexArg(p)) })
	p.Expect(asm.Equal)
	lower, lowerSizes := parseBoundGroups(p, s, "max")
	p.ExpectKeyword("to")
	upper, upperSizes := parseBoundGroups(p, s, "min")
	s.SetSlot(SlotParallelLowerBoundsMap, lower)
	s.SetSlot(SlotParallelLowerBoundsGroups, lowerSizes)
	s.SetSlot(SlotParallelUpperBoundsMap, upper)
	s.SetSlot(SlotParallelUpperBoundsGroups, upperSizes)
	s.SetSlot(SlotParallelSteps, parseSteps(p, len(args)))
	s.SetSlot(SlotParallelReductions, parseReductions(p))
	parseOptionalResults(p, s)
	ods.ParseBody(p, s, args...)
	parseAttrDict(p, s)
}

func printParallel(p *asm.Printer, op *ir.Operation) {
	loop := ParallelOp{op}
	p.Text(" (")
	for i, arg := range loop.Body().Args() {
		comma(p, i)
		p.Value(arg)
	}
	p.Text(") = ")
	printBoundGroups(p, loop.LowerBoundsMap(), loop.LowerBoundsGroups(), loop.LowerBoundsOperands(), "max")
	p.Text(" to ")
	printBoundGroups(p, loop.UpperBoundsMap(), loop.UpperBoundsGroups(), loop.UpperBoundsOperands(), "min")
	if slices.ContainsFunc(loop.Steps(), func(step ir.Attribute) bool { return ods.Int(step) != 1 }) {
		p.Text(" step (")
		for i, step := range loop.Steps() {
			comma(p, i)
			p.Int(ods.Int(step))
		}
		p.Byte(')')
	}
	if op.NumResults() > 0 {
		p.Text(" reduce (")
		for i, kind := range loop.Reductions() {
			comma(p, i)
			p.Quoted(arith.AtomicRMWKind(ir.EnumValue(kind)).String())
		}
		p.Text(") -> (")
		p.ResultTypes(op.Results())
		p.Byte(')')
	}
	ods.PrintBody(p, loop.Region())
	printAttrDict(p, op)
}
