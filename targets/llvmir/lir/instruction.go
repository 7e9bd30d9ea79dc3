package lir

import (
	"math"
	"unsafe"
)

// Flags is a set of the keywords that modify an instruction.
type Flags uint32

// The flags. The fast-math flags have LLVM's bits.
const (
	Reassoc Flags = 1 << iota
	NoNaNs
	NoInfs
	NoSignedZeros
	AllowReciprocal
	Contract
	ApproxFunc
	NUW // add, sub, mul, shl, trunc, getelementptr
	NSW
	Exact
	Disjoint
	NonNeg
	SameSign
	InBounds // implies NUSW
	NUSW
	Volatile
	WeakExchange // cmpxchg
	InAlloca
	SwiftError
	Cleanup   // landingpad
	HasUnwind // the last operand of a catchswitch is its unwind destination

	FastMath = Reassoc | NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal | Contract | ApproxFunc
)

func (f Flags) forGEP() Flags {
	if f&InBounds != 0 {
		f |= NUSW
	}
	return f & (InBounds | NUSW | NUW)
}

// Instruction is any instruction, or a debug record. Its operands are:
//
//	ret                     [value]
//	br                      target, or condition, then, else
//	switch                  value, default, then a constant and a block per case
//	indirectbr              address, blocks
//	call, invoke, callbr    arguments, successors, callee
//	phi                     a value and a block per edge
//	store                   value, address
//	alloca                  count
//	landingpad              clauses; one of array type is a filter
//	cleanupret              pad, [unwind destination]
//	catchswitch             parent, handlers, [unwind destination]
//	catchpad, cleanuppad    parent, arguments
//	debug records           a *MetadataValue for each field but the location, Loc
//
// The others have theirs in the order of text. The exported fields may be set
// after the instruction is made.
type Instruction struct {
	op        Opcode
	Predicate Predicate // icmp, fcmp
	RMW       RMWOp     // atomicrmw
	Align     Align     // alloca, load, store, cmpxchg, atomicrmw
	// Ordering makes a load or store atomic. FailureOrdering is for cmpxchg.
	Ordering, FailureOrdering Ordering
	spare                     uint16 // the room after the operands of a phi; if it is the most there can be, see extra
	Flags                     Flags
	index                     int32
	numOperands               uint32
	// Pos is the offset of the instruction in the text that it was parsed from, or zero.
	Pos uint32
	// Loc is the !dbg location, or nil.
	Loc *MDNode

	typ      *Type
	operands *Value
	next     *Instruction
	attached attachments
	extra    *instructionExtra
}

// instructionExtra holds what few instructions have. The allocas and getelementptrs of one type share theirs.
type instructionExtra struct {
	source    *Type
	spare     int
	call      CallInfo
	indices   []int32
	syncScope string
}

// CallInfo holds what only a call, an invoke or a callbr has.
type CallInfo struct {
	Conv    CallingConv
	Tail    TailKind
	Attrs   AttrList
	Bundles []Bundle

	numSuccessors int32
}

// Bundle is an operand bundle. Make one with NewBundle.
type Bundle struct {
	Tag      string
	Operands []Value
}

// NewBundle returns a bundle with a copy of the operands.
func NewBundle(tag string, operands ...Value) Bundle {
	b := Bundle{tag, make([]Value, len(operands))}
	for i, v := range operands {
		b.Operands[i] = settle(v)
	}
	return b
}

// settle returns v in the form in which it is stored.
func settle(v Value) Value {
	if pending, ok := v.(*insertion); ok {
		return pending.force()
	}
	return v
}

// Op returns the opcode.
func (in *Instruction) Op() Opcode { return in.op }

// Type returns the type of the result, which is void if there is none.
func (in *Instruction) Type() *Type { return in.typ }

// Index returns the index of the instruction as a Local.
func (in *Instruction) Index() int { return int(in.index) }

// Next returns the following instruction of the block, or nil.
func (in *Instruction) Next() *Instruction { return in.next }

// Operands returns the operands. The caller must not change them.
func (in *Instruction) Operands() []Value { return unsafe.Slice(in.operands, in.numOperands) }

