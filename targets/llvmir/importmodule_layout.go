package llvmir

import (
	"slices"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/dlti"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// defaultLayout is what LLVM assumes where a layout is silent, as far as the reference spells it out.
const defaultLayout = "e-p:64:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f64:64-f128:128"

type layoutEntry struct{ key, value ir.Attribute }

// importLayout gives the module a dlti spec. Where that cannot say how the module's types are laid out, or the import
// is lossless, it adds LLVM's own text, which an export prefers.
func (im *Importer) importLayout() error {
	text := im.module.Layout.String()
	var typed, named []layoutEntry
	var unknown []string
	for pass, layout := range [...]string{text, defaultLayout} {
		for token := range strings.SplitSeq(layout, "-") {
			entry, list := im.layoutEntry(token), &named
			if ir.Is[*ir.TypeAttr](entry.key) {
				list = &typed
			}
			i := slices.IndexFunc(*list, func(e layoutEntry) bool { return e.key == entry.key })
			switch {
			case token == "":
			case entry.key == nil:
				unknown = append(unknown, token)
			case i < 0:
				*list = append(*list, entry)
			case pass == 0:
				(*list)[i] = entry // in LLVM the last counts
			}
		}
	}
	var entries []ir.Attribute
	for _, entry := range append(typed, named...) {
		if entry.value != nil {
			entries = append(entries, dlti.NewDataLayoutEntryAttr(im.ctx, entry.key, entry.value))
		}
	}
	spec := dlti.DataLayoutSpecAttr{RecordAttr: dlti.NewDataLayoutSpecAttr(im.ctx, entries)}
	im.root.SetAttr(dlti.DataLayoutAttrName, spec.RecordAttr)
	if im.options.Lossless || len(unknown) > 0 && !im.specSuffices(spec) {
		im.root.SetAttr(llvm.DataLayoutAttrName, im.ctx.Str(text))
		return nil
	}
	for _, token := range unknown {
		im.lose(loss{layoutLoss, token})
	}
	return nil
}

// specSuffices reports whether the layout that an export makes of spec is as good as the module's own.
func (im *Importer) specSuffices(spec dlti.DataLayoutSpecAttr) bool {
	text, err := layoutOfSpec(spec)
	if err != nil {
		return false
	}
	exported, err := im.module.Context().ParseDataLayout(text)
	return err == nil && im.module.SameLayout(exported)
}

// layoutEntry converts one specification of a valid layout. The result has no key if dlti has none for it, and no value
// if that is the default.
func (im *Importer) layoutEntry(token string) layoutEntry {
	c := im.ctx
	named := func(name string, value ir.Attribute) layoutEntry { return layoutEntry{c.Str("dlti." + name), value} }
	rest := strings.TrimLeftFunc(token, func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' })
	prefix := token[:len(token)-len(rest)]
	switch prefix {
	case "e":
		return named("endianness", c.Str("little"))
	case "E":
		return named("endianness", c.Str("big"))
	case "m":
		return named("mangling_mode", c.Str(strings.TrimPrefix(rest, ":")))
	}
	var n []int32
	for field := range strings.SplitSeq(rest, ":") {
		value, err := strconv.ParseInt(field, 10, 32)
		if err != nil && (field != "" || len(n) > 0) {
			return layoutEntry{}
		}
		n = append(n, int32(value))
	}
	unlessZero := func(name string, t ir.Type) layoutEntry {
		if n[0] == 0 {
			return named(name, nil)
		}
		return named(name, ir.NewInteger(t, int64(n[0])))
	}
	switch space := c.Integer(64, ir.Unsigned); prefix {
	case "A":
		return unlessZero("alloca_memory_space", space)
	case "G":
		return unlessZero("global_memory_space", space)
	case "P":
		return unlessZero("program_memory_space", space)
	case "S":
		return unlessZero("stack_alignment", c.Int(64))
	case "Fi", "Fn":
		alignment := dlti.NewFunctionPointerAlignmentAttr(c, uint64(n[0]), prefix == "Fn")
		return named("function_pointer_alignment", alignment)
	case "n":
		return named("legal_int_widths", c.I32Array(n...))
	}
	return im.typeLayoutEntry(prefix, n)
}

// typeLayoutEntry converts the specification for a type, whose first number is a width or an address space.
func (im *Importer) typeLayoutEntry(prefix string, n []int32) layoutEntry {
	c := im.ctx
	entry := func(t ir.Type, fields ...int32) layoutEntry {
		values := make([]ir.Attribute, len(fields))
		for i, field := range fields {
			values[i] = c.I64(int64(field))
		}
		vector := ir.NewVectorType([]int64{int64(len(fields))}, c.Int(64), nil)
		return layoutEntry{ir.NewTypeAttr(t), ir.NewDenseFromAttrs(vector, values...)}
	}
	// The preferred alignment defaults to the required one.
	switch last := len(n) - 1; {
	case prefix == "p" && last == 4:
		return entry(llvm.NewPointerType(c, uint32(n[0])), n[1:]...)
	case prefix == "p" && last >= 2:
		return entry(llvm.NewPointerType(c, uint32(n[0])), n[1], n[2], n[last], n[1])
	case prefix == "i" && last >= 1:
		return entry(c.Int(int(n[0])), n[1], n[last])
	case prefix == "f" && last >= 1:
		for _, format := range [...]num.Format{num.F16, num.F32, num.F64, num.F80, num.F128} {
			if format.Width() == int(n[0]) {
				return entry(c.Float(format), n[1], n[last])
			}
		}
	}
	return layoutEntry{}
}
