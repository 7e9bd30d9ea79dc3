package funcllvm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// declareCInterface declares the function that C code sees in place of f, after its lowered form. It takes the address of
// each descriptor, and returns a structure through a first parameter, in which case indirect is set.
func declareCInterface(r *llvmconv.Rewriter, f funcs.FuncOp, lowered llvm.FuncOp) (c llvm.FuncOp, indirect bool) {
	var params []ir.Type
	result, argAttrs, resAttrs := lowered.Signature().Result(), f.ArgAttrs(), f.ResAttrs()
	if indirect = ir.Is[*llvm.StructType](result); indirect {
		params, result, resAttrs = append(params, r.Pointer()), llvm.NewVoidType(r.Context()), nil
		if argAttrs != nil {
			argAttrs = slices.Concat([]ir.Attribute{r.Context().Dict()}, argAttrs)
		}
	}
	for _, t := range typeOf(f).Inputs() {
		if ir.Is[*ir.MemRefType](t) {
			t = r.Pointer()
		}
		params = append(params, r.Types.Convert(t))
	}
	c = declareLike(r, f, "_mlir_ciface_"+lowered.SymName(), llvm.NewFunctionType(result, params, false))
	setSignatureAttrs(r, c.Operation, argAttrs, resAttrs)
	return c, indirect
}

// defineCInterface defines the function through which C code calls f.
func defineCInterface(r *llvmconv.Rewriter, f funcs.FuncOp, lowered llvm.FuncOp) {
	c, indirect := declareCInterface(r, f, lowered)
	all := r.AppendBlock(c.Body(), r.Loc, c.Signature().Inputs()...).Args()
	inputs := typeOf(f).Inputs()
	var args []*ir.Value
	for i, v := range all[len(all)-len(inputs):] {
		if t, ok := inputs[i].(*ir.MemRefType); ok {
			args = append(args, r.Unpack(t, llvm.BuildLoad(r.B, r.Loc, r.Types.Convert(t), v).Res())...)
		} else {
			args = append(args, v)
		}
	}
	result := r.Call(lowered.SymName(), nonVoid(lowered.Signature().Result()), args...)
	if indirect {
		llvm.BuildStore(r.B, r.Loc, result, all[0])
		result = nil
	}
	llvm.BuildReturn(r.B, r.Loc, result)
}

// callCInterface gives the external function f a body, which calls the function that C code defines.
func callCInterface(r *llvmconv.Rewriter, f funcs.FuncOp, lowered llvm.FuncOp, params [][]ir.Type) {
	c, indirect := declareCInterface(r, f, lowered)
	lowered.SetLinkage(llvm.LinkagePrivate)
	scalars := r.AppendBlock(lowered.Body(), r.Loc, lowered.Signature().Inputs()...).Args()
	resultType := lowered.Signature().Result()
	var args []*ir.Value
	if indirect {
		args = append(args, llvm.BuildAlloca(r.B, r.Loc, r.Pointer(), r.Index(1), resultType).Res())
	}
	for i, input := range typeOf(f).Inputs() {
		arg := scalars[0]
		if t, ok := input.(*ir.MemRefType); ok {
			arg = r.Spill(r.Pack(t, scalars[:len(params[i])]))
		}
		args, scalars = append(args, arg), scalars[len(params[i]):]
	}
	result := r.Call(c.SymName(), nonVoid(c.Signature().Result()), args...)
	if indirect {
		result = llvm.BuildLoad(r.B, r.Loc, resultType, args[0]).Res()
	}
	llvm.BuildReturn(r.B, r.Loc, result)
}

func nonVoid(t ir.Type) ir.Type {
	if ir.Is[*llvm.VoidType](t) {
		return nil
	}
	return t
}
