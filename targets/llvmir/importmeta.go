package llvmir

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// An importedNode is what a node became. The zero value means that the dialect has nothing for it.
type importedNode struct {
	attr ir.Attribute
	// whole says that attr, which may then be nil, tells all that the node does.
	whole bool
}

func wholeNode(attr ir.Attribute) importedNode { return importedNode{attr, true} }

// instructionMetadata adds the metadata of an instruction, other than !dbg, to the state of its operation. It is called
// for each instruction that has any. The kind is KindNone for an operation of another dialect; s is nil for a phi.
func (im *Importer) instructionMetadata(s *ir.OpState, _ llvm.Kind, in *lir.Instruction) error {
	im.attrCache.attachments = in.AppendMetadata(im.attrCache.attachments[:0], im.module.Context())
	return im.attach(s, im.attrCache.attachments)
}

// attach adds attachments to s, which may be nil: as attributes of the dialect where it has them, and else as kept ones
// if they matter or the import is lossless.
func (im *Importer) attach(s *ir.OpState, attachments []lir.Attachment) error {
	var kept []ir.Attribute
	for _, a := range attachments {
		if a.Kind == lir.KindDbg {
			continue
		}
		var name string
		var imported importedNode
		if s != nil {
			name, imported = im.attachment(s, a)
		}
		if !imported.whole {
			kind, matters := im.module.Context().MDKindName(a.Kind), im.metadataMatters(a.Kind)
			if s != nil && (matters || im.options.Lossless) {
				if node := im.keepAttached(a); node != nil {
					kept = append(kept, im.ctx.Array(im.ctx.Str(kind), node))
					continue
				}
			}
			if matters {
				return cannotKeep(kind)
			}
			im.lose(loss{metadataLoss, kind})
		}
		if imported.attr != nil {
			s.SetAttr(name, imported.attr)
		}
	}
	if len(kept) > 0 {
		s.SetAttr(keptMetadata, im.ctx.Array(kept...))
	}
	return nil
}

// attachment returns the attribute that stands for a on the operation of s, with its name.
func (im *Importer) attachment(s *ir.OpState, a lir.Attachment) (string, importedNode) {
	c, node := im.ctx, a.Node
	name := im.attachmentName(a.Kind)
	if name != mmraName && s.Info.Def.Slot(name) < 0 || node.Kind() != lir.Tuple {
		return "", importedNode{}
	}
	operands := node.Operands()
	switch name {
	case "tbaa":
		return name, im.node(tbaaTagRole, node)
	case "alias_scopes", "noalias_scopes":
		return name, im.node(scopeListRole, node)
	case "access_groups":
		return name, im.node(groupListRole, node)
	case "loop_annotation":
		return name, im.node(loopRole, node)
	case mmraName:
		return name, im.mmra(node)
	case "nontemporal", "invariant", "invariantGroup":
		return name, wholeNode(c.Unit())
	case "branch_weights":
		return name, im.branchWeights(operands, len(s.Successors))
	case "dereferenceable":
		// An operation has room for one of the two kinds, and the reference gives it to the weaker.
		orNull := a.Kind == lir.KindDereferenceableOrNull
		bytes, ok := onlyInt(operands)
		if ok && int64(bytes) >= 0 && (orNull || im.instruction.Metadata(lir.KindDereferenceableOrNull) == nil) {
			return name, wholeNode(llvm.NewDereferenceableAttr(c, bytes, orNull))
		}
	case "function_entry_count":
		if len(operands) == 2 && operands[0] == lir.MDString(name) {
			if count, ok := mdInt(operands[1]); ok {
				return name, wholeNode(c.I64(int64(count)))
			}
		}
	case "vec_type_hint":
		return name, im.vecTypeHint(operands)
	case "work_group_size_hint", "reqd_work_group_size":
		return name, im.int32Array(operands)
	case "intel_reqd_sub_group_size":
		if size, ok := onlyInt(operands); ok {
			return name, wholeNode(c.I32(int32(size)))
		}
	}
	return "", importedNode{}
}

const mmraName = "llvm.mmra"

