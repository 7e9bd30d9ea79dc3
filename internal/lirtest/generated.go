package lirtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// EveryAttribute declares functions with all the attributes and calling conventions.
func EveryAttribute(x *Fixture) *lir.Module {
	declare := func() *lir.Function {
		return x.Module.NewFunction("", x.FuncType(x.Void, []*lir.Type{x.Ptr}, false), 0)
	}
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
			f.Attrs.SetParam(0, x.AddAttrs(f.Attrs.Param(0), lir.Attr{Kind: kind, Type: x.I32}))
		case slices.Contains(onParameter, kind.String()):
			f.Attrs.SetParam(0, x.AddAttrs(f.Attrs.Param(0), lir.Attr{Kind: kind}))
		case kind != lir.AttrBuiltin:
			f.Attrs.Func = x.AddAttrs(f.Attrs.Func, lir.Attr{Kind: kind})
		}
	}
	return x.Module
}

// fieldSample returns a value for a field that differs from its default.
func fieldSample(x *Fixture, spec lir.FieldSpec, r *rand.Rand, serial int) lir.FieldInit {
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

// EveryDebugNode makes nodes of every kind, with many choices of fields.
func EveryDebugNode(x *Fixture) *lir.Module {
	r := rand.New(rand.NewPCG(1, 1))
	for kind := lir.DILocation; kind < lir.NumNodeKinds; kind++ {
		for serial := range 40 {
			// LLVM's reader demands these, or allows only one of a group.
			required := []lir.Field{lir.FieldName, lir.FieldVar, lir.FieldExpr, lir.FieldChecksum, lir.FieldChecksumKind, lir.FieldFile,
				lir.FieldLine, lir.FieldNumerator, lir.FieldDenominator}
			var values []lir.FieldInit
			for _, spec := range kind.Fields() {
				versioned := spec.Field == lir.FieldSourceLanguageName || spec.Field == lir.FieldSourceLanguageVersion
				if strings.HasPrefix(spec.Field.String(), "ptrAuth") {
					continue // they need their own tag; see the samples
				}
				if versioned && serial%2 == 0 || !versioned && (spec.Always || slices.Contains(required, spec.Field) || r.IntN(40) < serial) {
					values = append(values, fieldSample(x, spec, r, serial))
				}
			}
			x.Module.AddNamedMetadata("all", x.DI(kind, kind != lir.DIExpression, values...))
		}
	}
	return x.Module
}

// Large builds its bodies on the given number of goroutines, last first
// if there are several.
func Large(threads int) *lir.Module {
	const functions = 400
	x := New()
	pair := x.namedStruct("pair", false, x.I32, x.I32)
	for i := range functions {
		x.Module.NewFunction(fmt.Sprint("f", i), x.FuncType(x.Void, []*lir.Type{x.Ptr}, false), 0)
	}
	builders := make([]*lir.Builder, threads)
	for i := range builders {
		builders[i] = lir.NewBuilder(x.Module)
	}
	parallel.For(functions, threads, func(worker, i int) {
		if threads > 1 {
			i = functions - 1 - i
		}
		f, local := x.Module.Functions[i], *x
		b := builders[worker]
		local.Builder = b
		b.SetBlock(f.NewBlock())
		for j := range 50 {
			field := b.GEP(pair, lir.InBounds, f.Arg(0), x.Int64(x.I64, int64(j)), x.Int64(x.I32, 1))
			b.Store(b.Binary(lir.Add, lir.NSW, b.Load(x.I32, field), x.Int64(x.I32, int64(i+j))), field)
		}
		t := x.IntType(1 + i%90)
		call := local.intrinsic("llvm.ctpop", []*lir.Type{t}, x.Undef(t))
		call.SetMetadata(b.MDKind(fmt.Sprint("a", i%7)), x.Tuple(x.Int64(t, 1)))
		call.SetMetadata(b.MDKind(fmt.Sprint("b", i%5)), x.SelfTuple())
		b.Ret(nil)
	})
	return x.Module
}
