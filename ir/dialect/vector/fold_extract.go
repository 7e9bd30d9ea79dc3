package vector

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

// slotPosition is the slot of the static position of an extract or an insert.
const slotPosition = SlotExtractStaticPosition

// positionGroup returns the group of the dynamic position of an extract or an insert. The indexed vector comes just before it.
func positionGroup(op *ir.Operation) int { return len(op.Info().Def.Operands) - 1 }

func positionOf(op *ir.Operation) mixed.List {
	return mixed.Join(op.Slot(slotPosition).(*ir.DenseArrayAttr), op.OperandGroup(positionGroup(op)))
}

// knownPosition returns the position of an extract or an insert, and whether all of it is static and none of it poison.
func knownPosition(op *ir.Operation) ([]int64, bool) {
	position := op.Slot(slotPosition).(*ir.DenseArrayAttr).Int64s()
	if KindOf(op) == KindInsert && !endsWith(dimsOf(op.Operand(1).Type()), dimsOf(op.Operand(0).Type())) {
		return position, false // valid, as only the ranks are checked, but with no meaning
	}
	return position, !slices.ContainsFunc(position, func(n int64) bool { return n < 0 })
}

func setPosition(op *ir.Operation, position mixed.List) {
	static, dynamic := position.Split(op.Context())
	op.SetSlot(slotPosition, static)
	ods.SetOperands(op, positionGroup(op), dynamic...)
}

// foldPosition makes static the constant indices that are valid as such. It reports whether there were any, and whether an index
// is poison.
func foldPosition(op *ir.Operation) (changed, poison bool) {
	position, shape := positionOf(op), typeOf(op.Operand(positionGroup(op)-1)).Shape()
	for i, x := range position {
		if n, ok := x.Known(); ok && x.Value != nil && n >= poisonIndex && n < shape[i] {
			position[i], changed = mixed.Index{Const: n}, true
		}
	}
	if changed {
		setPosition(op, position)
	}
	return changed, slices.Contains(position, mixed.Index{Const: poisonIndex})
}

func toPoison(op *ir.Operation) rewrite.Folded {
	return rewrite.ToAttr(op.Context().RecordAttr(ub.PoisonAttrDef))
}

// extractFrom makes an extract, which is being folded, take the same value from another vector.
func extractFrom(op *ir.Operation, source *ir.Value, position []int64) rewrite.Folded {
	if source == op.Operand(0) {
		return rewrite.Folded{}
	}
	if len(position) == 0 && source.Type() == op.Result(0).Type() {
		return rewrite.ToValue(source)
	}
	op.SetSlot(slotPosition, op.Context().I64Array(position...))
	return takeFrom(op, source)
}

func foldExtract(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	source := op.Operand(0)
	if source.Type() == op.Result(0).Type() {
		return rewrite.ToValue(source)
	}
	changed, poison := foldPosition(op)
	if poison || constfold.IsPoison(constants[0]) {
		return toPoison(op)
	}
	folded := rewrite.ToAttr(foldUniform(op, constants[0]))
	if !folded.OK() && isExact(op) {
		folded = foldExtractOfBroadcast(op)
	}
	if position, known := knownPosition(op); known && !folded.OK() && isExact(op) {
		folded = foldKnownExtract(op, position, asDense(constants[0], source.Type()))
	}
	if folded.OK() {
		return folded
	}
	return inPlaceIf(changed, op)
}

// foldKnownExtract folds an extract at a known position. constant is the source, or nil.
func foldKnownExtract(op *ir.Operation, position []int64, constant *ir.DenseAttr) rewrite.Folded {
	source, result := typeOf(op.Operand(0)), asVector(op.Result(0).Type())
	if constant != nil && !source.Scalable() {
		start := flatten(position, source.Shape())
		if result == nil {
			return rewrite.ToAttr(constant.At(int(start)))
		}
		return rewrite.ToAttr(pick(result, constant, lattice(start, []int64{sizeOf(result)}, []int64{1})))
	}
	switch inner := op.Operand(0).DefiningOp(); KindOf(inner) {
	case KindExtract:
		if outer, known := knownPosition(inner); known && isExact(inner) {
			return extractFrom(op, inner.Operand(0), append(outer, position...))
		}
	case KindInsert, KindTranspose:
		return foldExtractOfInserts(op, position)
	case KindShuffle:
		if first := typeOf(inner.Operand(0)); source.Rank() == 1 && first.Rank() == 1 {
			lane := ShuffleOp{inner}.Mask().Int64(int(position[0]))
			if lane < numRows(first) {
				return extractFrom(op, inner.Operand(0), []int64{lane})
			}
			return extractFrom(op, inner.Operand(1), []int64{lane - numRows(first)})
		}
	case KindShapeCast:
		return foldExtractOfShapeCast(op, inner.Operand(0), position)
	case KindExtractStridedSlice:
		whole := typeOf(inner.Operand(0))
		if slices.Equal(whole.Shape()[len(position):], source.Shape()[len(position):]) {
			for i, offset := range sliceOffsets(inner)[:len(position)] {
				position[i] += offset
			}
			return extractFrom(op, inner.Operand(0), position)
		}
	case KindInsertStridedSlice:
		return foldExtractOfSlices(op, position)
	case KindFromElements:
		if result == nil {
			return rewrite.ToValue(inner.Operand(int(flatten(position, source.Shape()))))
		}
	}
	return rewrite.Folded{}
}

