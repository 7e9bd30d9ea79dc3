package linalg

import (
	"fmt"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
)

// scalarMath builds the operation that suits the type of its operands. Where there is none, it notes the first such error
// and goes on with an operand.
type scalarMath struct {
	b   *ir.Builder
	loc ir.Location
	// unsigned makes casts take integers as unsigned.
	unsigned bool
	err      error
}

func (m *scalarMath) fail(v *ir.Value, format string, args ...any) *ir.Value {
	if m.err == nil {
		m.err = fmt.Errorf(format, args...)
	}
	return v
}

func (m *scalarMath) create(name string, t ir.Type, operands ...*ir.Value) *ir.Value {
	state := ir.OpState{Info: m.b.Context().OpInfo(name), Loc: m.loc, Operands: operands, Types: []ir.Type{t}}
	return m.b.Create(&state).Result(0)
}

func (m *scalarMath) constant(a ir.TypedAttr) *ir.Value {
	return arith.BuildConstant(m.b, m.loc, a).Result()
}

// one builds the number 1 as a float, or in each lane of a vector of floats.
func (m *scalarMath) one(t ir.Type) *ir.Value {
	one := ir.NewFloat(laneOf(t).(*ir.FloatType), 1)
	if vector, ok := t.(*ir.VectorType); ok {
		return m.constant(ir.NewDenseFromAttrs(vector, one))
	}
	return m.constant(one)
}

// laneOf returns the element of a vector, and any other type as it is.
func laneOf(t ir.Type) ir.Type {
	if vector, ok := t.(*ir.VectorType); ok {
		return vector.Elem()
	}
	return t
}

// implementations names the operation for each function and kind of number, if there is one.
var implementations = [...]struct{ float, integer, boolean, complex string }{
	ElementwiseKindExp:         {float: "math.exp"},
	ElementwiseKindLog:         {float: "math.log"},
	ElementwiseKindAbs:         {float: "math.absf"},
	ElementwiseKindCeil:        {float: "math.ceil"},
	ElementwiseKindFloor:       {float: "math.floor"},
	ElementwiseKindNegf:        {float: "arith.negf"},
	ElementwiseKindReciprocal:  {float: "arith.divf"},
	ElementwiseKindRound:       {float: "math.round"},
	ElementwiseKindSqrt:        {float: "math.sqrt"},
	ElementwiseKindRsqrt:       {float: "math.rsqrt"},
	ElementwiseKindSquare:      {float: "arith.mulf"},
	ElementwiseKindTanh:        {float: "math.tanh"},
	ElementwiseKindErf:         {float: "math.erf"},
	ElementwiseKindAdd:         {"arith.addf", "arith.addi", "arith.ori", "complex.add"},
	ElementwiseKindSub:         {"arith.subf", "arith.subi", "", "complex.sub"},
	ElementwiseKindMul:         {"arith.mulf", "arith.muli", "arith.andi", "complex.mul"},
	ElementwiseKindDiv:         {"arith.divf", "arith.divsi", "", "complex.div"},
	ElementwiseKindDivUnsigned: {integer: "arith.divui"},
	ElementwiseKindMaxSigned:   {"arith.maximumf", "arith.maxsi", "arith.maxsi", ""},
	ElementwiseKindMinSigned:   {"arith.minimumf", "arith.minsi", "arith.minsi", ""},
	ElementwiseKindMaxUnsigned: {integer: "arith.maxui"},
	ElementwiseKindMinUnsigned: {integer: "arith.minui"},
	ElementwiseKindPowf:        {float: "math.powf"},
}

func (m *scalarMath) apply(f ElementwiseKind, operands ...*ir.Value) *ir.Value {
	x := operands[len(operands)-1]
	if f == ElementwiseKindSelect {
		if !ir.IsSignlessInt(ir.ElemOrSelf(operands[0].Type()), 1) || operands[1].Type() != x.Type() {
			return m.fail(x, "select needs a condition and two values of one type")
		}
		return m.create("arith.select", x.Type(), operands...)
	}
	var name string
	switch t := laneOf(x.Type()).(type) {
	case *ir.IndexType:
		name = implementations[f].integer
	case *ir.FloatType:
		name = implementations[f].float
	case *ir.ComplexType:
		name = implementations[f].complex
	case *ir.IntegerType:
		if ir.IsSignlessInt(t, 1) {
			name = implementations[f].boolean
		} else if ods.IsSignless(t) {
			name = implementations[f].integer
		}
	}
	switch {
	case operands[0].Type() != x.Type():
		return m.fail(x, "cannot apply %s to '%s' and '%s'", f, operands[0].Type(), x.Type())
	case name == "":
		return m.fail(x, "cannot apply %s to '%s'", f, x.Type())
	case f == ElementwiseKindReciprocal:
		operands = []*ir.Value{m.one(x.Type()), x}
	case f == ElementwiseKindSquare:
		operands = []*ir.Value{x, x}
	}
	return m.create(name, x.Type(), operands...)
}

func (m *scalarMath) cast(v *ir.Value, to ir.Type) *ir.Value {
	from := v.Type()
	if from == to {
		return v
	}
	if t, ok := to.(*ir.ComplexType); ok {
		if part, ok := t.Elem().(*ir.FloatType); ok {
			return m.castToComplex(v, t, part)
		}
	}
	signed, unsigned := conversions(from, to)
	switch {
	case signed == "":
		return m.fail(v, "cannot cast '%s' to '%s'", from, to)
	case m.unsigned && unsigned != "":
		return m.create(unsigned, to, v)
	}
	return m.create(signed, to, v)
}

// conversions names the operation that converts between two types of real numbers, or two vectors of them with one shape,
// and its unsigned form if that differs.
func conversions(from, to ir.Type) (signed, unsigned string) {
	if a, ok := from.(*ir.VectorType); ok && a.WithElem(laneOf(to)) == to {
		from, to = a.Elem(), laneOf(to)
	}
	fromInt, toInt := ods.IsSignless(from), ods.IsSignless(to)
	fromFloat, toFloat := ir.Is[*ir.FloatType](from), ir.Is[*ir.FloatType](to)
	switch {
	case fromFloat && toInt:
		return "arith.fptosi", "arith.fptoui"
	case fromInt && toFloat:
		return "arith.sitofp", "arith.uitofp"
	case ir.Is[*ir.IndexType](from) && toInt, fromInt && ir.Is[*ir.IndexType](to):
		return "arith.index_cast", ""
	case fromInt && toInt && ir.BitWidth(from) < ir.BitWidth(to):
		return "arith.extsi", "arith.extui"
	case fromInt && toInt && ir.BitWidth(from) > ir.BitWidth(to):
		return "arith.trunci", ""
	case fromFloat && toFloat && ir.BitWidth(from) < ir.BitWidth(to):
		return "arith.extf", ""
	case fromFloat && toFloat && ir.BitWidth(from) > ir.BitWidth(to):
		return "arith.truncf", ""
	}
	return "", ""
}

func (m *scalarMath) castToComplex(v *ir.Value, to ir.Type, part *ir.FloatType) *ir.Value {
	if from, ok := v.Type().(*ir.ComplexType); ok {
		re, im := m.create("complex.re", from.Elem(), v), m.create("complex.im", from.Elem(), v)
		return m.create("complex.create", to, m.cast(re, part), m.cast(im, part))
	}
	return m.create("complex.create", to, m.cast(v, part), m.constant(ir.NewFloat(part, 0)))
}
