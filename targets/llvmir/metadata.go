package llvmir

import (
	"errors"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// metadataCache holds what one goroutine has converted already.
type metadataCache struct {
	attachments ptrmap.Map[ir.Properties, conversion[[]lir.Attachment]]
	behaviors   map[behavior]*lir.AttrSet
	params      ptrmap.Map[ir.DictAttr, conversion[*lir.AttrSet]]
	passthrough ptrmap.Map[ir.ArrayAttr, []lir.Attr]
	functions   map[string]*lir.AttrSet // see functionAttrSet
	spareParams []*lir.AttrSet
}

// exportMetadata attaches what the inherent attributes of op ask for to the instruction that it became. It is called
// for loads, stores, atomics, inttoptr, branches, switches, calls, invokes, and intrinsics that access memory.
func (e *Exporter) exportMetadata(op *ir.Operation, kind llvm.Kind, in *lir.Instruction) error {
	// Few calls have the same properties, and most have nothing to attach.
	if kind == llvm.KindCall && !hasCallMetadata(op) {
		return nil
	}
	known, ok := e.cache.attachments.Get(op.Properties())
	if !ok {
		var err error
		if known, err = e.attachments(op); err != nil {
			return err
		}
		e.cache.attachments.Set(op.Properties(), known)
	}
	e.warnIf(op, known.warning)
	for _, a := range known.result {
		e.builder.Attach(in, a.Kind, a.Node)
	}
	return nil
}

func hasCallMetadata(call *ir.Operation) bool {
	return call.Slot(llvm.SlotCallTbaa) != nil || call.Slot(llvm.SlotCallAliasScopes) != nil ||
		call.Slot(llvm.SlotCallNoaliasScopes) != nil || call.Slot(llvm.SlotCallAccessGroups) != nil
}

// attachments converts the inherent attributes of op that stand for metadata. They are found by name, because
// operations of many kinds and dialects share them.
func (e *Exporter) attachments(op *ir.Operation) (c conversion[[]lir.Attachment], err error) {
	b := e.nodeBuilder()
	attach := func(kind lir.MDKind, node *lir.MDNode) {
		c.result = append(c.result, lir.Attachment{Kind: kind, Node: node})
	}
	for slot := range op.Info().Def.Attrs {
		a := op.Slot(slot)
		if a == nil {
			continue
		}
		array, _ := a.(*ir.ArrayAttr)
		list := array.Elems()
		if array != nil && len(list) == 0 {
			continue
		}
		switch op.Info().Def.Attrs[slot].Name {
		case "tbaa":
			if len(list) == 1 {
				attach(lir.KindTBAA, b.node(list[0]))
			} else {
				c.warning = "TBAA access tags were not translated: an LLVM instruction takes only one"
			}
		case "alias_scopes":
			attach(lir.KindAliasScope, b.list(list))
		case "noalias_scopes":
			attach(lir.KindNoAlias, b.list(list))
		case "access_groups":
			attach(lir.KindAccessGroup, b.oneOrList(list))
		case "loop_annotation":
			attach(lir.KindLoop, b.node(a))
		case "nontemporal":
			attach(lir.KindNonTemporal, e.ctx.Tuple(b.i32(1)))
		case "invariant":
			attach(lir.KindInvariantLoad, e.ctx.Tuple())
		case "invariantGroup":
			attach(lir.KindInvariantGroup, e.ctx.Tuple())
		case "dereferenceable":
			if d, ok := llvm.AsDereferenceableAttr(a); ok && d.MayBeNull() {
				attach(lir.KindDereferenceableOrNull, e.ctx.Tuple(b.i64(int64(d.Bytes()))))
			} else if ok {
				attach(lir.KindDereferenceable, e.ctx.Tuple(b.i64(int64(d.Bytes()))))
			}
		case "branch_weights":
			if weights, _ := a.(*ir.DenseArrayAttr); weights.Len() > 0 {
				attach(lir.KindProf, b.withInts(weights, lir.MDString("branch_weights")))
			}
		}
	}
	return c, b.err
}

// exportDialectAttr handles a discardable attribute whose name starts with "llvm.", such as llvm.mmra, on any
// operation. The instructions are those that the operation became.
func (e *Exporter) exportDialectAttr(op *ir.Operation, attr ir.NamedAttr, instructions []*lir.Instruction) error {
	if attr.Name != "llvm.mmra" {
		return nil // the others are the module's, or notes for passes
	}
	tags := []ir.Attribute{attr.Value}
	if array, ok := attr.Value.(*ir.ArrayAttr); ok {
		tags = array.Elems()
	}
	for _, tag := range tags {
		if _, ok := llvm.AsMMRATagAttr(tag); !ok {
			return op.Errorf("llvm.mmra must be an MMRA tag or an array of them, but has %s", tag)
		}
	}
	if len(tags) == 0 {
		return nil
	}
	b := e.nodeBuilder()
	node := b.oneOrList(tags)
	for _, in := range instructions {
		in.SetMetadata(lir.KindMMRA, node)
	}
	return b.err
}

// aliasScopeList returns the node that lists the given alias scopes.
func (e *Exporter) aliasScopeList(scopes []ir.Attribute) (*lir.MDNode, error) {
	b := e.nodeBuilder()
	list := b.list(scopes)
	return list, b.err
}

// hasKernelMetadata reports whether a function names kinds of metadata, whose order is that of their first use.
func hasKernelMetadata(op llvm.FuncOp) bool {
	return op.VecTypeHintAttr() != nil || op.WorkGroupSizeHint() != nil || op.ReqdWorkGroupSize() != nil ||
		op.IntelReqdSubGroupSizeAttr() != nil
}

// exportFunctionMetadata attaches the entry count and what OpenCL records of a kernel.
func (e *Exporter) exportFunctionMetadata(op llvm.FuncOp, f *lir.Function, defined bool) error {
	b := e.nodeBuilder()
	if op.FunctionEntryCountAttr() != nil {
		if !defined {
			return errors.New("a function without a body cannot have a 'function_entry_count'")
		}
		f.SetMetadata(lir.KindProf, e.ctx.Tuple(lir.MDString("function_entry_count"), b.i64(op.FunctionEntryCount())))
	}
	if hint, ok := op.VecTypeHint(); ok {
		t, err := e.Type(hint.Hint())
		if err != nil {
			return err
		}
		f.SetMetadata(e.ctx.MDKind("vec_type_hint"), e.ctx.Tuple(e.ctx.Undef(t), b.i32(oneIf(hint.IsSigned()))))
	}
	if sizes := op.WorkGroupSizeHint(); sizes != nil {
		f.SetMetadata(e.ctx.MDKind("work_group_size_hint"), b.withInts(sizes))
	}
	if sizes := op.ReqdWorkGroupSize(); sizes != nil {
		f.SetMetadata(e.ctx.MDKind("reqd_work_group_size"), b.withInts(sizes))
	}
	if op.IntelReqdSubGroupSizeAttr() != nil {
		f.SetMetadata(e.ctx.MDKind("intel_reqd_sub_group_size"), e.ctx.Tuple(b.i32(op.IntelReqdSubGroupSize())))
	}
	return nil
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
