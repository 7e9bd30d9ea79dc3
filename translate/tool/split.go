package tool

import (
	"bytes"

	"github.com/goir-dev/goir/ir"
)

// splitSource cuts input at each marker, or nowhere if the marker is "". The pieces keep the line numbers of the file. Text
// that starts like the marker but differs in its last two bytes gets a warning.
func splitSource(input *ir.Source, marker string) (pieces []*ir.Source, warnings []*ir.Diagnostic) {
	if marker == "" {
		return []*ir.Source{input}, nil
	}
	whole, stem := []byte(marker), []byte(marker)
	if len(stem) > 2 {
		stem = stem[:len(stem)-2]
	}
	data, start := input.Data(), 0
	cut := func(end int) {
		line, _ := input.LineColumn(start)
		pieces = append(pieces, ir.NewSourceAt(input.Name(), data[start:end:end], line))
	}
	for at := 0; ; {
		skipped := bytes.Index(data[at:], stem)
		if skipped < 0 {
			break
		}
		at += skipped
		// A marker may start inside what looks like a near miss, as "-----x" does in "------x".
		if inside := bytes.Index(data[at:min(len(data), at+len(stem)-1+len(whole))], whole); inside >= 0 {
			cut(at + inside)
			at += inside + len(whole)
			start = at
		} else {
			at += len(stem)
			warnings = append(warnings, ir.Warningf(input.Loc(at), "near miss with file split marker"))
		}
	}
	cut(len(data))
	return pieces, warnings
}
