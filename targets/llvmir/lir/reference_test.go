package lir_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// program builds random operations on constants twice: with a Builder, and as
// MLIR for the reference to export.
type program struct {
	*lir.Context
	r        *rand.Rand
	b        *lir.Builder
	mlir     strings.Builder
	count    int
	inVector bool

	ptr                  *lir.Type
	ints, floats, others []*lir.Type
}

// operand is a value in both forms.
type operand struct {
	lir.Value
	name string
}

func (o operand) String() string { return o.name }

func pick[T any](p *program, choices ...T) T { return choices[p.r.IntN(len(choices))] }

func mlirType(t *lir.Type) string {
	switch t.Kind() {
	case lir.FloatKind:
		return t.Format().String()
	case lir.PointerKind:
		return fmt.Sprintf("!llvm.ptr<%d>", t.AddrSpace())
	case lir.VectorKind:
		return fmt.Sprintf("vector<%dx%s>", t.Len(), mlirType(t.Elem()))
	}
	return lltext.TypeString(t)
}

func (p *program) emit(v lir.Value, format string, args ...any) operand {
	var spelled []any
	for _, arg := range args {
		if t, ok := arg.(*lir.Type); ok {
			arg = mlirType(t)
		}
		spelled = append(spelled, arg)
	}
	p.count++
	fmt.Fprintf(&p.mlir, "  %%%d = llvm.%s\n", p.count, fmt.Sprintf(format, spelled...))
	return operand{v, fmt.Sprint("%", p.count)}
}

func (p *program) leaf(t *lir.Type) operand {
	switch choice := p.r.IntN(16); {
	case choice == 0:
		return p.emit(p.Undef(t), "mlir.undef : %s", t)
	case choice == 1:
		return p.emit(p.Poison(t), "mlir.poison : %s", t)
	case choice == 2 || t.Scalar().Kind() == lir.PointerKind && (t != p.ptr || p.inVector):
		return p.emit(p.Zero(t), "mlir.zero : %s", t)
	case t == p.ptr:
		g := pick(p, p.b.Module().Variables...)
		return p.emit(g.Addr(), "mlir.addressof @%s : !llvm.ptr", g.Name())
	case t.Kind() == lir.IntKind:
		k := p.Int64(t, pick[int64](p, 0, 1, 1, -1, 2, 3, 7, -8, 12, 100, -128))
		return p.emit(k, "mlir.constant(%s : %s) : %[2]s", k.Int(), t)
	case t.Kind() == lir.FloatKind:
		v := pick(p, num.NaN(t.Format()), num.Inf(t.Format(), true))
		if choice > 4 {
			v, _ = num.ParseFloat(t.Format(), pick(p, "-0", "1", "0.1", "-2.5", "300", "1e20"))
		}
		return p.emit(p.Float(v), "mlir.constant(0x%s : %s) : %[2]s", v.Bits().AppendHex(nil, 1), t)
	}
	v := p.emit(p.Poison(t), "mlir.poison : %s", t)
	for i := range int64(t.Len()) {
		k := p.Int64(p.IntType(32), i)
		v = p.insert(v, p.value(t.Elem(), p.r.IntN(4)/3), p.emit(k, "mlir.constant(%d : i32) : i32", i))
	}
	return v
}

func (p *program) insert(vector, element, index operand) operand {
	return p.emit(p.b.InsertElement(vector.Value, element.Value, index.Value),
		"insertelement %s, %s[%s : i32] : %s", element, vector, index, vector.Type())
}

