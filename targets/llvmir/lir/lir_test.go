package lir_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

func text(t *testing.T, m *lir.Module) string {
	t.Helper()
	out, err := lltext.Append(nil, m, lltext.WriteOptions{})
	require.NoError(t, err)
	return string(out)
}

func constant(t testing.TB, v lir.Value) *lir.Constant {
	t.Helper()
	k, ok := lir.AsConstant(v)
	require.True(t, ok)
	return k
}

func TestConstantsHaveOneForm(t *testing.T) {
	c := lir.NewContext()
	i16 := c.IntType(16)
	pair := c.ArrayType(i16, 2)
	of := func(a, b *lir.Constant) *lir.Constant { return c.Aggregate(pair, []*lir.Constant{a, b}) }
	assert.Same(t, c.Data(pair, "\x01\x00\xFF\xFF"), of(c.Int64(i16, 1), c.Int64(i16, 65535)))
	assert.Same(t, c.Zero(pair), c.Data(pair, "\x00\x00\x00\x00"))
	assert.Same(t, c.Poison(pair), of(c.Poison(i16), c.Poison(i16)))
	assert.Equal(t, lir.ConstAggregate, of(c.Poison(i16), c.Undef(i16)).Kind())
	assert.False(t, c.Float(num.FloatFromFloat64(num.F32, 0).Neg()).IsZero())
}

func TestFolding(t *testing.T) {
	c := lir.NewContext()
	m := lir.NewModule(c, "")
	b, i32, i64, ptr := lir.NewBuilder(m), c.IntType(32), c.IntType(64), c.PointerType(0)
	g := m.NewVariable("g", c.ArrayType(i32, 4), 0).Addr()
	n := func(v int64) *lir.Constant { return c.Int64(i32, v) }
	address := func(v lir.Value) lir.Value { return b.Cast(lir.PtrToInt, 0, v, i64) }
	for want, v := range map[string]lir.Value{
		"i32 -3":     b.Binary(lir.SDiv, 0, n(-7), n(2)),
		"i32 poison": b.Binary(lir.Shl, 0, n(1), n(32)),
		"ptr getelementptr inbounds nuw (i8, ptr @g, i64 12)": b.GEP(i32, 0, b.GEP(i32, 0, g, n(1)), n(2)),
		"ptr getelementptr (i8, ptr @g, i64 20)":              b.GEP(i32, 0, g, n(5)),
		"i64 8":                                               address(b.GEP(ptr, 0, c.Zero(ptr), n(1))),
		"i64 4":                                               b.Binary(lir.Sub, 0, address(b.GEP(i32, 0, g, n(1))), address(g)),
		"i1 true":                                             b.Cmp(lir.IntNE, g, c.Zero(ptr)),
		"float 0x36A0000000000000":                            b.Cast(lir.BitCast, 0, n(1), c.FloatType(num.F32)),
		"<2 x i32> <i32 5, i32 0>":                            b.Cast(lir.BitCast, 0, c.Int64(i64, 5), c.VectorType(i32, 2, false)),
	} {
		node := m.AddNamedMetadata("result", c.Tuple(constant(t, v)))
		assert.Contains(t, text(t, m), "!0 = !{"+want+"}\n")
		node.Nodes = nil
	}
	_, folded := lir.AsConstant(b.Binary(lir.Mul, 0, address(g), c.Int64(i64, 3)))
	assert.False(t, folded)
}

// pointerTable fills a table of pairs with a chain of insertvalue.
func pointerTable(t testing.TB, c *lir.Context, n int) *lir.Constant {
	m := lir.NewModule(c, "")
	b, i32 := lir.NewBuilder(m), c.IntType(32)
	var table lir.Value = c.Undef(c.ArrayType(c.StructType([]*lir.Type{c.PointerType(0), i32}, false), uint64(n)))
	for i := range int32(n) {
		table = b.InsertValue(table, m.NewVariable("", i32, 0).Addr(), i, 0)
		table = b.InsertValue(table, c.Int64(i32, int64(i)), i, 1)
	}
	return constant(t, table)
}

func TestInsertValueChainBuildsOnlyItsResult(t *testing.T) {
	c := lir.NewContext()
	table := pointerTable(t, c, 1000)
	assert.EqualValues(t, 999, table.Operands()[999].Operands()[1].Int().Int64())
	assert.Less(t, c.Counts().Constants, 3010)
}

func TestInsertValueLeavesEarlierStepsAlone(t *testing.T) {
	c := lir.NewContext()
	b, i8 := lir.NewBuilder(lir.NewModule(c, "")), c.IntType(8)
	first := b.InsertValue(c.Bytes("abc"), c.Int64(i8, 'x'), 0)
	left, right := b.InsertValue(first, c.Int64(i8, 'y'), 1), b.InsertValue(first, c.Int64(i8, 'z'), 0)
	assert.Equal(t, "xyc", constant(t, left).Data())
	assert.Equal(t, "xbc", constant(t, first).Data())
	assert.Equal(t, "zbc", constant(t, right).Data())
}

func BenchmarkInsertValueChain(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				pointerTable(b, lir.NewContext(), n)
			}
		})
	}
}

