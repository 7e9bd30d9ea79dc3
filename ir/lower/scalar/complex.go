package scalar

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/complexes"
	"github.com/goir-dev/goir/ir/lower/internal/complexmath"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/rewrite"
)

func complexLegality(op *ir.Operation) rewrite.Legality {
	switch complexes.KindOf(op) {
	case complexes.KindNone, complexes.KindCreate, complexes.KindRe, complexes.KindIm:
		return rewrite.Legal
	case complexes.KindConstant:
		if !isSmall(op.Result(0).Type().(*ir.ComplexType).Elem()) {
			return rewrite.Legal
		}
	}
	return rewrite.Illegal
}

func complexPatterns(basicDivision bool) []rewrite.ConversionPattern {
	divide := complexFunction(func(f functions, z ...parts) parts { return f.Complex.DivideCarefully(z[0], z[1]) })
	if basicDivision {
		divide = complexArithmetic(complexmath.Calculator.Divide)
	}
	return []rewrite.ConversionPattern{
		complexArithmetic(complexmath.Calculator.Sum).on("complex.add"),
		complexArithmetic(complexmath.Calculator.Difference).on("complex.sub"),
		complexArithmetic(complexmath.Calculator.Product).on("complex.mul"),
		divide.on("complex.div"),
		complexComparison(arith.CmpFPredicateOEQ, emit.Arith.And).on("complex.eq"),
		complexComparison(arith.CmpFPredicateUNE, emit.Arith.Or).on("complex.neq"),
		realFunction(functions.Modulus).on("complex.abs"),
		realFunction(functions.Angle).on("complex.angle"),
		unaryFunction(functions.Negation).on("complex.neg"),
		unaryFunction(functions.Conjugate).on("complex.conj"),
		unaryFunction(functions.Sign).on("complex.sign"),
		unaryFunction(functions.Sqrt).on("complex.sqrt"),
		unaryFunction(functions.Rsqrt).on("complex.rsqrt"),
		unaryFunction(functions.Exp).on("complex.exp"),
		unaryFunction(functions.Expm1).on("complex.expm1"),
		unaryFunction(functions.Log).on("complex.log"),
		unaryFunction(functions.Log1p).on("complex.log1p"),
		unaryFunction(functions.Sin).on("complex.sin"),
		unaryFunction(functions.Cos).on("complex.cos"),
		unaryFunction(functions.Tan).on("complex.tan"),
		unaryFunction(functions.Tanh).on("complex.tanh"),
		complexFunction(func(f functions, z ...parts) parts { return f.Atan2(z[0], z[1]) }).on("complex.atan2"),
		complexFunction(func(f functions, z ...parts) parts { return f.Pow(z[0], z[1]) }).on("complex.pow"),
		expansion(complexIntegerPower).on("complex.powi"),
		expansion(constantByParts).on("complex.constant"),
		expansion(complexBitcast).on("complex.bitcast"),
	}
}

type (
	parts     = complexmath.Parts
	functions = complexmath.Functions
)

func partsOf(e emit.Arith, z *ir.Value) parts {
	return parts{Re: complexes.BuildRe(e.B, e.Loc, z).Operation.Result(0), Im: complexes.BuildIm(e.B, e.Loc, z).Operation.Result(0)}
}

// widenedParts returns parts of at least 32 bits, since narrower ones would overflow within a formula.
func widenedParts(f functions, z *ir.Value) parts {
	p := partsOf(f.Arith, z)
	return parts{Re: atLeastSingle(f.Arith, p.Re), Im: atLeastSingle(f.Arith, p.Im)}
}

// complexResult rounds z to the result of op.
func complexResult(f emit.Floats, op *ir.Operation, z parts) *ir.Value {
	t := op.Result(0).Type().(*ir.ComplexType)
	return complexes.BuildCreate(f.B, f.Loc, t, f.Resize(t.Elem(), z.Re), f.Resize(t.Elem(), z.Im)).Operation.Result(0)
}