// foldExtractOfInserts looks through transposes, and through inserts elsewhere, for where the extracted value comes from.
func foldExtractOfInserts(op *ir.Operation, position []int64) rewrite.Folded {
	// In want, -1-i stands for the whole of dimension i of the result.
	whole := make([]int64, rankOf(op.Result(0).Type()))
	for i := range whole {
		whole[i] = int64(-1 - i)
	}
	want, v := append(position, whole...), op.Operand(0)
	var guard ods.CycleGuard
walk:
	for inner := v.DefiningOp(); inner != nil; inner = v.DefiningOp() {
		switch kind := KindOf(inner); {
		case guard.Revisits(inner):
			return rewrite.Folded{}
		case kind == KindTranspose:
			want, v = permute(want, invert(orderOf(inner))), inner.Operand(0)
		case kind == KindInsert:
			at, known := knownPosition(inner)
			if known && slices.Equal(at, want[:len(at)]) {
				want, v = want[len(at):], inner.Operand(0)
				break walk
			}
			if slices.EqualFunc(at, want[:len(at)], func(a, b int64) bool { return a == b || a < 0 || b < 0 }) {
				return rewrite.Folded{}
			}
			v = inner.Operand(1)
		default:
			break walk
		}
	}
	if n := len(want) - len(whole); slices.Equal(want[n:], whole) {
		return extractFrom(op, v, want[:n])
	}
	return rewrite.Folded{}
}

// foldExtractOfSlices looks through a chain of insert_strided_slice for one that holds the extracted value.
func foldExtractOfSlices(op *ir.Operation, position []int64) rewrite.Folded {
	result := op.Result(0).Type()
	want := box{offsets: padded(position, len(position)+rankOf(result)), sizes: slices.Repeat([]int64{1}, len(position))}
	want.sizes = append(want.sizes, typeOf(op.Operand(0)).Shape()[len(position):]...)
	part, offsets := findInserted(op, want)
	if part == nil || len(offsets) < rankOf(result) {
		return rewrite.Folded{}
	}
	return extractFrom(op, part, offsets[:len(offsets)-rankOf(result)])
}

func foldExtractOfShapeCast(op *ir.Operation, source *ir.Value, position []int64) rewrite.Folded {
	from, to, kept := dimsOf(source.Type()), dimsOf(op.Operand(0).Type()), rankOf(op.Result(0).Type())
	n := len(from) - kept
	if n < 0 || !slices.Equal(from[n:], to[len(position):]) {
		return rewrite.Folded{}
	}
	// Where an element lies in a scalable vector of another shape is not known before run time.
	from, to = slices.DeleteFunc(from[:n], dim.isUnit), slices.DeleteFunc(to[:len(position)], dim.isUnit)
	if slices.ContainsFunc(from, func(d dim) bool { return d.scalable }) && !slices.Equal(from, to) {
		return rewrite.Folded{}
	}
	flat := flatten(position, typeOf(op.Operand(0)).Shape()[:len(position)])
	return extractFrom(op, source, unflatten(flat, typeOf(source).Shape()[:n]))
}

// beforeBroadcast returns the source of the first operand of op, if that is a broadcast, or a shape_cast that only adds leading
// dimensions. Otherwise it returns nil.
func beforeBroadcast(op *ir.Operation) *ir.Value {
	if inner := producer(op, 0, KindBroadcast); inner != nil {
		return inner.Operand(0)
	}
	if inner := producer(op, 0, KindShapeCast); inner != nil && endsWith(dimsOf(inner.Result(0).Type()), dimsOf(inner.Operand(0).Type())) {
		return inner.Operand(0)
	}
	return nil
}

func endsWith(dims, suffix []dim) bool {
	return len(suffix) <= len(dims) && slices.Equal(dims[len(dims)-len(suffix):], suffix)
}

func foldExtractOfBroadcast(op *ir.Operation) rewrite.Folded {
	source, result := beforeBroadcast(op), op.Result(0).Type()
	if source == nil || source.Type() == result {
		return rewrite.ToValue(source)
	}
	dims := dimsOf(source.Type())
	if !endsWith(dims, dimsOf(result)) || source == op.Operand(0) {
		return rewrite.Folded{}
	}
	position := positionOf(op)[rankOf(op.Operand(0).Type())-len(dims):]
	for i := range position {
		if dims[i].isUnit() {
			position[i] = mixed.Index{}
		}
	}
	setPosition(op, position)
	return takeFrom(op, source)
}

func extractOfBroadcast(r *rewrite.Rewriter, op *ir.Operation) bool {
	source, result := beforeBroadcast(op), asVector(op.Result(0).Type())
	return source != nil && result != nil && isExact(op) && canBroadcast(source.Type(), result) &&
		replaceByBroadcast(r, op, source)
}

func extractOfShapeCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	cast, result := producer(op, 0, KindShapeCast), asVector(op.Result(0).Type())
	return cast != nil && result != nil && canShapeCast(typeOf(cast.Operand(0)), result) && replaceByShapeCast(r, op, cast.Operand(0))
}

func extractOfElements(r *rewrite.Rewriter, op *ir.Operation) bool {
	elems, result := producer(op, 0, KindFromElements), asVector(op.Result(0).Type())
	position, known := knownPosition(op)
	if elems == nil || result == nil || !known || !isExact(op) {
		return false
	}
	return replaceByElements(r, op, elems.Operands()[flatten(position, typeOf(op.Operand(0)).Shape()):][:sizeOf(result)].Values())
}
