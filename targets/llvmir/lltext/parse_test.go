package lltext_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

func parse(text string, opts lltext.ParseOptions) (*lir.Module, error) {
	return lltext.Parse(ir.NewSource("<stdin>", []byte(text)), opts)
}

// reparse returns what we write after reading text.
func reparse(t *testing.T, text string) string {
	t.Helper()
	m, err := parse(text, lltext.ParseOptions{})
	require.NoError(t, err)
	return write(t, m)
}

// tour returns a module that has most of the language, in spellings that LLVM would not choose.
func tour(t testing.TB) string {
	data, err := os.ReadFile("testdata/language.ll")
	require.NoError(t, err)
	return string(data)
}

func TestParseAgreesWithLLVM(t *testing.T) {
	requireSameLines(t, llvmtool.Run(t, tour(t), "opt", "-S"), reparse(t, tour(t)))
}

func TestParseIgnoresTheFormOfLines(t *testing.T) {
	text := tour(t)
	want := reparse(t, text)
	assert.Equal(t, want, reparse(t, "\uFEFF"+strings.ReplaceAll(strings.TrimSpace(text), "\n", "\r\n")))
	assert.Equal(t, want, reparse(t, strings.ReplaceAll(text, "\n", " ")))
}

func TestParseUpgradesOldText(t *testing.T) {
	for old, want := range map[string]string{
		"declare void @f(i8 addrspace(2)*, void (i32*)**)":           "declare void @f(ptr addrspace(2), ptr)",
		"declare void @f(i8** sret, i32* byval, i64* byval)":         "@f(ptr sret(ptr), ptr byval(i32), ptr byval(i64))",
		"@a = global i8 0 @b = global i32* bitcast (i8* @a to i32*)": "@b = global ptr @a",
		"!n = !{!0} !0 = !DISubroutineType(types: null, flags: DIFlagTrivial, cc: DW_CC_LLVM_OpenCLKernel)": "(cc: " +
			"DW_CC_LLVM_DeviceKernel, types: null)",
	} {
		assert.Contains(t, reparse(t, old), want)
	}
}

func TestParseWarnsOfAnOldInRange(t *testing.T) {
	var warnings []string
	m, err := parse("@a = external global [2 x i8]\n"+
		"@b = global i8* getelementptr ([2 x i8], [2 x i8]* @a, i32 0, inrange i32 1)",
		lltext.ParseOptions{OnDiagnostic: func(d *ir.Diagnostic) { warnings = append(warnings, d.Error()) }})
	require.NoError(t, err)
	assert.Contains(t, write(t, m), "getelementptr ([2 x i8], ptr @a, i32 0, i32 1)")
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], ":2:63: warning: dropped the hint 'inrange'")
}

// In each text, a ‸ stands before the place of the error.
var faultyTexts = map[string]string{
	"‸junk":                                                                      "expected a top-level entity",
	"@g = global i8 0 ‸1":                                                        "expected a top-level entity",
	"@g = global i8 0\n‸@g = global i8 1":                                        "redefinition of global '@g'",
	"@1 = global i8 0\n‸@0 = global i8 1":                                        "numbered 2 or greater",
	"@g = global ptr ‸@h":                                                        "use of undefined value '@h'",
	"@g = global ‸%t zeroinitializer":                                            "use of undefined type '%t'",
	"@g = global ‸i0 0":                                                          "width of an integer type",
	"@g = global float ‸0.1":                                                     "floating point constant invalid",
	"@g = global float ‸1":                                                       "integer constant cannot have type float",
	"@g = global [2 x i8] [‸i8 1]":                                               "has 2 elements",
	"@g = global [1 x i8] c‸\"a":                                                 "end of file in a string",
	"@g = global { i8 } { ‸i16 1 }":                                              "expected a value of type i8",
	"@g = global i8 0, ‸comdat":                                                  "undefined comdat '$g'",
	"@g = global i8 0, align ‸3":                                                 "power of two",
	"@g = global i16 ‸zext (i8 1 to i16)":                                        "zext constexprs are no longer supported",
	"@g = global i16 ‸trunc (i8 1 to i16)":                                       "trunc cannot convert i8 to i16",
	"@g = global ptr ‸getelementptr ({}, ptr @g, i32 0, i32 0)":                  "invalid getelementptr indices",
	"‸%t = type { %t }":                                                          "recursive",
	"target datalayout = ‸\"q\"":                                                 "",
	"declare void @f(ptr‸*)":                                                     "ptr* is invalid",
	"declare void @f(ptr ‸byval)":                                                "byval needs a type",
	"!0 = !{‸!1}":                                                                "undefined metadata '!1'",
	"!0 = ‸!DILocation(line: 1)":                                                 "missing required field 'scope'",
	"!0 = !DIBasicType(‸colour: 1)":                                              "invalid field 'colour'",
	"!0 = !DIBasicType(tag: ‸DW_ATE_float)":                                      "DW_TAG_",
	"!0 = ‸!DISubprogram()":                                                      "missing 'distinct'",
	"define void @f() {\n ret void\n‸define void @g() {\n ret void\n}":           "expected an instruction",
	"define void @f() {\n br label ‸%b\n}":                                       "use of undefined value '%b'",
	"define i8 @f(i16 %x) {\n ret i8 ‸%x\n}":                                     "defined with type 'i16' but expected 'i8'",
	"define void @f(i8 %x) {\n ‸%x = freeze i8 0\n ret void\n}":                  "multiple definition",
	"define void @f() {\n ‸%x = fence acquire\n ret void\n}":                     "cannot have a name",
	"define void @f() {\n extractvalue {} poison, ‸0\n ret void\n}":              "has no part 0",
	"define void @f() {\n call void @‸llvm.nothing()\n ret void\n}":              "unknown intrinsic '@llvm.nothing'",
	"define ptr @f() {\n ret ptr blockaddress‸(@f, %b)\n}":                       "no block '%b'",
	"define i8 @f() {\n ‸%a = freeze i8 %b\n %b = freeze i8 0\n ret i8 %a\n}":    "dominate",
	"define i8 @f() {\n br label %b\nb:\n ‸%a = phi i8 [ 0, %b ]\n ret i8 %a\n}": "phi",
}

