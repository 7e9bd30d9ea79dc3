package ir_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
)

func TestVerifyStructure(t *testing.T) {
	for name, test := range map[string]struct {
		build func(b *toyBuilder, body *ir.Region)
		want  string
	}{
		"valid": {func(b *toyBuilder, _ *ir.Region) { b.value(b.value()); b.jump() }, ""},
		"empty": {func(*toyBuilder, *ir.Region) {}, "t:1:1: error: empty block: expect at least a terminator"},
		"open":  {func(b *toyBuilder, _ *ir.Region) { b.value() }, "t:2:1: error: block with no terminator, ends with 'toy.value'"},
		"back to the entry": {
			func(b *toyBuilder, _ *ir.Region) { b.jump(b.Block()) },
			"t:1:1: error: entry block of region may not have predecessors",
		},
		"use before definition": {func(b *toyBuilder, _ *ir.Region) {
			v := b.value()
			b.jump()
			b.Before(v.DefiningOp())
			b.value(v)
		}, "t:4:1: error: operand #0 does not dominate this use"},
		"one arm of a diamond": {func(b *toyBuilder, body *ir.Region) {
			entry, join := b.Block(), b.AppendBlock(body, ir.Location{})
			arm := b.AppendBlock(body, ir.Location{})
			v := b.value()
			b.jump(join)
			b.AtEnd(entry)
			b.jump(arm, join)
			b.AtEnd(join)
			b.value(v)
			b.jump()
		}, "t:5:1: error: operand #0 does not dominate this use"},
		"a branch too early outranks an earlier fault": {func(b *toyBuilder, body *ir.Region) {
			entry, next := b.Block(), b.AppendBlock(body, ir.Location{})
			b.jump()
			b.AtEnd(entry)
			b.value(nil)
			b.jump(next)
			b.jump(next)
		}, "t:4:1: error: operation with block successors must terminate its parent block"},
		"an entry block's value is used in a region before it": {func(b *toyBuilder, _ *ir.Region) {
			inner := b.enter("scope")
			user := b.value(nil).DefiningOp()
			b.jump()
			b.After(inner)
			user.SetOperand(0, b.value())
			b.jump()
		}, "t:3:1: error: operand #0 does not dominate this use"},
		"unreachable code is free": {func(b *toyBuilder, body *ir.Region) {
			b.jump()
			b.AppendBlock(body, ir.Location{})
			v := b.value(nil)
			v.DefiningOp().SetOperand(0, v)
			b.jump()
		}, ""},
		"isolation": {func(b *toyBuilder, _ *ir.Region) {
			v := b.value()
			sealed := b.enter("sealed")
			b.value(v)
			b.jump()
			b.After(sealed)
			b.jump()
		}, "t:4:1: error: 'toy.value' op using value defined outside the region"},
	} {
		t.Run(name, func(t *testing.T) {
			b := newToy()
			root := b.enter("scope")
			test.build(b, root.Region(0))
			if err := ir.Verify(root); test.want == "" {
				assert.NoError(t, err)
			} else {
				assert.EqualError(t, err, test.want)
			}
		})
	}
}

func TestVerifySymbols(t *testing.T) {
	b := newToy()
	ctx := b.Context()
	root := b.enter("table")
	user := b.value().DefiningOp()
	user.SetAttr("target", ctx.SymbolRef("inner", "leaf"))
	assert.EqualError(t, ir.Verify(root), "t:2:1: error: 'toy.value' op names no symbol: leaf")

	b.enter("table").SetAttr(ir.SymbolNameAttr, ctx.Str("inner"))
	b.value().DefiningOp().SetAttr(ir.SymbolNameAttr, ctx.Str("leaf"))
	assert.NoError(t, ir.Verify(root))

	b.value().DefiningOp().SetAttr(ir.SymbolNameAttr, ctx.Str("leaf"))
	assert.EqualError(t, ir.Verify(root), "t:5:1: error: redefinition of symbol named 'leaf'")
}

