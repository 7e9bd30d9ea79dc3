// Package complexes is MLIR's complex dialect: arithmetic on complex numbers. Its own name is predeclared in Go.
package complexes

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	asm.SetDialectSyntax(info, &asm.DialectSyntax{ParseAttr: parseNumber, Print: printNumber})
	asm.SetOpSyntax(info.OpAt(int(KindConstant)), &asm.OpSyntax{
		ResultName: func(*ir.Operation, int) string { return "cst" },
	})
	info.OpAt(int(KindConstant)).Verify = verifyConstant
	info.OpAt(int(KindBitcast)).Verify = verifyBitcast
	rewrite.Attach(info, attachRewrites)
}

// isPair reports whether attributes are the real and the imaginary part of a number of type t.
func isPair(parts []ir.Attribute, t *ir.ComplexType) bool {
	isPart := func(a ir.Attribute) bool {
		return (ir.Is[*ir.FloatAttr](a) || ir.Is[*ir.IntegerAttr](a)) && a.(ir.TypedAttr).Type() == t.Elem()
	}
	return len(parts) == 2 && isPart(parts[0]) && isPart(parts[1])
}

func verifyConstant(op *ir.Operation) error {
	if t := op.Result(0).Type().(*ir.ComplexType); !isPair(ConstantOp{op}.Value(), t) {
		return op.Errorf("requires 'value' to be an array of two numbers of the element type '%s'", t.Elem())
	}
	return nil
}

func verifyBitcast(op *ir.Operation) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if from == to {
		return nil
	}
	if ir.Is[*ir.ComplexType](to) {
		from, to = to, from
	}
	pair, ok := from.(*ir.ComplexType)
	switch {
	case !ok || !ir.Is[*ir.IntegerType](to) && !ir.Is[*ir.FloatType](to):
		return op.Errorf("must cast between a complex number and an integer or a float")
	case 2*ir.BitWidth(pair.Elem()) != ir.BitWidth(to):
		return op.Errorf("casts between '%s' and '%s', which differ in width", from, to)
	}
	return nil
}
