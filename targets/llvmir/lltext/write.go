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

// Options adjusts how a module is written. The text does not depend on them.
type Options struct {
	// Threads limits the goroutines that print; 0 means one for each processor.
	Threads int
}

// Write writes the text of m, after calling m.Finish. If m is incomplete, it
// returns an error and writes nothing.
func Write(w io.Writer, m *lir.Module, opts Options) error {
	pieces, err := render(m, opts)
	for i := 0; err == nil && i < len(pieces); i++ {
		_, err = w.Write(pieces[i])
	}
	return err
}

// Append is Write to the end of a slice.
func Append(dst []byte, m *lir.Module, opts Options) ([]byte, error) {
	pieces, err := render(m, opts)
	if err != nil {
		return dst, err
	}
	return slices.Concat(append([][]byte{dst}, pieces...)...), nil
}

// TypeString returns the text of a type, for a diagnostic.
func TypeString(t *lir.Type) string {
	p := printer{numbering: &numbering{}}
	p.typ(t)
	return string(p.buf)
}

const (
	// pieceWeight is the amount of work, in about lines, that makes a piece.
	pieceWeight = 4096
	// largePiece is the size from which a piece takes its buffer and is not copied.
	largePiece = 1 << 20
)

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

func render(m *lir.Module, opts Options) ([][]byte, error) {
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
	n, err := number(m, opts.Threads)
	if err != nil {
		return nil, err
	}
	pieces := slices.Concat(
		[]piece{(*printer).header},
		split(m.Variables, variableWeight, (*printer).variable),
		[]piece{(*printer).aliases},
		split(m.Functions, func(f *lir.Function) int { return 1 + f.NumLocals() }, (*printer).function),
		[]piece{(*printer).trailer},
		split(n.nodes, func(*lir.MDNode) int { return 2 }, (*printer).nodeDefinition),
	)
	printers := make([]*printer, parallel.Workers(len(pieces), opts.Threads))
	for i := range printers {
		printers[i] = &printer{numbering: n, typeText: make([]string, m.Context().Counts().Types)}
	}
	text := make([][]byte, len(pieces))
	parallel.For(len(pieces), opts.Threads, func(worker, i int) {
		p := printers[worker]
		if pieces[i](p); len(p.buf) >= largePiece {
			text[i], p.buf = p.buf, nil
		} else {
			text[i], p.buf = bytes.Clone(p.buf), p.buf[:0]
		}
	})
	return text, nil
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
