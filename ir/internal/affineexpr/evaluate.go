package affineexpr

import "github.com/goir-dev/goir/ir"

// An Outcome says how an evaluation ended.
type Outcome uint8

// The outcomes.
const (
	Known     Outcome = iota
	Unknown           // an input is not known
	Undefined         // a divisor is zero, or a modulus is not positive
)

// Evaluate returns the value of e, given those of the inputs, numbered as by [Input]. Sums and products wrap around.
func Evaluate(e *ir.AffineExpr, dims int, input func(i int) (int64, bool)) (int64, Outcome) {
	if e.LHS() == nil {
		value, known := e.Constant()
		if !known {
			value, known = input(Input(e, dims))
		}
		if !known {
			return 0, Unknown
		}
		return value, Known
	}
	a, left := Evaluate(e.LHS(), dims, input)
	if left != Known {
		return 0, left
	}
	b, right := Evaluate(e.RHS(), dims, input)
	switch {
	case right != Known:
		return 0, right
	case e.Kind() == ir.AffineAdd:
		return a + b, Known
	case e.Kind() == ir.AffineMul:
		return a * b, Known
	case b == 0 || b < 0 && e.Kind() == ir.AffineMod:
		return 0, Undefined
	}
	return Divide(e.Kind(), a, b), Known
}

// Divide returns a floordiv, ceildiv or mod b, which must not be zero.
func Divide(kind ir.AffineKind, a, b int64) int64 {
	quotient, remainder := a/b, a%b
	if remainder != 0 && (remainder < 0) != (b < 0) {
		quotient, remainder = quotient-1, remainder+b
	}
	switch {
	case kind == ir.AffineMod:
		return remainder
	case kind == ir.AffineCeilDiv && remainder != 0:
		return quotient + 1
	}
	return quotient
}

// GCD returns the greatest common divisor of two numbers, whatever their signs.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// A Limit is a number, if that is Known.
type Limit struct {
	Value int64
	Known bool
}

// A Range holds the least and the greatest value that something can have.
type Range struct{ Min, Max Limit }

// Exactly returns the range of one value.
func Exactly(value int64) Range { return Range{Limit{value, true}, Limit{value, true}} }

// IsExact reports whether r holds just one value.
func (r Range) IsExact() bool { return r.Min.Known && r.Min == r.Max }

// Scaled returns the range of the values times a factor.
func (r Range) Scaled(factor int64) Range {
	if factor < 0 {
		r.Min, r.Max = r.Max, r.Min
	}
	return Range{r.Min.times(factor), r.Max.times(factor)}
}

func (l Limit) times(factor int64) Limit {
	product := l.Value * factor
	// The second test catches the least number times -1, whose quotient wraps as well.
	fits := factor == 0 || product/factor == l.Value && (factor != -1 || product != l.Value || product == 0)
	return Limit{product, l.Known && fits}
}

func (l Limit) plus(other Limit) Limit {
	sum := l.Value + other.Value
	return Limit{sum, l.Known && other.Known && (sum > l.Value) == (other.Value > 0)}
}

// Divided returns the range of the values floordiv, ceildiv or mod a positive number.
func (r Range) Divided(kind ir.AffineKind, by int64) Range {
	if kind == ir.AffineMod && !r.Divided(ir.AffineFloorDiv, by).IsExact() {
		return Range{Limit{0, true}, Limit{by - 1, true}}
	}
	r.Min.Value, r.Max.Value = Divide(kind, r.Min.Value, by), Divide(kind, r.Max.Value, by)
	return r
}

// RangeOf bounds e, given the ranges of all the inputs of its map. It knows nothing of a sum that holds a division.
func RangeOf(e *ir.AffineExpr, dims int, inputs []Range) Range {
	if isDivision(e) {
		if by, ok := e.RHS().Constant(); ok && by > 0 {
			return RangeOf(e.LHS(), dims, inputs).Divided(e.Kind(), by)
		}
		return Range{}
	}
	sum, ok := Linear(e, dims, len(inputs)-dims)
	if !ok {
		return Range{}
	}
	r := Exactly(sum.Constant())
	for i, input := range inputs {
		if sum[i] != 0 {
			term := input.Scaled(sum[i])
			r = Range{r.Min.plus(term.Min), r.Max.plus(term.Max)}
		}
	}
	return r
}

func isDivision(e *ir.AffineExpr) bool {
	return e.Kind() == ir.AffineFloorDiv || e.Kind() == ir.AffineCeilDiv || e.Kind() == ir.AffineMod
}
