package scalarllvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// ComplexPatterns returns the patterns of the complex dialect. A careful division avoids overflow on the way, and gets
// infinities and zeros right.
func ComplexPatterns(carefulDivision bool) []llvmconv.Pattern {
	divide := calculator.divide
	if carefulDivision {
		divide = calculator.divideCarefully
	}
	return []llvmconv.Pattern{
		{Root: "complex.constant", Lower: llvmconv.OneToOne("llvm.mlir.constant")},
		{Root: "complex.create", Lower: createComplex},
		{Root: "complex.re", Lower: complexPart(0)},
		{Root: "complex.im", Lower: complexPart(1)},
		{Root: "complex.abs", Lower: modulus},
		{Root: "complex.add", Lower: complexBinary(calculator.sum)},
		{Root: "complex.sub", Lower: complexBinary(calculator.difference)},
		{Root: "complex.mul", Lower: complexBinary(calculator.product)},
		{Root: "complex.div", Lower: complexBinary(divide)},
	}
}

// parts are those of a complex number.
type parts struct{ re, im *ir.Value }

// A calculator computes with the parts of complex numbers, under the fast-math flags of the operation being lowered.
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

func (c calculator) add(x, y *ir.Value) *ir.Value { return c.flagged(llvm.KindFAdd, x, y) }
func (c calculator) sub(x, y *ir.Value) *ir.Value { return c.flagged(llvm.KindFSub, x, y) }
func (c calculator) mul(x, y *ir.Value) *ir.Value { return c.flagged(llvm.KindFMul, x, y) }
func (c calculator) div(x, y *ir.Value) *ir.Value { return c.flagged(llvm.KindFDiv, x, y) }

func (c calculator) operand(i int) parts {
	z := c.Value(c.op.Operand(i))
	return parts{c.Extract(z, 0), c.Extract(z, 1)}
}

func (p parts) into(b llvmconv.Builder, z *ir.Value) *ir.Value {
	return b.Insert(b.Insert(z, p.re, 0), p.im, 1)
}

func createComplex(r *llvmconv.Rewriter, op *ir.Operation) bool {
	t := r.Types.Convert(op.Result(0).Type())
	return t != nil && r.Replace(op, parts{r.Value(op.Operand(0)), r.Value(op.Operand(1))}.into(r.Builder, r.Poison(t)))
}

func complexPart(position int64) lowerFunc {
	return func(r *llvmconv.Rewriter, op *ir.Operation) bool {
		return r.Replace(op, r.Extract(r.Value(op.Operand(0)), position))
	}
}

func modulus(r *llvmconv.Rewriter, op *ir.Operation) bool {
	c, ok := newCalculator(r, op)
	return ok && r.Replace(op, llvm.BuildSqrt(r.B, r.Loc, c.norm(c.operand(0))).Res())
}

func complexBinary(compute func(c calculator, x, y parts) parts) lowerFunc {
	return func(r *llvmconv.Rewriter, op *ir.Operation) bool {
		c, ok := newCalculator(r, op)
		if !ok {
			return false
		}
		x, y := c.operand(0), c.operand(1)
		z := r.Poison(r.Types.Convert(op.Result(0).Type()))
		return r.Replace(op, compute(c, x, y).into(r.Builder, z))
	}
}

// norm returns the square of the modulus.
func (c calculator) norm(x parts) *ir.Value { return c.add(c.mul(x.re, x.re), c.mul(x.im, x.im)) }

func (c calculator) sum(x, y parts) parts { return parts{c.add(x.re, y.re), c.add(x.im, y.im)} }

func (c calculator) difference(x, y parts) parts { return parts{c.sub(x.re, y.re), c.sub(x.im, y.im)} }

func (c calculator) product(x, y parts) parts {
	return parts{c.sub(c.mul(y.re, x.re), c.mul(y.im, x.im)), c.add(c.mul(x.im, y.re), c.mul(x.re, y.im))}
}

func (c calculator) divide(x, y parts) parts {
	norm := c.norm(y)
	re, im := c.add(c.mul(x.re, y.re), c.mul(x.im, y.im)), c.sub(c.mul(x.im, y.re), c.mul(x.re, y.im))
	return parts{c.div(re, norm), c.div(im, norm)}
}
