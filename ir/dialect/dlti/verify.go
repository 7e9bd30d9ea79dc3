package dlti

import (
	"errors"
	"fmt"

	"github.com/goir-dev/goir/ir"
)

// takesTypeKeys reports whether a list's keys may be types as well as strings.
func takesTypeKeys(def *ir.RecordDef) bool { return def == DataLayoutSpecAttrDef || def == MapAttrDef }

// verifyRecord checks a list of entries, whatever it is attached to.
func verifyRecord(r *ir.Record) error {
	def := r.Def()
	if listDef(def.Mnemonic) == nil {
		return nil
	}
	all := entries(r)
	if len(all) == 0 && !takesTypeKeys(def) {
		return errors.New("no DLTI entries provided")
	}
	seen := make(map[ir.Attribute]bool, len(all))
	for _, entry := range all {
		key := entry.Key()
		name, isString := key.(*ir.StringAttr)
		_, isDevice := AsTargetDeviceSpecAttr(entry.Value())
		switch {
		case !isString && !takesTypeKeys(def):
			return fmt.Errorf("dlti.%s does not allow a type as a key: %s", def.Mnemonic, key)
		case isString && name.Value() == "":
			return errors.New("empty string as DLTI key is not allowed")
		case def == TargetSystemSpecAttrDef && !isDevice:
			return fmt.Errorf("value associated with key %s is not a DLTI device spec", key)
		case def == TargetSystemSpecAttrDef && seen[key]:
			return fmt.Errorf("repeated device ID in dlti.target_system_spec: %s", key)
		case seen[key]:
			return fmt.Errorf("repeated DLTI key: %s", key)
		}
		seen[key] = true
	}
	return nil
}

// verifyDiscardableAttr checks an attribute named dlti.* on any operation.
func verifyDiscardableAttr(op *ir.Operation, attr ir.NamedAttr) error {
	var want *ir.RecordDef
	switch attr.Name {
	case DataLayoutAttrName:
		want = DataLayoutSpecAttrDef
	case TargetSystemAttrName:
		want = TargetSystemSpecAttrDef
	case MapAttrName:
		want = MapAttrDef
	default:
		return op.PlainErrorf("attribute '%s' not supported by dialect", attr.Name)
	}
	list, ok := attr.Value.(*ir.RecordAttr)
	if !ok || list.Def() != want {
		return op.PlainErrorf("'%s' is expected to be a #%[1]s attribute", attr.Name)
	}
	if isModule(op) && want == DataLayoutSpecAttrDef {
		return verifyLayout(op, entries(&list.Record))
	}
	return nil
}
