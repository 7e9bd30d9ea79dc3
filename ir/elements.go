package ir

import "iter"

// Elements yields the context's uniqued elements, [Properties] included, in no fixed order. It leaves out those that need no
// table: float and index types, unit, references to a symbol by one name, and distinct attributes.
func (c *Context) Elements() iter.Seq[Element] {
	return func(yield func(Element) bool) {
		var pending []*node
		addUsers := func(owner *node) {
			for n := owner.users.Load(); n != nil; n = n.sibling() {
				pending = append(pending, n)
			}
		}
		for i := range c.uniquer.shards {
			table := *c.uniquer.shards[i].table.Load()
			for j := range table {
				if n := table[j].node.Load(); n != nil {
					pending = append(pending, n)
				}
				for len(pending) > 0 {
					n := pending[len(pending)-1]
					if pending = pending[:len(pending)-1]; !yield(n.self) {
						return
					}
					addUsers(n)
					if name, ok := n.self.(*StringAttr); ok && name.ref.Load() != nil {
						addUsers(&name.ref.Load().node)
					}
				}
			}
		}
	}
}
