package affine

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// A subscripted is %memref[subscripts] as it is read, before its type.
type subscripted struct {
	memref     asm.ValueRef
	subscripts *ir.AffineMap
	inputs     []asm.ValueRef
}

func parseSubscripted(p *asm.Parser) subscripted {
	r := subscripted{memref: p.ValueRef()}
	r.subscripts, r.inputs = parseInlineMap(p, asm.LSquare)
	return r
}

func (r subscripted) addOperands(p *asm.Parser, s *ir.OpState, t ir.Type) {
	p.AddOperand(s, r.memref, t)
	p.AddOperandsOfType(s, r.inputs, p.Context().Index())
}

// printSubscripted writes the memref that comes first in operands, with subscripts over those that follow it.
func printSubscripted(p *asm.Printer, operands ir.Operands, subscripts *ir.AffineMap) {
	p.Value(operands.First())
	p.Byte('[')
	printInline(p, subscripts.Results(), subscripts, operands[1:])
	p.Byte(']')
}

func parseMemRefType(p *asm.Parser) *ir.MemRefType {
	pos, t := p.Pos(), p.Type()
	if !isRankedMemRef(t) {
		p.Errorf(pos, "invalid kind of type specified: expected a ranked memref, but found '%s'", t)
	}
	return t.(*ir.MemRefType)
}

// parseAccessTypes reads what follows the subscripts of a load or a store, and returns the types of the memref and the value.
func parseAccessTypes(p *asm.Parser, s *ir.OpState) (memref, value ir.Type) {
	parseAttrDict(p, s)
	p.Expect(asm.Colon)
	t := parseMemRefType(p)
	if !isVectorAccess(s.Info) {
		return t, t.Elem()
	}
	p.Expect(asm.Comma)
	pos, vector := p.Pos(), p.Type()
	if !ir.Is[*ir.VectorType](vector) {
		p.Errorf(pos, "invalid kind of type specified: expected a vector, but found '%s'", vector)
	}
	return t, vector
}

func isVectorAccess(info *ir.OpInfo) bool {
	return Kind(info.Index()) == KindVectorLoad || Kind(info.Index()) == KindVectorStore
}

func printAccessTypes(p *asm.Printer, op *ir.Operation, memref, value *ir.Value) {
	printAttrDict(p, op)
	p.Text(" : ")
	if p.Type(memref.Type()); isVectorAccess(op.Info()) {
		p.Text(", ")
		p.Type(value.Type())
	}
}

func parseLoad(p *asm.Parser, s *ir.OpState) {
	r := parseSubscripted(p)
	memref, value := parseAccessTypes(p, s)
	r.addOperands(p, s, memref)
	s.SetSlot(SlotLoadMap, r.subscripts)
	s.Types = append(s.Types, value)
}

func printLoad(p *asm.Printer, op *ir.Operation) {
	load := LoadOp{op}
	p.Byte(' ')
	printSubscripted(p, op.Operands(), load.Map())
	printAccessTypes(p, op, load.Memref(), load.Result())
}

func parseStore(p *asm.Parser, s *ir.OpState) {
	stored := p.ValueRef()
	p.Expect(asm.Comma)
	r := parseSubscripted(p)
	memref, value := parseAccessTypes(p, s)
	p.AddOperand(s, stored, value)
	r.addOperands(p, s, memref)
	s.SetSlot(SlotStoreMap, r.subscripts)
}

func printStore(p *asm.Printer, op *ir.Operation) {
	store := StoreOp{op}
	p.Byte(' ')
	p.Value(store.Value())
	p.Text(", ")
	printSubscripted(p, op.Operands()[1:], store.Map())
	printAccessTypes(p, op, store.Memref(), store.Value())
}

// parseChoice reads a comma and one of two keywords, which stand for a flag.
func parseChoice(p *asm.Parser, what, yes, no string) ir.Attribute {
	p.Expect(asm.Comma)
	word := p.Keyword()
	if word != yes && word != no {
		p.Errorf(p.NamePos(), "%s has to be '%s' or '%s'", what, yes, no)
	}
	return p.Context().Bool(word == yes)
}

func parsePrefetch(p *asm.Parser, s *ir.OpState) {
	r := parseSubscripted(p)
	s.SetSlot(SlotPrefetchMap, r.subscripts)
	s.SetSlot(SlotPrefetchIsWrite, parseChoice(p, "rw specifier", "write", "read"))
	p.Expect(asm.Comma)
	p.ExpectKeyword("locality")
	p.Expect(asm.Less)
	s.SetSlot(SlotPrefetchLocalityHint, p.AttrOfType(p.Context().Int(32)))
	p.Expect(asm.Greater)
	s.SetSlot(SlotPrefetchIsDataCache, parseChoice(p, "cache type", "data", "instr"))
	parseAttrDict(p, s)
	p.Expect(asm.Colon)
	r.addOperands(p, s, parseMemRefType(p))
}

func printPrefetch(p *asm.Printer, op *ir.Operation) {
	prefetch := PrefetchOp{op}
	p.Byte(' ')
	if printSubscripted(p, op.Operands(), prefetch.Map()); prefetch.IsWrite() {
		p.Text(", write, locality<")
	} else {
		p.Text(", read, locality<")
	}
	if p.Int(prefetch.LocalityHint()); prefetch.IsDataCache() {
		p.Text(">, data")
	} else {
		p.Text(">, instr")
	}
	printAccessTypes(p, op, prefetch.Memref(), nil)
}

var dmaMapNames = []string{"src_map", "dst_map", "tag_map"}

// dmaMaps names the attributes with the subscripts of a dma_start or a dma_wait, which MLIR holds as discardable ones. The
// operands are, for each, a memref and the map's inputs; then the count of elements; and, in a dma_start, perhaps a stride
// and the count of elements in each.
func dmaMaps(info *ir.OpInfo) []string {
	if Kind(info.Index()) == KindDmaWait {
		return dmaMapNames[2:]
	}
	return dmaMapNames
}

func parseDma(p *asm.Parser, s *ir.OpState) {
	var buffers []subscripted
	for _, name := range dmaMaps(s.Info) {
		r := parseSubscripted(p)
		p.Expect(asm.Comma)
		s.SetAttr(name, r.subscripts)
		buffers = append(buffers, r)
	}
	counts := []asm.ValueRef{p.ValueRef()}
	if len(buffers) > 1 && p.Accept(asm.Comma) {
		if counts = slices.Concat(counts, p.ValueRefs()); len(counts) != 3 {
			p.Errorf(p.NamePos(), "expected two stride related operands")
		}
	}
	p.Expect(asm.Colon)
	types := p.Types()
	if len(types) != len(buffers) {
		p.Errorf(p.NamePos(), "expected %d types", len(buffers))
	}
	for i, r := range buffers {
		r.addOperands(p, s, types[i])
	}
	p.AddOperandsOfType(s, counts, p.Context().Index())
}

func printDma(p *asm.Printer, op *ir.Operation) {
	rest, types := op.Operands(), make([]ir.Type, 0, len(dmaMapNames))
	p.Byte(' ')
	for _, name := range dmaMaps(op.Info()) {
		m := op.Attr(name).(*ir.AffineMap)
		printSubscripted(p, rest, m)
		p.Text(", ")
		types, rest = append(types, rest.First().Type()), rest[1+numInputs(m):]
	}
	p.Operands(rest)
	p.Text(" : ")
	p.Types(types)
}