func TestVerifyReportsIsolatedFaultsInOrder(t *testing.T) {
	for _, threads := range []int{1, 4} {
		b := newToy()
		b.Context().Threads = threads
		root := b.enter("table")
		for i := range 100 {
			b.AtEnd(root.Region(0).Entry())
			if b.enter("sealed"); i%40 != 0 {
				b.jump()
			}
		}
		faults := ir.Diagnostics(ir.Verify(root))
		require.Len(t, faults, 3)
		for i, want := range []string{"t:2:1", "t:81:1", "t:160:1"} {
			assert.Equal(t, want, faults[i].Loc.String())
		}
	}
}

func TestResultUsedInsideItsOwnOperation(t *testing.T) {
	for parent, want := range map[string]string{"table": "", "sealed": "t:3:1: error: operand #0 does not dominate this use"} {
		b := newToy()
		root := b.enter(parent)
		inner := b.op("scope", ir.OpState{Types: []ir.Type{b.Context().Int(32)}})
		b.AppendBlock(inner.Region(0), ir.Location{})
		b.value(inner.Result(0))
		b.jump()
		b.After(inner)
		b.jump()
		if err := ir.Verify(root); want == "" {
			assert.NoError(t, err)
		} else {
			assert.EqualError(t, err, want)
		}
	}
}

// chain makes a function of n blocks in a row, and returns the value that each defines from the one before.
func (b *toyBuilder) chain(n int) (root *ir.Operation, values []*ir.Value) {
	root = b.enter("sealed")
	values = append(values, b.value())
	for range n - 1 {
		next := b.NewBlock()
		b.jump(next)
		root.Region(0).Append(next)
		b.AtEnd(next)
		values = append(values, b.value(values[len(values)-1]))
	}
	b.jump()
	return root, values
}

func TestVerifyLongRegionFindsTheFirstFault(t *testing.T) {
	for _, threads := range []int{1, 4} {
		b := newToy()
		b.Context().Threads = threads
		table := b.enter("table")
		_, values := b.chain(1500)
		require.NoError(t, ir.Verify(table))

		values[1499].DefiningOp().SetOperand(0, values[1499])
		assert.EqualError(t, ir.Verify(table), "t:3001:1: error: operand #0 does not dominate this use")
		values[256].DefiningOp().SetOperand(0, values[900])
		assert.EqualError(t, ir.Verify(table), "t:515:1: error: operand #0 does not dominate this use")
		values[1000].DefiningOp().SetOperand(0, nil)
		values[1400].DefiningOp().SetOperand(0, nil)
		assert.EqualError(t, ir.Verify(table), "t:2003:1: error: operand #0 refers to no value")

		for _, i := range []int{256, 1000, 1400, 1499} {
			values[i].DefiningOp().SetOperand(0, values[0])
		}
		values[700].DefiningOp().SetAttr("target", b.Context().SymbolRef("absent"))
		assert.EqualError(t, ir.Verify(table), "t:1403:1: error: 'toy.value' op names no symbol: absent")
	}
}

