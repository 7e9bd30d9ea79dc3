package llvmir

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// newNode converts a debug attribute. The order in which each kind converts its parts shows in the output.
func (d *debugInfo) newNode(a *ir.RecordAttr) *lir.MDNode {
	switch a.Def() {
	case llvm.DIAnnotationAttrDef:
		return d.annotation(llvm.DIAnnotationAttr{RecordAttr: a})
	case llvm.DIBasicTypeAttrDef:
		return d.basicType(llvm.DIBasicTypeAttr{RecordAttr: a})
	case llvm.DICommonBlockAttrDef:
		return d.commonBlock(llvm.DICommonBlockAttr{RecordAttr: a})
	case llvm.DICompileUnitAttrDef:
		return d.compileUnit(llvm.DICompileUnitAttr{RecordAttr: a})
	case llvm.DICompositeTypeAttrDef:
		return d.compositeType(llvm.DICompositeTypeAttr{RecordAttr: a})
	case llvm.DIDerivedTypeAttrDef:
		return d.derivedType(llvm.DIDerivedTypeAttr{RecordAttr: a})
	case llvm.DIExpressionAttrDef:
		return d.expression(llvm.DIExpressionAttr{RecordAttr: a})
	case llvm.DIFileAttrDef:
		return d.file(llvm.DIFileAttr{RecordAttr: a})
	case llvm.DIGenericSubrangeAttrDef:
		return d.genericSubrange(llvm.DIGenericSubrangeAttr{RecordAttr: a})
	case llvm.DIGlobalVariableAttrDef:
		return d.globalVariable(llvm.DIGlobalVariableAttr{RecordAttr: a})
	case llvm.DIGlobalVariableExpressionAttrDef:
		return d.globalVariableExpression(llvm.DIGlobalVariableExpressionAttr{RecordAttr: a})
	case llvm.DIImportedEntityAttrDef:
		return d.importedEntity(llvm.DIImportedEntityAttr{RecordAttr: a})
	case llvm.DILabelAttrDef:
		return d.label(llvm.DILabelAttr{RecordAttr: a})
	case llvm.DILexicalBlockAttrDef:
		return d.lexicalBlock(llvm.DILexicalBlockAttr{RecordAttr: a})
	case llvm.DILexicalBlockFileAttrDef:
		return d.lexicalBlockFile(llvm.DILexicalBlockFileAttr{RecordAttr: a})
	case llvm.DILocalVariableAttrDef:
		return d.localVariable(llvm.DILocalVariableAttr{RecordAttr: a})
	case llvm.DIModuleAttrDef:
		return d.sourceModule(llvm.DIModuleAttr{RecordAttr: a})
	case llvm.DINamespaceAttrDef:
		return d.namespace(llvm.DINamespaceAttr{RecordAttr: a})
	case llvm.DIStringTypeAttrDef:
		return d.stringType(llvm.DIStringTypeAttr{RecordAttr: a})
	case llvm.DISubprogramAttrDef:
		return d.subprogram(llvm.DISubprogramAttr{RecordAttr: a})
	case llvm.DISubrangeAttrDef:
		return d.subrange(llvm.DISubrangeAttr{RecordAttr: a})
	case llvm.DISubroutineTypeAttrDef:
		return d.subroutineType(llvm.DISubroutineTypeAttr{RecordAttr: a})
	}
	return d.failf("attribute %s is not debug information", a)
}

func (d *debugInfo) compileUnit(a llvm.DICompileUnitAttr) *lir.MDNode {
	unit := d.arena.DI(lir.DICompileUnit, distinct,
		lir.FieldLanguage.Uint(uint64(a.SourceLanguage())), d.ref(lir.FieldFile, a.FileAttr()),
		lir.FieldProducer.Text(a.Producer()), lir.FieldIsOptimized.Bool(a.IsOptimized()),
		lir.FieldSplitDebugFilename.Text(a.SplitDebugFilename()),
		lir.FieldEmissionKind.Uint(uint64(a.EmissionKind())), lir.FieldNameTableKind.Uint(uint64(a.NameTableKind())))
	d.module.AddNamedMetadata("llvm.dbg.cu", unit)
	return unit
}

