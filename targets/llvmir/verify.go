package llvmir

import (
	"errors"

	"github.com/goir-dev/goir/internal/llvmverify"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// noteOrigin records op as the origin of the instructions that were made since the last call.
func (e *Exporter) noteOrigin(op *ir.Operation) {
	if block := e.builder.Block(); block != nil {
		for len(e.origins) < block.Parent().NumLocals() {
			e.origins = append(e.origins, op)
		}
	}
}

// verifyModule refuses what LLVM's verifier would, at the operation that it came from.
func (e *Exporter) verifyModule() error {
	err := llvmverify.Module(e.module, llvmverify.Options{
		Threads: e.options.Threads, AssumeDominance: true, TypeName: lltext.TypeString,
	})
	fault, ok := errors.AsType[*llvmverify.Error](err)
	if !ok {
		return err
	}
	if op := e.originOf(fault); op != nil {
		return op.Errorf("gives invalid LLVM IR: %s", fault.Message)
	}
	return ir.Errorf(e.root.Loc(), "the module gives invalid LLVM IR: %v", fault)
}

// originOf returns the operation at fault, or nil.
func (e *Exporter) originOf(fault *llvmverify.Error) *ir.Operation {
	if fault.Global == nil {
		return nil
	}
	for _, f := range e.functions {
		if in := fault.Instruction; &f.exported.Global == fault.Global && in != nil && in.Index() < len(f.origins) {
			return f.origins[in.Index()]
		}
	}
	for _, t := range e.top {
		if t.global == fault.Global {
			return t.op
		}
	}
	return nil
}
