package llvmir

import (
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
)

// A need is a step in making the nodes of a body that waits for its turn. Bodies are searched for their needs side by
// side, so that only the conversions are left to do in order.
type need struct {
	kind needKind
	op   *ir.Operation // that an error is reported at
	attr ir.Attribute  // of needNode and needLocation
}

type needKind uint8

const (
	needNode     needKind = iota // of a debug attribute
	needLocation                 // of an argument, if it is no chain
	needOp                       // all of an operation whose location is no chain
	needLoop                     // the annotation of a branch
)

// A needLister holds what is known of the body whose needs are being listed.
type needLister struct {
	nodes  *nodeTable
	needs  []need
	listed ptrmap.Map[ir.RecordAttr, struct{}]
	chains chainFolder[bool]
}

// listNeeds returns the needs of the body of f, in the order in which it is exported.
func (e *Exporter) listNeeds(f *function) (needs []need) {
	if !f.hasLocations {
		_, loops := scanBody(f.op.Body())
		for _, branch := range loops {
			needs = append(needs, need{kind: needLoop, op: branch})
		}
		return needs
	}
	l, g := &e.lister, &e.graph
	l.nodes, l.needs = e.debug.nodes, l.needs[:0]
	l.listed.Reset()
	l.chains.reset()
	g.build(f)
	f.exported.Blocks = append(f.exported.Blocks[:0], f.blocks...) // exportBody adds the detours again
	for _, index := range g.order() {
		n := &g.nodes[index]
		if !n.block.IsEntry() {
			for _, arg := range n.block.Args() {
				if loc := compound(arg.Loc()); loc != nil && !l.chain(loc, f.op.Operation) {
					l.needs = append(l.needs, need{needLocation, f.op.Operation, loc})
				}
			}
		}
		if !n.isDetour() {
			for op := n.block.First(); op != nil; op = op.Next() {
				l.operation(op)
			}
		}
	}
	return slices.Clone(l.needs)
}

func (l *needLister) operation(op *ir.Operation) {
	opcode, subject, expression := debugRecordOf(op)
	switch loc := compound(op.Loc()); {
	case loc != nil && l.chain(loc, op):
		l.node(subject, op)
		l.node(expression, op)
	case loc != nil || opcode != 0:
		l.needs = append(l.needs, need{kind: needOp, op: op})
	}
	if op.Next() == nil && loopAnnotation(op) != nil {
		l.needs = append(l.needs, need{kind: needLoop, op: op})
	}
}

// chain lists the scopes of loc if it is a chain, and reports whether it is.
func (l *needLister) chain(loc *ir.LocationAttr, op *ir.Operation) bool {
	return l.chains.fold(loc, func(scope *ir.RecordAttr, _ *ir.LocationAttr, _ bool) bool {
		l.node(scope, op)
		return true
	})
}

// node lists an attribute, which may be nil, unless it has a node or is listed.
func (l *needLister) node(a ir.Attribute, op *ir.Operation) {
	if record, ok := a.(*ir.RecordAttr); ok {
		if _, listed := l.listed.Get(record); listed || l.nodes.get(record.ID()) != nil {
			return
		}
		l.listed.Set(record, struct{}{})
	}
	if a != nil {
		l.needs = append(l.needs, need{needNode, op, a})
	}
}

// prepareInOrder makes the nodes that the body of f needs.
func (e *Exporter) prepareInOrder(f *function) error {
	d := e.debug
	f.debug = d
	for _, n := range f.needs {
		switch n.kind {
		case needNode:
			d.node(n.attr)
		case needLocation:
			d.prepareCompound(n.attr.(*ir.LocationAttr), f.subprogram)
		case needOp:
			d.prepareOp(n.op, f.subprogram)
		case needLoop:
			if err := e.prepareLoop(d, n.op); err != nil {
				return err
			}
		}
		if d.err != nil {
			return locate(n.op, d.err)
		}
	}
	return nil
}
