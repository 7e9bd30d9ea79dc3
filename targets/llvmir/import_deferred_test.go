package llvmir_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	bitcode "github.com/goir-dev/goir/targets/llvm-bitcode"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// A course is the way that an import took.
type course string

const (
	streamed  course = "one body at a time"
	whole     course = "with all bodies from the start"
	abandoned course = "given up"
)

func readEither(data []byte, deferBodies func(*lir.Module) bool, warn func(*ir.Diagnostic)) (*lir.Module, error) {
	src := ir.NewSource("in", data)
	if bitcode.Detect(data) {
		return bitcode.Read(src, bitcode.ReadOptions{DeferBodies: deferBodies, OnDiagnostic: warn})
	}
	return lltext.Parse(src, lltext.ParseOptions{DeferBodies: deferBodies, OnDiagnostic: warn})
}

// importEither returns the diagnostics and the MLIR as one text.
func importEither(t *testing.T, data []byte, deferBodies func(*lir.Module) bool, threads int) (string, course) {
	var out strings.Builder
	ctx := ir.NewContext()
	ctx.OnDiagnostic = func(d *ir.Diagnostic) { fmt.Fprintln(&out, d) }
	m, err := readEither(data, deferBodies, ctx.OnDiagnostic)
	if err != nil {
		return out.String() + err.Error(), whole
	}
	root, err := llvmir.Import(ctx, m, llvmir.ImportOptions{Threads: threads, ExpensiveWarnings: true})
	switch {
	case errors.Is(err, lir.ErrDeferred):
		return out.String(), abandoned
	case err != nil:
		return out.String() + err.Error(), whole
	}
	require.NoError(t, asm.Print(&out, root.Operation, asm.PrintOptions{}))
	if m.NewBodyReader == nil {
		return out.String(), whole
	}
	return out.String(), streamed
}

func requireCourse(t *testing.T, data []byte, want course) {
	t.Helper()
	expected, _ := importEither(t, data, nil, 1)
	if want == abandoned {
		expected = ""
	}
	for _, threads := range []int{1, 4} {
		text, got := importEither(t, data, llvmir.SuitsDeferredBodies, threads)
		require.Equal(t, want, got)
		require.Equal(t, expected, text)
	}
}

func bitcodeOf(t testing.TB, text string) []byte {
	m, err := readEither([]byte(text), nil, nil)
	require.NoError(t, err)
	var out bytes.Buffer
	require.NoError(t, bitcode.Write(&out, m, bitcode.WriteOptions{}))
	return out.Bytes()
}

// variedFunctions returns bodies that grow and shrink, with calls that are alike but for one thing.
func variedFunctions(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "@g%[1]d = global { i32, i32 } zeroinitializer\n"+
			"define i32 @f%[1]d(i32 %[2]s %%x, ptr %%p) %[3]s !prof !0 {\nb0:\n",
			i, []string{"", "noundef", "signext"}[i%3], []string{"", "memory(read)"}[i%2])
		blocks := 1 + i*i%23
		for j := range blocks {
			fmt.Fprintf(&text, "  %%q%[1]d = getelementptr [%[3]d x i32], ptr @g%[4]d, i32 0, i32 %%x\n"+
				"  %%v%[1]d = load i32, ptr %%q%[1]d, !tbaa !1\n"+
				"  %%c%[1]d = call i32 @f%[4]d(i32 %%v%[1]d, ptr %[5]s %%p)\n  br label %%b%[2]d, !llvm.loop !%[6]d\n"+
				"b%[2]d:\n  %%m%[1]d = phi i32 [ %%c%[1]d, %%b%[1]d ]\n",
				j, j+1, 1+j%4, (i+j*7)%n, []string{"", "nonnull", "writable"}[(i+j)%3], 4+j%2)
		}
		fmt.Fprintf(&text, "  ret i32 %%m%d\n}\n", blocks-1)
	}
	return text.String() + `!0 = !{!"function_entry_count", i64 3}
!1 = !{!2, !2, i64 0}
!2 = !{!"int", !3, i64 0}
!3 = !{!"root"}
!4 = distinct !{!4, !{!"llvm.loop.mustprogress"}}
!5 = distinct !{!5, !{!"llvm.loop.unroll.disable"}}
`
}

