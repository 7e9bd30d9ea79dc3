package funcs

import "github.com/goir-dev/goir/ir"

func verifyCallee(op *ir.Operation, tables *ir.SymbolTables) error {
	ref := CallOp{op}.Callee()
	callee := tables.Lookup(op, ref)
	if KindOf(callee) != KindFunc {
		return op.Errorf("'%s' does not reference a valid function", ref.Root())
	}
	t := FuncOp{callee}.Signature()
	if len(t.Inputs()) != op.NumOperands() {
		return op.Errorf("incorrect number of operands for callee")
	}
	for i, want := range t.Inputs() {
		if got := op.Operand(i).Type(); got != want {
			return op.Errorf("operand type mismatch: expected operand type '%s', but provided '%s' for operand number %d",
				want, got, i)
		}
	}
	if len(t.Results()) != op.NumResults() {
		return op.Errorf("incorrect number of results for callee")
	}
	for i, want := range t.Results() {
		if op.Result(i).Type() != want {
			return op.Errorf("result type mismatch at index %d", i).
				Notef(op.Loc(), "      op result types: %s", quoteTypes(op.Results().Types())).
				Notef(op.Loc(), "function result types: %s", quoteTypes(t.Results()))
		}
	}
	return nil
}

func quoteTypes(types []ir.Type) (list string) {
	for i, t := range types {
		if i > 0 {
			list += ", "
		}
		list += "'" + t.String() + "'"
	}
	return list
}

func verifyConstant(op *ir.Operation, tables *ir.SymbolTables) error {
	ref := ConstantOp{op}.Value()
	target := tables.Lookup(op, ref)
	if KindOf(target) != KindFunc {
		return op.Errorf("reference to undefined function '%s'", ref.Root())
	}
	if (FuncOp{target}).FunctionType() != op.Result(0).Type() {
		return op.Errorf("reference to function with mismatched type")
	}
	return nil
}

func verifyReturn(op *ir.Operation) error {
	if KindOf(op.Parent()) != KindFunc {
		return op.Errorf("expects parent op 'func.func'")
	}
	f := FuncOp{op.Parent()}
	results := f.Signature().Results()
	if op.NumOperands() != len(results) {
		return op.Errorf("has %d operands, but enclosing function (@%s) returns %d", op.NumOperands(), f.SymName(),
			len(results))
	}
	for i, want := range results {
		if got := op.Operand(i).Type(); got != want {
			return op.PlainErrorf("type of return operand %d ('%s') doesn't match function result type ('%s') in function @%s",
				i, got, want, f.SymName())
		}
	}
	return nil
}

func verifyFunc(op *ir.Operation) error {
	if op.Region(0).Empty() && op.SymbolVisibility() == "public" {
		return op.Errorf("symbol declaration cannot have public visibility")
	}
	return nil
}