// subprogram converts a subprogram. All attributes with one id become one node.
func (d *debugInfo) subprogram(a llvm.DISubprogramAttr) *lir.MDNode {
	if known := d.subprograms[a.Id()]; known != nil {
		return known.Resolved()
	}
	scope, file, t, unit := d.node(a.Scope()), d.node(a.FileAttr()), d.node(a.TypeAttr()), d.node(a.CompileUnitAttr())
	if known := d.subprograms[a.Id()]; known != nil {
		return known.Resolved() // the scope or the type led back to it
	}
	refs := subprogramRefs{scope, file, t, unit}
	var node *lir.MDNode
	if isDefinition(a) {
		node = d.definition(a, refs)
	} else {
		node = d.subprogramNode(a, refs, d.tupleOrNil(a.RetainedNodes()), d.tupleOrNil(a.Annotations()))
	}
	if id := a.Id(); id != nil && d.subprograms[id] == nil {
		d.subprograms[id] = node
	}
	return node
}

func isDefinition(a llvm.DISubprogramAttr) bool {
	return a.SubprogramFlags()&llvm.DISubprogramFlagsDefinition != 0
}

// subprogramRefs holds the scope, the file, the type and the unit of a subprogram.
type subprogramRefs [4]*lir.MDNode

func (d *debugInfo) subprogramNode(a llvm.DISubprogramAttr, refs subprogramRefs, retained, annotations *lir.MDNode) *lir.MDNode {
	return d.arena.DI(lir.DISubprogram, isDefinition(a),
		lir.FieldScope.Ref(refs[0]), lir.FieldName.Text(a.Name()), lir.FieldLinkageName.Text(a.LinkageName()),
		lir.FieldFile.Ref(refs[1]), lir.FieldLine.Uint(a.Line()), lir.FieldType.Ref(refs[2]),
		lir.FieldScopeLine.Uint(a.ScopeLine()), lir.FieldSPFlags.Uint(uint64(a.SubprogramFlags())),
		lir.FieldUnit.Ref(refs[3]), lir.FieldRetainedNodes.Ref(retained), lir.FieldAnnotations.Ref(annotations))
}

// definition converts a subprogram that is one. As a distinct node it can be made before its variables, which then need
// no placeholder and are uniqued only once.
func (d *debugInfo) definition(a llvm.DISubprogramAttr, refs subprogramRefs) *lir.MDNode {
	var node, retained *lir.MDNode
	if draft := d.adoptDraft(a); draft != nil {
		node, retained = draft.node, draft.retained
		for i, f := range [...]lir.Field{lir.FieldScope, lir.FieldFile, lir.FieldType, lir.FieldUnit} {
			d.ctx.SetField(node, f, refs[i])
		}
	} else {
		node = d.subprogramNode(a, refs, nil, nil)
	}
	if id := a.RecId(); id != nil {
		d.ctx.Replace(d.open[id], node)
	}
	if retained == nil {
		retained = d.tupleOrNil(a.RetainedNodes())
	}
	d.ctx.SetField(node, lir.FieldRetainedNodes, retained)
	d.ctx.SetField(node, lir.FieldAnnotations, d.tupleOrNil(a.Annotations()))
	return node
}

func (d *debugInfo) compositeType(a llvm.DICompositeTypeAttr) *lir.MDNode {
	tag := a.Tag()
	return d.arena.DI(lir.DICompositeType, tag == tagClass || tag == tagEnumeration || tag == tagStructure || tag == tagUnion,
		lir.FieldTag.Uint(uint64(a.Tag())), lir.FieldName.Text(a.Name()), d.ref(lir.FieldFile, a.FileAttr()),
		lir.FieldLine.Uint(a.Line()), d.ref(lir.FieldScope, a.Scope()), d.ref(lir.FieldBaseType, a.BaseType()),
		lir.FieldSize.Uint(a.SizeInBits()), lir.FieldAlign.Uint(uint64(uint32(a.AlignInBits()))),
		lir.FieldOffset.Uint(0), lir.FieldFlags.Uint(uint64(a.Flags())), d.list(lir.FieldElements, a.Elements()),
		d.ref(lir.FieldDataLocation, a.DataLocationAttr()), d.ref(lir.FieldAssociated, a.AssociatedAttr()),
		d.ref(lir.FieldAllocated, a.AllocatedAttr()), d.ref(lir.FieldRank, a.RankAttr()))
}

