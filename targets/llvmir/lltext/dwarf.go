package lltext

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

//go:generate go run github.com/goir-dev/goir/internal/gen/dwarfnames -o dwarf_gen.go

type namedValue struct {
	value uint64
	name  string
}

// names is a table of enumerators, sorted by value.
type names []namedValue

func (t names) lookup(v uint64) string {
	if i, found := slices.BinarySearchFunc(t, v, func(e namedValue, v uint64) int { return cmp.Compare(e.value, v) }); found {
		return t[i].name
	}
	return ""
}

// named prints the name of v, or else its number.
func (p *printer) named(t names, v uint64) *printer {
	if name := t.lookup(v); name != "" {
		return p.text(name)
	}
	return p.uint(v)
}

const (
	virtualityMask     = 3
	rationalFixedPoint = 2
)

var (
	emissionKindNames = names{{0, "NoDebug"}, {1, "FullDebug"}, {2, "LineTablesOnly"}, {3, "DebugDirectivesOnly"}}
	nameTableNames    = names{{0, "Default"}, {1, "GNU"}, {2, "None"}, {3, "Apple"}}
	checksumNames     = names{{1, "CSK_MD5"}, {2, "CSK_SHA1"}, {3, "CSK_SHA256"}}
	fixedPointNames   = names{{0, "Binary"}, {1, "Decimal"}, {rationalFixedPoint, "Rational"}}
	macinfoNames      = names{
		{1, "DW_MACINFO_define"}, {2, "DW_MACINFO_undef"}, {3, "DW_MACINFO_start_file"},
		{4, "DW_MACINFO_end_file"}, {0xFF, "DW_MACINFO_vendor_ext"},
	}
)

func namesOf(form lir.Form) names {
	return [...]names{
		lir.FormTag: tagNames, lir.FormEncoding: encodingNames, lir.FormLanguage: languageNames,
		lir.FormLanguageName: sourceLanguageNames, lir.FormCallingConv: conventionNames,
		lir.FormEmissionKind: emissionKindNames, lir.FormNameTableKind: nameTableNames, lir.FormChecksumKind: checksumNames,
		lir.FormMacinfo: macinfoNames, lir.FormFixedPointKind: fixedPointNames,
	}[form]
}

var debugFlagNames = []bitName{
	{3, "DIFlagPublic"}, {1, "DIFlagPrivate"}, {2, "DIFlagProtected"},
	{3 << 16, "DIFlagVirtualInheritance"}, {1 << 16, "DIFlagSingleInheritance"}, {2 << 16, "DIFlagMultipleInheritance"},
	{1<<2 | 1<<5, "DIFlagIndirectVirtualBase"}, {1 << 2, "DIFlagFwdDecl"}, {1 << 3, "DIFlagAppleBlock"},
	{1 << 4, "DIFlagReservedBit4"}, {1 << 5, "DIFlagVirtual"}, {1 << 6, "DIFlagArtificial"}, {1 << 7, "DIFlagExplicit"},
	{1 << 8, "DIFlagPrototyped"}, {1 << 9, "DIFlagObjcClassComplete"}, {1 << 10, "DIFlagObjectPointer"},
	{1 << 11, "DIFlagVector"}, {1 << 12, "DIFlagStaticMember"}, {1 << 13, "DIFlagLValueReference"},
	{1 << 14, "DIFlagRValueReference"}, {1 << 15, "DIFlagExportSymbols"}, {1 << 18, "DIFlagIntroducedVirtual"},
	{1 << 19, "DIFlagBitField"}, {1 << 20, "DIFlagNoReturn"}, {1 << 22, "DIFlagTypePassByValue"},
	{1 << 23, "DIFlagTypePassByReference"}, {1 << 24, "DIFlagEnumClass"}, {1 << 25, "DIFlagThunk"},
	{1 << 26, "DIFlagNonTrivial"}, {1 << 27, "DIFlagBigEndian"}, {1 << 28, "DIFlagLittleEndian"},
	{1 << 29, "DIFlagAllCallsDescribed"}, {1 << 30, "DIFlagNameIsSimplified"},
}

var subprogramFlagNames = []bitName{
	{1, "DISPFlagVirtual"}, {2, "DISPFlagPureVirtual"}, {1 << 2, "DISPFlagLocalToUnit"}, {1 << 3, "DISPFlagDefinition"},
	{1 << 4, "DISPFlagOptimized"}, {1 << 5, "DISPFlagPure"}, {1 << 6, "DISPFlagElemental"}, {1 << 7, "DISPFlagRecursive"},
	{1 << 8, "DISPFlagMainSubprogram"}, {1 << 9, "DISPFlagDeleted"}, {1 << 11, "DISPFlagObjCDirect"},
}

// The operations of a DIExpression that printing must know.
const opConstS, opStackValue, opFragment, opConvert = 0x11, 0x9F, 0x1000, 0x1001

// isSignedConstant reports whether n is an expression that only pushes a signed number.
func isSignedConstant(n *lir.MDNode) bool {
	e := n.Ints()
	return n.Kind() == lir.DIExpression && len(e) >= 2 && e[0] == opConstS &&
		(len(e) == 2 || e[2] == opStackValue && (len(e) == 3 || len(e) == 6 && e[3] == opFragment))
}

func (p *printer) dwarfExpression(elements []uint64) *printer {
	p.text("!DIExpression(")
	var op uint64
	next := 0 // where the next operation starts
	for i, v := range elements {
		switch p.comma(i); {
		case i == next:
			op, next = v, i+lir.ExpressionOpSize(v)
			p.named(operationNames, op)
		case op == opConvert && i == next-1:
			p.named(encodingNames, v)
		default:
			p.uint(v)
		}
	}
	return p.char(')')
}
