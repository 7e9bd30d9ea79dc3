package rewrite_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/rewrite"
)

const pure = ir.NoMemoryEffect | ir.AlwaysSpeculatable

var many = []ir.ValueDef{{Name: "values", Arity: ir.Variadic}}

func toyOp(name string, traits ir.Traits, effects ...ir.EffectDef) ir.OpDef {
	return ir.OpDef{Name: "toy." + name, Operands: many, Results: many, Traits: traits, Effects: effects}
}

var toy = &ir.Dialect{
	Name:    "toy",
	Depends: []*ir.Dialect{builtin.Dialect},
	Ops: []ir.OpDef{
		toyOp("const", pure|ir.ConstantLike),
		toyOp("add", pure|ir.Commutative),
		toyOp("neg", pure|ir.Involution),
		toyOp("abs", pure|ir.Idempotent),
		toyOp("cast", pure|ir.CastLike),
		toyOp("pair", pure),
		toyOp("use", 0),
		toyOp("read", 0, ir.EffectDef{Kind: ir.ReadEffect}),
		toyOp("write", 0, ir.EffectDef{Kind: ir.WriteEffect, Targeted: true}),
		toyOp("zeroed", 0,
			ir.EffectDef{Kind: ir.AllocateEffect, Targeted: true, On: ir.Field{Kind: ir.ResultField}},
			ir.EffectDef{Kind: ir.WriteEffect, Targeted: true, On: ir.Field{Kind: ir.ResultField}}),
		{
			Name: "toy.scope", Regions: []ir.RegionDef{{Name: "body"}},
			Traits: ir.NoTerminator | ir.SingleBlock | ir.RecursiveMemoryEffects | ir.RecursivelySpeculatable,
		},
		{
			Name: "toy.groups", Operands: []ir.ValueDef{many[0], many[0]},
			Attrs: []ir.AttrDef{{Name: "operandSegmentSizes"}}, OperandSegments: 1,
		},
	},
	Setup: func(d *ir.DialectInfo) {
		rewrite.Attach(d, func(h *rewrite.DialectHooks) {
			h.Materialize = buildConst
			h.Op(d.Op("toy.add").Index()).Fold = foldAdd
			h.Op(d.Op("toy.pair").Index()).FoldAll = foldPair
		})
	},
}

// buildConst refuses negative numbers.
func buildConst(b *ir.Builder, value ir.Attribute, t ir.Type, loc ir.Location) *ir.Operation {
	if n, _ := rewrite.Int64Of(value); n < 0 {
		return nil
	}
	attrs := []ir.NamedAttr{{Name: "value", Value: value}}
	return b.Create(&ir.OpState{Info: b.Context().OpInfo("toy.const"), Loc: loc, Types: []ir.Type{t}, Attrs: attrs})
}

func foldAdd(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	x, xOK := rewrite.Int64Of(constants[0])
	y, yOK := rewrite.Int64Of(constants[1])
	switch {
	case xOK && yOK:
		return rewrite.ToAttr(op.Context().I64(x + y))
	case yOK && y == 0:
		return rewrite.ToValue(op.Operand(0))
	}
	return rewrite.Folded{}
}

// foldPair gives a constant and its negation.
func foldPair(op *ir.Operation, constants []ir.Attribute, results []rewrite.Folded) bool {
	x, ok := rewrite.Int64Of(constants[0])
	results[0], results[1] = rewrite.ToAttr(op.Context().I64(2*x)), rewrite.ToAttr(op.Context().I64(-x))
	return ok
}

// parse reads statements such as `%1 = add(%0, %x); use(%1)`, in which all values are i64 and %x is unknown.
func parse(t *testing.T, program string) *ir.Operation {
	text := `%x = "toy.use"() : () -> i64` + "\n"
	for statement := range strings.SplitSeq(program, ";") {
		results, rest, defines := strings.Cut(statement, " = ")
		if defines {
			text += results + " = "
		} else {
			results, rest = "", statement
		}
		types := func(list string) string {
			return strings.TrimSuffix(strings.Repeat("i64,", strings.Count(list, "%")), ",")
		}
		if name, args, isOp := strings.Cut(strings.TrimSpace(rest), "("); isOp {
			text += `"toy.` + name + `"(` + args + " : (" + types(args) + ") -> (" + types(results) + ")\n"
		} else {
			text += `"toy.const"() {value = ` + name + "} : () -> i64\n"
		}
	}
	return parseText(t, text)
}

