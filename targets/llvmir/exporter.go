// Package llvmir translates between a module of the llvm dialect and LLVM IR, as modelled by package lir. See [Export] and
// [Import].
//
// An export declares everything that has a name first, on one goroutine. Globals and function bodies are then exported
// side by side, each goroutine with an [Exporter] of its own. The result does not depend on the number of goroutines. The input
// is only read.
//
// Other dialects take part through [Hooks] and [ImportHooks].
package llvmir

import (
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

const moduleID = "LLVMDialectModule"

// ExportOptions steer an export. The zero value gives the defaults.
type ExportOptions struct {
	// Threads limits the goroutines at work. Zero means one for each processor.
	Threads int
	// Hooks export the dialects other than llvm.
	Hooks []Hooks
}

// Export translates a verified module. The result shares large constants with it, so its resources must not change while
// the result is in use. An error holds an [ir.Diagnostic].
func Export(module builtin.ModuleOp, opts ExportOptions) (*lir.Module, error) {
	ctx := lir.NewContext()
	state := &moduleState{
		root: module.Operation, ctx: ctx, module: lir.NewModule(ctx, moduleID), options: opts,
		limits:  &module.Operation.Context().Limits,
		comdats: map[string]*lir.Comdat{}, structs: map[*llvm.StructType]*lir.Type{},
	}
	state.debug = newDebugInfo(state.module, newNodeTable(), map[*ir.DistinctAttr]*lir.MDNode{})
	defer state.reportWarnings()
	state.listTopLevel()
	state.workers = make([]*Exporter, parallel.Workers(len(state.top), opts.Threads))
	state.workers[0] = state.newExporter()
	if err := state.workers[0].exportModule(); err != nil {
		return nil, locate(state.root, err)
	}
	return state.module, nil
}

// WriteText exports a verified module and writes it as the text of a .ll file. It writes nothing if the export fails.
func WriteText(w io.Writer, module builtin.ModuleOp, opts ExportOptions) error {
	exported, err := Export(module, opts)
	if err != nil {
		return err
	}
	return lltext.Write(w, exported, lltext.WriteOptions{Threads: opts.Threads})
}

// moduleState is what the exporters of one module share. While function bodies are exported it is read-only, but for
// the parts that have a lock.
type moduleState struct {
	root    *ir.Operation
	options ExportOptions
	limits  *ir.Limits
	ctx     *lir.Context
	module  *lir.Module
	top     []topLevel
	ahead   []definition // by the index in top
	workers []*Exporter  // the first does what is not shared; see share
	// globals holds the functions, variables, aliases and ifuncs by the IDs of their names in the input, without a type.
	globals         idCache[lir.Global]
	comdats         map[string]*lir.Comdat
	functions       []*function
	functionsByName func() map[string]*function // made on first use, after all are declared
	metadata        moduleMetadata
	debug           *debugInfo

	structsLock sync.Mutex
	structs     map[*llvm.StructType]*lir.Type // the identified ones
}

// An Exporter exports operations on one goroutine. It is valid only during the call of the hook that gets it.
type Exporter struct {
	*moduleState
	builder *lir.Builder
	values  valueTable
	graph   graph           // of the body at hand
	origins []*ir.Operation // likewise; see function.origins
	located *function       // the function at hand, if its instructions can have debug locations

	types      idCache[lir.Type]
	constants  idCache[lir.Constant]
	smallI32s  [32]*lir.Constant
	locations  idCache[lir.MDNode]
	chains     chainFolder[*lir.MDNode]
	lister     needLister
	fork       *debugInfo     // see debugFork
	arena      *lir.NodeArena // of locations
	intrinsics map[string]lir.Intrinsic
	cache      metadataCache
	depth      int              // of the type or constant being converted
	sizes      map[uint32]int64 // by ID; see measure

	// These are scratch space for one operation.
	operands, args []lir.Value
	overloads      []*lir.Type
	indices        []int32
}

func (s *moduleState) newExporter() *Exporter {
	return &Exporter{
		moduleState: s, builder: lir.NewBuilder(s.module), arena: s.ctx.NewNodeArena(),
		intrinsics: map[string]lir.Intrinsic{},
		cache:      metadataCache{behaviors: map[behavior]*lir.AttrSet{}, functions: map[string]*lir.AttrSet{}},
	}
}

// share calls do for each of n things at the top of the module, with the exporter of one of at most threads goroutines.
func (s *moduleState) share(n, threads int, do func(worker *Exporter, i int)) {
	parallel.For(n, min(parallel.Workers(n, threads), len(s.workers)), func(worker, i int) {
		if s.workers[worker] == nil {
			s.workers[worker] = s.newExporter()
		}
		do(s.workers[worker], i)
	})
}

// Builder returns the builder, which stands where the operation at hand belongs. Outside a function it has no block.
func (e *Exporter) Builder() *lir.Builder { return e.builder }

// Global returns what the function, variable, alias or ifunc with the given symbol name became, or nil.
func (e *Exporter) Global(name string) *lir.Global {
	return e.globals.get(e.root.Context().Str(name).ID())
}

func (e *Exporter) resolve(ref *ir.SymbolRefAttr) (*lir.Global, error) {
	if g := e.globals.get(ref.Path()[0].ID()); g != nil && ref.IsFlat() {
		return g, nil
	}
	return nil, fmt.Errorf("%v is not a function, variable, alias or ifunc of this module", ref)
}

// locate puts err at op, unless it is nil or has a location. The functions of this package return plain errors where
// they know no operation, and those that do know one pass them through here.
func locate(op *ir.Operation, err error) error {
	if err == nil {
		return nil
	}
	if _, located := errors.AsType[*ir.Diagnostic](err); located {
		return err
	}
	return op.PlainErrorf("%v", err)
}

// An idCache maps the IDs of types or attributes to what they became.
// It has pages, since the IDs that it holds may be few and large.
type idCache[T any] []*[idPageSize]*T

const idPageSize = 64

func (c idCache[T]) get(id uint32) *T {
	if page := int(id / idPageSize); page < len(c) && c[page] != nil {
		return c[page][id%idPageSize]
	}
	return nil
}

func (c *idCache[T]) set(id uint32, v *T) {
	page := int(id / idPageSize)
	if missing := page + 1 - len(*c); missing > 0 {
		*c = append(*c, make(idCache[T], missing)...)
	}
	if (*c)[page] == nil {
		(*c)[page] = new([idPageSize]*T)
	}
	(*c)[page][id%idPageSize] = v
}
