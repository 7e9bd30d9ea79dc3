package translate

import (
	"maps"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/bytecode"
	"github.com/goir-dev/goir/ir/pass"
)

// Options steer a run. The zero value gives the defaults, and a copy is independent of its original.
type Options struct {
	// Parse and Print say how MLIR text is read and written. A translation's input is verified whatever Parse says.
	Parse asm.ParseOptions
	Print asm.PrintOptions
	// EmitBytecode makes a translation that ends in MLIR write bytecode, as Bytecode says, in place of text.
	EmitBytecode bool
	Bytecode     bytecode.WriteOptions
	// AllowUnregistered admits operations, types and attributes of dialects that the translation does not name.
	AllowUnregistered bool
	// Threads limits the goroutines at work. Zero means one for each processor.
	Threads int
	// Limits bound what an input may ask for.
	Limits ir.Limits
	// OnDiagnostic, if not nil, receives warnings and remarks, possibly from several goroutines. Errors are returned instead.
	OnDiagnostic func(*ir.Diagnostic)
	// Root, if not empty, picks the operation to work on out of what was read: by its name, as in "spirv.module", or by its
	// symbol, as in "@main" or "@kernels::@main". A symbol may be at any depth, unless "::" comes first. Anything but one
	// match is an error.
	Root string
	// Transform, if not nil, changes the root between reading and writing, as a [pass.Manager] does. It must leave it valid.
	// In a chain of translations, Root and Transform apply once, where the input first becomes IR.
	Transform func(root *ir.Operation, o *Options) error
	// Timer, if not nil, is given the time of reading and writing.
	Timer *pass.Timer

	values map[AnyFlag]any
}

// A Flag is a typed option of some translations, which a command line offers under its name. It is a key: its value lives
// in an [Options].
type Flag[T bool | int | uint | string] struct {
	// Name has no leading dashes.
	Name string
	// Description is the flag's line of help.
	Description string
	// Default is the value until one is set.
	Default T
}

// AnyFlag is a pointer to a [Flag] of any type.
type AnyFlag interface{ flagName() string }

func (f *Flag[T]) flagName() string { return f.Name }

// Get returns the flag's value in o.
func (f *Flag[T]) Get(o *Options) T {
	if value, ok := o.values[f]; ok {
		return value.(T)
	}
	return f.Default
}

// Set changes the flag's value in o.
func (f *Flag[T]) Set(o *Options, value T) {
	// Copies of o share the old map.
	values := make(map[AnyFlag]any, len(o.values)+1)
	maps.Copy(values, o.values)
	values[f] = value
	o.values = values
}
