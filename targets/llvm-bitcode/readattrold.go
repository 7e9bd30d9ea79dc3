package bitcode

import (
	"slices"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// codeAttrMasks is the record of a list before LLVM 3.3: a slot and a mask for each group.
const codeAttrMasks = 1

// The numbers of the attributes that LLVM no longer has.
const (
	attrNoCapture               = 11
	attrArgMemOnly              = 45
	attrInaccessibleMemOnly     = 49
	attrInaccessibleOrArgMemory = 50
)

// defaultUWTable is what uwtable means without an argument.
const defaultUWTable = 2

// accessEverywhere returns the effects that allow the same access to all memory.
func accessEverywhere(access lir.ModRef) (effects lir.MemoryEffects) {
	for loc := range lir.NumMemoryLocations {
		effects = effects.With(loc, access)
	}
	return effects
}

// retiredAttr returns what stands for an attribute that LLVM no longer has.
func retiredAttr(code uint64) (lir.Attr, bool) {
	var none lir.MemoryEffects
	switch code {
	case attrNoCapture:
		return lir.Captures(lir.CaptureNone, lir.CaptureNone), true
	case attrArgMemOnly:
		return none.With(lir.ArgMem, lir.ReadWrite).Attr(), true
	case attrInaccessibleMemOnly:
		return none.With(lir.InaccessibleMem, lir.ReadWrite).Attr(), true
	case attrInaccessibleOrArgMemory:
		return none.With(lir.ArgMem, lir.ReadWrite).With(lir.InaccessibleMem, lir.ReadWrite).Attr(), true
	}
	return lir.Attr{}, false
}

// withOneMemoryAttr makes one attribute of all that limit a function's access to memory. It reuses attrs.
func withOneMemoryAttr(attrs []lir.Attr) []lir.Attr {
	effects := accessEverywhere(lir.ReadWrite)
	others := slices.DeleteFunc(attrs, func(a lir.Attr) bool {
		switch a.Kind {
		case lir.AttrReadNone:
			effects = 0
		case lir.AttrReadOnly:
			effects &= accessEverywhere(lir.Read)
		case lir.AttrWriteOnly:
			effects &= accessEverywhere(lir.Write)
		case lir.AttrMemory:
			effects &= lir.MemoryEffects(a.Int)
		default:
			return false
		}
		return true
	})
	if len(others) == len(attrs) {
		return attrs
	}
	return append(others, effects.Attr())
}

// decodeMemory reads the argument of the memory attribute. Before it had a version, errno was part of other memory.
func decodeMemory(v uint64) lir.MemoryEffects {
	effects := lir.MemoryEffects(v)
	if v >= memoryVersion {
		return effects & accessEverywhere(lir.ReadWrite)
	}
	effects &= 1<<(2*lir.OtherMem) - 1
	return effects.With(lir.OtherMem, effects.At(lir.ErrnoMem))
}

// maskBits holds the attribute that each bit of a mask stands for.
var maskBits = [...]lir.AttrKind{
	lir.AttrZExt, lir.AttrSExt, lir.AttrNoReturn, lir.AttrInReg, lir.AttrStructRet, lir.AttrNoUnwind, lir.AttrNoAlias,
	lir.AttrByVal, lir.AttrNest, lir.AttrReadNone, lir.AttrReadOnly, lir.AttrNoInline, lir.AttrAlwaysInline,
	lir.AttrOptimizeForSize, lir.AttrStackProtect, lir.AttrStackProtectReq,
	32: lir.AttrCaptures, lir.AttrNoRedZone, lir.AttrNoImplicitFloat, lir.AttrNaked, lir.AttrInlineHint,
	40: lir.AttrReturnsTwice, lir.AttrUWTable, lir.AttrNonLazyBind, lir.AttrSanitizeAddress, lir.AttrMinSize,
	lir.AttrNoDuplicate, lir.AttrStackProtectStrong, lir.AttrSanitizeThread, lir.AttrSanitizeMemory, lir.AttrNoBuiltin,
	lir.AttrReturned, lir.AttrCold,
}

// maskedAttrs returns the attributes of a mask, whose gaps hold the two alignments.
func maskedAttrs(mask uint64) (attrs []lir.Attr) {
	for i, kind := range maskBits {
		if kind != 0 && mask>>i&1 != 0 {
			attrs = append(attrs, lir.Attr{Kind: kind, Int: bit(kind == lir.AttrUWTable) * defaultUWTable})
		}
	}
	if bytes := mask >> 16 & 0xFFFF; bytes != 0 {
		attrs = append(attrs, lir.Attr{Kind: lir.AttrAlignment, Int: bytes})
	}
	if code := mask >> 37 & 7; code != 0 {
		attrs = append(attrs, lir.Attr{Kind: lir.AttrStackAlignment, Int: 1 << (code - 1)})
	}
	return attrs
}
