package standard_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/ir/dialect/rocdl"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/standard"
)

const splitMarker = "// -----\n"

// instancesOf returns a plain and a rich module for each table-driven operation of a dialect.
func instancesOf(t *testing.T, d *ir.Dialect, entryOf func(index int) *llvm.Intrinsic) (modules []string) {
	maker := newInstanceMaker(d)
	for i := range d.Ops {
		// The table sends rocdl.exp to an unrelated intrinsic. The reference fails on it, and we refuse it.
		if entry := entryOf(i); entry != nil && entry.Regular && d.Ops[i].Name != "rocdl.exp" {
			for _, rich := range []bool{false, true} {
				text, err := maker.make(instance{&d.Ops[i], entry, rich})
				if assert.NoError(t, err, d.Ops[i].Name) {
					modules = append(modules, text)
				}
			}
		}
	}
	require.NotEmpty(t, modules)
	return modules
}

// compareWithReference requires that a translation takes each module, and that one run of a tool agrees on all.
func compareWithReference(t *testing.T, modules []string, translation, tool string, args ...string) {
	chain := standard.Registry().Lookup(translation)
	outputs := make([]strings.Builder, len(modules))
	for i, text := range modules {
		err := translate.Run(&outputs[i], ir.NewSource("in", []byte(text)), &translate.Options{Threads: 1}, chain)
		assert.NoError(t, err, text)
	}
	args = append(args, "--split-input-file", "--output-split-marker="+strings.TrimSpace(splitMarker))
	want := strings.Split(llvmtool.Run(t, strings.Join(modules, splitMarker), tool, args...), splitMarker)
	require.Len(t, want, len(modules))
	for i, text := range modules {
		assert.Equal(t, want[i], outputs[i].String(), text)
	}
}

func TestTableDrivenOperations(t *testing.T) {
	for _, c := range []struct {
		dialect *ir.Dialect
		entryOf func(index int) *llvm.Intrinsic
	}{
		{llvm.Dialect, func(i int) *llvm.Intrinsic { return llvm.Kind(i).Intrinsic() }},
		{nvvm.Dialect, func(i int) *llvm.Intrinsic { return nvvm.Kind(i).Intrinsic() }},
		{rocdl.Dialect, func(i int) *llvm.Intrinsic { return rocdl.Kind(i).Intrinsic() }},
	} {
		t.Run(c.dialect.Name, func(t *testing.T) {
			t.Parallel()
			modules := instancesOf(t, c.dialect, c.entryOf)
			t.Logf("%d instances", len(modules))
			t.Run("export", func(t *testing.T) {
				compareWithReference(t, modules, "mlir-to-llvmir", "mlir-translate", "--mlir-to-llvmir")
			})
			t.Run("import", func(t *testing.T) {
				exported := llvmtool.Run(t, strings.Join(modules, splitMarker), "mlir-translate", "--mlir-to-llvmir",
					"--split-input-file", "--output-split-marker="+strings.TrimSpace(splitMarker))
				compareWithReference(t, strings.Split(exported, splitMarker), "import-llvm", "mlir-translate", "--import-llvm")
			})
			t.Run("read back", func(t *testing.T) {
				for _, text := range modules {
					require.NoError(t, checkRoundTrip(t, text))
				}
			})
			t.Run("print", func(t *testing.T) { compareWithReference(t, modules, "mlir-to-mlir", "mlir-opt") })
		})
	}
}
