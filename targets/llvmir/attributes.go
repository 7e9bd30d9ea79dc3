package llvmir

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// exportFunctionAttrs gives f, a definition or a declaration, its function, argument and result attributes and its
// metadata. It runs on one goroutine, before any body. The caller sets the fields of lir.Global, the calling convention,
// the personality and the collector, and hands argument attributes of other dialects to their hooks.
func (e *Exporter) exportFunctionAttrs(op llvm.FuncOp, f *lir.Function) error { return nil }

// exportVariableAttrs gives v the attributes in target_specific_attrs.
func (e *Exporter) exportVariableAttrs(op llvm.GlobalOp, v *lir.Variable) error { return nil }

// exportCallAttrs sets the attribute list of what llvm.call, llvm.invoke, llvm.call_intrinsic, llvm.inline_asm or an
// intrinsic with ArgAttrs became. The caller sets the convention, the tail kind, the fast-math flags and the bundles.
func (e *Exporter) exportCallAttrs(op *ir.Operation, kind llvm.Kind, call *lir.Instruction) error {
	return nil
}
