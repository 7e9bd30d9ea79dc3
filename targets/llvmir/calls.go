package llvmir

import (
	"errors"
	"fmt"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// callView is what the views of llvm.call and llvm.invoke have in common.
type callView interface {
	bundleView
	Callee() *ir.SymbolRefAttr
	CalleeOperands() ir.Operands
	VarCalleeType() ir.Type
	CConv() llvm.CConv
}

// bundleView is the view of an operation that has operand bundles.
type bundleView interface {
	OpBundleTags() []ir.Attribute
	OpBundleOperands(i int) ir.Operands
}

// A callSite is what is called, as a function of which type, and with what.
type callSite struct {
	callee lir.Value
	typ    *lir.Type
	args   []lir.Value
}

func (e *Exporter) callSite(op callView, operands []lir.Value, result *lir.Type) (site callSite, err error) {
	site.args = operands[:len(op.CalleeOperands())]
	if ref := op.Callee(); ref == nil {
		site.callee, site.args = site.args[0], site.args[1:]
	} else {
		g, err := e.resolve(ref)
		if err != nil {
			return site, err
		}
		if site.callee = g.Addr(); g.AsFunction() != nil {
			site.typ = g.ValueType()
			return site, checkArgs(site.typ, site.args)
		}
	}
	if variadic := op.VarCalleeType(); variadic != nil {
		site.typ, err = e.Type(variadic)
	} else {
		site.typ = e.signature(result, site.args)
	}
	return site, err
}

// signature returns the type of a function that takes just the given arguments.
func (e *Exporter) signature(result *lir.Type, args []lir.Value) *lir.Type {
	params := make([]*lir.Type, len(args))
	for i, arg := range args {
		params[i] = arg.Type()
	}
	return e.ctx.FuncType(result, params, false)
}

// checkArgs checks that a function of type t can take args.
func checkArgs(t *lir.Type, args []lir.Value) error {
	params := t.Members()
	if len(args) < len(params) || len(args) > len(params) && !t.IsVariadic() {
		return fmt.Errorf("the call has %d arguments, but the callee has type '%s'", len(args), lltext.TypeString(t))
	}
	for i, param := range params {
		if args[i].Type() != param {
			return fmt.Errorf("argument #%d has type '%s', but the callee takes '%s'",
				i, lltext.TypeString(args[i].Type()), lltext.TypeString(param))
		}
	}
	return nil
}

func (e *Exporter) call(op llvm.CallOp, operands []lir.Value, result *lir.Type) (lir.Value, error) {
	site, err := e.callSite(op, operands, result)
	if err != nil {
		return nil, err
	}
	e.builder.FastMath = fastMath(op.FastmathFlags())
	in := e.builder.Call(site.typ, site.callee, site.args...)
	in.Call().Tail = lir.TailKind(op.TailCallKind())
	return in, e.finishCall(op.Operation, llvm.KindCall, op, in)
}

func (e *Exporter) invoke(op llvm.InvokeOp, operands []lir.Value, result *lir.Type) (lir.Value, error) {
	site, err := e.callSite(op, operands, result)
	if err != nil {
		return nil, err
	}
	in := e.builder.Invoke(site.typ, site.callee, site.args, e.Successor(op.Operation, 0), e.Successor(op.Operation, 1))
	return in, e.finishCall(op.Operation, llvm.KindInvoke, op, in)
}

func (e *Exporter) finishCall(op *ir.Operation, kind llvm.Kind, view callView, in *lir.Instruction) error {
	in.Call().Conv = lir.CallingConv(view.CConv())
	if err := e.addBundles(view, in); err != nil {
		return err
	}
	if err := e.exportCallAttrs(op, kind, in); err != nil {
		return err
	}
	return e.exportMetadata(op, kind, in)
}

func (e *Exporter) addBundles(op bundleView, in *lir.Instruction) error {
	for i, attr := range op.OpBundleTags() {
		tag, ok := attr.(*ir.StringAttr)
		if !ok {
			return errors.New("the tag of an operand bundle must be a string")
		}
		var operands []lir.Value
		for _, v := range op.OpBundleOperands(i).All() {
			operands = append(operands, e.Value(v))
		}
		in.Call().Bundles = append(in.Call().Bundles, lir.NewBundle(tag.Value(), operands...))
	}
	return nil
}

func (e *Exporter) inlineAsm(op llvm.InlineAsmOp, args []lir.Value, result *lir.Type) (lir.Value, error) {
	asm := e.ctx.NewInlineAsm(op.AsmString(), op.Constraints())
	asm.SideEffect, asm.AlignStack = op.HasSideEffects(), op.IsAlignStack()
	asm.Intel = op.AsmDialect() == llvm.AsmDialectADIntel
	in := e.builder.Call(e.signature(result, args), asm, args...)
	in.Call().Tail = lir.TailKind(op.TailCallKind())
	return in, e.exportCallAttrs(op.Operation, llvm.KindInlineAsm, in)
}
