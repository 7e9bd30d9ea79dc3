package llvmir

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// exportModule goes over the module's operations several times, since any may refer to a later one. The order of the
// steps decides that of the output.
func (e *Exporter) exportModule() error {
	steps := []func() error{
		e.exportTarget,
		func() error { return e.applyAttrs(e.root, nil) },
		e.eachOp(e.declareComdats),
		e.eachOp(e.declare),
		e.exportSubprograms,
		e.exportDebugVariables,
		e.eachOp(e.define),
		e.exportStructors,
		e.eachOp(e.applyVariableAttrs),
		e.exportModuleMetadata,
		e.eachOp(e.exportTopLevel),
		e.restoreModule,
		e.prepareDebugInfo,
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
func (e *Exporter) eachOp(visit func(*ir.Operation) error) func() error {
	return func() error {
		for op := range e.root.Region(0).Ops() {
			if err := visit(op); err != nil {
				return locate(op, err)
			}
		}
		return nil
	}
}

// declare adds the global that op stands for, if any, with all that does not refer to another.
func (e *Exporter) declare(op *ir.Operation) error {
	switch llvm.KindOf(op) {
	case llvm.KindFunc:
		return e.declareFunction(llvm.FuncOp{Operation: op})
	case llvm.KindGlobal:
		return e.declareVariable(llvm.GlobalOp{Operation: op})
	case llvm.KindAlias:
		return e.declareAlias(llvm.AliasOp{Operation: op})
	case llvm.KindIFunc:
		return e.declareIFunc(llvm.IFuncOp{Operation: op})
	}
	return nil
}

// define completes a global, short of a function's body.
func (e *Exporter) define(op *ir.Operation) error {
	switch llvm.KindOf(op) {
	case llvm.KindFunc:
		return e.defineFunction(llvm.FuncOp{Operation: op})
	case llvm.KindGlobal:
		return e.defineVariable(llvm.GlobalOp{Operation: op})
	case llvm.KindAlias:
		return e.defineAlias(llvm.AliasOp{Operation: op})
	case llvm.KindIFunc:
		return e.defineIFunc(llvm.IFuncOp{Operation: op})
	}
	return nil
}

func (e *Exporter) applyVariableAttrs(op *ir.Operation) error {
	if kind := llvm.KindOf(op); kind == llvm.KindGlobal || kind == llvm.KindAlias || kind == llvm.KindIFunc {
		return e.applyAttrs(op, nil)
	}
	return nil
}

// exportTopLevel exports what the other steps leave.
func (e *Exporter) exportTopLevel(op *ir.Operation) error {
	switch llvm.KindOf(op) {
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