func parseText(t *testing.T, text string) *ir.Operation {
	root, err := asm.Parse(ir.NewContext(toy), ir.NewSource("in.mlir", []byte(text)), asm.ParseOptions{})
	require.NoError(t, err)
	return root
}

func expression(op *ir.Operation) string {
	if value := op.Attr("value"); value != nil {
		return strings.TrimSuffix(value.String(), " : i64")
	}
	if op.Name() == "toy.use" && op.NumResults() == 1 {
		return "x"
	}
	var args []string
	for _, v := range op.Operands().All() {
		args = append(args, expression(v.DefiningOp()))
	}
	return strings.TrimPrefix(op.Name(), "toy.") + "(" + strings.Join(args, ",") + ")"
}

// listing spells each operation in root as an expression.
func listing(root *ir.Operation) string {
	var all []string
	for op := range root.Region(0).Ops() {
		all = append(all, expression(op))
	}
	return strings.Join(all, " ")
}

func TestGreedyFolds(t *testing.T) {
	for program, want := range map[string]string{
		"%a = 2; %b = 3; %c = add(%a, %b); use(%c)":    "5 x use(5)",
		"%a = 0; %b = add(%a, %x); use(%b)":            "x use(x)",
		"%a = 1; %b = add(%a, %x); use(%b)":            "1 x add(x,1) use(add(x,1))",
		"%a = 1; %b = 1; %c = 2; use(%a, %b, %c)":      "2 1 x use(1,1,2)",
		"%a = neg(%x); %b = neg(%a); use(%b)":          "x use(x)",
		"%a = abs(%x); %b = abs(%a); use(%b)":          "x abs(x) use(abs(x))",
		"%a = cast(%x); use(%a)":                       "x use(x)",
		"%a = 0; %b, %c = pair(%a); use(%b, %c)":       "0 x use(0,0)",
		"%a = 4; %b, %c = pair(%a); use(%b)":           "4 x pair(4) use(pair(4))",
		"%a = read(%x); %b = zeroed(); %c = write(%x)": "x write(x)",
	} {
		root := parse(t, program)
		outcome, err := (&rewrite.Greedy{MaxSweeps: 3}).Apply(t.Context(), root)
		require.NoError(t, err)
		assert.True(t, outcome.Changed && outcome.Converged, program)
		assert.Equal(t, want, listing(root), program)
		assert.NoError(t, ir.Verify(root))
	}
}

func rename(name string) rewrite.Func {
	return func(r *rewrite.Rewriter, op *ir.Operation) bool {
		s := ir.OpState{Info: r.Context().OpInfo(name), Operands: op.Operands().Values(), Types: op.Results().Types()}
		r.ReplaceOpWith(op, r.Create(&s))
		return true
	}
}

func TestPatternsGoByBenefitAndSeeNewOperations(t *testing.T) {
	root := parse(t, "%a = abs(%x); use(%a)")
	outcome, err := (&rewrite.Greedy{MaxSweeps: 1, Patterns: []rewrite.Pattern{
		{Root: "toy.abs", Rewrite: rename("toy.read")},
		{Root: "toy.abs", Benefit: 1, Rewrite: rename("toy.neg")},
		{Root: "toy.neg", Rewrite: rename("toy.write")},
	}}).Apply(t.Context(), root)
	require.NoError(t, err)
	assert.Equal(t, rewrite.Outcome{Changed: true}, outcome)
	assert.Equal(t, "x write(x) use(write(x))", listing(root))
}

func TestGreedyStops(t *testing.T) {
	root := parse(t, "%a = abs(%x); use(%a)")
	outcome, err := new(rewrite.Greedy).Apply(t.Context(), root)
	require.NoError(t, err)
	assert.Equal(t, rewrite.Outcome{Converged: true}, outcome)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	count := 0
	endless := []rewrite.Pattern{{Root: "toy.abs", Rewrite: func(r *rewrite.Rewriter, op *ir.Operation) bool {
		if count++; count == 100 {
			cancel()
		}
		return rename("toy.abs")(r, op)
	}}}
	outcome, err = (&rewrite.Greedy{Patterns: endless, MaxSweeps: 2, MaxRewrites: 3}).Apply(ctx, root)
	require.NoError(t, err)
	assert.False(t, outcome.Converged)
	assert.Equal(t, 6, count)

	_, err = (&rewrite.Greedy{Patterns: endless}).Apply(ctx, root)
	assert.ErrorIs(t, err, context.Canceled)
	assert.NoError(t, ir.Verify(root))
}

