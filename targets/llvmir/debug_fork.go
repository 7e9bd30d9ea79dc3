package llvmir

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// Only compile units, subprograms and recursive types depend on where they are met first. What reaches none of those that is
// still to be made becomes the same node in any order, so forks of a debugInfo make such nodes side by side. A fork refuses
// the rest, which is then done in order. Every error also comes from there.

var errNeedsOrder = errors.New("the attribute must be converted in order")

// debugFork returns the exporter's fork of the module's debugInfo, with its error cleared.
func (e *Exporter) debugFork() *debugInfo {
	if e.fork == nil {
		e.fork = e.debug.newFork()
	}
	e.fork.err = nil
	return e.fork
}

func (d *debugInfo) newFork() *debugInfo {
	fork := newDebugInfo(d.module, d.nodes, d.subprograms)
	fork.refused = map[ir.Attribute]bool{}
	return fork
}

func (d *debugInfo) isFork() bool { return d.refused != nil }

// refuse notes that a fork cannot convert a, so that it does not walk a long chain in vain a second time.
func (d *debugInfo) refuse(a ir.Attribute) *lir.MDNode {
	d.refused[a], d.err = true, errNeedsOrder
	return nil
}

// firstUseInFork is firstUse for a fork.
func (d *debugInfo) firstUseInFork(a *ir.RecordAttr) *lir.MDNode {
	if d.drafter != nil {
		return d.firstUseInDraft(a)
	}
	if node := d.convertInFork(a); d.err == nil {
		return d.nodes.add(a.ID(), node).Resolved()
	}
	return nil
}

func (d *debugInfo) convertInFork(a *ir.RecordAttr) *lir.MDNode {
	id, isSelf := recursion(a)
	s, isSubprogram := llvm.AsDISubprogramAttr(a)
	switch {
	case isSubprogram && !isSelf && d.subprograms[s.Id()] != nil:
		return d.subprograms[s.Id()]
	case isSubprogram || isSelf || id != nil || a.Def() == llvm.DICompileUnitAttrDef || d.refused[a]:
		return d.refuse(a)
	}
	if node := d.convert(a); d.err == nil {
		return node
	}
	return d.refuse(a)
}

// A nodeTable holds the node of each attribute, by its ID. It is safe for concurrent use.
type nodeTable struct {
	pages atomic.Pointer[[]*nodePage]
	mutex sync.Mutex // held to add pages
}

const nodePageSize = 1024

type nodePage [nodePageSize]atomic.Pointer[lir.MDNode]

func newNodeTable() *nodeTable {
	t := new(nodeTable)
	t.pages.Store(new([]*nodePage))
	return t
}

func (t *nodeTable) get(id uint32) *lir.MDNode {
	if pages := *t.pages.Load(); int(id/nodePageSize) < len(pages) {
		return pages[id/nodePageSize][id%nodePageSize].Load()
	}
	return nil
}

// add gives an ID a node unless it has one, and returns the one that it has.
func (t *nodeTable) add(id uint32, node *lir.MDNode) *lir.MDNode {
	page := int(id / nodePageSize)
	if page >= len(*t.pages.Load()) {
		t.grow(page + 1)
	}
	slot := &(*t.pages.Load())[page][id%nodePageSize]
	slot.CompareAndSwap(nil, node)
	return slot.Load()
}

func (t *nodeTable) grow(length int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	pages := *t.pages.Load()
	for len(pages) < length {
		pages = append(pages, new(nodePage))
	}
	t.pages.Store(&pages)
}
