package llvmir

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// maxAlignment is the largest alignment that LLVM allows.
const maxAlignment = 1 << 32

// globalView is what the views of functions, variables, aliases and ifuncs have in common.
type globalView interface {
	SymNameAttr() ir.Attribute
	Linkage() llvm.Linkage
	Visibility() llvm.Visibility
	UnnamedAddr() llvm.UnnamedAddr
	DsoLocal() bool
}

// register records g as what op became, and gives it what all globals have. The dialect numbers these enums as lir does.
func (e *Exporter) register(op globalView, g *lir.Global) {
	g.Linkage, g.Visibility = lir.Linkage(op.Linkage()), lir.Visibility(op.Visibility())
	g.UnnamedAddr, g.DSOLocal = lir.UnnamedAddr(op.UnnamedAddr()), op.DsoLocal()
	name := op.SymNameAttr().(*ir.StringAttr)
	if _, plain := name.Type().(*ir.NoneType); !plain {
		name = e.root.Context().Str(name.Value())
	}
	e.globals.set(name.ID(), g)
}

// setAlign sets *align to a number of bytes, unless that is zero.
func setAlign(align *lir.Align, bytes int64) error {
	if bytes < 0 || bytes > maxAlignment || bytes&(bytes-1) != 0 {
		return fmt.Errorf("alignment %d is not a power of two of at most %d", uint64(bytes), uint64(maxAlignment))
	}
	if bytes != 0 {
		*align = lir.AlignOf(uint64(bytes))
	}
	return nil
}

func (e *Exporter) declareComdats(t *topLevel) error {
	if t.kind != llvm.KindComdat {
		return nil
	}
	for inner := range t.op.Region(0).Ops() {
		selector := llvm.ComdatSelectorOp{Operation: inner}
		if e.comdats[selector.SymName()] != nil {
			return inner.PlainErrorf("comdat selection symbols must be unique even in different comdat regions")
		}
		comdat := e.module.Comdat(selector.SymName())
		comdat.Selection = lir.ComdatSelection(selector.Comdat())
		e.comdats[selector.SymName()] = comdat
	}
	return nil
}

// setComdat puts g in the comdat that ref names, unless ref is nil.
func (e *Exporter) setComdat(g *lir.Global, ref *ir.SymbolRefAttr) error {
	if ref == nil {
		return nil
	}
	if g.Comdat = e.comdats[ref.Leaf()]; g.Comdat == nil {
		return fmt.Errorf("%v is not a comdat of this module", ref)
	}
	return nil
}

func (e *Exporter) declareVariable(op llvm.GlobalOp) (*lir.Global, error) {
	t, err := e.Type(op.GlobalType())
	if err != nil {
		return nil, err
	}
	v := e.module.NewVariable(op.SymName(), t, uint32(op.AddrSpace()))
	e.register(op, &v.Global)
	v.IsConstant, v.ExternallyInitialized, v.Section = op.Constant(), op.ExternallyInitialized(), op.Section()
	if op.ThreadLocal() {
		v.ThreadLocal = lir.GeneralDynamic
	}
	return &v.Global, cmp.Or(setAlign(&v.Align, op.Alignment()), e.setComdat(&v.Global, op.Comdat()),
		e.exportVariableAttrs(op, v))
}

// initializer returns the value of the variable g, or nil if it has none.
func (e *Exporter) initializer(op llvm.GlobalOp, g *lir.Global) (value *lir.Constant, err error) {
	switch {
	case !op.Initializer().Empty():
		value, err = e.evaluate(op.Initializer())
	case op.Value() != nil:
		value, err = e.Constant(op.Value(), g.ValueType())
	case g.Linkage != lir.External:
		value = e.ctx.Undef(g.ValueType()) // Only an external variable may lack a value.
	}
	if g.Linkage == lir.ExternWeak {
		return nil, err
	}
	return value, err
}

// evaluate returns the constant that an initializer region returns.
func (e *Exporter) evaluate(region *ir.Region) (*lir.Constant, error) {
	e.values.reset(region)
	e.values.enter(region.Entry())
	for op := range region.Entry().Ops() {
		if llvm.KindOf(op) == llvm.KindReturn && op.NumOperands() == 1 {
			if k, ok := lir.AsConstant(e.Value(op.Operand(0))); ok {
				return k, nil
			}
		} else if err := e.exportConstantOp(op); err != nil {
			return nil, err
		}
	}
	return nil, errors.New("the initializer does not return a constant")
}

// exportConstantOp exports an operation outside any function, where it must not need an instruction.
func (e *Exporter) exportConstantOp(op *ir.Operation) error {
	if llvm.KindOf(op) != llvm.KindNone && (op.NumResults() == 0 || op.NumSuccessors() > 0) {
		return op.Errorf("cannot be exported outside a function")
	}
	if err := e.exportOp(op); err != nil {
		return err
	}
	for _, result := range op.Results().All() {
		if _, ok := e.Value(result).(*lir.Instruction); ok {
			return op.PlainErrorf("unemittable constant value")
		}
	}
	return nil
}

func (e *Exporter) declareAlias(op llvm.AliasOp) (*lir.Global, error) {
	t, err := e.Type(op.AliasType())
	if err != nil {
		return nil, err
	}
	// The alias is in the address space of the pointer that it stands for.
	var pointer *llvm.PointerType
	if body := op.Initializer().Entry(); body != nil && body.Last() != nil && body.Last().NumOperands() == 1 {
		pointer, _ = body.Last().Operand(0).Type().(*llvm.PointerType)
	}
	if pointer == nil {
		return nil, errors.New("the initializer of an alias must return a pointer")
	}
	alias := e.module.NewAlias(op.SymName(), t, pointer.AddressSpace())
	e.register(op, &alias.Global)
	if op.ThreadLocal() {
		alias.ThreadLocal = lir.GeneralDynamic
	}
	return &alias.Global, nil
}

func (e *Exporter) declareIFunc(op llvm.IFuncOp) (*lir.Global, error) {
	t, err := e.Type(op.IFuncType())
	if err != nil {
		return nil, err
	}
	g := &e.module.NewIFunc(op.SymName(), t, uint32(op.AddressSpace())).Global
	e.register(op, g)
	return g, nil
}

func (e *Exporter) defineIFunc(op llvm.IFuncOp, ifunc *lir.Alias) error {
	resolver, err := e.resolve(op.Resolver())
	if err != nil {
		return err
	}
	ifunc.Target = resolver.Addr()
	return nil
}
