package spirvx

import (
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
)

// The verifier checks that an operation can be encoded as the grammar lays down. Whether the program means anything is for
// a SPIR-V validator to say.

func verifyOp(op *ir.Operation) error {
	if err := verifySlots(op); err != nil {
		return err
	}
	o := Op{op}
	kind := o.Kind()
	if _, def := kind.grammar(); declaresType(def) {
		return op.Errorf("is written as a type, not as an operation")
	}
	if kind.is(spv.OpFunction, spv.OpFunctionParameter, spv.OpFunctionEnd, spv.OpLabel, spv.OpPhi,
		spv.OpBranch, spv.OpBranchConditional, spv.OpSwitch) {
		return op.Errorf("is written with the functions, blocks and branches of the spirv dialect")
	}
	if err := kind.cursor().check(o.List(), op.NumOperands()); err != nil {
		return op.Errorf("%v", err)
	}
	if err := verifyDefinition(op, kind); err != nil {
		return err
	}
	return verifyPlace(op, kind)
}

func absentOr[T any](a ir.Attribute) bool { return a == nil || ir.Is[T](a) }

func verifySlots(op *ir.Operation) error {
	for slot, ok := range [...]bool{
		slotList:        absentOr[*ir.ArrayAttr](op.Slot(slotList)),
		slotSymbol:      absentOr[*ir.StringAttr](op.Slot(slotSymbol)),
		slotType:        absentOr[*ir.TypeAttr](op.Slot(slotType)),
		slotSet:         absentOr[*ir.StringAttr](op.Slot(slotSet)),
		slotForwardRefs: absentOr[*ir.UnitAttr](op.Slot(slotForwardRefs)),
	} {
		if !ok {
			return op.Errorf("attribute '%s' cannot be %s", attrDefs[slot].Name, op.Slot(slot))
		}
	}
	o := Op{op}
	switch kind, hasSet := o.Kind(), op.Slot(slotSet) != nil; {
	case o.ForwardRefs() && !kind.IsExtended():
		return op.Errorf("cannot have 'forward_refs', which is for the instructions of an extended set")
	case kind.isUnknownExtended():
		if !hasSet {
			return op.Errorf("needs the attribute 'set'")
		}
	case hasSet && (!kind.IsExtended() || ExtendedKind(o.Set(), kind.Number()) != kind):
		return op.Errorf("is not in the set %q", o.Set())
	}
	return nil
}

// verifyDefinition checks the result or the symbol against the result id that the instruction has.
func verifyDefinition(op *ir.Operation, kind Kind) error {
	result, typed := kind.Defines()
	if kind == KindRaw || kind == KindReference {
		result, typed = true, true
	}
	hasResult, isSymbol, hasType := op.NumResults() > 0, op.Slot(slotSymbol) != nil, op.Slot(slotType) != nil
	switch parent := op.Parent(); {
	case !result && (hasResult || isSymbol):
		return op.Errorf("defines no id, so it has neither a result nor a name")
	case kind == KindReference && !hasResult:
		return op.Errorf("needs a result")
	case isSymbol && (hasResult || op.NumOperands() > 0):
		return op.Errorf("is a symbol, so it has no SSA operand or result")
	case hasType && !isSymbol:
		return op.Errorf("has the attribute 'type', but is no symbol")
	case !typed && (hasType || hasResult) && !ir.Is[*ir.NoneType](Op{op}.Type()):
		return op.Errorf("defines an id without a type")
	case isSymbol && parent != nil && !parent.MightHave(ir.SymbolTableTrait):
		return op.Errorf("can be a symbol only at module level")
	case hasResult && spirv.KindOf(parent) == spirv.KindModule:
		return op.Errorf("is at module level, where an id is a symbol and not a result")
	}
	return nil
}

func verifyPlace(op *ir.Operation, kind Kind) error {
	list := Op{op}.List()
	switch {
	case kind == KindReference && !ir.Is[*ir.SymbolRefAttr](list[0]):
		return op.Errorf("must name a symbol")
	case kind == KindLabel && !ir.Is[*LabelAttr](list[0]):
		return op.Errorf("must hold a label")
	case kind == KindLabel && op.Prev() != nil:
		return op.Errorf("must begin its block")
	case kind == KindRaw:
		if opcode, _ := wordOf(list[0]); opcode > 0xFFFF {
			return op.Errorf("opcode %d does not fit 16 bits", opcode)
		}
	case kind.is(spv.OpSelectionMerge, spv.OpLoopMerge):
		if !ir.Is[*LabelAttr](list[0]) || kind.is(spv.OpLoopMerge) && !ir.Is[*LabelAttr](list[1]) {
			return op.Errorf("must name its blocks by label")
		}
		if op.Block() != nil && (op.Next() == nil || op.Next().NumSuccessors() == 0) {
			return op.Errorf("must stand just before a branch")
		}
	}
	return nil
}

func verifySymbolUses(op *ir.Operation, tables *ir.SymbolTables) error {
	o := Op{op}
	for _, item := range o.List() {
		name, ok := item.(*ir.SymbolRefAttr)
		if !ok {
			continue
		}
		symbol := tables.Lookup(op, name)
		if symbol == nil {
			return op.Errorf("refers to %s, which the module does not define", name)
		}
		if o.Kind() == KindReference && KindOf(symbol) != KindNone && (Op{symbol}).Type() != o.Type() {
			return op.Errorf("%s has type '%s', not '%s'", name, Op{symbol}.Type(), o.Type())
		}
	}
	return nil
}

func verifyAttr(op *ir.Operation, attr ir.NamedAttr) error {
	isFlag := attr.Name == ExactNamesAttrName || attr.Name == LinesAttrName
	if isFlag && spirv.KindOf(op) == spirv.KindModule && ir.Is[*ir.UnitAttr](attr.Value) {
		return nil
	}
	if attr.Name == AfterTerminatorAttrName && op.NumResults() == 0 && spirv.KindOf(op.Parent()) != spirv.KindModule {
		if kind := KindOf(op); kind.IsExtended() || kind.isUnknownExtended() {
			return nil
		}
	}
	return verifyValueAttr(op, 0, attr)
}

func verifyValueAttr(op *ir.Operation, _ int, attr ir.NamedAttr) error {
	if attr.Name != DecorationsAttrName {
		return op.Errorf("cannot have the attribute '%s' here", attr.Name)
	}
	a, ok := attr.Value.(*DecorationsAttr)
	if !ok {
		return op.PlainErrorf("'%s' must be a #%[1]s, not %s", attr.Name, attr.Value)
	}
	if slices.ContainsFunc(a.all, func(d Decoration) bool { return decorationCursor(d.Kind).check(d.List, 0) != nil }) {
		return op.Errorf("has decorations that do not fit the grammar: %s", a)
	}
	return nil
}
