package bufferize

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/bufferization"
	"github.com/goir-dev/goir/ir/dialect/linalg"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/lower/internal/indexmath"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// EmptyToAlloc returns the pass empty-tensor-to-alloc-tensor.
func EmptyToAlloc() *pass.Pass {
	return &pass.Pass{
		Name: "empty-tensor-to-alloc-tensor", Summary: "replace tensor.empty with bufferization.alloc_tensor",
		Dialects: []*ir.Dialect{bufferization.Dialect},
		Run: replacing(func(b *ir.Builder, op *ir.Operation) *ir.Operation {
			if tensor.KindOf(op) != tensor.KindEmpty {
				return nil
			}
			return bufferization.BuildAllocTensor(b, op.Loc(), op.Result(0).Type(), op.Operands().Values(), nil, nil).Operation
		}),
	}
}

// ElementwiseToLinalg returns the pass convert-elementwise-to-linalg, which turns arithmetic on ranked tensors into
// linalg.generic, so that it can be bufferized.
func ElementwiseToLinalg() *pass.Pass {
	return &pass.Pass{
		Name: "convert-elementwise-to-linalg", Summary: "turn arithmetic on tensors into linalg.generic",
		Dialects: []*ir.Dialect{linalg.Dialect},
		Run:      replacing(buildGeneric),
	}
}

// replacing returns the body of a pass that replaces each operation for which build, called just before it, returns another.
func replacing(build func(*ir.Builder, *ir.Operation) *ir.Operation) func(*pass.State) error {
	return func(s *pass.State) error {
		r, changed := rewrite.NewRewriter(s.Op().Context(), nil), false
		for op := range s.Op().PostOrder() {
			if op == s.Op() {
				continue
			}
			r.Before(op)
			if other := build(r.Builder, op); other != nil {
				r.ReplaceOpWith(op, other)
				changed = true
			}
		}
		if !changed {
			s.Unchanged()
		}
		return nil
	}
}

// isMappable reports whether op works element by element on ranked tensors, and perhaps scalars.
func isMappable(op *ir.Operation) bool {
	if !op.Has(ir.Elementwise) || len(op.Regions()) > 0 || op.NumResults() == 0 || len(tensorResults(op)) < op.NumResults() {
		return false
	}
	values := slices.Concat(op.Operands().Values(), op.Results().Values())
	return slices.ContainsFunc(values[:op.NumOperands()], isTensor) &&
		!slices.ContainsFunc(values, func(v *ir.Value) bool { return isTensor(v) && !isRanked(v) })
}

func buildGeneric(b *ir.Builder, op *ir.Operation) *ir.Operation {
	if !isMappable(op) {
		return nil
	}
	c, loc, inputs := b.Context(), op.Loc(), op.Operands().Values()
	model := inputs[slices.IndexFunc(inputs, isTensor)]
	outputs := op.Results().Values()
	for i, result := range outputs {
		if same := slices.IndexFunc(inputs, func(v *ir.Value) bool { return v.Type() == result.Type() }); same >= 0 {
			outputs[i] = inputs[same]
		} else {
			outputs[i] = tensor.BuildEmpty(b, loc, result.Type(), measure(b, loc, model, shapeOf(result))).Result()
		}
	}
	counters := make([]*ir.AffineExpr, len(shapeOf(model)))
	for i := range counters {
		counters[i] = c.AffineDim(i)
	}
	var maps []ir.Attribute
	var elements []ir.Type
	for _, v := range slices.Concat(inputs, outputs) {
		if isTensor(v) {
			maps, elements = append(maps, c.AffineMap(len(counters), 0, counters...)), append(elements, tensorTypeOf(v).Elem())
		} else {
			maps, elements = append(maps, c.AffineMap(len(counters), 0)), append(elements, v.Type())
		}
	}
	loops := slices.Repeat([]ir.Attribute{linalg.NewIteratorTypeAttr(c, linalg.IteratorTypeParallel)}, len(counters))
	generic := linalg.BuildGeneric(b, loc, op.Results().Types(), inputs, outputs, maps, loops).Operation
	body := b.AppendBlock(generic.Region(0), loc, elements...)
	b.AtEnd(body)
	scalar := b.Create(&ir.OpState{
		Info: op.Info(), Loc: loc, Properties: op.Properties(), Operands: body.Args()[:len(inputs)], Types: elements[len(inputs):],
	})
	linalg.BuildYield(b, loc, scalar.Results().Values())
	return generic
}

// measure asks a tensor for each size that is dynamic in shape.
func measure(b *ir.Builder, loc ir.Location, v *ir.Value, shape []int64) (sizes []*ir.Value) {
	for i, size := range shape {
		if size == ir.Dynamic {
			sizes = append(sizes, tensor.BuildDim(b, loc, v, indexmath.Value(b, loc, mixed.Index{Const: int64(i)})).Result())
		}
	}
	return sizes
}
