package llvmconv

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A Rewriter is what a [Pattern] works with. Its Loc is that of the operation being lowered.
type Rewriter struct {
	*rewrite.ConversionRewriter
	Builder

	root, op *ir.Operation
	symbols  ir.SymbolTables
	suffixes map[nameFamily]int
}

// Replace replaces op with values and returns true, for a pattern to return.
func (r *Rewriter) Replace(op *ir.Operation, values ...*ir.Value) bool {
	r.ReplaceOp(op, values...)
	return true
}

// Module returns the symbol table around the operation being lowered. If the pass does not run on that or around it, and
// so may not add to it, Module fails the conversion and returns nil. The name is that of the symbol that was needed.
func (r *Rewriter) Module(name string) *ir.Operation {
	module := r.op.Parent().NearestSymbolTable()
	if module == nil || module != r.root && !r.root.Contains(module) {
		r.Fail(r.op.Errorf("needs the symbol '%s', so the pass must run on a module around it", name))
		return nil
	}
	return module
}

// Lookup returns the symbol of module with a name, or nil. Of one that has been lowered it may return the old operation.
func (r *Rewriter) Lookup(module *ir.Operation, name string) *ir.Operation {
	table := r.symbols.Table(module)
	op := table.Lookup(name)
	if op != nil && op.Block() == nil { // it was built by a pattern that was undone
		table.Remove(op)
		return nil
	}
	return op
}

// Define has build make a symbol at the start of module, where [Rewriter.Lookup] then finds it.
func (r *Rewriter) Define(module *ir.Operation, build func() *ir.Operation) *ir.Operation {
	table := r.symbols.Table(module)
	defer r.At(r.Point())
	r.AtStart(module.Region(0).Entry())
	op := build()
	table.Add(op)
	return op
}

// Declare declares a function at the start of the module unless it is there. A nil result means void. If it returns
// false, it has failed the conversion.
func (r *Rewriter) Declare(name string, result ir.Type, params ...ir.Type) bool {
	module := r.Module(name)
	if module == nil {
		return false
	}
	if result == nil {
		result = llvm.NewVoidType(r.Context())
	}
	signature := llvm.NewFunctionType(result, params, false)
	found := r.Lookup(module, name)
	if found == nil {
		r.Define(module, func() *ir.Operation { return llvm.BuildFunc(r.B, module.Loc(), name, signature).Operation })
		return true
	}
	var declared ir.Type
	if attr, ok := found.Attr("function_type").(*ir.TypeAttr); ok {
		declared = attr.Value()
	}
	if t, ok := declared.(*ir.FunctionType); ok { // a func.func, which is yet to be lowered
		declared = r.Types.Signature(t, r.Types.BarePointers, false)
	}
	return declared == ir.Type(signature) ||
		r.Fail(r.op.Errorf("needs the function '%s' of type '%s'", name, signature).Notef(found.Loc(), "the name is taken here"))
}

// CallRuntime declares a function for the types of args and calls it. A failure to declare it fails the conversion, so
// the pattern may carry on regardless.
func (r *Rewriter) CallRuntime(name string, result ir.Type, args ...*ir.Value) *ir.Value {
	r.Declare(name, result, ir.TypesOf(args)...)
	return r.Call(name, result, args...)
}

// OneToOne returns the lowering to the operation named target, which gets the converted operands and result type and all
// the attributes. It is for operations with at most one result, and does not unroll vectors of several dimensions.
func OneToOne(target string) func(*Rewriter, *ir.Operation) bool {
	return func(r *Rewriter, op *ir.Operation) bool {
		types, ok := r.Types.ConvertAll(op.Results().Types())
		if !ok {
			return false
		}
		state := ir.OpState{Info: r.Context().OpInfo(target), Loc: r.Loc, Operands: r.Values(op.Operands()), Types: types}
		for _, attr := range op.AppendAttrs(nil) {
			state.SetAttr(attr.Name, attr.Value)
		}
		r.ReplaceOpWith(op, r.Create(&state))
		return true
	}
}

// CopyDiscardable sets the discardable attributes of from on to, for which they may be inherent.
func CopyDiscardable(to, from *ir.Operation) {
	for _, attr := range from.Discardable().Entries() {
		to.SetAttr(attr.Name, attr.Value)
	}
}