func (d *debugInfo) derivedType(a llvm.DIDerivedTypeAttr) *lir.MDNode {
	addressSpace := lir.FieldDWARFAddressSpace.Ref(nil)
	if a.DwarfAddressSpaceAttr() != nil {
		addressSpace = lir.FieldDWARFAddressSpace.Uint(a.DwarfAddressSpace())
	}
	// The attribute has no flags, but LLVM accepts this tag only on a static member, which is where it comes from.
	var flags llvm.DIFlags
	if a.Tag() == tagVariable {
		flags = llvm.DIFlagsStaticMember
	}
	return d.arena.DI(lir.DIDerivedType, uniqued, lir.FieldFlags.Uint(uint64(flags)),
		lir.FieldTag.Uint(uint64(a.Tag())), lir.FieldName.Text(a.Name()), d.ref(lir.FieldBaseType, a.BaseType()),
		lir.FieldSize.Uint(a.SizeInBits()), lir.FieldAlign.Uint(uint64(uint32(a.AlignInBits()))),
		lir.FieldOffset.Uint(a.OffsetInBits()), d.ref(lir.FieldExtraData, a.ExtraData()), addressSpace)
}

func (d *debugInfo) subroutineType(a llvm.DISubroutineTypeAttr) *lir.MDNode {
	return d.arena.DI(lir.DISubroutineType, uniqued,
		lir.FieldCC.Uint(uint64(a.CallingConvention())), lir.FieldTypes.Ref(d.tuple(a.Types())))
}

func (d *debugInfo) basicType(a llvm.DIBasicTypeAttr) *lir.MDNode {
	return d.arena.DI(lir.DIBasicType, uniqued,
		lir.FieldTag.Uint(uint64(a.Tag())), lir.FieldName.Text(a.Name()), lir.FieldSize.Uint(a.SizeInBits()),
		lir.FieldEncoding.Uint(uint64(a.Encoding())))
}

func (d *debugInfo) stringType(a llvm.DIStringTypeAttr) *lir.MDNode {
	return d.arena.DI(lir.DIStringType, uniqued,
		lir.FieldTag.Uint(uint64(a.Tag())), lir.FieldName.Text(a.Name()),
		d.ref(lir.FieldStringLength, a.StringLength()),
		d.ref(lir.FieldStringLengthExpression, a.StringLengthExpAttr()),
		d.ref(lir.FieldStringLocationExpression, a.StringLocationExpAttr()), lir.FieldSize.Uint(a.SizeInBits()),
		lir.FieldAlign.Uint(uint64(uint32(a.AlignInBits()))), lir.FieldEncoding.Uint(uint64(a.Encoding())))
}

func (d *debugInfo) subrange(a llvm.DISubrangeAttr) *lir.MDNode {
	return d.arena.DI(lir.DISubrange, uniqued,
		d.bound(lir.FieldCount, a.Count(), true), d.bound(lir.FieldLowerBound, a.LowerBound(), true),
		d.bound(lir.FieldUpperBound, a.UpperBound(), true), d.bound(lir.FieldStride, a.Stride(), true))
}

func (d *debugInfo) genericSubrange(a llvm.DIGenericSubrangeAttr) *lir.MDNode {
	return d.arena.DI(lir.DIGenericSubrange, uniqued,
		d.bound(lir.FieldCount, a.Count(), false), d.bound(lir.FieldLowerBound, a.LowerBound(), false),
		d.bound(lir.FieldUpperBound, a.UpperBound(), false), d.bound(lir.FieldStride, a.Stride(), false))
}

func (d *debugInfo) file(a llvm.DIFileAttr) *lir.MDNode {
	return d.arena.DI(lir.DIFile, uniqued,
		lir.FieldFilename.Text(a.Name()), lir.FieldDirectory.Text(a.Directory()))
}

func (d *debugInfo) lexicalBlock(a llvm.DILexicalBlockAttr) *lir.MDNode {
	return d.arena.DI(lir.DILexicalBlock, distinct, lir.FieldLine.Uint(a.Line()), lir.FieldColumn.Uint(a.Column()),
		d.ref(lir.FieldScope, a.Scope()), d.ref(lir.FieldFile, a.FileAttr()))
}

func (d *debugInfo) lexicalBlockFile(a llvm.DILexicalBlockFileAttr) *lir.MDNode {
	return d.arena.DI(lir.DILexicalBlockFile, distinct,
		d.ref(lir.FieldScope, a.Scope()), d.ref(lir.FieldFile, a.FileAttr()),
		lir.FieldDiscriminator.Uint(a.Discriminator()))
}

