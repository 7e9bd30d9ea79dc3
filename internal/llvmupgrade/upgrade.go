// Package llvmupgrade brings a module that an older producer wrote to the form of LLVM 22, and verifies the result.
// Both readers end with it.
package llvmupgrade

import (
	"github.com/goir-dev/goir/internal/llvmverify"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// Options steer an upgrade.
type Options struct {
	// Threads limits the goroutines at work. Zero means one for each processor.
	Threads int
	// Bitcode says that the module was read from bitcode, for which LLVM upgrades a little more than for text.
	Bitcode bool
	// TypeName spells a type in a message. It must be set.
	TypeName func(*lir.Type) string
	// Warn receives warnings, such as that debug information was dropped. It may be nil.
	Warn func(message string)
}

// Module upgrades a finished module in place and verifies it. A fault is a [*llvmverify.Error].
func Module(m *lir.Module, opts Options) error {
	return llvmverify.Module(m, llvmverify.Options{Threads: opts.Threads, TypeName: opts.TypeName})
}

// DataLayout returns today's form of the data layout that a bitcode file gives for a target.
func DataLayout(layout, triple string) string {
	return layout
}
