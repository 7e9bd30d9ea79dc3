package lltext

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/goir-dev/goir/internal/chunk"
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// The bits of spFlags that older text has as fields of their own.
const (
	spLocalToUnit = 1 << 2
	spDefinition  = 1 << 3
	spOptimized   = 1 << 4
)

// fieldSet records which fields of a node were given.
type fieldSet struct {
	seen [(math.MaxUint8 + 1) / 64]uint64
	// oldFlags holds what the fields from before spFlags say.
	oldFlags uint64
	// negative is set if an integer of any width had a minus sign.
	negative bool
}

func (s *fieldSet) has(field lir.Field) bool { return s.seen[field/64]>>(field%64)&1 != 0 }
func (s *fieldSet) add(field lir.Field)      { s.seen[field/64] |= 1 << (field % 64) }

// loadBlanks returns a draft of each kind in which no field is given.
var loadBlanks = sync.OnceValue(func() *[lir.NumNodeKinds]draft {
	var blanks [lir.NumNodeKinds]draft
	for kind := range lir.NumNodeKinds {
		blanks[kind].operands, blanks[kind].ints = kind.NewFields()
	}
	return &blanks
})

// debugNode parses a specialised node from its name on.
func (p *parser) debugNode(d *draft) {
	pos := p.pos
	d.kind = p.nodeKinds.get(p.text)
	p.next()
	p.expect('(')
	if d.kind == lir.DIExpression {
		for p.more(len(d.ints), ')') {
			d.ints = append(d.ints, p.expressionElement())
		}
		return
	}
	blank := &loadBlanks()[d.kind]
	d.operands, d.ints = chunk.Cut(&p.operandChunk, len(blank.operands)), chunk.Cut(&p.intChunk, len(blank.ints))
	copy(d.ints, blank.ints)
	fields, given := d.kind.Fields(), fieldSet{oldFlags: spDefinition}
	for i := -1; !p.eat(')'); {
		var label mention
		switch label, i = p.fieldLabel(fields, i+1); {
		case i == len(fields):
			p.extraField(d, label, &given)
		case given.has(fields[i].Field):
			failAt(label.pos, "field '%v' cannot be specified more than once", label)
		case fields[i].IsOperand():
			given.add(fields[i].Field)
			given.negative = given.negative || fields[i].Form == lir.FormWideInt && strings.HasPrefix(p.text, "-")
			p.operandField(d, &fields[i])
		default:
			given.add(fields[i].Field)
			d.ints[fields[i].Slot] = p.intField(&fields[i])
		}
	}
	for _, field := range requiredFields[d.kind] {
		if !given.has(field) {
			failAt(pos, "missing required field '%s'", field)
		}
	}
	if complaint := completeNode(d, &given); complaint != "" {
		failAt(pos, "%s", complaint)
	}
}

// fieldLabel reads a label, and returns its place among the fields, or else their number. It is likely to be at next or
// soon after, which is zero only for the first label of a node: the others have a comma before them.
func (p *parser) fieldLabel(fields []lir.FieldSpec, next int) (label mention, place int) {
	if rest := p.src[p.end:]; next > 0 && p.kind == ',' && strings.HasPrefix(rest, " ") {
		for place = next; place < len(fields); place++ {
			name := fields[place].Field.String()
			if colon := 1 + len(name); colon < len(rest) && rest[colon] == ':' && rest[1:colon] == name {
				label = mention{symbol{name: name}, p.end + 1}
				p.seek(p.end + colon + 1)
				return label, place
			}
		}
	}
	p.more(next, ')')
	label, place = p.takeMention(tokLabel, "the label of a field"), 0
	for place < len(fields) && fields[place].Field.String() != label.name {
		place++
	}
	return label, place
}

