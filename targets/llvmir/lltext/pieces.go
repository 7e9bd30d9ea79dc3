package lltext

import (
	"slices"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// pieceWeight is the amount of work, in about lines, that makes a piece. One should fit in a processor's cache.
const pieceWeight = 1024

// piece is a stretch of the text that one goroutine prints.
type piece func(*printer)

// pieces yields the whole text. It numbers what a piece mentions just before it yields that, so that whoever asks for a
// piece has it in the cache, and others can print meanwhile.
func (n *numberer) pieces(yield func(piece) bool) {
	m := n.module
	if !yield((*printer).header) || !split(m.Variables, n.variable, (*printer).variable, yield) {
		return
	}
	n.beforeFunctions()
	_ = yield((*printer).aliases) && n.splitFunctions(yield) &&
		yield(func(p *printer) { p.trailer(n.groups, len(n.nodes) > 0) }) &&
		split(n.nodes, func(*lir.MDNode) int { return 1 }, (*printer).nodeDefinition, yield)
}

// split yields items in pieces of about equal weight, and reports whether all were wanted.
func split[T any](items []T, weight func(T) int, emit func(*printer, T), yield func(piece) bool) bool {
	start, total := 0, 0
	for i, item := range items {
		if total += weight(item); total < pieceWeight && i < len(items)-1 {
			continue
		}
		run := items[start : i+1]
		if !yield(func(p *printer) {
			for _, item := range run {
				emit(p, item)
			}
		}) {
			return false
		}
		start, total = i+1, 0
	}
	return true
}

func variableWeight(v *lir.Variable) int {
	if v.Init == nil {
		return 1
	}
	return 1 + len(v.Init.Operands()) + len(v.Init.Data())/16
}

func functionWeight(f *lir.Function) int { return 1 + f.NumLocals() }

// splitFunctions yields runs of short functions, and stretches of long ones.
func (n *numberer) splitFunctions(yield func(piece) bool) bool {
	for rest := n.module.Functions; len(rest) > 0; rest = rest[1:] {
		long := slices.IndexFunc(rest, func(f *lir.Function) bool { return functionWeight(f) > 2*pieceWeight })
		if long < 0 {
			return split(rest, n.function, (*printer).function, yield)
		}
		if !split(rest[:long], n.function, (*printer).function, yield) || !n.stretches(rest[long], yield) {
			return false
		}
		rest = rest[long:]
	}
	return true
}

func (n *numberer) stretches(f *lir.Function, yield func(piece) bool) bool {
	n.global(&f.Global)
	locals := numberLocals(f, nil)
	stretch := func(blocks []*lir.Block, first, end *lir.Instruction) piece {
		return func(p *printer) { p.stretch(f, locals, blocks, first, end) }
	}
	var first *lir.Instruction
	blocks, count := f.Blocks, 0
	for i, b := range f.Blocks {
		for in := b.First(); in != nil; in = in.Next() {
			if count++; count%pieceWeight == 0 {
				if !yield(stretch(blocks, first, in)) {
					return false
				}
				blocks, first = f.Blocks[i:], in
			}
			n.instruction(in)
		}
	}
	return yield(stretch(blocks, first, nil))
}
