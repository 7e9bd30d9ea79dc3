package tool

import (
	"io"
	"runtime/debug"
	"sync"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/translate"
)

// translateFile runs the chain on each piece of an input, and keeps the output if all of them succeed.
func (c *command) translateFile(path string) error {
	// Tuning stops the world, which costs a small input more than the collections that it will not need.
	const smallInput = 8 << 10
	if size := inputSize(path); c.ownsHeap && (size == 0 || size > smallInput) {
		tuneHeap(size)
	}
	input, err := c.readInput(path)
	if err != nil {
		return err
	}
	out, err := c.openOutput()
	if err != nil {
		return err
	}
	defer out.discard()

	report := &reporter{w: c.stderr, input: input, showOp: c.showOp, errorsOnly: c.errorsOnly, style: c.style}
	pieces, warnings := splitSource(input, c.inputMarker)
	for _, warning := range warnings {
		report.print(warning)
	}
	marker := c.chain[len(c.chain)-1].SplitMarker()
	if c.outputMarker != nil {
		marker = *c.outputMarker
	}
	w := newBlockWriter(out)
	succeeded := true
	for i, piece := range pieces {
		if i > 0 {
			_, _ = io.WriteString(w, marker+"\n")
		}
		result := c.translatePiece(w, piece)
		last := i == len(pieces)-1 && c.checking == checkNothing && c.batch.directory == ""
		if last && out.target != "" && !result.failed && len(result.diagnostics) > 0 {
			// Warnings go before the draft is written, so that nothing can block between that and the commit.
			c.drafts.surviveClosedPipes()
			c.judge(result, piece, report)
			result.diagnostics = nil
		}
		out.ending = last && len(result.diagnostics) == 0
		if err := w.Flush(); err != nil {
			return err
		}
		succeeded = c.judge(result, piece, report) && succeeded
	}
	if !succeeded {
		return errReported
	}
	return out.commit()
}

// An outcome is what became of one piece of the input.
type outcome struct {
	diagnostics     []*ir.Diagnostic
	failed, crashed bool
}

func (c *command) translatePiece(w io.Writer, piece *ir.Source) (result outcome) {
	var mutex sync.Mutex
	add := func(diagnostics ...*ir.Diagnostic) {
		mutex.Lock()
		defer mutex.Unlock()
		result.diagnostics = append(result.diagnostics, diagnostics...)
	}
	defer func() {
		if cause := recover(); cause != nil {
			add(internalError(piece, cause))
			result.failed, result.crashed = true, true
		}
	}()
	options := c.options
	options.OnDiagnostic = func(d *ir.Diagnostic) { add(d) }
	if c.passes.wanted() {
		options.Transform = func(root *ir.Operation, o *translate.Options) error { return c.passes.run(root, o, c.stderr) }
	}
	if err := translate.Run(w, piece, &options, c.chain...); err != nil {
		add(ir.Diagnostics(err)...)
		result.failed = true
	}
	return result
}

func internalError(piece *ir.Source, cause any) *ir.Diagnostic {
	return ir.Errorf(ir.Location{}, "internal error while translating '%s': %v", piece.Name(), cause).
		Notef(ir.Location{}, "this is a bug in the tool; please report it with the input and this trace:\n%s", debug.Stack())
}

// judge prints what there is to say about a piece, and reports whether it counts as a success.
func (c *command) judge(result outcome, piece *ir.Source, report *reporter) bool {
	diagnostics, succeeded := result.diagnostics, !result.failed
	if c.checking != checkNothing && !result.crashed {
		diagnostics = checkExpectations(piece, diagnostics, c.checking)
		succeeded = len(diagnostics) == 0
	}
	for _, d := range diagnostics {
		report.print(d)
	}
	return succeeded
}
