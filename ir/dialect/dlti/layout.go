package dlti

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
)

// A LayoutType is a dialect's type that may be a key in a module's data layout.
type LayoutType interface {
	ir.Type
	// VerifyLayoutEntry checks the value of the entry whose key is this type.
	VerifyLayoutEntry(value ir.Attribute) error
	// LayoutEntryFits reports whether a nested module may give this type a value. outer returns the value that the
	// enclosing modules give a type, or nil. All the values have been verified.
	LayoutEntryFits(value ir.Attribute, outer func(ir.Type) ir.Attribute) bool
}

// verifyLayout checks a module's data layout, alone and against those of the modules around it.
func verifyLayout(module *ir.Operation, layout []DataLayoutEntryAttr) error {
	for _, entry := range layout {
		if err := verifyLayoutEntry(entry); err != nil {
			return ir.Errorf(module.Loc(), "%v", err)
		}
	}
	var enclosing []*ir.Operation
	outer := map[ir.Attribute]ir.Attribute{}
	for op := module.Parent(); op != nil; op = op.Parent() {
		spec, ok := AsDataLayoutSpecAttr(op.Attr(DataLayoutAttrName))
		if !ok || !isModule(op) {
			continue
		}
		enclosing = append(enclosing, op)
		for _, entry := range entries(&spec.RecordAttr.Record) {
			if outer[entry.Key()] == nil && verifyLayoutEntry(entry) == nil {
				outer[entry.Key()] = entry.Value()
			}
		}
	}
	for _, entry := range layout {
		if refines(entry, outer) {
			continue
		}
		err := module.PlainErrorf("data layout does not combine with layouts of enclosing ops")
		for _, op := range enclosing {
			err = err.Notef(op.Loc(), "enclosing op with data layout")
		}
		return err
	}
	return nil
}

// refines reports whether an entry agrees with the enclosing layouts. A built-in type may be laid out anew, as may a
// kind of type that they do not mention.
func refines(entry DataLayoutEntryAttr, outer map[ir.Attribute]ir.Attribute) bool {
	switch t := typeKey(entry).(type) {
	case nil:
		value := outer[entry.Key()]
		return value == nil || value == entry.Value()
	case LayoutType:
		for key := range outer {
			if other, ok := key.(*ir.TypeAttr); ok && reflect.TypeOf(other.Value()) == reflect.TypeOf(t) {
				return t.LayoutEntryFits(entry.Value(), func(t ir.Type) ir.Attribute { return outer[ir.NewTypeAttr(t)] })
			}
		}
	}
	return true
}

func verifyLayoutEntry(entry DataLayoutEntryAttr) error {
	switch t := typeKey(entry).(type) {
	case nil:
		return verifyNamedEntry(entry)
	case *ir.IndexType:
		if _, ok := entry.Value().(*ir.IntegerAttr); !ok {
			return errors.New("expected integer attribute in the data layout entry for 'index'")
		}
		return nil
	case *ir.IntegerType, *ir.FloatType:
		return verifyAlignments(entry)
	case LayoutType:
		return t.VerifyLayoutEntry(entry.Value())
	case ir.DialectElement:
		return errors.New("data layout specified for a type that does not support it")
	}
	return errors.New("unexpected data layout for a built-in type")
}

// verifyAlignments checks the entry of a scalar: its ABI alignment, and perhaps a preferred one.
func verifyAlignments(entry DataLayoutEntryAttr) error {
	value, ok := entry.Value().(*ir.DenseAttr)
	switch {
	case !ok || value.ShapedType().Elem() != ir.Type(value.Context().Int(64)):
		return fmt.Errorf("expected a dense i64 elements attribute in the data layout entry %s", entry.RecordAttr)
	case value.Len() != 1 && value.Len() != 2:
		return fmt.Errorf("expected 1 or 2 elements in the data layout entry %s", entry.RecordAttr)
	case value.Bits(int(value.Len())-1).Uint64() < value.Bits(0).Uint64():
		return fmt.Errorf("preferred alignment is less than the ABI alignment in the data layout entry %s", entry.RecordAttr)
	}
	return nil
}

// uncheckedKeys are the dialect's own keys, less its prefix, whose values may be anything.
var uncheckedKeys = []string{
	"alloca_memory_space", "default_memory_space", "function_pointer_alignment", "global_memory_space",
	"legal_int_widths", "mangling_mode", "program_memory_space", "stack_alignment",
}

func verifyNamedEntry(entry DataLayoutEntryAttr) error {
	key, ok := entry.Key().(*ir.StringAttr)
	if !ok {
		return fmt.Errorf("the key of a data layout entry must be a type or a string, not %s", entry.Key())
	}
	switch name, ours := strings.CutPrefix(key.Value(), "dlti."); {
	case !ours || slices.Contains(uncheckedKeys, name):
		return nil
	case name != "endianness":
		return fmt.Errorf("unknown data layout entry name: %s", key.Value())
	}
	if order, ok := entry.Value().(*ir.StringAttr); !ok || order.Value() != "big" && order.Value() != "little" {
		return errors.New("'dlti.endianness' data layout entry is expected to be either 'big' or 'little'")
	}
	return nil
}

func isModule(op *ir.Operation) bool { return builtin.KindOf(op) == builtin.KindModule }
