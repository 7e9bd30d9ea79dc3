package llvm

import (
	"math/bits"
	"slices"

	"github.com/goir-dev/goir/ir"
)

func verifyModuleLevel(op *ir.Operation) error {
	if parent := op.Parent(); parent != nil && !isModule(parent) {
		return op.Errorf("must appear at the module level")
	}
	return nil
}

func verifyModuleFlags(op *ir.Operation) error {
	for _, flag := range (ModuleFlagsOp{op}).Flags() {
		if !isRecord(flag, ModuleFlagAttrDef) {
			return op.Errorf("expected a module flag attribute")
		}
	}
	return verifyModuleLevel(op)
}

func verifyFunc(op *ir.Operation) error {
	f := FuncOp{op}
	switch linkage := f.Linkage(); {
	case linkage == LinkageCommon:
		return op.Errorf("functions cannot have 'common' linkage")
	case f.IsExternal():
		if linkage != LinkageExternal && linkage != LinkageExternWeak {
			return op.Errorf("external functions must have 'external' or 'extern_weak' linkage")
		}
		return nil
	case f.NoInline() && f.AlwaysInline():
		return op.PlainErrorf("no_inline and always_inline attributes are incompatible")
	case f.OptimizeNone() && !f.NoInline():
		return op.Errorf("with optimize_none must also be no_inline")
	}
	return verifyFuncWide(op)
}

// A funcWideChecker checks what must hold across a function: exceptions have one type, and block tags differ. The operations
// that it looks at are not verified yet.
type funcWideChecker struct {
	function                     *ir.Operation
	landingpad, resume, blockTag *ir.OpInfo
	exception                    ir.Type
	tags                         map[ir.Attribute]bool
}

func verifyFuncWide(f *ir.Operation) error {
	d := f.Info().Dialect()
	c := funcWideChecker{
		function: f, landingpad: d.OpAt(int(KindLandingpad)), resume: d.OpAt(int(KindResume)), blockTag: d.OpAt(int(KindBlockTag)),
	}
	return c.inside(f)
}

func (c *funcWideChecker) inside(parent *ir.Operation) (err error) {
	for _, r := range parent.Regions() {
		for b := r.Entry(); b != nil; b = b.Next() {
			for op := b.First(); op != nil && err == nil; op = op.Next() {
				switch op.Info() {
				case c.landingpad:
					err = c.exceptionValue(op, op.Results().First(), "result")
				case c.resume:
					err = c.exceptionValue(op, op.Operands().First(), "input")
				case c.blockTag:
					err = c.tag(op)
				}
				if err == nil && len(op.Regions()) > 0 {
					err = c.inside(op)
				}
			}
		}
	}
	return err
}

func (c *funcWideChecker) exceptionValue(op *ir.Operation, value *ir.Value, role string) error {
	if value == nil {
		return nil
	}
	if c.exception != nil && c.exception != value.Type() {
		return c.function.PlainErrorf("'%s' should have a consistent %s type inside a function", op.Name(), role)
	}
	c.exception = value.Type()
	return nil
}

func (c *funcWideChecker) tag(op *ir.Operation) error {
	tag, ok := AsBlockTagAttr(op.Slot(SlotBlockTagTag))
	if ok && c.tags[tag.RecordAttr] {
		return op.PlainErrorf("duplicate block tag '%d' in the same function", tag.Id())
	}
	if c.tags == nil {
		c.tags = map[ir.Attribute]bool{}
	}
	c.tags[tag.RecordAttr] = true
	return nil
}

func verifyFuncArgs(op *ir.Operation) error {
	if f := (FuncOp{op}); !f.IsExternal() {
		for i, arg := range f.Body().Entry().Args() {
			if !IsCompatibleType(arg.Type()) {
				return op.Errorf("entry block argument #%d is not of LLVM type", i)
			}
		}
	}
	return nil
}

func verifyFuncComdat(op *ir.Operation, tables *ir.SymbolTables) error {
	return verifyComdatRef(op, FuncOp{op}.Comdat(), tables)
}

func verifyGlobalComdat(op *ir.Operation, tables *ir.SymbolTables) error {
	return verifyComdatRef(op, GlobalOp{op}.Comdat(), tables)
}

