package llvmir_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

func attrSample(t *testing.T, name string) string {
	source, err := os.ReadFile("testdata/importattr/" + name)
	require.NoError(t, err)
	return string(source)
}

func TestImportedAttributesAreTheReferences(t *testing.T) {
	source := attrSample(t, "dialect.ll")
	text, _, err := importLL(source, llvmir.ImportOptions{})
	require.NoError(t, err)
	assert.Equal(t, llvmtool.Run(t, source, "mlir-translate", "--import-llvm"), text)
}

func TestLosslessRoundTripChangesNothing(t *testing.T) {
	source := attrSample(t, "lossless.ll")
	imported, warnings, err := importLL(source, llvmir.ImportOptions{Lossless: true})
	require.NoError(t, err)
	assert.Empty(t, warnings)
	exported, _, err := exportText(imported, llvmir.ExportOptions{})
	require.NoError(t, err)

	m, err := lltext.Parse(ir.NewSource("in", []byte(source)), lltext.ParseOptions{})
	require.NoError(t, err)
	m.ID = "LLVMDialectModule"
	want, err := lltext.Append(nil, m, lltext.WriteOptions{})
	require.NoError(t, err)
	assert.Equal(t, string(want), exported)
	assert.Contains(t, llvmtool.Run(t, imported, "mlir-translate", "--mlir-to-llvmir"), "define float @f(")
}

func TestWhatChangesTheProgramIsKept(t *testing.T) {
	call := func(text string) string { return "define void @f(ptr %p) {\n " + text + "\n ret void\n}" }
	for _, c := range []struct{ source, want string }{
		{"@a = global i8 0\n@b = global i8 0, !associated !{ptr @a}", "!{ptr @a}"},
		{"@a = global [0 x i8] zeroinitializer, !exclude !{}", "[0 x i8] zeroinitializer, !exclude"},
		{"@a = external global i8, !absolute_symbol !{i64 1, i64 9}", "!{i64 1, i64 9}"},
		{
			`@a = external dllimport global i8, partition "p", code_model "large"`,
			`dllimport global i8, partition "p", code_model "large"`,
		},
		{
			"define void @f() prefix <{ i8, i64 }> <{ i8 1, i64 ptrtoint (ptr @f to i64) }> { ret void }",
			"i64 ptrtoint (ptr @f to i64) }>",
		},
		{
			`define void @f() prologue [2 x i8] c"ab" !kcfi_type !{i32 7} { ret void }`,
			`prologue [2 x i8] c"ab" !kcfi_type`,
		},
		{"declare void @f(ptr swiftself, ptr swifterror)", "(ptr swiftself, ptr swifterror)"},
		{
			`define void @f() "aarch64_pstate_sm_body" "aarch64_pstate_sm_compatible" { ret void }`,
			"aarch64_pstate_sm_compatible",
		},
		{call("call void %p() returns_twice"), "{ returns_twice }"},
		{call(`call void asm unwind "", ""() convergent`), "asm unwind"},
		{call("%e = alloca swifterror ptr"), "alloca swifterror ptr"},
		{"!wasm.custom_sections = !{!0}\n!0 = !{!\"name\", !\"bytes\"}", `!{!"name", !"bytes"}`},
		{"!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"k\", i64 4294967297}", "i64 4294967297"},
		{"target datalayout = \"e-v128:64\"\n@a = external global { i8, <4 x i32> }", `"e-v128:64"`},
		{"target datalayout = \"e-ni:7\"\n@a = external global ptr addrspace(7)", `"e-ni:7"`},
	} {
		imported, _, err := importLL(c.source, llvmir.ImportOptions{})
		require.NoError(t, err, c.source)
		exported, _, err := exportText(imported, llvmir.ExportOptions{})
		require.NoError(t, err, c.source)
		assert.Contains(t, exported, c.want)
	}
}

func TestWhatCannotBeKeptIsRefused(t *testing.T) {
	_, _, err := importLL("\ndefine void @f() prefix ptr getelementptr (i8, ptr @f, i64 1) { ret void }", llvmir.ImportOptions{})
	require.ErrorContains(t, err, "the prefix data of this function cannot be imported")
	assert.ErrorContains(t, err, "in:2:")
}

func TestDroppedHintsAreCountedOnce(t *testing.T) {
	const numFuncs = 300
	var source strings.Builder
	source.WriteString("declare void @stop() noreturn\n")
	for i := range numFuncs {
		fmt.Fprintf(&source, "define void @f%d(ptr %%p) { load ptr, ptr %%p, !nonnull !{}\n"+
			"call void @stop() noreturn cold\nunreachable }\n", i)
	}
	_, warnings, err := importLL(source.String(), llvmir.ImportOptions{Threads: 4})
	require.NoError(t, err)
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], ": !nonnull (300), attribute cold (300); --lossless")

	_, warnings, err = importLL(source.String()+`source_filename = "llvm-link"`, llvmir.ImportOptions{})
	require.NoError(t, err)
	require.Len(t, warnings, 1)
	assert.Regexp(t, `^in:0:0: warning: `, warnings[0], "it names the input, not what that was made from")

	_, warnings, err = importLL(source.String(), llvmir.ImportOptions{ExpensiveWarnings: true})
	require.NoError(t, err)
	require.Len(t, warnings, 2*numFuncs)
	assert.Regexp(t, `^in:2:\d+: warning: dropped !nonnull`, warnings[0])
}

func TestLosslessWarnsOfWhatHasNoForm(t *testing.T) {
	var source strings.Builder
	source.WriteString("!cycle = !{!100}\n!100 = distinct !{!101}\n!101 = !{!100}\n!huge = !{!40}\n!0 = !{}\n")
	for i := range 40 {
		fmt.Fprintf(&source, "!%d = !{!%d, !%[2]d}\n", i+1, i)
	}
	_, warnings, err := importLL(source.String(), llvmir.ImportOptions{Lossless: true})
	require.NoError(t, err)
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "no attribute can hold: !cycle (1), !huge (1)")
}

func TestMalformedKeptAttributesAreRefused(t *testing.T) {
	for _, attr := range []string{
		`goir.unheard_of`, `goir.storage = "far"`, `goir.storage = 1`, `goir.code_model = "large"`, `goir.metadata = [["k"]]`,
		`goir.metadata = [["k", "no node"]]`, `goir.metadata = [["k", [@missing]]]`, `goir.attributes = {arg0 = ["cold"]}`,
		`goir.prefix = {elements = [1], type = i8}`, `goir.prefix = {sub = [1], type = i64}`, `goir.prefix = {zero}`,
	} {
		_, _, err := exportText("\nllvm.func @f() attributes {"+attr+"}", llvmir.ExportOptions{})
		assert.ErrorContains(t, err, "in:2:1: error: attribute 'goir.", attr)
	}
}
