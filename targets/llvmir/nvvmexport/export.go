// Package nvvmexport exports the nvvm dialect to LLVM IR. Add [Hooks] to [llvmir.ExportOptions] to use it.
//
// Most operations become a call of an llvm.nvvm intrinsic, whose name is put together from the operation's attributes.
package nvvmexport

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/targets/llvmir"
)

// Hooks returns the hooks that export the dialect's operations and its attributes of kernels.
func Hooks() llvmir.Hooks {
	return llvmir.Hooks{Dialect: "nvvm", Op: exportOp, Attr: exportAttr, ArgAttr: exportArgAttr, Concurrent: true}
}

func exportOp(e *llvmir.Exporter, op *ir.Operation) error {
	b := e.Builder()
	if b.Block() == nil {
		return op.Errorf("cannot be converted to LLVM IR outside a function")
	}
	x := &emitter{Exporter: e, op: op, b: b, ctx: b.Context()}
	kind := nvvm.KindOf(op)
	if !x.regularOp(kind) && !x.threadOp(kind) && !x.arithmeticOp(kind) && !x.memoryOp(kind) && !x.matrixOp(kind) {
		return op.PlainErrorf("LLVM Translation failed for operation: %s", op.Name())
	}
	return x.err
}

// regularOp exports an operation that the dialect's table describes in full, such as the reading of a special register.
func (x *emitter) regularOp(kind nvvm.Kind) bool {
	entry := kind.Intrinsic()
	if entry == nil || !entry.Regular {
		return false
	}
	if x.ok(x.ExportIntrinsic(x.op, entry)) && x.op.NumResults() > 0 {
		x.setResult(x.Value(x.op.Result(0)))
	}
	return true
}