func verifyComdatRef(op *ir.Operation, ref *ir.SymbolRefAttr, tables *ir.SymbolTables) error {
	if ref != nil && KindOf(tables.Lookup(op, ref)) != KindComdatSelector {
		return op.PlainErrorf("expected comdat symbol")
	}
	return nil
}

func verifyComdatBody(op *ir.Operation) error {
	for inner := range (ComdatOp{op}).Body().Ops() {
		if KindOf(inner) != KindComdatSelector {
			return inner.PlainErrorf("only comdat selector symbols can appear in a comdat region")
		}
	}
	return nil
}

// isGlobalType reports whether a global or an alias may have type t.
func isGlobalType(t ir.Type) bool {
	return IsCompatibleOuterType(t) && (IsValidElementType(t) || ir.Is[*FunctionType](t))
}

func verifyGlobal(op *ir.Operation) error {
	g := GlobalOp{op}
	t, value := g.GlobalType(), g.Value()
	if !isGlobalType(t) {
		return op.Errorf("expects type to be a valid element type for an LLVM global")
	}
	if err := verifyModuleLevel(op); err != nil {
		return err
	}
	text, isText := value.(*ir.StringAttr)
	target, isTarget := t.(*TargetExtType)
	switch {
	case isText && !holdsString(t, text):
		return op.Errorf("holds a string, so its type must be an array of %d i8", len(text.Value()))
	case isTarget && !target.canBeGlobal():
		return op.Errorf("this target extension type cannot be used in a global")
	case isTarget && value != nil:
		return op.Errorf("of a target extension type takes no value but zero, from its region")
	case g.Linkage() == LinkageCommon && value != nil && !isZeroValue(value):
		return op.Errorf("expected zero value for 'common' linkage")
	case g.Linkage() == LinkageAppending && !ir.Is[*ArrayType](t):
		return op.Errorf("expected array type for 'appending' linkage")
	case g.AlignmentAttr() != nil && bits.OnesCount64(uint64(g.Alignment())) != 1:
		return op.PlainErrorf("alignment attribute is not a power of 2")
	}
	return nil
}

func verifyGlobalInitializer(op *ir.Operation) error {
	g := GlobalOp{op}
	block := g.Initializer().Entry()
	if block == nil {
		return nil
	}
	switch result := block.Last().Operands().First(); {
	case result == nil:
		return op.Errorf("initializer region cannot return void")
	case result.Type() != g.GlobalType():
		return op.Errorf("initializer region type '%s' does not match global type '%s'", result.Type(), g.GlobalType())
	}
	if inner := firstWithEffects(block); inner != nil {
		return inner.PlainErrorf("ops with side effects not allowed in global initializers")
	}
	if g.Value() != nil {
		return op.Errorf("cannot have both initializer value and region")
	}
	return nil
}

// firstWithEffects returns the first operation in a block that is not known to leave memory alone, or nil.
func firstWithEffects(block *ir.Block) *ir.Operation {
	for op := block.First(); op != nil; op = op.Next() {
		if !op.Has(ir.NoMemoryEffect) && (KindOf(op) != KindInlineAsm || InlineAsmOp{op}.HasSideEffects()) {
			return op
		}
	}
	return nil
}

func verifyAlias(op *ir.Operation) error {
	if !isGlobalType(AliasOp{op}.AliasType()) {
		return op.Errorf("expects type to be a valid element type for an LLVM global alias")
	}
	return verifyLinkage(op, AliasOp{op}.Linkage(), LinkageAppending, LinkageCommon, LinkageExternWeak)
}

func verifyIFunc(op *ir.Operation) error {
	return verifyLinkage(op, IFuncOp{op}.Linkage(), LinkageAppending, LinkageCommon, LinkageExternWeak, LinkageAvailableExternally)
}

func verifyLinkage(op *ir.Operation, linkage Linkage, refused ...Linkage) error {
	if slices.Contains(refused, linkage) {
		return op.Errorf("'%s' linkage not supported", linkage)
	}
	return nil
}

func verifyAliasInitializer(op *ir.Operation) error {
	block := AliasOp{op}.Initializer().Entry()
	if result := block.Last().Operands().First(); result == nil || !ir.Is[*PointerType](result.Type()) {
		return op.Errorf("initializer region must always return a pointer")
	}
	if inner := firstWithEffects(block); inner != nil {
		return inner.PlainErrorf("ops with side effects are not allowed in alias initializers")
	}
	return nil
}