func TestDataLayout(t *testing.T) {
	c := lir.NewContext()
	l, err := c.ParseDataLayout("e-m:e-p3:32:32:32:16-i64:64-f80:128-n8:16-S128-A5-ni:7")
	require.NoError(t, err)
	fields := []*lir.Type{c.IntType(8), c.IntType(64), c.PointerType(3)}
	for typ, want := range map[*lir.Type][2]uint64{
		c.IntType(1): {1, 1}, c.IntType(24): {4, 4}, c.IntType(128): {16, 8}, c.FloatType(num.F80): {16, 16},
		c.VectorType(c.IntType(32), 3, false): {16, 16}, c.ArrayType(c.PointerType(3), 3): {12, 4},
		c.StructType(fields, false): {24, 8}, c.StructType(fields, true): {13, 1},
	} {
		assert.Equal(t, want, [2]uint64{l.AllocSize(typ), l.ABIAlign(typ).Bytes()}, lltext.TypeString(typ))
	}
	assert.EqualValues(t, 16, l.FieldOffset(c.StructType(fields, false), 2))
	assert.Equal(t, 16, l.IndexWidth(3))
	assert.EqualValues(t, 5, l.AllocaAddrSpace)
	assert.True(t, l.IsNonIntegral(7))
	assert.False(t, l.IsSized(c.ArrayType(c.NewStruct("opaque"), 1)))
	for _, bad := range []string{"e-", "x", "i8:16", "i32", "i32:24", "i32:64:32", "p:32", "p:32:32:32:64", "m:q", "ni:0", "Fx8"} {
		_, err := c.ParseDataLayout(bad)
		assert.Error(t, err, bad)
	}
}

func FuzzParseDataLayout(f *testing.F) {
	f.Add("E-m:o-pu1:64:64:64:32-i8:8:32-f16:16-v96:128-a:0:32-Fn32-n32:64-S128-P1-G1-ni:1:2")
	f.Fuzz(func(t *testing.T, spec string) {
		c := lir.NewContext()
		if l, err := c.ParseDataLayout(spec); err == nil {
			require.NotZero(t, l.AllocSize(c.StructType([]*lir.Type{c.IntType(9), c.PointerType(1)}, false)))
		}
	})
}

func TestStructCannotContainItself(t *testing.T) {
	c := lir.NewContext()
	a, b := c.NewStruct("a"), c.NewStruct("a")
	require.NoError(t, a.SetBody([]*lir.Type{b}, false))
	assert.EqualError(t, b.SetBody([]*lir.Type{c.ArrayType(a, 2)}, false), "identified structure type 'a.0' is recursive")
}

func TestReplaceMergesNodesThatBecomeEqual(t *testing.T) {
	c := lir.NewContext()
	leaf, temporary := c.Tuple(lir.MDString("leaf")), c.Temporary()
	want, waiting := c.Tuple(c.Tuple(leaf, leaf)), c.Tuple(c.Tuple(temporary, temporary))
	holder := c.DistinctTuple(waiting)
	c.Replace(temporary, leaf)
	assert.Same(t, want, waiting.Resolved())
	assert.Same(t, want, holder.Operands()[0])

	temporary = c.Temporary()
	self := c.Tuple(temporary)
	c.Replace(temporary, self)
	assert.True(t, self.IsDistinct())
	assert.Same(t, self, self.Operands()[0])
}

func TestIntrinsics(t *testing.T) {
	c := lir.NewContext()
	for name, want := range map[string]string{
		"llvm.memcpy.inline.p0.p0.i64": "llvm.memcpy.inline", "llvm.memcpy.p0": "llvm.memcpy", "llvm.trap": "llvm.trap",
		"llvm.trap.i32": "no intrinsic", "llvm.": "no intrinsic", "llvm.zzz": "no intrinsic", "memcpy": "no intrinsic",
	} {
		id, _ := lir.LookupIntrinsic(name)
		assert.Equal(t, want, id.String(), name)
	}
	add, _ := lir.LookupIntrinsic("llvm.sadd.with.overflow")
	lanes := c.VectorType(c.IntType(8), 4, true)
	m := lir.NewModule(c, "")
	f, err := lir.NewBuilder(m).Intrinsic(add, lanes)
	require.NoError(t, err)
	assert.Equal(t, "llvm.sadd.with.overflow.nxv4i8", f.Name())
	assert.Equal(t, "{ <vscale x 4 x i8>, <vscale x 4 x i1> }", lltext.TypeString(f.ValueType().Result()))
	assert.True(t, f.Attrs.Func.Has(lir.AttrSpeculatable))
	overloads, _ := add.Match(c, f.ValueType())
	assert.Equal(t, []*lir.Type{lanes}, overloads)
	_, ok := add.Match(c, c.FuncType(lanes, []*lir.Type{lanes, lanes}, false))
	assert.False(t, ok)

	m.NewVariable("llvm.sadd.with.overflow.i8", lanes, 0)
	_, err = lir.NewBuilder(m).Intrinsic(add, c.IntType(8))
	assert.EqualError(t, err, "intrinsic llvm.sadd.with.overflow.i8 is already declared with another type")
}

func TestPhiTakesMoreOrFewerEdgesThanItHasRoomFor(t *testing.T) {
	ctx := lir.NewContext()
	m := lir.NewModule(ctx, "")
	i32, b := ctx.IntType(32), lir.NewBuilder(m)
	b.SetBlock(m.NewFunction("f", ctx.FuncType(i32, nil, false), 0).NewBlock())
	for _, test := range []struct{ room, edges int }{{0, 3}, {2, 1}, {2, 5}, {40_000, 40_001}} {
		phi := b.Phi(i32, test.room)
		neighbour := b.Freeze(phi)
		for i := range test.edges {
			phi.AddIncoming(ctx.Int64(i32, int64(i)), b.Block())
		}
		require.Len(t, phi.Operands(), 2*test.edges)
		for i := range test.edges {
			require.True(t, phi.Operands()[2*i] == ctx.Int64(i32, int64(i)))
		}
		require.True(t, neighbour.Operands()[0] == phi)
	}
}
