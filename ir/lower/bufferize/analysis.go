package bufferize

import (
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/bufferization"
)

// An analysis decides which operands of a unit must be copied. It starts with a buffer for each tensor, and gives each
// operand in turn the chance to share its buffer with its aliases. That is refused if some read could then find elements
// which a write has replaced, or if a write would go to a buffer that is read-only.
type analysis struct {
	*unit
	// accesses is in the order of the steps.
	accesses  []*access
	byOperand map[*ir.Operand]*access
	// sources lists the accesses that a value is an alias of.
	sources map[*ir.Value][]*access
	buffers map[*ir.Value]*buffer
	spans   ptrmap.Map[ir.Operation, span]
	paths   paths
}

// A buffer is a set of tensors that may share memory. None of its writes disturbs any of its reads.
type buffer struct {
	tensors []*ir.Value
	// A write has the span of its operation, and a read that in which a write may disturb it.
	reads, writes accessSet
	// nesting lists those of the writes whose operations hold or have further operands that may be written.
	nesting  accessSet
	readOnly bool
	// racy says that parallel iterations write to it, although it comes from outside their loop.
	racy bool
}

func analyze(u *unit) (*analysis, error) {
	a := &analysis{
		unit: u, byOperand: map[*ir.Operand]*access{}, sources: map[*ir.Value][]*access{}, buffers: map[*ir.Value]*buffer{},
	}
	for _, s := range slices.Backward(u.steps) {
		for use := range tensorOperands(s.op) {
			a.byOperand[use] = a.describe(use, s.role)
		}
	}
	for _, s := range u.steps {
		for use := range tensorOperands(s.op) {
			x := a.byOperand[use]
			a.accesses = append(a.accesses, x)
			for _, alias := range x.aliases {
				a.sources[alias] = append(a.sources[alias], x)
			}
		}
	}
	if u.CopyBeforeWrite {
		for _, x := range a.accesses {
			x.copied = x.writes && !x.pinned
		}
		return a, nil
	}
	a.number(u.top, 0)
	if err := a.shareWhatMust(); err != nil {
		return nil, err
	}
	for _, op := range a.turns() {
		for use := range tensorOperands(op) {
			if x := a.byOperand[use]; !x.pinned {
				if x.copied = !a.mayShare(x); !x.copied {
					a.share(x)
				}
			}
		}
		if err := u.state.Context().Err(); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// turns returns the operations in the order in which their operands are decided.
func (a *analysis) turns() []*ir.Operation {
	var ops, open []*ir.Operation // An operation stays open until those that it holds are listed.
	for _, s := range a.steps {
		for len(open) > 0 && !open[len(open)-1].Contains(s.op) {
			ops, open = append(ops, open[len(open)-1]), open[:len(open)-1]
		}
		open = append(open, s.op)
	}
	slices.Reverse(open)
	if ops = append(ops, open...); a.order == bottomUp {
		slices.Reverse(ops)
	}
	return ops
}

// shareWhatMust joins the buffers that leave no choice.
func (a *analysis) shareWhatMust() error {
	for _, s := range a.steps {
		switch op := s.op; {
		case s.role == callOp:
			for i, result := range a.callees[op].results {
				if result.twin != i {
					a.join(a.bufferOf(op.Result(i)), a.bufferOf(op.Result(result.twin)))
				}
			}
		case s.role == borderOp && bufferization.KindOf(op) == bufferization.KindToTensor && op.HasUses() &&
			!bufferization.ToTensorOp{Operation: op}.Restrict():
			return op.Errorf("cannot be analyzed without `restrict`, which promises that nothing else reaches the buffer")
		}
	}
	for _, x := range a.accesses {
		if x.pinned && x.role != borderOp {
			a.share(x)
		}
	}
	for _, x := range a.accesses {
		if x.pinned && x.role == borderOp {
			if !a.mayShare(x) {
				return x.Owner().Errorf("cannot write in place: the destination is read-only, or its old elements are still needed")
			}
			a.share(x)
		}
	}
	return nil
}

func (a *analysis) bufferOf(v *ir.Value) *buffer {
	b := a.buffers[v]
	if b != nil {
		return b
	}
	b = &buffer{tensors: []*ir.Value{v}, readOnly: !a.isWritable(v)}
	for use := range v.Uses() {
		// A view counts as a read, since it may turn into a copy.
		if x := a.byOperand[use]; x != nil && (x.reads || x.onlyViews() && slices.ContainsFunc(x.aliases, a.isRead)) {
			x.definitions = a.definitionsOf(v)
			b.reads.add(x, a.exposure(x))
		}
	}
	a.buffers[v] = b
	return b
}

// isRead reports whether the elements of v are read, through any views.
func (a *analysis) isRead(v *ir.Value) bool {
	seen := map[*ir.Value]bool{v: true}
	for work := []*ir.Value{v}; len(work) > 0; work = work[1:] {
		for use := range work[0].Uses() {
			switch x := a.byOperand[use]; {
			case x == nil || x.reads:
				return true
			case x.onlyViews():
				for _, alias := range x.aliases {
					if !seen[alias] {
						seen[alias], work = true, append(work, alias)
					}
				}
			}
		}
	}
	return false
}

// origins follows v back through the operands that it is an alias of, and returns the values where stop holds or the
// trail ends.
func (a *analysis) origins(v *ir.Value, stop func(*ir.Value) bool) (found []*ir.Value) {
	if len(a.sources[v]) == 0 || stop(v) {
		return []*ir.Value{v}
	}
	seen := map[*ir.Value]bool{v: true}
	for work := []*ir.Value{v}; len(work) > 0; work = work[1:] {
		if v := work[0]; len(a.sources[v]) == 0 || stop(v) {
			found = append(found, v)
			continue
		}
		for _, x := range a.sources[work[0]] {
			if !seen[x.Value()] {
				seen[x.Value()], work = true, append(work, x.Value())
			}
		}
	}
	return found
}

func (a *analysis) isWritten(v *ir.Value) bool {
	return slices.ContainsFunc(a.sources[v], func(x *access) bool { return x.writes })
}

// definitionsOf returns the values that v is a view of, but for those without elements. The search ends at what control
// flow or a call passes on, since what goes in there is a read of its own.
func (a *analysis) definitionsOf(v *ir.Value) []*ir.Value {
	return slices.DeleteFunc(a.origins(v, func(v *ir.Value) bool {
		r := a.sources[v][0].role
		return a.isWritten(v) || r != tensorOp && r != indexCast && r != selectOp
	}), isUndefined)
}

// races reports whether x is a write in a parallel loop to a tensor from outside it.
func (a *analysis) races(x *access) bool {
	loop := parallelLoopOf(x.Owner().Block())
	return a.checkParallel && x.writes && loop != nil &&
		slices.ContainsFunc(a.origins(x.Value(), a.isWritten), func(v *ir.Value) bool { return parallelLoopOf(v.Block()) != loop })
}

// mayShare reports whether the operand of x and its aliases can be one buffer.
func (a *analysis) mayShare(x *access) bool {
	parts := []*buffer{a.bufferOf(x.Value())}
	for _, alias := range x.aliases {
		if b := a.bufferOf(alias); !slices.Contains(parts, b) {
			parts = append(parts, b)
		}
	}
	parts = append(parts, a.writeOf(x))
	var read, written, readOnly, racy bool
	for _, b := range parts {
		read, written = read || b.reads.size > 0, written || b.writes.size > 0
		readOnly, racy = readOnly || b.readOnly, racy || b.racy
	}
	if written && readOnly || read && racy {
		return false
	}
	for _, b := range parts {
		for _, other := range parts {
			if b != other && a.disturbs(b, other) {
				return false
			}
		}
	}
	return true
}

// writeOf returns a buffer with nothing but what x adds by staying in place.
func (a *analysis) writeOf(x *access) *buffer {
	b := &buffer{racy: a.races(x)}
	if x.writes {
		b.writes.add(x, a.spanOf(x.Owner()))
		if x.role != foreign && x.role != tensorOp {
			b.nesting.add(x, a.spanOf(x.Owner()))
		}
	}
	return b
}

// disturbs reports whether a write to one buffer would spoil the other, were they the same.
func (a *analysis) disturbs(written, other *buffer) bool {
	// An operation has a buffer that it writes to itself, for as long as it runs.
	holds := func(outer, write *access) bool { return outer.Owner().Contains(write.Owner()) }
	return written.writes.meets(other.reads, a.conflicts) || written.nesting.meets(other.writes, holds)
}

func (a *analysis) share(x *access) {
	b := a.join(a.bufferOf(x.Value()), a.writeOf(x))
	for _, alias := range x.aliases {
		b = a.join(b, a.bufferOf(alias))
	}
}

// join merges two buffers into the larger one, and returns that.
func (a *analysis) join(b, other *buffer) *buffer {
	if b == other {
		return b
	}
	if len(b.tensors) < len(other.tensors) {
		b, other = other, b
	}
	for _, v := range other.tensors {
		a.buffers[v] = b
	}
	b.tensors = append(b.tensors, other.tensors...)
	b.reads.merge(other.reads)
	b.writes.merge(other.writes)
	b.nesting.merge(other.nesting)
	b.readOnly, b.racy = b.readOnly || other.readOnly, b.racy || other.racy
	return b
}
