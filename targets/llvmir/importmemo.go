package llvmir

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

const numMemos = 512

// A propertiesMemo holds what the attributes of an instruction became. Most instructions have those of a recent one, and
// finding them in a small table is cheaper than building and uniquing them again.
type propertiesMemo struct {
	key        memoKey
	properties *ir.Properties
}

// A memoKey is all that the attributes of a usual instruction depend on.
type memoKey struct {
	source     *lir.Type
	tbaa       *lir.MDNode
	indices    [4]int32
	flags      lir.Flags
	op         lir.Opcode
	predicate  lir.Predicate
	align      lir.Align
	numIndices uint8
}

// memoKey returns the key of an instruction, and whether that says all about it.
func (im *Importer) memoKey(in *lir.Instruction, indices []int32) (memoKey, bool) {
	key := memoKey{source: in.SourceType(), flags: in.Flags, op: in.Op(), predicate: in.Predicate, align: in.Align}
	key.numIndices = uint8(copy(key.indices[:], indices))
	if in.HasMetadata() {
		all := in.AppendMetadata(im.attrCache.attachments[:0], im.module.Context())
		if im.attrCache.attachments = all; len(all) > 1 || all[0].Kind != lir.KindTBAA {
			return key, false
		}
		key.tbaa = all[0].Node
	}
	return key, in.Ordering == lir.NotAtomic && len(indices) <= len(key.indices)
}

func (k *memoKey) hash() uint32 {
	const multiplier = 0x9e3779b1
	h := uint32(k.op) | uint32(k.predicate)<<8 | uint32(k.align)<<16 | uint32(k.numIndices)<<24
	h = h*multiplier + uint32(k.flags)
	if k.source != nil {
		h = h*multiplier + uint32(k.source.ID())
	}
	if k.tbaa != nil {
		h = h*multiplier + uint32(k.tbaa.ID())
	}
	for _, index := range k.indices[:k.numIndices] {
		h = h*multiplier + uint32(index)
	}
	return h * multiplier >> 16
}
