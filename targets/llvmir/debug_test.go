package llvmir_test

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/targets/llvmir"
)

const debugPrelude = `#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false,
  emissionKind = Full>
#f = #llvm.di_subprogram<compileUnit = #unit, name = "f", file = #file, subprogramFlags = Definition>
#t0 = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int">
`

// variableOfType returns a global variable that is described as having a type.
func variableOfType(t string) string {
	return `llvm.mlir.global @g() {dbg_exprs = [#llvm.di_global_variable_expression<
  var = <scope = #unit, name = "g", file = #file, line = 1, type = ` + t + `>>]} : i32`
}

func TestDebugChainsNeedLittleStack(t *testing.T) {
	const length = 40_000
	defer debug.SetMaxStack(debug.SetMaxStack(16 << 20))
	var source strings.Builder
	source.WriteString(debugPrelude + "#l0 = loc(\"a.c\":7:3)\n")
	for i := range length {
		fmt.Fprintf(&source, "#t%d = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #t%d>\n", i+1, i)
		fmt.Fprintf(&source, "#l%d = loc(\"n\"(#l%d))\n", i+1, i)
	}
	source.WriteString(variableOfType(fmt.Sprint("#t", length)))
	fmt.Fprintf(&source, "\nllvm.func @f() { llvm.return loc(#l%d) } loc(fused<#f>[#l0])", length)
	text, _, err := exportText(source.String(), llvmir.ExportOptions{})
	require.NoError(t, err)
	assert.Equal(t, length, strings.Count(text, "DW_TAG_pointer_type"))
	assert.Contains(t, text, "!DILocation(line: 7, column: 3,")
}

// The reference refuses what it imports from any C++ class with a static member.
func TestDebugStaticMemberIsValid(t *testing.T) {
	text, _, err := exportText(debugPrelude+variableOfType(`#llvm.di_composite_type<tag = DW_TAG_class_type,
  elements = #llvm.di_derived_type<tag = DW_TAG_variable, name = "n", baseType = #t0>>`), llvmir.ExportOptions{})
	require.NoError(t, err)
	assert.Regexp(t, `tag: DW_TAG_variable, name: "n", baseType: !\d+, flags: DIFlagStaticMember\)`, text)
	t.Run("reference", func(t *testing.T) {
		assert.Contains(t, llvmtool.Run(t, text, "opt", "-S"), "DW_TAG_variable")
	})
}

func TestDebugErrors(t *testing.T) {
	for source, want := range map[string]string{
		`#llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>`:                           "is not inside",
		`#llvm.di_composite_type<tag = DW_TAG_array_type, elements = #llvm.di_subrange<count = "">>`: "be the count",
	} {
		_, _, err := exportText(debugPrelude+variableOfType(source), llvmir.ExportOptions{})
		require.ErrorContains(t, err, want)
		assert.True(t, strings.HasPrefix(err.Error(), "in:6:1:"), err.Error())
	}
}

// Each function brings a compile unit that only its body mentions, so their list shows the order of conversion.
func TestDebugOutputIgnoresThreads(t *testing.T) {
	var source strings.Builder
	source.WriteString(debugPrelude)
	for i := 1; i <= 200; i++ {
		fmt.Fprintf(&source, `#u%[1]d = #llvm.di_compile_unit<id = distinct[%[1]d]<>, sourceLanguage = DW_LANG_C,
  file = #file, producer = "%[1]d", isOptimized = false, emissionKind = Full>
#in%[1]d = #llvm.di_subprogram<compileUnit = #u%[1]d, name = "in", file = #file, subprogramFlags = Definition>
#f%[1]d = #llvm.di_subprogram<compileUnit = #unit, name = "f%[1]d", file = #file, subprogramFlags = Definition>
llvm.func @f%[1]d() {
  llvm.return loc(callsite(fused<#in%[1]d>["a.c":1:1] at "a.c":2:2))
} loc(fused<#f%[1]d>["a.c":2:1])
`, i)
	}
	want, _, err := exportText(source.String(), llvmir.ExportOptions{Threads: 1})
	require.NoError(t, err)
	got, _, err := exportText(source.String(), llvmir.ExportOptions{Threads: 8})
	require.NoError(t, err)
	assert.Equal(t, want, got)
	t.Run("reference", func(t *testing.T) {
		assert.Equal(t, llvmtool.Run(t, source.String(), "mlir-translate", "--mlir-to-llvmir"), got)
	})
}

