//go:build linux && !race

// The race detector reserves more addresses than these tests allow.

package main

import (
	"bytes"
	"compress/gzip"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
)

// asCommand is the variable that makes the test binary act as the command.
const asCommand = "GOIR_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	m.Run()
}

// confined runs the command in 3 GB of addresses, some of which Go only reserves, and stops it if it hangs.
func confined(t *testing.T, input, flags string) (stdout, stderr string, status int) {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -v 3000000 && exec timeout 120 "$0" `+flags, self)
	var out, messages strings.Builder
	cmd.Env = append(os.Environ(), asCommand+"=1", "GOMAXPROCS=2")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &messages
	if err := cmd.Run(); err != nil {
		require.ErrorAs(t, err, new(*exec.ExitError))
	}
	const shown = 500
	return out.String(), messages.String()[:min(messages.Len(), shown)], cmd.ProcessState.ExitCode()
}

func succeed(t *testing.T, input, flags string) string {
	t.Helper()
	stdout, stderr, status := confined(t, input, flags)
	require.Zero(t, status, stderr)
	return stdout
}

func refuse(t *testing.T, input, flags string, limit ir.Limit, value int64) {
	t.Helper()
	stdout, stderr, status := confined(t, input, flags)
	assert.Equal(t, 1, status)
	assert.Zero(t, len(stdout))
	assert.Regexp(t, "the limit of "+strconv.FormatInt(value, 10)+` \w+; --`+limit.String()+" raises it", stderr)
}

// lines repeats a line for each i from 1 to n, with <i>, <i-1> and <i+1> filled in.
func lines(n int, line string) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		s := strings.ReplaceAll(line, "<i>", strconv.Itoa(i))
		s = strings.ReplaceAll(s, "<i-1>", strconv.Itoa(i-1))
		text.WriteString(strings.ReplaceAll(s, "<i+1>", strconv.Itoa(i+1)) + "\n")
	}
	return text.String()
}

func nest(n int, opening, core, closing string) string {
	return strings.Repeat(opening, n) + core + strings.Repeat(closing, n)
}

// aliases defines sigil+"a0" as first and n more, each from the one before, and names the last sigil+"last".
func aliases(n int, sigil, first, next string) string {
	return sigil + "a0 = " + first + "\n" + lines(n, sigil+"a<i> = "+next) + sigil + "last = " + sigil + "a" + strconv.Itoa(n) + "\n"
}

func inShader(members string) string {
	return "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {\n" + members + "\n}"
}

func TestEachLimit(t *testing.T) {
	type text = func(n int) string
	number := func(s string) text {
		return func(n int) string { return strings.ReplaceAll(s, "<n>", strconv.Itoa(n)) }
	}
	arrayType := func(n int) string { return aliases(n, "!", "i8", "!llvm.array<1 x !a<i-1>>") + "llvm.func @f(!last)" }
	deepShader := func(n int) string {
		return aliases(n, "!", "i32", "!spirv.array<1 x !a<i-1>>") + inShader("spirv.GlobalVariable @g : !spirv.ptr<!last, Private>")
	}
	doubledType := func(n int) string {
		return aliases(n, "!", "i8", "!llvm.struct<(!a<i-1>, !a<i-1>)>") + "llvm.func @f(!last)"
	}
	structs := func(body string) text {
		return func(n int) string {
			return "%t0 = type {i8}\n" + lines(n, "%t<i> = type "+body) + "@g = external global %t" + strconv.Itoa(n)
		}
	}
	const mlir, export, load, serialize = "--mlir-to-mlir", "--mlir-to-llvmir", "--import-llvm", "--serialize-spirv"
	for name, c := range map[string]struct {
		limit ir.Limit
		flags string
		input text
		// Size small passes by default but not with the limit at low; huge does not pass by default.
		small, low, huge int
		// encode, if not empty, is the translation that makes the input from the text.
		encode string
	}{
		"regions":     {ir.LimitNesting, mlir, func(n int) string { return nest(n, "module {", "", "}") }, 50, 20, 1e6, ""},
		"attributes":  {ir.LimitNesting, mlir, func(n int) string { return "#a = " + nest(n, "[", "", "]") }, 50, 20, 1e6, ""},
		"export type": {ir.LimitNesting, export, arrayType, 50, 20, 1e5, ""},
		"ll type": {ir.LimitNesting, load,
			func(n int) string { return "@g = external global " + nest(n, "[1 x ", "i8", "]") }, 50, 20, 1e6, ""},
		"ll structs":    {ir.LimitNesting, load, structs("{%t<i-1>}"), 50, 20, 1e5, ""},
		"bitcode type":  {ir.LimitNesting, load, arrayType, 50, 20, 11000, "--mlir-to-llvm-bitcode --max-nesting=20000"},
		"to SPIR-V":     {ir.LimitNesting, serialize, deepShader, 50, 20, 11000, ""},
		"from SPIR-V":   {ir.LimitNesting, "--deserialize-spirv", deepShader, 50, 20, 11000, serialize + " --max-nesting=20000"},
		"printed type":  {ir.LimitExpansion, mlir, doubledType, 10, 1000, 60, ""},
		"stored type":   {ir.LimitExpansion, mlir + " --emit-bytecode", doubledType, 10, 1000, 60, ""},
		"exported type": {ir.LimitExpansion, export, doubledType, 10, 1000, 60, ""},
		"imported type": {ir.LimitExpansion, load, structs("{%t<i-1>, %t<i-1>}"), 10, 1000, 60, ""},
		"splat": {ir.LimitSplatElements, export,
			number("llvm.mlir.global @g(dense<1> : tensor<<n>xi32>) : !llvm.array<<n> x i32>"), 50, 49, 1e9, ""},
		"sparse": {ir.LimitSplatElements, export,
			number("llvm.mlir.global @g(sparse<0, 1> : tensor<<n>xi32>) : !llvm.array<<n> x i32>"), 50, 49, 1e9, ""},
		"ll lanes": {ir.LimitVectorLanes, load, number("@g = global <<n> x i32> splat (i32 1)"), 50, 49, 1e9, ""},
		"integer":  {ir.LimitIntegerWidth, mlir, number("#a = -1 : i<n>"), 200, 199, 16e6, ""},
		"elements": {ir.LimitIntegerWidth, mlir,
			number("#a = dense<[" + strings.Repeat("1, ", 9999) + "2]> : tensor<10000xi<n>>"), 200, 199, 16e6, ""},
		"ll integer": {ir.LimitIntegerWidth, load, number("@g = global i<n> -1"), 200, 199, 8e6, ""},
		"bitcode integer": {ir.LimitIntegerWidth, load,
			number("llvm.mlir.global @g(1 : i<n>) : i<n>"), 200, 199, 8e6, "--mlir-to-llvm-bitcode --max-integer-width=8000000"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			small, huge := c.input(c.small), c.input(c.huge)
			if c.encode != "" {
				small, huge = succeed(t, small, c.encode), succeed(t, huge, c.encode)
			}
			assert.NotEmpty(t, succeed(t, small, c.flags))
			refuse(t, small, c.flags+" --"+c.limit.String()+"="+strconv.Itoa(c.low), c.limit, int64(c.low))
			refuse(t, huge, c.flags, c.limit, c.limit.Default())
		})
	}
}

func TestDecompressedSizeLimit(t *testing.T) {
	const size = 1 << 20
	var member bytes.Buffer
	w := gzip.NewWriter(&member)
	_, err := w.Write(bytes.Repeat([]byte{' '}, size))
	require.NoError(t, err)
	require.NoError(t, w.Close())

	flags := "--mlir-to-mlir --max-decompressed-size=" + strconv.Itoa(size)
	assert.Contains(t, succeed(t, member.String(), flags), "module")
	bomb := strings.Repeat(member.String(), 8000)
	refuse(t, bomb, flags, ir.LimitDecompressedSize, size)
	refuse(t, bomb, "--mlir-to-mlir", ir.LimitDecompressedSize, ir.LimitDecompressedSize.Default())
}

func TestNestingAtItsCeiling(t *testing.T) {
	ceiling := int(ir.LimitNesting.Ceiling())
	flags := "--mlir-to-mlir --max-nesting=" + strconv.Itoa(ceiling)
	array := nest(ceiling-10, "[", "", "]")
	assert.True(t, strings.Contains(succeed(t, "module attributes {a.b = "+array+"} {}", flags), array))
	succeed(t, "module {"+nest(ceiling-10, "module @m {", "", "}")+"}\nmodule @small {}", flags+" --root=@small")

	_, stderr, status := confined(t, "", flags+"0")
	assert.Equal(t, 1, status)
	assert.Contains(t, stderr, "is not a number from 1 to "+strconv.Itoa(ceiling))
}

func TestLongChains(t *testing.T) {
	const n = 100_000
	const throughLLVM = "--mlir-to-llvm-bitcode --import-llvm --mlir-to-llvmir"
	const debugHeader = `
		!llvm.module.flags = !{!200000}
		!llvm.dbg.cu = !{!200001}
		!200000 = !{i32 2, !"Debug Info Version", i32 3}
		!200001 = distinct !DICompileUnit(language: DW_LANG_C, file: !200002, emissionKind: FullDebug)
		!200002 = !DIFile(filename: "a.c", directory: "")
		!0 = distinct !DISubprogram(name: "f", unit: !200001, spFlags: DISPFlagDefinition, type: !200003)
	`
	for name, c := range map[string]struct {
		input, flags string
		// The output must have link once for each link of the chain, or more often.
		link string
	}{
		"blocks": {"define i32 @f(i32 %y0) {\nb0: br label %b1\n" +
			lines(n, "b<i>: %y<i> = phi i32 [%y<i-1>, %b<i-1>]\nbr label %b<i+1>") + "b100001: ret i32 %y100000 }",
			"--import-llvm " + throughLLVM, "phi i32"},
		"blocks in SPIR-V": {inShader("spirv.func @f() \"None\" { spirv.Branch ^b1\n" +
			lines(n, "^b<i>: spirv.Branch ^b<i+1>") + "^b100001: spirv.Return }"),
			"--serialize-spirv --deserialize-spirv", "spirv.Branch"},
		"blocks and uses in passes": {"func.func @f(%a: i32) -> i32 { cf.br ^b1(%a : i32)\n" +
			lines(n, "^b<i>(%x<i>: i32): %y<i> = arith.muli %x<i>, %a : i32\ncf.br ^b<i+1>(%y<i> : i32)") +
			"^b100001(%r: i32): return %r : i32 }", "--mlir-to-mlir --cse --canonicalize", "arith.muli"},
		"global aliases": {"@a0 = global i8 0\n" + lines(n, "@a<i> = alias i8, ptr @a<i-1>"),
			"--import-llvm " + throughLLVM, "= alias"},
		"attribute aliases": {aliases(n, "#", "unit", "[#a<i-1>]") + "module attributes {a.b = #last} {}", "--mlir-to-mlir", "["},
		"locations": {aliases(n, "#", "loc(unknown)", `loc(callsite("a":<i>:1 at #a<i-1>))`) + "module {} loc(#last)",
			"--mlir-to-mlir --mlir-print-debuginfo", "callsite"},
		"debug types": {"define void @f() !dbg !0 { ret void }" + debugHeader + "!200003 = !DISubroutineType(types: !{!1})\n" +
			lines(n, "!<i> = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !<i+1>)") + `!100001 = !DIBasicType(name: "i")`,
			"--import-llvm " + throughLLVM, "DW_TAG_pointer_type"},
		"TBAA types": {"define void @f(ptr %p) { store i8 0, ptr %p, !tbaa !{!100000, !100000, i64 0}\nret void }\n" +
			`!0 = !{!"root"}` + lines(n, `!<i> = !{!"t<i>", !<i-1>, i64 0}`), "--import-llvm " + throughLLVM, `!{!"t`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.GreaterOrEqual(t, strings.Count(succeed(t, c.input, c.flags), c.link), n)
		})
	}
}
