package lltext_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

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
	for _, sample := range samples {
		t.Run(sample.name, func(t *testing.T) { requireFixedPoint(t, sample.build(newFixture())) })
	}
}

func TestLLVMReprintsEveryAttributeAndConvention(t *testing.T) {
	x := newFixture()
	declare := func() *lir.Function { return x.m.NewFunction("", x.FuncType(x.void, []*lir.Type{x.ptr}, false), 0) }
	for conv := range lir.CallingConv(130) {
		declare().Conv = conv
	}
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		f := declare()
		f.Attrs.Func = x.Attrs(lir.MemoryEffects(r.Uint32()&r.Uint32()&0xFFF).Attr(), lir.Attr{Kind: lir.AttrAllocKind, Int: 1 + r.Uint64N(63)})
		capture := func() lir.Capture { return []lir.Capture{0, 1, 3}[r.IntN(3)] | []lir.Capture{0, 4, 12}[r.IntN(3)] }
		f.Attrs.SetParam(0, x.Attrs(lir.Captures(capture(), capture()), lir.Attr{Kind: lir.AttrNoFPClass, Int: 1 + r.Uint64N(1023)}))
	}
	onParameter := strings.Fields(`allocalign allocptr dead_on_return dead_on_unwind immarg inreg nest noalias noext noundef nonnull
		readnone readonly returned signext swiftasync swifterror swiftself writable writeonly zeroext`)
	f := declare()
	for kind := lir.AttrAllocAlign; kind < lir.AttrAlignment; kind++ {
		switch {
		case kind.TakesType():
			f.Attrs.SetParam(0, x.AddAttrs(f.Attrs.Param(0), lir.Attr{Kind: kind, Type: x.i32}))
		case slices.Contains(onParameter, kind.String()):
			f.Attrs.SetParam(0, x.AddAttrs(f.Attrs.Param(0), lir.Attr{Kind: kind}))
		case kind != lir.AttrBuiltin:
			f.Attrs.Func = x.AddAttrs(f.Attrs.Func, lir.Attr{Kind: kind})
		}
	}
	requireFixedPoint(t, x.m)
}

// fieldSample returns a value for a field that differs from its default.
func fieldSample(x *fixture, spec lir.FieldSpec, r *rand.Rand, serial int) lir.FieldInit {
	switch spec.Form {
	case lir.FormString:
		return spec.Field.Text("a \"text\"")
	case lir.FormNode:
		return spec.Field.Ref(x.Tuple(lir.MDString(fmt.Sprint(spec.Field, serial))))
	case lir.FormSize, lir.FormBound:
		if r.IntN(2) == 0 || spec.Field == lir.FieldBitStride {
			return spec.Field.Ref(x.Tuple(lir.MDString(fmt.Sprint(spec.Field, serial))))
		}
		return spec.Field.Int(r.Int64N(3))
	case lir.FormBool:
		return spec.Field.Bool(spec.Default == 0)
	case lir.FormFlags:
		return spec.Field.Uint(r.Uint64N(1 << 31))
	case lir.FormSPFlags:
		return spec.Field.Uint(r.Uint64N(1 << 12))
	case lir.FormEnumKind:
		return spec.Field.Uint(r.Uint64N(2))
	case lir.FormInt:
		return spec.Field.Int(-3)
	case lir.FormTag, lir.FormLanguage, lir.FormEncoding:
		return spec.Field.Uint(1 + r.Uint64N(60))
	}
	return spec.Field.Uint(1 + r.Uint64N(2))
}

func TestLLVMReprintsEveryDebugNode(t *testing.T) {
	x := newFixture()
	r := rand.New(rand.NewPCG(1, 1))
	for kind := lir.DILocation; kind < lir.NumNodeKinds; kind++ {
		for serial := range 40 {
			// LLVM's reader demands these, or allows only one of a group.
			required := []lir.Field{lir.FieldName, lir.FieldVar, lir.FieldExpr, lir.FieldChecksum, lir.FieldChecksumKind, lir.FieldFile,
				lir.FieldLine, lir.FieldNumerator, lir.FieldDenominator}
			var values []lir.FieldInit
			for _, spec := range kind.Fields() {
				versioned := spec.Field == lir.FieldSourceLanguageName || spec.Field == lir.FieldSourceLanguageVersion
				if strings.HasPrefix(string(spec.Field), "ptrAuth") {
					continue // they need their own tag; see the samples
				}
				if versioned && serial%2 == 0 || !versioned && (spec.Always || slices.Contains(required, spec.Field) || r.IntN(40) < serial) {
					values = append(values, fieldSample(x, spec, r, serial))
				}
			}
			x.m.AddNamedMetadata("all", x.DI(kind, kind != lir.DIExpression, values...))
		}
	}
	requireFixedPoint(t, x.m)
}

// anyVersion returns overloaded types that suit an intrinsic.
func anyVersion(x *fixture, id lir.Intrinsic) ([]*lir.Type, bool) {
	f32 := x.FloatType(num.F32)
	choices := []*lir.Type{x.VectorType(x.i32, 1680, true), x.PointerType(3), x.VectorType(f32, 1680, true), x.VectorType(x.ptr, 1680, true)}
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
	x := newFixture()
	for id := range lir.Intrinsics {
		overloads, ok := anyVersion(x, id)
		require.True(t, ok, id.String())
		found, _ := lir.LookupIntrinsic(id.Name(overloads...))
		if found != id || strings.HasPrefix(id.String(), "llvm.dbg.") || strings.HasPrefix(id.String(), "llvm.x86.avx512.broadcastm") {
			continue // its name is another's, or the reader rewrites it
		}
		_, err := x.b.Intrinsic(id, overloads...)
		require.NoError(t, err)
	}
	require.Greater(t, len(x.m.Functions), 16000)
	ours := write(t, x.m)
	for _, f := range x.m.Functions {
		f.Attrs = lir.AttrList{}
	}
	requireSameLines(t, reprint(t, write(t, x.m)), ours)
}
