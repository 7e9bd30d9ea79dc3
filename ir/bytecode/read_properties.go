package bytecode

import (
	"math"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/wellformed"
)

func (f *file) readPropertyTable(c *cursor) {
	if c.left() > 0 {
		f.properties = list(c, func(c *cursor) span { return spanOf(c.stretch(c.uint())) })
	}
	c.finish("the section of properties")
}

const encodedZero = 1

// setProperties decodes an entry of the table of properties into s.
func (f *file) setProperties(s *ir.OpState, kind *opKind, entry span) {
	c := f.open(entry)
	switch registered := s.Info.Registered(); {
	case kind.wasRegistered && registered:
		s.Slots = append(s.Slots, make([]ir.Attribute, len(s.Info.Def.Attrs))...)
		for _, p := range kind.layout {
			// Most optional attributes are absent.
			if p.encoding == propertyOptionalAttr && c.pos < len(c.data) && c.data[c.pos] == encodedZero {
				c.pos++
			} else {
				s.Slots[p.slot] = f.property(&c, &s.Info.Def.Attrs[p.slot], p)
			}
		}
	case kind.wasRegistered:
		c.failf("the properties of '%s' cannot be read without its definition; text, or bytecode of version %d, can",
			s.Info.Name(), versionProperties-1)
	case registered:
		for _, entry := range expect[*ir.DictAttr](&c, f.attr(&c), "a dictionary of properties").Entries() {
			slot := wellformed.InherentSlot(s.Info.Def, entry.Name)
			if slot < 0 {
				c.failf("'%s' op has no property '%s'", s.Info.Name(), entry.Name)
			}
			s.SetSlot(slot, entry.Value)
		}
	default:
		s.SetSlot(0, f.attr(&c))
	}
	if c.left() > 0 {
		c.failf("'%s' op has more properties than its definition in MLIR 22", s.Info.Name())
	}
}

func (f *file) property(c *cursor, def *ir.AttrDef, p property) ir.Attribute {
	switch p.encoding {
	case propertyOptionalAttr:
		return f.optionalAttr(c)
	case propertyEnum:
		return def.Constraint.EnumAttr(f.ctx, uint64(c.uint32()))
	case propertyBool:
		set := c.bool()
		if set && def.Constraint.Kind == ir.UnitAttrKind {
			return f.ctx.Unit()
		}
		return f.ctx.Bool(set)
	case propertySegments:
		return f.ctx.I32Array(segmentSizes(c, p.groups)...)
	default:
		return f.attr(c)
	}
}

// segmentSizes reads a sparse array: its leading elements or, with the flag, those that are not zero, each with its
// position in its low bits.
func segmentSizes(c *cursor, groups int) []int32 {
	const maxPositionBits = 8
	sizes := make([]int32, groups)
	count, sparse := c.flagged()
	var positionBits uint64
	if sparse && count > 0 {
		positionBits = c.atMost(c.uint(), maxPositionBits)
	}
	for position := range c.atMost(count, uint64(groups)) {
		v := c.uint()
		if sparse {
			position = v & (1<<positionBits - 1)
		}
		sizes[c.within(position, groups, "segment")] = int32(c.atMost(v>>positionBits, math.MaxInt32))
	}
	return sizes
}
