package ir

// A Mapping says which values and blocks stand for which in a copy. The zero Mapping is empty.
type Mapping struct {
	values map[*Value]*Value
	blocks map[*Block]*Block
}

// MapValue makes to stand for from.
func (m *Mapping) MapValue(from, to *Value) {
	if m.values == nil {
		m.values = map[*Value]*Value{}
	}
	m.values[from] = to
}

// MapBlock makes to stand for from.
func (m *Mapping) MapBlock(from, to *Block) {
	if m.blocks == nil {
		m.blocks = map[*Block]*Block{}
	}
	m.blocks[from] = to
}

// Value returns what stands for v, which is v itself if it is not mapped.
func (m *Mapping) Value(v *Value) *Value {
	if to := m.values[v]; to != nil {
		return to
	}
	return v
}

// Block returns what stands for b, which is b itself if it is not mapped.
func (m *Mapping) Block(b *Block) *Block {
	if to := m.blocks[b]; to != nil {
		return to
	}
	return b
}

// Clone makes a deep copy of op at the insertion point. Operands and successors go through m, which may be nil, and which
// gains the copy's values and blocks.
func (b *Builder) Clone(op *Operation, m *Mapping) *Operation {
	c := newCloner(b, m)
	clone := c.operation(op)
	c.finish()
	b.Insert(clone)
	if b.block != nil {
		for _, r := range clone.Regions() {
			b.announce(r.first)
		}
	}
	return clone
}

// CloneRegion appends copies of the blocks of from to the region to, using m as Clone does. A block argument that m
// already maps is left out of the copy.
func (b *Builder) CloneRegion(from, to *Region, m *Mapping) {
	c := newCloner(b, m)
	last := to.last
	c.region(from, to)
	c.finish()
	b.announce(*to.nextField(last))
}

// announce tells OnInsert of all that is in a block and in those after it.
func (b *Builder) announce(block *Block) {
	for ; block != nil && b.OnInsert != nil; block = block.next {
		for op := range block.Ops() {
			for inner := range op.PreOrder() {
				b.OnInsert(inner)
			}
		}
	}
}

// A cloner copies in two steps, because a use may come before its definition: first the structure, then the operands.
type cloner struct {
	builder *Builder
	mapping *Mapping
	block   *Block // the builder's insertion point, which is set aside meanwhile
	pairs   [][2]*Operation
}

func newCloner(b *Builder, m *Mapping) *cloner {
	if m == nil {
		m = new(Mapping)
	}
	c := &cloner{builder: b, mapping: m, block: b.block}
	b.block = nil
	return c
}

func (c *cloner) operation(op *Operation) *Operation {
	s := OpState{Info: op.props.info, Loc: op.Loc(), Properties: op.props, Types: op.Results().Types()}
	s.Operands, s.Successors = make([]*Value, op.numOperands), make([]*Block, op.NumSuccessors())
	for _, r := range op.Regions() {
		copied := c.builder.NewRegion()
		c.region(r, copied)
		s.Regions = append(s.Regions, copied)
	}
	clone := c.builder.Create(&s)
	for i, v := range op.Results().All() {
		c.mapping.MapValue(v, clone.Result(i))
	}
	c.pairs = append(c.pairs, [2]*Operation{op, clone})
	return clone
}

func (c *cloner) region(from, to *Region) {
	block := from.first
	for range from.count { // from may be to
		copied := c.builder.NewBlock()
		c.mapping.MapBlock(block, copied)
		for _, arg := range block.args {
			if c.mapping.Value(arg) == arg {
				c.mapping.MapValue(arg, c.builder.AddArg(copied, arg.typ, arg.Loc()))
			}
		}
		for op := range block.Ops() {
			copied.Append(c.operation(op))
		}
		to.Append(copied)
		block = block.next
	}
}

func (c *cloner) finish() {
	for _, pair := range c.pairs {
		op, clone := pair[0], pair[1]
		for i, v := range op.Operands().All() {
			clone.SetOperand(i, c.mapping.Value(v))
		}
		for i := range op.successors() {
			clone.SetSuccessor(i, c.mapping.Block(op.Successor(i)))
		}
	}
	c.builder.block = c.block
}
