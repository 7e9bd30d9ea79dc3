// Package lltext reads LLVM IR as text, and writes it byte for byte as LLVM 22 does.
package lltext

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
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
	p := printer{numbering: &numbering{structs: func() structList { return structList{} }}}
	p.typ(t)
	return string(p.buf)
}

// Write writes the text of m, after calling m.Finish. If m is incomplete, it
// returns an error and writes nothing. It may call w from several goroutines,
// one after another.
func Write(w io.Writer, m *lir.Module, opts WriteOptions) error {
	m.Finish()
	for _, a := range slices.Concat(m.Aliases, m.IFuncs) {
		if a.Target == nil {
			return fmt.Errorf("@%s has no target", a.Name())
		}
	}
	n := newNumberer(m)
	pieces := n.pieces
	if m.Context().HasTemporaries() {
		if pieces = slices.Values(slices.Collect(pieces)); n.hasPlaceholder {
			return errors.New("a temporary metadata node was never replaced")
		}
	}
	// Starting a printer takes about as long as printing a few pieces.
	const weightPerPrinter, bytesPerWeight = 4 * pieceWeight, 128
	workers := parallel.Workers(math.MaxInt32, opts.Threads)
	weight := weigh(m, min(workers, math.MaxInt32/weightPerPrinter)*weightPerPrinter)
	printers := make([]*printer, min(workers, 1+weight/weightPerPrinter))
	counts := m.Context().Counts()
	for i := range printers {
		printers[i] = &printer{
			numbering: n.numbering, buf: make([]byte, 0, min(weight, bufferSize/bytesPerWeight)*bytesPerWeight),
			typeText: make([]spelling, counts.Types), attrText: make([]string, counts.AttrSets),
		}
	}
	return printAll(w, pieces, printers)
}

// weigh returns the weight of the globals of m. It stops counting once it has enough.
func weigh(m *lir.Module, enough int) (total int) {
	for i := 0; i < len(m.Functions) && total < enough; i++ {
		total += functionWeight(m.Functions[i])
	}
	for i := 0; i < len(m.Variables) && total < enough; i++ {
		total += variableWeight(m.Variables[i])
	}
	return total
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
	structs := p.structs().all
	p.blankLineIf(len(structs) > 0)
	for _, t := range structs {
		p.typ(t).text(" = type ").structBody(t).char('\n')
	}
	for _, c := range usedComdats(m) {
		p.text("\n$").name(c.Name).text(" = comdat ").text(c.Selection.String()).char('\n')
	}
	p.blankLineIf(len(m.Variables) > 0)
}

func (p *printer) trailer(groups []*lir.AttrSet, hasNodes bool) {
	p.blankLineIf(len(groups) > 0)
	for i, set := range groups {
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
	p.blankLineIf(hasNodes)
}
