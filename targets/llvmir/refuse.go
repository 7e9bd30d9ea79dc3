package llvmir

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
)

// loweringPasses names the mlir-opt pass that takes a dialect towards the llvm dialect.
var loweringPasses = map[string]string{
	"affine":  "lower-affine",
	"arith":   "convert-arith-to-llvm",
	"cf":      "convert-cf-to-llvm",
	"complex": "convert-complex-to-llvm",
	"func":    "convert-func-to-llvm",
	"index":   "convert-index-to-llvm",
	"linalg":  "convert-linalg-to-loops",
	"math":    "convert-math-to-llvm",
	"memref":  "finalize-memref-to-llvm",
	"scf":     "convert-scf-to-cf",
	"spirv":   "convert-spirv-to-llvm",
	"tensor":  "one-shot-bufferize",
	"ub":      "convert-ub-to-llvm",
	"vector":  "convert-vector-to-llvm",
}

// refuse returns the error for an operation that nothing exports. Scripts match the first line of each message.
func refuse(op *ir.Operation) error {
	if op.Name() == (builtin.UnrealizedConversionCastOp{}).OpName() {
		return op.PlainErrorf("LLVM Translation failed for operation: %s", op.Name()).
			Notef(op.Loc(), "finish the lowering, then remove the casts with --reconcile-unrealized-casts")
	}
	err := op.PlainErrorf("cannot be converted to LLVM IR: missing `LLVMTranslationDialectInterface` registration for "+
		"dialect for op: %s", op.Name())
	if pass, ok := loweringPasses[op.Info().DialectName()]; ok {
		err = err.Notef(op.Loc(), "lower it first, with --%s", pass)
	}
	return err
}

// skipNestedModule warns that a module inside the root is left out, unless it is empty.
func skipNestedModule(op *ir.Operation) {
	for inner := range op.PreOrder() {
		if inner.Name() != op.Name() {
			op.Context().Report(ir.Warningf(op.Loc(), "this nested module is left out of the LLVM IR").
				Notef(inner.Loc(), "it holds this '%s'; translate the module on its own", inner.Name()))
			return
		}
	}
}
