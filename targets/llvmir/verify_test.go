package llvmir_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/targets/llvmir"
)

// Each case of verify.mlir is valid MLIR. A comment "// error: TEXT" is on the line that gives invalid LLVM IR, and a
// case without one is at the edge of what LLVM accepts.
func TestExportRefusesInvalidIR(t *testing.T) {
	data, err := os.ReadFile("testdata/verify.mlir")
	require.NoError(t, err)
	firstLine := 1
	for source := range strings.SplitSeq(string(data), "\n\n") {
		t.Run(fmt.Sprint("line ", firstLine), func(t *testing.T) {
			before, want, invalid := strings.Cut(source, "// error: ")
			want, _, _ = strings.Cut(want, "\n")
			text, _, err := exportText(source, llvmir.ExportOptions{})
			if invalid {
				assert.ErrorContains(t, err, want)
				assert.Regexp(t, fmt.Sprintf(`^in:%d:\d+: error: .* invalid LLVM IR`, 1+strings.Count(before, "\n")), err)
				assert.Empty(t, text)
			} else {
				assert.NoError(t, err)
			}
			t.Run("reference", func(t *testing.T) {
				t.Parallel()
				assert.Equal(t, !invalid, llvmtool.Accepts(t, source, "mlir-translate", "--mlir-to-llvmir"))
			})
		})
		firstLine += strings.Count(source, "\n") + 2
	}
}

func TestExportReportsTheFirstInvalidFunction(t *testing.T) {
	var source strings.Builder
	for i := range 200 {
		fmt.Fprintf(&source, "llvm.func @f%d(%%p: !llvm.ptr) { llvm.intr.vastart %%p : !llvm.ptr llvm.return }\n", i)
	}
	for _, threads := range []int{1, 8} {
		_, _, err := exportText(source.String(), llvmir.ExportOptions{Threads: threads})
		assert.ErrorContains(t, err, "in:1:")
	}
}