// Each frame brings a compile unit, so their list shows the order of conversion. Chains and other call sites share parts.
func TestDebugInlinedFramesKeepTheirOrder(t *testing.T) {
	var source strings.Builder
	source.WriteString(debugPrelude)
	for i := range 100 {
		var text strings.Builder
		for n, name := range []string{"a", "b", "c", "d", "e"} {
			fmt.Fprintf(&text, `#%[1]s$ = #llvm.di_subprogram<name = "%[1]s", file = #file, subprogramFlags = Definition,
  compileUnit = <id = distinct[%[2]d$]<>, sourceLanguage = DW_LANG_C, file = #file, producer = "%[1]s$",
    isOptimized = false, emissionKind = Full>>
#at_%[1]s$ = loc(fused<#%[1]s$>["a.c":%[2]d:1])
`, name, n+1)
		}
		text.WriteString(`#f$ = #llvm.di_subprogram<compileUnit = #unit, name = "f$", file = #file, subprogramFlags = Definition>
#top$ = loc(fused<#f$>["a.c":9:1])
#chain$ = loc(callsite(#at_a$ at callsite(#at_b$ at #top$)))
llvm.func @f$(%x: i32) {
  llvm.intr.dbg.value #llvm.di_local_variable<scope = #a$, name = "v", type = #t0> = %x : i32 loc(#chain$)
  llvm.br ^first loc(callsite(#at_c$ at "a.c":8:1))
^last:
  llvm.return loc(callsite(callsite(#at_d$ at #at_c$) at #chain$))
^first:
  llvm.br ^last loc(callsite(#at_e$ at #chain$))
} loc(#top$)
`)
		source.WriteString(strings.ReplaceAll(text.String(), "$", fmt.Sprintf("%03d", i)))
	}
	want, _, err := exportText(source.String(), llvmir.ExportOptions{Threads: 1})
	require.NoError(t, err)
	assert.Regexp(t, `(?s)"b000".*"a000".*"c000".*"e000".*"d000".*"b001"`, want)
	got, _, err := exportText(source.String(), llvmir.ExportOptions{Threads: 8})
	require.NoError(t, err)
	assert.Equal(t, want, got)
	t.Run("reference", func(t *testing.T) {
		assert.Equal(t, llvmtool.Run(t, source.String(), "mlir-translate", "--mlir-to-llvmir"), got)
	})
}

// describedFunctions returns functions with variables in nested blocks. All inline one function, which shares a block among
// them, and every seventh has a recursive type and a compile unit that nothing else mentions.
func describedFunctions(count int) string {
	var b strings.Builder
	b.WriteString(debugPrelude + `#shared = #llvm.di_lexical_block<scope = #f, file = #file, line = 1>
llvm.func @f() { llvm.return } loc(fused<#f>["a.c":1:1])
`)
	for i := range count {
		t := "#t0"
		if i%7 == 3 {
			t = `#llvm.di_composite_type<recId = distinct[2$]<>, tag = DW_TAG_structure_type, name = "s$",
  scope = #llvm.di_compile_unit<id = distinct[3$]<>, sourceLanguage = DW_LANG_C, file = #file, producer = "p$",
    isOptimized = false, emissionKind = Full>,
  elements = #llvm.di_derived_type<tag = DW_TAG_member, baseType = #llvm.di_composite_type<recId = distinct[2$]<>, isRecSelf = true>>>`
		}
		b.WriteString(strings.ReplaceAll(`#f$ = #llvm.di_subprogram<id = distinct[1$]<>, compileUnit = #unit, name = "f$", file = #file, subprogramFlags = Definition>
#b$ = #llvm.di_lexical_block<scope = #f$, file = #file, line = $>
#v$ = #llvm.di_local_variable<scope = #b$, name = "v", file = #file, line = $, type = `+t+`>
#l$ = loc(fused<#b$>["a.c":$:2])
llvm.func @f$(%x: i32) {
  llvm.intr.dbg.value #v$ = %x : i32 loc(#l$)
  llvm.return loc(callsite(fused<#shared>["a.c":1:2] at #l$))
} loc(fused<#f$>["a.c":$:1])
`, "$", fmt.Sprintf("%05d", i)))
	}
	return b.String()
}