func TestEffectsOfRegions(t *testing.T) {
	for inner, want := range map[string][3]bool{
		"add": {true, true, false}, "read": {false, true, false}, "write": {false, false, true}, "use": {false, false, true},
	} {
		root := parseText(t, `%x = "toy.use"() : () -> i64 "toy.scope"() ({ "toy.`+inner+`"(%x) : (i64) -> () }) : () -> ()`)
		op := root.Region(0).Entry().Last()
		assert.Equal(t, want, [3]bool{rewrite.IsPure(op), rewrite.IsDead(op), rewrite.MayHaveEffect(op, ir.WriteEffect)}, inner)
	}
}

type journal []string

func (j *journal) Inserted(op *ir.Operation) { *j = append(*j, "+"+op.Name()) }
func (j *journal) Modified(op *ir.Operation) { *j = append(*j, "~"+op.Name()) }
func (j *journal) Erasing(op *ir.Operation)  { *j = append(*j, "-"+op.Name()) }

func TestRewriterTellsItsListener(t *testing.T) {
	root := parseText(t, `%x = "toy.use"() : () -> i64 "toy.scope"() ({ "toy.read"(%x) : (i64) -> () }) : () -> ()`)
	x, scope := root.Region(0).Entry().First(), root.Region(0).Entry().Last()
	var j journal
	r := rewrite.NewRewriter(root.Context(), &j)
	r.Before(scope)
	clone := r.Clone(scope, nil)
	r.EraseOp(scope)
	assert.Equal(t, ir.InsertionPoint{Block: x.Block()}, r.Point())
	r.InlineBlockBefore(clone.Region(0).Entry(), clone)
	r.Before(x)
	r.ReplaceOpWith(x, buildConst(r.Builder, r.Context().I64(1), r.Context().Int(64), x.Loc()))
	assert.Equal(t, "+toy.scope +toy.read -toy.read -toy.scope +toy.read +toy.const ~toy.read -toy.use", strings.Join(j, " "))
	assert.Equal(t, "1 read(1) scope()", listing(root))
}

func TestOrFold(t *testing.T) {
	root := parse(t, "%a = 2")
	two := root.Region(0).Entry().Last().Result(0)
	r := rewrite.NewRewriter(root.Context(), nil)
	r.AtEnd(two.Block())
	add := func(operands ...*ir.Value) *ir.Value {
		s := ir.OpState{Info: r.Context().OpInfo("toy.add"), Operands: operands, Types: []ir.Type{two.Type()}}
		return r.ValueOrFold(r.Create(&s).Result(0))
	}
	add(add(two, two), two.Block().First().Result(0))
	assert.Equal(t, "x 2 4 add(x,4)", listing(root))
}

func TestOperandGroups(t *testing.T) {
	root := parse(t, "%a = 1; %b = 2; groups(%a, %b, %x) {operandSegmentSizes=array<i32: 2, 1>}")
	op := root.Region(0).Entry().Last()
	rewrite.SetOperandGroup(op, 1, op.OperandGroup(0).Values())
	rewrite.EraseOperand(op, 0)
	assert.Equal(t, "groups(2,1,2)", expression(op))
	assert.Equal(t, "array<i32: 1, 2>", op.Slot(0).String())
}

func TestConstantsKeepTheirLocationWhileItIsTrue(t *testing.T) {
	root := parse(t, "%a = 1; %b = 2; %c = 2; use(%a, %b, %c)")
	_, err := new(rewrite.Greedy).Apply(t.Context(), root)
	require.NoError(t, err)
	merged := root.Region(0).Entry().First()
	assert.Equal(t, ir.UnknownLoc, merged.Loc().Kind())
	assert.Equal(t, "in.mlir:2:6", merged.Next().Loc().String())
}
