package lir

import (
	"cmp"
	"slices"
)

// MDKind is the name under which a node is attached to an instruction or global.
type MDKind uint32

// The kinds that LLVM knows, with its numbers. Context.MDKind gives others.
const (
	KindDbg MDKind = iota
	KindTBAA
	KindProf
	KindFPMath
	KindRange
	KindTBAAStruct
	KindInvariantLoad
	KindAliasScope
	KindNoAlias
	KindNonTemporal
	KindMemParallelLoopAccess
	KindNonNull
	KindDereferenceable
	KindDereferenceableOrNull
	KindMakeImplicit
	KindUnpredictable
	KindInvariantGroup
	KindAlign
	KindLoop
	KindType
	KindSectionPrefix
	KindAbsoluteSymbol
	KindAssociated
	KindCallees
	KindIrrLoop
	KindAccessGroup
	KindCallback
	KindPreserveAccessIndex
	KindVCallVisibility
	KindNoUndef
	KindAnnotation
	KindNoSanitize
	KindFuncSanitize
	KindExclude
	KindMemProf
	KindCallsite
	KindKCFIType
	KindPCSections
	KindDIAssignID
	KindCoroOutsideFrame
	KindMMRA
	KindNoAliasAddrSpace
	KindCalleeType
	KindNoFree
	KindCaptures
	KindAllocToken
	KindImplicitRef
	numFixedKinds
)

var fixedKindNames = [numFixedKinds]string{
	KindDbg:                   "dbg",
	KindTBAA:                  "tbaa",
	KindProf:                  "prof",
	KindFPMath:                "fpmath",
	KindRange:                 "range",
	KindTBAAStruct:            "tbaa.struct",
	KindInvariantLoad:         "invariant.load",
	KindAliasScope:            "alias.scope",
	KindNoAlias:               "noalias",
	KindNonTemporal:           "nontemporal",
	KindMemParallelLoopAccess: "llvm.mem.parallel_loop_access",
	KindNonNull:               "nonnull",
	KindDereferenceable:       "dereferenceable",
	KindDereferenceableOrNull: "dereferenceable_or_null",
	KindMakeImplicit:          "make.implicit",
	KindUnpredictable:         "unpredictable",
	KindInvariantGroup:        "invariant.group",
	KindAlign:                 "align",
	KindLoop:                  "llvm.loop",
	KindType:                  "type",
	KindSectionPrefix:         "section_prefix",
	KindAbsoluteSymbol:        "absolute_symbol",
	KindAssociated:            "associated",
	KindCallees:               "callees",
	KindIrrLoop:               "irr_loop",
	KindAccessGroup:           "llvm.access.group",
	KindCallback:              "callback",
	KindPreserveAccessIndex:   "llvm.preserve.access.index",
	KindVCallVisibility:       "vcall_visibility",
	KindNoUndef:               "noundef",
	KindAnnotation:            "annotation",
	KindNoSanitize:            "nosanitize",
	KindFuncSanitize:          "func_sanitize",
	KindExclude:               "exclude",
	KindMemProf:               "memprof",
	KindCallsite:              "callsite",
	KindKCFIType:              "kcfi_type",
	KindPCSections:            "pcsections",
	KindDIAssignID:            "DIAssignID",
	KindCoroOutsideFrame:      "coro.outside.frame",
	KindMMRA:                  "mmra",
	KindNoAliasAddrSpace:      "noalias.addrspace",
	KindCalleeType:            "callee_type",
	KindNoFree:                "nofree",
	KindCaptures:              "captures",
	KindAllocToken:            "alloc_token",
	KindImplicitRef:           "implicit.ref",
}

// IsCustom reports whether LLVM does not know the kind.
func (k MDKind) IsCustom() bool { return k >= numFixedKinds }

// customKind is a kind that LLVM does not know. Attachments are ordered by when
// their kinds were first named, which rank records, counting from one.
type customKind struct {
	name string
	rank int
}

// MDKind returns the kind with the given name. While function bodies are built
// side by side, use Builder.MDKind.
func (c *Context) MDKind(name string) MDKind {
	kind := c.unrankedKind(name)
	c.rankKind(kind)
	return kind
}

func (c *Context) unrankedKind(name string) MDKind {
	if i := slices.Index(fixedKindNames[:], name); i >= 0 {
		return MDKind(i)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	kind, ok := c.kindsByName[name]
	if !ok {
		kind = numFixedKinds + MDKind(len(c.customKinds))
		c.customKinds = append(c.customKinds, customKind{name: name})
		c.kindsByName[name] = kind
	}
	return kind
}

func (c *Context) rankKind(kind MDKind) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if kind >= numFixedKinds && c.customKinds[kind-numFixedKinds].rank == 0 {
		c.numRanked++
		c.customKinds[kind-numFixedKinds].rank = c.numRanked
	}
}

// describeKind returns a kind's name and its place in the order of attachments.
func (c *Context) describeKind(kind MDKind) (name string, order int) {
	if kind < numFixedKinds {
		return fixedKindNames[kind], int(kind)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	custom := c.customKinds[kind-numFixedKinds]
	return custom.name, int(numFixedKinds) + custom.rank
}

// MDKindName returns the name of a kind.
func (c *Context) MDKindName(kind MDKind) string {
	name, _ := c.describeKind(kind)
	return name
}

// Attachment is a node under a kind.
type Attachment struct {
	Kind MDKind
	Node *MDNode
}

// attachments is a list of what is attached to an instruction or global. It
// takes one word where, as is usual, it is empty.
type attachments struct{ first *attachmentLink }

// The last link of a list is never changed, so lists can share it.
type attachmentLink struct {
	Attachment
	next *attachmentLink
}

func (a *attachments) get(kind MDKind) *MDNode {
	for link := a.first; link != nil; link = link.next {
		if link.Kind == kind {
			return link.Node.Resolved()
		}
	}
	return nil
}

func (a *attachments) add(kind MDKind, node *MDNode) {
	if node != nil {
		a.first = &attachmentLink{Attachment{kind, node}, a.first}
	}
}

func (a *attachments) set(kind MDKind, node *MDNode) {
	for link := &a.first; *link != nil; {
		if (*link).Kind == kind {
			*link = (*link).next
		} else {
			link = &(*link).next
		}
	}
	a.add(kind, node)
}

// Attach is [Instruction.SetMetadata] for the many instructions of a program that have the same one attachment.
func (b *Builder) Attach(in *Instruction, kind MDKind, node *MDNode) {
	if kind == KindDbg || node == nil || in.HasMetadata() {
		in.SetMetadata(kind, node)
		return
	}
	link := &b.lastLinks[node.ID()%len(b.lastLinks)]
	if *link == nil || (*link).Attachment != (Attachment{kind, node}) {
		*link = b.links.new()
		(*link).Attachment = Attachment{kind, node}
	}
	in.attached.first = *link
}

func (a *attachments) appendSorted(dst []Attachment, c *Context) []Attachment {
	if link := a.first; link != nil && link.next == nil {
		return append(dst, Attachment{link.Kind, link.Node.Resolved()})
	}
	start := len(dst)
	for link := a.first; link != nil; link = link.next {
		dst = append(dst, Attachment{link.Kind, link.Node.Resolved()})
	}
	if added := dst[start:]; len(added) > 1 {
		slices.Reverse(added)
		slices.SortStableFunc(added, func(x, y Attachment) int {
			_, i := c.describeKind(x.Kind)
			_, j := c.describeKind(y.Kind)
			return cmp.Compare(i, j)
		})
	}
	return dst
}