func TestParseLocatesErrors(t *testing.T) {
	for marked, want := range faultyTexts {
		before, after, _ := strings.Cut(marked, "‸")
		_, err := parse(before+after, lltext.ParseOptions{})
		var d *ir.Diagnostic
		require.ErrorAs(t, err, &d, marked)
		_, offset := d.Loc.Source()
		assert.Equal(t, len(before), offset, "%s: %v", marked, err)
		assert.Contains(t, d.Message, want, marked)
	}
}

func TestParseBoundsItsWork(t *testing.T) {
	const depth = 100_000
	for text, want := range map[string]string{
		"@g = external global " + strings.Repeat("[1 x ", depth): "--max-nesting",
		"!0 = " + strings.Repeat("!{", depth):                    "--max-nesting",
		"@g = global i8 " + strings.Repeat("add (i8 ", depth):    "--max-nesting",
		"@g = global <4000000000 x i8> splat (i8 1)":             "--max-vector-lanes",
		"@g = global [4000000000000 x i8] [i8 1]":                "but the constant has 1",
		"define i8 @f(i8 %4000000000) {\n ret i8 %4000000002\n}": "use of undefined value",
	} {
		_, err := parse(text, lltext.ParseOptions{})
		require.ErrorContains(t, err, want)
	}
}

// manyFunctions returns a module that is large enough to be parsed side by side.
func manyFunctions(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "define i%[2]d @f%[1]d(i%[2]d %%x) !kind%[3]d !%[1]d {\n"+
			"  %%y = call i%[2]d @llvm.ctpop(i%[2]d %%x), !kind%[3]d !0, !kind%[4]d !0\n  br label %%b\n"+
			"b:\n  store ptr blockaddress(@f%[5]d, %%b), ptr null\n  ret i%[2]d %%y\n}\n!%[1]d = !{i32 %[1]d, !%[5]d}\n",
			i, 2+i%50, i%97, 97+i*7%89, (i+1)%n)
	}
	return text.String()
}

func TestParseIsTheSameOnAnyThreads(t *testing.T) {
	text := manyFunctions(600)
	var outputs, failures []string
	for _, threads := range []int{1, 8} {
		m, err := parse(text, lltext.ParseOptions{Threads: threads})
		require.NoError(t, err)
		_, err = parse(strings.ReplaceAll(text, "ret i40 %y", "ret i40 %z"), lltext.ParseOptions{Threads: threads})
		require.Error(t, err)
		outputs, failures = append(outputs, write(t, m)), append(failures, err.Error())
	}
	requireSameLines(t, outputs[0], outputs[1])
	assert.Equal(t, failures[0], failures[1])
	requireSameLines(t, llvmtool.Run(t, text, "opt", "-S"), outputs[1])
}

// requireSound checks that text is refused with a position, or else gives a module whose text we read too.
func requireSound(t *testing.T, text string) {
	m, err := parse(text, lltext.ParseOptions{})
	if err != nil {
		var d *ir.Diagnostic
		require.ErrorAs(t, err, &d)
		_, offset := d.Loc.Source()
		require.LessOrEqual(t, offset, len(text))
		return
	}
	reparse(t, write(t, m))
}

func TestParseSurvivesTruncation(t *testing.T) {
	text := tour(t)
	for end := 0; end < len(text); end += 3 {
		requireSound(t, text[:end])
	}
}

func FuzzParse(f *testing.F) {
	f.Add(tour(f))
	f.Add(manyFunctions(2))
	for marked := range faultyTexts {
		f.Add(strings.Replace(marked, "‸", "", 1))
	}
	f.Fuzz(requireSound)
}

func BenchmarkParse(b *testing.B) {
	text := manyFunctions(2000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		_, err := parse(text, lltext.ParseOptions{})
		require.NoError(b, err)
	}
}
