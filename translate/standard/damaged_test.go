package standard_test

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/translate"
)

func errorOf(name string, data []byte) error {
	return translate.Run(io.Discard, ir.NewSource("in", data), nil, fuzzRegistry().Lookup(name))
}

func afterPasses(t *testing.T, passes, text string) string {
	pipeline, err := fuzzRegistry().Passes().Parse("builtin.module(" + passes + ")")
	require.NoError(t, err)
	out, ok := attempt(t, "mlir-to-mlir", []byte(text), translate.Options{
		Transform: func(root *ir.Operation, _ *translate.Options) error {
			return (&pass.Manager{Pipeline: pipeline}).Run(context.Background(), root)
		},
	})
	require.True(t, ok)
	return string(out)
}

func TestGEPWithoutIndicesReadsBack(t *testing.T) {
	const source = "define ptr @f(ptr %0) {\n  %2 = getelementptr i16, ptr %0\n  ret ptr %2\n}\n"
	text, ok := attempt(t, "import-llvm", []byte(source), translate.Options{})
	require.True(t, ok)
	again, _ := attempt(t, "mlir-to-llvmir", text, translate.Options{})
	assert.Contains(t, string(again), source)
}

func TestDebugConstantsWithoutNamesAreRefused(t *testing.T) {
	const source = `@g = global i8 0, !dbg !1
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!3}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !DIGlobalVariableExpression(var: !2, expr: !DIExpression())
!2 = distinct !DIGlobalVariable(name: "g", scope: !3, file: !4, type: !5)
!3 = distinct !DICompileUnit(language: %s, file: !4, globals: !{!1})
!4 = !DIFile(filename: "g.c", directory: "")
!5 = %s`
	require.NoError(t, errorOf("import-llvm", fmt.Appendf(nil, source, "2", "!DIBasicType(encoding: 5)")))
	for want, holes := range map[string][]any{
		"'language' is 30000": {"30000", "!DIBasicType()"},
		"'encoding' is 250":   {"2", "!DIBasicType(encoding: 250)"},
		"without a language":  {"0", "!DIBasicType()"},
		"'cc' is 99":          {"2", "!DISubroutineType(cc: 99, types: !{})"},
	} {
		assert.ErrorContains(t, errorOf("import-llvm", fmt.Appendf(nil, source, holes...)), want)
	}
}

func TestSetImportedAfterItsUse(t *testing.T) {
	s := spv.Section{Words: []uint32{0x07230203, 0x10000, 0, 9, 0}}
	s.Add(spv.OpExtInst, 1, 2, 3, 4, 5)
	s.Add(spv.OpExtInstImport, spv.AppendString([]uint32{3}, "GLSL.std.450")...)
	data, err := binary.Append(nil, binary.LittleEndian, s.Words)
	require.NoError(t, err)
	assert.ErrorContains(t, errorOf("deserialize-spirv", data), "%3, which is in use already")
}

func TestInlinerLeavesCalleesThatDoNotGiveTheResults(t *testing.T) {
	assert.Contains(t, afterPasses(t, "inline", `
		llvm.func @never() -> i8 { llvm.unreachable }
		func.func @f() -> i8 {
		  %r = llvm.call @never() : () -> i8
		  return %r : i8
		}`), "llvm.call @never")
	assert.Contains(t, afterPasses(t, "inline", `
		func.func @extra(%x: i8) { llvm.return %x : i8 }
		func.func @f(%x: i8) {
		  call @extra(%x) : (i8) -> ()
		  return
		}`), "call @extra")
}
