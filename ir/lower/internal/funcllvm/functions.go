// Package funcllvm lowers the func dialect to the llvm dialect, with MLIR's calling convention.
package funcllvm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// The discardable attributes that say how a function is lowered.
const (
	barePointersAttr = "llvm.bareptr"
	cInterfaceAttr   = "llvm.emit_c_interface"
	linkageAttr      = "llvm.linkage"
	readNoneAttr     = "llvm.readnone"
	variadicAttr     = "func.varargs"
)

// Patterns returns the patterns. They are for a pass that runs on a symbol table.
func Patterns() []llvmconv.Pattern {
	return []llvmconv.Pattern{
		{Root: "func.func", Lower: lowerFunc},
		{Root: "func.return", Lower: lowerReturn},
		{Root: "func.call", Lower: lowerCall},
		{Root: "func.call_indirect", Lower: lowerIndirectCall},
		{Root: "func.constant", Lower: lowerConstant},
	}
}

func usesBarePointers(r *llvmconv.Rewriter, function *ir.Operation) bool {
	return r.Types.BarePointers || function != nil && function.Attr(barePointersAttr) != nil
}

func isVariadic(function *ir.Operation) bool {
	flag, ok := function.Attr(variadicAttr).(*ir.IntegerAttr)
	return ok && flag.IsBool() && flag.Bool()
}

func typeOf(f funcs.FuncOp) *ir.FunctionType { return f.FunctionType().(*ir.FunctionType) }

// signatureOf returns the type of the lowered function, or nil.
func signatureOf(r *llvmconv.Rewriter, f funcs.FuncOp) ir.Type {
	return r.Types.Signature(typeOf(f), usesBarePointers(r, f.Operation), isVariadic(f.Operation))
}

func lowerFunc(r *llvmconv.Rewriter, op *ir.Operation) bool {
	f, bare := funcs.FuncOp{Operation: op}, usesBarePointers(r, op)
	signature := signatureOf(r, f)
	if signature == nil {
		return false
	}
	lowered := declareLike(r, f, op.SymbolName().Value(), signature)
	if a := op.Attr(linkageAttr); a != nil {
		linkage, ok := llvm.AsLinkageAttr(a)
		if !ok {
			return r.Fail(op.Errorf("has an attribute '%s' that is no #llvm.linkage", linkageAttr))
		}
		lowered.SetLinkage(linkage)
	}
	if a := op.Attr(readNoneAttr); a != nil {
		if !ir.Is[*ir.UnitAttr](a) {
			return r.Fail(op.Errorf("has an attribute '%s' that is no unit attribute", readNoneAttr))
		}
		const none = llvm.ModRefInfoNoModRef
		lowered.Operation.SetAttr("memory_effects", llvm.NewMemoryEffectsAttr(r.Context(), none, none, none, none, none, none))
	}
	wrapped := !bare && op.Attr(cInterfaceAttr) != nil
	if wrapped && isVariadic(op) {
		return r.Fail(op.Errorf("is variadic, and so can have no C interface"))
	}

	params := parametersOf(r, typeOf(f).Inputs(), bare)
	setSignatureAttrs(r, lowered.Operation, spreadAttrs(r, f.ArgAttrs(), params), f.ResAttrs())
	external := f.Body().Empty()
	if !external {
		r.InlineRegion(f.Body(), lowered.Body(), nil)
		r.ConvertSignature(lowered.Body().Entry(), params)
	}
	switch {
	case wrapped && external:
		callCInterface(r, f, lowered, params)
	case wrapped:
		defineCInterface(r, f, lowered)
	}
	return r.Replace(op)
}

func parametersOf(r *llvmconv.Rewriter, inputs []ir.Type, bare bool) [][]ir.Type {
	params := make([][]ir.Type, len(inputs))
	for i, t := range inputs {
		params[i] = r.Types.Parameters(t, bare)
	}
	return params
}

// declareLike builds a function with the visibility of f, and those of its discardable attributes that lowering does not use up.
func declareLike(r *llvmconv.Rewriter, f funcs.FuncOp, name string, signature ir.Type) llvm.FuncOp {
	lowered := llvm.BuildFunc(r.B, r.Loc, name, signature)
	for _, attr := range f.Operation.Discardable().Entries() {
		if attr.Name != linkageAttr && attr.Name != variadicAttr && attr.Name != readNoneAttr {
			lowered.Operation.SetAttr(attr.Name, attr.Value)
		}
	}
	if visibility := f.Operation.SymbolVisibility(); visibility != "public" {
		lowered.SetSymVisibility(visibility)
	}
	return lowered
}

// spreadAttrs returns the attributes of the lowered parameters. The scalars of a descriptor have none.
func spreadAttrs(r *llvmconv.Rewriter, attrs []ir.Attribute, params [][]ir.Type) []ir.Attribute {
	var spread []ir.Attribute
	for i, a := range attrs[:min(len(attrs), len(params))] {
		if len(params[i]) != 1 {
			a = r.Context().Dict()
		}
		spread = append(spread, slices.Repeat([]ir.Attribute{a}, len(params[i]))...)
	}
	return spread
}

// setSignatureAttrs gives a function or a call the attributes of its arguments, with the types in them converted, and
// those of its result. Several results become one, which has none.
func setSignatureAttrs(r *llvmconv.Rewriter, op *ir.Operation, args, results []ir.Attribute) {
	if len(args) > 0 {
		converted := make([]ir.Attribute, len(args))
		for i, a := range args {
			converted[i] = convertPointees(r, a.(*ir.DictAttr))
		}
		op.SetAttr("arg_attrs", r.Context().Array(converted...))
	}
	if len(results) == 1 {
		op.SetAttr("res_attrs", r.Context().Array(results...))
	}
}

func convertPointees(r *llvmconv.Rewriter, attrs *ir.DictAttr) *ir.DictAttr {
	entries := slices.Clone(attrs.Entries())
	for i, entry := range entries {
		switch entry.Name {
		case "llvm.byval", "llvm.byref", "llvm.sret", "llvm.inalloca":
			if t, ok := entry.Value.(*ir.TypeAttr); ok && r.Types.Convert(t.Value()) != nil {
				entries[i].Value = ir.NewTypeAttr(r.Types.Convert(t.Value()))
			}
		}
	}
	return r.Context().Dict(entries...)
}

func lowerConstant(r *llvmconv.Rewriter, op *ir.Operation) bool {
	address := llvm.BuildAddressOf(r.B, r.Loc, r.Pointer(), funcs.ConstantOp{Operation: op}.Value())
	llvmconv.CopyDiscardable(address.Operation, op)
	return r.Replace(op, address.Res())
}
