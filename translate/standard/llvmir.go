package standard

import (
	"io"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	bitcode "github.com/goir-dev/goir/targets/llvm-bitcode"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
	"github.com/goir-dev/goir/targets/llvmir/nvvmexport"
	"github.com/goir-dev/goir/targets/llvmir/rocdlexport"
	"github.com/goir-dev/goir/translate"
)

func llvmTranslations(e Extension) []*translate.Translation {
	return []*translate.Translation{
		translate.FromIR("mlir-to-llvmir", "write a module of the llvm dialect as LLVM IR", e.writeLLVMIR, allDialects(),
			translate.WithAdvice(llvmir.LoweringAdvice), translate.WithExtension(".ll")),
		translate.FromIR("mlir-to-llvm-bitcode", "write a module of the llvm dialect as LLVM bitcode", e.writeBitcode,
			allDialects(), translate.WithAdvice(llvmir.LoweringAdvice), translate.WithExtension(".bc")),
		llvmImport(e),
	}
}

func (e Extension) writeLLVMIR(root *ir.Operation, w io.Writer, o *translate.Options) error {
	exported, err := e.exportLLVM(root, o)
	if err != nil {
		return err
	}
	return lltext.Write(w, exported, lltext.WriteOptions{Threads: o.Threads})
}

func (e Extension) writeBitcode(root *ir.Operation, w io.Writer, o *translate.Options) error {
	exported, err := e.exportLLVM(root, o)
	if err != nil {
		return err
	}
	return bitcode.Write(w, exported, bitcode.WriteOptions{Threads: o.Threads})
}

// exportLLVM takes any root, so that it can refuse a wrong one in the words that scripts match.
func (e Extension) exportLLVM(root *ir.Operation, o *translate.Options) (*lir.Module, error) {
	module := builtin.ModuleOp{Operation: root}
	if root.Name() != module.OpName() {
		return nil, root.Errorf("can not be translated to an LLVMIR module")
	}
	return llvmir.Export(module, llvmir.ExportOptions{Threads: o.Threads, Hooks: append(targetHooks(), e.ExportHooks...)})
}

// targetHooks returns the hooks of the dialects that belong to one of LLVM's targets.
func targetHooks() []llvmir.Hooks { return []llvmir.Hooks{nvvmexport.Hooks(), rocdlexport.Hooks()} }
