package llvmir

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A nodeRole says what a tuple is used as, which its operands do not tell.
type nodeRole uint8

const (
	tbaaTagRole nodeRole = iota
	tbaaTypeRole
	scopeListRole
	scopeRole
	groupListRole
	loopRole
	numNodeRoles
)

// node returns what metadata becomes in a role. A cycle that is no mere reference to itself becomes nothing.
func (im *Importer) node(role nodeRole, md lir.Metadata) importedNode {
	node, _ := md.(*lir.MDNode)
	if node == nil || node.Kind() != lir.Tuple {
		return importedNode{}
	}
	cache := &im.attrCache
	imported, ok := cache.nodes[role].Get(node)
	if ok {
		return imported
	}
	cache.nodes[role].Set(node, importedNode{})
	cache.depth.descend(func() { imported = im.newNode(role, node) })
	cache.nodes[role].Set(node, imported)
	return imported
}

func (im *Importer) newNode(role nodeRole, node *lir.MDNode) (imported importedNode) {
	switch role {
	case tbaaTagRole:
		imported = im.tbaaTag(node.Operands())
	case tbaaTypeRole:
		imported = im.tbaaType(node.Operands())
	case scopeListRole:
		scope := func(md lir.Metadata) ir.Attribute { return im.node(scopeRole, md).attr }
		imported = im.arrayOf(node.Operands(), scope)
	case scopeRole:
		imported = im.aliasScope(node)
	case groupListRole:
		imported = im.arrayOf(accessGroupsIn(node), im.accessGroup)
	default:
		imported = im.loopAnnotation(node)
	}
	return imported
}

// An identityKey is a node with what its distinct attribute refers to.
type identityKey struct {
	node    *lir.MDNode
	content ir.Attribute
}

// identity returns the distinct attribute that stands for a node in all functions.
func (im *Importer) identity(node *lir.MDNode, content ir.Attribute) *ir.DistinctAttr {
	shared, key := &im.attrs, identityKey{node, content}
	shared.mu.Lock()
	defer shared.mu.Unlock()
	if shared.identities == nil {
		shared.identities = map[identityKey]*ir.DistinctAttr{}
	}
	if shared.identities[key] == nil {
		shared.identities[key] = ir.NewDistinct(content)
	}
	return shared.identities[key]
}

// tbaaTag returns a list of one tag. The dialect has only the format without sizes.
func (im *Importer) tbaaTag(operands []lir.Metadata) importedNode {
	if len(operands) != 3 && len(operands) != 4 {
		return importedNode{}
	}
	base, access := im.node(tbaaTypeRole, operands[0]).attr, im.node(tbaaTypeRole, operands[1]).attr
	_, hasBase := llvm.AsTBAATypeDescriptorAttr(base)
	_, hasAccess := llvm.AsTBAATypeDescriptorAttr(access)
	offset, hasOffset := mdInt(operands[2])
	constant, hasFlag := onlyInt(operands[3:])
	if !hasBase || !hasAccess || !hasOffset || len(operands) == 4 && !hasFlag {
		return importedNode{}
	}
	return wholeNode(im.ctx.Array(llvm.NewTBAATagAttr(im.ctx, base, access, int64(offset), constant != 0)))
}

// tbaaType returns a root or a type descriptor.
func (im *Importer) tbaaType(operands []lir.Metadata) importedNode {
	var name lir.MDString
	named := false
	if len(operands) > 0 {
		name, named = operands[0].(lir.MDString)
	}
	switch {
	case len(operands) <= 1 && named:
		return wholeNode(llvm.NewTBAARootAttr(im.ctx, im.ctx.Str(string(name))))
	case len(operands) <= 1:
		return wholeNode(llvm.NewTBAARootAttr(im.ctx, nil))
	case !named, len(operands) > 2 && len(operands)%2 == 0:
		return importedNode{}
	}
	var members []ir.Attribute
	for i := 1; i < len(operands); i += 2 {
		member, offset, ok := im.node(tbaaTypeRole, operands[i]).attr, uint64(0), true
		if i+1 < len(operands) {
			offset, ok = mdInt(operands[i+1])
		}
		if member == nil || !ok {
			return importedNode{}
		}
		members = append(members, llvm.NewTBAAMemberAttr(im.ctx, member, int64(offset)))
	}
	return wholeNode(llvm.NewTBAATypeDescriptorAttr(im.ctx, string(name), members))
}

