package vectorllvm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

func extractLane(r *llvmconv.Rewriter, from, lane *ir.Value) *ir.Value {
	return llvm.BuildExtractElement(r.B, r.Loc, from, lane).Res()
}

func insertLane(r *llvmconv.Rewriter, into, element, lane *ir.Value) *ir.Value {
	return llvm.BuildInsertElement(r.B, r.Loc, into, element, lane).Res()
}

// laneNumber builds a position within a vector of LLVM.
func laneNumber(r *llvmconv.Rewriter, i mixed.Index) *ir.Value {
	if i.Value != nil {
		return r.Value(i.Value)
	}
	return r.Int(r.Context().Int(64), i.Const)
}

// splitPosition divides a position in whole into a path through arrays and, for a scalar, the lane in the vector there.
// It fails unless the path is constant, as LLVM demands.
func splitPosition(position mixed.List, whole *ir.Value) (path []int64, lane *mixed.Index, ok bool) {
	switch last := len(position) - 1; {
	case len(position) < vectorType(whole).Rank():
	case last < 0:
		lane = &mixed.Index{}
	default:
		position, lane = position[:last], &position[last]
	}
	path = position.Static()
	return path, lane, !slices.ContainsFunc(path, func(i int64) bool { return i < 0 })
}

// memberAt is [llvmconv.Builder.Extract] for a path that may be empty.
func memberAt(r *llvmconv.Rewriter, whole *ir.Value, path []int64) *ir.Value {
	if len(path) == 0 {
		return whole
	}
	return r.Extract(whole, path...)
}

func lowerExtract(r *llvmconv.Rewriter, op *ir.Operation) bool {
	extract := vector.ExtractOp{Operation: op}
	position := mixed.Join(extract.StaticPosition(), extract.DynamicPosition())
	path, lane, ok := splitPosition(position, extract.Source())
	if !ok {
		return false
	}
	part := memberAt(r, r.Value(extract.Source()), path)
	if lane != nil {
		part = extractLane(r, part, laneNumber(r, *lane))
	}
	// The operation may call a scalar a vector of one element, and the other way round.
	switch want := r.Types.Convert(extract.Result().Type()); {
	case want == part.Type():
	case lane != nil:
		part = insertLane(r, r.Poison(want), part, laneNumber(r, mixed.Index{}))
	default:
		part = extractLane(r, part, laneNumber(r, mixed.Index{}))
	}
	return r.Replace(op, part)
}

func lowerInsert(r *llvmconv.Rewriter, op *ir.Operation) bool {
	insert := vector.InsertOp{Operation: op}
	position := mixed.Join(insert.StaticPosition(), insert.DynamicPosition())
	path, lane, ok := splitPosition(position, insert.Dest())
	if !ok || !vecbuild.InsertFits(insert) {
		return false
	}
	whole, part := r.Value(insert.Dest()), r.Value(insert.ValueToStore())
	if lane != nil {
		part = insertLane(r, memberAt(r, whole, path), part, laneNumber(r, *lane))
	}
	if len(path) > 0 {
		part = r.Insert(whole, part, path...)
	}
	return r.Replace(op, part)
}

func lowerFromElements(r *llvmconv.Rewriter, op *ir.Operation) bool {
	t := flatType(r, op.Result(0))
	if t == nil {
		return false
	}
	result := r.Poison(t)
	for i, element := range r.Values(op.Operands()) {
		result = insertLane(r, result, element, laneNumber(r, mixed.Index{Const: int64(i)}))
	}
	return r.Replace(op, result)
}

func lowerToElements(r *llvmconv.Rewriter, op *ir.Operation) bool {
	source := vector.ToElementsOp{Operation: op}.Source()
	if flatType(r, source) == nil {
		return false
	}
	elements := make([]*ir.Value, op.NumResults())
	for i, result := range op.Results().All() {
		if result.HasUses() {
			elements[i] = extractLane(r, r.Value(source), laneNumber(r, mixed.Index{Const: int64(i)}))
		}
	}
	return r.Replace(op, elements...)
}

func lowerBitCast(r *llvmconv.Rewriter, op *ir.Operation) bool {
	t := flatType(r, op.Result(0))
	return t != nil && r.Replace(op, llvm.BuildBitcast(r.B, r.Loc, t, r.Value(op.Operand(0))).Res())
}

func lowerFMA(r *llvmconv.Rewriter, op *ir.Operation) bool {
	fma := vector.FMAOp{Operation: op}
	if flatType(r, fma.Result()) == nil || !computesWith(vectorType(fma.Result())) {
		return false
	}
	return r.Replace(op, llvm.BuildFMulAdd(r.B, r.Loc, r.Value(fma.Lhs()), r.Value(fma.Rhs()), r.Value(fma.Acc())).Res())
}
