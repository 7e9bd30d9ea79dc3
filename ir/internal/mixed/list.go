// Package mixed handles lists of indices of which some are constants and some are values. An operation stores such a list
// as an array of i64, which has [ir.Dynamic] in the place of each value, and a group of operands.
package mixed

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// An Index is a value or, if that is nil, a constant.
type Index struct {
	Value *ir.Value
	Const int64
}

// Static returns the constant, or [ir.Dynamic] for a value.
func (x Index) Static() int64 {
	if x.Value != nil {
		return ir.Dynamic
	}
	return x.Const
}

// A List is a list of indices.
type List []Index

// Join returns the list that an array and the operands for its dynamic entries stand for.
func Join(static *ir.DenseArrayAttr, dynamic ir.Operands) List {
	return JoinShape(static.Int64s(), dynamic)
}

// JoinShape is like [Join] for the sizes of a type.
func JoinShape(static []int64, dynamic ir.Operands) List {
	list := make(List, len(static))
	for i, n := range static {
		if n == ir.Dynamic {
			list[i].Value, dynamic = dynamic.At(0), dynamic[1:]
		} else {
			list[i].Const = n
		}
	}
	return list
}

// Static returns the constants, with [ir.Dynamic] for each value.
func (l List) Static() []int64 {
	static := make([]int64, len(l))
	for i, x := range l {
		static[i] = x.Static()
	}
	return static
}

// Values returns the entries that are values.
func (l List) Values() (values []*ir.Value) {
	for _, x := range l {
		if x.Value != nil {
			values = append(values, x.Value)
		}
	}
	return values
}

// Split is the inverse of [Join].
func (l List) Split(c *ir.Context) (*ir.DenseArrayAttr, []*ir.Value) {
	return c.I64Array(l.Static()...), l.Values()
}

// CountDynamic returns how many entries are [ir.Dynamic].
func CountDynamic(static []int64) (n int) {
	for _, size := range static {
		if size == ir.Dynamic {
			n++
		}
	}
	return n
}

// Verify checks that a list has count entries, and an operand for each that is dynamic. name says what an entry is.
func Verify(op *ir.Operation, name string, count int, static []int64, dynamic ir.Operands) error {
	if len(static) != count {
		return op.PlainErrorf("expected %d %s values, got %d", count, name, len(static))
	}
	if want := CountDynamic(static); want != len(dynamic) {
		return op.PlainErrorf("expected %d dynamic %s values", want, name)
	}
	return nil
}

// VerifyNonNegative checks that no constant is below zero. name says what the entries are.
func VerifyNonNegative(op *ir.Operation, name string, static []int64) error {
	if i := slices.IndexFunc(static, func(n int64) bool { return n < 0 && n != ir.Dynamic }); i >= 0 {
		return op.PlainErrorf("expected %s to be non-negative, but got %d", name, static[i])
	}
	return nil
}
