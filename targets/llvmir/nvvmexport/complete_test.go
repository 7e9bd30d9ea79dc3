package nvvmexport_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/nvvmexport"
)

// stockFunction has values of the common types, and the attributes that random operations choose from.
const stockFunction = `llvm.func @k(%0: i1, %1: i8, %2: i16, %3: i32, %4: i32, %5: i64, %6: i64, %7: i128, %8: f32,
  %9: f32, %10: f64, %11: !llvm.ptr, %12: !llvm.ptr<1>, %13: !llvm.ptr<3>, %14: !llvm.ptr<3>, %15: !llvm.ptr<4>,
  %16: !llvm.ptr<5>, %17: !llvm.ptr<6>, %18: !llvm.ptr<6>, %19: !llvm.ptr<7>, %20: vector<2xi8>, %21: vector<4xi8>,
  %22: vector<2xi16>, %23: vector<2xf16>, %24: vector<2xbf16>, %25: vector<2xi32>, %26: vector<4xi32>,
  %27: vector<8xi32>, %28: vector<4xf32>, %29: !llvm.struct<(i32, i1)>, %30: !llvm.struct<(i32, i32)>,
  %31: !llvm.struct<(f32, f32, f32, f32)>) attributes {stock = [unit, true, false, 0 : i16, 0 : i32, 1 : i32, 4 : i32,
  16 : i32, 32 : i32, 0, 8, "", f8E5M2, f6E2M3FN, f4E2M1FN, f8E8M0FNU, #llvm.constant_range<i32, 0, 8>,
  #nvvm.shape<m = 16, n = 8, k = 8>, #nvvm.ld_st_matrix_shape<m = 8, n = 8>]} {
  llvm.return
}`

// An opSampler makes operations that meet the constraints of their definitions, if not their verifiers.
type opSampler struct {
	*rand.Rand
	stock *ir.Operation
}

func newOpSampler(t *testing.T) *opSampler {
	stock, err := parseVerified(stockFunction)
	require.NoError(t, err)
	return &opSampler{rand.New(rand.NewPCG(1, 2)), stock}
}

func pickOne[T any](s *opSampler, list []T, fits func(T) bool) T {
	if fitting := slices.DeleteFunc(slices.Clone(list), func(x T) bool { return !fits(x) }); len(fitting) > 0 {
		list = fitting
	}
	return list[s.IntN(len(list))]
}

func (s *opSampler) values(state *ir.OpState, groups []ir.ValueDef, segments uint8, stock []*ir.Value) (all []*ir.Value) {
	sizes := make([]int32, len(groups))
	for i, g := range groups {
		sizes[i] = []int32{ir.Single: 1, ir.Optional: s.Int32N(2), ir.Variadic: s.Int32N(2) * s.Int32N(6)}[g.Arity]
		for range sizes[i] {
			all = append(all, pickOne(s, stock, func(v *ir.Value) bool { return g.Type == nil || g.Type.Match(v.Type()) }))
		}
	}
	if segments != 0 {
		state.SetSlot(int(segments)-1, s.stock.Context().I32Array(sizes...))
	}
	return all
}

func (s *opSampler) attr(constraint *ir.AttrConstraint, stock []ir.Attribute) ir.Attribute {
	if constraint == nil {
		return nil
	}
	enum := constraint.Enum
	if record := constraint.Record; enum == nil && record != nil && len(record.Params) == 1 {
		enum = record.Params[0].Enum
	}
	if enum == nil {
		return pickOne(s, stock, constraint.Match)
	}
	return constraint.EnumAttr(s.stock.Context(), enum.Cases[s.IntN(len(enum.Cases))].Value)
}

// module returns a module whose function holds one random operation.
func (s *opSampler) module(def *ir.OpDef) builtin.ModuleOp {
	b := ir.NewBuilder(s.stock.Context())
	root := b.Clone(s.stock, new(ir.Mapping))
	fn := root.Region(0).Entry().First()
	body := fn.Region(0).Entry()
	state := ir.OpState{Info: root.Context().OpInfo(def.Name)}
	for i, a := range def.Attrs {
		if !a.Optional && a.Default == nil || s.IntN(2) == 0 {
			state.SetSlot(i, s.attr(a.Constraint, fn.Attr("stock").(*ir.ArrayAttr).Elems()))
		}
	}
	fn.SetDiscardable(nil)
	state.Operands = s.values(&state, def.Operands, def.OperandSegments, body.Args())
	for _, v := range s.values(&state, def.Results, def.ResultSegments, body.Args()) {
		state.Types = append(state.Types, v.Type())
	}
	b.Before(body.Last())
	b.Create(&state)
	return builtin.ModuleOp{Operation: root}
}

func exportModule(m builtin.ModuleOp) error {
	_, err := llvmir.Export(m, llvmir.ExportOptions{Threads: 1, Hooks: []llvmir.Hooks{nvvmexport.Hooks()}})
	return err
}

// hasExport reports whether the exporter takes up the operation in m. That may be invalid, so a panic counts too.
func hasExport(m builtin.ModuleOp) (has bool) {
	defer func() { has = recover() != nil || has }()
	err := exportModule(m)
	return err == nil || !strings.Contains(err.Error(), "LLVM Translation failed for operation")
}

func TestEveryOperationHasAnExport(t *testing.T) {
	s := newOpSampler(t)
	for i := range nvvm.Dialect.Ops {
		def := &nvvm.Dialect.Ops[i]
		assert.True(t, hasExport(s.module(def)), "%s has no export", def.Name)
	}
}

func TestValidOperationsCauseNoPanic(t *testing.T) {
	s, exported := newOpSampler(t), 0
	for i := range nvvm.Dialect.Ops {
		for range 30 {
			if m := s.module(&nvvm.Dialect.Ops[i]); ir.Verify(m.Operation) == nil {
				text := asm.Append(nil, m.Operation, asm.PrintOptions{})
				require.NotPanics(t, func() {
					if exportModule(m) == nil {
						exported++
					}
				}, "%s", text)
			}
		}
	}
	assert.Greater(t, exported, 10*len(nvvm.Dialect.Ops), "too few samples reach the exporter")
}
