package memref

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// The attributes that custom forms write outside their dictionaries.
var (
	prefetchElided  = []string{"isWrite", "localityHint", "isDataCache"}
	transposeElided = []string{"permutation"}
)

// metadataName names the first result of each group of an extract_strided_metadata.
func metadataName(op *ir.Operation, i int) string {
	switch i {
	case 0:
		return "base_buffer"
	case 1:
		return "offset"
	case 2:
		return "sizes"
	case 1 + op.NumResults()/2:
		return "strides"
	}
	return ""
}

// parseInitialValue reads the type of a global, and then "= uninitialized" or "= elements" if it is defined.
func parseInitialValue(p *asm.Parser, args []asm.Arg) bool {
	written := p.Type()
	t := asRanked(written)
	if t == nil || !ir.HasStaticShape(t) {
		p.Errorf(p.NamePos(), "type should be static shaped memref, but got '%s'", written)
	}
	args[0].Attr = ir.NewTypeAttr(t)
	switch {
	case !p.Accept(asm.Equal):
	case p.AcceptKeyword("uninitialized"):
		args[1].Attr = p.Context().Unit()
	default:
		if args[1].Attr = p.AttrOfType(ir.NewTensorType(t.Shape(), t.Elem(), nil)); !ir.Is[ir.ElementsAttr](args[1].Attr) {
			p.Errorf(p.NamePos(), "initial value should be a unit or elements attribute")
		}
	}
	return true
}

func printInitialValue(p *asm.Printer, _ *ir.Operation, args []asm.Arg) {
	p.Attr(args[0].Attr)
	switch value := args[1].Attr.(type) {
	case nil:
	case *ir.UnitAttr:
		p.Text(" = uninitialized")
	default:
		p.Text(" = ")
		p.AttrWithoutType(value)
	}
}

func parseAllocaScope(p *asm.Parser, s *ir.OpState) {
	if p.Accept(asm.Arrow) {
		s.Types = append(s.Types, p.ResultTypes()...)
	}
	body := p.Region()
	p.EnsureTerminator(s, body)
	s.Regions = append(s.Regions, body)
	p.AttrDict(s)
}

func printAllocaScope(p *asm.Printer, op *ir.Operation) {
	flags := asm.HideEntryArgs | asm.HideTerminators
	p.Byte(' ')
	if op.NumResults() > 0 {
		p.Text(" -> (")
		p.ResultTypes(op.Results())
		p.Byte(')')
		flags = asm.HideEntryArgs
	}
	p.Byte(' ')
	p.Region(op.Region(0), flags)
	p.AttrDict(op)
}

// An address is a memref with subscripts, as it is written: %m[%i, %j].
type address struct {
	memref  asm.ValueRef
	indices []asm.ValueRef
}

func parseAddress(p *asm.Parser) address { return address{p.ValueRef(), p.BracketedRefs(asm.LSquare)} }

// resolve appends the memref, which has type t, and the subscripts to the operands of s.
func (a address) resolve(p *asm.Parser, s *ir.OpState, t ir.Type) {
	p.AddOperand(s, a.memref, t)
	p.AddOperandsOfType(s, a.indices, p.Context().Index())
}

// printAddress writes a space, and the first operand with the others as its subscripts.
func printAddress(p *asm.Printer, operands ir.Operands) {
	p.Byte(' ')
	p.Value(operands.At(0))
	p.Byte('[')
	p.Operands(operands[1:])
	p.Byte(']')
}

// parseRanked reads a ranked memref type.
func parseRanked(p *asm.Parser) *ir.MemRefType {
	pos, t := p.Pos(), asRanked(p.Type())
	if t == nil {
		p.Errorf(pos, "invalid kind of type specified: expected a ranked memref")
	}
	return t
}

// parseDmaStart reads %src[...], %dst[...], %count, %tag[...], and then a stride and a count for each stride if any.
func parseDmaStart(p *asm.Parser, s *ir.OpState) {
	source := parseAddress(p)
	p.Expect(asm.Comma)
	target := parseAddress(p)
	p.Expect(asm.Comma)
	count := p.ValueRef()
	p.Expect(asm.Comma)
	tag := parseAddress(p)
	var stride []asm.ValueRef
	if p.Accept(asm.Comma) {
		if stride = p.ValueRefs(); len(stride) != 2 {
			p.Errorf(p.NamePos(), "expected two stride related operands")
		}
	}
	p.AttrDict(s)
	p.Expect(asm.Colon)
	types := p.Types()
	if len(types) != 3 {
		p.Errorf(p.NamePos(), "expected the types of the source, the destination and the tag")
	}
	source.resolve(p, s, types[0])
	target.resolve(p, s, types[1])
	p.AddOperand(s, count, p.Context().Index())
	tag.resolve(p, s, types[2])
	p.AddOperandsOfType(s, stride, p.Context().Index())
}