func TestDebugNodesAreTheSameOnAnyThreads(t *testing.T) {
	const count = 700
	source := describedFunctions(count)
	want, _, err := exportText(source, llvmir.ExportOptions{Threads: 1})
	require.NoError(t, err)
	assert.Equal(t, count+1, strings.Count(want, "distinct !DILexicalBlock("))
	assert.Equal(t, count, strings.Count(want, "inlinedAt:"))
	assert.Equal(t, count/7, strings.Count(want, "DW_TAG_structure_type"))
	assert.Less(t, strings.Index(want, `"p00003"`), strings.Index(want, `"p00010"`))
	got, _, err := exportText(source, llvmir.ExportOptions{Threads: 8})
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

// retainingFunctions returns functions whose subprograms retain their variables. The middle variable of every third has a type
// that must be converted in order, and that of every fifth a type that refers back to the subprogram.
func retainingFunctions(count int) string {
	var b strings.Builder
	b.WriteString(debugPrelude)
	for i := range count {
		t := "#t0"
		if i%3 == 0 {
			t = `#llvm.di_composite_type<recId = distinct[3$]<>, tag = DW_TAG_structure_type, name = "s$", scope = #b$,
  elements = #llvm.di_derived_type<tag = DW_TAG_member, baseType = #llvm.di_composite_type<recId = distinct[3$]<>, isRecSelf = true>>>`
		} else if i%5 == 0 {
			t = `#llvm.di_composite_type<tag = DW_TAG_union_type, name = "u$", scope = #self$>`
		}
		b.WriteString(strings.ReplaceAll(`#self$ = #llvm.di_subprogram<recId = distinct[2$]<>, isRecSelf = true>
#b$ = #llvm.di_lexical_block<scope = #self$, file = #file, line = $>
#f$ = #llvm.di_subprogram<recId = distinct[2$]<>, id = distinct[1$]<>, compileUnit = #unit, scope = #file, name = "f$",
  file = #file, line = 3, subprogramFlags = Definition, retainedNodes = #llvm.di_local_variable<scope = #self$, name = "x", type = #t0>,
  #llvm.di_local_variable<scope = #b$, name = "y", type = `+t+`>, #llvm.di_local_variable<scope = #b$, name = "z", type = #t0>>
llvm.func @f$(%x: i32) {
  llvm.intr.dbg.value #llvm.di_local_variable<scope = #f$, name = "x", type = #t0> = %x : i32 loc(fused<#f$>["a.c":$:2])
  llvm.return
} loc(fused<#f$>["a.c":$:1])
`, "$", fmt.Sprintf("%05d", i)))
	}
	return b.String()
}

func TestDraftedSubprogramsAreTheSameAsOthers(t *testing.T) {
	const count = 300
	source := retainingFunctions(count)
	want, _, err := exportText(source, llvmir.ExportOptions{Threads: 1})
	require.NoError(t, err)
	assert.Equal(t, count, strings.Count(want, "distinct !DILexicalBlock("))
	assert.Equal(t, 3*count, strings.Count(want, "!DILocalVariable("))
	got, _, err := exportText(source, llvmir.ExportOptions{Threads: 8})
	require.NoError(t, err)
	assert.Equal(t, want, got)

	// The block stays that of the first subprogram, so the second retains what is not its own.
	source += `llvm.func @twin() { llvm.return } loc(fused<#llvm.di_subprogram<recId = distinct[200001]<>, id = distinct[9]<>,
  compileUnit = #unit, name = "twin", subprogramFlags = Definition,
  retainedNodes = #llvm.di_local_variable<scope = #b00001, name = "w", type = #t0>>>["a.c":1:1])`
	for _, threads := range []int{1, 8} {
		_, _, err = exportText(source, llvmir.ExportOptions{Threads: threads})
		assert.ErrorContains(t, err, "its own variables")
	}
}

func BenchmarkExportDebugInfo(b *testing.B) {
	source := describedFunctions(5000)
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		_, _, err := exportText(source, llvmir.ExportOptions{})
		require.NoError(b, err)
	}
}

// Subprograms are converted while the globals are declared, but a fault in a declaration is still reported first.
func TestSubprogramErrorsKeepTheirTurn(t *testing.T) {
	source := describedFunctions(300) + `llvm.func @bad() loc(fused<#llvm.di_subprogram<name = "bad",
  scope = #llvm.di_composite_type<recId = distinct[7]<>, isRecSelf = true>>>["bad.c":3:4])
`
	for _, threads := range []int{1, 4} {
		_, _, err := exportText(source, llvmir.ExportOptions{Threads: threads})
		assert.ErrorContains(t, err, "bad.c:3:4")
		assert.ErrorContains(t, err, "is not inside")
		_, _, err = exportText(source+`llvm.func @late() attributes {alignment = 3 : i64} loc("late.c":5:6)`,
			llvmir.ExportOptions{Threads: threads})
		assert.ErrorContains(t, err, "late.c:5:6")
	}
}