func (p *program) value(t *lir.Type, depth int) operand {
	if t.Kind() == lir.VectorKind {
		// In the lanes of a vector we fold more addresses away than LLVM does.
		defer func(old bool) { p.inVector = old }(p.inVector)
		p.inVector = true
	}
	if depth == 0 || p.inVector && t.Scalar().Kind() == lir.PointerKind {
		return p.leaf(t)
	}
	sub := func(t *lir.Type) operand { return p.value(t, p.r.IntN(depth)) }
	switch choice, i32 := p.r.IntN(12), p.IntType(32); {
	case choice == 0:
		cond, x, y := sub(p.WithScalar(t, p.IntType(1))), sub(t), sub(t)
		return p.emit(p.b.Select(cond.Value, x.Value, y.Value), "select %s, %s, %s : %s, %s", cond, x, y, cond.Type(), t)
	case choice == 1 && t.Kind() == lir.VectorKind:
		x, y, mask := sub(t), sub(t), []int32{p.r.Int32N(5) - 1, p.r.Int32N(4)}
		return p.emit(p.b.ShuffleVector(x.Value, y.Value, mask), "shufflevector %s, %s [%d, %d] : %s", x, y, mask[0], mask[1], t)
	case choice == 2 && t.Kind() == lir.VectorKind:
		return p.insert(sub(t), sub(t.Elem()), sub(i32))
	case choice == 1:
		x, index := sub(p.VectorType(t, 2, false)), sub(i32)
		return p.emit(p.b.ExtractElement(x.Value, index.Value), "extractelement %s[%s : i32] : %s", x, index, x.Type())
	case choice < 7:
		return p.cast(t, sub)
	case t.Scalar().IsInt(1) && choice < 11:
		return p.compare(t, sub)
	case t.Scalar().Kind() == lir.PointerKind:
		return p.gep(t, sub)
	}
	op := pick(p, lir.Add, lir.Add, lir.Sub, lir.Sub, lir.Mul, lir.UDiv, lir.SDiv, lir.URem, lir.SRem, lir.Shl, lir.LShr, lir.AShr, lir.And, lir.Or, lir.Xor)
	if t.Scalar().Kind() == lir.FloatKind {
		op = pick(p, lir.FAdd, lir.FSub, lir.FMul, lir.FDiv, lir.FRem, lir.FNeg)
	}
	x := sub(t)
	if op == lir.FNeg {
		return p.emit(p.b.FNeg(x.Value), "fneg %s : %s", x, t)
	}
	y := pick(p, x, sub(t), sub(t))
	return p.emit(p.b.Binary(op, 0, x.Value, y.Value), "%s %s, %s : %s", op, x, y, t)
}

func (p *program) compare(t *lir.Type, sub func(*lir.Type) operand) operand {
	from := p.WithScalar(t, pick(p, p.ptr, p.ptr, p.IntType(64), pick(p, p.ints...), pick(p, p.floats...)))
	x, y, op, predicate := sub(from), sub(from), lir.ICmp, lir.IntEQ+lir.Predicate(p.r.IntN(10))
	if from.Scalar().Kind() == lir.FloatKind {
		op, predicate = lir.FCmp, lir.FloatOEQ+lir.Predicate(p.r.IntN(14))
	}
	return p.emit(p.b.Cmp(predicate, x.Value, y.Value), "%s %q %s, %s : %s", op, predicate, x, y, from)
}

func (p *program) gep(t *lir.Type, sub func(*lir.Type) operand) operand {
	base, index, flags := sub(t), sub(pick(p, p.ints[1:4]...)), p.r.IntN(4)
	source := p.StructType([]*lir.Type{p.IntType(8), p.IntType(32)}, false)
	field := p.r.IntN(2)
	v := p.b.GEP(source, []lir.Flags{0, lir.InBounds, lir.NUSW, lir.NUW}[flags], base.Value, index.Value, p.Int64(p.IntType(32), int64(field)))
	return p.emit(v, "getelementptr %s %s[%s, %d] : (%s, %s) -> %[5]s, !llvm.struct<(i8, i32)>",
		[]string{"", "inbounds", "nusw", "nuw"}[flags], base, index, field, t, index.Type())
}

