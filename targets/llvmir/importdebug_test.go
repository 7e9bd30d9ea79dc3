package llvmir_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/targets/llvmir"
)

// withDebugInfo returns a module whose function @f has the given body, at !4, and whose variable !5 has the type !9.
func withDebugInfo(body, nodes string) string {
	return "define void @f(i32 %a) !dbg !3 {\n" + body + "\nret void, !dbg !4\n}\n" + `
		!llvm.dbg.cu = !{!1}
		!llvm.module.flags = !{!0}
		!0 = !{i32 2, !"Debug Info Version", i32 3}
		!1 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_Rust, file: !2)
		!2 = !DIFile(filename: "f.rs", directory: "/")
		!3 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
		!4 = !DILocation(line: 1, scope: !3)
		!5 = !DILocalVariable(name: "v", scope: !3, type: !9)
		` + nodes
}

const (
	describeArgument = "#dbg_value(i32 %a, !5, !DIExpression(), !4)"
	plainType        = `!9 = !DIBasicType(name: "int", size: 32)` + "\n"
)

func TestImportDebugOptions(t *testing.T) {
	source, err := os.ReadFile("testdata/import/debug.ll")
	require.NoError(t, err)
	for flag, opts := range map[string]llvmir.ImportOptions{
		"--drop-di-composite-type-elements=false": {},
		"--drop-di-composite-type-elements":       {DropCompositeElements: true},
		"--convert-debug-rec-to-intrinsics":       {DebugRecordsToIntrinsics: true},
	} {
		text, _, err := importLL(string(source), opts)
		require.NoError(t, err, flag)
		assert.Equal(t, llvmtool.Run(t, string(source), "mlir-translate", "--import-llvm", flag), text, flag)
	}
}

// Where a cycle is cut must not depend on which goroutine meets it first.
func TestImportCyclesFromManyFunctions(t *testing.T) {
	const n = 12
	var source strings.Builder
	source.WriteString(strings.Replace(withDebugInfo("", plainType), "sourceLanguageName: DW_LNAME_",
		"language: DW_LANG_", 1))
	for i := range n {
		fmt.Fprintf(&source, `
			define void @f%[1]d(i32 %%a) !dbg !1%02[1]d {
				#dbg_value(i32 %%a, !DILocalVariable(scope: !1%02[1]d, type: !2%02[1]d), !DIExpression(),
					!DILocation(scope: !1%02[1]d))
				ret void
			}
			!1%02[1]d = distinct !DISubprogram(name: "f%[1]d", unit: !1, spFlags: DISPFlagDefinition)
			!2%02[1]d = distinct !DICompositeType(tag: DW_TAG_class_type, name: "c%[1]d", scope: !2%02[2]d,
				elements: !{!3%02[3]d, !3%02[4]d})
			!3%02[1]d = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !2%02[1]d)
		`, i, (i+1)%n, (5*i+3)%n, (7*i+2)%n)
	}
	want := llvmtool.Run(t, source.String(), "mlir-translate", "--import-llvm")
	for _, threads := range []int{1, 4} {
		text, _, err := importLL(source.String(), llvmir.ImportOptions{Threads: threads})
		require.NoError(t, err)
		assert.Equal(t, want, text)
	}
}

// What mlir-translate crashes on or gets wrong must come out as text that MLIR reads.
func TestImportDebugBeyondTheReference(t *testing.T) {
	const global = `@g = global i32 0, !dbg !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
		!6 = distinct !DIGlobalVariable(name: "g", linkageName: "_Z1g", type: !9)`
	for _, c := range []struct {
		name, source, want string
		lossless           bool
	}{
		{"language of DWARF 6", withDebugInfo(describeArgument, plainType), "sourceLanguage = DW_LANG_Rust", false},
		{"variable without a file", withDebugInfo("", plainType+global), `di_file<"" in "">`, false},
		{"linkage name", withDebugInfo("", plainType+global), `linkageName = "_Z1g"`, true},
		{"record before an intrinsic", withDebugInfo(describeArgument+" call void @llvm.trap()", plainType),
			"dbg.value", true},
		{
			"cycle of derived types", withDebugInfo(describeArgument,
				"!9 = distinct !DIDerivedType(tag: DW_TAG_typedef, baseType: !9)"),
			`name = "v">`, false,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			text, _, err := importLL(c.source, llvmir.ImportOptions{Lossless: c.lossless})
			require.NoError(t, err)
			assert.Contains(t, text, c.want)
			llvmtool.Run(t, text, "mlir-opt")
		})
	}
}

func TestImportCountsLostDebugInfo(t *testing.T) {
	_, warnings, err := importLL(withDebugInfo(describeArgument+`
		#dbg_value(!DIArgList(i32 %a), !5, !DIExpression(DW_OP_LLVM_arg, 0), !4)`,
		`!9 = !DICompositeType(tag: DW_TAG_enumeration_type, elements: !{!DIEnumerator(name: "a", value: 0)})`,
	), llvmir.ImportOptions{})
	require.NoError(t, err)
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "#dbg_value (1)")
	assert.Contains(t, warnings[0], "!DIEnumerator (1)")
}

func TestImportGivesUpOnDenseCycles(t *testing.T) {
	const first, n = 9, 300
	random := rand.New(rand.NewPCG(1, 2))
	var nodes strings.Builder
	for i := range n {
		other := func() int { return first + random.IntN(n) }
		fmt.Fprintf(&nodes, "!%d = distinct !DICompositeType(tag: DW_TAG_class_type, ", first+i)
		fmt.Fprintf(&nodes, "elements: !{!%d, !%d, !%d, !%d})\n", other(), other(), other(), other())
	}
	text, warnings, err := importLL(withDebugInfo(describeArgument, nodes.String()), llvmir.ImportOptions{})
	require.NoError(t, err)
	assert.Contains(t, text, "di_composite_type<tag = DW_TAG_class_type>")
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "too many cycles")
}
