package funcllvm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

func lowerCall(r *llvmconv.Rewriter, op *ir.Operation) bool {
	call := funcs.CallOp{Operation: op}
	module := r.Module(call.Callee().Root())
	if module == nil {
		return false
	}
	callee := r.Lookup(module, call.Callee().Root())
	lowered, ok := buildCall(r, op, nil, call.Operands(), usesBarePointers(r, callee))
	if !ok {
		return false
	}
	lowered.SetCallee(call.Callee())
	lowered.SetNoInline(call.NoInline())
	switch {
	case callee == nil:
	case funcs.KindOf(callee) == funcs.KindFunc && isVariadic(callee):
		if signature := signatureOf(r, funcs.FuncOp{Operation: callee}); signature != nil {
			lowered.SetVarCalleeType(signature)
		}
	case llvm.KindOf(callee) == llvm.KindFunc:
		if signature := (llvm.FuncOp{Operation: callee}).Signature(); signature.Variadic() {
			lowered.SetVarCalleeType(signature)
		}
	}
	return true
}

func lowerIndirectCall(r *llvmconv.Rewriter, op *ir.Operation) bool {
	call := funcs.CallIndirectOp{Operation: op}
	_, ok := buildCall(r, op, []*ir.Value{r.Value(call.Callee())}, call.CalleeOperands(), r.Types.BarePointers)
	return ok
}

// buildCall replaces op with a call that takes args and then the operands.
func buildCall(r *llvmconv.Rewriter, op *ir.Operation, args []*ir.Value, operands ir.Operands, bare bool) (llvm.CallOp, bool) {
	params, resultType := parametersOf(r, operands.Types(), bare), r.Types.Result(op.Results().Types(), bare)
	if resultType == nil || slices.ContainsFunc(params, func(types []ir.Type) bool { return types == nil }) {
		return llvm.CallOp{}, false
	}
	for _, v := range operands.All() {
		switch t, ok := v.Type().(*ir.MemRefType); {
		case !ok:
			args = append(args, r.Value(v))
		case bare:
			args = append(args, r.Extract(r.Value(v), llvmconv.AlignedField))
		default:
			args = append(args, r.Unpack(t, r.Value(v))...)
		}
	}
	call := llvm.BuildCall(r.B, r.Loc, nonVoid(resultType), args, nil)
	llvmconv.CopyDiscardable(call.Operation, op)
	setSignatureAttrs(r, call.Operation, spreadAttrs(r, elemsOf(op.Attr("arg_attrs")), params), elemsOf(op.Attr("res_attrs")))

	results := call.Operation.Results().Values()
	if op.NumResults() > 1 {
		results = make([]*ir.Value, op.NumResults())
		for i := range results {
			results[i] = r.Extract(call.Result(), int64(i))
		}
	}
	for i, v := range op.Results().All() {
		switch t, ok := v.Type().(*ir.MemRefType); {
		case ok && bare:
			results[i] = r.StaticDescriptor(t, results[i], results[i])
		case ok && !t.Ranked():
			results[i] = moveToStack(r, t, results[i])
		}
	}
	return call, r.Replace(op, results...)
}

func elemsOf(a ir.Attribute) []ir.Attribute {
	if array, ok := a.(*ir.ArrayAttr); ok {
		return array.Elems()
	}
	return nil
}

func lowerReturn(r *llvmconv.Rewriter, op *ir.Operation) bool {
	bare := usesBarePointers(r, op.Parent())
	resultType := r.Types.Result(op.Operands().Types(), bare)
	if resultType == nil {
		return false
	}
	values := r.Values(op.Operands())
	for i, v := range op.Operands().All() {
		switch t, ok := v.Type().(*ir.MemRefType); {
		case ok && bare:
			// The caller may have to free it.
			values[i] = r.Extract(values[i], llvmconv.AllocatedField)
		case ok && !t.Ranked():
			values[i] = moveToHeap(r, t, values[i])
		}
	}
	var result *ir.Value
	if len(values) == 1 {
		result = values[0]
	} else if len(values) > 1 {
		result = r.Poison(resultType)
		for i, v := range values {
			result = r.Insert(result, v, int64(i))
		}
	}
	llvmconv.CopyDiscardable(llvm.BuildReturn(r.B, r.Loc, result).Operation, op)
	return r.Replace(op)
}

// moveToHeap copies the ranked descriptor behind an unranked one out of the frame of a function that returns it.
func moveToHeap(r *llvmconv.Rewriter, t *ir.MemRefType, unranked *ir.Value) *ir.Value {
	size := r.RankedSize(t, unranked)
	memory := r.CallRuntime("malloc", r.Pointer(), size)
	llvm.BuildMemcpy(r.B, r.Loc, memory, r.Extract(unranked, llvmconv.RankedField), size, false)
	return pointingTo(r, unranked, memory)
}

// moveToStack undoes [moveToHeap] in the caller.
func moveToStack(r *llvmconv.Rewriter, t *ir.MemRefType, unranked *ir.Value) *ir.Value {
	size := r.RankedSize(t, unranked)
	memory := llvm.BuildAlloca(r.B, r.Loc, r.Pointer(), size, r.Context().Int(8)).Res()
	source := r.Extract(unranked, llvmconv.RankedField)
	llvm.BuildMemcpy(r.B, r.Loc, memory, source, size, false)
	r.CallRuntime("free", nil, source)
	return pointingTo(r, unranked, memory)
}

func pointingTo(r *llvmconv.Rewriter, unranked, ranked *ir.Value) *ir.Value {
	copied := r.Poison(unranked.Type())
	copied = r.Insert(copied, r.Extract(unranked, llvmconv.RankField), llvmconv.RankField)
	return r.Insert(copied, ranked, llvmconv.RankedField)
}
