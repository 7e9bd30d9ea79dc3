package dialect_test

import (
	"errors"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/bufferization"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/dialect/complexes"
	"github.com/goir-dev/goir/ir/dialect/dlti"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/index"
	"github.com/goir-dev/goir/ir/dialect/linalg"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/math"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/ir/dialect/rocdl"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/dialect/vector"
)

var dialects = []*ir.Dialect{
	builtin.Dialect, dlti.Dialect, funcs.Dialect, llvm.Dialect, nvvm.Dialect, rocdl.Dialect, spirv.Dialect,
	bufferization.Dialect, linalg.Dialect, tensor.Dialect,
	complexes.Dialect, index.Dialect, math.Dialect,
	affine.Dialect, cf.Dialect, scf.Dialect, memref.Dialect, vector.Dialect,
	arith.Dialect, ub.Dialect,
}

func newContext() *ir.Context {
	c := ir.NewContext(dialects...)
	c.AllowUnregistered, c.Threads = true, 1
	return c
}

func parse(c *ir.Context, text string) (*ir.Operation, error) {
	return asm.Parse(c, ir.NewSource("test", []byte(text)), asm.ParseOptions{})
}

func TestOperationsHaveTheirHooks(t *testing.T) {
	c := newContext()
	for _, d := range dialects {
		for _, def := range d.Ops {
			missing := asm.MissingHooks(c.OpInfo(def.Name))
			for hook, name := range map[ir.Hooks]string{
				ir.VerifyHook: "Verify", ir.VerifyRegionsHook: "VerifyRegions", ir.VerifySymbolUsesHook: "VerifySymbolUses",
				ir.SuccessorOperandsHook: "SuccessorOperands", ir.InferResultTypesHook: "InferResultTypes",
				ir.SyntaxHook: "syntax that compiles",
			} {
				if missing&hook != 0 {
					t.Errorf("%s has no %s", def.Name, name)
				}
			}
		}
	}
}

func TestRecordsHaveTheirSyntax(t *testing.T) {
	unusable := func(c *ir.Context, sigil string, def *ir.RecordDef) bool {
		_, err := parse(c, `"x.y"() {a = `+sigil+def.Dialect+"."+def.Mnemonic+`<>} : () -> ()`)
		d, ok := errors.AsType[*ir.Diagnostic](err)
		return ok && strings.Contains(d.Message, "cannot use the syntax")
	}
	bare := &ir.RecordDef{Dialect: "toy", Mnemonic: "bare", Params: []ir.ParamDef{{Name: "a"}}}
	c := newContext()
	c.Register(&ir.Dialect{Name: "toy", Attrs: []*ir.RecordDef{bare}})
	require.True(t, unusable(c, "#", bare), "a record with neither a format nor a hook must be noticed")
	for _, d := range dialects {
		for sigil, defs := range map[string][]*ir.RecordDef{"#": d.Attrs, "!": d.Types} {
			for _, def := range defs {
				assert.False(t, unusable(c, sigil, def), "%s%s.%s has no syntax that compiles", sigil, d.Name, def.Mnemonic)
			}
		}
	}
}

func TestInferredTensorIsExact(t *testing.T) {
	for _, name := range []string{"arith.negf", "math.tanh"} {
		_, err := parse(newContext(), `%t = "x.y"() : () -> tensor<?xf32> "`+name+`"(%t) : (tensor<?xf32>) -> tensor<2xf32>`)
		assert.ErrorContains(t, err, "the result has the type of the first operand")
	}
}

// stock gives the types and attributes that random operations are made of, and a block of each dialect to put them in.
const stock = `
"x.stock"() {
  types = [i1, i8, i32, si32, i64, f16, f32, index, vector<2xi1>, vector<2xi32>, vector<4xi32>, vector<2xf32>,
    vector<4xf32>, vector<[2]xi32>, vector<2x2xf32>, tensor<?xf32>, (i32) -> i32, () -> (), !llvm.ptr, !llvm.token,
    !llvm.array<2 x i32>, !llvm.struct<(i32, i1)>, !llvm.struct<()>, !llvm.struct<"o", opaque>, !llvm.func<void ()>,
    !llvm.func<i32 (i32, ...)>, !spirv.ptr<i32, Function>, !spirv.ptr<f32, StorageBuffer>, !spirv.array<2 x f32>,
    !spirv.ptr<!spirv.struct<(i32, f32)>, Uniform>, !spirv.struct<(i32, i32)>, !spirv.struct<()>, !spirv.rtarray<i32>,
    !spirv.matrix<2 x vector<2xf32>>, !spirv.coopmatrix<2x2xf32, Subgroup, MatrixA>, !spirv.arm.tensor<2xi32>,
    !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>,
    memref<f32>, memref<4xf32>, memref<?xf32>, memref<*xf32>, memref<2x2xf32>, memref<1xi32>, memref<?xi8>,
    memref<4xf32, strided<[?], offset: ?>>, memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>,
    !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>],
  attrs = [unit, true, 0 : i32, 1 : i32, -1 : i32, 9 : i32, 0, 4, 1 : i8, 1.0 : f32, "", "a", @a, @b, @a::@b, [], [[]],
    [0 : i32], [5 : i32, -1 : i32], ["a"], [@a], [{}], [{llvm.noundef}, {}], {}, array<i32>, array<i32: 0>,
    array<i32: -2147483648, 1>, array<i64>, array<i64: 0>, array<i64: 7, -1>, dense<1> : vector<1xi32>,
    dense<1.0> : tensor<2xf32>, [[0]], [[0, 1]], affine_map<(d0) -> (d0)>]
} : () -> ()
llvm.func @a() { llvm.return }
spirv.module Logical GLSL450 {
  spirv.func @a() "None" { spirv.Return }
}`

