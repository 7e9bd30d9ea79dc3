package llvmverify

import (
	"slices"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A vertex is a reachable block. Vertices are numbered from 1, in the order of a depth-first search.
type vertex struct {
	block                         *lir.Block
	parent, semi, label, ancestor int32 // for the search of dominators
	dominator                     int32
	first, size                   int32 // the numbers of its subtree in a walk of the dominator tree
}

type dominators struct {
	vertices []vertex
	numbers  []int32 // by the index of a block; 0 if it is unreachable

	// These are scratch space.
	path, used []int32
	work       []vertex
}

// zeroed returns n zero elements, in the storage of s if that is large enough.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// find finds the dominator tree of f with the semi-NCA algorithm, in the storage of the last one.
func (d *dominators) find(f *lir.Function) {
	d.vertices, d.numbers = zeroed(d.vertices, 1), zeroed(d.numbers, f.NumLocals())
	for d.work = append(d.work, vertex{block: f.Blocks[0]}); len(d.work) > 0; {
		v := d.work[len(d.work)-1]
		if d.work = d.work[:len(d.work)-1]; d.numbers[v.block.Index()] != 0 {
			continue
		}
		n := int32(len(d.vertices))
		v.semi, v.label, v.ancestor, v.dominator, v.size = n, n, v.parent, v.parent, 1
		d.numbers[v.block.Index()], d.vertices = n, append(d.vertices, v)
		for _, operand := range v.block.Last().Operands() {
			if target, ok := operand.(*lir.Block); ok && target.Last() != nil {
				d.work = append(d.work, vertex{block: target, parent: n})
			}
		}
	}
	v, last := d.vertices, int32(len(d.vertices)-1)
	for n := last; n > 1; n-- {
		v[n].semi = v[n].parent
		for _, pred := range v[n].block.Preds() {
			if p := d.numbers[pred.Index()]; p != 0 {
				v[n].semi = min(v[n].semi, v[d.lowest(p, n)].semi)
			}
		}
	}
	for n := int32(2); n <= last; n++ {
		for v[n].dominator > v[n].semi {
			v[n].dominator = v[v[n].dominator].dominator
		}
	}
	for n := last; n > 1; n-- {
		v[v[n].dominator].size += v[n].size
	}
	d.used = zeroed(d.used, len(v))
	for n := int32(2); n <= last; n++ {
		up := v[n].dominator
		v[n].first = v[up].first + 1 + d.used[up]
		d.used[up] += v[n].size
	}
}

// lowest returns the vertex with the least semidominator among n and its ancestors that are numbered above limit.
func (d *dominators) lowest(n, limit int32) int32 {
	v := d.vertices
	d.path = d.path[:0]
	for i := n; v[i].ancestor > limit; i = v[i].ancestor {
		d.path = append(d.path, i)
	}
	for i := len(d.path) - 1; i >= 0; i-- {
		child := &v[d.path[i]]
		up := &v[child.ancestor]
		if v[up.label].semi < v[child.label].semi {
			child.label = up.label
		}
		child.ancestor = up.ancestor
	}
	return v[n].label
}

// dominates reports whether every path from the entry to b passes a.
func (d *dominators) dominates(a, b *lir.Block) bool {
	i, j := d.numbers[a.Index()], d.numbers[b.Index()]
	x, y := &d.vertices[i], &d.vertices[j]
	return j == 0 || i != 0 && x.first <= y.first && y.first < x.first+x.size
}

// isOnlyWayIn reports whether the first entry into to is always by one edge from the given block.
func (d *dominators) isOnlyWayIn(from, to *lir.Block) bool {
	edges := 0
	for _, pred := range to.Preds() {
		if pred == from {
			edges++
		} else if !d.dominates(to, pred) {
			return false
		}
	}
	return edges == 1
}

// A definition is an instruction with its block.
type definition struct {
	in    *lir.Instruction
	block *lir.Block
}

// A farUse is an operand that is not plainly defined before its user: earlier in the block, or in the entry block. For a
// phi it is on the edge from block to target.
type farUse struct {
	user          *lir.Instruction
	value         lir.Value
	block, target *lir.Block
}

// reaches reports whether a definition is known at a far use.
func (d *dominators) reaches(def definition, use *farUse) bool {
	switch block := use.block; {
	case d.numbers[block.Index()] == 0:
		return true
	case def.in.Op() == lir.Invoke:
		normal := def.in.Operands()[len(def.in.Args())].(*lir.Block)
		return block == def.block && use.target == normal || d.dominates(normal, block) && d.isOnlyWayIn(def.block, normal)
	case def.block == block:
		return use.target != nil
	}
	return d.dominates(def.block, use.block)
}

// findFarUses lists the definitions and the far uses of a function.
func (c *checker) findFarUses(f *lir.Function) {
	c.definitions, c.farUses = zeroed(c.definitions, f.NumLocals()), c.farUses[:0]
	definitions, entry := c.definitions, f.Blocks[0]
	isNear := func(v lir.Value, block *lir.Block) bool {
		switch v := v.(type) {
		case *lir.Instruction:
			if v.Index() >= len(definitions) {
				return false
			}
			def := &definitions[v.Index()]
			return def.in == v && (def.block == block || def.block == entry) && v.Op() != lir.Invoke
		case *lir.Argument:
			return v.Index() < f.NumArgs() && f.Arg(v.Index()) == v
		}
		return true
	}
	for _, block := range f.Blocks {
		for in := block.First(); in != nil; in = in.Next() {
			if operands := in.Operands(); in.Op() == lir.Phi {
				for i := 0; i < len(operands); i += 2 {
					if from := operands[i+1].(*lir.Block); !isNear(operands[i], from) {
						c.farUses = append(c.farUses, farUse{in, operands[i], from, block})
					}
				}
			} else {
				for _, v := range operands {
					if !isNear(v, block) {
						c.farUses = append(c.farUses, farUse{in, v, block, nil})
					}
				}
			}
			if call := in.Call(); call != nil {
				for _, bundle := range call.Bundles {
					for _, v := range bundle.Operands {
						if !isNear(v, block) {
							c.farUses = append(c.farUses, farUse{in, v, block, nil})
						}
					}
				}
			}
			definitions[in.Index()] = definition{in, block}
		}
	}
}

// dominance needs the dominator tree only if there are far uses.
func (c *checker) dominance(f *lir.Function) {
	if c.findFarUses(f); len(c.farUses) > 0 {
		c.dominators.find(f)
	}
	for i := range c.farUses {
		use := &c.farUses[i]
		c.in = use.user
		v, ok := use.value.(*lir.Instruction)
		if c.check(ok, "an operand is an argument of another function") &&
			c.check(v.Index() < len(c.definitions) && c.definitions[v.Index()].in == v, "an operand is not in this function") {
			c.check(c.dominators.reaches(c.definitions[v.Index()], use),
				"the definition of an operand does not dominate this use")
		}
	}
}
