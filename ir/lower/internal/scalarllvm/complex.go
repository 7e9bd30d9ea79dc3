package scalarllvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/complexmath"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// ComplexPatterns returns the patterns of the complex dialect. A careful division avoids overflow on the way, and gets
// infinities and zeros right.
func ComplexPatterns(carefulDivision bool) []llvmconv.Pattern {
	divide := complexmath.Calculator.Divide
	if carefulDivision {
		divide = complexmath.Calculator.DivideCarefully
	}
	return []llvmconv.Pattern{
		{Root: "complex.constant", Lower: complexConstant},
		{Root: "complex.create", Lower: createComplex},
		{Root: "complex.re", Lower: complexPart(0)},
		{Root: "complex.im", Lower: complexPart(1)},
		{Root: "complex.abs", Lower: modulus},
		{Root: "complex.add", Lower: complexBinary(complexmath.Calculator.Sum)},
		{Root: "complex.sub", Lower: complexBinary(complexmath.Calculator.Difference)},
		{Root: "complex.mul", Lower: complexBinary(complexmath.Calculator.Product)},
		{Root: "complex.div", Lower: complexBinary(divide)},
	}
}

// complexConstant leaves parts that become integers, which a constant structure does not take as floats.
func complexConstant(r *llvmconv.Rewriter, op *ir.Operation) bool {
	part := op.Result(0).Type().(*ir.ComplexType).Elem()
	return r.Types.Convert(part) == part && llvmconv.OneToOne("llvm.mlir.constant")(r, op)
}

// A calculator is the [complexmath.Reals] of the llvm dialect, under the fast-math flags of the operation being lowered.
type calculator struct {
	lowering
	flags ir.Attribute
}

// newCalculator also reports whether LLVM can compute with the parts of the operands of op.
func newCalculator(r *llvmconv.Rewriter, op *ir.Operation) (calculator, bool) {
	l := lowering{r, op}
	return calculator{l, llvm.NewFastmathFlagsAttr(r.Context(), l.fastmath())},
		llvm.IsCompatibleFloatType(op.Operand(0).Type().(*ir.ComplexType).Elem())
}

func (c calculator) flagged(kind llvm.Kind, operands ...*ir.Value) *ir.Value {
	state := c.draft(kind, operands[0].Type(), operands)
	state.SetAttr("fastmathFlags", c.flags)
	return c.Create(&state).Result(0)
}

func (c calculator) Float(t ir.Type, x float64) *ir.Value { return c.float(t, x) }
func (c calculator) Add(x, y *ir.Value) *ir.Value         { return c.flagged(llvm.KindFAdd, x, y) }
func (c calculator) Sub(x, y *ir.Value) *ir.Value         { return c.flagged(llvm.KindFSub, x, y) }
func (c calculator) Mul(x, y *ir.Value) *ir.Value         { return c.flagged(llvm.KindFMul, x, y) }
func (c calculator) Div(x, y *ir.Value) *ir.Value         { return c.flagged(llvm.KindFDiv, x, y) }
func (c calculator) Abs(x *ir.Value) *ir.Value            { return c.flagged(llvm.KindFAbs, x) }
func (c calculator) And(x, y *ir.Value) *ir.Value         { return llvm.BuildAnd(c.B, c.Loc, x, y).Res() }
func (c calculator) Or(x, y *ir.Value) *ir.Value          { return llvm.BuildOr(c.B, c.Loc, x, y).Res() }

func (c calculator) CopySign(magnitude, sign *ir.Value) *ir.Value {
	return llvm.BuildCopySign(c.B, c.Loc, magnitude, sign).Res()
}

func (c calculator) CmpF(p arith.CmpFPredicate, x, y *ir.Value) *ir.Value {
	return llvm.BuildFCmp(c.B, c.Loc, llvm.FCmpPredicate(p), x, y).Res()
}

func (c calculator) Select(condition, x, y *ir.Value) *ir.Value {
	return llvm.BuildSelect(c.B, c.Loc, condition, x, y).Res()
}

func (c calculator) operand(i int) complexmath.Parts {
	z := c.Value(c.op.Operand(i))
	return complexmath.Parts{Re: c.Extract(z, 0), Im: c.Extract(z, 1)}
}

func withParts(b llvmconv.Builder, z *ir.Value, p complexmath.Parts) *ir.Value {
	return b.Insert(b.Insert(z, p.Re, 0), p.Im, 1)
}

func createComplex(r *llvmconv.Rewriter, op *ir.Operation) bool {
	t := r.Types.Convert(op.Result(0).Type())
	p := complexmath.Parts{Re: r.Value(op.Operand(0)), Im: r.Value(op.Operand(1))}
	return t != nil && r.Replace(op, withParts(r.Builder, r.Poison(t), p))
}

func complexPart(position int64) lowerFunc {
	return func(r *llvmconv.Rewriter, op *ir.Operation) bool {
		return r.Replace(op, r.Extract(r.Value(op.Operand(0)), position))
	}
}

func modulus(r *llvmconv.Rewriter, op *ir.Operation) bool {
	c, ok := newCalculator(r, op)
	return ok && r.Replace(op, llvm.BuildSqrt(r.B, r.Loc, complexmath.Calculator{Reals: c}.Norm(c.operand(0))).Res())
}

func complexBinary(compute func(c complexmath.Calculator, x, y complexmath.Parts) complexmath.Parts) lowerFunc {
	return func(r *llvmconv.Rewriter, op *ir.Operation) bool {
		c, ok := newCalculator(r, op)
		if !ok {
			return false
		}
		x, y := c.operand(0), c.operand(1)
		z := r.Poison(r.Types.Convert(op.Result(0).Type()))
		return r.Replace(op, withParts(r.Builder, z, compute(complexmath.Calculator{Reals: c}, x, y)))
	}
}
