// Package llvmupgrade brings a module that an older producer wrote to the form of LLVM 22, and verifies the result.
// Both readers end with it.
//
// The result is LLVM's, down to the order of the new declarations. A call of an old intrinsic that has no rule here is
// an error.
package llvmupgrade

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/goir-dev/goir/internal/llvmverify"
	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// Options steer an upgrade.
type Options struct {
	// Threads limits the goroutines at work. Zero means one for each processor.
	Threads int
	// Bitcode says that the module was read from bitcode, for which LLVM upgrades more than for text.
	Bitcode bool
	// TypeName spells a type in a message. It must be set.
	TypeName func(*lir.Type) string
	// Warn receives warnings, such as that debug information was dropped. It may be nil.
	Warn func(message string)
}

type upgrader struct {
	Options
	module *lir.Module
	ctx    *lir.Context
	// debugInBodies is set if any instruction may have debug information.
	debugInBodies  atomic.Bool
	allocationSite lir.MDKind
	// needsBodies is set if a deferred body depends on what the upgrade of its function has taken away.
	needsBodies atomic.Bool
}

// Module upgrades a finished module in place and verifies it. A fault is a [*llvmverify.Error].
//
// Deferred bodies, which [CanDefer] must have allowed, are upgraded and verified as they are read. After an error or a
// warning, such a module must be read again with its bodies.
func Module(m *lir.Module, opts Options) error {
	u := &upgrader{Options: opts, module: m, ctx: m.Context(), allocationSite: m.Context().MDKind("heapallocsite")}
	if u.Bitcode {
		u.structors()
		u.linkerOptions()
	}
	u.eachFunction(u.function)
	if u.needsBodies.Load() {
		return lir.ErrDeferred
	}
	if err := u.intrinsics(); err != nil {
		return err
	}
	if u.Bitcode {
		if err := u.arcRuntime(); err != nil {
			return err
		}
	}
	if version := intOrZero(m.Flag("Debug Info Version")); version != debugInfoVersion && u.stripDebugInfo() {
		u.warnf("ignoring debug info with an invalid version (%d)", version)
	}
	u.moduleFlags()
	u.nvvmAnnotations()
	u.sections()
	u.branchProtection()
	if read := m.NewBodyReader; read != nil {
		m.NewBodyReader = func() lir.BodyReader { return u.bodyReader(read()) }
	}
	return u.verify()
}

// CanDefer reports whether [Module] can do without the bodies of m, whose globals and named metadata are known. It
// cannot if calls are to be replaced.
func CanDefer(m *lir.Module) bool {
	u := &upgrader{module: m, ctx: m.Context()}
	return m.Lookup(arcUse) == nil && m.LookupNamedMetadata(arcMarkerName) == nil &&
		!slices.ContainsFunc(m.Functions, func(f *lir.Function) bool { return u.ruleFor(f) != nil })
}

// bodyReader upgrades and verifies what read gives. It refuses debug information, which is kept or dropped as a whole.
func (u *upgrader) bodyReader(read lir.BodyReader) lir.BodyReader {
	valid := llvmverify.Bodies(u.module, llvmverify.Options{TypeName: u.TypeName})
	return func(functions []*lir.Function) int {
		functions = functions[:read(functions)]
		for _, f := range functions {
			u.body(f, false)
		}
		for _, f := range functions {
			if u.debugInBodies.Load() || f.Metadata(lir.KindDbg) != nil || !valid(f) {
				return 0
			}
		}
		return len(functions)
	}
}

// verify checks the module. As in LLVM, faulty metadata that the program can do without is dropped, not refused.
func (u *upgrader) verify() error {
	for {
		err := llvmverify.Module(u.module, llvmverify.Options{Threads: u.Threads, TypeName: u.TypeName})
		switch fault, ok := errors.AsType[*llvmverify.Error](err); {
		case !ok:
			return err
		case fault.Topic == llvmverify.DebugInfo && u.stripDebugInfo():
			u.warnf("ignoring invalid debug info: %v", fault)
		case fault.Topic == llvmverify.TBAA && u.Bitcode && u.stripTBAA():
			u.warnf("ignoring invalid TBAA metadata: %v", fault)
		case fault.Topic == llvmverify.DebugInfo:
			// What is left hangs on other metadata, where it does no harm.
			return llvmverify.Module(u.module, llvmverify.Options{
				Threads: u.Threads, TypeName: u.TypeName, IgnoreDebugInfo: true,
			})
		default:
			return err
		}
	}
}

func (u *upgrader) warnf(format string, args ...any) {
	if u.Warn != nil {
		u.Warn(fmt.Sprintf(format, args...))
	}
}

// eachFunction visits the functions side by side.
func (u *upgrader) eachFunction(visit func(*lir.Function)) {
	functions := u.module.Functions
	parallel.For(len(functions), u.Threads, func(_, i int) { visit(functions[i]) })
}

// instructions yields those of a function, debug records included.
func instructions(f *lir.Function) func(yield func(*lir.Instruction) bool) {
	return func(yield func(*lir.Instruction) bool) {
		for _, block := range f.Blocks {
			for in := block.First(); in != nil; in = in.Next() {
				if !yield(in) {
					return
				}
			}
		}
	}
}

// intValue returns the low bits of a value or metadata, and whether it is an integer constant.
func intValue(v any) (uint64, bool) {
	if k, ok := v.(*lir.Constant); ok && k.Kind() == lir.ConstInt {
		return k.Int().Uint64(), true
	}
	return 0, false
}

func intOrZero(v any) uint64 {
	n, _ := intValue(v)
	return n
}

func (u *upgrader) int(width int, v int64) *lir.Constant { return u.ctx.Int64(u.ctx.IntType(width), v) }
