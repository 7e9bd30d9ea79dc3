package translate

import (
	"io"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/translate/internal/verified"
)

// A Translation converts one format to another. It does not change once made, and may run on several goroutines at once.
type Translation struct {
	name, description string
	dialects          []*ir.Dialect
	flags             []AnyFlag
	splitMarker       string
	extension         string
	verified          bool
	advice            func(opName string) string
	// flaw is a mistake in the definition, which Registry.Add and Run report.
	flaw error

	// A to-IR translation has read, a from-IR one has write and perhaps read, and a file-to-file one has convert.
	read    ParseFunc
	write   func(*ir.Operation, io.Writer, *Options) error
	convert func(*ir.Context, *ir.Source, io.Writer, *Options) error
}

// A ParseFunc reads a source into IR. The result need not be verified.
type ParseFunc func(ctx *ir.Context, src *ir.Source, o *Options) (*ir.Operation, error)

// FromIR returns a translation that reads MLIR, verifies it and hands its root to write.
//
// If V is a typed view, the root must be an operation of that kind, or a builtin.module that holds exactly one, which then
// takes its place.
func FromIR[V Root](name, description string, write func(root V, w io.Writer, o *Options) error, traits ...Trait) *Translation {
	t := newTranslation(name, description, traits)
	var opName string
	opName, t.flaw = rootName[V]()
	t.write = func(op *ir.Operation, w io.Writer, o *Options) error {
		root, err := findRoot(op, opName)
		if err != nil {
			return err
		}
		return write(viewOf[V](root), w, o)
	}
	return t
}

// ToIR returns a translation that verifies the result of read and prints it as MLIR.
//
// If V is a typed view, the result must be an operation of that kind.
func ToIR[V Root](name, description string, read func(ctx *ir.Context, src *ir.Source, o *Options) (V, error), traits ...Trait) *Translation {
	t := newTranslation(name, description, traits)
	var opName string
	if opName, t.flaw = rootName[V](); t.read != nil {
		t.flaw = errNeedlessParser
	}
	_, t.verified = any(*new(V)).(verified.Root)
	t.read = func(ctx *ir.Context, src *ir.Source, o *Options) (*ir.Operation, error) {
		view, err := read(ctx, src, o)
		if err != nil {
			return nil, err
		}
		op := operationOf(view)
		if op != nil && opName != "" && op.Name() != opName {
			return nil, wrongRoot(op, opName)
		}
		return op, nil
	}
	return t
}

// FileToFile returns a translation from bytes to bytes. It gets a context with its dialects, in case it goes through IR.
func FileToFile(name, description string, convert func(ctx *ir.Context, src *ir.Source, w io.Writer, o *Options) error, traits ...Trait) *Translation {
	t := newTranslation(name, description, traits)
	if t.convert = convert; t.read != nil {
		t.flaw = errNeedlessParser
	}
	return t
}

func newTranslation(name, description string, traits []Trait) *Translation {
	t := &Translation{name: name, description: description}
	for _, trait := range traits {
		trait.apply(t)
	}
	return t
}

// With returns a copy of t that has more traits.
func (t *Translation) With(traits ...Trait) *Translation {
	c := *t
	c.dialects, c.flags = slices.Clip(c.dialects), slices.Clip(c.flags)
	for _, trait := range traits {
		trait.apply(&c)
	}
	if c.write == nil && slices.ContainsFunc(traits, Trait.isParser) {
		c.flaw = errNeedlessParser
	}
	return &c
}

// Name returns the name, which is also the translation's flag.
func (t *Translation) Name() string { return t.name }

// Description returns the translation's line of help.
func (t *Translation) Description() string { return t.description }

// Flags returns the flags given by [WithFlags].
func (t *Translation) Flags() []AnyFlag { return slices.Clone(t.flags) }

// SplitMarker returns the marker given by [WithSplitMarker], or "".
func (t *Translation) SplitMarker() string { return t.splitMarker }

// Extension returns the ending of the names of the files that the translation writes. Without [WithExtension], it is ".mlir"
// for a to-IR translation and ".out" for any other.
func (t *Translation) Extension() string {
	switch {
	case t.extension != "":
		return t.extension
	case t.makesIR():
		return ".mlir"
	}
	return ".out"
}

// A Trait is an optional part of a translation's definition.
type Trait struct{ apply func(*Translation) }

func (trait Trait) isParser() bool {
	var t Translation
	trait.apply(&t)
	return t.read != nil
}

// WithDialects names dialects that the translation reads or makes. Each is loaded only if the input uses it.
func WithDialects(dialects ...*ir.Dialect) Trait {
	return Trait{func(t *Translation) { t.dialects = append(t.dialects, dialects...) }}
}

// WithFlags names flags that the translation reads from its [Options]. Translations may share a flag.
func WithFlags(flags ...AnyFlag) Trait {
	return Trait{func(t *Translation) { t.flags = append(t.flags, flags...) }}
}

// WithParser makes a from-IR translation read its input with parse instead of as MLIR.
func WithParser(parse ParseFunc) Trait {
	return Trait{func(t *Translation) { t.read = parse }}
}

// WithAdvice says what to do about an operation of a dialect that the translation does not name. Unless it is
// empty, the advice is a note of the parser's error.
func WithAdvice(advice func(opName string) string) Trait {
	return Trait{func(t *Translation) { t.advice = advice }}
}

// WithExtension sets the ending, such as ".ll", of the names of the files that the translation writes.
func WithExtension(extension string) Trait {
	return Trait{func(t *Translation) { t.extension = extension }}
}

// WithSplitMarker sets the line that by default separates the outputs of a split input. Without it, that line is blank.
func WithSplitMarker(marker string) Trait {
	return Trait{func(t *Translation) { t.splitMarker = marker }}
}
