package ir

import (
	"iter"
	"sync/atomic"
)

// Elements yields the context's uniqued elements, [Properties] included, in no fixed order. It leaves out those that need no
// table: float and index types, unit, references to a symbol by one name, and distinct attributes.
func (c *Context) Elements() iter.Seq[Element] {
	return func(yield func(Element) bool) {
		u := &c.uniquer
		for i := range u.shards {
			table := *u.shards[i].table.Load()
			for j := range table {
				id := uint32(atomic.LoadUint64(&table[j]))
				if id != 0 && !yield((*u.pages.Load())[id/nodePageSize][id%nodePageSize].self) {
					return
				}
			}
		}
	}
}
