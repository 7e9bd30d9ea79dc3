package llvmir

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

const (
	uniqued, distinct = false, true

	tagClass, tagEnumeration, tagStructure, tagUnion, tagVariable = 0x02, 0x04, 0x13, 0x17, 0x34

	opFragment = 0x1000 // DW_OP_LLVM_fragment

	// levelsPerStack is how many levels of attributes or locations share a goroutine's stack.
	levelsPerStack = 1 << 12
)

func (d *debugInfo) failf(format string, args ...any) *lir.MDNode {
	d.err = cmp.Or(d.err, fmt.Errorf(format, args...))
	return nil
}

// A stackDepth counts the levels of a recursion.
type stackDepth int

// descend runs one level of a recursion. Chains of types are as long as the input, and one stack has a limit, so it
// moves to a new stack now and then.
func (d *stackDepth) descend(level func()) {
	if *d++; *d%levelsPerStack == 0 {
		var wg sync.WaitGroup
		wg.Go(level)
		wg.Wait()
	} else {
		level()
	}
	*d--
}

// convert is newNode as a level of the recursion. It spares most levels the closure that descend would put on the heap.
func (d *debugInfo) convert(a *ir.RecordAttr) *lir.MDNode {
	if (d.depth+1)%levelsPerStack == 0 {
		var node *lir.MDNode
		d.depth.descend(func() { node = d.newNode(a) })
		return node
	}
	d.depth++
	node := d.newNode(a)
	d.depth--
	return node
}

// node returns what a debug attribute becomes: nil for nil and for the null type, and after an error.
func (d *debugInfo) node(a ir.Attribute) *lir.MDNode {
	record, ok := a.(*ir.RecordAttr)
	switch {
	case a == nil || d.err != nil || ok && record.Def() == llvm.DINullTypeAttrDef:
		return nil
	case !ok:
		return d.failf("attribute %s is not debug information", a)
	}
	if node := d.nodes.get(record.ID()); node != nil {
		return node.Resolved()
	}
	if d.isFork() {
		return d.firstUseInFork(record)
	}
	return d.firstUse(record)
}

// firstUse converts an attribute. Inside one with a recId, any other with that recId stands for the outer one.
func (d *debugInfo) firstUse(a *ir.RecordAttr) (node *lir.MDNode) {
	id, isSelf := recursion(a)
	if id != nil {
		if placeholder := d.open[id]; placeholder != nil {
			return placeholder.Resolved()
		}
		d.open[id] = d.ctx.Temporary()
		defer delete(d.open, id)
	}
	if isSelf {
		return d.failf("%s is not inside the attribute that it refers to", a)
	}
	if node = d.convert(a); d.err != nil {
		return nil
	}
	if id != nil {
		d.ctx.Replace(d.open[id], node)
	}
	return d.nodes.add(a.ID(), node).Resolved()
}

func recursion(a *ir.RecordAttr) (id *ir.DistinctAttr, isSelf bool) {
	if t, ok := llvm.AsDICompositeTypeAttr(a); ok {
		return t.RecId(), t.IsRecSelf()
	}
	if s, ok := llvm.AsDISubprogramAttr(a); ok {
		return s.RecId(), s.IsRecSelf()
	}
	return nil, false
}

// tuple returns the list of the nodes of attrs.
func (d *debugInfo) tuple(attrs []ir.Attribute) *lir.MDNode {
	nodes := slices.Grow(make([]lir.Metadata, 0, 16), len(attrs))
	for _, a := range attrs {
		nodes = append(nodes, d.node(a))
	}
	return d.arena.Tuple(nodes...)
}

// ref gives a field the node of a.
func (d *debugInfo) ref(f lir.Field, a ir.Attribute) lir.FieldInit { return f.Ref(d.node(a)) }

// list gives a field the nodes of attrs, or nothing if there are none.
func (d *debugInfo) list(f lir.Field, attrs []ir.Attribute) lir.FieldInit {
	return f.Ref(d.tupleOrNil(attrs))
}

func (d *debugInfo) tupleOrNil(attrs []ir.Attribute) *lir.MDNode {
	if len(attrs) == 0 {
		return nil
	}
	return d.tuple(attrs)
}

// bound gives a field of a subrange a variable, an expression or, if it may have one, a number.
func (d *debugInfo) bound(f lir.Field, a ir.Attribute, mayBeNumber bool) lir.FieldInit {
	switch a := a.(type) {
	case nil:
		return f.Ref(nil)
	case *ir.IntegerAttr:
		if mayBeNumber {
			return f.Int(a.Int64())
		}
	case *ir.RecordAttr:
		switch a.Def() {
		case llvm.DIExpressionAttrDef, llvm.DILocalVariableAttrDef, llvm.DIGlobalVariableAttrDef:
			return d.ref(f, a)
		}
	}
	return f.Ref(d.failf("%s cannot be the %s of this subrange", a, f))
}

// expression converts an expression. A fragment of a fragment becomes one fragment, as LLVM allows no more.
func (d *debugInfo) expression(a llvm.DIExpressionAttr) *lir.MDNode {
	var elements []uint64
	afterFragment := false
	for _, operation := range a.Operations() {
		step, ok := llvm.AsDIExpressionElemAttr(operation)
		if !ok {
			return d.failf("attribute %s is not an operation of an expression", operation)
		}
		args := step.Arguments()
		isFragment := step.Opcode() == opFragment && len(args) == 2
		if isFragment && afterFragment {
			elements[len(elements)-2] += args[0]
		} else {
			elements = append(append(elements, uint64(step.Opcode())), args...)
		}
		afterFragment = isFragment
	}
	return d.ctx.Expression(elements...)
}

func (d *debugInfo) expressionOrEmpty(a ir.Attribute) *lir.MDNode {
	if a == nil {
		return d.emptyExpression
	}
	return d.node(a)
}
