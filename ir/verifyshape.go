package ir

// A shape is all that most of a definition's rules look at: an operation's properties, which include its name, the number
// of its operands, results and successors, and the types of its values. A large input repeats a few shapes many times.
type shape [8]uint32

// set makes s, which is zero, the shape of op, or returns false if op has more to it than a shape can hold.
func (s *shape) set(op *Operation) bool {
	operands, results, types := op.Operands(), op.Results(), s[2:]
	if len(operands)+len(results) > len(types) || len(op.Regions()) > 0 || op.Has(Symbol|FunctionLike) {
		return false
	}
	const countBits = 3
	s[0], s[1] = op.props.id, uint32((op.NumSuccessors()<<countBits|len(operands))<<countBits|len(results))
	for i := range operands {
		types[i] = operands[i].value.typ.ID()
	}
	for i := range results {
		types[len(operands)+i] = results[i].typ.ID()
	}
	return true
}

const (
	shapeCacheBits = 10
	// shapeCacheDelay is the number of operations after which a cache is worth its memory.
	shapeCacheDelay = 1 << shapeCacheBits
)

// A shapeCache remembers shapes that have met their definition. It must not outlive a walk, since a type may be given a body.
type shapeCache struct {
	valid *[1 << shapeCacheBits]shape
	seen  int
}

// verifyDefinition is the function of that name, without the checks that an operation of the same shape has passed.
func (c *shapeCache) verifyDefinition(op *Operation) error {
	if c.valid == nil {
		if c.seen++; c.seen == shapeCacheDelay {
			c.valid = new([1 << shapeCacheBits]shape)
		}
		return verifyDefinition(op)
	}
	var s shape
	if !s.set(op) {
		return verifyDefinition(op)
	}
	hash := (s[0] + s[2]<<7 + s[3]<<13 + s[4]<<19 + s[5]<<23) * 0x9E3779B1
	entry := &c.valid[hash>>(32-shapeCacheBits)]
	if *entry == s {
		return verifyBeyondShape(op)
	}
	err := verifyDefinition(op)
	if err == nil {
		*entry = s
	}
	return err
}
