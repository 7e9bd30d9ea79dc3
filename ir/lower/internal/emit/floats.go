package emit

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/math"
)

// Floats is an [Arith] whose arithmetic is that of floats.
type Floats struct {
	Arith
	// Fastmath, unless nil, goes on the four basic operations.
	Fastmath ir.Attribute
}

func (e Floats) flagged(op *ir.Operation) *ir.Value {
	if e.Fastmath != nil {
		op.SetAttr("fastmath", e.Fastmath)
	}
	return op.Result(0)
}

// Add builds x + y.
func (e Floats) Add(x, y *ir.Value) *ir.Value {
	return e.flagged(arith.BuildAddF(e.B, e.Loc, x, y).Operation)
}

// Sub builds x - y.
func (e Floats) Sub(x, y *ir.Value) *ir.Value {
	return e.flagged(arith.BuildSubF(e.B, e.Loc, x, y).Operation)
}

// Mul builds x * y.
func (e Floats) Mul(x, y *ir.Value) *ir.Value {
	return e.flagged(arith.BuildMulF(e.B, e.Loc, x, y).Operation)
}

// Div builds x / y.
func (e Floats) Div(x, y *ir.Value) *ir.Value {
	return e.flagged(arith.BuildDivF(e.B, e.Loc, x, y).Operation)
}

// Neg builds -x.
func (e Floats) Neg(x *ir.Value) *ir.Value { return arith.BuildNegF(e.B, e.Loc, x).Result() }

// Abs builds the absolute value.
func (e Floats) Abs(x *ir.Value) *ir.Value { return e.Math(math.KindAbsF, x) }

// CopySign builds the number with the magnitude of one and the sign of another.
func (e Floats) CopySign(magnitude, sign *ir.Value) *ir.Value {
	return e.Math(math.KindCopySign, magnitude, sign)
}

// Math builds an operation of the math dialect whose result has the type of its operands.
func (e Floats) Math(kind math.Kind, operands ...*ir.Value) *ir.Value {
	info := e.B.Context().Dialect(math.Dialect.Name).OpAt(int(kind))
	return e.B.Create(&ir.OpState{Info: info, Loc: e.Loc, Operands: operands, Types: []ir.Type{operands[0].Type()}}).Result(0)
}

// Times builds x * k.
func (e Floats) Times(x *ir.Value, k float64) *ir.Value { return e.Mul(x, e.Float(x.Type(), k)) }

// Plus builds x + k.
func (e Floats) Plus(x *ir.Value, k float64) *ir.Value { return e.Add(x, e.Float(x.Type(), k)) }

// Equals builds x == k.
func (e Floats) Equals(x *ir.Value, k float64) *ir.Value {
	return e.CmpF(arith.CmpFPredicateOEQ, x, e.Float(x.Type(), k))
}

// Below builds x < k.
func (e Floats) Below(x *ir.Value, k float64) *ir.Value {
	return e.CmpF(arith.CmpFPredicateOLT, x, e.Float(x.Type(), k))
}

// Above builds x > k.
func (e Floats) Above(x *ir.Value, k float64) *ir.Value {
	return e.CmpF(arith.CmpFPredicateOGT, x, e.Float(x.Type(), k))
}

// IsNaN builds the test for a NaN.
func (e Floats) IsNaN(x *ir.Value) *ir.Value { return e.CmpF(arith.CmpFPredicateUNO, x, x) }

// Resize converts x to a type of another width, or to its own.
func (e Floats) Resize(t ir.Type, x *ir.Value) *ir.Value {
	switch {
	case t == x.Type():
		return x
	case ir.BitWidth(ir.ElemOrSelf(x.Type())) < ir.BitWidth(ir.ElemOrSelf(t)):
		return arith.BuildExtF(e.B, e.Loc, t, x).Out()
	}
	return arith.BuildTruncF(e.B, e.Loc, t, x).Out()
}
