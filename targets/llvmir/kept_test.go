package llvmir_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/targets/llvmir"
)

func TestMetadataArgumentsKeepTheirPlaceAndIdentity(t *testing.T) {
	imported, _, err := importLL(`
		@table = constant i8 0, !type !{i64 0, !0}
		define float @f(float %x, i64 %sp, ptr %p) strictfp {
		  %y = call float @llvm.experimental.constrained.fadd.f32(float %x, float noundef %x,
		         metadata !"round.upward", metadata !"fpexcept.strict") strictfp
		  call void @llvm.write_register.i64(metadata !{!"rsp"}, i64 noundef %sp) strictfp
		  call i1 @llvm.type.test(ptr %p, metadata !0) strictfp
		  ret float %y
		}
		!0 = distinct !{}`, llvmir.ImportOptions{})
	require.NoError(t, err)
	exported, _, err := exportText(imported, llvmir.ExportOptions{})
	require.NoError(t, err)
	for _, want := range []string{
		`fadd.f32(float %0, float noundef %0, metadata !"round.upward", metadata !"fpexcept.strict")`,
		`write_register.i64(metadata !3, i64 noundef %1)`, `!3 = !{!"rsp"}`,
		`type.test(ptr %2, metadata !1)`, `!0 = !{i64 0, !1}`, `!1 = distinct !{}`,
	} {
		assert.Contains(t, exported, want)
	}
	llvmtool.Run(t, exported, "llvm-as")
	llvmtool.Run(t, imported, "mlir-opt")
}

func TestLosslessExportKeepsTheDataOfConstructors(t *testing.T) {
	const entry = "{ i32 7, ptr @f, ptr @key }"
	for _, function := range []string{"define void @f() { ret void }", "declare void @f()"} {
		imported, _, err := importLL(function+"\n@key = global i8 0\n"+
			"@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } "+entry+"]",
			llvmir.ImportOptions{Lossless: true})
		require.NoError(t, err)
		exported, warnings, err := exportText(imported, llvmir.ExportOptions{})
		require.NoError(t, err)
		assert.Empty(t, warnings)
		assert.Contains(t, exported, entry)
	}
}