func complexArithmetic(compute func(c complexmath.Calculator, x, y parts) parts) expansion {
	return func(e emit.Arith, op *ir.Operation) *ir.Value {
		f := emit.Floats{Arith: e, Fastmath: op.Attr("fastmath")}
		return complexResult(f, op, compute(complexmath.Calculator{Reals: f}, partsOf(e, op.Operand(0)), partsOf(e, op.Operand(1))))
	}
}

func complexComparison(p arith.CmpFPredicate, join func(e emit.Arith, x, y *ir.Value) *ir.Value) expansion {
	return func(e emit.Arith, op *ir.Operation) *ir.Value {
		x, y := partsOf(e, op.Operand(0)), partsOf(e, op.Operand(1))
		return join(e, e.CmpF(p, x.Re, y.Re), e.CmpF(p, x.Im, y.Im))
	}
}

func realFunction(compute func(functions, parts) *ir.Value) expansion {
	return func(e emit.Arith, op *ir.Operation) *ir.Value {
		f := complexmath.NewFunctions(e)
		return f.Resize(op.Result(0).Type(), compute(f, widenedParts(f, op.Operand(0))))
	}
}

func unaryFunction(compute func(functions, parts) parts) expansion {
	return complexFunction(func(f functions, z ...parts) parts { return compute(f, z[0]) })
}

func complexFunction(compute func(functions, ...parts) parts) expansion {
	return func(e emit.Arith, op *ir.Operation) *ir.Value {
		f, args := complexmath.NewFunctions(e), make([]parts, op.NumOperands())
		for i, z := range op.Operands().All() {
			args[i] = widenedParts(f, z)
		}
		return complexResult(f.Floats, op, compute(f, args...))
	}
}

// constantByParts is for small floats, which a constant structure of LLVM cannot hold.
func constantByParts(e emit.Arith, op *ir.Operation) *ir.Value {
	z := complexes.ConstantOp{Operation: op}.Value()
	return complexResult(emit.Floats{Arith: e}, op, parts{Re: e.Constant(z[0].(ir.TypedAttr)), Im: e.Constant(z[1].(ir.TypedAttr))})
}

func complexIntegerPower(e emit.Arith, op *ir.Operation) *ir.Value {
	f := complexmath.NewFunctions(e)
	z := widenedParts(f, op.Operand(0))
	n := arith.BuildSIToFP(e.B, e.Loc, z.Re.Type(), op.Operand(1)).Out()
	return complexResult(f.Floats, op, f.Pow(z, parts{Re: n, Im: e.Float(n.Type(), 0)}))
}

// complexBitcast takes the real part for the low half of the bits, as it is in the memory of a little-endian machine.
func complexBitcast(e emit.Arith, op *ir.Operation) *ir.Value {
	x, to := op.Operand(0), op.Result(0).Type()
	pair, splits := to.(*ir.ComplexType)
	other := x.Type()
	if !splits {
		pair, _ = x.Type().(*ir.ComplexType)
		other = to
	}
	if pair == nil || !ir.Is[*ir.FloatType](pair.Elem()) {
		return nil
	}
	if integer, ok := other.(*ir.IntegerType); ok && integer.Signedness() != ir.Signless || ir.Is[*ir.ComplexType](other) {
		return nil
	}
	width := ir.BitWidth(pair.Elem())
	half, whole := to.Context().Int(width), to.Context().Int(2*width)
	shift := e.Int(whole, int64(width))
	if splits {
		bits := e.Bitcast(whole, x)
		re, im := e.Truncate(half, bits), e.Truncate(half, e.Shr(bits, shift))
		return complexResult(emit.Floats{Arith: e}, op, parts{Re: e.Bitcast(pair.Elem(), re), Im: e.Bitcast(pair.Elem(), im)})
	}
	z := partsOf(e, x)
	return e.Bitcast(to, e.Or(e.Extend(whole, e.Bitcast(half, z.Re)), e.Shl(e.Extend(whole, e.Bitcast(half, z.Im)), shift)))
}
