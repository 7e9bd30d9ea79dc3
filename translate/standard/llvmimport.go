package standard

import (
	"errors"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	bitcode "github.com/goir-dev/goir/targets/llvm-bitcode"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
	"github.com/goir-dev/goir/targets/llvmir/nvvmimport"
	"github.com/goir-dev/goir/translate"
)

var (
	preferUnregistered = &translate.Flag[bool]{
		Name:        "prefer-unregistered-intrinsics",
		Description: "import every call of an LLVM intrinsic as llvm.call_intrinsic",
	}
	structsAsLiterals = &translate.Flag[bool]{
		Name:        "import-structs-as-literals",
		Description: "import LLVM's struct types without their names",
	}
	expensiveWarnings = &translate.Flag[bool]{
		Name:        "emit-expensive-warnings",
		Description: "warn about each thing that the import of LLVM IR drops, instead of counting them",
	}
	dropCompositeElements = &translate.Flag[bool]{
		Name:        "drop-di-composite-type-elements",
		Description: "import the composite types of debug information without their members",
	}
	debugRecordsToIntrinsics = &translate.Flag[bool]{
		Name:        "convert-debug-rec-to-intrinsics",
		Description: "import debug records as if they were calls of the llvm.dbg intrinsics",
	}
)

func llvmImport(e Extension) *translate.Translation {
	return translate.ToIR("import-llvm", "read LLVM IR, as text or bitcode, as a module of the llvm dialect", e.importLLVM,
		allDialects(), translate.WithFlags(preferUnregistered, structsAsLiterals, expensiveWarnings,
			dropCompositeElements, debugRecordsToIntrinsics, lossless))
}

// importLLVM first tries to hold only a few bodies of LLVM IR at a time, which is enough for most modules.
func (e Extension) importLLVM(ctx *ir.Context, src *ir.Source, o *translate.Options) (builtin.ModuleOp, error) {
	root, err := e.readAndImport(ctx, src, o, llvmir.SuitsDeferredBodies)
	if errors.Is(err, lir.ErrDeferred) {
		return e.readAndImport(ctx, src, o, nil)
	}
	return root, err
}

func (e Extension) readAndImport(
	ctx *ir.Context, src *ir.Source, o *translate.Options, deferBodies func(*lir.Module) bool,
) (builtin.ModuleOp, error) {
	m, err := readLLVM(src, o, deferBodies)
	if err != nil {
		return builtin.ModuleOp{}, err
	}
	return llvmir.Import(ctx, m, llvmir.ImportOptions{
		Threads:                      o.Threads,
		Source:                       src,
		Hooks:                        append([]llvmir.ImportHooks{nvvmimport.Hooks()}, e.ImportHooks...),
		PreferUnregisteredIntrinsics: preferUnregistered.Get(o),
		StructsAsLiterals:            structsAsLiterals.Get(o),
		ExpensiveWarnings:            expensiveWarnings.Get(o),
		DropCompositeElements:        dropCompositeElements.Get(o),
		DebugRecordsToIntrinsics:     debugRecordsToIntrinsics.Get(o),
		Lossless:                     lossless.Get(o),
	})
}

// readLLVM tells bitcode from text by its content.
func readLLVM(src *ir.Source, o *translate.Options, deferBodies func(*lir.Module) bool) (*lir.Module, error) {
	if bitcode.Detect(src.Data()) {
		return bitcode.Read(src, bitcode.ReadOptions{
			Threads: o.Threads, Limits: o.Limits, OnDiagnostic: o.OnDiagnostic, DeferBodies: deferBodies,
		})
	}
	return lltext.Parse(src, lltext.ParseOptions{
		Threads: o.Threads, Limits: o.Limits, OnDiagnostic: o.OnDiagnostic, DeferBodies: deferBodies,
	})
}
