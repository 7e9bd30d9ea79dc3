package lltext

import (
	"errors"
	"fmt"
	"slices"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// numbering holds what the text numbers or lists by order of first use. It is
// worked out beforehand, so that the parts of a module can be printed apart.
type numbering struct {
	module *lir.Module
	ctx    *lir.Context

	structs        []*lir.Type // the identified ones; the unnamed come first
	comdats        []*lir.Comdat
	groups         []*lir.AttrSet
	nodes          []*lir.MDNode
	unnamedStructs map[*lir.Type]int
	unnamedGlobals map[*lir.Global]int
	groupNumbers   []int32 // by ID; one more than the number, or zero
	nodeNumbers    []int32 // likewise
	hasPlaceholder bool
}

func number(m *lir.Module, threads int) (*numbering, error) {
	counts := m.Context().Counts()
	n := &numbering{
		module: m, ctx: m.Context(),
		unnamedStructs: map[*lir.Type]int{}, unnamedGlobals: map[*lir.Global]int{},
		groupNumbers: make([]int32, counts.AttrSets), nodeNumbers: make([]int32, counts.Nodes),
		nodes: make([]*lir.MDNode, 0, counts.Nodes),
	}
	for _, a := range slices.Concat(m.Aliases, m.IFuncs) {
		if a.Target == nil {
			return nil, fmt.Errorf("@%s has no target", a.Name())
		}
	}
	parallel.For(2, threads, func(_, task int) {
		if task == 0 {
			n.listStructs()
			n.listComdats()
		} else {
			(&numberer{numbering: n}).walk()
		}
	})
	if n.hasPlaceholder {
		return nil, errors.New("a temporary metadata node was never replaced")
	}
	return n, nil
}

func (n *numbering) listStructs() {
	var named []*lir.Type
	for _, t := range n.module.IdentifiedStructs() {
		if t.Name() != "" {
			named = append(named, t)
			continue
		}
		n.unnamedStructs[t] = len(n.structs)
		n.structs = append(n.structs, t)
	}
	n.structs = append(n.structs, named...)
}

func (n *numbering) listComdats() {
	seen := map[*lir.Comdat]bool{nil: true}
	add := func(c *lir.Comdat) {
		if !seen[c] {
			seen[c] = true
			n.comdats = append(n.comdats, c)
		}
	}
	for _, f := range n.module.Functions {
		add(f.Comdat)
	}
	for _, v := range n.module.Variables {
		add(v.Comdat)
	}
}

// numberer numbers unnamed globals, attribute groups and metadata nodes.
type numberer struct {
	*numbering
	attachments []lir.Attachment
	stack       []*lir.MDNode
}

func (n *numberer) walk() {
	m := n.module
	for _, v := range m.Variables {
		n.global(&v.Global)
		n.group(v.Attrs)
	}
	for _, a := range slices.Concat(m.Aliases, m.IFuncs) {
		n.global(&a.Global)
	}
	for _, named := range m.NamedMetadata {
		for _, node := range named.Nodes {
			n.node(node)
		}
	}
	for _, f := range m.Functions {
		n.group(f.Attrs.Func)
	}
	for _, f := range m.Functions {
		n.global(&f.Global)
		for _, b := range f.Blocks {
			for in := b.First(); in != nil; in = in.Next() {
				n.instruction(in)
			}
		}
	}
}

func (n *numberer) global(g *lir.Global) {
	if g.Name() == "" {
		n.unnamedGlobals[g] = len(n.unnamedGlobals)
	}
	n.attached(g.AppendMetadata(n.attachments, n.ctx))
}

func (n *numberer) attached(attachments []lir.Attachment) {
	for _, a := range attachments {
		n.node(a.Node)
	}
	n.attachments = attachments[:0]
}

func (n *numberer) instruction(in *lir.Instruction) {
	call := in.Call()
	if call != nil {
		n.group(call.Attrs.Func)
	}
	if call != nil || in.Op().IsDebugRecord() {
		for _, v := range in.Operands() {
			if wrapped, ok := v.(*lir.MetadataValue); ok {
				node, _ := wrapped.MD.(*lir.MDNode)
				n.node(node)
			}
		}
	}
	if in.Loc != nil {
		n.node(in.Loc)
	}
	if in.HasMetadata() {
		n.attached(in.AppendMetadata(n.attachments, n.ctx))
	}
}

func (n *numberer) group(set *lir.AttrSet) {
	if set != nil && n.groupNumbers[set.ID()] == 0 {
		n.groups = append(n.groups, set)
		n.groupNumbers[set.ID()] = int32(len(n.groups))
	}
}

// node numbers what root reaches, depth first. Expressions are printed in place.
func (n *numberer) node(root *lir.MDNode) {
	if root == nil {
		return
	}
	for n.stack = append(n.stack, root.Resolved()); len(n.stack) > 0; {
		node := n.stack[len(n.stack)-1]
		n.stack = n.stack[:len(n.stack)-1]
		if n.nodeNumbers[node.ID()] != 0 || node.Kind() == lir.DIExpression {
			continue
		}
		if node.Kind() == lir.Placeholder {
			n.hasPlaceholder = true
		}
		n.nodes = append(n.nodes, node)
		n.nodeNumbers[node.ID()] = int32(len(n.nodes))
		for _, md := range slices.Backward(node.Operands()) {
			if operand, ok := md.(*lir.MDNode); ok {
				n.stack = append(n.stack, operand)
			}
		}
	}
}

// numberLocals returns the numbers of the unnamed locals of f, by index, and -1
// for the named ones. It reuses buffer.
func numberLocals(f *lir.Function, buffer []int32) []int32 {
	numbers := slices.Grow(buffer[:0], f.NumLocals())[:f.NumLocals()]
	next := int32(0)
	assign := func(index int) {
		if f.LocalName(index) != "" {
			numbers[index] = -1
			return
		}
		numbers[index] = next
		next++
	}
	for i := range f.NumArgs() {
		assign(i)
	}
	for _, b := range f.Blocks {
		assign(b.Index())
		for in := b.First(); in != nil; in = in.Next() {
			if in.Type().Kind() != lir.VoidKind {
				assign(in.Index())
			}
		}
	}
	return numbers
}
