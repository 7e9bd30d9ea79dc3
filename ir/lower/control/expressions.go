package control

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
)

// An evaluator builds the arithmetic of affine expressions over given inputs.
type evaluator struct {
	emit.Arith
	dims, symbols []*ir.Value
}

func newEvaluator(e emit.Arith, numDims int, inputs ir.Operands) evaluator {
	values := inputs.Values()
	return evaluator{e, values[:numDims], values[numDims:]}
}

// evaluateMap returns the value of each result of a map.
func evaluateMap(e emit.Arith, m *ir.AffineMap, inputs ir.Operands) []*ir.Value {
	return newEvaluator(e, m.NumDims(), inputs).all(m.Results())
}

func (e evaluator) all(exprs []*ir.AffineExpr) []*ir.Value {
	values := make([]*ir.Value, len(exprs))
	for i, x := range exprs {
		values[i] = e.value(x)
	}
	return values
}

func (e evaluator) value(x *ir.AffineExpr) *ir.Value {
	switch x.Kind() {
	case ir.AffineConstant:
		n, _ := x.Constant()
		return e.Index(n)
	case ir.AffineDim:
		return e.dims[x.Position()]
	case ir.AffineSymbol:
		return e.symbols[x.Position()]
	}
	lhs, rhs := e.value(x.LHS()), e.value(x.RHS())
	switch x.Kind() {
	case ir.AffineAdd:
		return e.Add(lhs, rhs)
	case ir.AffineMul:
		return e.Mul(lhs, rhs, arith.IntegerOverflowFlagsNsw)
	case ir.AffineMod:
		remainder := e.Rem(lhs, rhs)
		return e.Select(e.Cmp(arith.CmpIPredicateSlt, remainder, e.Index(0)), e.Add(remainder, rhs), remainder)
	case ir.AffineFloorDiv:
		return e.floorDiv(lhs, rhs)
	}
	return e.ceilDiv(lhs, rhs)
}

// floorDiv divides by a positive y. Below zero, the quotient is the complement of that of the complement.
func (e evaluator) floorDiv(x, y *ir.Value) *ir.Value {
	zero, minusOne := e.Index(0), e.Index(-1)
	negative := e.Cmp(arith.CmpIPredicateSlt, x, zero)
	quotient := e.Div(e.Select(negative, e.Sub(minusOne, x), x), y)
	return e.Select(negative, e.Sub(minusOne, quotient), quotient)
}

// ceilDiv divides by a positive y: -(-x / y) up to zero, and (x - 1) / y + 1 above.
func (e evaluator) ceilDiv(x, y *ir.Value) *ir.Value {
	zero, one := e.Index(0), e.Index(1)
	low := e.Cmp(arith.CmpIPredicateSle, x, zero)
	quotient := e.Div(e.Select(low, e.Sub(zero, x), e.Sub(x, one)), y)
	return e.Select(low, e.Sub(zero, quotient), e.Add(quotient, one))
}

// holds returns whether the inputs meet all constraints of a set.
func holds(e emit.Arith, set *ir.IntegerSet, inputs ir.Operands) (all *ir.Value) {
	zero, eval := e.Index(0), newEvaluator(e, set.NumDims(), inputs)
	for _, constraint := range set.Constraints() {
		predicate := arith.CmpIPredicateSge
		if constraint.Equality {
			predicate = arith.CmpIPredicateEq
		}
		if met := e.Cmp(predicate, eval.value(constraint.Expr), zero); all == nil {
			all = met
		} else {
			all = e.And(all, met)
		}
	}
	if all == nil {
		return e.Constant(e.B.Context().Bool(true))
	}
	return all
}

func least(e emit.Arith, values []*ir.Value) *ir.Value {
	x := values[0]
	for _, y := range values[1:] {
		x = arith.BuildMinSI(e.B, e.Loc, x, y).Result()
	}
	return x
}

func greatest(e emit.Arith, values []*ir.Value) *ir.Value {
	x := values[0]
	for _, y := range values[1:] {
		x = arith.BuildMaxSI(e.B, e.Loc, x, y).Result()
	}
	return x
}

// checkDivisors returns an error if a map or a set of op divides by a constant that is not positive.
func checkDivisors(op *ir.Operation) error {
	var exprs []*ir.AffineExpr
	for _, attr := range op.AppendAttrs(nil) {
		switch a := attr.Value.(type) {
		case *ir.AffineMap:
			exprs = append(exprs, a.Results()...)
		case *ir.IntegerSet:
			for _, constraint := range a.Constraints() {
				exprs = append(exprs, constraint.Expr)
			}
		}
	}
	for len(exprs) > 0 {
		x := exprs[len(exprs)-1]
		if exprs = exprs[:len(exprs)-1]; x.Kind() >= ir.AffineConstant {
			continue
		}
		if n, ok := x.RHS().Constant(); ok && n <= 0 {
			switch x.Kind() {
			case ir.AffineMod:
				return op.Errorf("cannot be lowered: modulo by non-positive value %d", n)
			case ir.AffineFloorDiv, ir.AffineCeilDiv:
				return op.Errorf("cannot be lowered: division by non-positive value %d", n)
			}
		}
		exprs = append(exprs, x.LHS(), x.RHS())
	}
	return nil
}
