package bitcode

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// list numbers things in the order in which they are first added.
type list[T comparable] struct {
	items   []T
	numbers map[T]uint64
}

func (l *list[T]) add(item T) uint64 {
	n, ok := l.numbers[item]
	if !ok {
		if l.numbers == nil {
			l.numbers = map[T]uint64{}
		}
		n = uint64(len(l.items))
		l.items, l.numbers[item] = append(l.items, item), n
	}
	return n
}

// assembly is inline assembly as bitcode has it: a constant, with the type of its call.
type assembly struct {
	lir.InlineAsm
	signature *lir.Type
}

// constantInfo is what is known of a constant, or of the address of a global.
type constantInfo struct {
	uses     uint32
	number   uint32
	metadata uint32 // one more than its place in mdConstants, or zero
	isPlaced bool   // it is a global of the module
}

// numFixedScopes counts the synchronization scopes that need no table.
const numFixedScopes = 2

// numbering holds the number of all that records refer to, but for the locals of functions. It is worked out
// beforehand, so that the functions can be encoded apart. Every constant and node belongs to the module, so that none
// is written twice.
type numbering struct {
	module *lir.Module
	ctx    *lir.Context

	types       []*lir.Type
	typeNumbers []uint32 // by ID; one more than the number, or zero

	// The values, in the order of their numbers.
	globalList []*lir.Global
	assemblies list[assembly]
	constants  []*lir.Constant

	constantInfos     []constantInfo // by ID
	masks             map[*lir.Instruction]*lir.Constant
	hasBlockAddresses bool
	blockAddressUsers map[*lir.Function]*list[*lir.Function]

	bundleTags, syncScopes list[string]
	attrNumbering
	metadataNumbering
}

func number(m *lir.Module) (*numbering, error) {
	counts := m.Context().Counts()
	n := &numbering{
		module: m, ctx: m.Context(), masks: map[*lir.Instruction]*lir.Constant{},
		typeNumbers: make([]uint32, counts.Types), constantInfos: make([]constantInfo, counts.Constants),
	}
	n.nodeNumbers, n.attrListNumbers = make([]uint32, counts.Nodes), map[string]uint64{}
	n.syncScopes.add("singlethread")
	n.syncScopes.add("")
	w := &walker{numbering: n}
	if w.walk(); w.err != nil {
		return nil, w.err
	}
	n.orderConstants()
	n.orderNodes()
	if n.hasBlockAddresses {
		n.findBlockAddressUsers()
	}
	return n, nil
}

func (n *numbering) numValues() int {
	return len(n.globalList) + len(n.assemblies.items) + len(n.constants)
}

func (n *numbering) typeID(t *lir.Type) uint64 { return uint64(n.typeNumbers[t.ID()] - 1) }

func (n *numbering) constantID(k *lir.Constant) uint64 { return uint64(n.constantInfos[k.ID()].number) }

// optionalID returns one more than the number of k, or zero for nil.
func (n *numbering) optionalID(k *lir.Constant) uint64 {
	if k == nil {
		return 0
	}
	return n.constantID(k) + 1
}

// orderConstants puts the most used constants last, where an instruction's relative operands are shortest. Within a
// rank it groups them by type, which a record sets for all that follow.
func (n *numbering) orderConstants() {
	type keyed struct {
		key      uint64
		position int
		constant *lir.Constant
	}
	order := make([]keyed, len(n.constants))
	for i, k := range n.constants {
		rank := uint64(bits.Len32(n.constantInfos[k.ID()].uses) / 2)
		order[i] = keyed{rank<<32 | n.typeID(k.Type()), i, k}
	}
	slices.SortFunc(order, func(a, b keyed) int { return cmp.Or(cmp.Compare(a.key, b.key), a.position-b.position) })
	first := len(n.globalList) + len(n.assemblies.items)
	for i, entry := range order {
		n.constants[i], n.constantInfos[entry.constant.ID()].number = entry.constant, uint32(first+i)
	}
}

// findBlockAddressUsers lists for each function the others that use the addresses of its blocks. A reader that loads
// functions on demand must load them together.
func (n *numbering) findBlockAddressUsers() {
	n.blockAddressUsers = map[*lir.Function]*list[*lir.Function]{}
	lastUser := make([]*lir.Function, len(n.constantInfos))
	var visit func(k *lir.Constant, user *lir.Function)
	visit = func(k *lir.Constant, user *lir.Function) {
		if lastUser[k.ID()] == user {
			return
		}
		lastUser[k.ID()] = user
		if b := k.Block(); b != nil && b.Parent() != user {
			if n.blockAddressUsers[b.Parent()] == nil {
				n.blockAddressUsers[b.Parent()] = &list[*lir.Function]{}
			}
			n.blockAddressUsers[b.Parent()].add(user)
		}
		for _, operand := range k.Operands() {
			visit(operand, user)
		}
	}
	for _, f := range n.module.Functions {
		for _, b := range f.Blocks {
			for in := b.First(); in != nil; in = in.Next() {
				for _, v := range in.Operands() {
					if k, ok := v.(*lir.Constant); ok {
						visit(k, f)
					}
				}
			}
		}
	}
}

