package llvmir

import (
	"slices"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A draft is a subprogram with the variables that it retains, made by a fork ahead of its turn. What refers back to the
// subprogram is right only if it is first met there, so such nodes stay in the draft until the turn comes.
type draft struct {
	recID    *ir.DistinctAttr
	node     *lir.MDNode // still without the fields that refer to other nodes
	retained *lir.MDNode // nil if a fork cannot make all of them
	inner    []innerNode
}

// An innerNode is what the attribute with an ID becomes inside a subprogram.
type innerNode struct {
	id   uint32
	node *lir.MDNode
}

// A drafter is the state of a fork that makes drafts.
type drafter struct {
	draft *draft
	known ptrmap.Map[ir.RecordAttr, *lir.MDNode] // the inner nodes
	inner []innerNode
	// numUses grows whenever an attribute turns out to be the subprogram, or an inner node.
	numUses int
}

// draftSubprograms drafts the subprograms of the functions side by side.
func (d *debugInfo) draftSubprograms(top []topLevel, threads int) {
	var subprograms []llvm.DISubprogramAttr
	for i := range top {
		if t := &top[i]; t.kind == llvm.KindFunc {
			if a := d.firstScope(compound(t.op.Loc()), true); a != nil {
				subprograms = append(subprograms, llvm.DISubprogramAttr{RecordAttr: a})
			}
		}
	}
	forks, drafts := make([]*debugInfo, parallel.Workers(len(subprograms), threads)), make([]*draft, len(subprograms))
	if len(forks) == 1 {
		return
	}
	parallel.For(len(subprograms), len(forks), func(worker, i int) {
		if forks[worker] == nil {
			forks[worker] = d.newFork()
			forks[worker].drafter = &drafter{}
		}
		drafts[i] = forks[worker].newDraft(subprograms[i])
	})
	for i, a := range subprograms {
		d.drafts.Set(a.RecordAttr, drafts[i])
	}
}

// newDraft returns nil if a has nothing to draft.
func (d *debugInfo) newDraft(a llvm.DISubprogramAttr) *draft {
	if a.RecId() == nil || a.IsRecSelf() || !isDefinition(a) {
		return nil
	}
	r := d.drafter
	r.draft, r.inner = &draft{recID: a.RecId(), node: d.subprogramNode(a, subprogramRefs{}, nil, nil)}, r.inner[:0]
	r.known.Reset()
	if retained := d.tupleOrNil(a.RetainedNodes()); d.err == nil {
		r.draft.retained = retained
	} else {
		// Those that a fork can make need not wait for the others.
		for _, retained := range a.RetainedNodes() {
			d.err = nil
			d.node(retained)
		}
	}
	d.err, r.draft.inner = nil, slices.Clone(r.inner)
	return r.draft
}

// firstUseInDraft is firstUse for a fork that makes a draft.
func (d *debugInfo) firstUseInDraft(a *ir.RecordAttr) *lir.MDNode {
	r := d.drafter
	if id, isSelf := recursion(a); isSelf && id == r.draft.recID {
		r.numUses++
		return r.draft.node
	}
	if node, ok := r.known.Get(a); ok {
		r.numUses++
		return node
	}
	before := r.numUses
	node := d.convertInFork(a)
	switch {
	case d.err != nil:
		return nil
	case r.numUses == before:
		return d.nodes.add(a.ID(), node)
	}
	r.known.Set(a, node)
	r.inner = append(r.inner, innerNode{a.ID(), node})
	return node
}

// adoptDraft returns the draft of a, whose turn has come, and publishes its nodes. It returns nil if there is none, or if
// one of their attributes has been met elsewhere.
func (d *debugInfo) adoptDraft(a llvm.DISubprogramAttr) *draft {
	draft, _ := d.drafts.Get(a.RecordAttr)
	if draft == nil || slices.ContainsFunc(draft.inner, func(n innerNode) bool { return d.nodes.get(n.id) != nil }) {
		return nil
	}
	for _, n := range draft.inner {
		d.nodes.add(n.id, n.node)
	}
	return draft
}
