package spirv

import (
	"bytes"
	"cmp"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
	"github.com/goir-dev/goir/targets/spirv/internal/equiv"
)

// CheckRoundTrip deserializes a binary, prints it, parses the text and serializes that. It returns nil if the result
// is the same program, and otherwise an error that shows the first instruction that differs, or the step that failed.
//
// The numbering of ids, the order of declarations, repeated or unused types and constants, and blocks that only pass
// control on or cannot be reached do not count. Names, source text and lines count only with opts.Lossless.
func CheckRoundTrip(c *ir.Context, binary []byte, opts DeserializeOptions) error {
	again, err := goRound(c, binary, opts)
	if err != nil {
		return err
	}
	return compareBinaries(c, binary, again, opts)
}

func goRound(c *ir.Context, binary []byte, opts DeserializeOptions) ([]byte, error) {
	m, err := Deserialize(c, binary, opts)
	if err != nil {
		return nil, err
	}
	if m, err = reparse(m, opts); err != nil {
		return nil, err
	}
	return Serialize(nil, m, Options{})
}

// reparse prints a valid module and parses the text. That must stand alone, and so is not read in the context that
// holds its identified types already.
func reparse(m spirv.ModuleOp, opts DeserializeOptions) (spirv.ModuleOp, error) {
	text := asm.Append(nil, m.Operation, asm.PrintOptions{Verified: true, DebugInfo: opts.Lossless})
	old, fresh := m.Operation.Context(), ir.NewContext(spirv.Dialect, spirvx.Dialect)
	fresh.Threads, fresh.OnDiagnostic = old.Threads, old.OnDiagnostic
	source := ir.NewSource("<text of "+cmp.Or(opts.Filename, "the binary")+">", text)
	root, err := asm.Parse(fresh, source, asm.ParseOptions{NoImplicitModule: true})
	return spirv.ModuleOp{Operation: root}, err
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
