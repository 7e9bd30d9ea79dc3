// Package bytecode reads and writes MLIR bytecode, the binary form of the IR, in versions 0 to 6.
//
// A file is a header and a list of sections. Strings, operation names, attributes, types and properties are each kept in
// a table, and the operations refer to them by number. Builtin attributes and types, and the llvm dialect's debug
// information, have binary encodings; all others are kept as their text. The layout of an operation's properties follows
// from its [ir.OpDef], so a dialect needs no code of its own.
package bytecode

import "github.com/goir-dev/goir/ir"

// magic starts every file.
const magic = "ML\xefR"

// Version is the newest version of the format.
const Version = 6

// The versions that changed the format.
const (
	versionDialectVersions = 1 // a dialect's name has a flag, for a section with its version
	versionRegionSections  = 2 // the regions of an isolated operation are in a section of their own
	versionUseListOrders   = 3
	versionElidedLocations = 4 // unknown locations of block arguments are left out, and operation names are counted
	versionProperties      = 5 // inherent attributes leave the dictionary, and operation names have a flag
	versionSparseSegments  = 6 // segment sizes are sparse arrays rather than attributes
)

// A sectionID is the low bits of the byte that starts a section.
type sectionID uint8

const (
	sectionStrings sectionID = iota
	sectionDialects
	sectionElements
	sectionElementOffsets
	sectionIR
	sectionResources
	sectionResourceOffsets
	sectionDialectVersion
	sectionProperties
	numSections
)

const (
	sectionAligned = 0x80 // set in a section's first byte if an alignment follows its length
	paddingByte    = 0xCB
)

// The bits of the byte that says which parts an operation has.
const (
	hasAttrs = 1 << iota
	hasResults
	hasOperands
	hasSuccessors
	hasRegions
	hasUseListOrders
	hasProperties
)

// The kinds of resource.
const (
	resourceBlob = iota
	resourceBool
	resourceString
)

// The codes of the builtin attributes.
const (
	codeArray = iota
	codeDict
	codeString
	codeTypedString
	codeFlatSymbolRef
	codeSymbolRef
	codeTypeAttr
	codeUnit
	codeInteger
	codeFloat
	codeCallSiteLoc
	codeFileLoc
	codeFusedLoc
	codeFusedLocWithMetadata
	codeNameLoc
	codeUnknownLoc
	codeDenseResource
	codeDenseArray
	codeDense
	codeDenseStrings
	codeSparse
	codeDistinct
	codeFileRangeLoc
)

// The codes of the builtin types.
const (
	codeIntegerType = iota
	codeIndexType
	codeFunctionType
	codeBF16
	codeF16
	codeF32
	codeF64
	codeF80
	codeF128
	codeComplexType
	codeMemRefType
	codeMemRefTypeWithSpace
	codeNoneType
	codeTensorType
	codeTensorTypeWithEncoding
	codeTupleType
	codeUnrankedMemRefType
	codeUnrankedMemRefTypeWithSpace
	codeUnrankedTensorType
	codeVectorType
	codeScalableVectorType
)

// codedFloats lists the formats whose types have a code, from codeBF16 on.
var codedFloats = [...]ir.FloatFormat{ir.BF16, ir.F16, ir.F32, ir.F64, ir.F80, ir.F128}

// A paramEncoding says how a parameter of a record is stored. Its value is its letter in a [recordEncoding].
type paramEncoding byte

const (
	paramAttr         paramEncoding = 'A' // the number of an attribute
	paramOptionalAttr paramEncoding = 'a' // the same with a flag, or 0
	paramUint         paramEncoding = 'U'
	paramOptionalUint paramEncoding = 'u' // the value with a flag, or 0
	paramBool         paramEncoding = 'B' // one byte
	paramString       paramEncoding = 'S' // the number of a string, for a parameter that is a StringAttr
	paramList         paramEncoding = 'L' // a byte that is 0 for an empty list, or 1, a count, and flagged attributes or integers
)

// A recordEncoding is the binary encoding of a dialect's attribute.
type recordEncoding struct {
	mnemonic string
	// params has a [paramEncoding] for each leading parameter. A record that has any later one must be kept as text.
	params string
}

// recordEncodings returns the binary encodings of a dialect's attributes, by their code.
func recordEncodings(dialect string) []recordEncoding {
	if dialect == "llvm" {
		return llvmEncodings[:]
	}
	return nil
}

var llvmEncodings = [...]recordEncoding{
	{"di_basic_type", "USUU"},
	{"di_compile_unit", "AUAaBUU"},
	{"di_composite_type", "aBUaaUaaUUUaaaaL"},
	{"di_derived_type", "UaaUUUua"},
	{"di_expression_elem", "UL"},
	{"di_expression", "L"},
	{"di_file", "SS"},
	{"di_global_variable", "aaaAUABBU"},
	{"di_global_variable_expression", "Aa"},
	{"di_imported_entity", "UAAaUaL"},
	{"di_label", "AaaU"},
	{"di_lexical_block", "AaUU"},
	{"di_lexical_block_file", "AaU"},
	{"di_local_variable", "AaaUUUaU"},
	{"di_namespace", "aaB"},
	{"di_subprogram", "aBaaaaaaUUUaLL"},
	{"di_subrange", "aaaa"},
	{"di_subroutine_type", "UL"},
	{"loop_annotation", "aaaaaaaaaaaaaaL"},
}
