package llvmverify

import (
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// DWARF's numbers, and those of LLVM's flags.
const (
	tagArray, tagClass, tagEnumeration, tagImportedDecl, tagMember = 0x01, 0x02, 0x04, 0x08, 0x0d
	tagPointer, tagReference, tagString, tagStruct, tagTypedef     = 0x0f, 0x10, 0x12, 0x13, 0x16
	tagUnion, tagVariant, tagInheritance, tagMemberPointer, tagSet = 0x17, 0x19, 0x1c, 0x1f, 0x20
	tagBase, tagConst, tagFriend, tagNamelist, tagVariantPart      = 0x24, 0x26, 0x2a, 0x2b, 0x33
	tagVariable, tagVolatile, tagRestrict, tagImportedModule       = 0x34, 0x35, 0x37, 0x3a
	tagUnspecified, tagRvalueReference, tagTemplateAlias           = 0x3b, 0x42, 0x43
	tagAtomic, tagImmutable, tagPtrAuth                            = 0x47, 0x4b, 0x4300

	flagVector, flagsReference, flagAllCallsDescribed = 1 << 11, 3 << 13, 1 << 29
	flagArtificial, flagStaticMember                  = 1 << 6, 1 << 12
	subprogramDefinition                              = 1 << 3
)

func isType(md lir.Metadata) bool {
	return is(md, lir.DIBasicType, lir.DIFixedPointType, lir.DIStringType, lir.DIDerivedType, lir.DISubrangeType,
		lir.DICompositeType, lir.DISubroutineType)
}

func isLocalScope(md lir.Metadata) bool {
	return is(md, lir.DISubprogram, lir.DILexicalBlock, lir.DILexicalBlockFile)
}

func isScope(md lir.Metadata) bool {
	return isLocalScope(md) || isType(md) ||
		is(md, lir.DIFile, lir.DICompileUnit, lir.DINamespace, lir.DIModule, lir.DICommonBlock)
}

func isDefinition(subprogram *lir.MDNode) bool {
	return subprogram.Uint(lir.FieldSPFlags)&subprogramDefinition != 0
}

// debugNode checks the fields of one node.
func (c *checker) debugNode(n *lir.MDNode) {
	if n.Kind() == lir.Tuple || !c.check(n.Kind() != lir.Placeholder, "a metadata node is never defined") {
		return
	}
	defer c.about(c.about(DebugInfo))
	switch n.Kind() {
	case lir.DIExpression:
		c.check(isValidExpression(n.Ints()), "a DIExpression has an unknown operation, or one out of place")
		return
	case lir.DILocation:
		scope, inlinedAt := n.Operands()[0], n.Operands()[1]
		c.localScope(n, scope)
		c.check(inlinedAt == nil || is(inlinedAt, lir.DILocation), "a location must be inlined at a location")
		return
	}
	file, scope := n.Ref(lir.FieldFile), n.Ref(lir.FieldScope)
	c.field(n, lir.FieldFile, file == nil || is(file, lir.DIFile) || n.Kind() == lir.DIModule, "a file")
	c.field(n, lir.FieldScope, scope == nil || isScope(scope) || n.Kind() == lir.DIGlobalVariable, "a scope")
	for _, f := range [...]lir.Field{lir.FieldType, lir.FieldBaseType} {
		c.field(n, f, n.Ref(f) == nil || isType(n.Ref(f)), "a type")
	}
	tag := n.Uint(lir.FieldTag)
	switch n.Kind() {
	case lir.DIBasicType:
		c.field(n, lir.FieldTag, oneOf(tag, tagBase, tagUnspecified, tagString), "that of a basic type")
	case lir.DIStringType:
		c.field(n, lir.FieldTag, tag == tagString, "DW_TAG_string_type")
	case lir.DIDerivedType:
		c.field(n, lir.FieldTag, oneOf(tag, tagTypedef, tagPointer, tagMemberPointer, tagReference, tagRvalueReference,
			tagConst, tagImmutable, tagVolatile, tagRestrict, tagAtomic, tagPtrAuth, tagMember, tagInheritance,
			tagFriend, tagSet, tagTemplateAlias) || tag == tagVariable && n.Uint(lir.FieldFlags)&flagStaticMember != 0,
			"that of a derived type")
		c.field(n, lir.FieldDWARFAddressSpace, n.Ref(lir.FieldDWARFAddressSpace) == nil ||
			oneOf(tag, tagPointer, tagReference, tagRvalueReference), "absent, except in a pointer or a reference")
	case lir.DICompositeType:
		c.compositeType(n, tag)
	case lir.DISubroutineType:
		c.list(n, lir.FieldTypes, "types", func(md lir.Metadata) bool { return md == nil || isType(md) })
	case lir.DISubrange, lir.DIGenericSubrange:
		c.subrange(n)
	case lir.DICompileUnit:
		c.check(n.IsDistinct() && c.listedUnits[n], "a compile unit must be distinct, and listed in !llvm.dbg.cu")
		c.field(n, lir.FieldFile, is(file, lir.DIFile) && n.Node(lir.FieldFile).Text(lir.FieldFilename) != "",
			"a file with a name")
	case lir.DISubprogram:
		c.subprogram(n)
	case lir.DILexicalBlock, lir.DILexicalBlockFile:
		c.localScope(n, scope)
	case lir.DILocalVariable, lir.DILabel:
		c.field(n, lir.FieldScope, isLocalScope(scope), "a subprogram or a lexical block")
		c.field(n, lir.FieldType, !is(n.Ref(lir.FieldType), lir.DISubroutineType), "the type of a value")
	case lir.DIGlobalVariable:
		c.field(n, lir.FieldType, n.Ref(lir.FieldType) != nil || n.Uint(lir.FieldIsDefinition) == 0, "given")
	case lir.DIGlobalVariableExpression:
		c.field(n, lir.FieldVar, is(n.Ref(lir.FieldVar), lir.DIGlobalVariable), "a global variable")
		c.fragment(n.Node(lir.FieldVar), n.Node(lir.FieldExpr))
	case lir.DIModule:
		c.field(n, lir.FieldName, n.Text(lir.FieldName) != "", "given")
	case lir.DIImportedEntity:
		c.field(n, lir.FieldTag, oneOf(tag, tagImportedModule, tagImportedDecl), "that of an import")
	}
}

func (c *checker) field(n *lir.MDNode, f lir.Field, ok bool, want string) {
	if ok {
		return
	}
	if name := n.Text(lir.FieldName); name != "" {
		c.failf("the '%s' of the %v %q must be %s", f, n.Kind(), name, want)
	}
	c.failf("the '%s' of a %v must be %s", f, n.Kind(), want)
}

func (c *checker) list(n *lir.MDNode, f lir.Field, of string, suits func(lir.Metadata) bool) {
	if list := n.Node(f); list != nil {
		for _, md := range list.Operands() {
			if !suits(md) {
				c.field(n, f, false, "a list of "+of)
			}
		}
	}
}

func (c *checker) localScope(n *lir.MDNode, scope lir.Metadata) {
	c.field(n, lir.FieldScope, isLocalScope(scope) && (!is(scope, lir.DISubprogram) || isDefinition(scope.(*lir.MDNode))),
		"a lexical block, or a subprogram that is a definition")
}

func (c *checker) compositeType(n *lir.MDNode, tag uint64) {
	c.field(n, lir.FieldTag, oneOf(tag, tagArray, tagStruct, tagUnion, tagEnumeration, tagClass, tagVariantPart,
		tagVariant, tagNamelist), "that of a composite type")
	c.field(n, lir.FieldBaseType, tag != tagArray || n.Ref(lir.FieldBaseType) != nil, "given for an array")
	c.list(n, lir.FieldElements, "nodes", isNode)
	flags, elements := n.Uint(lir.FieldFlags), n.Node(lir.FieldElements)
	c.field(n, lir.FieldFlags, flags&flagsReference != flagsReference, "of one kind of reference")
	c.field(n, lir.FieldElements, flags&flagVector == 0 || elements != nil && len(elements.Operands()) == 1 &&
		is(elements.Operands()[0], lir.DISubrange, lir.DISubrangeType), "one subrange in a vector")
	for _, f := range [...]lir.Field{lir.FieldDataLocation, lir.FieldAssociated, lir.FieldAllocated, lir.FieldRank} {
		c.field(n, f, tag == tagArray || n.Ref(f) == nil, "absent, except in an array")
	}
}

func (c *checker) subrange(n *lir.MDNode) {
	count := n.Ref(lir.FieldCount)
	c.field(n, lir.FieldCount, count == nil || n.Ref(lir.FieldUpperBound) == nil, "absent if there is an upper bound")
	if v, ok := intValue(count); ok {
		c.field(n, lir.FieldCount, int64(v) >= -1, "at least -1")
	}
	if n.Kind() == lir.DIGenericSubrange {
		c.field(n, lir.FieldLowerBound, n.Ref(lir.FieldLowerBound) != nil, "given")
		c.field(n, lir.FieldStride, n.Ref(lir.FieldStride) != nil, "given")
	}
}

func (c *checker) subprogram(n *lir.MDNode) {
	t, unit, flags := n.Ref(lir.FieldType), n.Ref(lir.FieldUnit), n.Uint(lir.FieldFlags)
	c.field(n, lir.FieldType, t == nil || is(t, lir.DISubroutineType), "a subroutine type")
	c.field(n, lir.FieldFile, n.Ref(lir.FieldFile) != nil || n.Uint(lir.FieldLine) == 0, "given with a line")
	c.field(n, lir.FieldFlags, flags&flagsReference != flagsReference, "of one kind of reference")
	c.list(n, lir.FieldRetainedNodes, "its own variables, labels and imports", func(md lir.Metadata) bool {
		return is(md, lir.DILocalVariable, lir.DILabel, lir.DIImportedEntity) &&
			c.owner(md.(*lir.MDNode).Node(lir.FieldScope)) == n
	})
	if isDefinition(n) {
		c.check(n.IsDistinct(), "a subprogram that is a definition must be distinct")
		c.field(n, lir.FieldUnit, is(unit, lir.DICompileUnit), "a compile unit in a definition")
	} else {
		c.field(n, lir.FieldUnit, unit == nil, "absent, except in a definition")
		c.field(n, lir.FieldFlags, flags&flagAllCallsDescribed == 0, "without AllCallsDescribed in a declaration")
	}
}

// owner returns the subprogram of a scope, or that into which a location is finally inlined, or nil.
func (c *checker) owner(n *lir.MDNode) *lir.MDNode {
	var room [16]*lir.MDNode
	path := room[:0]
	for n != nil && n.Kind() != lir.DISubprogram {
		path = append(path, n)
		switch known := *slot(&c.owners, n.ID()); {
		case known != nil:
			n = known
		case len(path) > len(c.seenNodes): // a cycle
			return nil
		case n.Kind() == lir.DILocation:
			scope, inlinedAt := n.Operands()[0], n.Operands()[1]
			if inlinedAt != nil {
				scope = inlinedAt
			}
			n, _ = scope.(*lir.MDNode)
		case isLocalScope(n):
			n = n.Node(lir.FieldScope)
		default:
			return nil
		}
	}
	for _, inner := range path {
		c.owners[inner.ID()] = n
	}
	return n
}

// location checks a location in the function at hand.
func (c *checker) location(n *lir.MDNode) {
	c.checkDebug(n.Kind() == lir.DILocation, "the !dbg of an instruction must be a location")
	c.reach(n)
	c.checkDebug(c.body.subprogram == nil || c.owner(n) == c.body.subprogram,
		"the location is in the scope of another subprogram than its function's")
}

func (c *checker) debugRecord(in *lir.Instruction) {
	defer c.about(c.about(DebugInfo))
	field := func(i int) *lir.MDNode {
		n, _ := lir.ValueMetadata(in.Operands()[i]).(*lir.MDNode)
		return n.Resolved()
	}
	loc := in.Loc.Resolved()
	if !c.check(is(loc, lir.DILocation), "a debug record needs a location") {
		return
	}
	subject := field(0)
	if in.Op() == lir.DbgLabel {
		if !c.check(is(subject, lir.DILabel), "a #dbg_label takes a label") {
			return
		}
	} else if subject = field(1); !c.check(is(subject, lir.DILocalVariable) && is(field(2), lir.DIExpression),
		"a debug record takes a local variable and an expression") {
		return
	}
	ours, theirs := c.owner(subject.Node(lir.FieldScope)), c.owner(loc.Node(lir.FieldScope))
	c.check(ours == theirs || ours == nil || theirs == nil,
		"a debug record's variable or label must be in the subprogram of its location")
	if in.Op() == lir.DbgLabel {
		return
	}
	c.check(isLocation(in.Operands()[0]), "a debug record takes a value, a list of values, or an empty node")
	if in.Op() == lir.DbgAssign {
		c.check(is(field(3), lir.DIAssignID) && isLocation(in.Operands()[4]) && is(field(5), lir.DIExpression),
			"a #dbg_assign ends in an identifier, an address and an expression")
	}
	c.fragment(subject, field(2))
	const maxArgument = 1<<16 - 1
	if arg := subject.Uint(lir.FieldArg); arg != 0 && arg <= maxArgument && c.body.subprogram != nil &&
		loc.Ref(lir.FieldInlinedAt) == nil {
		known := slot(&c.body.arguments, int(arg))
		c.check(*known == nil || *known == subject, "two debug variables describe the same argument")
		*known = subject
	}
}

// isLocation reports whether the operand of a debug record can say where a variable is.
func isLocation(v lir.Value) bool {
	switch md := lir.ValueMetadata(v).(type) {
	case nil, lir.MDString:
		return false
	case *lir.MDNode:
		return len(md.Resolved().Operands()) == 0
	}
	return true
}
