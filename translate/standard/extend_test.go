package standard_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/transform"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/standard"
)

func TestExtensionImportsAndExports(t *testing.T) {
	chip := &ir.Dialect{Name: "chip", Ops: []ir.OpDef{{Name: "chip.idle", Format: "attr-dict"}}}
	importIdle := func(ctx *ir.Context, id lir.Intrinsic) llvmir.IntrinsicImporter {
		if id.String() != "llvm.sideeffect" {
			return nil
		}
		return func(im *llvmir.Importer, _ *lir.Instruction) (bool, error) {
			im.Begin(ctx.OpInfo("chip.idle"))
			im.Finish()
			return true, nil
		}
	}
	exportIdle := func(e *llvmir.Exporter, _ *ir.Operation) error {
		e.Builder().Fence(lir.Acquire)
		return nil
	}
	registry, err := standard.Extend(standard.Extension{
		Dialects:    []*ir.Dialect{chip},
		ImportHooks: []llvmir.ImportHooks{{Dialect: chip, Intrinsic: importIdle}},
		ExportHooks: []llvmir.Hooks{{Dialect: "chip", Op: exportIdle}},
	})
	require.NoError(t, err)

	var imported, exported strings.Builder
	source := ir.NewSource("in.ll", []byte(`declare void @llvm.sideeffect()
		define void @f() {
		  call void @llvm.sideeffect()
		  ret void
		}`))
	require.NoError(t, translate.Run(&imported, source, nil, registry.Lookup("import-llvm")))
	assert.Contains(t, imported.String(), "chip.idle\n")
	source = ir.NewSource("in.mlir", []byte(imported.String()))
	require.NoError(t, translate.Run(&exported, source, nil, registry.Lookup("mlir-to-llvmir")))
	assert.Contains(t, exported.String(), "fence acquire")

	assert.ErrorContains(t, translate.Run(io.Discard, source, nil, standard.Registry().Lookup("mlir-to-mlir")), "chip",
		"another registry is not extended")
}

func TestExtensionCannotTakeAName(t *testing.T) {
	_, err := standard.Extend(standard.Extension{Translations: []*translate.Translation{standard.Registry().Lookup("import-llvm")}})
	assert.ErrorContains(t, err, `"import-llvm" is already registered`)
	_, err = standard.Extend(standard.Extension{Passes: []pass.Factory{transform.SymbolDCE}})
	assert.ErrorContains(t, err, "symbol-dce")
}

func TestCopyOfAnImportCannotGainAParser(t *testing.T) {
	parse := func(*ir.Context, *ir.Source, *translate.Options) (*ir.Operation, error) { return nil, nil }
	original := standard.Registry().Lookup("import-llvm")
	assert.ErrorContains(t, translate.NewRegistry().Add(original.With(translate.WithParser(parse))), "only a from-IR translation")
	assert.NoError(t, translate.NewRegistry().Add(original))
}