func printDmaStart(p *asm.Printer, op *ir.Operation) {
	d, _ := splitDma(op)
	printAddress(p, d.source)
	p.Byte(',')
	printAddress(p, d.target)
	p.Text(", ")
	p.Value(d.count)
	p.Byte(',')
	printAddress(p, d.tag)
	if len(d.stride) > 0 {
		p.Text(", ")
		p.Operands(d.stride)
	}
	p.AttrDict(op)
	p.Text(" : ")
	p.Types([]ir.Type{d.source.At(0).Type(), d.target.At(0).Type(), d.tag.At(0).Type()})
}

func parseGenericRMW(p *asm.Parser, s *ir.OpState) {
	a := parseAddress(p)
	p.Expect(asm.Colon)
	t := parseRanked(p)
	a.resolve(p, s, t)
	s.Regions = append(s.Regions, p.Region())
	p.AttrDict(s)
	s.Types = append(s.Types, t.Elem())
}

func printGenericRMW(p *asm.Printer, op *ir.Operation) {
	printAddress(p, op.Operands())
	p.Text(" : ")
	p.Type(op.Operand(0).Type())
	p.Byte(' ')
	p.Region(op.Region(0), 0)
	p.AttrDict(op)
}

// parsePrefetch reads %m[...], read or write, locality<n>, data or instr, and the type.
func parsePrefetch(p *asm.Parser, s *ir.OpState) {
	c := p.Context()
	a := parseAddress(p)
	p.Expect(asm.Comma)
	access := p.Keyword()
	p.Expect(asm.Comma)
	p.ExpectKeyword("locality")
	p.Expect(asm.Less)
	locality := p.AttrOfType(c.Int(32))
	p.Expect(asm.Greater)
	p.Expect(asm.Comma)
	cache := p.Keyword()
	p.AttrDict(s)
	p.Expect(asm.Colon)
	a.resolve(p, s, parseRanked(p))
	if access != "read" && access != "write" {
		p.Errorf(p.NamePos(), "rw specifier has to be 'read' or 'write'")
	}
	if cache != "data" && cache != "instr" {
		p.Errorf(p.NamePos(), "cache type has to be 'data' or 'instr'")
	}
	setSpelledOut(p, s, SlotPrefetchIsWrite, c.Bool(access == "write"))
	setSpelledOut(p, s, SlotPrefetchLocalityHint, locality)
	setSpelledOut(p, s, SlotPrefetchIsDataCache, c.Bool(cache == "data"))
}

// setSpelledOut stores an attribute that has its own place in the syntax, and so must not have been in the dictionary.
func setSpelledOut(p *asm.Parser, s *ir.OpState, slot int, a ir.Attribute) {
	if s.Slot(slot) != nil {
		p.Errorf(p.NamePos(), "attribute '%s' occurs more than once in the attribute list", s.Info.Def.Attrs[slot].Name)
	}
	s.SetSlot(slot, a)
}

func printPrefetch(p *asm.Printer, op *ir.Operation) {
	o, access, cache := PrefetchOp{op}, ", read, locality<", ">, instr"
	if o.IsWrite() {
		access = ", write, locality<"
	}
	if o.IsDataCache() {
		cache = ">, data"
	}
	printAddress(p, op.Operands())
	p.Text(access)
	p.Int(o.LocalityHint())
	p.Text(cache)
	p.AttrDict(op, prefetchElided...)
	p.Text(" : ")
	p.Type(op.Operand(0).Type())
}

func parseTranspose(p *asm.Parser, s *ir.OpState) {
	source, permutation := p.ValueRef(), p.AffineMap()
	p.AttrDict(s)
	p.Expect(asm.Colon)
	p.AddOperand(s, source, parseRanked(p))
	p.ExpectKeyword("to")
	s.Types = append(s.Types, parseRanked(p))
	setSpelledOut(p, s, SlotTransposePermutation, permutation)
}

func printTranspose(p *asm.Printer, op *ir.Operation) {
	p.Byte(' ')
	p.Value(op.Operand(0))
	p.Byte(' ')
	p.AffineMap(permutationOf(op))
	p.AttrDict(op, transposeElided...)
	p.Text(" : ")
	p.Type(op.Operand(0).Type())
	p.Text(" to ")
	p.Type(op.Result(0).Type())
}
