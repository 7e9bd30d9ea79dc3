package bitcode

import (
	"math/bits"
	"slices"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// attrTables holds the groups of attributes, and the lists that are made of them.
type attrTables struct {
	groups map[uint64]attrGroup
	lists  []lir.AttrList
	// numParams counts the parameters of all lists. It has a limit, since a short record can name a late parameter.
	numParams uint64
}

// attrList returns list id, counting from one; callers do not change its Params. An old byval, sret or inalloca has a
// nil Type, since only the user of the list knows the typed pointer.
func (d *decoder) attrList(id uint64) lir.AttrList {
	if id > uint64(len(d.attrs.lists)) {
		d.failf("there is no attribute list %d", id)
	}
	if id == 0 {
		return lir.AttrList{}
	}
	return d.attrs.lists[id-1]
}

func (d *decoder) attrListBlock() {
	for d.enter(); d.nextRecord(); {
		var list lir.AttrList
		switch record := d.in.Operands; {
		case d.in.Code == codeAttrList:
			for _, id := range record {
				g, ok := d.attrs.groups[id]
				if !ok {
					d.failf("there is no attribute group %d", id)
				}
				d.addAttrGroup(&list, g)
			}
		case d.in.Code == codeAttrMasks && len(record)%2 == 0:
			for pair := range slices.Chunk(record, 2) {
				d.addAttrGroup(&list, d.newAttrGroup(pair[0], maskedAttrs(pair[1])))
			}
		default:
			d.failf("a record with code %d is no attribute list", d.in.Code)
		}
		list.Params = slices.Clip(list.Params)
		d.attrs.lists = append(d.attrs.lists, list)
	}
}

func (d *decoder) addAttrGroup(list *lir.AttrList, g attrGroup) {
	merged := func(set *lir.AttrSet) *lir.AttrSet {
		if set == nil {
			return g.set
		}
		return d.ctx.AddAttrs(set, g.set.All()...)
	}
	switch {
	case g.set == nil:
	case g.slot == functionAttrSlot:
		list.Func = merged(list.Func)
	case g.slot == 0:
		list.Result = merged(list.Result)
	default:
		d.attrs.numParams += g.slot - min(g.slot, uint64(len(list.Params)))
		if d.attrs.numParams > 1<<20+2*d.in.Offset() {
			d.failf("parameter %d has attributes, which is more than a file of this size can use", g.slot)
		}
		list.SetParam(int(g.slot-1), merged(list.Param(int(g.slot-1))))
	}
}

func (d *decoder) attrGroupBlock() {
	d.attrs.groups = map[uint64]attrGroup{}
	var attrs []lir.Attr
	for d.enter(); d.nextRecord(); {
		if d.in.Code != codeAttrGroup {
			d.failf("a record with code %d is no attribute group", d.in.Code)
		}
		record := d.need(3)
		attrs = attrs[:0]
		for rest := record[2:]; len(rest) > 0; {
			var a lir.Attr
			if a, rest = d.readAttr(rest[0], rest[1:]); a.Kind != 0 {
				attrs = append(attrs, a)
			}
		}
		d.attrs.groups[record[0]] = d.newAttrGroup(record[1], attrs)
	}
}

func (d *decoder) newAttrGroup(slot uint64, attrs []lir.Attr) attrGroup {
	if slot &= functionAttrSlot; slot == functionAttrSlot {
		attrs = withOneMemoryAttr(attrs)
	}
	return attrGroup{d.ctx.Attrs(attrs...), slot}
}

// readAttr reads an attribute of the given form, and returns the rest of the record. One that says nothing has no kind.
func (d *decoder) readAttr(form uint64, record []uint64) (a lir.Attr, rest []uint64) {
	if form == attrKey || form == attrKeyValue {
		a.Kind = lir.AttrString
		if a.Key, rest = d.attrText(record); form == attrKeyValue {
			a.Value, rest = d.attrText(rest)
		}
		return a, rest
	}
	code, rest := d.attrWord(record)
	if a, ok := retiredAttr(code); ok && form == attrFlag {
		return a, rest
	}
	kind := slices.Index(attrCodes[:], uint8(code))
	if kind <= 0 || code > 0xFF {
		d.failf("attribute %d is not known to LLVM 22", code)
	}
	a.Kind = lir.AttrKind(kind)
	var v uint64
	switch {
	case form == attrFlag && a.Kind == lir.AttrUWTable:
		a.Int = defaultUWTable
	case form == attrFlag && a.Kind < lir.AttrAlignment, form == attrNoType && a.Kind.TakesType():
	case form == attrType && a.Kind.TakesType():
		v, rest = d.attrWord(rest)
		a.Type = d.typeAt(v)
	case form == attrInt && a.Kind.TakesInt():
		v, rest = d.attrWord(rest)
		a = d.intAttr(a.Kind, v)
	case form == attrRange && a.Kind == lir.AttrRange:
		a.Ranges, rest = d.attrRanges(1, rest)
	case form == attrRangeList && a.Kind == lir.AttrInitializes:
		a.Ranges, rest = d.attrRanges(d.attrWord(rest))
	default:
		d.failf("the attribute %s cannot have form %d", a.Kind, form)
	}
	return a, rest
}

func (d *decoder) attrWord(record []uint64) (word uint64, rest []uint64) {
	if len(record) == 0 {
		d.failf("an attribute group ends within an attribute")
	}
	return record[0], record[1:]
}

func (d *decoder) attrText(record []uint64) (text string, rest []uint64) {
	end := slices.Index(record, 0)
	if end < 0 {
		d.failf("an attribute group ends within a string")
	}
	return textOf(record[:end]), record[end+1:]
}

func (d *decoder) intAttr(kind lir.AttrKind, v uint64) lir.Attr {
	switch {
	case kind == lir.AttrMemory:
		return decodeMemory(v).Attr()
	case kind == lir.AttrCaptures:
		v &= 0xFF
	case v == 0 && kind != lir.AttrAllocSize && kind != lir.AttrAllocKind:
		return lir.Attr{}
	case (kind == lir.AttrAlignment || kind == lir.AttrStackAlignment) && (bits.OnesCount64(v) != 1 || v > 1<<32):
		d.failf("the attribute %s has %d, which is no alignment", kind, v)
	}
	return lir.Attr{Kind: kind, Int: v}
}

// attrRanges reads a width and then count ranges, and returns the rest of the record.
func (d *decoder) attrRanges(count uint64, record []uint64) (ranges []lir.Range, rest []uint64) {
	width, rest := d.attrWord(record)
	if count == 0 {
		d.failf("an attribute has an empty list of ranges")
	}
	for range count {
		var bounds lir.Range
		bounds, rest = d.rangeOf(width, rest)
		ranges = append(ranges, bounds)
	}
	return ranges, rest
}