var requiredFields = [lir.NumNodeKinds][]lir.Field{
	lir.DILocation:                 {lir.FieldScope},
	lir.GenericDINode:              {lir.FieldTag},
	lir.DIEnumerator:               {lir.FieldName, lir.FieldValue},
	lir.DIDerivedType:              {lir.FieldTag, lir.FieldBaseType},
	lir.DICompositeType:            {lir.FieldTag},
	lir.DISubroutineType:           {lir.FieldTypes},
	lir.DIFile:                     {lir.FieldFilename, lir.FieldDirectory},
	lir.DICompileUnit:              {lir.FieldFile},
	lir.DILexicalBlock:             {lir.FieldScope},
	lir.DILexicalBlockFile:         {lir.FieldScope, lir.FieldDiscriminator},
	lir.DINamespace:                {lir.FieldScope},
	lir.DICommonBlock:              {lir.FieldScope},
	lir.DIModule:                   {lir.FieldScope, lir.FieldName},
	lir.DITemplateTypeParameter:    {lir.FieldType},
	lir.DITemplateValueParameter:   {lir.FieldValue},
	lir.DIGlobalVariableExpression: {lir.FieldVar, lir.FieldExpr},
	lir.DILocalVariable:            {lir.FieldScope},
	lir.DILabel:                    {lir.FieldScope, lir.FieldName, lir.FieldFile, lir.FieldLine},
	lir.DIImportedEntity:           {lir.FieldTag, lir.FieldScope},
	lir.DIMacro:                    {lir.FieldType, lir.FieldName},
	lir.DIMacroFile:                {lir.FieldFile},
}

// completeNode applies the rules that tie the fields of a node together, and says which is broken, if any.
func completeNode(d *draft, given *fieldSet) string {
	field := func(f lir.Field) *uint64 { return &d.ints[d.kind.Spec(f).Slot] }
	mustBeDistinct := d.kind == lir.DICompileUnit || d.kind == lir.DIAssignID
	switch d.kind {
	case lir.DISubprogram:
		if !given.has(lir.FieldSPFlags) {
			*field(lir.FieldSPFlags) = given.oldFlags
		}
		mustBeDistinct = *field(lir.FieldSPFlags)&spDefinition != 0
	case lir.DIGlobalVariable:
		if !given.has(lir.FieldIsDefinition) {
			*field(lir.FieldIsDefinition) = 1
		}
	case lir.DIDerivedType:
		if *field(lir.FieldPtrAuthKey) == 0 { // without which the later fields count for nothing
			clear(d.ints[d.kind.Spec(lir.FieldPtrAuthKey).Slot:])
		}
	case lir.DIEnumerator:
		if given.negative && *field(lir.FieldIsUnsigned) != 0 {
			return "unsigned enumerator with negative value"
		}
	case lir.DIFile:
		if given.has(lir.FieldChecksumKind) != given.has(lir.FieldChecksum) {
			return "'checksumkind' and 'checksum' must be provided together"
		}
	case lir.DICompileUnit:
		if given.has(lir.FieldLanguage) == given.has(lir.FieldSourceLanguageName) {
			return "a compile unit needs one of 'language' and 'sourceLanguageName'"
		}
	}
	if mustBeDistinct && !d.distinct {
		return "missing 'distinct', required for this !" + d.kind.String()
	}
	return ""
}

var virtualityNames = []bitName{
	{0, "DW_VIRTUALITY_none"}, {1, "DW_VIRTUALITY_virtual"}, {2, "DW_VIRTUALITY_pure_virtual"},
}

// extraField parses a field that text has and lir does not.
func (p *parser) extraField(d *draft, label mention, given *fieldSet) {
	const startFile = 3
	setFlag := func(bit uint64) { given.oldFlags = given.oldFlags&^bit | bit*p.boolean() }
	switch d.kind.String() + "." + label.name {
	case "DISubprogram.isLocal":
		setFlag(spLocalToUnit)
	case "DISubprogram.isDefinition":
		setFlag(spDefinition)
	case "DISubprogram.isOptimized":
		setFlag(spOptimized)
	case "DISubprogram.virtuality":
		if p.kind == tokInt {
			given.oldFlags |= p.unsigned(2)
		} else {
			given.oldFlags |= p.mask(virtualityNames, "virtuality")
		}
	case "GenericDINode.operands":
		p.operandList(d)
	case "DIMacroFile.type":
		if p.enumerator(macinfoNames, math.MaxUint8) != startFile {
			failAt(label.pos, "the type of a !DIMacroFile must be DW_MACINFO_start_file")
		}
	default:
		failAt(label.pos, "invalid field '%v' in !%v", label, d.kind)
	}
}

func (p *parser) boolean() uint64 {
	if p.eatWord("true") {
		return 1
	}
	if !p.eatWord("false") {
		p.expected("'true' or 'false'")
	}
	return 0
}

