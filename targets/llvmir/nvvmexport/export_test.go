package nvvmexport_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/nvvmexport"
	"github.com/goir-dev/goir/translate"
)

// exportText returns the LLVM IR of MLIR text.
func exportText(source string) (string, error) {
	translation := translate.FromIR("export", "", func(m builtin.ModuleOp, w io.Writer, _ *translate.Options) error {
		return llvmir.WriteText(w, m, llvmir.ExportOptions{Hooks: []llvmir.Hooks{nvvmexport.Hooks()}})
	}, translate.WithDialects(llvm.Dialect, nvvm.Dialect))
	var out strings.Builder
	err := translate.Run(&out, ir.NewSource("in", []byte(source)), &translate.Options{}, translation)
	return out.String(), err
}

// agree requires that source is exported, and to the text that the reference gives.
func agree(t *testing.T, source string) {
	t.Helper()
	text, err := exportText(source)
	require.NoError(t, err)
	assert.Equal(t, llvmtool.Run(t, source, "mlir-translate", "--mlir-to-llvmir"), text)
}
