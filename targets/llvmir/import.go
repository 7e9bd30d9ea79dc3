package llvmir

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/dlti"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// ImportOptions steer an import. The zero value gives the defaults.
type ImportOptions struct {
	// Threads limits the goroutines at work. Zero means one for each processor.
	Threads int
	// Source is what the module was read from, if anything. It gives diagnostics their positions.
	Source *ir.Source
	// Hooks import the intrinsics of dialects other than llvm.
	Hooks []ImportHooks
	// PreferUnregisteredIntrinsics makes every call of an intrinsic an llvm.call_intrinsic.
	PreferUnregisteredIntrinsics bool
	// StructsAsLiterals drops the names of struct types.
	StructsAsLiterals bool
	// ExpensiveWarnings reports each thing that is dropped, where otherwise one warning counts them.
	ExpensiveWarnings bool
	// DropCompositeElements leaves out the members of composite types in debug information.
	DropCompositeElements bool
	// DebugRecordsToIntrinsics imports debug records as if they were calls of the llvm.dbg intrinsics, which keeps
	// those that precede the call of another intrinsic.
	DebugRecordsToIntrinsics bool
	// Lossless keeps, in attributes that [Export] restores, what the llvm dialect has no place for.
	Lossless bool
}

// Import translates a verified module to the llvm dialect. It only reads m, with which the result shares large constants.
// An error holds an [ir.Diagnostic], and warnings go to the context.
//
// After what belongs to the whole module, functions and variables are imported side by side, each goroutine with an
// [Importer] of its own. The result does not depend on the number of goroutines.
//
// A deferred body is read just before it is imported, so such a module can be imported only once. The only error is then
// [lir.ErrDeferred].
func Import(ctx *ir.Context, m *lir.Module, opts ImportOptions) (builtin.ModuleOp, error) {
	ctx.Register(builtin.Dialect, llvm.Dialect, dlti.Dialect)
	state := &importState{ctx: ctx, dialect: ctx.Dialect(llvm.Dialect.Name), module: m, options: opts}
	im := state.newImporter()
	err := im.importModule()
	if m.NewBodyReader != nil && (err != nil || state.abandoned.Load()) {
		return builtin.ModuleOp{}, lir.ErrDeferred
	}
	for _, warning := range im.warnings {
		ctx.Report(warning)
	}
	if err != nil {
		return builtin.ModuleOp{}, err
	}
	return builtin.ModuleOp{Operation: state.root}, nil
}

// SuitsDeferredBodies reports whether [Import] is likely to need only a few bodies of m at a time. It is meant for the option
// DeferBodies of the readers, and looks only at the names of globals and of metadata.
func SuitsDeferredBodies(m *lir.Module) bool {
	return m.LookupNamedMetadata("llvm.dbg.cu") == nil && m.Lookup("llvm.experimental.noalias.scope.decl") == nil
}

// hasAllBodies must be asked before a walk through the bodies. If they are deferred, it abandons the import.
func (s *importState) hasAllBodies() bool {
	if s.module.NewBodyReader != nil {
		s.abandoned.Store(true)
	}
	return s.module.NewBodyReader == nil
}

// importState is what the importers of one module share. While globals are imported it is read-only, but for
// the parts that have a lock.
type importState struct {
	ctx     *ir.Context
	dialect *ir.DialectInfo // llvm
	module  *lir.Module
	options ImportOptions
	root    *ir.Operation
	// abandoned is set once deferred bodies turn out not to do.
	abandoned atomic.Bool

	moduleLoc ir.Location
	nameless  map[*lir.Global]string             // the names that globals without one are given
	symbols   []atomic.Pointer[ir.SymbolRefAttr] // by the ID of a global's address, from its first use
	comdats   map[*lir.Comdat]*ir.SymbolRefAttr

	structsOnce sync.Once
	structNames map[*lir.Type]string // the names that identified structs without one are given

	attrs attrImport
	debug debugImport
}

// An Importer imports on one goroutine. It is valid only during the call of the hook that gets it.
//
// Its methods that convert types and values return no error. They record the first, which ends the import once the
// instruction or global at hand is done, and return a stand-in.
type Importer struct {
	*importState
	builder *ir.Builder
	state   ir.OpState // of the operation for the instruction or global at hand

	readBodies  lir.BodyReader
	waiting     []*lir.Function  // scratch space for readBodies
	global      *lir.Global      // at hand, or nil
	function    *lir.Function    // whose body is at hand, or nil
	instruction *lir.Instruction // at hand, or nil

	locals       []*ir.Value // by the index of an argument or instruction
	flow         flow
	constants    constantPool
	blockNumbers ptrmap.Map[lir.Block, uint64]

	types     []ir.Type // by the ID of a type
	typeAttrs idCache[ir.TypeAttr]
	enums     [1 << enumMemoBits]enumMemo
	memos     memoTable[propertiesMemo]
	callees   memoTable[calleeMemo]
	calls     memoTable[*callMemo] // by all but the callee's name
	lost      []loss               // by the global at hand
	depth     int                  // of the type or constant being converted

	// bytes is scratch space for one attribute.
	bytes []byte

	err      error
	warnings []*ir.Diagnostic

	attrCache  attrImportCache
	debugCache debugImportCache
}

func (s *importState) newImporter() *Importer {
	return &Importer{
		importState: s, builder: ir.NewBuilder(s.ctx), constants: constantPool{builder: ir.NewBuilder(s.ctx)},
		debugCache: debugImportCache{arena: ir.NewArena(s.ctx)},
	}
}

// Context returns the context of the result.
func (im *Importer) Context() *ir.Context { return im.ctx }

// Builder returns the builder, which stands where the instruction at hand belongs.
func (im *Importer) Builder() *ir.Builder { return im.builder }

// info returns the description of an operation of the llvm dialect.
func (s *importState) info(kind llvm.Kind) *ir.OpInfo { return s.dialect.OpAt(int(kind)) }

// position returns where the instruction or global at hand stands in the input.
func (im *Importer) position() ir.Location {
	var offset uint32
	if im.instruction != nil {
		offset = im.instruction.Pos
	}
	if offset == 0 && im.global != nil {
		offset = im.global.Pos
	}
	if im.options.Source == nil || offset == 0 {
		return im.inputLoc()
	}
	return im.options.Source.Loc(int(offset))
}

// inputLoc stands for the input as a whole. The module's own location names the file that it was compiled from.
func (s *importState) inputLoc() ir.Location {
	if s.options.Source == nil {
		return s.moduleLoc
	}
	return s.ctx.FileLoc(s.options.Source.Name(), 0, 0).Loc()
}

// diagnose returns a diagnostic about the instruction or global at hand, which it names where no line shows it.
func (im *Importer) diagnose(severity ir.Severity, message string) *ir.Diagnostic {
	d := &ir.Diagnostic{Severity: severity, Loc: im.position(), Message: message}
	if source, _ := d.Loc.Source(); source == nil && im.global != nil {
		d.Message += " (in " + im.symbol(im.global).String() + ")"
	}
	return d
}

// fail records err as the outcome of the import, unless it is nil or there is one. An error without a location is put at
// the instruction or global at hand.
func (im *Importer) fail(err error) {
	if err == nil || im.err != nil {
		return
	}
	if _, located := errors.AsType[*ir.Diagnostic](err); !located {
		err = im.diagnose(ir.Error, err.Error())
	}
	im.err = err
}

// warnf records a warning about the instruction or global at hand, or else the module.
func (im *Importer) warnf(format string, args ...any) {
	im.warnings = append(im.warnings, im.diagnose(ir.Warning, fmt.Sprintf(format, args...)))
}
