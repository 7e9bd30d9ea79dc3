package llvmir

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// moduleMetadata holds the node of each attribute, so that all functions share the distinct ones.
type moduleMetadata struct {
	mu    sync.Mutex
	nodes ptrmap.Map[ir.RecordAttr, *lir.MDNode]

	restored restoredNodes
	warnings pendingWarnings
}

// A nodeBuilder turns attributes into metadata, and keeps the first error.
type nodeBuilder struct {
	ctx    *lir.Context
	shared *moduleMetadata
	debug  *debugInfo
	depth  stackDepth // the lock of shared is held while this is above zero
	err    error
}

func (e *Exporter) nodeBuilder() nodeBuilder {
	return nodeBuilder{ctx: e.ctx, shared: &e.metadata, debug: e.debug}
}

func (b *nodeBuilder) i32(v int64) *lir.Constant { return b.ctx.Int64(b.ctx.IntType(32), v) }
func (b *nodeBuilder) i64(v int64) *lir.Constant { return b.ctx.Int64(b.ctx.IntType(64), v) }

// withInts returns the tuple of the leading operands and then the values, each as an i32.
func (b *nodeBuilder) withInts(values *ir.DenseArrayAttr, leading ...lir.Metadata) *lir.MDNode {
	for i := range values.Len() {
		leading = append(leading, b.i32(values.Int64(i)))
	}
	return b.ctx.Tuple(leading...)
}

// list returns the tuple of the leading operands and then the nodes of attrs.
func (b *nodeBuilder) list(attrs []ir.Attribute, leading ...lir.Metadata) *lir.MDNode {
	for _, a := range attrs {
		leading = append(leading, b.node(a))
	}
	return b.ctx.Tuple(leading...)
}

// oneOrList is list for the kinds of metadata that give a lone element as it is.
func (b *nodeBuilder) oneOrList(attrs []ir.Attribute) *lir.MDNode {
	if len(attrs) == 1 {
		return b.node(attrs[0])
	}
	return b.list(attrs)
}

func (b *nodeBuilder) failf(format string, args ...any) *lir.MDNode {
	b.err = cmp.Or(b.err, fmt.Errorf(format, args...))
	return nil
}

// node returns the one node that a stands for, or nil after an error.
func (b *nodeBuilder) node(a ir.Attribute) *lir.MDNode {
	record, ok := a.(*ir.RecordAttr)
	switch {
	case b.err != nil:
		return nil
	case !ok:
		return b.failf("attribute %s has no equal in LLVM's metadata", a)
	case b.depth == 0:
		b.shared.mu.Lock()
		defer b.shared.mu.Unlock()
	}
	node, ok := b.shared.nodes.Get(record)
	if !ok {
		b.depth.descend(func() { node = b.newNode(record) })
		if b.err == nil {
			b.shared.nodes.Set(record, node)
		}
	}
	return node
}

func (b *nodeBuilder) newNode(a *ir.RecordAttr) *lir.MDNode {
	switch a.Def() {
	case llvm.AccessGroupAttrDef:
		return b.ctx.DistinctTuple()
	case llvm.AliasScopeDomainAttrDef:
		domain := llvm.AliasScopeDomainAttr{RecordAttr: a}
		return b.identified(domain.Id(), domain.DescriptionAttr())
	case llvm.AliasScopeAttrDef:
		scope := llvm.AliasScopeAttr{RecordAttr: a}
		return b.identified(scope.Id(), scope.DescriptionAttr(), b.node(scope.DomainAttr()))
	case llvm.TBAARootAttrDef:
		return b.identified(llvm.TBAARootAttr{RecordAttr: a}.IdAttr(), nil)
	case llvm.TBAATypeDescriptorAttrDef:
		return b.tbaaType(llvm.TBAATypeDescriptorAttr{RecordAttr: a})
	case llvm.TBAATagAttrDef:
		tag := llvm.TBAATagAttr{RecordAttr: a}
		operands := []lir.Metadata{b.node(tag.BaseTypeAttr()), b.node(tag.AccessTypeAttr()), b.i64(tag.Offset())}
		if tag.Constant() {
			operands = append(operands, b.i64(1))
		}
		return b.ctx.Tuple(operands...)
	case llvm.MMRATagAttrDef:
		tag := llvm.MMRATagAttr{RecordAttr: a}
		return b.ctx.Tuple(lir.MDString(tag.Prefix()), lir.MDString(tag.Suffix()))
	case llvm.LoopAnnotationAttrDef:
		return b.loop(llvm.LoopAnnotationAttr{RecordAttr: a})
	}
	return b.failf("attribute %s has no equal in LLVM's metadata", a)
}

// identified returns a node that starts with its identity, which is id if that is a string and else the node itself,
// and ends with the description if there is one.
func (b *nodeBuilder) identified(id, description ir.Attribute, operands ...lir.Metadata) *lir.MDNode {
	if text, ok := description.(*ir.StringAttr); ok {
		operands = append(operands, lir.MDString(text.Value()))
	}
	if name, ok := id.(*ir.StringAttr); ok {
		return b.ctx.Tuple(append([]lir.Metadata{lir.MDString(name.Value())}, operands...)...)
	}
	return b.ctx.SelfTuple(operands...)
}

func (b *nodeBuilder) tbaaType(t llvm.TBAATypeDescriptorAttr) *lir.MDNode {
	operands := []lir.Metadata{lir.MDString(t.Id())}
	for _, a := range t.Members() {
		member, ok := llvm.AsTBAAMemberAttr(a)
		if !ok {
			return b.failf("attribute %s is not a member of a TBAA type", a)
		}
		operands = append(operands, b.node(member.TypeDesc()), b.i64(member.Offset()))
	}
	return b.ctx.Tuple(operands...)
}
