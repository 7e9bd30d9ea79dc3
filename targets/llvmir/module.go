package llvmir

import (
	"slices"
	"sync"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A topLevel is an operation at the top of the module. It repeats what most steps ask, so that they pass over it
// without loading the operation.
type topLevel struct {
	op             *ir.Operation
	global         *lir.Global // once it is declared, if it is one
	kind           llvm.Kind
	hasDiscardable bool
	isDescribed    bool // it is a variable with debug information; set once it is declared
}

func (s *moduleState) listTopLevel() {
	numFunctions := 0
	for op := range s.root.Region(0).Ops() {
		kind := llvm.KindOf(op)
		if len(s.top) == cap(s.top) {
			s.top = slices.Grow(s.top, len(s.top))
		}
		if s.top = append(s.top, topLevel{op: op, kind: kind, hasDiscardable: op.Discardable() != nil}); kind == llvm.KindFunc {
			numFunctions++
		}
	}
	s.module.Grow(len(s.top))
	s.functions = make([]*function, 0, numFunctions)
	s.functionsByName = sync.OnceValue(func() map[string]*function {
		byName := make(map[string]*function, len(s.functions))
		for _, f := range s.functions {
			byName[f.op.SymName()] = f
		}
		return byName
	})
}

// exportModule goes over the module's operations several times, since any may refer to a later one. The order of the
// steps decides that of the output.
func (e *Exporter) exportModule() error {
	steps := []func() error{
		e.exportTarget,
		func() error { return e.applyAttrs(e.root, nil) },
		e.eachOp(e.declareComdats),
		e.startGlobals,
		e.exportSubprograms,
		e.exportDebugVariables,
		e.defineGlobals,
		e.exportStructors,
		e.eachOp(e.applyVariableAttrs),
		e.exportModuleMetadata,
		e.eachOp(e.exportTopLevel),
		e.restoreModule,
		e.exportBodies,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	if e.needsDefaultFlags() {
		e.addDefaultFlags()
	}
	return e.verifyModule()
}

// eachOp returns a step that visits the operations at the top of the module.
func (e *Exporter) eachOp(visit func(*topLevel) error) func() error {
	return func() error {
		for i := range e.top {
			if err := visit(&e.top[i]); err != nil {
				return locate(e.top[i].op, err)
			}
		}
		return nil
	}
}

// declare adds the global that t stands for, if any, with all that does not refer to another.
func (e *Exporter) declare(t *topLevel) (err error) {
	switch t.kind {
	case llvm.KindFunc:
		t.global, err = e.declareFunction(llvm.FuncOp{Operation: t.op})
	case llvm.KindGlobal:
		t.global, err = e.declareVariable(llvm.GlobalOp{Operation: t.op})
		t.isDescribed = len(debugExpressions(t)) > 0
	case llvm.KindAlias:
		t.global, err = e.declareAlias(llvm.AliasOp{Operation: t.op})
	case llvm.KindIFunc:
		t.global, err = e.declareIFunc(llvm.IFuncOp{Operation: t.op})
	}
	return err
}

func (e *Exporter) applyVariableAttrs(t *topLevel) error {
	if t.hasDiscardable && t.global != nil && t.kind != llvm.KindFunc {
		return e.applyAttrs(t.op, nil)
	}
	return nil
}

func (e *Exporter) applyFunctionAttrs(t *topLevel) error {
	if t.hasDiscardable && t.kind == llvm.KindFunc {
		return e.applyAttrs(t.op, nil)
	}
	return nil
}

// exportTopLevel exports what the other steps leave.
func (e *Exporter) exportTopLevel(t *topLevel) error {
	op := t.op
	switch t.kind {
	case llvm.KindFunc, llvm.KindGlobal, llvm.KindAlias, llvm.KindIFunc, llvm.KindComdat,
		llvm.KindGlobalCtors, llvm.KindGlobalDtors:
		return nil
	case llvm.KindModuleFlags:
		return e.exportModuleFlags(llvm.ModuleFlagsOp{Operation: op})
	case llvm.KindLinkerOptions:
		return e.exportLinkerOptions(llvm.LinkerOptionsOp{Operation: op})
	}
	if op.Name() == (builtin.ModuleOp{}).OpName() {
		skipNestedModule(op)
		return nil
	}
	return e.exportConstantOp(op)
}
