package llvmverify_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/internal/llvmverify"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

const opSwap, opStackValue, opFragment, subprogramDefinition = 0x16, 0x9f, 0x1000, 1 << 3

// A sample is a module with the function void @f(i32, ptr, i1), and a builder in its entry block.
type sample struct {
	*lir.Builder
	ctx        *lir.Context
	f          *lir.Function
	i, p, cond lir.Value
}

func newSample() sample {
	ctx := lir.NewContext()
	m := lir.NewModule(ctx, "sample")
	t := ctx.FuncType(ctx.VoidType(), []*lir.Type{ctx.IntType(32), ctx.PointerType(0), ctx.IntType(1)}, false)
	f := m.NewFunction("f", t, 0)
	s := sample{lir.NewBuilder(m), ctx, f, f.Arg(0), f.Arg(1), f.Arg(2)}
	s.SetBlock(f.NewBlock())
	return s
}

// diamond branches to two blocks, of which the left defines a value, and joins them.
func (s sample) diamond() (v lir.Value, left, right *lir.Block) {
	left, right, join := s.f.NewBlock(), s.f.NewBlock(), s.f.NewBlock()
	s.CondBr(s.cond, left, right)
	s.SetBlock(left)
	v = s.Freeze(s.i)
	s.Br(join)
	s.SetBlock(right)
	s.Br(join)
	s.SetBlock(join)
	return v, left, right
}

// invoke calls through the pointer, uses the result on one of the ways back, and ends in the normal one.
func (s sample) invoke(useInPad bool) {
	s.f.Personality = s.f.Addr()
	normal, pad := s.f.NewBlock(), s.f.NewBlock()
	v := s.Invoke(s.ctx.FuncType(s.i.Type(), nil, false), s.p, nil, normal, pad)
	s.SetBlock(pad)
	if s.LandingPad(s.i.Type(), true); useInPad {
		s.Freeze(v)
	}
	s.Unreachable()
	s.SetBlock(normal)
	s.Freeze(v)
}

func (s sample) subprogram(name string) *lir.MDNode {
	file := s.ctx.DI(lir.DIFile, false, lir.FieldFilename.Text("a.c"))
	unit := s.ctx.DI(lir.DICompileUnit, true, lir.FieldLanguage.Uint(2), lir.FieldFile.Ref(file))
	s.Module().AddNamedMetadata("llvm.dbg.cu", unit)
	return s.ctx.DI(lir.DISubprogram, true, lir.FieldName.Text(name), lir.FieldUnit.Ref(unit),
		lir.FieldSPFlags.Uint(subprogramDefinition))
}

// describe gives the function debug information, and its first argument a variable of 32 bits.
func (s sample) describe(name string, expression ...uint64) {
	if s.Loc == nil {
		s.f.SetMetadata(lir.KindDbg, s.subprogram("f"))
		s.Loc = s.ctx.Location(1, 1, s.f.Metadata(lir.KindDbg), nil)
	}
	variable := s.ctx.DI(lir.DILocalVariable, false, lir.FieldName.Text(name), lir.FieldArg.Uint(1),
		lir.FieldScope.Ref(s.f.Metadata(lir.KindDbg)),
		lir.FieldType.Ref(s.ctx.DI(lir.DIBasicType, false, lir.FieldSize.Uint(32))))
	s.DebugRecord(lir.DbgValue, lir.ValueMetadata(s.i), variable, s.ctx.Expression(expression...))
}

