package scalar

import (
	"fmt"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/math"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/rewrite"
)

func (o FuncsOptions) legality(op *ir.Operation) rewrite.Legality {
	switch math.KindOf(op) {
	case math.KindIPowI:
		return rewrite.Illegal
	case math.KindFPowI:
		exponent, ok := ir.ElemOrSelf(op.Operand(1).Type()).(*ir.IntegerType)
		if !ok || exponent.Width() >= o.MinExponentBits {
			return rewrite.Illegal
		}
	case math.KindCountLeadingZeros:
		if o.Ctlz && ir.Is[*ir.IntegerType](ir.ElemOrSelf(op.Operand(0).Type())) {
			return rewrite.Illegal
		}
	}
	return rewrite.Legal
}

// A routine builds the body of a function, from the end of its entry block on, and returns the result.
type routine func(e emit.Arith, entry *ir.Block) *ir.Value

func (l *library) outlinePatterns() []rewrite.ConversionPattern {
	return []rewrite.ConversionPattern{
		l.outline("ipowi", integerPower), l.outline("fpowi", floatPower), l.outline("ctlz", leadingZeros),
	}
}

// outline returns the pattern that calls a routine for each element. Its function is defined once for each signature.
func (l *library) outline(mnemonic string, body routine) rewrite.ConversionPattern {
	return rewrite.ConversionPattern{Root: "math." + mnemonic, Convert: func(r *rewrite.ConversionRewriter, op *ir.Operation) bool {
		if !hasFixedElements(op) {
			return false
		}
		name, params := "__mlir_math_"+mnemonic, op.Operands().Types()
		for i, t := range params {
			if params[i] = ir.ElemOrSelf(t); i == 0 || params[i] != params[0] {
				name += fmt.Sprint("_", params[i])
			}
		}
		// The function is legal as it is, and stays whatever becomes of op.
		e := emit.Arith{B: ir.NewBuilder(r.Context()), Loc: op.Loc()}
		err := l.require(op, name, params, func(module *ir.Block, signature ir.Type) funcs.FuncOp {
			e.B.AtEnd(module)
			if last := module.Last(); last != nil && last.Has(ir.Terminator) {
				e.B.Before(last)
			}
			function := funcs.BuildFunc(e.B, e.Loc, name, signature)
			function.Operation.SetAttr("llvm.linkage", llvm.NewLinkageAttr(r.Context(), llvm.LinkageLinkonceODR))
			result := body(e, e.B.AppendBlock(function.Operation.Region(0), e.Loc, params...))
			funcs.BuildReturn(e.B, e.Loc, []*ir.Value{result})
			return function
		})
		if err != nil {
			return r.Fail(err)
		}
		return replaceByElement(r, op, func(e emit.Arith, args []*ir.Value) *ir.Value { return call(e, name, args) })
	}}
}

// overBits builds a loop that shifts n right until no bit is left, and updates a state from each value of n, if only from
// a zero. It returns the last state.
func overBits(e emit.Arith, entry *ir.Block, n *ir.Value, state []*ir.Value,
	update func(n *ir.Value, state []*ir.Value) []*ir.Value,
) []*ir.Value {
	inits, zero := append([]*ir.Value{n}, state...), e.Int(n.Type(), 0)
	loop := e.B.AppendBlock(entry.Region(), e.Loc, ir.TypesOf(inits)...)
	n, rest := loop.Args()[0], zero
	state = update(n, loop.Args()[1:])
	if n.Type() != ir.Type(e.B.Context().Int(1)) { // To shift an i1 is undefined.
		rest = e.Shr(n, e.Int(n.Type(), 1))
	}
	done := e.Cmp(arith.CmpIPredicateEq, rest, zero)
	exit := e.B.AppendBlock(entry.Region(), e.Loc)
	e.B.AtEnd(entry)
	cf.BuildBranch(e.B, e.Loc, inits, loop)
	e.B.AtEnd(loop)
	cf.BuildCondBranch(e.B, e.Loc, done, nil, append([]*ir.Value{rest}, state...), exit, loop)
	e.B.AtEnd(exit)
	return state
}

// power raises x to the unsigned n by repeated squaring.
func power(e emit.Arith, entry *ir.Block, one, x, n *ir.Value, mul func(x, y *ir.Value) *ir.Value) *ir.Value {
	return overBits(e, entry, n, []*ir.Value{one, x}, func(n *ir.Value, state []*ir.Value) []*ir.Value {
		product, square := state[0], state[1]
		odd := e.Cmp(arith.CmpIPredicateNe, e.And(n, e.Int(n.Type(), 1)), e.Int(n.Type(), 0))
		return []*ir.Value{e.Select(odd, mul(product, square), product), mul(square, square)}
	})[0]
}

// integerPower rounds a negative power to zero, but for those of 1 and -1, which only the lowest bit of the exponent decides.
func integerPower(e emit.Arith, entry *ir.Block) *ir.Value {
	x, n := entry.Args()[0], entry.Args()[1]
	zero, one := e.Int(x.Type(), 0), e.Int(x.Type(), 1)
	isUnit := e.Or(e.Cmp(arith.CmpIPredicateEq, x, one), e.Cmp(arith.CmpIPredicateEq, x, e.Int(x.Type(), -1)))
	product := power(e, entry, one, x, n, func(x, y *ir.Value) *ir.Value { return e.Mul(x, y, arith.IntegerOverflowFlagsNone) })
	return e.Select(e.Or(isUnit, e.Cmp(arith.CmpIPredicateSge, n, zero)), product, zero)
}

func floatPower(e emit.Arith, entry *ir.Block) *ir.Value {
	x, n, f := entry.Args()[0], entry.Args()[1], emit.Floats{Arith: e}
	zero, one := e.Int(n.Type(), 0), e.Float(x.Type(), 1)
	negative := e.Cmp(arith.CmpIPredicateSlt, n, zero)
	product := power(e, entry, one, x, e.Select(negative, e.Sub(zero, n), n), f.Mul)
	return e.Select(negative, f.Div(one, product), product)
}

// leadingZeros counts down from the width, for each bit up to the highest that is set.
func leadingZeros(e emit.Arith, entry *ir.Block) *ir.Value {
	t := entry.Args()[0].Type()
	width := e.Int(t, int64(ir.BitWidth(t)))
	return overBits(e, entry, entry.Args()[0], []*ir.Value{width}, func(n *ir.Value, count []*ir.Value) []*ir.Value {
		return []*ir.Value{e.Select(e.Cmp(arith.CmpIPredicateEq, n, e.Int(t, 0)), count[0], e.Sub(count[0], e.Int(t, 1)))}
	})[0]
}
