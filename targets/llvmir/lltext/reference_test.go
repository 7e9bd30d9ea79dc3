package lltext_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/lirtest"
	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// reprint returns what LLVM writes after reading text.
func reprint(t *testing.T, text string) string {
	return llvmtool.Run(t, text, "opt", "-S", "-disable-verify", "-disable-auto-upgrade-debug-info")
}

// requireSameLines reports the first line that differs.
func requireSameLines(t *testing.T, want, got string) {
	t.Helper()
	wantLines, gotLines := strings.Split(want, "\n"), strings.Split(got, "\n")
	for i := range min(len(wantLines), len(gotLines)) {
		require.Equal(t, wantLines[i], gotLines[i], "line %d, before %q", i+1, gotLines[min(i+1, len(gotLines)-1)])
	}
	require.Len(t, gotLines, len(wantLines))
}

func requireFixedPoint(t *testing.T, m *lir.Module) {
	t.Helper()
	text := write(t, m)
	requireSameLines(t, reprint(t, text), text)
}

func TestLLVMReprintsTheSamples(t *testing.T) {
	for _, sample := range lirtest.Samples() {
		t.Run(sample.Name, func(t *testing.T) { requireFixedPoint(t, sample.Build(lirtest.New())) })
	}
}

func TestLLVMReprintsEveryAttributeAndConvention(t *testing.T) {
	requireFixedPoint(t, lirtest.EveryAttribute(lirtest.New()))
}

func TestLLVMReprintsEveryDebugNode(t *testing.T) {
	requireFixedPoint(t, lirtest.EveryDebugNode(lirtest.New()))
}

// anyVersion returns overloaded types that suit an intrinsic.
func anyVersion(x *lirtest.Fixture, id lir.Intrinsic) ([]*lir.Type, bool) {
	f32 := x.FloatType(num.F32)
	choices := []*lir.Type{x.VectorType(x.I32, 1680, true), x.PointerType(3), x.VectorType(f32, 1680, true), x.VectorType(x.Ptr, 1680, true)}
	overloads := make([]*lir.Type, id.NumOverloads())
	for combination := range 1 << (2 * len(overloads)) {
		for i := range overloads {
			overloads[i] = choices[combination>>(2*i)&3]
		}
		if t, ok := id.Type(x.Context, overloads...); ok {
			if _, ok := id.Match(x.Context, t); ok {
				return overloads, true
			}
		}
	}
	return nil, false
}

// LLVM's reader gives a declaration of the right type its intrinsic's
// attributes, and renames it if its name is mangled wrongly.
func TestLLVMAgreesOnEveryIntrinsic(t *testing.T) {
	x := lirtest.New()
	for id := range lir.Intrinsics {
		overloads, ok := anyVersion(x, id)
		require.True(t, ok, id.String())
		found, _ := lir.LookupIntrinsic(id.Name(overloads...))
		if found != id || strings.HasPrefix(id.String(), "llvm.dbg.") || strings.HasPrefix(id.String(), "llvm.x86.avx512.broadcastm") {
			continue // its name is another's, or the reader rewrites it
		}
		_, err := x.Builder.Intrinsic(id, overloads...)
		require.NoError(t, err)
	}
	require.Greater(t, len(x.Module.Functions), 16000)
	ours := write(t, x.Module)
	for _, f := range x.Module.Functions {
		f.Attrs = lir.AttrList{}
	}
	requireSameLines(t, reprint(t, write(t, x.Module)), ours)
}