func (p *program) cast(t *lir.Type, sub func(*lir.Type) operand) operand {
	to, layout := t.Scalar(), p.b.Module().Layout
	from := p.WithScalar(t, pick(p, p.ptr, pick(p, p.ints...), pick(p, p.floats...), p.others[0]))
	var op lir.Opcode
	switch narrows := layout.BitSize(from) > layout.BitSize(t); [2]lir.TypeKind{from.Scalar().Kind(), to.Kind()} {
	case [2]lir.TypeKind{lir.IntKind, lir.IntKind}:
		if op = pick(p, lir.ZExt, lir.SExt); narrows {
			op = lir.Trunc
		}
	case [2]lir.TypeKind{lir.FloatKind, lir.FloatKind}:
		if op = lir.FPExt; narrows {
			op = lir.FPTrunc
		}
	case [2]lir.TypeKind{lir.IntKind, lir.FloatKind}:
		op = pick(p, lir.UIToFP, lir.SIToFP)
	case [2]lir.TypeKind{lir.FloatKind, lir.IntKind}:
		op = pick(p, lir.FPToUI, lir.FPToSI)
	case [2]lir.TypeKind{lir.PointerKind, lir.IntKind}:
		op = lir.PtrToInt
	case [2]lir.TypeKind{lir.IntKind, lir.PointerKind}:
		op = lir.IntToPtr
	case [2]lir.TypeKind{lir.PointerKind, lir.PointerKind}:
		op = lir.AddrSpaceCast
	}
	if other := pick(p, slices.Concat(p.ints, p.floats, p.others[1:])...); to.Kind() != lir.PointerKind && layout.BitSize(other) == layout.BitSize(t) {
		op, from = lir.BitCast, other
	}
	if p.inVector && op == lir.AddrSpaceCast || p.inVector && from.Scalar() == p.others[0] {
		op = 0
	}
	x := sub(from)
	if from == t {
		return x
	} else if op == 0 {
		return sub(t)
	}
	return p.emit(p.b.Cast(op, 0, x.Value, t), "%s %s : %s to %s", op, x, from, t)
}

func newProgram(t *testing.T, layout string) *program {
	c := lir.NewContext()
	m := lir.NewModule(c, "LLVMDialectModule")
	var err error
	m.Layout, err = c.ParseDataLayout(layout)
	require.NoError(t, err)
	p := &program{Context: c, r: rand.New(rand.NewPCG(1, 1)), b: lir.NewBuilder(m), ptr: c.PointerType(0)}
	p.ints = []*lir.Type{c.IntType(1), c.IntType(8), c.IntType(32), c.IntType(64), c.IntType(128)}
	p.floats = []*lir.Type{c.FloatType(num.F16), c.FloatType(num.F32), c.FloatType(num.F64), c.FloatType(num.F128)}
	p.others = []*lir.Type{c.PointerType(1), c.VectorType(p.ints[2], 2, false), c.VectorType(p.floats[0], 2, false), c.VectorType(p.floats[1], 2, false)}
	fmt.Fprintf(&p.mlir, "module attributes {llvm.data_layout = %q} {\n", layout)
	for i, linkage := range []lir.Linkage{lir.External, lir.External, lir.ExternWeak} {
		v := m.NewVariable(fmt.Sprint("g", i), c.ArrayType(p.ints[2], 10), 0)
		v.Linkage = linkage
		fmt.Fprintf(&p.mlir, "llvm.mlir.global %s @g%d() : !llvm.array<10 x i32>\n", linkage, i)
	}
	return p
}

func TestFoldsAsTheReferenceDoes(t *testing.T) {
	for _, layout := range []string{"e", "E-p:32:32"} {
		p := newProgram(t, layout)
		for i := range 3000 {
			typ := pick(p, p.ptr, p.ints[0], p.ints[3], pick(p, p.ints...), pick(p, p.floats...), pick(p, p.others...))
			f := p.b.Module().NewFunction(fmt.Sprint("f", i), p.FuncType(typ, nil, false), 0)
			p.b.SetBlock(f.NewBlock())
			fmt.Fprintf(&p.mlir, "llvm.func @f%d() -> %s {\n", i, mlirType(typ))
			result := p.value(typ, 1+p.r.IntN(4))
			p.b.Ret(result.Value)
			fmt.Fprintf(&p.mlir, "  llvm.return %s : %s\n}\n", result, mlirType(typ))
		}
		out := llvmtool.Run(t, p.mlir.String()+"}\n", "mlir-translate", "--mlir-to-llvmir")
		out, _, _ = strings.Cut(out, "\n!llvm.module.flags")
		want, got := strings.Split(out, "\ndefine"), strings.Split(text(t, p.b.Module()), "\ndefine")
		require.Len(t, got, len(want))
		for i, source := range strings.Split(p.mlir.String(), "llvm.func") {
			assert.Equal(t, want[i], got[i], source)
		}
	}
}
