package llvmir

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

const tagArray = 0x01

// convert makes the attribute for a node, or returns nil. The order in which each kind converts its parts decides where
// cycles are cut, and so shows in the output.
func (g *debugGraph) convert(n *lir.MDNode, node *debugNode) ir.Attribute {
	c := g.ctx
	if file := n.Node(lir.FieldFile); file != nil {
		node.filename = file.Text(lir.FieldFilename)
	}
	switch n.Kind() {
	case lir.DIFile:
		return llvm.NewDIFileAttr(c, c.Str(n.Text(lir.FieldFilename)), c.Str(n.Text(lir.FieldDirectory)))
	case lir.DICompileUnit:
		return llvm.NewDICompileUnitAttr(c, g.distinctID(node), g.sourceLanguage(n), g.requiredFile(n),
			g.text(n, lir.FieldProducer), n.Uint(lir.FieldIsOptimized) != 0,
			enumField[llvm.DIEmissionKind](g, n, lir.FieldEmissionKind),
			enumField[llvm.DINameTableKind](g, n, lir.FieldNameTableKind),
			g.text(n, lir.FieldSplitDebugFilename))
	case lir.DINamespace:
		return llvm.NewDINamespaceAttr(c, g.text(n, lir.FieldName), g.scope(n), n.Uint(lir.FieldExportSymbols) != 0)
	case lir.DIModule:
		return llvm.NewDIModuleAttr(c, g.file(n), g.scope(n), g.text(n, lir.FieldName), g.text(n,
			lir.FieldConfigMacros),
			g.text(n, lir.FieldIncludePath), g.text(n, lir.FieldAPINotes), n.Uint(lir.FieldLine),
			n.Uint(lir.FieldIsDecl) != 0)
	case lir.DISubprogram:
		return g.subprogram(n, node)
	case lir.DIImportedEntity:
		return g.importedEntity(n)
	case lir.DIGlobalVariable:
		return g.globalVariable(n)
	case lir.DIGlobalVariableExpression:
		if variable := g.ref(n, lir.FieldVar, llvm.DIGlobalVariableAttrDef); variable != nil {
			return llvm.NewDIGlobalVariableExpressionAttr(c, variable, g.expression(n, lir.FieldExpr))
		}
	case lir.DILexicalBlock, lir.DILexicalBlockFile, lir.DILocalVariable, lir.DILabel, lir.DICommonBlock:
		if scope := g.scope(n); scope != nil {
			return g.scoped(n, scope)
		}

	case lir.DIBasicType, lir.DIFixedPointType:
		return llvm.NewDIBasicTypeAttr(c, g.tag(n), c.Str(n.Text(lir.FieldName)), n.Uint(lir.FieldSize),
			enumField[llvm.DwarfEncoding](g, n, lir.FieldEncoding))
	case lir.DIStringType:
		return llvm.NewDIStringTypeAttr(c, g.tag(n), c.Str(n.Text(lir.FieldName)), n.Uint(lir.FieldSize),
			n.Uint(lir.FieldAlign), g.refIf(n, lir.FieldStringLength, llvm.IsDIVariableAttr),
			g.expression(n, lir.FieldStringLengthExpression), g.expression(n, lir.FieldStringLocationExpression),
			enumField[llvm.DwarfEncoding](g, n, lir.FieldEncoding))
	case lir.DIDerivedType:
		return g.derivedType(n)
	case lir.DICompositeType:
		return g.compositeType(n, node)
	case lir.DISubroutineType:
		return g.subroutineType(n)
	case lir.DISubrange, lir.DIGenericSubrange:
		return g.subrange(n)
	}
	return nil
}

