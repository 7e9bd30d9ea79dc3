package memrefs

import (
	"math"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/lower/internal/indexmath"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Expand returns the pass that turns each memref.reshape to a known rank into a reinterpret_cast.
func Expand() *pass.Pass {
	return &pass.Pass{
		Name: "memref-expand", Title: "ExpandOpsPass", Summary: "turn memref.reshape into reinterpret_cast",
		Dialects: []*ir.Dialect{arith.Dialect},
		Run: func(s *pass.State) error {
			forEach(s, memref.KindReshape, expandReshape)
			return nil
		},
	}
}

func expandReshape(r *rewrite.Rewriter, op *ir.Operation) bool {
	o, b, loc := memref.ReshapeOp{Operation: op}, r.Builder, op.Loc()
	t := typeOf(o.Result())
	if !t.Ranked() || stridesOverflow(t.Shape()) {
		return false
	}
	l, stride := layout{sizes: make(mixed.List, t.Rank()), strides: make(mixed.List, t.Rank())}, constant(1)
	for i, static := range slices.Backward(t.Shape()) {
		var size *ir.Value
		if static != ir.Dynamic {
			l.sizes[i], size = constant(static), indexmath.Value(b, loc, constant(static))
		} else {
			size = memref.BuildLoad(b, loc, o.Shape(), []*ir.Value{indexmath.Value(b, loc, constant(int64(i)))}).Result()
			if !ir.Is[*ir.IndexType](size.Type()) {
				size = arith.BuildIndexCast(b, loc, b.Context().Index(), size).Out()
			}
			l.sizes[i].Value = size
		}
		if l.strides[i] = stride; stride.Value == nil && static != ir.Dynamic {
			stride.Const *= static
		} else if i > 0 {
			stride = mixed.Index{Value: arith.BuildMulI(b, loc, indexmath.Value(b, loc, stride), size).Result()}
		}
	}
	r.ReplaceOp(op, reinterpret(b, loc, t, o.Source(), l))
	return true
}

// stridesOverflow reports whether a static stride of a dense memref is too large for an index.
func stridesOverflow(shape []int64) bool {
	stride := int64(1)
	for i := len(shape) - 1; i > 0 && shape[i] > 0; i-- {
		if stride > math.MaxInt64/shape[i] {
			return true
		}
		stride *= shape[i]
	}
	return false
}

// ReallocOptions are the options of [ExpandRealloc].
type ReallocOptions struct {
	// KeepOld leaves out the memref.dealloc of a buffer that is outgrown.
	KeepOld bool
}

// ExpandRealloc returns the pass that turns memref.realloc into an alloc and a copy, made only if the buffer grows.
func ExpandRealloc(o ReallocOptions) *pass.Pass {
	free := !o.KeepOld
	return &pass.Pass{
		Name: "expand-realloc", Title: "ExpandReallocPass", Summary: "turn memref.realloc into alloc, copy and dealloc",
		Dialects: []*ir.Dialect{arith.Dialect, scf.Dialect},
		Options:  []pass.Option{pass.Bool(&free, "emit-deallocs", "free a buffer that is outgrown")},
		Run: func(s *pass.State) error {
			forEach(s, memref.KindRealloc, func(r *rewrite.Rewriter, op *ir.Operation) bool {
				expandRealloc(r, memref.ReallocOp{Operation: op}, free)
				return true
			})
			return nil
		},
	}
}

func expandRealloc(r *rewrite.Rewriter, o memref.ReallocOp, free bool) {
	b, op, loc := r.Builder, o.Operation, o.Operation.Loc()
	source, t, unit := o.Source(), typeOf(op.Result(0)), mixed.List{constant(1)}
	have, want := mixed.List{constant(typeOf(source).Shape()[0])}, mixed.JoinShape(t.Shape(), op.Operands()[1:])
	if have[0].Const == ir.Dynamic {
		have = indexmath.Of(memref.BuildDim(b, loc, source, indexmath.Value(b, loc, constant(0))).Result())
	}
	grows := arith.BuildCmpI(b, loc, arith.CmpIPredicateUlt, indexmath.Value(b, loc, have[0]), indexmath.Value(b, loc, want[0]))
	choice := scf.BuildIf(b, loc, []ir.Type{t}, grows.Result())

	b.AppendBlock(choice.ThenRegion(), loc)
	larger := memref.BuildAlloc(b, loc, t, want.Values(), nil)
	larger.Operation.SetSlot(memref.SlotAllocAlignment, o.AlignmentAttr())
	prefix := strided.Layout{Strides: []int64{1}}.Type(have.Static(), t)
	// If the types say that the old elements do not fit, this side never runs.
	if old := (mixed.Slice{Offsets: mixed.List{{}}, Sizes: have, Strides: unit}); old.CheckBounds(t.Shape()) == nil {
		memref.BuildCopy(b, loc, source, subView(b, loc, prefix, larger.Memref(), old))
	}
	if free {
		memref.BuildDealloc(b, loc, source)
	}
	scf.BuildYield(b, loc, []*ir.Value{larger.Memref()})

	b.AppendBlock(choice.ElseRegion(), loc)
	scf.BuildYield(b, loc, []*ir.Value{reinterpret(b, loc, t, source, layout{sizes: want, strides: unit})})
	r.ReplaceOpWith(op, choice.Operation)
}
