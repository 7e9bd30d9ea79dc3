package bitcode

import (
	"math"
	"slices"
	"sync"

	"github.com/goir-dev/goir/internal/chunk"
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// recordShape is a nodeLayout as the reader needs it.
type recordShape struct {
	kind   lir.NodeKind
	fields []*lir.FieldSpec // nil for an operand that is no field
	// shortest is the length of the record when LLVM first had it. Later fields may be missing.
	shortest             int
	numOperands, numInts int // of the node
}

var shortestRecords = [lir.NumNodeKinds]uint8{
	lir.DILocation: 5, lir.DIExpression: 1, lir.DIAssignID: 1, lir.GenericDINode: 4, lir.DISubrange: 3,
	lir.DIGenericSubrange: 5, lir.DIEnumerator: 3, lir.DIBasicType: 6, lir.DIFixedPointType: 11, lir.DIStringType: 8,
	lir.DIDerivedType: 12, lir.DISubrangeType: 13, lir.DICompositeType: 16, lir.DISubroutineType: 3, lir.DIFile: 3,
	lir.DICompileUnit: 14, lir.DISubprogram: 18, lir.DILexicalBlock: 5, lir.DILexicalBlockFile: 4, lir.DINamespace: 3,
	lir.DICommonBlock: 6, lir.DIModule: 5, lir.DITemplateTypeParameter: 3, lir.DITemplateValueParameter: 5,
	lir.DIGlobalVariable: 11, lir.DIGlobalVariableExpression: 3, lir.DILocalVariable: 8, lir.DILabel: 5,
	lir.DIObjCProperty: 8, lir.DIImportedEntity: 6, lir.DIMacro: 5, lir.DIMacroFile: 5,
}

var (
	shapesOnce   sync.Once
	shapesByCode [mdFixedPointType + 1]recordShape
)

// shapeOf returns the shape of the record with the given code, or nil if it holds no debug-info node.
func shapeOf(code uint64) *recordShape {
	shapesOnce.Do(func() {
		for kind := lir.DILocation; kind < lir.NumNodeKinds; kind++ {
			operands, ints := kind.NewFields()
			shape := recordShape{kind, nil, int(shortestRecords[kind]), len(operands), len(ints)}
			for _, field := range nodeLayouts[kind].fields {
				shape.fields = append(shape.fields, kind.Spec(field))
			}
			shapesByCode[nodeLayouts[kind].code] = shape
		}
	})
	if code >= uint64(len(shapesByCode)) || shapesByCode[code].kind == lir.Tuple {
		return nil
	}
	return &shapesByCode[code]
}

// nodeParts is a debug-info node while its record is read.
type nodeParts struct {
	kind     lir.NodeKind
	distinct bool
	operands []lir.Metadata
	ints     []uint64
}

func (p *nodeParts) setInt(f lir.Field, v uint64)        { p.ints[p.kind.Spec(f).Slot] = v }
func (p *nodeParts) setRef(f lir.Field, md lir.Metadata) { p.operands[p.kind.Spec(f).Slot] = md }

// debugNode reads the record of a debug-info node, and may change the record.
func (r *metadataReader) debugNode(shape *recordShape, record []uint64) lir.Metadata {
	kind := shape.kind
	if len(record) < shape.shortest {
		r.failf("a %s has only %d operands", kind, len(record))
	}
	if kind == lir.DIExpression {
		return r.expression(record[0]>>1, record[1:])
	}
	p := nodeParts{kind: kind, distinct: record[0]&1 != 0}
	p.operands, p.ints = r.newFields(kind)
	fields := r.currentFields(&p, record)
	rest := r.regularFields(&p, shape, fields, holdsPlainSizes(kind, record[0]))
	// A later LLVM's fields do no harm while they are empty.
	if rest = r.irregularFields(&p, record, rest); slices.ContainsFunc(rest, func(v uint64) bool { return v != 0 }) {
		r.failf("a %s has fields that LLVM 22 does not know", kind)
	}
	return r.noteOldNode(kind, record, r.node(kind, p.distinct, p.operands, p.ints))
}

// regularFields reads the fields that the shape lists, and returns what follows them.
func (r *metadataReader) regularFields(p *nodeParts, shape *recordShape, values []uint64, plainSizes bool) []uint64 {
	for i, f := range shape.fields {
		switch {
		case f == nil:
		case i >= len(values):
			if f.Default != 0 {
				p.ints[f.Slot] = uint64(f.Default)
			}
		case !f.IsOperand():
			p.ints[f.Slot] = narrowField(f, values[i])
		case f.Form == lir.FormSize && plainSizes:
			p.operands[f.Slot] = r.int64(values[i])
		case values[i] != 0 || f.Form >= lir.FormOptional:
			p.operands[f.Slot] = r.operandField(f, values[i])
		}
	}
	return values[min(len(values), len(shape.fields)):]
}

// maxColumn is the last column that LLVM records; a later one becomes zero.
const maxColumn = math.MaxUint16

// narrowField cuts v to the width in which LLVM keeps the field.
func narrowField(f *lir.FieldSpec, v uint64) uint64 {
	switch {
	case f.Form == lir.FormBool:
		return bit(v != 0)
	case v <= maxColumn:
		return v
	case f.Form == lir.FormInt:
		return uint64(int32(v))
	case f.Field == lir.FieldColumn:
		return 0
	case f.Field == lir.FieldDWOID, f.Field == lir.FieldAtomGroup:
		return v
	}
	return uint64(uint32(v))
}

func (r *metadataReader) int64(v uint64) *lir.Constant { return r.ctx.Int(num.FromUint64(64, v)) }

func (r *metadataReader) operandField(f *lir.FieldSpec, v uint64) lir.Metadata {
	switch f.Form {
	case lir.FormString:
		md := r.lookup(v - 1)
		if _, ok := md.(lir.MDString); !ok {
			r.failf("the field %s holds metadata %d, which is no string", f.Field, v-1)
		}
		return md
	case lir.FormOptional, lir.FormEnumKind:
		if f.Field == lir.FieldDWARFAddressSpace {
			v--
		}
		if v == math.MaxUint64 || v == math.MaxUint32 && f.Form == lir.FormEnumKind {
			return nil
		}
		return r.int64(uint64(uint32(v)))
	}
	md := r.operand(v)
	if name, ok := md.(lir.MDString); ok && f.Field != lir.FieldValue {
		return &typeIdentifier{name: name}
	} else if later, ok := md.(*forward); ok {
		later.namesType = f.Field != lir.FieldValue
	}
	return md
}

// irregularFields reads what a layout cannot say, and returns what is left of rest, the end of the record.
func (r *metadataReader) irregularFields(p *nodeParts, record, rest []uint64) []uint64 {
	switch p.kind {
	case lir.DIAssignID, lir.DICompileUnit:
		p.distinct = true
		if p.kind == lir.DICompileUnit && record[1]&versionedLanguage != 0 {
			p.setInt(lir.FieldLanguage, 0)
			p.setInt(lir.FieldSourceLanguageName, uint64(uint16(record[1])))
		}
	case lir.DISubprogram:
		p.distinct = p.distinct || p.ints[p.kind.Spec(lir.FieldSPFlags).Slot]&spDefinition != 0
	case lir.GenericDINode:
		p.operands = r.references(rest)
		return nil
	case lir.DIEnumerator:
		p.setInt(lir.FieldIsUnsigned, record[0]>>1&1)
		if record[0]&enumeratorIsWide == 0 {
			p.setRef(lir.FieldValue, r.int64(unrotate(record[1])))
			return rest
		}
		p.setRef(lir.FieldValue, r.wideConstant(record[1], rest))
		return nil
	case lir.DIFixedPointType:
		return r.fraction(p, rest)
	case lir.DIDerivedType:
		if len(rest) > 0 {
			auth := rest[0] // its five fields are in adjacent slots
			copy(p.ints[p.kind.Spec(lir.FieldPtrAuthKey).Slot:],
				[]uint64{auth & 0xF, auth >> 4 & 1, auth >> 5 & 0xFFFF, auth >> 21 & 1, auth >> 22 & 1})
			return rest[1:]
		}
	case lir.DIFile:
		if len(record) < 5 || record[3] == 0 || record[4] == 0 {
			p.setInt(lir.FieldChecksumKind, 0)
			p.setRef(lir.FieldChecksum, nil)
		}
	case lir.DINamespace:
		p.setInt(lir.FieldExportSymbols, record[0]>>1&1)
	case lir.DILabel:
		p.setInt(lir.FieldIsArtificial, record[0]>>1&1)
	}
	return rest
}

// fraction reads the numerator and the denominator of a fixed-point type.
func (r *metadataReader) fraction(p *nodeParts, rest []uint64) []uint64 {
	for _, field := range [...]lir.Field{lir.FieldNumerator, lir.FieldDenominator} {
		if len(rest) == 0 || rest[0]>>32 >= uint64(len(rest)) {
			r.failf("a DIFixedPointType ends within its %s", field)
		}
		end := 1 + rest[0]>>32
		p.setRef(field, r.wideConstant(rest[0]&math.MaxUint32, rest[1:end]))
		rest = rest[end:]
	}
	return rest
}

// maxWideField bounds the width of an enumerator or a fraction, since one word may stand for any number of zeros.
const maxWideField = 1 << 16

func (r *metadataReader) wideConstant(width uint64, words []uint64) lir.Metadata {
	if width == 0 || width > maxWideField {
		r.failf("an integer in debug information has %d bits", width)
	}
	return r.ctx.Int(wideInt(int(width), words))
}

// references returns the operands for a list of references.
func (r *metadataReader) references(record []uint64) []lir.Metadata {
	operands := chunk.Cut(&r.operands, len(record))
	for i, reference := range record {
		operands[i] = r.operand(reference)
	}
	return operands
}