func (d *debugInfo) namespace(a llvm.DINamespaceAttr) *lir.MDNode {
	return d.arena.DI(lir.DINamespace, uniqued,
		d.ref(lir.FieldScope, a.Scope()), lir.FieldName.Text(a.Name()),
		lir.FieldExportSymbols.Bool(a.ExportSymbols()))
}

func (d *debugInfo) sourceModule(a llvm.DIModuleAttr) *lir.MDNode {
	return d.arena.DI(lir.DIModule, uniqued,
		d.ref(lir.FieldFile, a.FileAttr()), d.ref(lir.FieldScope, a.Scope()), lir.FieldName.Text(a.Name()),
		lir.FieldConfigMacros.Text(a.ConfigMacros()), lir.FieldIncludePath.Text(a.IncludePath()),
		lir.FieldAPINotes.Text(a.Apinotes()), lir.FieldLine.Uint(a.Line()), lir.FieldIsDecl.Bool(a.IsDecl()))
}

func (d *debugInfo) commonBlock(a llvm.DICommonBlockAttr) *lir.MDNode {
	return d.arena.DI(lir.DICommonBlock, uniqued,
		d.ref(lir.FieldScope, a.Scope()), d.ref(lir.FieldDeclaration, a.DeclAttr()), lir.FieldName.Text(a.Name()),
		d.ref(lir.FieldFile, a.FileAttr()), lir.FieldLine.Uint(a.Line()))
}

func (d *debugInfo) localVariable(a llvm.DILocalVariableAttr) *lir.MDNode {
	// Each part is likely to miss the cache. Asked for together, they arrive together.
	name, line, scope := a.Name(), a.Line(), d.node(a.Scope())
	return d.arena.DI(lir.DILocalVariable, uniqued,
		lir.FieldScope.Ref(scope), lir.FieldName.Text(name), d.ref(lir.FieldFile, a.FileAttr()),
		lir.FieldLine.Uint(line), d.ref(lir.FieldType, a.Type()), lir.FieldArg.Uint(a.Arg()),
		lir.FieldFlags.Uint(uint64(a.Flags())), lir.FieldAlign.Uint(uint64(uint32(a.AlignInBits()))))
}

func (d *debugInfo) globalVariable(a llvm.DIGlobalVariableAttr) *lir.MDNode {
	return d.arena.DI(lir.DIGlobalVariable, distinct,
		d.ref(lir.FieldScope, a.Scope()), lir.FieldName.Text(a.Name()), lir.FieldLinkageName.Text(a.LinkageName()),
		d.ref(lir.FieldFile, a.FileAttr()), lir.FieldLine.Uint(a.Line()), d.ref(lir.FieldType, a.Type()),
		lir.FieldIsLocal.Bool(a.IsLocalToUnit()), lir.FieldIsDefinition.Bool(a.IsDefined()),
		lir.FieldAlign.Uint(uint64(uint32(a.AlignInBits()))))
}

func (d *debugInfo) label(a llvm.DILabelAttr) *lir.MDNode {
	return d.arena.DI(lir.DILabel, uniqued,
		d.ref(lir.FieldScope, a.Scope()), lir.FieldName.Text(a.Name()), d.ref(lir.FieldFile, a.FileAttr()),
		lir.FieldLine.Uint(a.Line()))
}

func (d *debugInfo) importedEntity(a llvm.DIImportedEntityAttr) *lir.MDNode {
	return d.arena.DI(lir.DIImportedEntity, uniqued,
		lir.FieldTag.Uint(uint64(a.Tag())), d.ref(lir.FieldScope, a.Scope()), d.ref(lir.FieldEntity, a.Entity()),
		d.ref(lir.FieldFile, a.FileAttr()), lir.FieldLine.Uint(a.Line()), lir.FieldName.Text(a.Name()),
		d.list(lir.FieldElements, a.Elements()))
}

func (d *debugInfo) globalVariableExpression(a llvm.DIGlobalVariableExpressionAttr) *lir.MDNode {
	return d.arena.DI(lir.DIGlobalVariableExpression, uniqued,
		d.ref(lir.FieldVar, a.VarAttr()), lir.FieldExpr.Ref(d.expressionOrEmpty(a.ExprAttr())))
}

func (d *debugInfo) annotation(a llvm.DIAnnotationAttr) *lir.MDNode {
	return d.arena.Tuple(lir.MDString(a.Name()), lir.MDString(a.Value()))
}
