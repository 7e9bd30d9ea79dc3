package bytecode

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// A propertyRef says where the attributes of the operations that share an [ir.Properties] are stored.
type propertyRef struct {
	name              uint32
	mask              byte // hasAttrs and hasProperties
	attrs, properties uint32
}

// propertiesOf returns the numbers of the name and the attributes of op.
func (w *writer) propertiesOf(op *ir.Operation) propertyRef {
	id := op.Properties().ID()
	if n := *w.numberOf(id); n != 0 {
		return w.propertyRefs[n-1]
	}
	ref := propertyRef{name: w.opName(op.Info())}
	dict := op.Discardable()
	if w.version < versionProperties {
		dict = w.allAttrs(op)
	} else if encoded := w.encodeProperties(op); len(encoded) > 0 {
		ref.mask, ref.properties = hasProperties, uint32(w.numProperties)
		w.properties.reserve()
		w.properties.blob(encoded)
		w.numProperties++
	}
	if dict.Len() > 0 {
		ref.mask, ref.attrs = ref.mask|hasAttrs, uint32(w.attr(dict))
	}
	w.propertyRefs = append(roomy(w.propertyRefs, 1), ref)
	*w.numberOf(id) = uint32(len(w.propertyRefs))
	return ref
}

// knownToMLIR reports whether the operation's properties are written by its definition. Those of spirvx are written as an
// unregistered operation's are, by name, so that MLIR can open the file and a later definition may differ.
func knownToMLIR(info *ir.OpInfo) bool { return info.Registered() && info.DialectName() != "spirvx" }

func (w *writer) opName(info *ir.OpInfo) uint32 {
	n, ok := w.opNumbers.Get(info)
	if ok {
		return n
	}
	// A reader joins the two parts with a dot, unless the second is empty.
	dialect, name := info.Name(), ""
	if prefix := info.DialectName(); len(dialect) > len(prefix)+1 {
		dialect, name = prefix, dialect[len(prefix)+1:]
	}
	item := w.strings.number(name)
	if w.version >= versionProperties {
		item = withFlag(item, knownToMLIR(info))
	}
	n = uint32(w.opNames.total)
	w.opNames.add(&w.dialects, dialect, item)
	w.opNumbers.Set(info, n)
	return n
}

// encodeProperties returns the encoding of the inherent attributes, which is valid until the next call.
func (w *writer) encodeProperties(op *ir.Operation) encoder {
	e, info := &w.scratch, op.Info()
	*e = (*e)[:0]
	if !knownToMLIR(info) {
		if a := w.genericProperties(op); a != nil {
			e.uint(w.attr(a))
		}
		return *e
	}
	layout, ok := w.layouts.Get(info)
	if !ok {
		layout = propertyLayout(info.Def, w.version)
		w.layouts.Set(info, layout)
	}
	for _, p := range layout {
		value := op.Slot(p.slot)
		if value == nil && p.encoding != propertyOptionalAttr {
			w.failf("requires attribute '%s'", info.Def.Attrs[p.slot].Name)
			break
		}
		switch p.encoding {
		case propertyAttr:
			e.uint(w.attr(value))
		case propertyOptionalAttr:
			w.optionalAttr(e, value)
		case propertyEnum:
			e.uint(ir.EnumValue(value))
		case propertyBool:
			e.bool(ir.Is[*ir.UnitAttr](value) || ir.EnumValue(value) != 0)
		case propertySegments:
			sizes, _ := value.(*ir.DenseArrayAttr)
			e.sparse(sizes)
		}
	}
	return *e
}

// genericProperties returns what the generic form shows as the properties of op, or nil.
func (w *writer) genericProperties(op *ir.Operation) ir.Attribute {
	slots := op.Slots()
	if !slices.ContainsFunc(slots, func(a ir.Attribute) bool { return a != nil }) {
		return nil
	}
	if !op.Info().Registered() {
		return slots[0]
	}
	entries := make([]ir.NamedAttr, len(slots))
	for slot, a := range slots {
		entries[slot] = ir.NamedAttr{Name: op.Info().Def.Attrs[slot].Name, Value: a}
	}
	return w.ctx.Dict(entries...)
}

// allAttrs returns the one dictionary in which the versions without properties keep all attributes.
func (w *writer) allAttrs(op *ir.Operation) *ir.DictAttr {
	info, entries := op.Info(), slices.Clone(op.Discardable().Entries())
	for slot, a := range op.Slots() {
		switch {
		case a == nil:
		case !info.Registered():
			w.failf("has properties, which need bytecode version %d or later", versionProperties)
		case !info.Def.Attrs[slot].Native:
			entries = append(entries, ir.NamedAttr{Name: info.Def.Attrs[slot].Name, Value: a})
		case a != info.Default(slot):
			w.failf("has the property '%s', which needs bytecode version %d or later",
				info.Def.Attrs[slot].Name, versionProperties)
		}
	}
	return w.ctx.Dict(entries...)
}
