package lltext

import (
	"slices"
	"sync"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// numbering holds what the text numbers or lists by order of first use, so that the parts of a module can be printed
// apart. What a piece mentions is numbered before it is printed.
type numbering struct {
	module *lir.Module
	ctx    *lir.Context

	groupNumbers []int32   // by ID; one more than the number, or zero
	nodeNumbers  []numeral // by ID, or zero

	// These are worked out by the first printer that asks.
	structs        func() structList
	unnamedGlobals func() map[*lir.Global]int
}

// A structList holds the identified structs of a module.
type structList struct {
	all     []*lir.Type       // the unnamed come first
	numbers map[*lir.Type]int // of the unnamed
}

func listStructs(m *lir.Module) structList {
	list := structList{numbers: map[*lir.Type]int{}}
	var named []*lir.Type
	for _, t := range m.IdentifiedStructs() {
		if t.Name() != "" {
			named = append(named, t)
			continue
		}
		list.numbers[t] = len(list.all)
		list.all = append(list.all, t)
	}
	list.all = append(list.all, named...)
	return list
}

func numberUnnamedGlobals(m *lir.Module) map[*lir.Global]int {
	numbers := map[*lir.Global]int{}
	add := func(g *lir.Global) {
		if g.Name() == "" {
			numbers[g] = len(numbers)
		}
	}
	for _, v := range m.Variables {
		add(&v.Global)
	}
	for _, a := range slices.Concat(m.Aliases, m.IFuncs) {
		add(&a.Global)
	}
	for _, f := range m.Functions {
		add(&f.Global)
	}
	return numbers
}

func usedComdats(m *lir.Module) (comdats []*lir.Comdat) {
	seen := map[*lir.Comdat]bool{}
	add := func(c *lir.Comdat) {
		if c != nil && !seen[c] {
			seen[c] = true
			comdats = append(comdats, c)
		}
	}
	for _, f := range m.Functions {
		add(f.Comdat)
	}
	for _, v := range m.Variables {
		add(v.Comdat)
	}
	return comdats
}

// numberer numbers attribute groups and metadata nodes.
type numberer struct {
	*numbering
	groups         []*lir.AttrSet
	nodes          []*lir.MDNode
	nodeCounter    counter
	hasPlaceholder bool

	attachments []lir.Attachment
	stack       [][]lir.Metadata // the operands that are still to be visited, of each open node
}

func newNumberer(m *lir.Module) *numberer {
	counts := m.Context().Counts()
	return &numberer{nodes: make([]*lir.MDNode, 0, counts.Nodes), numbering: &numbering{
		module: m, ctx: m.Context(),
		groupNumbers: make([]int32, counts.AttrSets), nodeNumbers: make([]numeral, counts.Nodes),
		structs:        sync.OnceValue(func() structList { return listStructs(m) }),
		unnamedGlobals: sync.OnceValue(func() map[*lir.Global]int { return numberUnnamedGlobals(m) }),
	}}
}

// variable numbers what v mentions, and returns its weight.
func (n *numberer) variable(v *lir.Variable) int {
	n.global(&v.Global)
	n.group(v.Attrs)
	return variableWeight(v)
}

// beforeFunctions numbers what comes after the variables and before any function's metadata.
func (n *numberer) beforeFunctions() {
	m := n.module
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
}

// function numbers what f mentions, and returns its weight.
func (n *numberer) function(f *lir.Function) int {
	n.global(&f.Global)
	for _, b := range f.Blocks {
		for in := b.First(); in != nil; in = in.Next() {
			n.instruction(in)
		}
	}
	return functionWeight(f)
}

func (n *numberer) global(g *lir.Global) { n.attached(g.AppendMetadata(n.attachments, n.ctx)) }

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

// node numbers what root, which may be nil, reaches, depth first.
func (n *numberer) node(root *lir.MDNode) {
	if root = root.Resolved(); root == nil || !n.isNew(root) {
		return
	}
	for rest := n.add(root); len(rest) > 0 || len(n.stack) > 0; {
		if len(rest) == 0 {
			last := len(n.stack) - 1
			rest, n.stack = n.stack[last], n.stack[:last]
		}
		operand, ok := rest[0].(*lir.MDNode)
		if rest = rest[1:]; ok && n.isNew(operand) {
			if len(rest) > 0 {
				n.stack = append(n.stack, rest)
			}
			rest = n.add(operand)
		}
	}
}

// isNew reports whether node has yet to get a number. Expressions need none, as they are printed in place.
func (n *numberer) isNew(node *lir.MDNode) bool {
	return n.nodeNumbers[node.ID()] == 0 && node.Kind() != lir.DIExpression
}

// add gives node the next number, and returns its operands.
func (n *numberer) add(node *lir.MDNode) []lir.Metadata {
	if node.Kind() == lir.Placeholder {
		n.hasPlaceholder = true
	}
	n.nodes = append(n.nodes, node)
	n.nodeNumbers[node.ID()] = n.nodeCounter.next()
	return node.Operands()
}

// numberLocals returns the numbers of the unnamed locals of f, by index, and zero
// for the named ones. It reuses buffer.
func numberLocals(f *lir.Function, buffer []numeral) []numeral {
	numbers := slices.Grow(buffer[:0], f.NumLocals())[:f.NumLocals()]
	var c counter
	assign := func(index int) {
		if f.LocalName(index) != "" {
			numbers[index] = 0
		} else {
			numbers[index] = c.next()
		}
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
