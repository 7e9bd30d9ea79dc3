package ir

import (
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
)

const (
	maxShapeTypes  = 6
	shapeCacheBits = 10
	// shapeCacheDelay is the number of operations after which a cache is worth its memory.
	shapeCacheDelay = 1 << shapeCacheBits
)

// A shape is all that most of a definition's rules look at: an operation's name, the number of its operands, results and
// successors, the types of its values and, for some definitions, its attributes. A large input repeats a few shapes many times.
type shape struct {
	kind, counts uint32
	// types holds the addresses of those of the operands, and then of the results.
	types [maxShapeTypes]uintptr
	// rules says that the definition has some that look beyond the shape, and hooks that the operation has any.
	rules, hooks bool
}

// shapeKind returns the ID that stands for the name and attributes of p in a shape, or 0 if its operations can have none.
func shapeKind(p *Properties) uint32 {
	switch {
	case p.traits&(Symbol|FunctionLike) != 0:
		return 0
	case p.info.slotsShapeValues:
		return p.id
	}
	return p.info.id
}

// slotsShapeValues reports whether the number or the types of an operation's values depend on its attributes.
func (d *OpDef) slotsShapeValues() bool {
	return d.OperandSegments != 0 || d.ResultSegments != 0 ||
		slices.ContainsFunc(d.Operands, isNested) || slices.ContainsFunc(d.Results, isNested) ||
		slices.ContainsFunc(d.Relations, func(r TypeRelation) bool { return r.From.Kind == AttrField || r.To.Kind == AttrField })
}

func isNested(group ValueDef) bool { return group.Arity == Nested }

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
	operands, results, s := op.Operands(), op.Results(), &c.missed
	if s.kind = shapeKind(op.props); s.kind == 0 || len(operands)+len(results) > maxShapeTypes {
		return nil
	}
	const countBits, mix = 3, 0x9E3779B97F4A7C15
	s.counts = uint32((op.NumSuccessors()<<countBits|len(operands))<<countBits | len(results))
	types, hash := s.types[:len(operands)+len(results)], uint64(s.kind)*mix
	for i := range types {
		var value *Value
		if i >= len(operands) {
			value = &results[i-len(operands)]
		} else if value = operands[i].value; value == nil {
			return nil
		}
		types[i] = ptrmap.Address(value.typ)
		hash = (hash>>32 ^ hash ^ uint64(types[i])) * mix
	}
	c.slot = &c.valid[hash>>(64-shapeCacheBits)]
	if c.slot.kind != s.kind || c.slot.counts != s.counts {
		return nil
	}
	for i, t := range types {
		if c.slot.types[i] != t {
			return nil
		}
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
