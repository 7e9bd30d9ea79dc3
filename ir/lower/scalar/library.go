package scalar

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A library keeps the functions that operations within root are replaced with. Each returns the type of its first parameter.
type library struct {
	root    *ir.Operation
	symbols ir.SymbolTables
}

// require sees to it that op can call a function, which build adds to the module if it is missing.
func (l *library) require(op *ir.Operation, name string, params []ir.Type,
	build func(module *ir.Block, signature ir.Type) funcs.FuncOp,
) error {
	module := op.Parent().NearestSymbolTable()
	if module == nil || module != l.root && !l.root.Contains(module) {
		return op.Errorf("needs the symbol '%s', so the pass must run on a module around it", name)
	}
	signature, table := op.Context().Function(params, params[:1]), l.symbols.Table(module)
	if found := table.Lookup(name); found != nil {
		if funcs.KindOf(found) != funcs.KindFunc || (funcs.FuncOp{Operation: found}).FunctionType() != ir.Type(signature) {
			return op.Errorf("needs the function '%s' of type '%s'", name, signature).Notef(found.Loc(), "the name is taken here")
		}
		return nil
	}
	function := build(module.Region(0).Entry(), signature)
	function.SetSymVisibility("private")
	table.Add(function.Operation)
	return nil
}

func call(e emit.Arith, name string, args []*ir.Value) *ir.Value {
	return funcs.BuildCall(e.B, e.Loc, []ir.Type{args[0].Type()}, e.B.Context().SymbolRef(name), args).Operation.Result(0)
}

// hasFixedElements reports whether op works on scalars, or on vectors that can be taken apart.
func hasFixedElements(op *ir.Operation) bool {
	lanes, isVector := op.Result(0).Type().(*ir.VectorType)
	return !ir.Is[*ir.TensorType](op.Result(0).Type()) && (!isVector || !lanes.Scalable())
}

// replaceByElement replaces an operation that [hasFixedElements] with a formula for each element.
func replaceByElement(r *rewrite.ConversionRewriter, op *ir.Operation, formula func(e emit.Arith, args []*ir.Value) *ir.Value) bool {
	e := emit.Arith{B: r.Builder, Loc: op.Loc()}
	t, isVector := op.Result(0).Type().(*ir.VectorType)
	if !isVector {
		r.ReplaceOp(op, formula(e, op.Operands().Values()))
		return true
	}
	if err := vecbuild.CheckUnrolling(op, t.Shape()); err != nil {
		return r.Fail(err)
	}
	var result *ir.Value
	if ir.Is[*ir.FloatType](t.Elem()) {
		result = e.Float(t, 0)
	} else {
		result = e.Int(t, 0)
	}
	args := make([]*ir.Value, op.NumOperands())
	for position := range vecbuild.Positions(t.Shape()) {
		at := r.Context().I64Array(position...)
		for i, v := range op.Operands().All() {
			args[i] = vector.BuildExtract(e.B, e.Loc, v, nil, at).Result()
		}
		result = vector.BuildInsert(e.B, e.Loc, formula(e, args), result, nil, at).Result()
	}
	r.ReplaceOp(op, result)
	return true
}
