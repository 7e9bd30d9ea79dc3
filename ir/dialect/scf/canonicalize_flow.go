package scf

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A flow is a list of values that control carries round an operation. Any of the senders may pass it, and it arrives as
// the arguments of a block, as the results, or as either. Each place in the list is a lane.
type flow struct {
	op      *ir.Operation
	senders []sender
	width   int
	// block, if not nil, receives the values from argument firstArg on.
	block    *ir.Block
	firstArg int
	// exits says that the results receive them.
	exits bool
}

// A sender passes its operands from first on.
type sender struct {
	op    *ir.Operation
	first int
}

func (s sender) at(lane int) *ir.Value { return s.op.Operand(s.first + lane) }

// flowsOf returns the flows of an operation that runs its regions one at a time.
func flowsOf(op *ir.Operation) []flow {
	if op.NumResults() == 0 && KindOf(op) != KindWhile {
		return nil
	}
	f := flow{op: op, width: op.NumResults(), exits: true}
	switch KindOf(op) {
	case KindFor:
		f.senders, f.block, f.firstArg = []sender{{op, 3}, {body(op).Last(), 0}}, body(op), 1
	case KindWhile:
		f.senders, f.block = []sender{{body(op).Last(), 1}}, op.Region(1).Entry()
		return []flow{{op: op, width: op.NumOperands(), senders: []sender{{op, 0}, {f.block.Last(), 0}}, block: body(op)}, f}
	default:
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				if block.Last().Has(ir.ReturnLike) {
					f.senders = append(f.senders, sender{block.Last(), 0})
				}
			}
		}
	}
	return []flow{f}
}

// receivers returns the argument and the result of a lane. Either may be nil.
func (f *flow) receivers(lane int) (values [2]*ir.Value) {
	if f.block != nil {
		values[0] = f.block.Args()[f.firstArg+lane]
	}
	if f.exits {
		values[1] = f.op.Result(lane)
	}
	return values
}

func isUsed(v *ir.Value) bool { return v != nil && v.HasUses() }

func (f *flow) used(lane int) bool {
	values := f.receivers(lane)
	return isUsed(values[0]) || isUsed(values[1])
}

// A lane is a place in a flow.
type lane struct {
	flow  *flow
	index int
}

// laneOf returns the lane whose argument v is.
func laneOf(flows []flow, v *ir.Value) (lane, bool) {
	for i := range flows {
		if f := &flows[i]; v.DefiningOp() == nil && v.Block() == f.block && v.Index() >= f.firstArg {
			return lane{f, v.Index() - f.firstArg}, true
		}
	}
	return lane{}, false
}

// origin returns the one value that can reach a lane, directly or through other lanes, or nil.
func origin(flows []flow, start lane) (only *ir.Value) {
	reached := append(make([]lane, 0, 8), start)
	var seen map[lane]bool
	for i := 0; i < len(reached); i++ {
		for _, s := range reached[i].flow.senders {
			v := s.at(reached[i].index)
			switch next, ok := laneOf(flows, v); {
			case !ok && only != nil && only != v:
				return nil
			case !ok:
				only = v
			case next != start && !seen[next]:
				if seen == nil {
					seen = map[lane]bool{}
				}
				seen[next], reached = true, append(reached, next)
			}
		}
	}
	return only
}

// forwardInvariants replaces what a lane receives, if that is always one value from outside.
func forwardInvariants(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
	flows := flowsOf(op)
	for i := range flows {
		f := &flows[i]
		for index := range f.width {
			if !f.used(index) {
				continue
			}
			only := origin(flows, lane{f, index})
			if only == nil || only.DefiningOp() == op || !definedOutside(op, only) {
				continue
			}
			for _, v := range f.receivers(index) {
				if v != nil {
					r.ReplaceAllUses(v, only)
				}
			}
			changed = true
		}
	}
	return changed
}

// twinOf returns the first lane before another that is always sent the same, or -1.
func (f *flow) twinOf(index int) int {
	for twin := range index {
		if !slices.ContainsFunc(f.senders, func(s sender) bool { return s.at(twin) != s.at(index) }) {
			return twin
		}
	}
	return -1
}

// forwardDuplicates uses the first of several lanes that carry the same values.
func forwardDuplicates(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
	for _, f := range flowsOf(op) {
		for index := 1; index < f.width && len(f.senders) > 0; index++ {
			if !f.used(index) {
				continue
			}
			twin := f.twinOf(index)
			if twin < 0 {
				continue
			}
			for i, v := range f.receivers(index) {
				if v != nil {
					r.ReplaceAllUses(v, f.receivers(twin)[i])
				}
			}
			changed = true
		}
	}
	return changed
}

// unusedLanes marks the lanes whose receivers are unused. It returns nil if there is none.
func (f *flow) unusedLanes() (marked []bool) {
	for index := range f.width {
		if !f.used(index) {
			if marked == nil {
				marked = make([]bool, f.width)
			}
			marked[index] = true
		}
	}
	return marked
}

// dropUnusedLanes stops carrying what nothing uses.
func dropUnusedLanes(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
	for _, f := range flowsOf(op) {
		unused := f.unusedLanes()
		if unused == nil {
			continue
		}
		for _, s := range f.senders {
			values := s.op.Operands().Values()
			setOperands(r, s.op, append(values[:s.first], without(values[s.first:], unused)...))
		}
		if f.block != nil {
			removeArgs(f.block, f.firstArg, unused)
		}
		if f.exits { // the last flow, since this replaces op
			dropResults(r, op, unused)
		}
		changed = true
	}
	return changed
}