// importScopeList returns the alias scopes that a node lists, or nil if it is no such list.
func (im *Importer) importScopeList(list *lir.MDNode) []ir.Attribute {
	scopes, _ := im.node(scopeListRole, list.Resolved()).attr.(*ir.ArrayAttr)
	return scopes.Elems()
}

func (im *Importer) aliasScope(scope *lir.MDNode) importedNode {
	id, description := im.scopeLabels(scope, 2)
	if id == nil {
		return importedNode{}
	}
	domain, _ := scope.Operands()[1].(*lir.MDNode)
	domainID, domainDescription := im.scopeLabels(domain, 1)
	if domainID == nil {
		return importedNode{}
	}
	domainAttr := llvm.NewAliasScopeDomainAttr(im.ctx, domainID, domainDescription)
	return wholeNode(llvm.NewAliasScopeAttr(im.ctx, id, domainAttr, description))
}

// scopeLabels returns the id of a scope or a domain, or nil if it is malformed, and the description that may follow its
// fixed operands.
func (im *Importer) scopeLabels(node *lir.MDNode, numFixed int) (id, description ir.Attribute) {
	operands, _ := mdTuple(node)
	if len(operands) < numFixed {
		return nil, nil
	}
	if len(operands) > numFixed {
		text, ok := operands[numFixed].(lir.MDString)
		if !ok {
			return nil, nil
		}
		description = im.ctx.Str(string(text))
	}
	if name, ok := operands[0].(lir.MDString); ok {
		return im.ctx.Str(string(name)), description
	}
	if operands[0] != lir.Metadata(node) {
		return nil, nil
	}
	return im.identity(node, im.ctx.Unit()), description
}

// accessGroupsIn returns the groups of an attachment, which is a group or a list of them.
func accessGroupsIn(node *lir.MDNode) []lir.Metadata {
	if len(node.Operands()) == 0 {
		return []lir.Metadata{node}
	}
	return node.Operands()
}

// accessGroup returns nil unless md is a group.
func (im *Importer) accessGroup(md lir.Metadata) ir.Attribute {
	node, _ := md.(*lir.MDNode)
	if operands, ok := mdTuple(node); !ok || len(operands) > 0 || !node.IsDistinct() {
		return nil
	}
	return llvm.NewAccessGroupAttr(im.ctx, im.identity(node, im.ctx.Unit()))
}

// hasMembers reports whether any instruction of the module names an access group or an alias scope.
func (s *importState) hasMembers(group lir.Metadata) bool {
	if !s.hasAllBodies() {
		return false
	}
	s.attrs.groupsOnce.Do(func() {
		s.attrs.usedGroups = map[lir.Metadata]bool{}
		for _, f := range s.module.Functions {
			for _, block := range f.Blocks {
				for in := block.First(); in != nil; in = in.Next() {
					s.noteGroups(in)
				}
			}
		}
	})
	return s.attrs.usedGroups[group]
}

func (s *importState) noteGroups(in *lir.Instruction) {
	for _, kind := range [...]lir.MDKind{lir.KindAccessGroup, lir.KindAliasScope, lir.KindNoAlias} {
		// A list is marked too, so that it is read once; so is a lone access group, which stands for itself.
		if list := in.Metadata(kind); list != nil && !s.attrs.usedGroups[list] {
			s.attrs.usedGroups[list] = true
			for _, group := range list.Operands() {
				s.attrs.usedGroups[group] = true
			}
		}
	}
}
