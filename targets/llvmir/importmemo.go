package llvmir

import (
	"slices"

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

// A callMemo holds what the attributes of a recent call became.
type callMemo struct {
	call       *lir.Instruction
	properties *ir.Properties
}

// callMemo returns the place for a call of a function by its name and with its type, or nil if the call is not so plain.
func (im *Importer) callMemo(in *lir.Instruction) *callMemo {
	callee := in.CalledFunction()
	if callee == nil || in.HasMetadata() || len(in.Call().Bundles) > 0 {
		return nil
	}
	return &im.calls[callee.Addr().ID()%numMemos]
}

// suits reports whether a plain call differs from the one in the memo only in the values of its arguments.
func (m *callMemo) suits(in *lir.Instruction) bool {
	if m.call == nil || m.call.Callee() != in.Callee() || m.call.Flags != in.Flags || len(m.call.Args()) != len(in.Args()) {
		return false
	}
	a, b := m.call.Call(), in.Call()
	return a.Conv == b.Conv && a.Tail == b.Tail && a.Attrs.Func == b.Attrs.Func && a.Attrs.Result == b.Attrs.Result &&
		slices.Equal(a.Attrs.Params, b.Attrs.Params)
}