// A sampler makes operations that mostly meet their constraints, so that the hand-written verifiers see them.
type sampler struct {
	*rand.Rand
	types []ir.Type
	attrs []ir.Attribute
	last  ir.Type
}

// pick returns a random member of a list that meets a condition, or one that does not if there is none.
func pick[T any](s *sampler, list []T, fits func(T) bool) (x T) {
	for range 2 * len(list) {
		if x = list[s.IntN(len(list))]; fits(x) {
			break
		}
	}
	return x
}

func (s *sampler) groups(state *ir.OpState, groups []ir.ValueDef, segments uint8) (types []ir.Type) {
	c := state.Info.Context()
	var sizes []int32
	for _, g := range groups {
		size := []int{ir.Single: 1, ir.Optional: s.IntN(2), ir.Variadic: s.IntN(3), ir.Nested: s.IntN(2)}[g.Arity]
		for range size {
			fits := func(t ir.Type) bool { return g.Type == nil || g.Type.Match(t) }
			if s.last == nil || !fits(s.last) || s.IntN(3) == 0 {
				s.last = pick(s, s.types, fits)
			}
			types = append(types, s.last)
		}
		if sizes = append(sizes, int32(size)); g.Arity == ir.Nested {
			state.SetSlot(int(g.SizesSlot), c.I32Array([]int32{int32(size)}[:max(size, s.IntN(2))]...))
		}
	}
	if segments != 0 {
		state.SetSlot(int(segments)-1, c.I32Array(sizes...))
	}
	return types
}

func (s *sampler) attr(c *ir.Context, constraint *ir.AttrConstraint) ir.Attribute {
	switch {
	case constraint == nil:
		return s.attrs[s.IntN(len(s.attrs))]
	case constraint.Enum != nil:
		return constraint.EnumAttr(c, constraint.Enum.Cases[s.IntN(len(constraint.Enum.Cases))].Value)
	case constraint.Record != nil && len(constraint.Record.Params) == 1 && constraint.Record.Params[0].Enum != nil:
		cases := constraint.Record.Params[0].Enum.Cases
		return constraint.EnumAttr(c, cases[s.IntN(len(cases))].Value)
	}
	return pick(s, s.attrs, constraint.Match)
}

// insert puts a random operation at the start of a block, after one that gives it operands, or in place of its terminator.
func (s *sampler) insert(info *ir.OpInfo, host *ir.Block) *ir.Operation {
	c, def := info.Context(), info.Def
	state := ir.OpState{Info: info}
	for i, a := range def.Attrs {
		if !a.Optional && a.Default == nil || s.IntN(len(def.Attrs)+1) == 0 {
			state.SetSlot(i, s.attr(c, a.Constraint))
		}
	}
	b := ir.NewBuilder(c)
	b.Before(host.Last())
	source := b.Create(&ir.OpState{Info: c.OpInfo("x.source"), Types: s.groups(&state, def.Operands, def.OperandSegments)})
	state.Operands, state.Types = source.Results().Values(), s.groups(&state, def.Results, def.ResultSegments)
	if def.Traits&ir.Terminator != 0 {
		host.Last().Erase()
	}
	for range len(def.Successors) + s.IntN(2)*min(1, len(def.Successors)) {
		state.Successors = append(state.Successors, b.AppendBlock(host.Region(), ir.Location{}))
		b.Create(&ir.OpState{Info: c.OpInfo("x.end")})
	}
	for range def.Regions {
		r := new(ir.Region)
		for range s.IntN(3) {
			b.AppendBlock(r, ir.Location{})
			b.Create(&ir.OpState{Info: c.OpInfo("x.end")})
		}
		state.Regions = append(state.Regions, r)
	}
	if b.AtEnd(host); def.Traits&ir.Terminator == 0 {
		b.Before(host.Last())
	}
	return b.Create(&state)
}

// Whatever an operation holds, the verifier gives a verdict, and what it admits can be printed.
func TestRandomOperationsCauseNoPanic(t *testing.T) {
	c := newContext()
	module, err := parse(c, stock)
	require.NoError(t, err)
	first := module.Region(0).Entry().First()
	s := &sampler{Rand: rand.New(rand.NewPCG(1, 2)), attrs: slices.Clone(first.Attr("attrs").(*ir.ArrayAttr).Elems())}
	for _, a := range first.Attr("types").(*ir.ArrayAttr).Elems() {
		s.types, s.attrs = append(s.types, a.(*ir.TypeAttr).Value()), append(s.attrs, a)
	}
	first.Erase()
	const rounds = 60
	valid := 0
	try := func(info *ir.OpInfo) {
		root := ir.NewBuilder(c).Clone(module, new(ir.Mapping))
		holder := root.Region(0).Entry().First()
		if info.DialectName() == "spirv" {
			holder = holder.Next().Region(0).Entry().First()
		}
		if info.Def.Traits&ir.Symbol != 0 && s.IntN(4) > 0 {
			holder = holder.Parent()
		}
		op := s.insert(info, holder.Region(0).Entry())
		defer func() {
			if r := recover(); r != nil {
				t.Errorf("%v in %s\n%s", r, op, debug.Stack())
			}
		}()
		if ir.Verify(root) == nil {
			valid++
			asm.Append(nil, root, asm.PrintOptions{})
		}
	}
	for _, d := range dialects {
		for _, def := range d.Ops {
			for range rounds {
				try(c.OpInfo(def.Name))
			}
		}
	}
	t.Logf("%d operations were valid", valid)
	assert.Greater(t, valid, 100*rounds, "too few samples reach the hand-written code")
}
