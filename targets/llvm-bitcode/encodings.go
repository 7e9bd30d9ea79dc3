package bitcode

import (
	"math/bits"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// The numbers of lir's enumerators. Visibilities, storage classes, thread-local and code models, predicates and
// calling conventions have the same numbers in both.
var (
	linkageCodes = [...]uint64{
		lir.External: 0, lir.Appending: 2, lir.Internal: 3, lir.ExternWeak: 7, lir.Common: 8, lir.Private: 9,
		lir.AvailableExternally: 12, lir.Weak: 16, lir.WeakODR: 17, lir.LinkOnce: 18, lir.LinkOnceODR: 19,
	}
	unnamedAddrCodes = [...]uint64{lir.SignificantAddr: 0, lir.GlobalUnnamedAddr: 1, lir.LocalUnnamedAddr: 2}
	selectionCodes   = [...]uint64{
		lir.SelectAny: 1, lir.SelectExactMatch: 2, lir.SelectLargest: 3, lir.SelectNoDeduplicate: 4, lir.SelectSameSize: 5,
	}
	orderingCodes = [...]uint64{
		lir.NotAtomic: 0, lir.Unordered: 1, lir.Monotonic: 2, lir.Acquire: 3, lir.Release: 4, lir.AcqRel: 5, lir.SeqCst: 6,
	}
	rmwCodes = [...]uint64{
		lir.RMWXchg: 0, lir.RMWAdd: 1, lir.RMWSub: 2, lir.RMWAnd: 3, lir.RMWNand: 4, lir.RMWOr: 5, lir.RMWXor: 6,
		lir.RMWMax: 7, lir.RMWMin: 8, lir.RMWUMax: 9, lir.RMWUMin: 10, lir.RMWFAdd: 11, lir.RMWFSub: 12,
		lir.RMWFMax: 13, lir.RMWFMin: 14, lir.RMWUIncWrap: 15, lir.RMWUDecWrap: 16, lir.RMWUSubCond: 17,
		lir.RMWUSubSat: 18, lir.RMWFMaximum: 19, lir.RMWFMinimum: 20,
	}
	tailCodes = [...]uint64{lir.Tail: callTail, lir.MustTail: callTail | callMustTail, lir.NoTail: callNoTail}
	// operatorCodes numbers the binary operators, and apart from them the casts.
	operatorCodes = [...]uint64{
		lir.Add: 0, lir.FAdd: 0, lir.Sub: 1, lir.FSub: 1, lir.Mul: 2, lir.FMul: 2, lir.UDiv: 3, lir.SDiv: 4, lir.FDiv: 4,
		lir.URem: 5, lir.SRem: 6, lir.FRem: 6, lir.Shl: 7, lir.LShr: 8, lir.AShr: 9, lir.And: 10, lir.Or: 11, lir.Xor: 12,

		lir.Trunc: 0, lir.ZExt: 1, lir.SExt: 2, lir.FPToUI: 3, lir.FPToSI: 4, lir.UIToFP: 5, lir.SIToFP: 6,
		lir.FPTrunc: 7, lir.FPExt: 8, lir.PtrToInt: 9, lir.IntToPtr: 10, lir.BitCast: 11, lir.AddrSpaceCast: 12,
		lir.PtrToAddr: 13,
	}
	simpleTypeCodes = [...]uint64{
		lir.VoidKind: typeVoid, lir.LabelKind: typeLabel, lir.MetadataKind: typeMetadata, lir.TokenKind: typeToken,
		lir.AMXKind: typeAMX,
	}
	floatTypeCodes = [num.NumFormats]uint64{
		num.F16: typeHalf, num.BF16: typeBFloat, num.F32: typeFloat, num.F64: typeDouble, num.F80: typeX86FP80,
		num.F128: typeFP128, num.PPCF128: typePPCFP128,
	}
)

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

func has(flags, wanted lir.Flags) uint64 { return bit(flags&wanted != 0) }

// operatorFlags encodes the flags of anything but a getelementptr. No operator has two flags that share a bit.
func operatorFlags(f lir.Flags) uint64 {
	return uint64(f&lir.FastMath&^lir.Reassoc) | has(f, lir.Reassoc)<<7 |
		has(f, lir.NUW|lir.Exact|lir.Disjoint|lir.NonNeg|lir.SameSign) | has(f, lir.NSW)<<1
}

func gepFlags(f lir.Flags) uint64 {
	return has(f, lir.InBounds) | has(f, lir.InBounds|lir.NUSW)<<1 | has(f, lir.NUW)<<2
}

// alignCode returns one more than the logarithm of an alignment, or zero for none.
func alignCode(a lir.Align) uint64 { return uint64(bits.Len64(a.Bytes())) }

// signed moves the sign to the lowest bit, so that small negative numbers are short.
func signed(v int64) uint64 {
	if v < 0 {
		return uint64(-v)<<1 | 1
	}
	return uint64(v) << 1
}

// numWords returns how many words appendWide writes.
func numWords(v num.Int) uint64 { return uint64(max(1, (v.BitLen()+63)/64)) }

func appendWide(record []uint64, v num.Int) []uint64 {
	for i := range int(numWords(v)) {
		record = append(record, signed(int64(v.Word(i))))
	}
	return record
}

// appendRange appends the bounds of r, but not their width.
func appendRange(record []uint64, r lir.Range) []uint64 {
	if r.Lower.Width() <= 64 {
		return append(record, signed(r.Lower.Int64()), signed(r.Upper.Int64()))
	}
	return appendWide(appendWide(append(record, numWords(r.Lower)|numWords(r.Upper)<<32), r.Lower), r.Upper)
}

func appendText(record []uint64, text string) []uint64 {
	for i := range len(text) {
		record = append(record, uint64(text[i]))
	}
	return record
}
