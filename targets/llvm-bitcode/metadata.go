package bitcode

import (
	"math"

	"github.com/goir-dev/goir/internal/bitstream"
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func (w *moduleWriter) metadataKinds() {
	if len(w.mdKinds.items) == 0 {
		return
	}
	w.out.Begin(bitstream.NewBlock(blockMetadataKinds))
	for i, kind := range w.mdKinds.items {
		w.out.Text(mdKind, w.ctx.MDKindName(kind), uint64(i))
	}
	w.out.End()
}

func (w *moduleWriter) metadataTable() {
	if w.numMetadata() == 0 && len(w.module.NamedMetadata) == 0 {
		return
	}
	w.out.Begin(w.blocks.metadata)
	w.metadataStrings()
	for _, k := range w.mdConstants {
		w.typed(k)
		w.emit(mdValue)
	}
	var specs [lir.NumNodeKinds][]*lir.FieldSpec
	for _, nodes := range [...][]*lir.MDNode{w.distinct, w.uniqued} {
		for _, n := range nodes {
			kind := n.Kind()
			if specs[kind] == nil {
				for _, field := range nodeLayouts[kind].fields {
					specs[kind] = append(specs[kind], kind.Spec(field))
				}
			}
			w.emit(w.nodeRecord(n, specs[kind]))
		}
	}
	for _, named := range w.module.NamedMetadata {
		w.out.Text(mdName, named.Name)
		for _, n := range named.Nodes {
			w.add(w.nodeID(n))
		}
		w.emit(mdNamedNodes)
	}
	for i, g := range w.globalList {
		if f := g.AsFunction(); f != nil && len(f.Blocks) > 0 {
			continue // they are in its body
		}
		if w.attachments = g.AppendMetadata(w.attachments[:0], w.ctx); len(w.attachments) > 0 {
			w.add(uint64(i))
			w.emitAttachments(mdGlobalAttachment)
		}
	}
	w.out.End()
}

// emitAttachments ends the record with e.attachments.
func (e *encoder) emitAttachments(code uint64) {
	for _, a := range e.attachments {
		e.add(e.mdKinds.numbers[a.Kind], e.nodeID(a.Node))
	}
	e.emit(code)
}

// metadataStrings writes all the strings as one blob: their lengths as a stream of bits, and then their bytes.
func (w *moduleWriter) metadataStrings() {
	if len(w.mdStrings.items) == 0 {
		return
	}
	var lengths bitstream.Writer
	total := 0
	for _, s := range w.mdStrings.items {
		lengths.VBR(uint64(len(s)), 6)
		total += len(s)
	}
	lengths.Align()
	lengths.Grow(total)
	blob := lengths.Bytes()
	for _, s := range w.mdStrings.items {
		blob = append(blob, s...)
	}
	w.out.Blob(mdStrings, blob, uint64(len(w.mdStrings.items)), uint64(len(lengths.Bytes())))
}

func (w *moduleWriter) references(operands []lir.Metadata) {
	for _, md := range operands {
		w.add(w.reference(md))
	}
}

// nodeRecord builds the record of n, whose layout has the given fields, and returns its code.
func (w *moduleWriter) nodeRecord(n *lir.MDNode, fields []*lir.FieldSpec) uint64 {
	if n.Kind() == lir.Tuple {
		if w.references(n.Operands()); n.IsDistinct() {
			return mdDistinctTuple
		}
		return mdTuple
	}
	layout := &nodeLayouts[n.Kind()]
	w.add(layout.revision<<1 | bit(n.IsDistinct()))
	for _, f := range fields {
		w.add(w.field(n, f))
	}
	w.irregularFields(n)
	return layout.code
}

func (w *moduleWriter) field(n *lir.MDNode, f *lir.FieldSpec) uint64 {
	if f == nil {
		return 0
	}
	if !f.IsOperand() {
		return n.Ints()[f.Slot]
	}
	md := n.Operands()[f.Slot]
	switch {
	case f.Form != lir.FormOptional && f.Form != lir.FormEnumKind:
		return w.reference(md)
	case f.Field == lir.FieldDWARFAddressSpace:
		return n.Uint(f.Field) + bit(md != nil)
	case md != nil:
		return n.Uint(f.Field)
	case f.Form == lir.FormEnumKind:
		return math.MaxUint32
	}
	return math.MaxUint64
}

// macinfoStartFile is DW_MACINFO_start_file, the type of every DIMacroFile.
const macinfoStartFile = 3

// irregularFields completes the record of n with what its layout cannot say.
func (w *moduleWriter) irregularFields(n *lir.MDNode) {
	switch n.Kind() {
	case lir.DILocation:
		w.record[3]-- // the scope is never null, and counts from zero
	case lir.DIExpression:
		w.add(n.Ints()...)
	case lir.GenericDINode:
		w.references(n.Operands())
	case lir.DIEnumerator:
		value := wideField(n, lir.FieldValue)
		w.record[0] |= n.Uint(lir.FieldIsUnsigned) << 1
		w.record[1] = uint64(value.Width())
		w.record = appendWide(w.record, value)
	case lir.DIFixedPointType:
		for _, value := range [...]num.Int{wideField(n, lir.FieldNumerator), wideField(n, lir.FieldDenominator)} {
			w.record = appendWide(append(w.record, numWords(value)<<32|uint64(value.Width())), value)
		}
	case lir.DIDerivedType:
		// The five fields of a signed pointer are in adjacent slots.
		auth := n.Ints()[lir.DIDerivedType.Spec(lir.FieldPtrAuthKey).Slot:]
		w.add(auth[0] | auth[1]<<4 | auth[2]<<5 | auth[3]<<21 | auth[4]<<22)
	case lir.DIFile:
		if n.Ref(lir.FieldSource) == nil {
			w.record = w.record[:len(w.record)-1]
		}
	case lir.DICompileUnit:
		if name := n.Uint(lir.FieldSourceLanguageName); name != 0 {
			w.record[1] = name | versionedLanguage
		}
	case lir.DINamespace:
		w.record[0] |= n.Uint(lir.FieldExportSymbols) << 1
	case lir.DILabel:
		w.record[0] |= n.Uint(lir.FieldIsArtificial) << 1
	case lir.DIMacroFile:
		w.record[1] = macinfoStartFile
	}
}

func wideField(n *lir.MDNode, f lir.Field) num.Int {
	if k, ok := n.Ref(f).(*lir.Constant); ok {
		return k.Int()
	}
	return num.FromUint64(64, 0)
}