// attachmentName returns the name of the attribute that may stand for a kind of metadata, or "".
func (im *Importer) attachmentName(kind lir.MDKind) string {
	switch kind {
	case lir.KindTBAA:
		return "tbaa"
	case lir.KindAliasScope:
		return "alias_scopes"
	case lir.KindNoAlias:
		return "noalias_scopes"
	case lir.KindAccessGroup:
		return "access_groups"
	case lir.KindLoop:
		return "loop_annotation"
	case lir.KindNonTemporal:
		return "nontemporal"
	case lir.KindInvariantLoad:
		return "invariant"
	case lir.KindInvariantGroup:
		return "invariantGroup"
	case lir.KindDereferenceable, lir.KindDereferenceableOrNull:
		return "dereferenceable"
	case lir.KindMMRA:
		return mmraName
	case lir.KindProf:
		if im.instruction == nil {
			return "function_entry_count"
		}
		return "branch_weights"
	}
	switch name := im.module.Context().MDKindName(kind); name {
	case "vec_type_hint", "work_group_size_hint", "reqd_work_group_size", "intel_reqd_sub_group_size":
		return name
	}
	return ""
}

// mdInt returns the value, without a sign, of metadata that is an integer of up to 64 bits.
func mdInt(md lir.Metadata) (uint64, bool) {
	if k, ok := md.(*lir.Constant); ok && k.Kind() == lir.ConstInt && k.Int().Width() <= 64 {
		return k.Int().Uint64(), true
	}
	return 0, false
}

func onlyInt(operands []lir.Metadata) (uint64, bool) {
	if len(operands) != 1 {
		return 0, false
	}
	return mdInt(operands[0])
}

// mdTuple returns the operands of metadata that is a tuple.
func mdTuple(md lir.Metadata) ([]lir.Metadata, bool) {
	if node, ok := md.(*lir.MDNode); ok && node != nil && node.Resolved().Kind() == lir.Tuple {
		return node.Resolved().Operands(), true
	}
	return nil, false
}

// mdStrings returns the operands of a tuple of strings.
func mdStrings(md lir.Metadata) ([]string, bool) {
	operands, ok := mdTuple(md)
	values := make([]string, len(operands))
	for i, operand := range operands {
		text, isText := operand.(lir.MDString)
		values[i], ok = string(text), ok && isText
	}
	return values, ok
}

func (im *Importer) int32Array(operands []lir.Metadata) importedNode {
	values := make([]int32, len(operands))
	for i, operand := range operands {
		n, ok := mdInt(operand)
		if !ok {
			return importedNode{}
		}
		values[i] = int32(n)
	}
	return wholeNode(im.ctx.I32Array(values...))
}

func (im *Importer) branchWeights(operands []lir.Metadata, numSuccessors int) importedNode {
	if len(operands) < 2 || operands[0] != lir.MDString("branch_weights") {
		return importedNode{}
	}
	weights, expected := operands[1:], operands[1] == lir.MDString("expected")
	if expected {
		weights = weights[1:]
	}
	if len(weights) == 0 || len(weights) != numSuccessors {
		return importedNode{}
	}
	imported := im.int32Array(weights)
	// That the weights come from llvm.expect serves only LLVM's diagnostics, and is not worth a warning.
	imported.whole = imported.whole && (!expected || !im.options.Lossless)
	return imported
}

func (im *Importer) vecTypeHint(operands []lir.Metadata) importedNode {
	if len(operands) != 2 {
		return importedNode{}
	}
	sample, isValue := operands[0].(*lir.Constant)
	signed, isInt := mdInt(operands[1])
	if !isValue || !isInt {
		return importedNode{}
	}
	return wholeNode(llvm.NewVecTypeHintAttr(im.ctx, im.typeAttr(sample.Type()), signed != 0))
}

// mmra converts a tag that relaxes the memory model, or a list of them.
func (im *Importer) mmra(node *lir.MDNode) importedNode {
	tag := func(md lir.Metadata) ir.Attribute {
		if parts, ok := mdStrings(md); ok && len(parts) == 2 {
			return llvm.NewMMRATagAttr(im.ctx, parts[0], parts[1])
		}
		return nil
	}
	if single := tag(node); single != nil {
		return wholeNode(single)
	}
	return im.arrayOf(node.Operands(), tag)
}

// arrayOf returns the array of what the operands become, unless one of them becomes nil.
func (im *Importer) arrayOf(operands []lir.Metadata, convert func(lir.Metadata) ir.Attribute) importedNode {
	elems := make([]ir.Attribute, len(operands))
	for i, operand := range operands {
		if elems[i] = convert(operand); elems[i] == nil {
			return importedNode{}
		}
	}
	return wholeNode(im.ctx.Array(elems...))
}
