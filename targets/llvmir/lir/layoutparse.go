package lir

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func (c *Context) defaultLayout() *DataLayout {
	natural := func(width uint32) alignSpec {
		return alignSpec{width, AlignOf(uint64(width / 8)), AlignOf(uint64(width / 8))}
	}
	return &DataLayout{
		ctx:       c,
		ints:      []alignSpec{natural(8), natural(16), natural(32), {64, AlignOf(4), AlignOf(8)}},
		floats:    []alignSpec{natural(16), natural(32), natural(64), natural(128)},
		vectors:   []alignSpec{natural(64), natural(128)},
		aggregate: alignSpec{abi: AlignOf(1), pref: AlignOf(8)},
		pointers:  []pointerSpec{{natural(64), 0, 64}},
	}
}

// ParseDataLayout parses the text of a "target datalayout" line. The empty text
// gives LLVM's defaults.
func (c *Context) ParseDataLayout(text string) (*DataLayout, error) {
	l := c.defaultLayout()
	l.text = text
	if text == "" {
		return l, nil
	}
	for spec := range strings.SplitSeq(text, "-") {
		p := specParser{layout: l}
		if p.parse(spec); p.err != nil {
			return nil, fmt.Errorf("data layout specification %q: %w", spec, p.err)
		}
	}
	return l, nil
}

// specParser reads one specification, and keeps the first thing wrong with it.
type specParser struct {
	layout *DataLayout
	err    error
}

func (p *specParser) require(ok bool, message string) bool {
	if !ok && p.err == nil {
		p.err = errors.New(message)
	}
	return ok
}

func (p *specParser) number(text string, bitSize int) uint32 {
	v, err := strconv.ParseUint(text, 10, bitSize)
	p.require(err == nil, "expected a "+strconv.Itoa(bitSize)+"-bit number")
	return uint32(v)
}

func (p *specParser) size(text string) uint32 {
	v := p.number(text, 24)
	p.require(v != 0, "a size must not be zero")
	return v
}

func (p *specParser) align(text string, allowZero bool) Align {
	v := p.number(text, 16)
	p.require(v != 0 || allowZero, "an alignment must not be zero")
	p.require(v%8 == 0 && v&(v-1) == 0, "an alignment must be a power of two bytes")
	return AlignOf(uint64(max(v/8, 1)))
}

// alignments reads "abi" or "abi:preferred".
func (p *specParser) alignments(width uint32, parts []string, allowZero bool) alignSpec {
	if !p.require(len(parts) == 1 || len(parts) == 2, "expected one or two alignments") {
		return alignSpec{}
	}
	spec := alignSpec{width: width, abi: p.align(parts[0], allowZero)}
	spec.pref = spec.abi
	if len(parts) == 2 {
		spec.pref = p.align(parts[1], false)
	}
	p.require(spec.pref >= spec.abi, "the preferred alignment is less than the ABI alignment")
	return spec
}

func (p *specParser) parse(spec string) {
	if !p.require(spec != "", "it is empty") {
		return
	}
	l, rest := p.layout, spec[1:]
	parts := strings.Split(rest, ":")
	switch spec[0] {
	case 'e', 'E':
		p.require(rest == "", "expected just 'e' or 'E'")
		l.BigEndian = spec[0] == 'E'
	case 'i':
		p.primitive(&l.ints, parts)
		p.require(l.ints[slices.IndexFunc(l.ints, func(s alignSpec) bool { return s.width == 8 })].abi == AlignOf(1), "i8 must be 8-bit aligned")
	case 'f':
		p.primitive(&l.floats, parts)
	case 'v':
		p.primitive(&l.vectors, parts)
	case 'a':
		p.require(strings.Trim(parts[0], "0") == "", "the size must be zero")
		l.aggregate = p.alignments(0, parts[1:], true)
	case 'p':
		p.pointer(parts)
	case 'n':
		p.integers(parts)
	case 'S':
		p.align(rest, false)
	case 'F':
		if p.require(rest != "" && (rest[0] == 'i' || rest[0] == 'n'), "expected 'Fi' or 'Fn'") {
			l.functionPointer, l.functionAlignCounts = p.align(rest[1:], false), rest[0] == 'n'
		}
	case 'P':
		l.ProgramAddrSpace = p.number(rest, 24)
	case 'A':
		l.AllocaAddrSpace = p.number(rest, 24)
	case 'G':
		l.GlobalsAddrSpace = p.number(rest, 24)
	case 'm':
		p.require(len(rest) == 2 && rest[0] == ':' && strings.Contains("elomxwa", rest[1:]), "unknown mangling mode")
	case 's': // obsolete, and ignored by LLVM
	default:
		p.require(false, "unknown specifier")
	}
}

func (p *specParser) primitive(specs *[]alignSpec, parts []string) {
	spec := p.alignments(p.size(parts[0]), parts[1:], false)
	i, found := slices.BinarySearchFunc(*specs, spec, func(a, b alignSpec) int { return cmp.Compare(a.width, b.width) })
	if found {
		(*specs)[i] = spec
	} else {
		*specs = slices.Insert(*specs, i, spec)
	}
}

// integers reads the native widths, or the non-integral address spaces.
func (p *specParser) integers(parts []string) {
	if parts[0] != "i" {
		for _, part := range parts {
			p.size(part)
		}
		return
	}
	p.require(len(parts) > 1, "expected an address space")
	for _, part := range parts[1:] {
		p.layout.nonIntegral = append(p.layout.nonIntegral, p.size(part))
	}
}

func (p *specParser) pointer(parts []string) {
	if !p.require(len(parts) >= 3 && len(parts) <= 5, "expected p[n]:size:abi[:preferred[:index]]") {
		return
	}
	l := p.layout
	head, _, _ := strings.Cut(parts[0], "(") // an address space may have a name
	space := strings.TrimLeft(head, "ue")
	spec := pointerSpec{alignSpec: p.alignments(p.size(parts[1]), parts[2:min(4, len(parts))], false)}
	if space != "" {
		spec.addrSpace = p.number(space, 24)
	}
	if space != head {
		l.nonIntegral = append(l.nonIntegral, spec.addrSpace)
	}
	spec.indexWidth = spec.width
	if len(parts) == 5 {
		spec.indexWidth = p.size(parts[4])
		p.require(spec.indexWidth <= spec.width, "the index is wider than the pointer")
	}
	if old := l.pointer(spec.addrSpace); old.addrSpace == spec.addrSpace {
		*old = spec
	} else {
		l.pointers = append(l.pointers, spec)
	}
}
