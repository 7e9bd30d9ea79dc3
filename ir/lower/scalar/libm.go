package scalar

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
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

// A libm declares and calls the functions of the C library within root.
type libm struct {
	root    *ir.Operation
	symbols ir.SymbolTables
}

func (m *libm) patterns() []rewrite.ConversionPattern {
	patterns := []rewrite.ConversionPattern{m.pattern("absf", "fabs"), m.pattern("powf", "pow")}
	for name := range strings.FieldsSeq(libmOps) {
		patterns = append(patterns, m.pattern(name, name))
	}
	return patterns
}

func (m *libm) pattern(mnemonic, function string) rewrite.ConversionPattern {
	return rewrite.ConversionPattern{Root: "math." + mnemonic, Convert: func(r *rewrite.ConversionRewriter, op *ir.Operation) bool {
		return m.lower(r, op, function)
	}}
}

func (m *libm) lower(r *rewrite.ConversionRewriter, op *ir.Operation, function string) bool {
	t, wide := op.Result(0).Type(), floatOf(op.Result(0))
	lanes, isVector := t.(*ir.VectorType)
	if ir.Is[*ir.TensorType](t) || isVector && lanes.Scalable() {
		return false
	}
	switch wide.Format() {
	case num.F16, num.BF16, num.F32:
		function, wide = function+"f", r.Context().Float(num.F32)
	case num.F64:
	default:
		return false
	}
	e := emit.Arith{B: r.Builder, Loc: op.Loc()}
	if err := m.declare(e.B, op, function, wide); err != nil {
		return r.Fail(err)
	}
	if !isVector {
		r.ReplaceOp(op, callAs(e, function, wide, op.Operands().Values()))
		return true
	}

	if err := vecbuild.CheckUnrolling(op, lanes.Shape()); err != nil {
		return r.Fail(err)
	}
	result, args := e.Float(t, 0), make([]*ir.Value, op.NumOperands())
	for position := range vecbuild.Positions(lanes.Shape()) {
		at := r.Context().I64Array(position...)
		for i, v := range op.Operands().All() {
			args[i] = vector.BuildExtract(e.B, e.Loc, v, nil, at).Result()
		}
		result = vector.BuildInsert(e.B, e.Loc, callAs(e, function, wide, args), result, nil, at).Result()
	}
	r.ReplaceOp(op, result)
	return true
}

// callAs calls a function that works on floats of type wide, which args are widened to in place.
func callAs(e emit.Arith, function string, wide ir.Type, args []*ir.Value) *ir.Value {
	t := args[0].Type()
	if t != wide {
		for i, v := range args {
			args[i] = arith.BuildExtF(e.B, e.Loc, wide, v).Out()
		}
	}
	result := funcs.BuildCall(e.B, e.Loc, []ir.Type{wide}, t.Context().SymbolRef(function), args).Operation.Result(0)
	if t != wide {
		return arith.BuildTruncF(e.B, e.Loc, t, result).Out()
	}
	return result
}

// declare sees to it that op can call a function with an argument of type t for each of its operands.
func (m *libm) declare(b *ir.Builder, op *ir.Operation, function string, t ir.Type) error {
	c, module := op.Context(), op.Parent().NearestSymbolTable()
	if module == nil || module != m.root && !m.root.Contains(module) {
		return op.Errorf("needs the symbol '%s', so the pass must run on a module around it", function)
	}
	signature, table := c.Function(slices.Repeat([]ir.Type{t}, op.NumOperands()), []ir.Type{t}), m.symbols.Table(module)
	if found := table.Lookup(function); found != nil {
		if funcs.KindOf(found) != funcs.KindFunc || (funcs.FuncOp{Operation: found}).FunctionType() != ir.Type(signature) {
			return op.Errorf("needs the function '%s' of type '%s'", function, signature).Notef(found.Loc(), "the name is taken here")
		}
		return nil
	}
	defer b.At(b.Point())
	b.AtStart(module.Region(0).Entry())
	declaration := funcs.BuildFunc(b, ir.Location{}, function, signature)
	declaration.SetSymVisibility("private")
	// As the operation was, its calls are free of effects, so LLVM may hoist and merge them.
	declaration.Operation.SetAttr("llvm.readnone", c.Unit())
	table.Add(declaration.Operation)
	return nil
}
