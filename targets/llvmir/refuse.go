package llvmir

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
)

// LoweringAdvice says which passes take the named operation towards the llvm dialect, or returns "".
func LoweringAdvice(opName string) string {
	dialect, _, _ := strings.Cut(opName, ".")
	for _, subject := range []string{opName, dialect} {
		for _, l := range lowerings {
			switch {
			case l.subject != subject:
			case slices.Contains(strings.Fields(loweredDialects), dialect):
				return "lower it first, with " + l.passes + ", or lower everything with --lower-to-llvm"
			default:
				return "lower it first, with mlir-opt's " + l.passes
			}
		}
	}
	return ""
}

// loweredDialects lists those that goir has passes for.
const loweredDialects = "affine arith bufferization cf complex func index linalg math memref scf tensor ub vector"

// lowerings holds dialects, and the operations that their dialect's pass leaves behind.
var lowerings = [...]struct{ subject, passes string }{
	{"affine", "--lower-affine"},
	{"amdgpu", "--convert-amdgpu-to-rocdl"},
	{"arith", "--convert-arith-to-llvm"},
	{"arith.ceildivsi", "--arith-expand"},
	{"arith.ceildivui", "--arith-expand"},
	{"arith.floordivsi", "--arith-expand"},
	{"arm_sme", "--convert-arm-sme-to-llvm"},
	{"async", "--async-to-async-runtime and --convert-async-to-llvm"},
	{"bufferization", "--one-shot-bufferize and --convert-bufferization-to-memref"},
	{"cf", "--convert-cf-to-llvm"},
	{"complex", "--convert-complex-to-standard and --convert-complex-to-llvm"},
	{"func", "--convert-func-to-llvm"},
	{"gpu", "--convert-gpu-to-nvvm or --convert-gpu-to-rocdl in device code, or --gpu-to-llvm in host code"},
	{"index", "--convert-index-to-llvm"},
	{"linalg", "--convert-linalg-to-loops"},
	{"math", "--convert-math-to-llvm or --convert-math-to-libm"},
	{"math.ipowi", "--convert-math-to-funcs"},
	{"memref", "--finalize-memref-to-llvm"},
	{"memref.collapse_shape", "--expand-strided-metadata"},
	{"memref.expand_shape", "--expand-strided-metadata"},
	{"memref.realloc", "--expand-realloc"},
	{"memref.subview", "--expand-strided-metadata"},
	{"nvgpu", "--convert-nvgpu-to-nvvm"},
	{"scf", "--convert-scf-to-cf"},
	{"shape", "--convert-shape-to-std"},
	{"sparse_tensor", "--sparsifier"},
	{"spirv", "--convert-spirv-to-llvm"},
	{"tensor", "--one-shot-bufferize"},
	{"tosa", "--tosa-to-linalg-pipeline"},
	{"ub", "--convert-ub-to-llvm"},
	{"vector", "--convert-vector-to-llvm"},
	{"vector.transfer_read", "--convert-vector-to-scf and --convert-vector-to-llvm"},
	{"vector.transfer_write", "--convert-vector-to-scf and --convert-vector-to-llvm"},
}

// refuse returns the error for an operation that nothing exports. Scripts match the first line of each message.
func refuse(op *ir.Operation) error {
	if op.Name() == (builtin.UnrealizedConversionCastOp{}).OpName() {
		err := op.PlainErrorf("LLVM Translation failed for operation: %s", op.Name()).
			Notef(op.Loc(), "finish the lowering, then remove the casts with --reconcile-unrealized-casts; --lower-to-llvm does both")
		if user := unloweredUser(op); user != nil {
			err = err.Notef(user.Loc(), "the cast is for this '%s', which has not been lowered", user.Name())
		}
		return err
	}
	err := op.PlainErrorf("cannot be converted to LLVM IR: missing `LLVMTranslationDialectInterface` registration for "+
		"dialect for op: %s", op.Name())
	if advice := LoweringAdvice(op.Name()); advice != "" {
		err = err.Notef(op.Loc(), "%s", advice)
	}
	return err
}

// unloweredUser returns an operation of a higher dialect that uses a result of cast, or nil.
func unloweredUser(cast *ir.Operation) *ir.Operation {
	for _, result := range cast.Results().All() {
		for use := range result.Uses() {
			if LoweringAdvice(use.Owner().Name()) != "" {
				return use.Owner()
			}
		}
	}
	return nil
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
