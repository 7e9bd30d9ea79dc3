package llvmir

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

const memoMultiplier = 0x9e3779b1

// A memoTable has one entry for each hash. It grows as entries are replaced, so that a small module pays little for it.
type memoTable[T any] struct {
	entries []T
	misses  int
}

// at returns the entry for a hash, whose high bits count.
func (t *memoTable[T]) at(hash uint32) *T {
	const least, most = 32, 2048
	if size := len(t.entries); t.misses >= size && size < most {
		t.entries, t.misses = make([]T, max(least, 4*size)), 0
	}
	return &t.entries[uint64(hash)*uint64(len(t.entries))>>32]
}

// replace changes an entry that at has given.
func (t *memoTable[T]) replace(entry *T, fresh T) { *entry, t.misses = fresh, t.misses+1 }

// A propertiesMemo holds what the attributes of an instruction became. Most instructions have those of a recent one, and
// finding them in a small table is cheaper than building and uniquing them again.
type propertiesMemo struct {
	key        memoKey
	properties *ir.Properties
}

// A memoKey is all that the attributes of a usual instruction depend on.
type memoKey struct {
	source  *lir.Type
	tbaa    *lir.MDNode
	fields  uint64 // the opcode, the predicate, the alignment, the number of indices and the flags
	indices [2]uint64
}

// fillKey makes key, which is zero, that of an instruction. It returns a hash, and whether the key says all.
func (im *Importer) fillKey(key *memoKey, in *lir.Instruction, indices []int32) (hash uint32, whole bool) {
	if in.Ordering != lir.NotAtomic || len(indices) > 2*len(key.indices) {
		return 0, false
	}
	key.fields = uint64(in.Op()) | uint64(in.Predicate)<<8 | uint64(in.Align)<<16 | uint64(len(indices))<<24 |
		uint64(in.Flags)<<32
	hash = uint32(key.fields)*memoMultiplier + uint32(in.Flags)
	if key.source = in.SourceType(); key.source != nil {
		hash = hash*memoMultiplier + uint32(key.source.ID())
	}
	for i, index := range indices {
		key.indices[i/2] |= uint64(uint32(index)) << (i % 2 * 32)
		hash = hash*memoMultiplier + uint32(index)
	}
	if in.HasMetadata() {
		all := in.AppendMetadata(im.attrCache.attachments[:0], im.module.Context())
		if im.attrCache.attachments = all; len(all) > 1 || all[0].Kind != lir.KindTBAA {
			return 0, false
		}
		key.tbaa = all[0].Node
		hash = hash*memoMultiplier + uint32(key.tbaa.ID())
	}
	return hash * memoMultiplier, true
}

func (k *memoKey) equal(other *memoKey) bool {
	return k.fields == other.fields && k.source == other.source && k.tbaa == other.tbaa &&
		k.indices[0] == other.indices[0] && k.indices[1] == other.indices[1]
}

// A callMemo holds what a plain call became.
type callMemo struct {
	form   callForm
	attrs  lir.AttrList
	callee *lir.Function
	op     *ir.Operation
	lost   []loss
}

// A calleeMemo holds what the last plain call of a function became, which is like the call in a callMemo.
type calleeMemo struct {
	callee     *lir.Function
	like       *callMemo
	properties *ir.Properties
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

// suits reports whether a plain call differs from the one in the memo only in its callee and the values of its arguments.
func (m *callMemo) suits(in *lir.Instruction) bool {
	return m.form == formOf(in) && sameAttrs(&m.attrs, &in.Call().Attrs)
}

// suitsCallee reports whether a callee of the same type differs from the one in the memo only in its name.
func (m *callMemo) suitsCallee(callee *lir.Function) bool {
	return m.callee == callee || sameAttrs(&m.callee.Attrs, &callee.Attrs) && !isReserved(m.callee) && !isReserved(callee)
}

func isReserved(f *lir.Function) bool { return strings.HasPrefix(f.Name(), "llvm.") }

func sameAttrs(a, b *lir.AttrList) bool {
	return a.Func == b.Func && a.Result == b.Result && slices.Equal(a.Params, b.Params)
}

func callFormHash(in *lir.Instruction, callee *lir.Function) uint32 {
	info := in.Call()
	h := hashAttrs(uint32(in.SourceType().ID())<<2|uint32(info.Tail), &info.Attrs)
	return hashAttrs(h, &callee.Attrs)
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
