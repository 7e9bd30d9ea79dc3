package ir_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
)

var anyValues = []ir.ValueDef{{Name: "values", Arity: ir.Variadic}}

var toyDialect = &ir.Dialect{
	Name: "toy",
	Ops: []ir.OpDef{
		{Name: "toy.value", Operands: anyValues, Results: anyValues, Attrs: []ir.AttrDef{
			{Name: "weight", Default: func(c *ir.Context) ir.Attribute { return c.I32(7) }},
			{Name: "target", Optional: true},
		}},
		{Name: "toy.jump", Traits: ir.Terminator, Successors: []ir.SuccessorDef{{Name: "to", Variadic: true}}},
		{Name: "toy.scope", Regions: []ir.RegionDef{{Name: "body"}}, Results: anyValues},
		{Name: "toy.sealed", Regions: []ir.RegionDef{{Name: "body"}}, Traits: ir.IsolatedFromAbove},
		{Name: "toy.table", Regions: []ir.RegionDef{{Name: "body"}},
			Traits: ir.SymbolTableTrait | ir.NoTerminator | ir.GraphRegions | ir.IsolatedFromAbove},
		{Name: "toy.groups", Operands: []ir.ValueDef{{Name: "head"}, {Name: "middle", Arity: ir.Variadic}, {Name: "tail"}}},
	},
	Setup: func(d *ir.DialectInfo) {
		d.Op("toy.value").VerifySymbolUses = func(op *ir.Operation, tables *ir.SymbolTables) error {
			if ref, ok := op.Attr("target").(*ir.SymbolRefAttr); ok && tables.Lookup(op, ref) == nil {
				return op.Errorf("names no symbol: %s", ref.Leaf())
			}
			return nil
		}
	},
}

// A toyBuilder makes operations of the toy dialect, each on the next line of a file.
type toyBuilder struct {
	*ir.Builder
	line uint32
}

func newToy() *toyBuilder { return &toyBuilder{Builder: ir.NewBuilder(ir.NewContext(toyDialect))} }

func (b *toyBuilder) op(name string, s ir.OpState) *ir.Operation {
	b.line++
	s.Info, s.Loc = b.Context().OpInfo("toy."+name), b.Context().FileLoc("t", b.line, 1).Loc()
	return b.Create(&s)
}

func (b *toyBuilder) value(operands ...*ir.Value) *ir.Value {
	return b.op("value", ir.OpState{Operands: operands, Types: []ir.Type{b.Context().Int(32)}}).Result(0)
}

func (b *toyBuilder) jump(to ...*ir.Block) { b.op("jump", ir.OpState{Successors: to}) }

// enter makes an operation with one block, and goes on inside it.
func (b *toyBuilder) enter(name string) *ir.Operation {
	op := b.op(name, ir.OpState{})
	b.AppendBlock(op.Region(0), op.Loc())
	return op
}

func lines(ops []*ir.Operation) (found []uint32) {
	for _, op := range ops {
		position, _ := op.Loc().Position()
		found = append(found, position.Line)
	}
	return found
}

func TestUseLists(t *testing.T) {
	b := newToy()
	x, y := b.value(), b.value()
	first, second := b.value(x, y, x).DefiningOp(), b.value(x).DefiningOp()
	var indices []int
	for use := range x.Uses() {
		indices = append(indices, use.Index())
	}
	assert.Equal(t, []int{0, 2, 0}, indices)
	assert.True(t, y.HasOneUse())

	second.Erase()
	x.ReplaceAllUsesWith(y)
	assert.False(t, x.HasUses())
	assert.Equal(t, []*ir.Value{y, y, y}, first.Operands().Values())

	first.SetOperands([]*ir.Value{x, x, x, y})
	assert.True(t, y.HasOneUse())
	assert.Len(t, slices.Collect(x.Uses()), 3)
}

func TestOrderSurvivesEdits(t *testing.T) {
	b := newToy()
	root := b.enter("scope")
	entry := b.Block()
	second, third := b.value().DefiningOp(), b.value().DefiningOp()
	b.Before(third)
	fourth := b.value().DefiningOp()
	assert.True(t, fourth.IsBefore(third))
	entry.Append(second)
	assert.True(t, third.IsBefore(second))
	assert.Equal(t, []uint32{1, 4, 3, 2}, lines(slices.Collect(root.PreOrder())))
	assert.Equal(t, []uint32{4, 3, 2, 1}, lines(slices.Collect(root.PostOrder())))

	last := b.AppendBlock(root.Region(0), root.Loc())
	middle := entry.SplitBefore(third)
	assert.Equal(t, []int{0, 1, 2}, []int{entry.Index(), middle.Index(), last.Index()})
	assert.Equal(t, []uint32{3, 2}, lines(slices.Collect(middle.Ops())))
}

