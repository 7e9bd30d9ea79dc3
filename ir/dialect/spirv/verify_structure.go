package spirv

import (
	"slices"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
)

// The discardable attributes that have the dialect's prefix.
const (
	// TargetEnvName holds a [TargetEnvAttr], on any operation.
	TargetEnvName = "spirv.target_env"
	// EntryPointABIName holds a #spirv.entry_point_abi, on a function.
	EntryPointABIName = "spirv.entry_point_abi"
	// InterfaceVarABIName holds an [InterfaceVarABIAttr], on an argument, or on a result of a graph.
	InterfaceVarABIName = "spirv.interface_var_abi"
	// DecorationName holds a [Decoration], on an argument.
	DecorationName = "spirv.decoration"
)

func verifyModuleBody(op *ir.Operation) error {
	var entryPoints entryPointSet
	children := slices.Collect(op.Region(0).Ops())
	faults := make([]error, len(children))
	const worthAGoroutine = 256
	threads := parallel.Workers(len(children)/worthAGoroutine, op.Context().Threads)
	parallel.For(len(children), threads, func(_, i int) { faults[i] = checkModuleChild(children[i]) })
	for i, child := range children {
		if KindOf(child) == KindEntryPoint {
			faults[i] = entryPoints.add(child)
		}
		if faults[i] != nil {
			return faults[i]
		}
	}
	return nil
}

func checkModuleChild(child *ir.Operation) error {
	switch kind := KindOf(child); {
	case kind == KindFunc:
		return checkModuleFunc(child)
	case kind == KindNone && !isExtensionOp(child):
		return foreignOp(child)
	}
	return nil
}

func foreignOp(op *ir.Operation) error {
	return op.Errorf("cannot be in a 'spirv.module', which holds only spirv operations")
}

func checkModuleFunc(function *ir.Operation) error {
	body := function.Region(0)
	if body.Empty() && !hasExtensionDecorations(function.Discardable()) {
		linkage, ok := FuncOp{function}.LinkageAttributes()
		if !ok || linkage.LinkageType() != LinkageTypeImport {
			return function.Errorf("has no body, so in a 'spirv.module' it needs linkage_attributes of type Import")
		}
	}
	for op := range body.Ops() {
		if op.Info().Dialect() != function.Info().Dialect() && !isExtensionOp(op) {
			return foreignOp(op)
		}
	}
	return nil
}

// An entryPointSet checks the entry points of one module.
type entryPointSet struct {
	symbols ir.SymbolTables
	seen    map[entryPointKey]bool
}

type entryPointKey struct {
	function *ir.Operation
	model    ExecutionModel
}

func (s *entryPointSet) add(op *ir.Operation) error {
	entry, name := EntryPointOp{op}, symbolIn(op, SlotEntryPointFn)
	key := entryPointKey{s.symbols.Lookup(op, name), entry.ExecutionModel()}
	if KindOf(key.function) != KindFunc {
		return op.Errorf("function '%s' not found in 'spirv.module'", name.Root())
	}
	for _, variable := range entry.Interface() {
		global := s.symbols.Lookup(op, variable.(*ir.SymbolRefAttr))
		if KindOf(global) != KindGlobalVariable && !isExtensionOp(global) {
			return op.Errorf("%s is not a spirv.GlobalVariable", variable)
		}
	}
	if s.seen[key] {
		return op.Errorf("%s is already an entry point for %s", name, key.model)
	}
	if s.seen == nil {
		s.seen = map[entryPointKey]bool{}
	}
	s.seen[key] = true
	return nil
}

func verifyFunc(op *ir.Operation) error {
	t := funcSlots.typeOf(op)
	if len(t.Results()) > 1 {
		return op.Errorf("cannot have more than one result")
	}
	for i, input := range t.Inputs() {
		pointer, ok := input.(*PointerType)
		if !ok {
			continue
		}
		needs, ok := aliasingDecorations(pointer)
		if !ok || hasExtensionDecorations(argAttrs(op, i)) {
			continue
		}
		if a := argAttrs(op, i).Get(DecorationName); a == nil || !slices.Contains(needs[:], Decoration(ir.EnumValue(a))) {
			return op.Errorf("argument #%d leads to a physical buffer, so it must be decorated '%s' or '%s'",
				i, needs[0], needs[1])
		}
	}
	return nil
}

// aliasingDecorations returns the decorations of which an argument of type t needs one, if it does.
func aliasingDecorations(t *PointerType) ([2]Decoration, bool) {
	direct := [2]Decoration{DecorationAliased, DecorationRestrict}
	switch pointee := t.pointee.(type) {
	case *PointerType:
		return [2]Decoration{DecorationAliasedPointer, DecorationRestrictPointer}, isPhysicalPointer(pointee)
	case *ArrayType:
		return direct, isPhysicalPointer(pointee.elem)
	}
	return direct, isPhysicalPointer(t)
}

