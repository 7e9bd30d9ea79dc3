package lltext

import (
	"math"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// bitName names a set of bits. In a table of them, a wider set comes before
// those that it contains.
type bitName struct {
	mask uint64
	name string
}

// bits prints the names that cover v, and returns the bits that have none.
func (p *printer) bits(v uint64, table []bitName, separator string) uint64 {
	rest := v
	for _, entry := range table {
		if rest&entry.mask == entry.mask {
			p.textIf(rest != v, separator).text(entry.name)
			rest &^= entry.mask
		}
	}
	return rest
}

var allocKindNames = []bitName{{1, "alloc"}, {2, "realloc"}, {4, "free"}, {8, "uninitialized"}, {16, "zeroed"}, {32, "aligned"}}

var floatClassNames = []bitName{
	{0x3FF, "all"}, {0x003, "nan"}, {0x001, "snan"}, {0x002, "qnan"}, {0x204, "inf"}, {0x004, "ninf"}, {0x200, "pinf"},
	{0x060, "zero"}, {0x020, "nzero"}, {0x040, "pzero"}, {0x090, "sub"}, {0x010, "nsub"}, {0x080, "psub"},
	{0x108, "norm"}, {0x008, "nnorm"}, {0x100, "pnorm"},
}

var captureNames = []bitName{
	{uint64(lir.CaptureAddress), "address"}, {uint64(lir.CaptureAddressIsNull), "address_is_null"},
	{uint64(lir.CaptureProvenance), "provenance"}, {uint64(lir.CaptureReadProvenance), "read_provenance"},
}

var accessNames = [...]string{lir.NoAccess: "none", lir.Read: "read", lir.Write: "write", lir.ReadWrite: "readwrite"}

var locationNames = [lir.NumMemoryLocations]string{
	lir.ArgMem: "argmem", lir.InaccessibleMem: "inaccessiblemem", lir.ErrnoMem: "errnomem",
	lir.TargetMem0: "target_mem0", lir.TargetMem1: "target_mem1",
}

// inlineAttrs prints the attributes of a result or a parameter, each after a space.
func (p *printer) inlineAttrs(set *lir.AttrSet) *printer {
	if set == nil {
		return p
	}
	if text := p.attrText[set.ID()]; text != "" {
		return p.text(text)
	}
	start := len(p.buf)
	p.attrText[set.ID()] = string(p.attrs(set, false).buf[start:])
	return p
}

func (p *printer) attrs(set *lir.AttrSet, inGroup bool) *printer {
	all := set.All()
	for i := range all {
		p.char(' ').attr(&all[i], inGroup)
	}
	return p
}

// group prints a reference to the group that holds set, unless that is empty.
func (p *printer) group(set *lir.AttrSet) *printer {
	if set != nil {
		p.text(" #").int(int(p.groupNumbers[set.ID()]) - 1)
	}
	return p
}

func (p *printer) attr(a *lir.Attr, inGroup bool) {
	p.text(a.Kind.String())
	switch {
	case a.Kind == lir.AttrString:
		if p.quoted(a.Key); a.Value != "" {
			p.char('=').quoted(a.Value)
		}
	case inGroup && (a.Kind == lir.AttrAlignment || a.Kind == lir.AttrStackAlignment):
		p.char('=').uint(a.Int)
	case a.Kind == lir.AttrAlignment:
		p.char(' ').uint(a.Int)
	case a.Kind == lir.AttrUWTable:
		p.textIf(a.Int == 1, "(sync)")
	case a.Kind >= lir.AttrByRef:
		p.char('(')
		p.attrArgument(a)
		p.char(')')
	}
}

func (p *printer) attrArgument(a *lir.Attr) {
	switch high, low := a.Int>>32, a.Int&math.MaxUint32; a.Kind {
	case lir.AttrAllocKind:
		p.char('"').bits(a.Int, allocKindNames, ",")
		p.char('"')
	case lir.AttrAllocSize, lir.AttrVScaleRange:
		if p.uint(high); low != math.MaxUint32 || a.Kind == lir.AttrVScaleRange {
			p.char(',').uint(low)
		}
	case lir.AttrCaptures:
		other, returned := a.Int>>4, a.Int&15
		if other != 0 || other == returned {
			p.textIf(other == 0, "none").bits(other, captureNames, ", ")
		}
		if other != returned {
			p.textIf(other != 0, ", ").text("ret: ").textIf(returned == 0, "none").bits(returned, captureNames, ", ")
		}
	case lir.AttrMemory:
		p.memoryEffects(lir.MemoryEffects(a.Int))
	case lir.AttrNoFPClass:
		p.textIf(a.Int == 0, "none").bits(a.Int, floatClassNames, " ")
	case lir.AttrRange:
		p.char('i').int(a.Ranges[0].Lower.Width()).char(' ').bounds(a.Ranges[0])
	case lir.AttrInitializes:
		for i, r := range a.Ranges {
			p.comma(i).char('(').bounds(r).char(')')
		}
	default:
		if a.Kind.TakesType() {
			p.typ(a.Type)
		} else {
			p.uint(a.Int)
		}
	}
}

// memoryEffects prints the access to other memory as the default, then the
// locations that differ from it.
func (p *printer) memoryEffects(e lir.MemoryEffects) {
	usual, printed := e.At(lir.OtherMem), 0
	if usual != lir.NoAccess || e == 0 {
		p.text(accessNames[usual])
		printed++
	}
	for loc := range lir.NumMemoryLocations {
		if e.At(loc) != usual {
			p.comma(printed).text(locationNames[loc]).text(": ").text(accessNames[e.At(loc)])
			printed++
		}
	}
}
