package bitcode_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/lirtest"
	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// predecessors matches the comment that shows the order of a use list.
var predecessors = regexp.MustCompile(` *; preds = .*`)

// reprint returns the lines that LLVM prints after reading bitcode.
func reprint(t *testing.T, input string) []string {
	text := llvmtool.Run(t, input, "opt", "-S", "-disable-verify", "-disable-auto-upgrade-debug-info")
	return strings.Split(predecessors.ReplaceAllString(text, ""), "\n")
}

// assemble returns the bitcode that LLVM makes of the text of m.
func assemble(t *testing.T, m *lir.Module) string {
	text, err := lltext.Append(nil, m, lltext.WriteOptions{})
	require.NoError(t, err)
	return llvmtool.Run(t, string(text), "llvm-as", "-disable-verify", "-disable-auto-upgrade-debug-info")
}

// forwardUses has a block that uses, in every way that needs a type, the values of a later one.
func forwardUses(x *lirtest.Fixture) *lir.Module {
	b, vector := x.Builder, x.VectorType(x.I32, 2, false)
	signature := x.FuncType(x.Void, []*lir.Type{x.Ptr}, true)
	f := x.Module.NewFunction("f", signature, 0)
	entry, uses, definitions := f.NewBlock(), f.NewBlock(), f.NewBlock()
	f.SetLocalName(uses, "uses")
	b.SetBlock(entry)
	b.Br(definitions)
	b.SetBlock(definitions)
	n, p, v := b.Load(x.I32, f.Arg(0)), b.Load(x.Ptr, f.Arg(0)), b.Load(vector, f.Arg(0))
	b.Br(uses)
	b.SetBlock(uses)
	b.Store(b.Binary(lir.Sub, lir.NSW, n, n), p)
	b.Store(n, b.GEP(x.I8, lir.NUW, p, n))
	b.ShuffleVector(v, b.InsertElement(v, n, n), []int32{3, -1, 0})
	b.Call(signature, p, p, n).Call().Bundles = []lir.Bundle{lir.NewBundle("tag", n, x.MetadataValue(lir.MDString("s")))}
	b.Alloca(x.I8, 5, n).Align = lir.AlignOf(1 << 32)
	for op := lir.RMWXchg; op <= lir.RMWUSubSat; op++ {
		var operand lir.Value = n
		if op >= lir.RMWFAdd && op <= lir.RMWFMinimum {
			operand = x.Zero(x.FloatType(num.F32))
		}
		b.AtomicRMW(op, p, operand, lir.AcqRel).SetSyncScope("agent")
	}
	b.Switch(n, uses, []lir.Case{{Value: x.Int64(x.I32, -1), Target: definitions}})

	g := x.Module.NewFunction("g", x.FuncType(x.Ptr, nil, false), 0)
	b.SetBlock(g.NewBlock())
	b.Ret(x.BlockAddress(uses))
	return x.Module
}

// readableAttributes has every attribute but the one that LLVM 22 writes and cannot read.
func readableAttributes(x *lirtest.Fixture) *lir.Module {
	for _, f := range lirtest.EveryAttribute(x).Functions {
		f.Attrs.Func = x.Attrs(slices.DeleteFunc(slices.Clone(f.Attrs.Func.All()), func(a lir.Attr) bool {
			return a.Kind == lir.AttrHybridPatchable
		})...)
		if f.Conv.String() == "x86_intrcc" { // the reader insists on it
			f.Attrs.SetParam(0, x.Attrs(lir.Attr{Kind: lir.AttrByVal, Type: x.I8}))
		}
	}
	return x.Module
}

// edgeConstants has the constants whose encodings have a boundary.
func edgeConstants(x *lirtest.Fixture) *lir.Module {
	constants := []*lir.Constant{
		x.Bool(true), x.Int64(x.I64, -1<<63), x.Int64(x.IntType(65), -1), x.Int64(x.IntType(200), 7),
		x.Bytes("a.Z_9\x00"), x.Bytes("a b\x00"), x.Bytes("\xFF\x00\x00"), x.Bytes("\x00a"),
		x.Int64(x.VectorType(x.I8, 3, false), 1),
	}
	for _, format := range []num.Format{num.F16, num.BF16, num.F32, num.F64, num.F80, num.F128, num.PPCF128} {
		constants = append(constants, x.Float(num.FloatFromFloat64(format, -0.1)))
	}
	for _, k := range constants {
		x.Module.NewVariable("", k.Type(), 0).Init = k
	}
	return x.Module
}

func TestLLVMReadsTheSameModuleAsFromItsOwnBitcode(t *testing.T) {
	for _, sample := range append(lirtest.Samples(), []lirtest.Sample{
		{Name: "empty", Build: func(x *lirtest.Fixture) *lir.Module { return x.Module }},
		{Name: "attributes", Build: readableAttributes},
		{Name: "nodes", Build: lirtest.EveryDebugNode},
		{Name: "forward", Build: forwardUses},
		{Name: "constants", Build: edgeConstants},
		{Name: "large", Build: func(*lirtest.Fixture) *lir.Module { return lirtest.Large(1) }},
	}...) {
		t.Run(sample.Name, func(t *testing.T) {
			m := sample.Build(lirtest.New())
			want, got := reprint(t, assemble(t, m)), reprint(t, write(t, m, 0))
			for i := range min(len(want), len(got)) {
				require.Equal(t, want[i], got[i], "line %d", i+1)
			}
			require.Len(t, got, len(want))
		})
	}
}

func TestSizeIsNearThatOfLLVM(t *testing.T) {
	m := lirtest.Large(1)
	assert.LessOrEqual(t, len(write(t, m, 0)), len(assemble(t, m))*5/4)
}