// The verifier skips some checks of an operation that is like one before it. Each way of differing must still be seen.
func TestVerifyAfterManyLikeOperations(t *testing.T) {
	wide := &ir.TypeConstraint{Summary: "i32", Match: func(t ir.Type) bool { return ir.IsSignlessInt(t, 32) }}
	def := &ir.Dialect{Name: "strict", Ops: []ir.OpDef{{
		Name: "strict.op", Parents: []string{"toy.table"},
		Operands: []ir.ValueDef{{Type: wide}}, Results: []ir.ValueDef{{Type: wide}},
		Attrs: []ir.AttrDef{{Name: "flag", Optional: true, Constraint: &ir.AttrConstraint{
			Summary: "unit", Match: func(a ir.Attribute) bool { return ir.Is[*ir.UnitAttr](a) },
		}}},
		Predicates: []ir.OpPredicate{{Summary: "it is unused", Holds: func(op *ir.Operation) bool { return !op.HasUses() }}},
	}}}
	for want, spoil := range map[string]func(b *toyBuilder, s *ir.OpState){
		"result #0 must be i32": func(b *toyBuilder, s *ir.OpState) { s.Types = []ir.Type{b.Context().Int(8)} },
		"operand #0 must be i32": func(b *toyBuilder, s *ir.OpState) {
			s.Operands = []*ir.Value{b.value()}
			s.Operands[0].SetType(b.Context().Int(8))
		},
		"requires one result":   func(_ *toyBuilder, s *ir.OpState) { s.Operands, s.Types = append(s.Operands, s.Operands[0]), nil },
		"attribute 'flag'":      func(b *toyBuilder, s *ir.OpState) { s.SetSlot(0, b.Context().I32(1)) },
		"requires zero regions": func(b *toyBuilder, s *ir.OpState) { s.Regions = append(s.Regions, b.NewRegion()) },
		"expects parent op":     func(b *toyBuilder, _ *ir.OpState) { b.enter("scope") },
		"it is unused":          func(b *toyBuilder, s *ir.OpState) { b.value(b.Create(s).Result(0)) },
	} {
		b := newToy()
		b.Context().Register(def)
		root := b.enter("table")
		s := &ir.OpState{Info: b.Context().OpInfo("strict.op"), Operands: []*ir.Value{b.value()}, Types: []ir.Type{b.Context().Int(32)}}
		for range 2000 {
			b.Create(s)
		}
		require.NoError(t, ir.Verify(root))
		spoil(b, s)
		b.Create(s)
		assert.ErrorContains(t, ir.Verify(root), want)
	}
}

// Operations with different attributes share a shape only where no rule ties those to their values.
func TestVerifyTiesAttributesToValuesAfterManyLikeOperations(t *testing.T) {
	for want, c := range map[string]struct {
		def       ir.OpDef
		good, bad func(*ir.Context) ir.Attribute
	}{
		"they agree": {
			ir.OpDef{Relations: []ir.TypeRelation{{Summary: "they agree", From: ir.Field{Kind: ir.AttrField}}}, Operands: []ir.ValueDef{{}}},
			func(c *ir.Context) ir.Attribute { return c.I32(1) }, func(c *ir.Context) ir.Attribute { return c.I64(1) },
		},
		"total size (2)": {
			ir.OpDef{OperandSegments: 1, Operands: []ir.ValueDef{{Arity: ir.Variadic}}},
			func(c *ir.Context) ir.Attribute { return c.I32Array(1) }, func(c *ir.Context) ir.Attribute { return c.I32Array(2) },
		},
		"total size (3)": {
			ir.OpDef{Operands: []ir.ValueDef{{Arity: ir.Nested}}},
			func(c *ir.Context) ir.Attribute { return c.I32Array(1) }, func(c *ir.Context) ir.Attribute { return c.I32Array(3) },
		},
		"requires attribute 'a'": {
			ir.OpDef{Operands: []ir.ValueDef{{}}},
			func(c *ir.Context) ir.Attribute { return c.Unit() }, func(*ir.Context) ir.Attribute { return nil },
		},
	} {
		b := newToy()
		ctx := b.Context()
		c.def.Name, c.def.Attrs = "tied.op", []ir.AttrDef{{Name: "a"}}
		ctx.Register(&ir.Dialect{Name: "tied", Ops: []ir.OpDef{c.def}})
		root := b.enter("table")
		s := &ir.OpState{Info: ctx.OpInfo("tied.op"), Operands: []*ir.Value{b.value()}, Slots: []ir.Attribute{c.good(ctx)}}
		s.Operands[0].SetType(ctx.Int(32))
		for range 2000 {
			b.Create(s)
		}
		require.NoError(t, ir.Verify(root), want)
		s.Slots[0] = c.bad(ctx)
		b.Create(s)
		assert.ErrorContains(t, ir.Verify(root), want)
	}
}

func BenchmarkVerify(b *testing.B) {
	root, _ := newToy().chain(20000)
	b.ReportAllocs()
	for b.Loop() {
		require.NoError(b, ir.Verify(root))
	}
}
