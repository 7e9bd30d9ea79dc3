package bufferize

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/bufferization"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// ToMemRef returns the pass convert-bufferization-to-memref, which lowers bufferization.clone and bufferization.dealloc.
func ToMemRef() *pass.Pass {
	return &pass.Pass{
		Name: "convert-bufferization-to-memref", Summary: "turn clones and conditional deallocations into memref operations",
		Dialects: []*ir.Dialect{scf.Dialect},
		Run: func(s *pass.State) error {
			b := &bufferizer{settings: &settings{}, Rewriter: rewrite.NewRewriter(s.Op().Context(), nil)}
			for op := range s.Op().PostOrder() {
				switch kind := bufferization.KindOf(op); {
				case kind == bufferization.KindNone || op == s.Op():
				case kind == bufferization.KindDealloc:
					b.lowerDealloc(bufferization.DeallocOp{Operation: op})
				case kind != bufferization.KindClone:
					return op.PlainErrorf("failed to legalize operation '%s': run one-shot-bufferize first", op.Name())
				default:
					if err := b.lowerClone(op); err != nil {
						return err
					}
				}
			}
			return nil
		},
	}
}

func (b *bufferizer) lowerClone(op *ir.Operation) error {
	loc, source, t := op.Loc(), op.Operand(0), memRefTypeOf(op.Result(0))
	plain := IdentityLayout.of(t, t.MemorySpace())
	if t != plain && !strided.AlwaysCasts(plain, t) {
		return op.PlainErrorf("failed to legalize operation '%s': a new buffer cannot have the type '%s'", op.Name(), t)
	}
	b.Before(op)
	var clone *ir.Value
	if t.Ranked() {
		var sizes []*ir.Value
		for dim, size := range t.Shape() {
			if size == ir.Dynamic {
				sizes = append(sizes, b.ValueOrFold(memref.BuildDim(b.Builder, loc, source, b.index(loc, int64(dim))).Result()))
			}
		}
		if clone = b.allocate(loc, plain, sizes); t != plain {
			clone = memref.BuildCast(b.Builder, loc, t, clone).Dest()
		}
	} else {
		clone = b.allocateUnranked(loc, source, t)
	}
	memref.BuildCopy(b.Builder, loc, source, clone)
	b.ReplaceOp(op, clone)
	return nil
}

// allocateUnranked returns a new buffer of type t with the shape of like.
func (b *bufferizer) allocateUnranked(loc ir.Location, like *ir.Value, t *ir.MemRefType) *ir.Value {
	index, anySize := b.Context().Index(), []int64{ir.Dynamic}
	zero, one := b.index(loc, 0), b.index(loc, 1)
	rank := memref.BuildRank(b.Builder, loc, like).Operation.Result(0)
	shape := memref.BuildAlloca(b.Builder, loc, ir.NewMemRefType(anySize, index, nil, nil), []*ir.Value{rank}, nil).Memref()
	loop := scf.BuildFor(b.Builder, loc, []ir.Type{index}, zero, rank, one, []*ir.Value{one})
	b.AtEnd(b.AppendBlock(loop.Region(), loc, index, index))
	size := memref.BuildDim(b.Builder, loc, like, loop.InductionVar()).Result()
	memref.BuildStore(b.Builder, loc, size, shape, []*ir.Value{loop.InductionVar()})
	scf.BuildYield(b.Builder, loc, []*ir.Value{arith.BuildMulI(b.Builder, loc, loop.IterArgs()[0], size).Result()})
	b.After(loop.Operation)
	flat := b.allocate(loc, ir.NewMemRefType(anySize, t.Elem(), nil, t.MemorySpace()), loop.Results().Values())
	return memref.BuildReshape(b.Builder, loc, t, flat, shape).Result()
}

// lowerDealloc frees each buffer whose condition holds, unless it is retained or an earlier operand has freed it. A result
// says whether the retained buffer was spared in that way.
func (b *bufferizer) lowerDealloc(o bufferization.DeallocOp) {
	op, loc := o.Operation, o.Operation.Loc()
	b.Before(op)
	address := func(v *ir.Value) *ir.Value {
		return memref.BuildExtractAlignedPointerAsIndex(b.Builder, loc, v).Operation.Result(0)
	}
	differ := func(x, y *ir.Value) *ir.Value {
		return arith.BuildCmpI(b.Builder, loc, arith.CmpIPredicateNe, x, y).Result()
	}
	and := func(x, y *ir.Value) *ir.Value {
		if x == nil {
			return y
		}
		return arith.BuildAndI(b.Builder, loc, x, y).Result()
	}
	truth := func(v bool) *ir.Value { return arith.BuildConstant(b.Builder, loc, b.Context().Bool(v)).Result() }

	memrefs, conditions := o.Memrefs().Values(), o.Conditions().Values()
	addresses, kept := make([]*ir.Value, len(memrefs)), make([]*ir.Value, op.NumResults())
	spared := make([]*ir.Value, op.NumResults())
	for i, buffer := range memrefs {
		if len(memrefs) > 1 || len(kept) > 0 {
			addresses[i] = address(buffer)
		}
		var free *ir.Value
		distinct := make([]*ir.Value, len(kept))
		for j := range kept {
			if kept[j] == nil {
				kept[j] = address(o.Retained().At(j))
			}
			distinct[j] = differ(addresses[i], kept[j])
		}
		for _, v := range distinct {
			free = and(free, v)
		}
		for j, earlier := range addresses[:i] {
			idle := arith.BuildXOrI(b.Builder, loc, conditions[j], truth(true)).Result()
			free = and(free, arith.BuildOrI(b.Builder, loc, differ(addresses[i], earlier), idle).Result())
		}
		guard := scf.BuildIf(b.Builder, loc, nil, and(free, conditions[i]))
		b.AtEnd(b.AppendBlock(guard.ThenRegion(), loc))
		memref.BuildDealloc(b.Builder, loc, buffer)
		scf.BuildYield(b.Builder, loc, nil)
		b.Before(op)
		var yes *ir.Value
		for j, v := range distinct {
			if j == 0 {
				yes = truth(true)
			}
			if v = and(arith.BuildXOrI(b.Builder, loc, v, yes).Result(), conditions[i]); i > 0 {
				v = arith.BuildOrI(b.Builder, loc, spared[j], v).Result()
			}
			spared[j] = v
		}
	}
	for j, v := range spared {
		if v == nil {
			spared[j] = truth(false)
		}
	}
	b.ReplaceOp(op, spared...)
}
