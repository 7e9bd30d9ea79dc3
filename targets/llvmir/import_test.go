package llvmir_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
	"github.com/goir-dev/goir/translate"
)

// importLL runs the importer on the text of a .ll file, and returns the MLIR and the warnings.
func importLL(source string, opts llvmir.ImportOptions) (text string, warnings []string, err error) {
	read := func(ctx *ir.Context, src *ir.Source, _ *translate.Options) (builtin.ModuleOp, error) {
		m, err := lltext.Parse(src, lltext.ParseOptions{})
		if err != nil {
			return builtin.ModuleOp{}, err
		}
		opts.Source = src
		return llvmir.Import(ctx, m, opts)
	}
	var out strings.Builder
	err = translate.Run(&out, ir.NewSource("in", []byte(source)), &translate.Options{
		OnDiagnostic: func(d *ir.Diagnostic) { warnings = append(warnings, d.Error()) },
	}, translate.ToIR("import", "", read))
	return out.String(), warnings, err
}

func TestImportGivesTheReferencesText(t *testing.T) {
	for _, name := range []string{"globals.ll", "code.ll"} {
		source, err := os.ReadFile(filepath.Join("testdata/import", name))
		require.NoError(t, err)
		text, _, err := importLL(string(source), llvmir.ImportOptions{})
		require.NoError(t, err, name)
		assert.Equal(t, llvmtool.Run(t, string(source), "mlir-translate", "--import-llvm"), text, name)

		text, _, err = importLL(string(source), llvmir.ImportOptions{StructsAsLiterals: true})
		require.NoError(t, err, name)
		assert.Equal(t, llvmtool.Run(t, string(source), "mlir-translate", "--import-llvm", "--import-structs-as-literals"), text)
	}
}

// Each case is refused, changed or made unreadable by mlir-translate.
func TestImportBeyondTheReference(t *testing.T) {
	const doubleDouble = "ppc_fp128 0xM3FF00000000000003C00000000000000"
	for _, c := range []struct{ name, source, want string }{
		{"externally initialized", "@g = internal externally_initialized global i32 0", "externally_initialized global"},
		{
			"other conventions", "define preserve_nonecc void @f() {\n call cc 200 void @f()\n ret void\n}",
			"define preserve_nonecc void @f() {\n  call cc200 void @f()",
		},
		{
			"operand bundle", "declare void @g()\ndefine void @f() {\n call void @g() [ \"deopt\"(i32 3) ]\n ret void\n}",
			`call void @g() [ "deopt"(i32 3) ]`,
		},
		{
			"nameless functions", "declare void @0()\ndefine void @1() {\n call void @0()\n ret void\n}",
			"call void @mlir.llvm.nameless_global_0()",
		},
		{
			"nameless structs", "%0 = type { i8 }\n%1 = type opaque\n@a = external global %0\n@b = external global %1",
			"= type opaque",
		},
		{
			"address of an unreachable block", "define ptr @f() {\n ret ptr blockaddress(@f, %b)\nb:\n br label %b\n}",
			"ret ptr blockaddress(@f, %1)",
		},
		{"ppc_fp128", "@g = global " + doubleDouble, doubleDouble},
		{"big-endian ppc_fp128", "target datalayout = \"E\"\n@g = global " + doubleDouble, doubleDouble},
		{"address space of a function", "declare void @f() addrspace(3)", "declare void @f() addrspace(3)"},
		{"ptrtoaddr", "define i64 @f(ptr %p) {\n %a = ptrtoaddr ptr %p to i64\n ret i64 %a\n}", "ptrtoint ptr %0 to i64"},
		{
			"byval in an incompatible call",
			"declare void @g()\ndefine void @f(ptr %p) {\n call void @g(ptr byval(i64) %p)\n ret void\n}",
			"call void @g(ptr byval(i64) %0)",
		},
		{
			"more arguments than the callee takes",
			"declare void @g(i8)\ndefine void @f() {\n call void (i8, ...) @g(i8 1, i8 2)\n ret void\n}",
			"call void (i8, ...) @g(i8 1, i8 2)",
		},
		{
			"null constructor",
			"@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr null, ptr null }]",
			"{ i32 1, ptr null, ptr null }",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			imported, _, err := importLL(c.source, llvmir.ImportOptions{})
			require.NoError(t, err)
			exported, _, err := exportText(imported, llvmir.ExportOptions{})
			require.NoError(t, err)
			assert.Contains(t, exported, c.want)
		})
	}
}

