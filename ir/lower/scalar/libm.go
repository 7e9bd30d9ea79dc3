package scalar

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/rewrite"
)

// libmOps lists the operations whose function for doubles has their own name.
const libmOps = "acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor fma " +
	"log log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc"

func libmLegality(op *ir.Operation) rewrite.Legality {
	switch op.Info().DialectName() {
	case "arith", "builtin", "func", "vector":
		return rewrite.Legal
	case "math":
		return rewrite.Illegal
	}
	return rewrite.Tolerated
}

func (l *library) libmPatterns() []rewrite.ConversionPattern {
	patterns := []rewrite.ConversionPattern{l.libmPattern("absf", "fabs"), l.libmPattern("powf", "pow")}
	for name := range strings.FieldsSeq(libmOps) {
		patterns = append(patterns, l.libmPattern(name, name))
	}
	return patterns
}

func (l *library) libmPattern(mnemonic, function string) rewrite.ConversionPattern {
	return rewrite.ConversionPattern{Root: "math." + mnemonic, Convert: func(r *rewrite.ConversionRewriter, op *ir.Operation) bool {
		return l.callLibm(r, op, function)
	}}
}

func (l *library) callLibm(r *rewrite.ConversionRewriter, op *ir.Operation, function string) bool {
	if !hasFixedElements(op) {
		return false
	}
	t := floatOf(op.Result(0))
	wide := t
	switch t.Format() {
	case num.F16, num.BF16, num.F32:
		function, wide = function+"f", r.Context().Float(num.F32)
	case num.F64:
	case num.F80: // Only x86 has this format, as its long double.
		function += "l"
	case num.F128:
		function += "f128"
	default:
		return false
	}
	params := slices.Repeat([]ir.Type{wide}, op.NumOperands())
	err := l.require(op, function, params, func(module *ir.Block, signature ir.Type) funcs.FuncOp {
		defer r.At(r.Point())
		r.AtStart(module)
		declaration := funcs.BuildFunc(r.Builder, ir.Location{}, function, signature)
		// As the operation was, its calls are free of effects, so LLVM may hoist and merge them.
		declaration.Operation.SetAttr("llvm.readnone", r.Context().Unit())
		return declaration
	})
	if err != nil {
		return r.Fail(err)
	}
	return replaceByElement(r, op, func(e emit.Arith, args []*ir.Value) *ir.Value {
		f := emit.Floats{Arith: e}
		for i, v := range args {
			args[i] = f.Resize(wide, v)
		}
		return f.Resize(t, call(e, function, args))
	})
}
