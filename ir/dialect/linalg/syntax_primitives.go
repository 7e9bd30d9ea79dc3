package linalg

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/arith"
)

// parsePrimitive reads what map, reduce, transpose and broadcast share: the operands, from which the results follow, the
// list of dimensions if the operation has one, and the attributes.
func parsePrimitive(p *asm.Parser, s *ir.OpState) {
	for _, init := range parseInsAndOuts(p, s) {
		if isRankedTensor(init.Type()) {
			s.Types = append(s.Types, init.Type())
		}
	}
	for slot, def := range s.Info.Def.Attrs {
		p.ExpectKeyword(def.Name)
		p.Expect(asm.Equal)
		var list []int64
		p.Bracketed(asm.LSquare, func() { list = append(list, p.Int(64)) })
		s.SetSlot(slot, p.Context().I64Array(list...))
	}
	p.AttrDict(s)
}

func printPrimitive(p *asm.Printer, op *ir.Operation) {
	printInsAndOuts(p, op)
	var elided []string
	for slot, def := range op.Info().Def.Attrs {
		p.Text(" " + def.Name + " = ")
		p.DenseArrayBody(op.Slot(slot).(*ir.DenseArrayAttr))
		p.Byte(' ')
		elided = append(elided, def.Name)
	}
	p.AttrDict(op, elided...)
}

func parseRearrangement(p *asm.Parser, s *ir.OpState) {
	parsePrimitive(p, s)
	body, err := impliedBody(p.Builder(), s, s.Loc)
	p.Check(p.NamePos(), err)
	s.Regions = append(s.Regions, body)
}

func parseMapOrReduce(p *asm.Parser, s *ir.OpState) {
	if !p.Accept(asm.LBrace) {
		parsePrimitive(p, s)
		var args []asm.RegionArg
		p.Bracketed(asm.LParen, func() { args = append(args, p.RegionArg(true, true)) })
		s.Regions = append(s.Regions, p.Region(args...))
		return
	}
	payload := ir.OpState{Info: p.Context().OpInfo(p.Keyword()), Loc: s.Loc}
	p.AttrDict(&payload)
	p.Expect(asm.RBrace)
	parsePrimitive(p, s)
	if len(s.Operands) == 0 {
		return
	}
	b := p.Builder()
	defer b.At(b.Point())
	s.Regions = append(s.Regions, b.NewRegion())
	payload.Operands = payloadOperands(Kind(s.Info.Index()), openBody(b, s.Regions[0], s.Operands, ir.Location{}))
	payload.Types = []ir.Type{elemOf(s.Operands[len(s.Operands)-1])}
	BuildYield(b, s.Loc, b.Create(&payload).Results().Values())
}

// payloadOperands returns what the short form passes to the operation that it names.
func payloadOperands(k Kind, args []*ir.Value) []*ir.Value {
	last := len(args) - 1
	if k == KindMap {
		return args[:last]
	}
	return append([]*ir.Value{args[last]}, args[:last]...)
}

// shortPayload returns the only operation of the body, if the short form can stand for it, and otherwise nil.
func shortPayload(op *ir.Operation) *ir.Operation {
	body := Structured{op}.Body()
	payload, yield := body.First(), body.Last()
	short := payload.Next() == yield && payload.NumOperands() > 0 && payload.NumResults() == 1 && len(payload.Regions()) == 0 &&
		yield.NumOperands() == 1 && yield.Operand(0) == payload.Result(0) &&
		slices.Equal(payload.Operands().Values(), payloadOperands(KindOf(op), body.Args()))
	if !short {
		return nil
	}
	return payload
}

func printMapOrReduce(p *asm.Printer, op *ir.Operation) {
	payload := shortPayload(op)
	if payload != nil {
		p.Text(" { " + payload.Name())
		if payload.Attr("fastmath") == arith.FastMathFlagsNone.Attr(p.Context()) {
			p.AttrDict(payload, "fastmath")
		} else {
			p.AttrDict(payload)
		}
		p.Text(" }")
	}
	if printPrimitive(p, op); payload != nil {
		return
	}
	p.Indent()
	p.Newline()
	p.Byte('(')
	for i, arg := range (Structured{op}).Body().Args() {
		if i > 0 {
			p.Text(", ")
		}
		p.RegionArg(arg, nil)
	}
	p.Text(") ")
	p.Region(op.Region(0), asm.HideEntryArgs)
	p.Dedent()
}