func TestImportCountsExternallyInitializedWhereItIsAHint(t *testing.T) {
	const source = "@g = externally_initialized global i32 0"
	_, warnings, err := importLL(source, llvmir.ImportOptions{})
	require.NoError(t, err)
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "externally_initialized (1)")
	text, _, err := importLL(source, llvmir.ImportOptions{Lossless: true})
	require.NoError(t, err)
	assert.Contains(t, text, "externally_initialized")
}

func TestImportCountsEachOfEqualLosses(t *testing.T) {
	const source = "define void @f(i8 %x) {\n icmp samesign eq i8 %x, 0\n icmp samesign eq i8 %x, 1\n ret void\n}"
	_, warnings, err := importLL(source, llvmir.ImportOptions{})
	require.NoError(t, err)
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "samesign (2)")
}

func TestImportRefusalsAreLocated(t *testing.T) {
	for _, c := range []struct{ source, position, message string }{
		{"define void @f() {\n callbr void asm \"\", \"\"() to label %b []\nb:\n ret void\n}", "in:2:", "'callbr'"},
		{"declare void @f()\n@g = global ptr no_cfi @f", "in:2:", "no_cfi"},
		{"@a = global i8 0\n@g = global ptr ptrauth (ptr @a, i32 0)", "in:2:", "ptrauth"},
		{"\ndefine void @f() personality i8 7 {\n ret void\n}", "in:2:", "personality"},
	} {
		_, _, err := importLL(c.source, llvmir.ImportOptions{})
		require.ErrorContains(t, err, c.message)
		assert.ErrorContains(t, err, c.position)
	}
}

func TestImportOfAPhiWithManyEdges(t *testing.T) {
	var cases, blocks, edges strings.Builder
	for i := range 100 {
		fmt.Fprintf(&cases, " i32 %d, label %%b%d\n", i, i)
		fmt.Fprintf(&blocks, "b%d:\n br label %%end\n", i)
		fmt.Fprintf(&edges, ", [ %d, %%b%d ]", 1000+i, i)
	}
	source := fmt.Sprintf("define i32 @f(i32 %%x) {\n switch i32 %%x, label %%end [\n%s]\n%send:\n"+
		" %%r = phi i32 [ 0, %%0 ]%s\n ret i32 %%r\n}", &cases, &blocks, &edges)
	text, _, err := importLL(source, llvmir.ImportOptions{})
	require.NoError(t, err)
	assert.Equal(t, llvmtool.Run(t, source, "mlir-translate", "--import-llvm"), text)
}

func TestImportIsTheSameForAnyThreadCount(t *testing.T) {
	var source strings.Builder
	for i := range 200 {
		fmt.Fprintf(&source, "%%s%[1]d = type { i32, ptr }\n@%[1]d = global %%s%[1]d { i32 %[1]d, ptr @f%[1]d }\n", i)
		fmt.Fprintf(&source, "define void @f%[1]d() {\n call void @f0(ptr @%[1]d)\n ret void\n}\n", i)
	}
	want, wantWarnings, err := importLL(source.String(), llvmir.ImportOptions{Threads: 1})
	require.NoError(t, err)
	require.Len(t, wantWarnings, 200)
	text, warnings, err := importLL(source.String(), llvmir.ImportOptions{Threads: 8})
	require.NoError(t, err)
	assert.Equal(t, want, text)
	assert.Equal(t, wantWarnings, warnings)
}