func TestOperandGroups(t *testing.T) {
	b := newToy()
	v := []*ir.Value{b.value(), b.value(), b.value(), b.value()}
	for n := 2; n <= len(v); n++ {
		op := b.op("groups", ir.OpState{Operands: v[:n]})
		assert.Equal(t, v[:1], op.OperandGroup(0).Values())
		assert.Equal(t, v[1:n-1], op.OperandGroup(1).Values())
		assert.Equal(t, v[n-1:n], op.OperandGroup(2).Values())
	}
}

func TestAttributesAreSharedButChangeAlone(t *testing.T) {
	b := newToy()
	ctx := b.Context()
	x, y := b.value().DefiningOp(), b.value().DefiningOp()
	assert.Same(t, x.Properties(), y.Properties())

	x.SetAttr("weight", ctx.I32(1))
	x.SetAttr("note", ctx.Unit())
	assert.Equal(t, []ir.NamedAttr{{Name: "note", Value: ctx.Unit()}, {Name: "weight", Value: ctx.I32(1)}}, x.AppendAttrs(nil))
	assert.Equal(t, []ir.NamedAttr{{Name: "weight", Value: ctx.I32(7)}}, y.AppendAttrs(nil))

	x.SetAttr("weight", ctx.I32(7))
	x.SetAttr("note", nil)
	assert.Same(t, x.Properties(), y.Properties())
}

func TestCloneFollowsForwardUses(t *testing.T) {
	b := newToy()
	outside := b.value()
	root := b.enter("scope")
	user, definer := b.NewBlock(), b.NewBlock()
	b.jump(definer)
	root.Region(0).Append(user)
	root.Region(0).Append(definer)
	b.AtEnd(definer)
	inside := b.value()
	b.jump(user)
	b.AtEnd(user)
	b.value(inside, outside)
	b.jump()

	b.AtEnd(nil)
	var m ir.Mapping
	clone := b.Clone(root, &m)
	require.NotSame(t, inside, m.Value(inside))
	assert.True(t, inside.HasOneUse())
	assert.Equal(t, []*ir.Value{m.Value(inside), outside}, m.Block(user).First().Operands().Values())
	assert.Same(t, clone.Region(0).Last(), clone.Region(0).Entry().Last().Successor(0))
}

func TestEveryLayoutHoldsItsParts(t *testing.T) {
	b := newToy()
	operand, target := b.value(), b.NewBlock()
	for n := range 4 * 2 * 2 {
		results, successors, regions := n/4, n/2%2, n%2
		s := ir.OpState{Operands: []*ir.Value{operand}, Successors: []*ir.Block{target}[:successors]}
		s.Regions = []*ir.Region{b.NewRegion()}[:regions]
		for i := range results {
			s.Types = append(s.Types, b.Context().Int(i+1))
		}
		op := b.op("value", s)
		assert.Same(t, operand, op.Operand(0))
		assert.Equal(t, s.Successors, op.Successors())
		assert.True(t, slices.Equal(s.Regions, op.Regions()))
		require.Equal(t, results, op.NumResults())
		require.Len(t, op.Results(), results)
		for i, v := range op.Results().All() {
			assert.Same(t, op, v.DefiningOp())
			assert.Same(t, s.Types[i], v.Type())
			assert.Equal(t, i, v.Index())
		}
	}
}

func TestManySegments(t *testing.T) {
	ctx := ir.NewContext(&ir.Dialect{Name: "d", Ops: []ir.OpDef{{
		Name: "d.op", Operands: []ir.ValueDef{{Arity: ir.Nested}}, Attrs: []ir.AttrDef{{Name: "sizes"}},
	}}})
	b, s := ir.NewBuilder(ctx), ir.OpState{Info: ctx.OpInfo("d.op")}
	var sizes []int32
	var lists [][]*ir.Value
	for i := range 20 {
		list := []*ir.Value{b.Placeholder(ctx.Int(1), ir.Location{}), b.Placeholder(ctx.Int(1), ir.Location{})}[:i%3]
		sizes, lists, s.Operands = append(sizes, int32(len(list))), append(lists, list), append(s.Operands, list...)
	}
	s.SetSlot(0, ctx.I32Array(sizes...))
	op := b.Create(&s)
	for i, list := range lists {
		assert.True(t, slices.Equal(list, op.NestedOperands(0, i).Values()), i)
	}
}

func TestElementsIncludeProperties(t *testing.T) {
	b := newToy()
	op := b.value().DefiningOp()
	op.SetAttr("note", b.Context().Str("x"))
	var parts []ir.Element
	op.Properties().VisitParts(func(e ir.Element) { parts = append(parts, e) })
	require.Len(t, parts, 2)
	assert.Same(t, op.Attr("weight"), parts[0])
	assert.Same(t, op.Discardable(), parts[1])
	all := slices.Collect(b.Context().Elements())
	for _, e := range append(parts, op.Properties(), op.Attr("note"), op.Result(0).Type()) {
		assert.True(t, slices.Contains(all, e), e)
	}
}
