package llvmir_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/nvvmimport"
)

func TestImportIntrinsics(t *testing.T) {
	data, err := os.ReadFile("testdata/import/intrinsics.ll")
	require.NoError(t, err)
	source, opts := string(data), llvmir.ImportOptions{Hooks: []llvmir.ImportHooks{nvvmimport.Hooks()}}
	text, _, err := importLL(source, opts)
	require.NoError(t, err)
	assert.Equal(t, llvmtool.Run(t, source, "mlir-translate", "--import-llvm"), text)

	// With this option mlir-translate loses bundles, and refuses arguments that are metadata.
	source, _, _ = strings.Cut(strings.Replace(source, `[ "align"(ptr %p, i32 8), "cold"() ]`, "", 1),
		"define void @special")
	source += "declare void @llvm.unheard.of(i32)"
	opts.PreferUnregisteredIntrinsics = true
	text, _, err = importLL(source, opts)
	require.NoError(t, err)
	assert.Equal(t, llvmtool.Run(t, source, "mlir-translate", "--import-llvm", "--prefer-unregistered-intrinsics"),
		text)
}

// A call that the intrinsic's operation cannot express must come back as it was.
func TestImportIntrinsicsBeyondTheirOperations(t *testing.T) {
	for _, call := range []string{
		`call void @llvm.trap() [ "tag"(i32 1) ]`,
		`call <2 x i64> @llvm.lround.v2i64.v2f32(<2 x float> zeroinitializer)`,
		`call float @llvm.experimental.constrained.fadd.f32(float 1.000000e+00, float 2.000000e+00, ` +
			`metadata !"round.upward", metadata !"fpexcept.strict")`,
		`call i1 @llvm.type.test(ptr null, metadata !"_ZTS1A")`,
		`call i32 @llvm.nvvm.read.ptx.sreg.tid.x()`,
	} {
		text, _, err := importLL("define void @f() {\n"+call+"\nret void\n}", llvmir.ImportOptions{})
		require.NoError(t, err, call)
		back, _, err := exportText(text, llvmir.ExportOptions{})
		require.NoError(t, err, call)
		assert.Contains(t, back, call)
	}
}