func argAttrs(function *ir.Operation, i int) *ir.DictAttr {
	if dicts := (FuncOp{function}).ArgAttrs(); i < len(dicts) {
		return dicts[i].(*ir.DictAttr)
	}
	return nil
}

func verifyGraph(op *ir.Operation) error {
	t := graphSlots.typeOf(op)
	if len(t.Results()) == 0 {
		return op.Errorf("must have at least one result")
	}
	for _, tensor := range slices.Concat(t.Inputs(), t.Results()) {
		if !ir.Is[*TensorArmType](tensor) {
			return op.Errorf("takes and returns only spirv.arm.tensor, not '%s'", tensor)
		}
	}
	return nil
}

func verifyGlobalVariable(op *ir.Operation) error {
	global := GlobalVariableOp{op}
	t, ok := global.Type().(*PointerType)
	if !ok {
		return op.Errorf("must have a pointer type, not '%s'", global.Type())
	}
	if t.storage == StorageClassGeneric || t.storage == StorageClassFunction {
		return op.Errorf("storage class cannot be '%s'", t.storage)
	}
	return nil
}

func verifyInitializer(op *ir.Operation, tables *ir.SymbolTables) error {
	if name, ok := op.Slot(SlotGlobalVariableInitializer).(*ir.SymbolRefAttr); ok {
		return checkSpecConstant(op, tables, name, nil)
	}
	return nil
}

// verifyInSymbolTable checks that there is a table for op's reference, without which that would go unchecked.
func verifyInSymbolTable(op *ir.Operation) error {
	if op.NearestSymbolTable() == nil {
		return op.Errorf("refers to a symbol, but is in no symbol table")
	}
	return nil
}

func verifyAddressOf(op *ir.Operation, tables *ir.SymbolTables) error {
	name := symbolIn(op, SlotAddressOfVariable)
	global := tables.Lookup(op, name)
	if KindOf(global) != KindGlobalVariable {
		return op.Errorf("%s is not a spirv.GlobalVariable", name)
	}
	if t := (GlobalVariableOp{global}).Type(); op.Result(0).Type() != t {
		return wrongResult(op, t)
	}
	return nil
}

func verifyOpAttr(op *ir.Operation, attr ir.NamedAttr) error {
	switch attr.Name {
	case TargetEnvName:
		return checkOwnKind(op, attr, ir.Is[*TargetEnvAttr](attr.Value))
	case EntryPointABIName:
		return checkOwnKind(op, attr, isRecord(attr.Value, "entry_point_abi"))
	}
	return op.PlainErrorf("found unsupported '%s' attribute on operation", attr.Name)
}

// checkOwnKind reports an attribute whose value is not of the kind that it is named after.
func checkOwnKind(op *ir.Operation, attr ir.NamedAttr, ok bool) error {
	if !ok {
		return op.PlainErrorf("'%s' must be a #%[1]s, not %s", attr.Name, attr.Value)
	}
	return nil
}

func verifyArgAttr(op *ir.Operation, index int, attr ir.NamedAttr) error {
	t, _ := op.Attr(functionTypeName).(*ir.TypeAttr)
	if signature, ok := t.Value().(ir.Signature); ok && index < len(signature.Inputs()) {
		return checkValueAttr(op, signature.Inputs()[index], attr)
	}
	return nil
}

func verifyResultAttr(op *ir.Operation, index int, attr ir.NamedAttr) error {
	if KindOf(op) != KindGraphARM {
		return op.PlainErrorf("'%s' can be on a result only of a spirv.ARM.Graph", attr.Name)
	}
	return checkValueAttr(op, graphSlots.typeOf(op).Results()[index], attr)
}

// checkValueAttr checks an attribute of an argument or a result of type t.
func checkValueAttr(op *ir.Operation, t ir.Type, attr ir.NamedAttr) error {
	switch attr.Name {
	case InterfaceVarABIName:
		abi, ok := attr.Value.(*InterfaceVarABIAttr)
		if ok && abi.abi.HasStorageClass && ir.BitWidth(t) == 0 {
			return op.PlainErrorf("'%s' can give a storage class only to a scalar, not to '%s'", attr.Name, t)
		}
		return checkOwnKind(op, attr, ok)
	case DecorationName:
		return checkOwnKind(op, attr, isRecord(attr.Value, "decoration"))
	}
	return op.PlainErrorf("found unsupported '%s' attribute on region argument", attr.Name)
}
