package llvmir

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/dlti"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// dataLayoutText returns the module's data layout in LLVM's syntax: llvm.data_layout, or else what a dlti spec says.
func (e *Exporter) dataLayoutText() (string, error) {
	if text, present, err := e.rootString("llvm.data_layout"); present || err != nil {
		return text, err
	}
	// A spec counts under any name.
	for _, entry := range e.root.Discardable().Entries() {
		if spec, ok := dlti.AsDataLayoutSpecAttr(entry.Value); ok {
			return layoutOfSpec(spec)
		}
	}
	return "", nil
}

// layoutOfSpec gives the entries that have a name first, and then those for types.
func layoutOfSpec(spec dlti.DataLayoutSpecAttr) (string, error) {
	var named, typed []string
	for _, a := range spec.Entries() {
		entry, ok := dlti.AsDataLayoutEntryAttr(a)
		if !ok {
			return "", fmt.Errorf("unsupported data layout entry %s", a)
		}
		var text string
		var err error
		list := &named
		switch key := entry.Key().(type) {
		case *ir.StringAttr:
			text, err = layoutOfName(key, entry.Value())
		case *ir.TypeAttr:
			text, err = layoutOfType(key.Value(), entry.Value())
			list = &typed
		default:
			err = fmt.Errorf("unsupported data layout key %s", key)
		}
		if err != nil {
			return "", err
		}
		if text != "" {
			*list = append(*list, text)
		}
	}
	return strings.Join(append(named, typed...), "-"), nil
}

// layoutOfName returns the specification for a named entry, or "" if its value is LLVM's default.
func layoutOfName(key *ir.StringAttr, value ir.Attribute) (string, error) {
	text, isText := value.(*ir.StringAttr)
	prefix := ""
	switch key.Value() {
	case "dlti.endianness":
		if isText && text.Value() == "little" {
			return "e", nil
		} else if isText && text.Value() == "big" {
			return "E", nil
		}
	case "dlti.mangling_mode":
		if isText {
			return "m:" + text.Value(), nil
		}
	case "dlti.function_pointer_alignment":
		if a, ok := dlti.AsFunctionPointerAlignmentAttr(value); ok && a.FunctionDependent() {
			return layoutUnlessZero("Fn", a.Alignment()), nil
		} else if ok {
			return layoutUnlessZero("Fi", a.Alignment()), nil
		}
	case "dlti.legal_int_widths":
		if widths, ok := value.(*ir.DenseArrayAttr); ok && ir.IsSignlessInt(widths.Elem(), 32) {
			return layoutFields("n", widths.Int64s()...), nil
		}
	case "dlti.alloca_memory_space":
		prefix = "A"
	case "dlti.global_memory_space":
		prefix = "G"
	case "dlti.program_memory_space":
		prefix = "P"
	case "dlti.stack_alignment":
		prefix = "S"
	default:
		return "", fmt.Errorf("unsupported data layout key %s", key)
	}
	if n, ok := value.(*ir.IntegerAttr); ok && prefix != "" {
		return layoutUnlessZero(prefix, n.Uint64()), nil
	}
	if space, ok := llvm.AsAddressSpaceAttr(value); ok && prefix != "" && prefix != "S" {
		return layoutUnlessZero(prefix, space.AddressSpace()), nil
	}
	return "", fmt.Errorf("unsupported value %s for data layout key %s", value, key)
}

// layoutOfType returns the specification for a type's entry, or "" if LLVM has no use for it.
func layoutOfType(t ir.Type, value ir.Attribute) (string, error) {
	v := layoutValues(value)
	prefix, width := "", 0
	switch t := t.(type) {
	case *ir.IndexType:
		return "", nil
	case *ir.IntegerType:
		if !ir.IsSignlessInt(t, t.Width()) {
			return "", fmt.Errorf("unsupported data layout for non-signless integer '%s'", t)
		}
		prefix, width = "i", t.Width()
	case *ir.FloatType:
		if f := t.Format(); f == num.F16 || f == num.F32 || f == num.F64 || f == num.F80 || f == num.F128 {
			prefix, width = "f", t.Width()
		}
	case *llvm.PointerType:
		if len(v) == 3 {
			v = append(v, v[0]) // an index is as wide as the pointer
		}
		if len(v) != 4 {
			return "", fmt.Errorf("unsupported value %s for the data layout of '%s'", value, t)
		}
		return layoutFields("p", int64(t.AddressSpace()), v[0], v[1], v[2], v[3]), nil
	}
	switch {
	case prefix == "":
		return "", fmt.Errorf("unsupported type in data layout: '%s'", t)
	case len(v) == 1, len(v) == 2 && v[0] == v[1]:
		return layoutFields(prefix, int64(width), v[0]), nil
	case len(v) == 2:
		return layoutFields(prefix, int64(width), v[0], v[1]), nil
	}
	return "", fmt.Errorf("unsupported value %s for the data layout of '%s'", value, t)
}

// layoutValues returns the sizes and alignments in a type's entry, or nil unless it is up to four integers.
func layoutValues(value ir.Attribute) []int64 {
	dense, ok := value.(*ir.DenseAttr)
	if !ok || !ir.Is[*ir.IntegerType](dense.ShapedType().Elem()) || dense.Len() > 4 {
		return nil
	}
	values := make([]int64, dense.Len())
	for i := range values {
		values[i] = dense.Bits(i).Int64()
	}
	return values
}

func layoutFields(prefix string, fields ...int64) string {
	text := []byte(prefix)
	for i, field := range fields {
		if i > 0 {
			text = append(text, ':')
		}
		text = strconv.AppendInt(text, field, 10)
	}
	return string(text)
}

func layoutUnlessZero(prefix string, n uint64) string {
	if n == 0 {
		return ""
	}
	return prefix + strconv.FormatUint(n, 10)
}
