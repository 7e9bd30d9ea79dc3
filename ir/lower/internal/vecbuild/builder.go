package vecbuild

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A Builder makes operations at one location, and returns their results. It leaves folding to the greedy driver.
type Builder struct {
	*rewrite.Rewriter
	Loc ir.Location
}

// Constant builds an arith.constant.
func (b Builder) Constant(value ir.TypedAttr) *ir.Value {
	return arith.BuildConstant(b.Builder, b.Loc, value).Result()
}

// Index builds a constant of type index.
func (b Builder) Index(n int64) *ir.Value { return b.Constant(ir.NewInteger(b.Context().Index(), n)) }

// Integers builds a constant vector from the value of each lane, or from one for all.
func (b Builder) Integers(t *ir.VectorType, lanes ...int64) *ir.Value {
	elems := make([]ir.Attribute, len(lanes))
	for i, n := range lanes {
		elems[i] = ir.NewInteger(t.Elem(), n)
	}
	return b.Constant(ir.NewDenseFromAttrs(t, elems...))
}

// Poison builds a ub.poison.
func (b Builder) Poison(t ir.Type) *ir.Value { return ub.BuildPoison(b.Builder, b.Loc, t).Result() }

// Blank builds a vector that is to be filled in: zeros, or poison if arith has no constant of the type.
func (b Builder) Blank(t *ir.VectorType) *ir.Value {
	switch elem := t.Elem().(type) {
	case *ir.IntegerType, *ir.IndexType, *ir.FloatType:
		if n, ok := elem.(*ir.IntegerType); !ok || ir.IsSignlessInt(n, n.Width()) {
			return b.Constant(ir.NewDense(t, make([]byte, ir.StorageSize(elem))))
		}
	}
	return b.Poison(t)
}

// Extract builds a vector.extract at a constant position.
func (b Builder) Extract(v *ir.Value, at ...int64) *ir.Value {
	return vector.BuildExtract(b.Builder, b.Loc, v, nil, b.Context().I64Array(at...)).Result()
}

// Row is [Builder.Extract] of one index, from a vector that may be nil.
func (b Builder) Row(v *ir.Value, i int64) *ir.Value {
	if v == nil {
		return nil
	}
	return b.Extract(v, i)
}

// ExtractAt builds a vector.extract at an index that is a value.
func (b Builder) ExtractAt(v, i *ir.Value) *ir.Value {
	return vector.BuildExtract(b.Builder, b.Loc, v, []*ir.Value{i}, b.Context().I64Array(ir.Dynamic)).Result()
}

// Insert builds a vector.insert at a constant position.
func (b Builder) Insert(v, into *ir.Value, at ...int64) *ir.Value {
	return vector.BuildInsert(b.Builder, b.Loc, v, into, nil, b.Context().I64Array(at...)).Result()
}

// InsertAt builds a vector.insert at an index that is a value.
func (b Builder) InsertAt(v, into, i *ir.Value) *ir.Value {
	return vector.BuildInsert(b.Builder, b.Loc, v, into, []*ir.Value{i}, b.Context().I64Array(ir.Dynamic)).Result()
}

// Fill inserts row(i) at each index of the first dimension of a vector.
func (b Builder) Fill(into *ir.Value, row func(i int64) *ir.Value) *ir.Value {
	for i := range TypeOf(into).Shape()[0] {
		into = b.Insert(row(i), into, i)
	}
	return into
}

// Broadcast builds a vector.broadcast.
func (b Builder) Broadcast(v *ir.Value, t ir.Type) *ir.Value {
	return vector.BuildBroadcast(b.Builder, b.Loc, t, v).Vector()
}

// ShapeCast builds a vector.shape_cast.
func (b Builder) ShapeCast(v *ir.Value, t ir.Type) *ir.Value {
	return vector.BuildShapeCast(b.Builder, b.Loc, t, v).Result()
}

// Flatten casts a vector of fixed size to one dimension.
func (b Builder) Flatten(v *ir.Value) *ir.Value {
	t := TypeOf(v)
	return b.ShapeCast(v, Fixed(t.Elem(), ir.NumElements(t)))
}

// BitCast builds a vector.bitcast.
func (b Builder) BitCast(v *ir.Value, t ir.Type) *ir.Value {
	return vector.BuildBitCast(b.Builder, b.Loc, t, v).Result()
}