// scoped converts the kinds that cannot do without their scope.
func (g *debugGraph) scoped(n *lir.MDNode, scope ir.Attribute) ir.Attribute {
	c, line := g.ctx, n.Uint(lir.FieldLine)
	switch n.Kind() {
	case lir.DILexicalBlock:
		return llvm.NewDILexicalBlockAttr(c, scope, g.file(n), line, n.Uint(lir.FieldColumn))
	case lir.DILexicalBlockFile:
		return llvm.NewDILexicalBlockFileAttr(c, scope, g.file(n), n.Uint(lir.FieldDiscriminator))
	case lir.DILocalVariable:
		return llvm.NewDILocalVariableAttr(c, scope, g.text(n, lir.FieldName), g.file(n), line, n.Uint(lir.FieldArg),
			n.Uint(lir.FieldAlign), g.typeOf(n, lir.FieldType), flagsOf(n))
	case lir.DILabel:
		return llvm.NewDILabelAttr(c, scope, g.text(n, lir.FieldName), g.file(n), line)
	case lir.DICommonBlock:
		return llvm.NewDICommonBlockAttr(c, scope, g.ref(n, lir.FieldDeclaration, llvm.DIGlobalVariableAttrDef),
			c.Str(n.Text(lir.FieldName)), g.file(n), line)
	}
	return nil
}

func (g *debugGraph) importedEntity(n *lir.MDNode) ir.Attribute {
	elements := g.list(n, lir.FieldElements)
	scope, entity := g.scope(n), g.attr(n.Node(lir.FieldEntity))
	if scope == nil || !llvm.IsDINodeAttr(entity) {
		return nil
	}
	return llvm.NewDIImportedEntityAttr(g.ctx, g.tag(n), scope, entity, g.file(n), n.Uint(lir.FieldLine),
		g.text(n, lir.FieldName), elements)
}

func (g *debugGraph) subprogram(n *lir.MDNode, node *debugNode) ir.Attribute {
	var id ir.Attribute
	if n.IsDistinct() {
		id = g.distinctID(node)
	}
	if g.lacks(n, lir.FieldScope) || g.lacks(n, lir.FieldType) {
		return nil
	}
	scope, t, retained := g.scope(n), g.ref(n, lir.FieldType, llvm.DISubroutineTypeAttrDef), g.list(n,
		lir.FieldRetainedNodes)
	unit, file := g.ref(n, lir.FieldUnit, llvm.DICompileUnitAttrDef), g.file(n)
	var annotations []ir.Attribute
	for _, md := range listed(n, lir.FieldAnnotations) {
		if pair, _ := md.(*lir.MDNode); isKind(pair, lir.Tuple) && len(pair.Operands()) == 2 {
			name, named := pair.Operands()[0].(lir.MDString)
			if value, isText := pair.Operands()[1].(lir.MDString); named && isText {
				annotations = append(annotations, llvm.NewDIAnnotationAttr(g.ctx, g.ctx.Str(string(name)),
					g.ctx.Str(string(value))))
			}
		}
	}
	const knownFlags = llvm.DISubprogramFlagsObjCDirect | (2*llvm.DISubprogramFlagsDeleted - 1)
	return llvm.NewDISubprogramAttr(g.ctx, g.recID(node), false, id, unit, scope, g.text(n, lir.FieldName),
		g.text(n, lir.FieldLinkageName), file, n.Uint(lir.FieldLine), n.Uint(lir.FieldScopeLine),
		llvm.DISubprogramFlags(n.Uint(lir.FieldSPFlags))&knownFlags, t, retained, annotations)
}

func (g *debugGraph) globalVariable(n *lir.MDNode) ir.Attribute {
	linkageName := g.text(n, lir.FieldLinkageName)
	if linkageName != nil && !g.lossless {
		linkageName = g.ctx.Str(n.Text(lir.FieldName)) // as MLIR has it
	}
	scope, file, t := g.scope(n), g.requiredFile(n), g.typeOf(n, lir.FieldType)
	if t == nil {
		t = llvm.NewDINullTypeAttr(g.ctx)
	}
	return llvm.NewDIGlobalVariableAttr(g.ctx, scope, g.text(n, lir.FieldName), linkageName, file,
		n.Uint(lir.FieldLine), t,
		n.Uint(lir.FieldIsLocal) != 0, n.Uint(lir.FieldIsDefinition) != 0, n.Uint(lir.FieldAlign))
}

