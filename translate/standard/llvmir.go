package standard

import (
	"io"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/nvvmexport"
	"github.com/goir-dev/goir/targets/llvmir/rocdlexport"
	"github.com/goir-dev/goir/translate"
)

func llvmTranslations() []*translate.Translation {
	return []*translate.Translation{
		translate.FromIR("mlir-to-llvmir", "write a module of the llvm dialect as LLVM IR", writeLLVMIR, allDialects(),
			translate.WithAdvice(llvmir.LoweringAdvice)),
	}
}

// writeLLVMIR takes any root, so that it can refuse a wrong one in the words that scripts match.
func writeLLVMIR(root *ir.Operation, w io.Writer, o *translate.Options) error {
	module := builtin.ModuleOp{Operation: root}
	if root.Name() != module.OpName() {
		return root.Errorf("can not be translated to an LLVMIR module")
	}
	return llvmir.WriteText(w, module, llvmir.ExportOptions{Threads: o.Threads, Hooks: targetHooks()})
}

// targetHooks returns the hooks of the dialects that belong to one of LLVM's targets.
func targetHooks() []llvmir.Hooks { return []llvmir.Hooks{nvvmexport.Hooks(), rocdlexport.Hooks()} }
