package spirv

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// A deduction gathers what a module uses of a target.
type deduction struct {
	target *target
	used   VCEAttr
	seen   map[storedType]bool
}

func updateVCE(module *ir.Operation) error {
	d := deduction{target: targetOf(module), seen: map[storedType]bool{}}
	if d.target == nil {
		return module.PlainErrorf("missing '%s' attribute", TargetEnvName)
	}
	for op := range module.PostOrder() {
		if err := d.addOp(op); err != nil {
			return err
		}
	}
	capabilities := withImplied(d.used.capabilities)
	for _, c := range capabilities {
		if a := c.Availability(); a != nil {
			if err := d.raiseVersion(module, "Capability ", c.String(), a.MinVersion); err != nil {
				return err
			}
		}
	}
	module.SetSlot(SlotModuleVceTriple, NewVCEAttr(module.Context(), d.used.version, capabilities, d.used.extensions))
	return nil
}

func (d *deduction) addOp(op *ir.Operation) error {
	if isExtensionOp(op) {
		return op.Errorf("has requirements that cannot be deduced: it is outside the spirv dialect")
	}
	var needs requirements
	if KindOf(op) != KindNone {
		needs.addOp(op)
	}
	for _, t := range typesOf(op) {
		if unknown := needs.addType(storedType{t, StorageClassFunction}, d.seen); unknown != nil {
			return op.Errorf("has requirements that cannot be deduced: the type '%s' is outside the spirv dialect", unknown)
		}
	}
	if err := d.raiseVersion(op, "", op.Name(), needs.version); err != nil {
		return err
	}
	if err := choose(op, "extension", needs.extensions, d.target.extensions, &d.used.extensions); err != nil {
		return err
	}
	return choose(op, "capability", needs.capabilities, d.target.capabilities, &d.used.capabilities)
}

// typesOf returns the types of the values that op uses, defines or declares.
func typesOf(op *ir.Operation) []ir.Type {
	types := append(op.Operands().Types(), op.Results().Types()...)
	if KindOf(op) == KindGlobalVariable {
		return append(types, GlobalVariableOp{op}.Type())
	}
	if op.Has(ir.FunctionLike) {
		signature := signatureOf(op)
		return slices.Concat(types, signature.Inputs(), signature.Results())
	}
	return types
}

func signatureOf(function *ir.Operation) *ir.FunctionType {
	return function.Attr("function_type").(*ir.TypeAttr).Value().(*ir.FunctionType)
}

func (d *deduction) raiseVersion(at *ir.Operation, kind, name string, needed Version) error {
	if offered := d.target.declared.version; needed > offered {
		return at.PlainErrorf("%s'%s' requires min version %s but target environment allows up to %s", kind, name, needed, offered)
	}
	d.used.version = max(d.used.version, needed)
	return nil
}

// choose adds to used the first offered member of each list of choices.
func choose[T interface {
	comparable
	fmt.Stringer
}](op *ir.Operation, kind string, lists [][]T, offered []T, used *[]T) error {
	for _, choices := range lists {
		choice, ok := firstOffered(choices, offered)
		if !ok {
			names := make([]string, len(choices))
			for i, c := range choices {
				names[i] = c.String()
			}
			return op.PlainErrorf("'%s' requires at least one %s in [%s] but none allowed in target environment",
				op.Name(), kind, strings.Join(names, ", "))
		}
		*used = appendNew(*used, choice)
	}
	return nil
}
