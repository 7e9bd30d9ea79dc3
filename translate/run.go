package translate

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/bytecode"
	"github.com/goir-dev/goir/ir/dialect/builtin"
)

// Run translates src and writes the result to w. A nil o gives the defaults.
//
// Several translations run from left to right, each reading what the one before wrote. Where a to-IR translation comes just
// before a from-IR one, the IR is handed on as it is, without being printed and parsed.
//
// [ir.Diagnostics] takes the error apart. After an error, w may have received a part of the output.
func Run(w io.Writer, src *ir.Source, o *Options, chain ...*Translation) error {
	if err := checkChain(chain); err != nil {
		return err
	}
	var options Options
	if o != nil {
		options = *o
	}
	if (options.Root != "" || options.Transform != nil) && !slices.ContainsFunc(chain, (*Translation).hasRoot) {
		return fmt.Errorf("translation '%s' goes from bytes to bytes: it has no root to pick or to run passes on", chain[0].name)
	}
	for {
		length := 1
		if len(chain) > 1 && chain[0].makesIR() && chain[1].write != nil {
			length = 2
		}
		first, last := chain[0], chain[length-1]
		if chain = chain[length:]; len(chain) == 0 {
			return runStage(w, src, options, first, last)
		}
		var between bytes.Buffer
		if err := runStage(&between, src, options, first, last); err != nil {
			return err
		}
		if first.hasRoot() {
			options.Root, options.Transform = "", nil
		}
		src = ir.NewSource("<output of --"+last.name+">", between.Bytes())
	}
}

func checkChain(chain []*Translation) error {
	if len(chain) == 0 {
		return errors.New("no translation to run")
	}
	for i, t := range chain {
		if t == nil {
			return fmt.Errorf("translation %d of %d is nil", i+1, len(chain))
		}
		if t.flaw != nil {
			return fmt.Errorf("cannot run translation %q: %w", t.name, t.flaw)
		}
	}
	return nil
}

func (t *Translation) makesIR() bool { return t.write == nil && t.convert == nil }

func (t *Translation) hasRoot() bool { return t.convert == nil }

// runStage goes from bytes to bytes in one context: first reads and last writes. They are often the same translation.
func runStage(w io.Writer, src *ir.Source, o Options, first, last *Translation) error {
	if size := uint64(len(src.Data())); size > ir.MaxSourceSize {
		return fileError(src, "the input has %d bytes; the limit is %d", size, uint64(ir.MaxSourceSize))
	}
	ctx := ir.NewContext(first.dialects...)
	ctx.Limits = o.Limits
	ctx.Register(last.dialects...)
	ctx.Register(builtin.Dialect)
	// Loading builtin gives String methods their text, which diagnostics need even where no MLIR is read.
	ctx.Dialect(builtin.Dialect.Name)
	ctx.AllowUnregistered, ctx.Threads, ctx.OnDiagnostic = o.AllowUnregistered, o.Threads, o.OnDiagnostic
	pick, transform := o.Root, o.Transform
	o.Root, o.Transform = "", nil // A translation may run others with its options.
	if !first.hasRoot() {
		return first.convert(ctx, src, w, &o)
	}
	if o.Parse.Advice == nil {
		o.Parse.Advice = last.advice
	}
	// Each further thread needs memory of its own, which costs more than it saves in reading and printing a small input.
	const smallInput = 8 << 10
	threads := ctx.Threads
	if threads == 0 && len(src.Data()) < smallInput {
		ctx.Threads = 1
	}
	stop := o.Timer.Start("Parser")
	root, err := first.readRoot(ctx, src, &o)
	src.Release(0, len(src.Data()))
	if stop(); err == nil && pick != "" {
		root, err = pickRoot(root, pick)
	}
	if transform != nil || last.write != nil {
		ctx.Threads = threads // The size of the input says nothing about their work.
	}
	if err == nil && transform != nil {
		err = transform(root, &o)
	}
	if err != nil {
		return err
	}
	defer o.Timer.Start("Output")()
	if last.write != nil {
		return last.write(root, w, &o)
	}
	return PrintMLIR(root, w, &o)
}

// PrintMLIR writes a valid root as [Options.Print] says. An isolated root is first taken out of its parent, if it has
// one, so that the text is a file of its own, with aliases and resources. Under [Options.EmitBytecode] it writes bytecode.
func PrintMLIR(root *ir.Operation, w io.Writer, o *Options) error {
	if o.EmitBytecode {
		options := o.Bytecode
		options.ExternalResources = slices.Concat(options.ExternalResources, o.Print.ExternalResources)
		return bytecode.Write(w, root, options)
	}
	options := o.Print
	if options.Verified = true; root.Has(ir.IsolatedFromAbove) {
		root.Remove()
	}
	err := asm.Print(w, root, options)
	if err == nil && root.Parent() != nil {
		_, err = io.WriteString(w, "\n")
	}
	return err
}

// readRoot returns the verified IR of src.
func (t *Translation) readRoot(ctx *ir.Context, src *ir.Source, o *Options) (*ir.Operation, error) {
	if t.read == nil {
		return readMLIR(ctx, src, o)
	}
	root, err := t.read(ctx, src, o)
	switch {
	case err != nil:
		return nil, err
	case root == nil:
		return nil, fileError(src, "translation '%s' read no operation and gave no reason", t.name)
	case t.verified:
		return root, nil
	}
	return root, ir.Verify(root)
}

func readMLIR(ctx *ir.Context, src *ir.Source, o *Options) (*ir.Operation, error) {
	parse := o.Parse
	parse.NoVerify = false
	if parse.ExternalResources == nil {
		// A translation that prints the IR again keeps them.
		o.Print.ExternalResources = slices.Clip(o.Print.ExternalResources)
		parse.ExternalResources = &o.Print.ExternalResources
	}
	if bytecode.Detect(src.Data()) {
		return bytecode.Read(ctx, src, parse)
	}
	return asm.Parse(ctx, src, parse)
}

// fileError returns an error about src as a whole.
func fileError(src *ir.Source, format string, args ...any) error {
	return ir.Errorf(ir.NewContext().FileLoc(src.Name(), 0, 0).Loc(), format, args...)
}
