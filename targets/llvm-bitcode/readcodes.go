package bitcode

import (
	"encoding/binary"
	"slices"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// The records that only older producers write.
const (
	moduleOldAlias = 9

	typeTypedPointer = 8
	typeOldFunc      = 9
	typeMMX          = 17

	constOldGEP          = 12
	constSelect          = 13
	constCmp             = 17
	constInlineAsm1      = 18
	constOldInBoundsGEP  = 20
	constInlineAsm2      = 23
	constGEPInRangeIndex = 24
	constUnary           = 25
	constInlineAsm3      = 28
	constOldPtrAuth      = 33

	funcOldGEP         = 4
	funcOldSelect      = 5
	funcOldCmp         = 9
	funcOldStore       = 24
	funcOldInBoundsGEP = 30
	funcOldCmpXchg     = 37
	funcOldAtomicRMW   = 38
	funcOldLandingPad  = 40
	funcOldAtomicStore = 42

	codeFunctionName = 3
)

// unsigned undoes signed.
func unsigned(v uint64) int64 {
	switch {
	case v&1 == 0:
		return int64(v >> 1)
	case v == 1:
		return -1 << 63
	}
	return -int64(v >> 1)
}

// wideInt returns the integer whose words, each with its sign in the lowest bit, are given.
func wideInt(width int, words []uint64) num.Int {
	data := make([]byte, 0, 8*len(words))
	for _, word := range words {
		data = binary.LittleEndian.AppendUint64(data, uint64(unsigned(word)))
	}
	return num.FromBytes(width, data)
}

const maxIntWidth = 1 << 23

// rangeOf reads the bounds of a range of the given width from the start of operands, and returns the rest.
func (d *decoder) rangeOf(width uint64, operands []uint64) (lir.Range, []uint64) {
	if width == 0 || width > maxIntWidth {
		d.failf("a range has %d bits", width)
	}
	d.rest = operands
	lowerWords, upperWords := uint64(1), uint64(1)
	if width > 64 {
		d.spend(width / 64)
		counts := d.pop()
		lowerWords, upperWords = counts&(1<<32-1), counts>>32
	}
	lower := wideInt(int(width), d.popList(lowerWords))
	upper := wideInt(int(width), d.popList(upperWords))
	return lir.Range{Lower: lower, Upper: upper}, d.rest
}

func flagIf(set bool, flags lir.Flags) lir.Flags {
	if set {
		return flags
	}
	return 0
}

// fastMathOf decodes fast-math flags. The lowest bit once stood for all of them.
func fastMathOf(code uint64) lir.Flags {
	return lir.Flags(code)&lir.FastMath | flagIf(code&1 != 0, lir.FastMath) | flagIf(code&(1<<7) != 0, lir.Reassoc)
}

// flagsOf undoes operatorFlags for an operator or a cast.
func flagsOf(op lir.Opcode, code uint64) lir.Flags {
	switch first := code&1 != 0; op {
	case lir.Add, lir.Sub, lir.Mul, lir.Shl, lir.Trunc:
		return flagIf(first, lir.NUW) | flagIf(code&2 != 0, lir.NSW)
	case lir.UDiv, lir.SDiv, lir.LShr, lir.AShr:
		return flagIf(first, lir.Exact)
	case lir.Or:
		return flagIf(first, lir.Disjoint)
	case lir.ZExt, lir.UIToFP:
		return flagIf(first, lir.NonNeg)
	case lir.ICmp:
		return flagIf(first, lir.SameSign)
	case lir.FNeg, lir.FAdd, lir.FSub, lir.FMul, lir.FDiv, lir.FRem, lir.FCmp, lir.FPTrunc, lir.FPExt:
		return fastMathOf(code)
	}
	return 0
}

func gepFlagsOf(code uint64) lir.Flags {
	return flagIf(code&1 != 0, lir.InBounds) | flagIf(code&2 != 0, lir.NUSW) | flagIf(code&4 != 0, lir.NUW)
}

// The opcodes by their numbers in operatorCodes.
var (
	intOperators = [...]lir.Opcode{
		lir.Add, lir.Sub, lir.Mul, lir.UDiv, lir.SDiv, lir.URem, lir.SRem, lir.Shl, lir.LShr, lir.AShr, lir.And, lir.Or,
		lir.Xor,
	}
	floatOperators = [...]lir.Opcode{lir.FAdd, lir.FSub, lir.FMul, 4: lir.FDiv, 6: lir.FRem}
	castOperators  = [...]lir.Opcode{
		lir.Trunc, lir.ZExt, lir.SExt, lir.FPToUI, lir.FPToSI, lir.UIToFP, lir.SIToFP, lir.FPTrunc, lir.FPExt,
		lir.PtrToInt, lir.IntToPtr, lir.BitCast, lir.AddrSpaceCast, lir.PtrToAddr,
	}
)

func (d *decoder) binaryOperator(code uint64, t *lir.Type) lir.Opcode {
	var operators []lir.Opcode
	switch t.Scalar().Kind() {
	case lir.IntKind:
		operators = intOperators[:]
	case lir.FloatKind:
		operators = floatOperators[:]
	}
	if code >= uint64(len(operators)) || operators[code] == 0 {
		d.failf("there is no binary operator %d for %s", code, typeString(t))
	}
	return operators[code]
}

func (d *decoder) popCastOperator() lir.Opcode {
	return castOperators[d.below(d.pop(), len(castOperators), "cast")]
}

// below returns code, which must be less than limit.
func (d *decoder) below(code uint64, limit int, what string) uint64 {
	if code >= uint64(limit) {
		d.failf("there is no %s %d", what, code)
	}
	return code
}

// placeOf undoes a table of the writer.
func (d *decoder) placeOf(codes []uint64, code uint64, what string) int {
	i := slices.Index(codes, code)
	if i < 0 {
		d.failf("there is no %s %d", what, code)
	}
	return i
}

// alignOf undoes alignCode.
func (d *decoder) alignOf(code uint64) lir.Align {
	const limit = 34 // the greatest alignment is 2^32
	return lir.Align(d.below(code, limit, "alignment with the code"))
}

func (d *decoder) addrSpaceOf(code uint64) uint32 {
	return uint32(d.below(code, 1<<24, "address space"))
}

func (d *decoder) convOf(code uint64) lir.CallingConv {
	return lir.CallingConv(d.below(code, 1<<10, "calling convention"))
}

func (d *decoder) predicateOf(code uint64, t *lir.Type) lir.Predicate {
	isFloat := t.Scalar().Kind() == lir.FloatKind
	if p := lir.Predicate(code); uint64(p) != code || p.String() == "" || isFloat != (p < lir.IntEQ) {
		d.failf("there is no predicate %d for %s", code, typeString(t))
	}
	return lir.Predicate(code)
}