// Shuffle builds a vector.shuffle.
func (b Builder) Shuffle(x, y *ir.Value, lanes []int64) *ir.Value {
	return vector.BuildShuffle(b.Builder, b.Loc, x, y, b.Context().I64Array(lanes...)).Vector()
}

// Transpose returns v with its dimensions in the order given. If that is their order, or v is nil, it builds nothing.
func (b Builder) Transpose(v *ir.Value, order ...int) *ir.Value {
	if v == nil || slices.IsSorted(order) {
		return v
	}
	wide := make([]int64, len(order))
	for i, d := range order {
		wide[i] = int64(d)
	}
	return vector.BuildTranspose(b.Builder, b.Loc, Pick(TypeOf(v), order), v, b.Context().I64Array(wide...)).Result()
}

// CreateMask builds a vector.create_mask with the shape of t.
func (b Builder) CreateMask(t *ir.VectorType, bounds ...*ir.Value) *ir.Value {
	return vector.BuildCreateMask(b.Builder, b.Loc, t.WithElem(b.Context().Int(1)), bounds).Operation.Result(0)
}

// Compare builds an arith.cmpi.
func (b Builder) Compare(p arith.CmpIPredicate, x, y *ir.Value) *ir.Value {
	return arith.BuildCmpI(b.Builder, b.Loc, p, x, y).Result()
}

// Select builds an arith.select. Without a condition it returns x.
func (b Builder) Select(condition, x, y *ir.Value) *ir.Value {
	if condition == nil {
		return x
	}
	return arith.BuildSelect(b.Builder, b.Loc, condition, x, y).Result()
}

// And returns the conjunction of two conditions, either of which may be nil.
func (b Builder) And(x, y *ir.Value) *ir.Value {
	switch {
	case x == nil:
		return y
	case y == nil:
		return x
	}
	return arith.BuildAndI(b.Builder, b.Loc, x, y).Result()
}

// Dim returns the size of dimension d of a memref or a tensor.
func (b Builder) Dim(v *ir.Value, d int) *ir.Value {
	i := b.Index(int64(d))
	if ir.Is[*ir.TensorType](v.Type()) {
		return b.ValueOrFold(tensor.BuildDim(b.Builder, b.Loc, v, i).Result())
	}
	return b.ValueOrFold(memref.BuildDim(b.Builder, b.Loc, v, i).Result())
}

// Masked wraps the operation that gives v, which was just built, in a vector.mask. Without a mask it returns v.
func (b Builder) Masked(v, mask *ir.Value) *ir.Value {
	if mask == nil {
		return v
	}
	op := vector.BuildMask(b.Builder, b.Loc, []ir.Type{v.Type()}, mask, nil)
	body := b.AppendBlock(op.MaskRegion(), b.Loc)
	b.AtEnd(body)
	b.MoveBefore(v.DefiningOp(), vector.BuildYield(b.Builder, b.Loc, []*ir.Value{v}).Operation)
	b.After(op.Operation)
	return op.Operation.Result(0)
}

// Reduce builds a vector.reduction. The accumulator and the mask may be nil.
func (b Builder) Reduce(kind vector.CombiningKind, v, acc, mask *ir.Value) *ir.Value {
	return b.Masked(vector.BuildReduction(b.Builder, b.Loc, TypeOf(v).Elem(), kind, v, acc).Dest(), mask)
}

// IsFloat reports whether v is a float or a vector of floats.
func IsFloat(v *ir.Value) bool { return ir.Is[*ir.FloatType](ir.ElemOrSelf(v.Type())) }

// CanCombine reports whether [Builder.Combine] has an operation of a kind for the elements of t.
func CanCombine(kind vector.CombiningKind, t ir.Type) bool { return kind.HasCombiner(ir.ElemOrSelf(t)) }

// Combine builds the operation of arith that a kind stands for.
func (b Builder) Combine(kind vector.CombiningKind, x, y *ir.Value) *ir.Value {
	info := b.Context().Dialect("arith").OpAt(int(kind.Combiner(ir.ElemOrSelf(x.Type()))))
	return b.Create(&ir.OpState{Info: info, Loc: b.Loc, Operands: []*ir.Value{x, y}, Types: []ir.Type{x.Type()}}).Result(0)
}
