package llvmverify

import (
	"strings"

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

// A kindSet has a bit for each kind of node in it.
type kindSet uint64

const (
	typeKinds kindSet = 1<<lir.DIBasicType | 1<<lir.DIFixedPointType | 1<<lir.DIStringType | 1<<lir.DIDerivedType |
		1<<lir.DISubrangeType | 1<<lir.DICompositeType | 1<<lir.DISubroutineType
	localScopeKinds kindSet = 1<<lir.DISubprogram | 1<<lir.DILexicalBlock | 1<<lir.DILexicalBlockFile
	scopeKinds              = typeKinds | localScopeKinds | 1<<lir.DIFile | 1<<lir.DICompileUnit | 1<<lir.DINamespace |
		1<<lir.DIModule | 1<<lir.DICommonBlock
)

func (s kindSet) has(md lir.Metadata) bool {
	n, ok := md.(*lir.MDNode)
	return ok && n != nil && s>>n.Kind()&1 != 0
}

func isType(md lir.Metadata) bool { return typeKinds.has(md) }

func isTypeOrNil(md lir.Metadata) bool { return md == nil || isType(md) }

func isTemplateParameter(md lir.Metadata) bool {
	return is(md, lir.DITemplateTypeParameter, lir.DITemplateValueParameter)
}

func isLocalScope(md lir.Metadata) bool { return localScopeKinds.has(md) }

func isScope(md lir.Metadata) bool { return scopeKinds.has(md) }

func isDefinition(subprogram *lir.MDNode) bool {
	return subprogram.Uint(lir.FieldSPFlags)&subprogramDefinition != 0
}

// debugNode checks the fields of one node.
func (c *checker) debugNode(n *lir.MDNode) {
	if n.Kind() == lir.Tuple || !c.check(n.Kind() != lir.Placeholder, "a metadata node is never defined") {
		return
	}
	topic := c.about(DebugInfo)
	c.debugFields(n)
	c.about(topic)
}

func (c *checker) debugFields(n *lir.MDNode) {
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
	t := n.Ref(lir.FieldType)
	c.field(n, lir.FieldType, isTypeOrNil(t), "a type")
	if n.Kind() == lir.DILocalVariable || n.Kind() == lir.DILabel {
		c.field(n, lir.FieldScope, isLocalScope(scope), "a subprogram or a lexical block")
		c.field(n, lir.FieldType, !is(t, lir.DISubroutineType), "the type of a value")
		return
	}
	c.field(n, lir.FieldBaseType, isTypeOrNil(n.Ref(lir.FieldBaseType)), "a type")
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
		c.list(n, lir.FieldTypes, "types", isTypeOrNil)
	case lir.DISubrange, lir.DIGenericSubrange:
		c.subrange(n)
	case lir.DICompileUnit:
		c.check(n.IsDistinct() && c.listedUnits[n], "a compile unit must be distinct, and listed in !llvm.dbg.cu")
		c.compileUnit(n)
	case lir.DIFile:
		c.checksum(n)
	case lir.DISubprogram:
		c.subprogram(n)
	case lir.DILexicalBlock, lir.DILexicalBlockFile:
		c.localScope(n, scope)
	case lir.DIGlobalVariable:
		c.field(n, lir.FieldType, n.Ref(lir.FieldType) != nil || n.Uint(lir.FieldIsDefinition) == 0, "given")
		c.optional(n, lir.FieldDeclaration, "a member", lir.DIDerivedType)
	case lir.DIGlobalVariableExpression:
		c.field(n, lir.FieldVar, is(n.Ref(lir.FieldVar), lir.DIGlobalVariable), "a global variable")
		c.optional(n, lir.FieldExpr, "an expression", lir.DIExpression)
		c.fragment(n.Node(lir.FieldVar), n.Node(lir.FieldExpr))
	case lir.DIModule:
		c.field(n, lir.FieldName, n.Text(lir.FieldName) != "", "given")
	case lir.DIImportedEntity:
		c.field(n, lir.FieldTag, oneOf(tag, tagImportedModule, tagImportedDecl), "that of an import")
		entity := n.Ref(lir.FieldEntity)
		c.field(n, lir.FieldEntity, entity == nil || isNode(entity) &&
			!is(entity, lir.Tuple, lir.DIExpression, lir.DILocation),
			"a debug node")
	}
}

func (c *checker) field(n *lir.MDNode, f lir.Field, ok bool, want string) {
	if !ok {
		c.failField(n, f, want)
	}
}

func (c *checker) failField(n *lir.MDNode, f lir.Field, want string) {
	if name := n.Text(lir.FieldName); name != "" {
		c.failf("the '%s' of the %v %q must be %s", f, n.Kind(), name, want)
	}
	c.failf("the '%s' of a %v must be %s", f, n.Kind(), want)
}

// optional checks that a field is absent, or a node of one of the kinds.
func (c *checker) optional(n *lir.MDNode, f lir.Field, want string, kinds ...lir.NodeKind) {
	c.field(n, f, n.Ref(f) == nil || is(n.Ref(f), kinds...), want)
}

