package llvm

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// DataLayoutAttrName names the attribute of a module that holds its data layout as LLVM writes it.
const DataLayoutAttrName = "llvm.data_layout"

// The keys of the module flags whose values are neither integers nor strings.
const (
	CGProfileFlagKey      = "CG Profile"
	ProfileSummaryFlagKey = "ProfileSummary"
)

func verifyDiscardableAttr(op *ir.Operation, attr ir.NamedAttr) error {
	if attr.Name != DataLayoutAttrName {
		return nil
	}
	layout, ok := attr.Value.(*ir.StringAttr)
	if !ok {
		return op.Errorf("expected '%s' to be a string attribute", DataLayoutAttrName)
	}
	if err := verifyDataLayoutString(layout.Value()); err != nil {
		return op.Errorf("invalid data layout descriptor: %v", err)
	}
	return nil
}

// A paramRule says what a parameter attribute holds and where it may stand.
type paramRule uint8

const (
	holdsUnit paramRule = 1 << iota
	holdsType
	holdsInteger
	onPointer
	onInteger
	onArgument // and never on a result
)

// paramRuleOf returns the rule for a name. Any other name is free of rules.
func paramRuleOf(name string) paramRule {
	switch name {
	case "llvm.noundef", "llvm.inreg":
		return holdsUnit
	case "llvm.returned":
		return holdsUnit | onArgument
	case "llvm.signext", "llvm.zeroext":
		return holdsUnit | onInteger
	case "llvm.noalias", "llvm.nonnull":
		return holdsUnit | onPointer
	case "llvm.nest", "llvm.nocapture", "llvm.nofree", "llvm.readnone", "llvm.readonly", "llvm.writeonly":
		return holdsUnit | onPointer | onArgument
	case "llvm.elementtype":
		return holdsType | onPointer
	case "llvm.byref", "llvm.byval", "llvm.inalloca", "llvm.preallocated", "llvm.sret":
		return holdsType | onPointer | onArgument
	case "llvm.align", "llvm.dereferenceable", "llvm.dereferenceable_or_null":
		return holdsInteger | onPointer
	case "llvm.alignstack":
		return holdsInteger | onArgument
	case "llvm.allocalign", "llvm.allocptr":
		return onArgument
	}
	return 0
}

// signatureOf returns the type of a function of any dialect, or nil.
func signatureOf(op *ir.Operation) ir.Signature {
	if KindOf(op) == KindFunc {
		return FuncOp{op}.Signature()
	}
	if a, ok := op.Attr("function_type").(*ir.TypeAttr); ok {
		sig, _ := a.Value().(ir.Signature)
		return sig
	}
	return nil
}

func verifyArgAttr(op *ir.Operation, index int, attr ir.NamedAttr) error {
	sig := signatureOf(op)
	if sig == nil {
		return nil
	}
	return paramRuleOf(attr.Name).verify(op, sig.Inputs()[index], attr)
}

func verifyResultAttr(op *ir.Operation, index int, attr ir.NamedAttr) error {
	sig, rule := signatureOf(op), paramRuleOf(attr.Name)
	switch {
	case sig == nil:
		return nil
	case isVoid(sig.Results()[index]):
		return op.PlainErrorf("cannot attach result attributes to functions with a void return")
	case rule&onArgument != 0:
		return op.PlainErrorf("%q is not a valid result attribute", attr.Name)
	}
	return rule.verify(op, sig.Results()[index], attr)
}

// verify checks an attribute on a parameter of type t. A type of another dialect passes: it is yet to be lowered.
func (r paramRule) verify(op *ir.Operation, t ir.Type, attr ir.NamedAttr) error {
	var fault string
	switch {
	case r&holdsUnit != 0 && !ir.Is[*ir.UnitAttr](attr.Value):
		fault = "should be a unit attribute"
	case r&holdsType != 0 && !ir.Is[*ir.TypeAttr](attr.Value):
		fault = "should be a type attribute"
	case r&holdsInteger != 0 && !ir.Is[*ir.IntegerAttr](attr.Value):
		fault = "should be an integer attribute"
	case r&onPointer != 0 && !ir.Is[*PointerType](t) && IsCompatibleType(t):
		fault = "attribute attached to non-pointer LLVM type"
	case r&onInteger != 0 && !ir.Is[*ir.IntegerType](t) && IsCompatibleType(t):
		fault = "attribute attached to non-integer LLVM type"
	default:
		return nil
	}
	return op.PlainErrorf("%q %s", attr.Name, fault)
}

// verifyRecord checks what the parameters' kinds cannot say about an attribute.
func verifyRecord(r *ir.Record) error {
	switch r.Def() {
	case AliasScopeAttrDef:
		if id := r.Param(0); !ir.Is[*ir.StringAttr](id) && !ir.Is[*ir.DistinctAttr](id) {
			return errors.New("the id of an alias scope must be a string or a distinct attribute")
		}
	case ConstantRangeAttrDef:
		if lower, upper := r.Param(0).(ir.TypedAttr).Type(), r.Param(1).(ir.TypedAttr).Type(); lower != upper {
			return fmt.Errorf("the bounds of a range differ in type: '%s' and '%s'", lower, upper)
		}
	case TargetFeaturesAttrDef:
		if features, ok := r.Param(0).(*ir.ArrayAttr); ok {
			return verifyTargetFeatures(features.Elems())
		}
	case ModuleFlagAttrDef:
		return verifyModuleFlag(r.Param(1).(*ir.StringAttr).Value(), r.Param(2))
	}
	return nil
}

func verifyTargetFeatures(features []ir.Attribute) error {
	for _, a := range features {
		switch feature := a.(*ir.StringAttr).Value(); {
		case feature == "":
			return errors.New("target features can not be null or empty")
		case feature[0] != '+' && feature[0] != '-':
			return errors.New("target features must start with '+' or '-'")
		case strings.Contains(feature, ","):
			return errors.New("target features can not contain ','")
		}
	}
	return nil
}

func verifyModuleFlag(key string, value ir.Attribute) error {
	switch key {
	case CGProfileFlagKey:
		other := func(a ir.Attribute) bool { return !isRecord(a, ModuleFlagCGProfileEntryAttrDef) }
		if entries, ok := value.(*ir.ArrayAttr); !ok || slices.ContainsFunc(entries.Elems(), other) {
			return fmt.Errorf("'%s' key expects an array of '#llvm.cgprofile_entry'", key)
		}
	case ProfileSummaryFlagKey:
		if !isRecord(value, ModuleFlagProfileSummaryAttrDef) {
			return fmt.Errorf("'%s' key expects a '#llvm.profile_summary' attribute", key)
		}
	default:
		if !ir.Is[*ir.IntegerAttr](value) && !ir.Is[*ir.StringAttr](value) {
			return fmt.Errorf("the value of module flag %q must be an integer or a string", key)
		}
	}
	return nil
}
