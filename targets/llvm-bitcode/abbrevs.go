package bitcode

import (
	"math/bits"

	"github.com/goir-dev/goir/internal/bitstream"
)

// blocks holds the kinds of block that have abbreviations.
type blocks struct {
	types, constants, metadata, function, names *bitstream.Block
}

// newBlocks chooses the abbreviations for a module with the given numbers of types and of global values.
func newBlocks(numTypes, numValues int) blocks {
	var (
		fixed, literal = bitstream.Fixed, bitstream.Literal
		array, flag    = bitstream.Array(), fixed(1)
		small, large   = bitstream.VBR(4), bitstream.VBR(8)
		value          = bitstream.VBR(6) // relative to the instruction
		absolute       = fixed(max(1, bits.Len(uint(numValues))))
		typ            = fixed(max(1, bits.Len(uint(numTypes))))
	)
	b := blocks{
		types: bitstream.NewBlock(blockTypes).
			Abbreviate(typeFunc, flag, array, typ).
			Abbreviate(typeLiteralStruct, flag, array, typ).
			Abbreviate(typeIdentifiedStruct, flag, array, typ).
			Abbreviate(typeArray, large, typ),
		constants: bitstream.NewBlock(blockConstants).
			Abbreviate(constSetType, typ).
			Abbreviate(constInt, large).
			Abbreviate(constFloat, fixed(32)).
			Abbreviate(constNull).
			Abbreviate(constAggregate, array, absolute).
			Abbreviate(constString, array, fixed(8)),
		metadata: bitstream.NewBlock(blockMetadata).
			Abbreviate(mdValue, typ, large).
			Abbreviate(mdTuple, array, value).
			Abbreviate(mdLocation, flag, large, value, large, value, flag, literal(0), literal(0)).
			Abbreviate(mdName, array, fixed(8)),
		function: bitstream.NewBlock(blockFunction).
			Abbreviate(funcLoad, value, typ, small, flag).
			Abbreviate(funcStore, value, value, small, flag).
			Abbreviate(funcAlloca, typ, typ, absolute, fixed(8), literal(0)).
			Abbreviate(funcBinary, value, value, fixed(4)).
			Abbreviate(funcBinary, value, value, fixed(4), fixed(2)).
			Abbreviate(funcBinary, value, value, fixed(4), fixed(8)).
			Abbreviate(funcUnary, value, literal(0)).
			Abbreviate(funcCast, value, typ, fixed(4)).
			Abbreviate(funcCast, value, typ, fixed(4), fixed(8)).
			Abbreviate(funcCmp, value, value, fixed(6)).
			Abbreviate(funcCmp, value, value, fixed(6), fixed(8)).
			Abbreviate(funcSelect, value, value, value).
			Abbreviate(funcGEP, fixed(3), typ, array, value).
			Abbreviate(funcExtractValue, value, small).
			Abbreviate(funcInsertValue, value, value, small).
			Abbreviate(funcPhi, typ, array, value).
			Abbreviate(funcCall, value, literal(callExplicitType), typ, large, array, value).
			Abbreviate(funcCall, value, fixed(16), typ, large, array, value).
			Abbreviate(funcRet).
			Abbreviate(funcRet, value).
			Abbreviate(funcBr, value).
			Abbreviate(funcBr, value, value, value).
			Abbreviate(funcUnreachable).
			Abbreviate(funcSameLocation).
			Abbreviate(funcLocation, large, value, large, value).
			Abbreviate(funcDbgPlainValue, large, large, large, value).
			Abbreviate(funcDbgDeclare, large, large, large, large),
		names: bitstream.NewBlock(blockNames),
	}
	for _, char := range [...]bitstream.Operand{bitstream.Char6(), fixed(7), fixed(8)} {
		b.types.Abbreviate(typeName, array, char)
		b.constants.Abbreviate(constCString, array, char)
		b.names.Abbreviate(codeValueName, large, array, char).Abbreviate(codeBlockName, large, array, char)
	}
	return b
}
