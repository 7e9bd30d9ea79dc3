package tool

import (
	"bytes"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/goir-dev/goir/ir"
)

// A reporter prints diagnostics, each with its line of source and a caret.
type reporter struct {
	w          io.Writer
	input      *ir.Source
	showOp     bool
	errorsOnly bool
	style      style
	// others holds the other files that locations have named; nil stands for one that cannot be shown.
	others map[string]*ir.Source
}

func (r *reporter) print(d *ir.Diagnostic) {
	if r.errorsOnly && d.Severity != ir.Error {
		return
	}
	var text bytes.Buffer
	if r.style.json {
		writeJSON(&text, r.input.Name(), d, r.notes(d))
	} else {
		r.format(&text, d, true)
		previous := d.Loc
		for _, note := range r.notes(d) {
			r.format(&text, note, note.Loc != previous)
			previous = note.Loc
		}
	}
	_, _ = r.w.Write(text.Bytes()) // There is nowhere left to report a failure.
}

// notes returns all that follows d: its callers, its operation and its own notes.
func (r *reporter) notes(d *ir.Diagnostic) []*ir.Diagnostic {
	const maxCallers = 10
	var notes []*ir.Diagnostic
	for loc, ok := callerOf(d.Loc); ok && len(notes) < maxCallers; loc, ok = callerOf(loc) {
		notes = append(notes, &ir.Diagnostic{Severity: ir.Note, Loc: loc, Message: "called from"})
	}
	if r.showOp && d.Op != nil {
		op := strings.TrimSuffix(d.Op.String(), "\n")
		if strings.Contains(op, "\n") {
			op = "\n" + op
		}
		notes = append(notes, &ir.Diagnostic{Severity: ir.Note, Loc: d.Loc, Message: "see current operation: " + op})
	}
	return append(notes, d.Notes...)
}

// callerOf returns the caller of the first call site in loc, looking through names and fused parts.
func callerOf(loc ir.Location) (ir.Location, bool) {
	seen := map[*ir.LocationAttr]bool{}
	for pending := []*ir.LocationAttr{compound(loc)}; len(pending) > 0; {
		a := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; a == nil || seen[a] {
			continue
		}
		if seen[a] = true; a.Kind() == ir.CallSiteLoc {
			return a.Children()[1].Loc(), true
		}
		for _, child := range slices.Backward(a.Children()) {
			pending = append(pending, child)
		}
	}
	return ir.Location{}, false
}

// compound returns a name, call-site or fused location as the attribute that it already is, and nil for any other.
func compound(loc ir.Location) *ir.LocationAttr {
	if kind := loc.Kind(); kind == ir.UnknownLoc || kind == ir.FileLoc {
		return nil
	}
	return loc.Attr(nil)
}

func (r *reporter) format(text *bytes.Buffer, d *ir.Diagnostic, withExcerpt bool) {
	text.WriteString(r.style.paint(boldInk, d.Loc.String()+": ") + r.style.paint(severityInk(d.Severity), d.Severity.String()+": "))
	position, known := d.Loc.Position()
	if a := compound(d.Loc); !known && a != nil {
		text.WriteString(a.String() + ": ")
	}
	text.WriteString(r.style.paint(boldInk, d.Message) + "\n")
	if !known || !withExcerpt || position.Line == 0 {
		return
	}
	src, _ := d.Loc.Source()
	if src == nil {
		src = r.source(position.File)
	}
	if src != nil {
		if line, ok := src.Line(int(position.Line)); ok {
			r.writeExcerpt(text, line, max(0, int(position.Column)-1))
		}
	}
}

// source returns the file that a location names, or nil. A front end's locations point into its own input.
func (r *reporter) source(name string) *ir.Source {
	const maxSize = 64 << 20
	if name == r.input.Name() {
		return r.input
	}
	src, tried := r.others[name]
	if tried {
		return src
	}
	// Reading a pipe or a device could block, as could the files of /proc, which claim to be empty.
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() && info.Size() > 0 && info.Size() <= maxSize {
		if data, err := os.ReadFile(name); err == nil {
			src = ir.NewSource(name, data)
		}
	}
	if r.others == nil {
		r.others = map[string]*ir.Source{}
	}
	r.others[name] = src
	return src
}

// writeExcerpt writes a line and, below it, a caret at a byte. It expands tabs, shortens a very long line to the part around
// the caret, and writes nothing for binary data.
func (r *reporter) writeExcerpt(text *bytes.Buffer, line []byte, caret int) {
	const maxLine, reach, tabStop = 1000, 100, 8
	caret = min(caret, len(line))
	if len(line) > maxLine {
		line, caret = clip(line, caret, reach)
	}
	if bytes.IndexByte(line, 0) >= 0 {
		return
	}
	width, indent := 0, -1
	for i, char := range string(line) {
		if i >= caret && indent < 0 {
			indent = width
		}
		switch {
		case char == '\t':
			spaces := tabStop - width%tabStop
			text.WriteString(strings.Repeat(" ", spaces))
			width += spaces
			continue
		case char == '\ufeff':
			continue
		case unicode.IsControl(char):
			char = utf8.RuneError
		}
		text.WriteRune(char)
		width++
	}
	if indent < 0 {
		indent = width
	}
	text.WriteString("\n" + strings.Repeat(" ", indent) + r.style.paint(caretInk, "^") + "\n")
}

// clip returns the bytes of line within reach of the caret, with dots for the rest, and the caret's place in them.
func clip(line []byte, caret, reach int) ([]byte, int) {
	var before, after []byte
	start, end := max(0, caret-reach), min(len(line), caret+reach)
	if start > 0 {
		before = []byte("...")
	}
	if end < len(line) {
		after = []byte("...")
	}
	return slices.Concat(before, line[start:end], after), len(before) + caret - start
}