func TestDeferredBodiesGiveTheSameResult(t *testing.T) {
	for _, text := range []string{variedFunctions(60), "declare void @f()"} {
		requireCourse(t, []byte(text), streamed)
		requireCourse(t, bitcodeOf(t, text), streamed)
	}
}

func TestARememberedCallOutlivesItsBody(t *testing.T) {
	text := "declare void @g(i8)\n"
	for i := range 700 {
		attr := []string{"signext", "zeroext", "inreg"}[i/5%3]
		text += fmt.Sprintf("define void @f%d() {\n  call void @g(i8 %s 1)\n  ret void\n}\n", i, attr)
	}
	requireCourse(t, []byte(text), streamed)
}

func TestDeferredBodiesGiveWay(t *testing.T) {
	define := func(body string) string { return "define void @f(ptr %p) {\n" + body + "\n ret void\n}\n" }
	const subprogram = "\n!0 = distinct !DISubprogram(name: \"f\")"
	for name, c := range map[string]struct {
		text          string
		ofText, ofBin course // the second is empty if no bitcode can show the case
	}{
		"syntax error":         {define("oops"), abandoned, ""},
		"text after a body":    {define("") + "oops", abandoned, ""},
		"fault after a body":   {define("oops") + "@g = global i8 1.5", whole, ""},
		"broken dominance":     {define("%a = add i8 %a, 1"), abandoned, ""},
		"broken new constant":  {define("store i64 ptrtoint (ptr @llvm.trap to i64), ptr %p") + "declare void @llvm.trap()", abandoned, ""},
		"no operation":         {define("callbr void asm \"\", \"\"() to label %b []\nb:"), abandoned, abandoned},
		"undeclared intrinsic": {define("call void @llvm.trap()"), abandoned, streamed},
		"old intrinsic":        {define("call i8 @llvm.ctlz.i8(i8 1)") + "declare i8 @llvm.ctlz.i8(i8)", whole, streamed},
		"stray location":       {define("fence acquire, !dbg !DILocation(scope: !0)") + subprogram, abandoned, streamed},
		"stray subprogram":     {"define void @f() !dbg !0 {\n ret void\n}" + subprogram, whole, streamed},
		"one custom kind":      {define("fence acquire, !b !{}"), streamed, streamed},
		"two custom kinds":     {define("fence acquire, !b !{}\n fence acquire, !a !{}, !b !{}"), abandoned, streamed},
		"kinds on a global":    {define("fence acquire, !b !{}") + "@g = global i8 0, !a !{}, !b !{}", whole, streamed},
		"address in a body":    {define("br label %b\nb:\n store ptr blockaddress(@f, %b), ptr %p"), whole, whole},
		"address in a global":  {define("br label %b\nb:") + "@g = global ptr blockaddress(@f, %b)", whole, whole},
		"nameless struct":      {"%0 = type { i8 }\n" + define("%a = alloca %0"), abandoned, abandoned},
		"access group": {
			define("br label %b, !llvm.loop !0\nb:\n store i8 0, ptr %p, !llvm.access.group !1") +
				"!0 = distinct !{!0, !{!\"llvm.loop.parallel_accesses\", !1}}\n!1 = distinct !{}", abandoned, abandoned,
		},
	} {
		t.Run(name, func(t *testing.T) {
			if requireCourse(t, []byte(c.text), c.ofText); c.ofBin != "" {
				requireCourse(t, bitcodeOf(t, c.text), c.ofBin)
			}
		})
	}
}

// Unlike ours, LLVM's writer leaves the constants of a body in its block.
func TestDeferredBodiesInLLVMsBitcode(t *testing.T) {
	const jump = "define ptr @jump() {\n br label %b\nb:\n ret ptr blockaddress(@jump, %b)\n}\n"
	text := variedFunctions(20)
	requireCourse(t, []byte(llvmtool.Run(t, text, "llvm-as")), streamed)
	requireCourse(t, []byte(llvmtool.Run(t, text+jump, "llvm-as")), abandoned)
}

func BenchmarkImport(b *testing.B) {
	text := variedFunctions(1000)
	for name, data := range map[string][]byte{"text": []byte(text), "bitcode": bitcodeOf(b, text)} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				m, err := readEither(data, llvmir.SuitsDeferredBodies, nil)
				require.NoError(b, err)
				_, err = llvmir.Import(ir.NewContext(), m, llvmir.ImportOptions{})
				require.NoError(b, err)
			}
		})
	}
}
