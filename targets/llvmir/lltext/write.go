// Package lltext reads LLVM IR as text, and writes it byte for byte as LLVM 22 does.
package lltext

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// WriteOptions adjust how a module is written. The text does not depend on them.
type WriteOptions struct {
	// Threads limits the goroutines that print; 0 means one for each processor.
	Threads int
}

// Append is Write to the end of a slice.
func Append(dst []byte, m *lir.Module, opts WriteOptions) ([]byte, error) {
	text := bytes.NewBuffer(dst)
	err := Write(text, m, opts)
	return text.Bytes(), err
}

// TypeString returns the text of a type, for a diagnostic.
func TypeString(t *lir.Type) string {
	p := printer{numbering: &numbering{}}
	p.typ(t)
	return string(p.buf)
}

// pieceWeight is the amount of work, in about lines, that makes a piece.
const pieceWeight = 4096

// piece is a stretch of the text that one goroutine prints.
type piece func(*printer)

// split cuts items into pieces of about equal weight.
func split[T any](items []T, weight func(T) int, emit func(*printer, T)) []piece {
	var pieces []piece
	start, total := 0, 0
	for i, item := range items {
		if total += weight(item); total >= pieceWeight || i == len(items)-1 {
			run := items[start : i+1]
			pieces = append(pieces, func(p *printer) {
				for _, item := range run {
					emit(p, item)
				}
			})
			start, total = i+1, 0
		}
	}
	return pieces
}

func variableWeight(v *lir.Variable) int {
	if v.Init == nil {
		return 1
	}
	return 1 + len(v.Init.Operands()) + len(v.Init.Data())/16
}

// splitFunctions cuts the functions into pieces: runs of short ones, and stretches of long ones.
func splitFunctions(functions []*lir.Function) []piece {
	weight := func(f *lir.Function) int { return 1 + f.NumLocals() }
	var pieces []piece
	start := 0
	for i, f := range functions {
		if weight(f) > 2*pieceWeight {
			pieces = append(pieces, split(functions[start:i], weight, (*printer).function)...)
			pieces, start = appendStretches(pieces, f), i+1
		}
	}
	return append(pieces, split(functions[start:], weight, (*printer).function)...)
}

func appendStretches(pieces []piece, f *lir.Function) []piece {
	locals := numberLocals(f, nil)
	add := func(blocks []*lir.Block, first, end *lir.Instruction) {
		pieces = append(pieces, func(p *printer) { p.stretch(f, locals, blocks, first, end) })
	}
	var first *lir.Instruction
	blocks, count := f.Blocks, 0
	for i, b := range f.Blocks {
		for in := b.First(); in != nil; in = in.Next() {
			if count++; count%pieceWeight == 0 {
				add(blocks, first, in)
				blocks, first = f.Blocks[i:], in
			}
		}
	}
	add(blocks, first, nil)
	return pieces
}

// Write writes the text of m, after calling m.Finish. If m is incomplete, it
// returns an error and writes nothing. It may call w from several goroutines,
// one after another.
func Write(w io.Writer, m *lir.Module, opts WriteOptions) error {
	m.Finish()
	total := 0
	for _, f := range m.Functions {
		total += f.NumLocals()
	}
	for _, v := range m.Variables {
		total += variableWeight(v)
	}
	if total < pieceWeight {
		opts.Threads = 1
	}
	var n *numbering
	var functions []piece
	var err error
	parallel.For(2, opts.Threads, func(_, task int) {
		if task == 0 {
			n, err = number(m, opts.Threads)
		} else {
			functions = splitFunctions(m.Functions)
		}
	})
	if err != nil {
		return err
	}
	pieces := slices.Concat(
		[]piece{(*printer).header},
		split(m.Variables, variableWeight, (*printer).variable),
		[]piece{(*printer).aliases},
		functions,
		[]piece{(*printer).trailer},
		split(n.nodes, func(*lir.MDNode) int { return 2 }, (*printer).nodeDefinition),
	)
	printers := make([]*printer, parallel.Workers(len(pieces), opts.Threads))
	const bytesPerWeight = 128
	counts := m.Context().Counts()
	for i := range printers {
		printers[i] = &printer{
			numbering: n, buf: make([]byte, 0, min(total*bytesPerWeight, bufferSize)),
			typeText: make([]spelling, counts.Types), attrText: make([]string, counts.AttrSets),
		}
	}
	return printAll(w, pieces, printers)
}

// blankLineIf starts a section that is not empty.
func (p *printer) blankLineIf(nonEmpty bool) {
	if nonEmpty {
		p.char('\n')
	}
}

func (p *printer) header() {
	m := p.module
	if m.ID != "" && !strings.ContainsAny(m.ID, "\r\n") {
		p.text("; ModuleID = '").text(m.ID).text("'\n")
	}
	for _, line := range [...][2]string{
		{"source_filename = ", m.SourceFilename}, {"target datalayout = ", m.Layout.String()}, {"target triple = ", m.Triple},
	} {
		if line[1] != "" {
			p.text(line[0]).quoted(line[1]).char('\n')
		}
	}
	p.blankLineIf(m.InlineAsm != "")
	for line := range strings.Lines(m.InlineAsm) {
		p.text("module asm ").quoted(strings.TrimSuffix(line, "\n")).char('\n')
	}
	p.blankLineIf(len(p.structs) > 0)
	for _, t := range p.structs {
		p.typ(t).text(" = type ").structBody(t).char('\n')
	}
	for _, c := range p.comdats {
		p.text("\n$").name(c.Name).text(" = comdat ").text(c.Selection.String()).char('\n')
	}
	p.blankLineIf(len(m.Variables) > 0)
}

func (p *printer) trailer() {
	p.blankLineIf(len(p.groups) > 0)
	for i, set := range p.groups {
		p.text("attributes #").int(i).text(" = {").attrs(set, true).text(" }\n")
	}
	p.blankLineIf(len(p.module.NamedMetadata) > 0)
	for _, named := range p.module.NamedMetadata {
		p.char('!').metadataName(named.Name).text(" = !{")
		for i, node := range named.Nodes {
			p.comma(i).node(node)
		}
		p.text("}\n")
	}
	p.blankLineIf(len(p.nodes) > 0)
}
