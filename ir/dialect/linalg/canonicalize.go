package linalg

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/internal/tensorcast"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

func structuredPatterns(k Kind) []rewrite.Func {
	patterns := []rewrite.Func{eraseEmpty, inferStaticShapes, tensorcast.Absorb}
	switch k {
	case KindGeneric:
		patterns = append(patterns, eraseIdentity)
	case KindCopy:
		patterns = append(patterns, eraseSelfCopy, copyOfFill, copyIntoFill)
	case KindFill:
		patterns = append(patterns, onUsers(useOfFill), insertPadsIntoFill)
	case KindTranspose:
		patterns = append(patterns, copyOfFill, transposeOfTranspose, transposeOfBroadcast)
	case KindBroadcast:
		patterns = append(patterns, eraseIdentity, broadcastOfBroadcast)
	}
	return append(patterns, onUsers(castOfResult))
}

// onUsers makes a pattern that tries f on each user of an operation. The tensor dialect knows nothing of this one, so the
// patterns for its operations hang on their producers.
func onUsers(f func(r *rewrite.Rewriter, op, user *ir.Operation) bool) rewrite.Func {
	return func(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
		var users []*ir.Operation
		for _, result := range op.Results().All() {
			for use := range result.Uses() {
				users = append(users, use.Owner())
			}
		}
		for _, user := range slices.Backward(users) {
			if user.Block() != nil {
				r.Before(user)
				changed = f(r, op, user) || changed
			}
		}
		r.Before(op)
		return changed
	}
}

// producer returns the operation that defines operand i of op if it is of some kind, and otherwise nil.
func producer(op *ir.Operation, i int, k Kind) *ir.Operation {
	if source := op.Operand(i).DefiningOp(); KindOf(source) == k && followsOperands(source) {
		return source
	}
	return nil
}

// followsOperands reports whether op comes after what defines its operands. In a graph region it need not, and a pattern
// that looks through such an operation might go round in a circle.
func followsOperands(op *ir.Operation) bool {
	for _, v := range op.Operands().All() {
		if source := v.DefiningOp(); source != nil && source.Block() == op.Block() && !source.IsBefore(op) {
			return false
		}
	}
	return true
}

// withShape returns the type of a ranked tensor with other sizes.
func withShape(v *ir.Value, shape []int64) ir.Type {
	t := v.Type().(*ir.TensorType)
	return ir.NewTensorType(shape, t.Elem(), t.Encoding())
}

// withBody completes a new operation that yields the elements of its input, and returns its result.
func withBody(r *rewrite.Rewriter, op *ir.Operation) *ir.Value {
	defer r.At(r.Point())
	BuildYield(r.Builder, op.Loc(), openBody(r.Builder, op.Region(0), op.Operands().Values(), op.Loc())[:1])
	return op.Result(0)
}

// sizeOf returns a size of a ranked tensor.
func sizeOf(r *rewrite.Rewriter, loc ir.Location, v *ir.Value, dim int) mixed.Index {
	if size := shapeOf(v)[dim]; size != ir.Dynamic {
		return mixed.Index{Const: size}
	}
	index := arith.BuildConstant(r.Builder, loc, ir.NewInteger(r.Context().Index(), int64(dim))).Result()
	return mixed.Index{Value: r.ValueOrFold(tensor.BuildDim(r.Builder, loc, v, index).Result())}
}

func sizesOf(r *rewrite.Rewriter, loc ir.Location, v *ir.Value) mixed.List {
	sizes := make(mixed.List, len(shapeOf(v)))
	for dim := range sizes {
		sizes[dim] = sizeOf(r, loc, v, dim)
	}
	return sizes
}

// emptyLike makes a tensor of some sizes with the elements of another.
func emptyLike(r *rewrite.Rewriter, loc ir.Location, like *ir.Value, sizes mixed.List) *ir.Value {
	return tensor.BuildEmpty(r.Builder, loc, withShape(like, sizes.Static()), sizes.Values()).Result()
}

// eraseEmpty erases an operation on a memref without elements.
func eraseEmpty(r *rewrite.Rewriter, op *ir.Operation) bool {
	for _, v := range op.Operands().All() {
		if ir.Is[*ir.MemRefType](v.Type()) && slices.Contains(shapeOf(v), 0) {
			r.EraseOp(op)
			return true
		}
	}
	return false
}

// castOfResult moves a cast that adds sizes from a result to its init.
func castOfResult(r *rewrite.Rewriter, op, cast *ir.Operation) bool {
	if !tensorcast.Informs(cast) || cast.Block() != op.Block() || cast.Operand(0).DefiningOp() != op {
		return false
	}
	result, t := cast.Operand(0), cast.Result(0).Type()
	i := len(Structured{op}.Inputs()) + result.Index()
	r.Before(op)
	refineOperand(r, op, i, t)
	tensorcast.Refine(r, result, t)
	r.ReplaceOp(cast, result)
	return true
}

// refineOperand casts an operand to a type, and lets its producer see the cast.
func refineOperand(r *rewrite.Rewriter, op *ir.Operation, i int, t ir.Type) {
	v := op.Operand(i)
	r.SetOperand(op, i, tensorcast.To(r.Builder, op.Loc(), t, v))
	if source := v.DefiningOp(); KindOf(source) != KindNone && v.Type() != t {
		r.Modified(source)
	}
}

