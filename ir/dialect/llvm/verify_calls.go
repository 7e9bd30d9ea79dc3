package llvm

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
)

func verifyCall(op *ir.Operation) error {
	return verifyBundles(op, SlotCallOpBundleSizes, SlotCallOpBundleTags)
}

func verifyAssume(op *ir.Operation) error {
	return verifyBundles(op, SlotAssumeOpBundleSizes, SlotAssumeOpBundleTags)
}

func verifyCallIntrinsic(op *ir.Operation) error {
	if !strings.HasPrefix(CallIntrinsicOp{op}.Intrin(), "llvm.") {
		return op.Errorf("intrinsic name must start with 'llvm.'")
	}
	return verifyBundles(op, SlotCallIntrinsicOpBundleSizes, SlotCallIntrinsicOpBundleTags)
}

func verifyInlineAsm(op *ir.Operation) error {
	if (InlineAsmOp{op}).TailCallKind() == TailCallKindMustTail {
		return op.Errorf("tail call kind 'musttail' is not supported by this operation")
	}
	return nil
}

func verifyBundles(op *ir.Operation, sizesSlot, tagsSlot int) error {
	var tags []ir.Attribute
	if array := arrayAt(op, tagsSlot); array != nil {
		tags = array.Elems()
	}
	for _, tag := range tags {
		if !ir.Is[*ir.StringAttr](tag) {
			return op.PlainErrorf("operand bundle tag must be a StringAttr")
		}
	}
	if bundles := op.Slot(sizesSlot).(*ir.DenseArrayAttr).Len(); bundles != len(tags) {
		return op.PlainErrorf("expected %d operand bundle tags, but actually got %d", bundles, len(tags))
	}
	return nil
}

func verifyInvoke(op *ir.Operation) error {
	if err := verifyBranchWeights(op, SlotInvokeBranchWeights); err != nil {
		return err
	}
	invoke := InvokeOp{op}
	pointer, args := splitCallee(invoke.Callee(), invoke.CalleeOperands())
	if invoke.Callee() == nil && pointer == nil {
		return op.Errorf("must have either a `callee` attribute or at least an operand")
	}
	if err := verifyVarCalleeType(op, invoke.VarCalleeType(), args); err != nil {
		return err
	}
	if KindOf(invoke.UnwindDest().First()) != KindLandingpad {
		return op.PlainErrorf("first operation in unwind destination should be a llvm.landingpad operation")
	}
	return verifyBundles(op, SlotInvokeOpBundleSizes, SlotInvokeOpBundleTags)
}

// verifyVarCalleeType checks the type that a call states for a variadic callee, which may be nil.
func verifyVarCalleeType(op *ir.Operation, stated ir.Type, args ir.Operands) error {
	t, ok := stated.(*FunctionType)
	if !ok {
		return nil
	}
	if !t.variadic {
		return op.Errorf("expected var_callee_type to be a variadic function type")
	}
	if len(t.params) > len(args) {
		return op.Errorf("expected var_callee_type to have at most %d parameters", len(args))
	}
	if i := firstMismatch(t, args); i >= 0 {
		return op.Errorf("var_callee_type parameter type mismatch: '%s' != '%s'", t.params[i], args.At(i).Type())
	}
	if op.NumResults() == 0 && !isVoid(t.Result()) {
		return op.Errorf("expected var_callee_type to return void")
	}
	if op.NumResults() > 0 && op.Result(0).Type() != t.Result() {
		return op.Errorf("var_callee_type return type mismatch: '%s' != '%s'", t.Result(), op.Result(0).Type())
	}
	return nil
}

// firstMismatch returns the index of the first of enough arguments that does not have its parameter's type, or -1.
func firstMismatch(t *FunctionType, args ir.Operands) int {
	for i, param := range t.params {
		if args.At(i).Type() != param {
			return i
		}
	}
	return -1
}

func verifyCallee(op *ir.Operation, tables *ir.SymbolTables) error {
	call := CallOp{op}
	name := call.Callee()
	pointer, args := splitCallee(name, call.CalleeOperands())
	if name == nil && pointer == nil {
		return op.Errorf("must have either a `callee` attribute or at least an operand")
	}
	if err := verifyVarCalleeType(op, call.VarCalleeType(), args); err != nil {
		return err
	}
	if name == nil {
		if !ir.Is[*PointerType](pointer.Type()) {
			return op.Errorf("indirect call expects a pointer as callee: '%s'", pointer.Type())
		}
		return nil
	}
	switch callee := tables.Lookup(op, name); {
	case callee == nil:
		return op.Errorf("'%s' does not reference a symbol in the current scope", name.Root())
	case KindOf(callee) == KindFunc:
		if lacksDebugLocation(op, FuncOp{callee}) {
			return op.PlainErrorf("a call between two functions with debug information needs a location")
		}
		return verifyCallSignature(call, FuncOp{callee}.Signature(), args)
	case KindOf(callee) == KindIFunc:
		t, ok := IFuncOp{callee}.IFuncType().(*FunctionType)
		if !ok {
			return op.Errorf("callee does not have a functional type: '%s'", IFuncOp{callee}.IFuncType())
		}
		return verifyCallSignature(call, t, args)
	}
	return op.Errorf("'%s' does not reference a valid LLVM function or IFunc", name.Root())
}

func verifyCallSignature(call CallOp, t *FunctionType, args ir.Operands) error {
	op := call.Operation
	switch {
	case t.variadic && call.VarCalleeType() == nil:
		return op.Errorf("missing var_callee_type attribute for vararg call")
	case t.variadic && len(args) < len(t.params):
		return op.Errorf("incorrect number of operands (%d) for varargs callee (expecting at least: %d)", len(args), len(t.params))
	case !t.variadic && len(args) != len(t.params):
		return op.Errorf("incorrect number of operands (%d) for callee (expecting: %d)", len(args), len(t.params))
	}
	if i := firstMismatch(t, args); i >= 0 {
		return op.Errorf("operand type mismatch for operand %d: '%s' != '%s'", i, args.At(i).Type(), t.params[i])
	}
	switch void := isVoid(t.Result()); {
	case op.NumResults() == 0 && !void:
		return op.Errorf("expected function call to produce a value")
	case op.NumResults() > 0 && void:
		return op.Errorf("calling function with void result must not produce values")
	case !void && op.Result(0).Type() != t.Result():
		return op.Errorf("result type mismatch: '%s' != '%s'", op.Result(0).Type(), t.Result())
	}
	return nil
}

// lacksDebugLocation reports whether inlining the call would leave debug information that LLVM refuses.
func lacksDebugLocation(call *ir.Operation, callee FuncOp) bool {
	if call.Loc().Kind() != ir.UnknownLoc || callee.IsExternal() {
		return false
	}
	caller := call.Parent()
	for caller != nil && !caller.Has(ir.FunctionLike) {
		caller = caller.Parent()
	}
	return caller != nil && hasSubprogram(caller) && hasSubprogram(callee.Operation)
}

// hasSubprogram reports whether any part of a function's location has a subprogram as its metadata.
func hasSubprogram(f *ir.Operation) bool {
	parts := append(make([]*ir.LocationAttr, 0, 8), f.Loc().Attr(f.Context()))
	for i := 0; i < len(parts); i++ {
		if _, ok := AsDISubprogramAttr(parts[i].Metadata()); ok {
			return true
		}
		for _, child := range parts[i].Children() {
			if !slices.Contains(parts, child) {
				parts = append(parts, child)
			}
		}
	}
	return false
}