// setPhiOperands keeps the capacity of operands, for AddIncoming.
func (in *Instruction) setPhiOperands(operands []Value) {
	spare := cap(operands) - len(operands)
	in.operands, in.numOperands = unsafe.SliceData(operands), uint32(len(operands))
	if in.spare = uint16(min(spare, math.MaxUint16)); in.spare == math.MaxUint16 {
		in.needExtra().spare = spare
	}
}

func (in *Instruction) needExtra() *instructionExtra {
	if in.extra == nil {
		in.extra = &instructionExtra{}
	}
	return in.extra
}

// SetOperand replaces an operand that is not a successor.
func (in *Instruction) SetOperand(i int, v Value) { in.Operands()[i] = settle(v) }

// SourceType returns the type that an alloca allocates or a getelementptr
// indexes, the function type of a call, and nil for other instructions.
func (in *Instruction) SourceType() *Type {
	if in.extra == nil {
		return nil
	}
	return in.extra.source
}

// Call returns the details of a call, an invoke or a callbr, and otherwise nil.
func (in *Instruction) Call() *CallInfo {
	if in.op != Call && in.op != Invoke && in.op != CallBr {
		return nil
	}
	return &in.extra.call
}

// Callee returns what a call, an invoke or a callbr calls.
func (in *Instruction) Callee() Value { return in.Operands()[in.numOperands-1] }

// CalledFunction returns the callee if it is a function of the call's type, or nil.
func (in *Instruction) CalledFunction() *Function {
	if k, ok := in.Callee().(*Constant); ok {
		if f := k.Global().AsFunction(); f != nil && f.valueType == in.extra.source {
			return f
		}
	}
	return nil
}

// Args returns the arguments of a call, an invoke or a callbr.
func (in *Instruction) Args() []Value {
	return in.Operands()[:int(in.numOperands)-1-int(in.extra.call.numSuccessors)]
}

// Indices returns the path of an extractvalue or insertvalue, or the mask of a
// shufflevector, in which -1 is poison.
func (in *Instruction) Indices() []int32 {
	if in.extra == nil {
		return nil
	}
	return in.extra.indices
}

// SyncScope returns the synchronization scope; "" is the whole system.
func (in *Instruction) SyncScope() string {
	if in.extra == nil {
		return ""
	}
	return in.extra.syncScope
}

// SetSyncScope sets the synchronization scope of an atomic instruction.
func (in *Instruction) SetSyncScope(scope string) { in.needExtra().syncScope = scope }

// AddIncoming adds an edge to a phi.
func (in *Instruction) AddIncoming(v Value, from *Block) {
	n, spare := int(in.numOperands), int(in.spare)
	if spare == math.MaxUint16 {
		spare = in.extra.spare
	}
	in.setPhiOperands(append(unsafe.Slice(in.operands, n+spare)[:n], settle(v), from))
}

// TakesFastMath reports whether the instruction can have fast-math flags.
func (in *Instruction) TakesFastMath() bool {
	switch in.op {
	case FNeg, FAdd, FSub, FMul, FDiv, FRem, FCmp, FPTrunc, FPExt:
		return true
	case Phi, Select, Call:
		return in.typ.takesFastMath()
	}
	return false
}

// Metadata returns the attached node of the given kind, or nil.
func (in *Instruction) Metadata(kind MDKind) *MDNode {
	if kind == KindDbg {
		return in.Loc.Resolved()
	}
	return in.attached.get(kind)
}

// HasMetadata reports whether anything other than Loc is attached.
func (in *Instruction) HasMetadata() bool { return in.attached.first != nil }

// SetMetadata attaches node in place of the one of its kind; nil removes that.
func (in *Instruction) SetMetadata(kind MDKind, node *MDNode) {
	if kind == KindDbg {
		in.Loc = node
	} else {
		in.attached.set(kind, node)
	}
}

// AppendMetadata appends the attachments other than Loc to dst, in the order of
// their kinds.
func (in *Instruction) AppendMetadata(dst []Attachment, c *Context) []Attachment {
	if in.attached.first == nil {
		return dst
	}
	return in.attached.appendSorted(dst, c)
}
