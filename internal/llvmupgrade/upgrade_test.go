package llvmupgrade_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/internal/llvmupgrade"
	"github.com/goir-dev/goir/ir"
	bitcode "github.com/goir-dev/goir/targets/llvm-bitcode"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

func readFile(t *testing.T, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return string(data)
}

func parse(text string) (m *lir.Module, warnings []string, err error) {
	m, err = lltext.Parse(ir.NewSource("old.ll", []byte(text)), lltext.ParseOptions{
		OnDiagnostic: func(d *ir.Diagnostic) { warnings = append(warnings, d.Error()) },
	})
	return m, warnings, err
}

// canonical prints a module without the names of its locals.
func canonical(t *testing.T, m *lir.Module) string {
	m.ID, m.SourceFilename = "", ""
	for _, f := range m.Functions {
		for _, block := range f.Blocks {
			for in := block.First(); in != nil; in = in.Next() {
				f.SetLocalName(in, "")
			}
		}
	}
	text, err := lltext.Append(nil, m, lltext.WriteOptions{})
	require.NoError(t, err)
	return string(text)
}

// assertSame compares a module with the text that LLVM prints, but for the names and the comments.
func assertSame(t *testing.T, want string, m *lir.Module) {
	// LLVM leaves a declaration of the wrong type behind when it upgrades a lifetime marker.
	want = regexp.MustCompile(`(?m)^declare void @llvm\.lifetime\.\w+\.i64.*`).ReplaceAllString(want, "")
	current, warnings, err := parse(want)
	require.NoError(t, err)
	assert.Empty(t, warnings)
	comments := regexp.MustCompile(`(?m) *; preds.*`)
	got := canonical(t, m)
	assert.Equal(t, comments.ReplaceAllString(canonical(t, current), ""), comments.ReplaceAllString(got, ""))
	// That alone would miss a rule that changes what is current.
	declared := regexp.MustCompile(`(?m)^declare.*?(@[^(]*)`)
	names := func(text string) (list []string) {
		for _, match := range declared.FindAllStringSubmatch(text, -1) {
			list = append(list, match[1])
		}
		return list
	}
	assert.Equal(t, names(want), names(got))
}

// An oldCall is written as "i32 @ctlz.i32(i32, i1 true)". An argument without a value is a parameter of the caller.
type oldCall struct {
	result, name string
	args         []string
}

var withValue = regexp.MustCompile(`^(i\d+) \S+$`)

func parseCall(text string) oldCall {
	result, rest, _ := strings.Cut(text, " @")
	name, args, _ := strings.Cut(strings.TrimSuffix(rest, ")"), "(")
	if args == "" {
		return oldCall{result, name, nil}
	}
	return oldCall{result, name, strings.Split(args, ", ")}
}

// module returns the callee's declaration, and a function with the number n that makes the call.
func (c oldCall) module(n int) string {
	var types, params, args []string
	for i, arg := range c.args {
		if types = append(types, withValue.ReplaceAllString(arg, "$1")); types[i] == arg {
			arg = fmt.Sprintf("%s %%a%d", arg, i)
			params = append(params, arg)
		}
		args = append(args, arg)
	}
	value, assignment := " %r", "%r = "
	if c.result == "void" {
		value, assignment = "", ""
	}
	return fmt.Sprintf("declare %[1]s @llvm.%[2]s(%[3]s)\ndefine %[1]s @f%[4]d(%[5]s) {\n"+
		"  %[6]scall %[1]s @llvm.%[2]s(%[7]s)\n  ret %[1]s%[8]s\n}\n",
		c.result, c.name, strings.Join(types, ", "), n, strings.Join(params, ", "),
		assignment, strings.Join(args, ", "), value)
}

const prelude = "%pair = type { <8 x i8>, <8 x i8> }\n"

func oldCalls(t *testing.T) (calls []oldCall) {
	for _, line := range strings.Split(strings.TrimSpace(readFile(t, "intrinsics.txt")), "\n")[1:] {
		calls = append(calls, parseCall(strings.TrimSpace(line)))
	}
	return calls
}

func TestTextAsLLVM(t *testing.T) {
	inputs := map[string]string{"intrinsics": prelude}
	for i, call := range oldCalls(t) {
		inputs["intrinsics"] += call.module(i)
	}
	for _, name := range []string{"markers.ll", "unversioned.ll", "flags.ll", "annotations.ll"} {
		inputs[name] = readFile(t, name)
	}
	for name, text := range inputs {
		t.Run(name, func(t *testing.T) {
			m, _, err := parse(text)
			require.NoError(t, err)
			want := llvmtool.Run(t, text, "opt", "-S", "-data-layout=e") // It would take the target's.
			assertSame(t, strings.Replace(want, `target datalayout = "e"`, "", 1), m)
		})
	}
}

func TestBitcodeAsLLVM(t *testing.T) {
	data := llvmtool.Run(t, readFile(t, "bitcode.ll"), "llvm-as", "-disable-verify")
	var warnings []string
	m, err := bitcode.Read(ir.NewSource("old.bc", []byte(data)), bitcode.ReadOptions{
		OnDiagnostic: func(d *ir.Diagnostic) { warnings = append(warnings, d.Error()) },
	})
	require.NoError(t, err)
	assertSame(t, llvmtool.Run(t, data, "llvm-dis"), m)
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "ignoring invalid TBAA")
}