func TestRules(t *testing.T) {
	phi := func(s sample, values []lir.Value, blocks ...*lir.Block) {
		in := s.Phi(s.i.Type(), len(blocks))
		for i, block := range blocks {
			in.AddIncoming(values[i], block)
		}
	}
	for _, test := range []struct {
		name, want string // want is empty for valid IR
		build      func(s sample)
	}{
		{"operand types", "second operand", func(s sample) { s.Binary(lir.Add, 0, s.i, s.cond) }},
		{"float operator", "fadd cannot", func(s sample) { s.Binary(lir.FAdd, 0, s.i, s.i) }},
		{"widening trunc", "trunc cannot", func(s sample) { s.Cast(lir.Trunc, 0, s.cond, s.i.Type()) }},
		{"release load", "cannot be release", func(s sample) { s.Load(s.i.Type(), s.p).Ordering = lir.Release }},
		{"atomic bit", "1 bits", func(s sample) { s.AtomicRMW(lir.RMWAdd, s.p, s.cond, lir.SeqCst) }},
		{"weak fence", "a fence must", func(s sample) { s.Fence(lir.Monotonic) }},
		{"early terminator", "must end its block", func(s sample) { s.Unreachable() }},
		{"phi", "", func(s sample) { v, l, r := s.diamond(); phi(s, []lir.Value{v, s.i}, l, r) }},
		{"short phi", "one entry for each", func(s sample) { v, l, _ := s.diamond(); phi(s, []lir.Value{v}, l) }},
		{"repeated edge", "one entry for each",
			func(s sample) { v, l, _ := s.diamond(); phi(s, []lir.Value{v, v}, l, l) }},
		{"crossed phi", "dominate", func(s sample) { v, l, r := s.diamond(); phi(s, []lir.Value{s.i, v}, l, r) }},
		{"use after a join", "dominate", func(s sample) { v, _, _ := s.diamond(); s.Freeze(v) }},
		{"own operand", "dominate", func(s sample) { in := s.Freeze(s.i); in.SetOperand(0, in) }},
		{"unreachable use", "", func(s sample) {
			s.Unreachable()
			s.SetBlock(s.f.NewBlock())
			in := s.Freeze(s.i)
			in.SetOperand(0, in)
		}},
		{"invoke", "", func(s sample) { s.invoke(false) }},
		{"result in a pad", "dominate", func(s sample) { s.invoke(true) }},
		{"no personality", "personality", func(s sample) { s.invoke(false); s.f.Personality = nil }},
		{"fragment", "", func(s sample) { s.describe("x", opFragment, 16, 16) }},
		{"whole fragment", "smaller", func(s sample) { s.describe("x", opFragment, 0, 32) }},
		{"late operation", "out of place", func(s sample) { s.describe("x", opStackValue, opSwap) }},
		{"one argument twice", "same argument", func(s sample) { s.describe("x"); s.describe("y") }},
		{"foreign location", "another subprogram", func(s sample) {
			s.describe("x")
			s.Loc = s.ctx.Location(1, 1, s.subprogram("g"), nil)
		}},
		{"inlined location", "", func(s sample) {
			s.describe("x")
			s.Loc = s.ctx.Location(1, 1, s.subprogram("g"),
				s.Loc)
		}},
		{"call without a location", "needs a location", func(s sample) {
			s.describe("x")
			s.Call(s.f.ValueType(), s.f.Addr(), s.i, s.p, s.cond).Loc = nil
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newSample()
			test.build(s)
			s.Ret(nil)
			if err := llvmverify.Module(s.Module(), llvmverify.Options{TypeName: lltext.TypeString}); test.want == "" {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, test.want)
			}
			if test.name == "early terminator" {
				return // In text, it starts another block.
			}
			t.Run("reference", func(t *testing.T) {
				text, err := lltext.Append(nil, s.Module(), lltext.WriteOptions{})
				require.NoError(t, err)
				assert.Equal(t, test.want == "", llvmtool.Accepts(t, string(text),
					"opt", "-passes=verify", "-disable-output", "-disable-auto-upgrade-debug-info"), string(text))
			})
		})
	}
}

func TestDominatorsMatchTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newSample()
		for range rapid.IntRange(1, 14).Draw(t, "blocks") {
			s.f.NewBlock()
		}
		blocks := s.f.Blocks
		pick := rapid.SampledFrom(blocks[1:])
		for _, block := range blocks {
			s.SetBlock(block)
			s.IndirectBr(s.p, rapid.SliceOfN(pick, 1, 3).Draw(t, "targets")...)
		}
		dominates := llvmverify.Dominance(s.f)
		for _, removed := range blocks[1:] {
			reached := []*lir.Block{blocks[0]}
			for i := 0; i < len(reached); i++ {
				for _, v := range reached[i].Last().Operands()[1:] {
					if target := v.(*lir.Block); target != removed && !slices.Contains(reached, target) {
						reached = append(reached, target)
					}
				}
			}
			for _, block := range blocks {
				require.Equal(t, !slices.Contains(reached, block), dominates(removed, block))
			}
		}
	})
}

func TestLongFunctionHasTheSameFaultOnAnyThreads(t *testing.T) {
	pad := func(s sample, t *lir.Type) {
		s.f.Personality = s.f.Addr()
		s.Unreachable()
		s.SetBlock(s.f.NewBlock())
		s.LandingPad(t, true)
	}
	nothing := func(sample) {}
	for want, ends := range map[string][2]func(sample){
		"":               {func(s sample) { s.describe("x") }, func(s sample) { s.describe("x") }},
		"second operand": {nothing, func(s sample) { s.Binary(lir.Add, 0, s.i, s.cond) }},
		"same argument":  {func(s sample) { s.describe("x") }, func(s sample) { s.describe("y") }},
		"the exception":  {func(s sample) { pad(s, s.i.Type()) }, func(s sample) { pad(s, s.p.Type()) }},
	} {
		s := newSample()
		ends[0](s)
		for range 40_000 {
			next := s.f.NewBlock()
			s.Br(next)
			s.SetBlock(next)
		}
		ends[1](s)
		s.Ret(nil)
		alone := llvmverify.Module(s.Module(), llvmverify.Options{TypeName: lltext.TypeString, Threads: 1})
		if want == "" {
			assert.NoError(t, alone)
		} else {
			assert.ErrorContains(t, alone, want)
		}
		assert.Equal(t, alone, llvmverify.Module(s.Module(), llvmverify.Options{TypeName: lltext.TypeString, Threads: 4}))
	}
}