func (g *debugGraph) derivedType(n *lir.MDNode) ir.Attribute {
	base := g.typeOf(n, lir.FieldBaseType)
	if base == nil && n.Ref(lir.FieldBaseType) != nil {
		return nil
	}
	var addressSpace, extra ir.Attribute
	if n.Ref(lir.FieldDWARFAddressSpace) != nil {
		addressSpace = g.ctx.I64(int64(n.Uint(lir.FieldDWARFAddressSpace)))
	}
	if !isKind(n.Node(lir.FieldExtraData), lir.Tuple) {
		extra = g.refIf(n, lir.FieldExtraData, llvm.IsDINodeAttr)
	}
	return llvm.NewDIDerivedTypeAttr(g.ctx, g.tag(n), g.text(n, lir.FieldName), base, n.Uint(lir.FieldSize),
		n.Uint(lir.FieldAlign), n.Uint(lir.FieldOffset), addressSpace, extra)
}

func (g *debugGraph) compositeType(n *lir.MDNode, node *debugNode) ir.Attribute {
	var elements []ir.Attribute
	flags := flagsOf(n)
	if !g.dropElements || flags&llvm.DIFlagsVector != 0 { // LLVM refuses a vector without its length
		elements = g.list(n, lir.FieldElements)
	}
	base := g.typeOf(n, lir.FieldBaseType)
	if base == nil && g.tag(n) == tagArray {
		return nil
	}
	file, scope := g.file(n), g.scope(n)
	return llvm.NewDICompositeTypeAttr(g.ctx, g.recID(node), false, g.tag(n), g.text(n, lir.FieldName), file,
		n.Uint(lir.FieldLine), scope, base, flags, n.Uint(lir.FieldSize), n.Uint(lir.FieldAlign),
		g.expression(n, lir.FieldDataLocation), g.expression(n, lir.FieldRank), g.expression(n, lir.FieldAllocated),
		g.expression(n, lir.FieldAssociated), elements)
}

func (g *debugGraph) subroutineType(n *lir.MDNode) ir.Attribute {
	parts := listed(n, lir.FieldTypes)
	types := make([]ir.Attribute, len(parts))
	for i, md := range parts {
		if t, ok := md.(*lir.MDNode); ok {
			types[i] = g.attr(t)
		} else {
			types[i] = llvm.NewDINullTypeAttr(g.ctx) // void, or the dots of a variadic function
		}
	}
	if slices.ContainsFunc(types, func(t ir.Attribute) bool { return !llvm.IsDITypeAttr(t) }) {
		return nil
	}
	return llvm.NewDISubroutineTypeAttr(g.ctx, enumField[llvm.DwarfCallingConvention](g, n, lir.FieldCC), types)
}

func (g *debugGraph) subrange(n *lir.MDNode) ir.Attribute {
	count, upper := g.bound(n, lir.FieldCount), g.bound(n, lir.FieldUpperBound)
	if count == nil && upper == nil {
		return nil
	}
	lower, stride := g.bound(n, lir.FieldLowerBound), g.bound(n, lir.FieldStride)
	switch {
	case n.Kind() == lir.DISubrange:
		return llvm.NewDISubrangeAttr(g.ctx, count, lower, upper, stride)
	case lower == nil || stride == nil:
		return nil
	}
	return llvm.NewDIGenericSubrangeAttr(g.ctx, count, lower, upper, stride)
}

// bound converts a number, an expression or a variable.
func (g *debugGraph) bound(n *lir.MDNode, f lir.Field) ir.Attribute {
	if k, ok := n.Ref(f).(*lir.Constant); ok && k.Kind() == lir.ConstInt {
		return g.ctx.I64(k.Int().Int64())
	}
	if expression := g.expression(n, f); expression != nil {
		return expression
	}
	return g.refIf(n, f, llvm.IsDIVariableAttr)
}