func (p *parser) intField(f *lir.FieldSpec) uint64 {
	switch f.Form {
	case lir.FormUint:
		return p.unsigned(fieldLimit(f.Field))
	case lir.FormInt:
		return uint64(p.signed())
	case lir.FormBool:
		return p.boolean()
	case lir.FormFlags:
		return p.debugFlags(debugFlagNames, "DIFlagZero")
	case lir.FormSPFlags:
		return p.debugFlags(subprogramFlagNames, "DISPFlagZero")
	case lir.FormTag, lir.FormLanguage, lir.FormLanguageName:
		return p.enumerator(namesOf(f.Form), math.MaxUint16)
	case lir.FormEncoding, lir.FormCallingConv:
		return p.enumerator(namesOf(f.Form), math.MaxUint8)
	}
	table := namesOf(f.Form)
	return p.enumerator(table, table[len(table)-1].value)
}

func fieldLimit(f lir.Field) uint64 {
	switch f {
	case lir.FieldColumn, lir.FieldArg, lir.FieldPtrAuthExtraDiscriminator:
		return math.MaxUint16
	case lir.FieldDWOID, lir.FieldAtomGroup:
		return math.MaxUint64
	case lir.FieldAtomRank:
		return math.MaxUint8
	case lir.FieldPtrAuthKey:
		return 7
	}
	return math.MaxUint32
}

func (p *parser) debugFlags(table []bitName, zero string) (flags uint64) {
	for more := true; more; more = p.eat('|') {
		if p.modernize(); p.kind == tokInt {
			flags |= uint64(p.uint32())
		} else if !p.eatWord(zero) {
			flags |= p.mask(table, "flag")
		}
	}
	return flags
}

// loadEnumerators returns the entry of each name in the tables of enumerators.
var loadEnumerators = sync.OnceValue(func() map[string]namedValue {
	entries := map[string]namedValue{}
	for _, table := range []names{
		tagNames, encodingNames, languageNames, sourceLanguageNames, conventionNames, enumKindNames, operationNames,
		emissionKindNames, nameTableNames, checksumNames, fixedPointNames, macinfoNames,
	} {
		for _, entry := range table {
			entries[entry.name] = entry
		}
	}
	return entries
})

// enumerator reads a name from a table, or a number up to limit.
func (p *parser) enumerator(table names, limit uint64) uint64 {
	if p.kind == tokInt {
		return p.unsigned(limit)
	}
	p.modernize()
	entry, ok := loadEnumerators()[p.currentWord()]
	if !ok || !slices.Contains(table, entry) {
		p.expected("a name such as " + table[len(table)/4].name)
	}
	p.next()
	return entry.value
}

func (p *parser) expressionElement() uint64 {
	if strings.HasPrefix(p.currentWord(), "DW_ATE_") {
		return p.enumerator(encodingNames, math.MaxUint64)
	}
	return p.enumerator(operationNames, math.MaxUint64)
}

func (p *parser) operandField(d *draft, f *lir.FieldSpec) {
	slot, i64 := &d.operands[f.Slot], p.ctx.IntType(64)
	switch isInt := p.kind == tokInt; {
	case f.Form == lir.FormString:
		// Only the source of a file can be both there and empty.
		if s := p.str(); s != "" || f.Field == lir.FieldSource {
			*slot = lir.MDString(s)
		}
	case f.Form == lir.FormEnumKind:
		*slot = p.smallInt(i64, p.enumerator(enumKindNames, math.MaxUint32))
	case f.Form == lir.FormOptional:
		if v := p.uint32(); v != math.MaxUint32 || f.Field != lir.FieldDWARFAddressSpace {
			*slot = p.smallInt(i64, uint64(v))
		}
	case f.Form == lir.FormWideInt:
		*slot = p.wideInt()
	case isInt && f.Form == lir.FormSize:
		*slot = p.smallInt(i64, p.unsigned(math.MaxUint64))
	case isInt && d.kind == lir.DIGenericSubrange:
		*slot = p.ctx.Expression(opConstS, uint64(p.signed()))
	case isInt && (f.Form == lir.FormBound || d.kind == lir.DISubrangeType):
		*slot = p.smallInt(i64, uint64(p.signed()))
	default:
		*slot = p.nodeOperand(d)
	}
}

// wideInt reads an integer as a constant that is wide enough to keep its sign.
func (p *parser) wideInt() *lir.Constant {
	if p.kind != tokInt {
		p.expected("an integer")
	}
	v := p.bigInt()
	p.next()
	return p.ctx.Int(num.FromBig(max(64, v.BitLen()+1), v))
}
