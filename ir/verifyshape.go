package ir

import (
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
)

const (
	maxShapeParts  = 7
	shapeCacheBits = 10
	// shapeCacheDelay is the number of operations after which a cache is worth its memory.
	shapeCacheDelay = 1 << shapeCacheBits
)

// A shape is all that most of a definition's rules look at: an operation's name, the number of its operands, results and
// successors, the types of its values and, for some definitions, an attribute or two. A large input repeats a few shapes
// many times.
type shape struct {
	name   uint32 // the ID of the description
	counts uint16
	// rules says that the definition has some that look beyond the shape, and hooks that the operation has any.
	rules, hooks bool
	// parts holds the addresses of the types of the operands and results, and then of the attributes in shapingSlots.
	parts [maxShapeParts]uintptr
}

// shapingSlots returns the slots of the attributes that the number or the types of an operation's values depend on.
func (d *OpDef) shapingSlots() (slots []uint8) {
	for _, segments := range [...]uint8{d.OperandSegments, d.ResultSegments} {
		if segments != 0 {
			slots = append(slots, segments-1)
		}
	}
	for _, groups := range [...][]ValueDef{d.Operands, d.Results} {
		for _, group := range groups {
			if group.Arity == Nested {
				slots = append(slots, group.SizesSlot)
			}
		}
	}
	for _, r := range d.Relations {
		for _, field := range [...]Field{r.From, r.To} {
			if field.Kind == AttrField && !slices.Contains(slots, field.Index) {
				slots = append(slots, field.Index)
			}
		}
	}
	return slots
}

// A shapeCache remembers shapes that have met their definition. It must not outlive a walk, since a type may be given a body.
type shapeCache struct {
	valid *[1 << shapeCacheBits]shape
	seen  int
	// missed is the last shape that was not found, and slot is where it belongs, or nil.
	missed shape
	slot   *shape
}

// find returns the shape of op, which has no regions, if it is known to be valid.
func (c *shapeCache) find(op *Operation) *shape {
	if c.slot = nil; c.valid == nil {
		if c.seen++; c.seen == shapeCacheDelay {
			c.valid = new([1 << shapeCacheBits]shape)
		}
		return nil
	}
	const countBits, mix = 3, 0x9E3779B97F4A7C15
	info, operands, results, s := op.props.info, op.Operands(), op.Results(), &c.missed
	numValues := len(operands) + len(results)
	if numValues+len(info.shapingSlots) > maxShapeParts || op.NumSuccessors()>>(16-2*countBits) != 0 || op.Has(Symbol|FunctionLike) {
		return nil
	}
	s.name, s.counts = info.id, uint16((op.NumSuccessors()<<countBits|len(operands))<<countBits|len(results))
	parts, hash := s.parts[:numValues+len(info.shapingSlots)], uint64(s.name)*mix
	for i := range parts {
		switch {
		case i >= numValues:
			parts[i] = ptrmap.Address(op.Slot(int(info.shapingSlots[i-numValues])))
		case i >= len(operands):
			parts[i] = ptrmap.Address(results[i-len(operands)].typ)
		case operands[i].value == nil:
			return nil
		default:
			parts[i] = ptrmap.Address(operands[i].value.typ)
		}
		hash = (hash>>32 ^ hash ^ uint64(parts[i])) * mix
	}
	c.slot = &c.valid[hash>>(64-shapeCacheBits)]
	if c.slot.name != s.name || c.slot.counts != s.counts || !slices.Equal(c.slot.parts[:len(parts)], parts) {
		return nil
	}
	return c.slot
}

// add remembers that op, which find has just missed, has met its definition.
func (c *shapeCache) add(op *Operation) {
	info := op.props.info
	if c.slot == nil || !info.Registered() {
		return
	}
	*c.slot = c.missed
	c.slot.rules = len(info.Def.Parents)+len(info.Def.Predicates) > 0 || op.Has(Terminator)
	c.slot.hooks = info.Verify != nil || info.SuccessorOperands != nil || info.InferResultTypes != nil ||
		info.VerifySymbolUses != nil || info.VerifyRegions != nil || info.dialect.NewVerifier != nil
}
