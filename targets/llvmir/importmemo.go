package llvmir

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

const (
	numMemos     = 512
	numCallMemos = 256

	memoMultiplier = 0x9e3779b1
)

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
	h := uint32(k.op) | uint32(k.predicate)<<8 | uint32(k.align)<<16 | uint32(k.numIndices)<<24
	h = h*memoMultiplier + uint32(k.flags)
	if k.source != nil {
		h = h*memoMultiplier + uint32(k.source.ID())
	}
	if k.tbaa != nil {
		h = h*memoMultiplier + uint32(k.tbaa.ID())
	}
	for _, index := range k.indices[:k.numIndices] {
		h = h*memoMultiplier + uint32(index)
	}
	return h * memoMultiplier >> 16
}

// A callMemo holds what a recent plain call became.
type callMemo struct {
	form   callForm
	attrs  lir.AttrList
	callee *lir.Function
	op     *ir.Operation
	lost   []loss
}

// A callForm is what the operation for a plain call depends on, besides its callee and its attributes.
type callForm struct {
	signature *lir.Type
	numArgs   int
	flags     lir.Flags
	conv      lir.CallingConv
	tail      lir.TailKind
}

func formOf(call *lir.Instruction) callForm {
	return callForm{call.SourceType(), len(call.Args()), call.Flags, call.Call().Conv, call.Call().Tail}
}

// suits reports whether a plain call differs from the one in the memo only in the values of its arguments and the name
// of its callee.
func (m *callMemo) suits(in *lir.Instruction, callee *lir.Function) bool {
	return m.form == formOf(in) && sameAttrs(&m.attrs, &in.Call().Attrs) &&
		(m.callee == callee || sameAttrs(&m.callee.Attrs, &callee.Attrs) && !isReserved(m.callee) && !isReserved(callee))
}

func isReserved(f *lir.Function) bool { return strings.HasPrefix(f.Name(), "llvm.") }

func sameAttrs(a, b *lir.AttrList) bool {
	return a.Func == b.Func && a.Result == b.Result && slices.Equal(a.Params, b.Params)
}

func callFormHash(in *lir.Instruction, callee *lir.Function) uint32 {
	info := in.Call()
	h := hashAttrs(uint32(in.SourceType().ID())<<2|uint32(info.Tail), &info.Attrs)
	return hashAttrs(h, &callee.Attrs) >> 16
}

func hashAttrs(h uint32, list *lir.AttrList) uint32 {
	add := func(set *lir.AttrSet) {
		if set != nil {
			h += uint32(set.ID())
		}
		h *= memoMultiplier
	}
	add(list.Func)
	add(list.Result)
	for _, set := range list.Params {
		add(set)
	}
	return h
}

// A signatureMemo holds what the attributes of the parameters and the result of a recent function became, if the dialect
// has a place for all.
type signatureMemo struct {
	function      *lir.Function
	args, results ir.Attribute
}

// A loopMemo holds what a recent loop's properties became. Each loop has its own node, but most have the same properties.
type loopMemo struct {
	properties []lir.Metadata
	imported   importedNode
}

func loopHash(properties []lir.Metadata) (h uint32) {
	for _, md := range properties {
		if node, ok := md.(*lir.MDNode); ok {
			h = (h + uint32(node.ID())) * memoMultiplier
		}
	}
	return h >> 16
}
