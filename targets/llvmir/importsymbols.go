package llvmir

import (
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

const (
	comdatTableName = "__llvm_global_comdat"
	namelessPrefix  = "mlir.llvm.nameless_global_"
)

// An importedGlobal is a global with the outcome of its import.
type importedGlobal struct {
	global   *lir.Global
	op       *ir.Operation
	value    *lir.Constant // for its initializer region, or nil
	err      error
	warnings []*ir.Diagnostic
}

func (im *Importer) importModule() error {
	m := im.module
	im.moduleLoc = im.ctx.FileLoc(m.SourceFilename, 0, 0).Loc()
	im.state.Reset(im.ctx.OpInfo(builtin.ModuleOp{}.OpName()), im.moduleLoc)
	im.root = im.builder.Create(&im.state)
	body := im.builder.AppendBlock(im.root.Region(0), im.moduleLoc)
	im.nameGlobals()
	im.fail(im.prepareDebugImport())
	if im.err == nil {
		im.fail(im.importModuleInfo())
	}
	if im.err != nil {
		return im.err
	}
	info := body.First() // linker options and module flags, which stand between the variables and the functions
	im.builder.AtStart(body)
	im.importComdats()

	globals := im.listGlobals()
	workers := im.importGlobals(globals)
	for _, g := range globals {
		if im.warnings = append(im.warnings, g.warnings...); g.err != nil {
			return g.err
		}
		if g.global.AsFunction() != nil {
			body.Append(g.op)
		} else {
			body.Insert(g.op, info)
		}
	}
	im.builder.AtEnd(body)
	im.fail(im.finishModuleInfo(workers))
	return im.err
}

// listGlobals returns the globals that become operations, in the order that mlir-translate gives them.
func (im *Importer) listGlobals() []importedGlobal {
	m := im.module
	globals := make([]importedGlobal, 0, len(m.Variables)+len(m.Aliases)+len(m.IFuncs)+len(m.Functions))
	for _, v := range m.Variables {
		globals = append(globals, importedGlobal{global: &v.Global})
	}
	for _, a := range m.Aliases {
		globals = append(globals, importedGlobal{global: &a.Global})
	}
	for _, a := range slices.Backward(m.IFuncs) {
		globals = append(globals, importedGlobal{global: &a.Global})
	}
	for _, f := range m.Functions {
		if im.keepsDeclaration(f) {
			globals = append(globals, importedGlobal{global: &f.Global})
		}
	}
	return globals
}

// importGlobals imports globals side by side, and returns the importers that took part, im among them.
func (im *Importer) importGlobals(globals []importedGlobal) []*Importer {
	const longestRun, runsPerWorker = 64, 64
	workers := make([]*Importer, parallel.Workers(len(globals), im.options.Threads))
	workers[0] = im
	warnings, size := im.warnings, min(longestRun, 1+len(globals)/(runsPerWorker*len(workers)))
	parallel.For((len(globals)+size-1)/size, len(workers), func(worker, i int) {
		if workers[worker] == nil {
			workers[worker] = im.newImporter()
		}
		workers[worker].importRun(globals[i*size : min(len(globals), (i+1)*size)])
	})
	im.global, im.err, im.warnings = nil, nil, warnings
	return slices.DeleteFunc(workers, func(w *Importer) bool { return w == nil })
}

// importRun imports consecutive globals, as many at a time as have their bodies. It takes those through one step after
// the other, since the code of all steps does not fit in the cache.
func (im *Importer) importRun(run []importedGlobal) {
	for len(run) > 0 {
		ready := run[:im.fetchBodies(run)]
		if im.abandoned.Load() {
			run[0].err = lir.ErrDeferred
			return
		}
		for _, step := range [...]func(*importedGlobal){im.declareGlobal, im.defineGlobal} {
			for i := range ready {
				if g := &ready[i]; g.err == nil {
					im.global, im.err, im.warnings, im.lost = g.global, nil, g.warnings, im.lost[:0]
					step(g)
					g.err, g.warnings = im.err, im.warnings
				}
			}
		}
		run = run[len(ready):]
	}
}

// fetchBodies reads some deferred bodies, with any attachments that they bring. It returns how many globals at the start
// of run lack nothing then.
func (im *Importer) fetchBodies(run []importedGlobal) int {
	waiting := im.waiting[:0]
	for i := range run {
		if f := run[i].global.AsFunction(); f != nil && f.Deferred {
			waiting = append(waiting, f)
		}
	}
	if im.waiting = waiting; len(waiting) == 0 || im.abandoned.Load() {
		return len(run)
	}
	if im.readBodies == nil {
		im.readBodies = im.module.NewBodyReader()
	}
	n := im.readBodies(waiting)
	if n == 0 {
		im.abandoned.Store(true)
	} else if n < len(waiting) {
		return slices.IndexFunc(run, func(g importedGlobal) bool { return g.global == &waiting[n].Global })
	}
	return len(run)
}

// declareGlobal makes an operation that is in no block, and has nothing in its region yet.
func (im *Importer) declareGlobal(g *importedGlobal) {
	im.builder.AtEnd(nil)
	switch f, v, a := g.global.AsFunction(), g.global.AsVariable(), g.global.AsAlias(); {
	case f != nil:
		g.op = im.declareFunction(f)
	case v != nil:
		g.op, g.value = im.importVariable(v)
	case a.IsIFunc():
		g.op = im.importIFunc(a)
	default:
		g.op, g.value = im.importAlias(a), a.Target
	}
}

func (im *Importer) defineGlobal(g *importedGlobal) {
	if g.value != nil {
		im.importInitializer(g.op, g.value)
	} else if f := g.global.AsFunction(); f != nil && f.HasBody() {
		im.importBody(g.op, f)
	}
}

func (im *Importer) importInitializer(op *ir.Operation, value *lir.Constant) {
	im.constants.reset(im.builder.AppendBlock(op.Region(0), op.Loc()))
	result := im.constant(value)
	im.state.Reset(im.info(llvm.KindReturn), op.Loc())
	im.state.Operands = append(im.state.Operands, result)
	im.builder.Create(&im.state)
}

// nameGlobals numbers the globals that have no name, in the order in which the variables and their values mention them.
func (s *importState) nameGlobals() {
	m, count := s.module, 0
	s.nameless = map[*lir.Global]string{}
	s.symbols = make([]atomic.Pointer[ir.SymbolRefAttr], m.Context().Counts().Constants)
	name := func(g *lir.Global) {
		for g.Name() == "" && s.nameless[g] == "" {
			if candidate := namelessPrefix + strconv.Itoa(count); m.Lookup(candidate) == nil {
				s.nameless[g] = candidate
			}
			count++
		}
	}
	if slices.ContainsFunc(m.Variables, func(v *lir.Variable) bool { return v.Name() == "" }) {
		seen := map[*lir.Constant]bool{}
		for _, v := range m.Variables {
			name(&v.Global)
			for work := []*lir.Constant{v.Init}; v.Init != nil && len(work) > 0; {
				k := work[len(work)-1]
				if work = work[:len(work)-1]; k.Global().AsVariable() != nil {
					name(k.Global())
				} else if len(k.Operands()) > 0 && !seen[k] {
					seen[k], work = true, append(work, k.Operands()...)
				}
			}
		}
	}
	for _, f := range m.Functions {
		name(&f.Global)
	}
	for _, a := range slices.Concat(m.Aliases, m.IFuncs) {
		name(&a.Global)
	}
}

// symbolName returns the name of the symbol that g becomes.
func (s *importState) symbolName(g *lir.Global) string {
	if g.Name() != "" {
		return g.Name()
	}
	return s.nameless[g]
}

// symbol returns a reference to a global.
func (im *Importer) symbol(g *lir.Global) *ir.SymbolRefAttr {
	ref := &im.symbols[g.Addr().ID()]
	if ref.Load() == nil {
		ref.Store(im.ctx.SymbolRef(im.symbolName(g)))
	}
	return ref.Load()
}

// importComdats makes one llvm.comdat for all that are in use, in the order of their first use.
func (im *Importer) importComdats() {
	im.comdats = map[*lir.Comdat]*ir.SymbolRefAttr{}
	var selectors *ir.Builder
	add := func(c *lir.Comdat) {
		if c == nil || im.comdats[c] != nil {
			return
		}
		s := &im.state
		if selectors == nil {
			s.Reset(im.info(llvm.KindComdat), im.moduleLoc)
			s.SetSlot(llvm.SlotComdatSymName, im.ctx.Str(comdatTableName))
			selectors = ir.NewBuilder(im.ctx)
			selectors.AppendBlock(im.builder.Create(s).Region(0), im.moduleLoc)
		}
		s.Reset(im.info(llvm.KindComdatSelector), im.moduleLoc)
		s.SetSlot(llvm.SlotComdatSelectorSymName, im.ctx.Str(c.Name))
		im.setEnum(s, llvm.SlotComdatSelectorComdat, uint64(c.Selection))
		selectors.Create(s)
		im.comdats[c] = im.ctx.SymbolRef(comdatTableName, c.Name)
	}
	for _, v := range im.module.Variables {
		add(v.Comdat)
	}
	for _, f := range im.module.Functions {
		add(f.Comdat)
	}
}