// inferStaticShapes gives each dynamic dimension the size that another operand has for the same loop.
func inferStaticShapes(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
	s := Structured{op}
	if !s.OnTensors() {
		return false
	}
	maps := s.IndexingMaps()
	sizes := slices.Repeat([]int64{ir.Dynamic}, maps[0].NumDims())
	for i, v := range op.Operands().All() {
		if !isProjectedPermutation(maps[i]) {
			return false
		}
		if cast := v.DefiningOp(); tensorcast.Is(cast) && ir.HasStaticShape(cast.Operand(0).Type().(ir.ShapedType)) {
			v = cast.Operand(0)
		}
		for dim, size := range shapeOf(v) {
			if loop := maps[i].Results()[dim].Position(); sizes[loop] == ir.Dynamic {
				sizes[loop] = size
			}
		}
	}
	for i, v := range op.Operands().All() {
		shape := slices.Clone(shapeOf(v))
		for dim, size := range shape {
			if size == ir.Dynamic {
				shape[dim] = sizes[maps[i].Results()[dim].Position()]
			}
		}
		if !slices.Equal(shape, shapeOf(v)) {
			refineOperand(r, op, i, withShape(v, shape))
			changed = true
		}
	}
	for i := op.NumResults() - 1; i >= 0; i-- {
		tensorcast.Refine(r, op.Result(i), s.Inits().At(i).Type())
	}
	return changed
}

// eraseIdentity removes an operation that yields its arguments, and subscripts all operands alike.
func eraseIdentity(r *rewrite.Rewriter, op *ir.Operation) bool {
	s := Structured{op}
	body := s.Body()
	if body.First() != body.Last() || !followsOperands(op) || len(slices.Compact(s.IndexingMaps())) > 1 {
		return false
	}
	var sources []*ir.Value
	for i, v := range body.Last().Operands().All() {
		if v.Block() != body {
			return false
		}
		source, init := op.Operand(v.Index()), s.Inits().At(i)
		if !isArray(source.Type()) || !compatible(shapeOf(source), shapeOf(init)) ||
			s.OnTensors() && withShape(source, nil) != withShape(init, nil) {
			return false
		}
		sources = append(sources, source)
	}
	if s.OnMemRefs() {
		if op.NumOperands() != 2 || len(sources) != 1 || op.Operand(0) != op.Operand(1) {
			return false
		}
		sources = nil
	}
	for i, v := range sources {
		sources[i] = tensorcast.To(r.Builder, op.Loc(), op.Result(i).Type(), v)
	}
	r.ReplaceOp(op, sources...)
	return true
}

func eraseSelfCopy(r *rewrite.Rewriter, op *ir.Operation) bool {
	if op.Operand(0) != op.Operand(1) || !followsOperands(op) {
		return false
	}
	r.ReplaceOp(op, op.Operands()[:op.NumResults()].Values()...)
	return true
}

func transposeOfTranspose(r *rewrite.Rewriter, op *ir.Operation) bool {
	first := producer(op, 0, KindTranspose)
	if first == nil {
		return false
	}
	both := permute(TransposeOp{first}.Permutation().Int64s(), TransposeOp{op}.Permutation().Int64s())
	TransposeOp{op}.SetPermutation(r.Context().I64Array(both...))
	r.SetOperand(op, 0, first.Operand(0))
	return true
}

// transposeOfBroadcast transposes first, while there are fewer elements.
func transposeOfBroadcast(r *rewrite.Rewriter, op *ir.Operation) bool {
	broadcast := producer(op, 0, KindBroadcast)
	if broadcast == nil || !op.Operand(0).HasOneUse() {
		return false
	}
	c, loc, input := r.Context(), op.Loc(), broadcast.Operand(0)
	added, permutation := BroadcastOp{broadcast}.Dimensions().Int64s(), TransposeOp{op}.Permutation().Int64s()
	kept, sizes := without(dimensions(len(permutation)), added), sizesOf(r, loc, input)
	var inner []int64
	for _, from := range permutation {
		if dim := slices.Index(kept, from); dim >= 0 {
			inner = append(inner, int64(dim))
		}
	}
	moved := make([]int64, len(added))
	for i, dim := range added {
		moved[i] = int64(slices.Index(permutation, dim))
	}
	init := emptyLike(r, loc, input, permute(sizes, inner))
	transposed := withBody(r, BuildTranspose(r.Builder, loc, []ir.Type{init.Type()}, input, init, c.I64Array(inner...)).Operation)
	result := BuildBroadcast(r.Builder, loc, op.Results().Types(), transposed, op.Operand(1), c.I64Array(moved...))
	r.ReplaceOp(op, withBody(r, result.Operation))
	return true
}

func broadcastOfBroadcast(r *rewrite.Rewriter, op *ir.Operation) bool {
	first := producer(op, 0, KindBroadcast)
	if first == nil {
		return false
	}
	added := BroadcastOp{op}.Dimensions().Int64s()
	kept := without(dimensions(len(shapeOf(op.Operand(1)))), added)
	added = slices.Concat(added, permute(kept, BroadcastOp{first}.Dimensions().Int64s()))
	slices.Sort(added)
	BroadcastOp{op}.SetDimensions(r.Context().I64Array(added...))
	r.SetOperand(op, 0, first.Operand(0))
	return true
}