// Whatever types an old intrinsic is given, the result is a valid module or an error.
func TestWrongTypesDoNotPanic(t *testing.T) {
	others := []string{"i8", "i128 3", "ptr", "double", "<3 x i64>", "<vscale x 2 x half>", "{}", "%pair"}
	for _, call := range oldCalls(t) {
		variants := []oldCall{{call.result, call.name, nil},
			{call.result, call.name, append(others[:1:1], call.args...)}}
		for _, other := range others {
			variants = append(variants, oldCall{strings.TrimSuffix(other, " 3"), call.name, call.args})
			for i := range call.args {
				args := slices.Clone(call.args)
				args[i] = other
				variants = append(variants, oldCall{call.result, call.name, args})
			}
		}
		for _, variant := range variants {
			text := prelude + variant.module(0)
			require.NotPanics(t, func() { _, _, _ = parse(text) }, text)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, call := range []string{
		"<4 x i32> @x86.xop.vpcomltd(<4 x i32>, <4 x i32>)",
		"<vscale x 32 x i8> @aarch64.sve.ld2.nxv32i8.nxv16i1(<vscale x 16 x i1>, ptr)",
		"void @memset.p0i8.i64(ptr, i8, i64, i32, i1 false)",
		"<4 x i32> @masked.load.v4i32.p0(ptr, i32 3, <4 x i1>, <4 x i32>)",
		"float @nvvm.abs.i(float)",
		"i32 @stackprotectorcheck(ptr)",
	} {
		_, _, err := parse(parseCall(call).module(0))
		assert.ErrorContains(t, err, "old.ll:3:", call)
		assert.ErrorContains(t, err, "cannot be upgraded", call)
	}
	_, _, err := parse("declare <4 x i32> @llvm.x86.xop.vpcomltd(<4 x i32>, <4 x i32>)")
	assert.NoError(t, err, "nothing calls it")
}

// LLVM refuses this form, which versions 18 to 21 wrote.
func TestCoroutineEndKeepsItsResult(t *testing.T) {
	m, _, err := parse(parseCall("i1 @coro.end(ptr, i1 true)").module(0))
	require.NoError(t, err)
	assert.Contains(t, canonical(t, m), "  call void @llvm.coro.end(ptr %a0, i1 true, token none)\n"+
		"  %1 = call i1 @llvm.coro.is_in_ramp()\n  %2 = xor i1 %1, true\n  ret i1 %2\n")
}

func TestDroppedDebugInfoWarns(t *testing.T) {
	valid := readFile(t, "markers.ll")
	for text, want := range map[string]string{
		strings.Replace(valid, `Version", i32 3`, `Version", i32 2`, 1):   "invalid version (2)",
		strings.Replace(valid, `"x", scope: !3`, `"x", scope: !2`, 1):     "the 'scope' of the DILocalVariable",
		strings.Replace(valid, "!llvm.dbg.cu = !{!1}", "!own = !{!1}", 1): "listed in !llvm.dbg.cu",
	} {
		m, warnings, err := parse(text)
		require.NoError(t, err)
		require.Len(t, warnings, 1)
		assert.Contains(t, warnings[0], want)
		assert.NotContains(t, canonical(t, m), "dbg")
	}
}

func TestDataLayoutAsLLVM(t *testing.T) {
	for _, c := range [][2]string{
		{"x86_64-linux-gnu", "e-m:e-i64:64-f80:128-n8:16:32:64-S128"},
		{"x86_64-linux-gnu", ""},
		{"i686-pc-windows-msvc", "e-m:x-p:32:32-i64:64-f80:32-n8:16:32-a:0:32-S32"},
		{"i686-w64-windows-gnu", "e-m:x-p:32:32-i64:64-f80:32-n8:16:32-a:0:32-S32"},
		{"i386-linux-gnu", "e-p:32:32-f64:32:64-i64:32-n8:16:32"},
		{"aarch64-linux-gnu", "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"},
		{"amdgcn-amd-amdhsa", "e-p:64:64-i64:64-A5-G1-ni:7"},
		{"amdgcn-amd-amdhsa", "e-p:64:64-p7:160:256:256:32-p8:128:128-i64:64-A5-G1-ni:7:8"},
		{"amdgcn-amd-amdhsa", ""},
		{"r600--", "e-p:32:32"},
		{"riscv64-linux", "e-m:e-p:64:64-i64:64-i128:128-n64-S128"},
		{"wasm32-wasi", "e-m:e-p:32:32-i64:64-n32:64-S128"},
		{"spir64--", "e-i64:64"},
		{"powerpc64-ibm-aix", "E-m:a-i64:64-n32:64-S128"},
		{"mips64-linux", "E-m:m-i64:64-n32:64-S128"},
	} {
		data := llvmtool.Run(t, fmt.Sprintf("target triple = %q\ntarget datalayout = %q\n", c[0], c[1]), "llvm-as")
		var want string
		text := llvmtool.Run(t, data, "llvm-dis")
		if m := regexp.MustCompile(`datalayout = "(.*)"`).FindStringSubmatch(text); m != nil {
			want = m[1]
		}
		assert.Equal(t, want, llvmupgrade.DataLayout(c[1], c[0]), c[0])
	}
}