func (c *checker) list(n *lir.MDNode, f lir.Field, of string, suits func(lir.Metadata) bool) {
	if list := n.Ref(f); list != nil && (!is(list, lir.Tuple) || !all(n.Node(f).Operands(), suits)) {
		c.field(n, f, false, "a list of "+of)
	}
}

func (c *checker) localScope(n *lir.MDNode, scope lir.Metadata) {
	c.field(n, lir.FieldScope, isLocalScope(scope) &&
		(!is(scope, lir.DISubprogram) || isDefinition(scope.(*lir.MDNode))),
		"a lexical block, or a subprogram that is a definition")
}

func (c *checker) compositeType(n *lir.MDNode, tag uint64) {
	c.field(n, lir.FieldTag, oneOf(tag, tagArray, tagStruct, tagUnion, tagEnumeration, tagClass, tagVariantPart,
		tagVariant, tagNamelist), "that of a composite type")
	c.field(n, lir.FieldBaseType, tag != tagArray || n.Ref(lir.FieldBaseType) != nil, "given for an array")
	c.list(n, lir.FieldElements, "nodes", isNode)
	c.list(n, lir.FieldTemplateParams, "template parameters", isTemplateParameter)
	c.field(n, lir.FieldVTableHolder, isTypeOrNil(n.Ref(lir.FieldVTableHolder)), "a type")
	c.field(n, lir.FieldDiscriminator, n.Ref(lir.FieldDiscriminator) == nil ||
		tag == tagVariantPart && is(n.Ref(lir.FieldDiscriminator), lir.DIDerivedType), "a member, in a variant part")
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
	for _, f := range [...]lir.Field{lir.FieldCount, lir.FieldLowerBound, lir.FieldUpperBound, lir.FieldStride} {
		if !isNumber(n.Ref(f)) {
			c.optional(n, f, "a number, a variable or an expression", lir.DILocalVariable, lir.DIGlobalVariable,
				lir.DIExpression)
		}
	}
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
	c.list(n, lir.FieldTemplateParams, "template parameters", isTemplateParameter)
	c.list(n, lir.FieldThrownTypes, "types", isType)
	c.field(n, lir.FieldContainingType, isTypeOrNil(n.Ref(lir.FieldContainingType)), "a type")
	declaration := n.Ref(lir.FieldDeclaration)
	c.field(n, lir.FieldDeclaration, declaration == nil || isDefinition(n) && isSubprogramDeclaration(declaration),
		"the declaration that belongs to a definition")
	if isDefinition(n) {
		c.check(n.IsDistinct(), "a subprogram that is a definition must be distinct")
		c.field(n, lir.FieldUnit, is(unit, lir.DICompileUnit), "a compile unit in a definition")
	} else {
		c.field(n, lir.FieldUnit, unit == nil, "absent, except in a definition")
		c.field(n, lir.FieldFlags, flags&flagAllCallsDescribed == 0, "without AllCallsDescribed in a declaration")
	}
}

func isSubprogramDeclaration(md lir.Metadata) bool {
	return is(md, lir.DISubprogram) && !isDefinition(md.(*lir.MDNode))
}

func (c *checker) compileUnit(n *lir.MDNode) {
	only := func(kinds ...lir.NodeKind) func(lir.Metadata) bool {
		return func(md lir.Metadata) bool { return is(md, kinds...) }
	}
	c.field(n, lir.FieldFile, is(n.Ref(lir.FieldFile), lir.DIFile) &&
		n.Node(lir.FieldFile).Text(lir.FieldFilename) != "",
		"a file with a name")
	c.list(n, lir.FieldEnums, "enumerations", func(md lir.Metadata) bool {
		return is(md, lir.DICompositeType) && md.(*lir.MDNode).Uint(lir.FieldTag) == tagEnumeration
	})
	c.list(n, lir.FieldRetainedTypes, "types and declarations", func(md lir.Metadata) bool {
		return isType(md) || isSubprogramDeclaration(md)
	})
	c.list(n, lir.FieldGlobals, "global variables with their expressions", only(lir.DIGlobalVariableExpression))
	c.list(n, lir.FieldImports, "imports", only(lir.DIImportedEntity))
	c.list(n, lir.FieldMacros, "macros", only(lir.DIMacro, lir.DIMacroFile))
}

func (c *checker) checksum(file *lir.MDNode) {
	digits := [...]int{1: 32, 2: 40, 3: 64} // of MD5, SHA-1 and SHA-256
	if kind, sum := file.Uint(lir.FieldChecksumKind), file.Text(lir.FieldChecksum); kind != 0 {
		c.field(file, lir.FieldChecksum, kind < uint64(len(digits)) && len(sum) == digits[kind] &&
			strings.Trim(sum, "0123456789abcdefABCDEF") == "", "as many hexadecimal digits as its kind has")
	}
}
