package llvmir

import (
	"slices"
	"strconv"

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

// A pendingRegion is a function body or an initializer that is still to be imported.
type pendingRegion struct {
	global *lir.Global
	op     *ir.Operation
	value  *lir.Constant // what an initializer returns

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

	var pending []pendingRegion
	each := func(g *lir.Global, declare func() (*ir.Operation, *lir.Constant)) {
		if im.err != nil {
			return
		}
		im.global = g
		if op, value := declare(); value != nil || g.AsFunction() != nil && len(g.AsFunction().Blocks) > 0 {
			pending = append(pending, pendingRegion{global: g, op: op, value: value})
		}
	}
	im.builder.AtStart(body)
	im.importComdats()
	for _, v := range m.Variables {
		each(&v.Global, func() (*ir.Operation, *lir.Constant) { return im.importVariable(v) })
	}
	for _, a := range m.Aliases {
		each(&a.Global, func() (*ir.Operation, *lir.Constant) { return im.importAlias(a), a.Target })
	}
	for _, a := range slices.Backward(m.IFuncs) { // as mlir-translate lists them
		each(&a.Global, func() (*ir.Operation, *lir.Constant) { return im.importIFunc(a), nil })
	}
	im.builder.AtEnd(body)
	for _, f := range m.Functions {
		if im.keepsDeclaration(f) {
			each(&f.Global, func() (*ir.Operation, *lir.Constant) { return im.declareFunction(f), nil })
		}
	}
	if im.err != nil {
		return im.err
	}
	return im.importRegions(pending)
}

// importRegions fills regions side by side, and reports the error of the first that fails.
func (im *Importer) importRegions(pending []pendingRegion) error {
	workers := make([]*Importer, parallel.Workers(len(pending), im.options.Threads))
	workers[0] = im
	warnings := im.warnings
	parallel.For(len(pending), im.options.Threads, func(worker, i int) {
		if workers[worker] == nil {
			workers[worker] = im.newImporter()
		}
		w, p := workers[worker], &pending[i]
		w.global, w.err, w.warnings = p.global, nil, nil
		if p.value != nil {
			w.importInitializer(p.op, p.value)
		} else {
			w.importBody(p.op, p.global.AsFunction())
		}
		p.err, p.warnings = w.err, w.warnings
	})
	im.global, im.warnings = nil, warnings
	for i := range pending {
		if im.warnings = append(im.warnings, pending[i].warnings...); pending[i].err != nil {
			return pending[i].err
		}
	}
	im.builder.AtEnd(im.root.Region(0).Entry())
	im.fail(im.finishModuleInfo(slices.DeleteFunc(workers, func(w *Importer) bool { return w == nil })))
	return im.err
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
	ref, ok := im.symbols.Get(g)
	if !ok {
		ref = im.ctx.SymbolRef(im.symbolName(g))
		im.symbols.Set(g, ref)
	}
	return ref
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
