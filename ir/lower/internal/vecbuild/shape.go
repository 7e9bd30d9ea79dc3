package vecbuild

import (
	"iter"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/internal/transferop"
)

// TypeOf returns the type of v, or nil if that is no vector.
func TypeOf(v *ir.Value) *ir.VectorType {
	t, _ := v.Type().(*ir.VectorType)
	return t
}

// IsScalable reports whether dimension d of t is scalable.
func IsScalable(t *ir.VectorType, d int) bool { return t.Scalable() && t.ScalableDims()[d] }

// HasRows reports whether t is a fixed number of vectors.
func HasRows(t *ir.VectorType) bool { return t.Rank() > 1 && !IsScalable(t, 0) }

// Pick returns the vector type that has some dimensions of t, in the order given. A negative one has size 1.
func Pick(t *ir.VectorType, dims []int) *ir.VectorType {
	shape, scalable := make([]int64, len(dims)), make([]bool, len(dims))
	for i, d := range dims {
		if shape[i] = 1; d >= 0 {
			shape[i], scalable[i] = t.Shape()[d], IsScalable(t, d)
		}
	}
	return ir.NewVectorType(shape, t.Elem(), scalable)
}

// Inner returns t without its first n dimensions.
func Inner(t *ir.VectorType, n int) *ir.VectorType { return Pick(t, Iota[int](t.Rank())[n:]) }

// InsertFits reports whether a vector.insert has the type of the place that it fills. Only its rank is verified.
func InsertFits(o vector.InsertOp) bool {
	part := TypeOf(o.ValueToStore())
	return part == nil || part == Inner(TypeOf(o.Dest()), o.StaticPosition().Len())
}

// Without returns t without dimension d.
func Without(t *ir.VectorType, d int) *ir.VectorType {
	return Pick(t, slices.Delete(Iota[int](t.Rank()), d, d+1))
}

// Fixed returns the vector type of a shape that is not scalable.
func Fixed(elem ir.Type, shape ...int64) *ir.VectorType { return ir.NewVectorType(shape, elem, nil) }

// Iota returns the numbers from 0 up to n, without n.
func Iota[T, N int | int64](n N) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = T(i)
	}
	return list
}

// Inverse returns the permutation that undoes p.
func Inverse(p []int) []int {
	inverse := make([]int, len(p))
	for i, d := range p {
		inverse[d] = i
	}
	return inverse
}

// Positions yields each position in a shape, in row-major order, in a slice that it reuses.
func Positions(shape []int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		at := make([]int64, len(shape))
		for yield(at) && Advance(at, shape) {
		}
	}
}

// Advance moves at to the next position in a shape. After the last it starts over, and returns false.
func Advance(at, shape []int64) bool {
	for d := len(at) - 1; d >= 0; d-- {
		if at[d]++; at[d] < shape[d] {
			return true
		}
		at[d] = 0
	}
	return false
}

// Dims returns the dimension that each result of a projected permutation is, or -1 where it is a constant.
func Dims(m *ir.AffineMap) []int { return transferop.Dims[int](m) }

// Projection is the inverse of [Dims], for a map of n dimensions.
func Projection(c *ir.Context, n int, dims []int) *ir.AffineMap {
	results := make([]*ir.AffineExpr, len(dims))
	for i, d := range dims {
		if d < 0 {
			results[i] = c.AffineConstant(0)
		} else {
			results[i] = c.AffineDim(d)
		}
	}
	return c.AffineMap(n, 0, results...)
}
