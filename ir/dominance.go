package ir

import "github.com/goir-dev/goir/internal/dominators"

// Dominance answers which definitions reach which operations. It caches a tree for each region that it is asked about,
// so it must be dropped when control flow changes. The zero value is ready to use, by one goroutine at a time.
type Dominance struct {
	trees      map[*Region]*dominators.Tree
	lastRegion *Region
	lastTree   *dominators.Tree
}

func (d *Dominance) tree(r *Region) *dominators.Tree {
	if r == d.lastRegion {
		return d.lastTree
	}
	t := d.trees[r]
	if t == nil {
		graph := dominators.NewGraph(r.NumBlocks())
		for b := r.first; b != nil; b = b.next {
			if b.last != nil {
				for _, use := range b.last.successors() {
					if use.block != nil && use.block.region == r {
						graph.AddEdge(b.Index(), use.block.Index())
					}
				}
			}
		}
		if t = graph.Tree(); d.trees == nil {
			d.trees = map[*Region]*dominators.Tree{}
		}
		d.trees[r] = t
	}
	d.lastRegion, d.lastTree = r, t
	return t
}

// Reachable reports whether control can reach b from its region's entry.
func (d *Dominance) Reachable(b *Block) bool {
	return b.prev == nil || d.tree(b.region).Reachable(b.Index())
}

// Preorder returns the blocks of r that can be reached, each followed at once by those that it dominates.
func (d *Dominance) Preorder(r *Region) []*Block {
	if r.Empty() {
		return nil
	}
	t := d.tree(r)
	blocks := make([]*Block, t.Len())
	for b := range r.Blocks() {
		if t.Reachable(b.Index()) {
			blocks[t.Place(b.Index())] = b
		}
	}
	return blocks
}

// BlockDominates reports whether every path to b, which may be nested deeper, goes through a. A block dominates itself,
// and every block that cannot be reached.
func (d *Dominance) BlockDominates(a, b *Block) bool {
	for b != nil && b.region != a.region {
		if parent := b.Parent(); parent != nil {
			b = parent.block
		} else {
			b = nil
		}
	}
	if b == nil || a.region == nil {
		return a == b
	}
	return a == b || a.prev == nil || leadsStraightTo(a, b) || d.tree(a.region).Dominates(a.Index(), b.Index())
}

// leadsStraightTo reports whether a few branches from a are the only way into b. Most small regions then need no tree.
func leadsStraightTo(a, b *Block) bool {
	const maxBranches = 4
	for range maxBranches {
		if b.prev == nil {
			break
		}
		if b = b.solePredecessor(); b == nil || b == a || b.region != a.region {
			return b == a
		}
	}
	return false
}

// ValueDominates reports whether op may use v. In a graph region, even the operation that defines v may, and all in it.
func (d *Dominance) ValueDominates(v *Value, op *Operation) bool {
	home := v.Block()
	if home == nil {
		return false
	}
	user := op
	for user != nil && user.block != home && (home.region == nil || user.ParentRegion() != home.region) {
		user = user.Parent()
	}
	switch {
	case user == nil:
		return false
	case user.block != home:
		return d.BlockDominates(home, user.block)
	case v.op == nil || v.op.IsBefore(user):
		return true
	}
	return home.region != nil && home.region.IsGraph()
}