// walker fills a numbering.
type walker struct {
	*numbering
	attachments []lir.Attachment
	key         []byte
	stack       []nodeFrame
	numVisited  int // of the distinct nodes
	err         error
}

func (w *walker) walk() {
	m := w.module
	aliases := slices.Concat(m.Aliases, m.IFuncs)
	for _, v := range m.Variables {
		w.place(&v.Global)
	}
	for _, f := range m.Functions {
		w.place(&f.Global)
	}
	for _, a := range aliases {
		w.place(&a.Global)
	}
	for _, v := range m.Variables {
		w.optional(v.Init)
		w.attrList(&lir.AttrList{Func: v.Attrs})
		w.attached(v.AppendMetadata(w.attachments, w.ctx))
	}
	for _, a := range aliases {
		if a.Target == nil {
			w.err = cmp.Or(w.err, fmt.Errorf("@%s has no target", a.Name()))
		}
		w.optional(a.Target)
		w.attached(a.AppendMetadata(w.attachments, w.ctx))
	}
	for _, named := range m.NamedMetadata {
		for _, node := range named.Nodes {
			w.node(node)
		}
	}
	for _, f := range m.Functions {
		w.function(f)
	}
}

func (w *walker) place(g *lir.Global) {
	w.constantInfos[g.Addr().ID()] = constantInfo{number: uint32(len(w.globalList)), isPlaced: true}
	w.globalList = append(w.globalList, g)
	w.typ(g.ValueType())
	w.typ(g.Addr().Type())
}

// extend makes a table long enough for an ID. The walk itself makes some types and constants.
func extend[T any](table []T, id int) []T {
	return append(table, make([]T, max(0, id+1-len(table)))...)
}

func (w *walker) typ(t *lir.Type) {
	if t.ID() >= len(w.typeNumbers) || w.typeNumbers[t.ID()] == 0 {
		w.newType(t)
	}
}

func (w *walker) newType(t *lir.Type) {
	if t.Elem() != nil {
		w.typ(t.Elem())
	}
	for _, member := range t.Members() {
		w.typ(member)
	}
	w.types, w.typeNumbers = append(w.types, t), extend(w.typeNumbers, t.ID())
	w.typeNumbers[t.ID()] = uint32(len(w.types))
}

func (w *walker) optional(k *lir.Constant) {
	if k != nil {
		w.constant(k)
	}
}

func (w *walker) constant(k *lir.Constant) {
	if k.ID() >= len(w.constantInfos) {
		w.constantInfos = extend(w.constantInfos, k.ID())
	}
	info := &w.constantInfos[k.ID()]
	if info.uses++; info.uses > 1 || info.isPlaced {
		return
	}
	switch k.Kind() {
	case lir.ConstGlobal:
		w.err = cmp.Or(w.err, fmt.Errorf("@%s is used but is not in the module", k.Global().Name()))
	case lir.ConstBlockAddress:
		w.hasBlockAddresses = true
	}
	w.typ(k.Type())
	if source := k.SourceType(); source != nil {
		w.typ(source)
	}
	for _, operand := range spelled(w.ctx, k).Operands() {
		w.constant(operand)
	}
	w.constants = append(w.constants, k)
}

func (w *walker) function(f *lir.Function) {
	w.attrList(&f.Attrs)
	w.optional(f.Prefix)
	w.optional(f.Prologue)
	w.optional(f.Personality)
	w.attached(f.AppendMetadata(w.attachments, w.ctx))
	var last *lir.MDNode
	for _, b := range f.Blocks {
		for in := b.First(); in != nil; in = in.Next() {
			w.instruction(in)
			if in.Op().IsDebugRecord() {
				w.node(in.Loc)
			} else if in.Loc != last && in.Loc != nil {
				last = in.Loc // an instruction's own location is spelled out, and needs no number
				for _, md := range last.Resolved().Operands() {
					w.metadata(md)
				}
			}
		}
	}
}

func (w *walker) instruction(in *lir.Instruction) {
	w.typ(in.Type())
	if source := in.SourceType(); source != nil {
		w.typ(source)
	}
	w.values(in.Operands())
	if call := in.Call(); call != nil {
		w.attrList(&call.Attrs)
		for _, bundle := range call.Bundles {
			w.bundleTags.add(bundle.Tag)
			w.values(bundle.Operands)
		}
		if asm, ok := in.Callee().(*lir.InlineAsm); ok {
			w.typ(asm.Type())
			w.assemblies.add(assembly{*asm, in.SourceType()})
		}
	} else if in.Op() == lir.ShuffleVector {
		w.masks[in] = shuffleMask(w.ctx, in)
		w.constant(w.masks[in])
	} else if in.Ordering != lir.NotAtomic {
		w.syncScopes.add(in.SyncScope())
	}
	w.attached(in.AppendMetadata(w.attachments, w.ctx))
}

func (w *walker) values(values []lir.Value) {
	for _, v := range values {
		switch v := v.(type) {
		case *lir.Constant:
			w.constant(v)
		case *lir.MetadataValue:
			w.metadata(v.MD)
		}
	}
}
