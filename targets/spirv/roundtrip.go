package spirv

import (
	"bytes"
	"strings"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/targets/spirv/internal/equiv"
)

// CheckRoundTrip deserializes a binary, prints it, parses the text and serializes that. It returns nil if the result
// is the same program, and otherwise an error that shows the first instruction that differs, or the step that failed.
//
// The numbering of ids, the order of declarations, repeated or unused types and constants, and blocks that only pass
// control on or cannot be reached do not count. Names, source text and lines count only with opts.Lossless.
func CheckRoundTrip(c *ir.Context, binary []byte, opts DeserializeOptions) error {
	m, err := Deserialize(c, binary, opts)
	if err != nil {
		return err
	}
	if err := ir.Verify(m.Operation); err != nil {
		return err
	}
	text := asm.Append(nil, m.Operation, asm.PrintOptions{Verified: true, DebugInfo: opts.Lossless})
	// The text must stand alone, and so is not read in the context that holds its identified types already.
	fresh := ir.NewContext()
	fresh.Threads, fresh.OnDiagnostic = c.Threads, c.OnDiagnostic
	for _, name := range c.DialectNames() {
		if strings.HasPrefix(name, "spirv") {
			fresh.Register(c.Dialect(name).Def)
		}
	}
	source := ir.NewSource(strings.TrimSpace("<text> "+opts.Filename), text)
	root, err := asm.Parse(fresh, source, asm.ParseOptions{NoImplicitModule: true})
	if err != nil {
		return err
	}
	again, err := Serialize(nil, spirv.ModuleOp{Operation: root}, Options{})
	if err != nil {
		return err
	}
	return compareBinaries(c, binary, again, opts)
}

func compareBinaries(c *ir.Context, before, after []byte, opts DeserializeOptions) error {
	if bytes.Equal(before, after) {
		return nil
	}
	loc := c.UnknownLoc().Loc()
	if opts.Filename != "" {
		loc = c.FileLoc(opts.Filename, 0, 0).Loc()
	}
	a, err := spv.Decode(before)
	if err != nil {
		return ir.Errorf(loc, "%v", err)
	}
	b, err := spv.Decode(after)
	if err != nil {
		return ir.Errorf(loc, "the round trip gives a broken binary: %v", err)
	}
	difference := equiv.Compare(a, b, opts.Lossless)
	if difference == nil {
		return nil
	}
	report := ir.Errorf(loc, "the round trip gives another program: %s", difference.Reason)
	if in := difference.A; in != nil {
		report = report.Notef(loc, "before, at word %d: %v", in.Offset, in)
	}
	if in := difference.B; in != nil {
		report = report.Notef(loc, "after, at word %d: %v", in.Offset, in)
	}
	return report
}
