package ir

import "unsafe"

// An Operation is the one kind of node in the IR. There are millions of them, so its fields are packed into a cache line,
// and what only some have follows it in memory. It must not be copied.
type Operation struct {
	props      *Properties
	block      *Block
	prev, next *Operation
	operands   *Operand
	locAttr    *LocationAttr

	locOffset   uint32
	order       uint32 // ascends within a block while Block.ordered holds
	numOperands uint32
	layout      layout
}

// A layout is twice the number of an operation's results, plus isExtended. It says what the operation is the start of.
type layout uint32

const (
	isExtended   layout = 1
	singleResult layout = 2
)

// A singleResultOp is the allocation behind an Operation with one result and no regions or successors, as most are.
type singleResultOp struct {
	Operation
	result [1]Value
}

// An extendedOp is the allocation behind an Operation with regions, successors or several results.
type extendedOp struct {
	Operation
	regions                   **Region
	successors                *blockUse
	results                   *Value
	numRegions, numSuccessors uint32
}

func (op *Operation) extended() *extendedOp { return (*extendedOp)(unsafe.Pointer(op)) }

// Info returns the description that all operations of this name share.
func (op *Operation) Info() *OpInfo { return op.props.info }

// Name returns the full name, such as "llvm.add".
func (op *Operation) Name() string { return op.props.info.Def.Name }

// Context returns the context of the operation's types and attributes.
func (op *Operation) Context() *Context { return op.props.info.ctx }

// Has reports whether the operation has any of the given traits.
func (op *Operation) Has(traits Traits) bool { return op.props.traits&traits != 0 }

// MightHave reports whether the operation has any of the given traits, or is unregistered.
func (op *Operation) MightHave(traits Traits) bool {
	return op.Has(traits) || !op.props.info.Registered()
}

// Loc returns the location.
func (op *Operation) Loc() Location { return Location{op.locAttr, op.locOffset} }

// SetLoc changes the location.
func (op *Operation) SetLoc(loc Location) { op.locAttr, op.locOffset = loc.attr, loc.offset }

// String returns the operation in generic form, for messages.
func (op *Operation) String() string {
	if s := op.Context().stringer.Load(); s != nil {
		return s.Operation(op)
	}
	return op.Name()
}

// NumOperands returns the number of operands.
func (op *Operation) NumOperands() int { return int(op.numOperands) }

// Operands returns the operands.
func (op *Operation) Operands() Operands { return unsafe.Slice(op.operands, op.numOperands) }

// Operand returns the value of operand i.
func (op *Operation) Operand(i int) *Value { return op.Operands()[i].value }

// SetOperand makes operand i refer to v.
func (op *Operation) SetOperand(i int, v *Value) { op.Operands()[i].Set(v) }

// SetOperands replaces all operands. It leaves any segment sizes as they are.
func (op *Operation) SetOperands(values []*Value) {
	operands := op.Operands()
	for i := range operands {
		operands[i].Set(nil)
	}
	if len(values) > len(operands) {
		operands = make(Operands, len(values))
	}
	op.linkOperands(operands[:len(values)], values)
}

func (op *Operation) linkOperands(operands Operands, values []*Value) {
	op.operands, op.numOperands = unsafe.SliceData(operands), uint32(len(operands))
	for i, v := range values {
		operands[i].owner = op
		if v != nil {
			operands[i].link(v)
		}
	}
}

// NumResults returns the number of results.
func (op *Operation) NumResults() int { return int(op.layout / 2) }

// Results returns the results.
func (op *Operation) Results() Results {
	if op.layout == singleResult {
		return (*singleResultOp)(unsafe.Pointer(op)).result[:]
	}
	if op.layout < singleResult {
		return nil
	}
	return unsafe.Slice(op.extended().results, op.layout/2)
}

// Result returns result i.
func (op *Operation) Result(i int) *Value { return &op.Results()[i] }

// HasUses reports whether any result is used.
func (op *Operation) HasUses() bool {
	for _, v := range op.Results().All() {
		if v.HasUses() {
			return true
		}
	}
	return false
}

// OperandGroup returns the operands of group i of the definition. The operation must be valid.
func (op *Operation) OperandGroup(i int) Operands {
	def := op.props.info.Def
	start, end := op.groupBounds(def.Operands, def.OperandSegments, op.NumOperands(), i)
	return op.Operands()[start:end]
}

// NestedOperands returns list j of the [Nested] operand group i. The operation must be valid.
func (op *Operation) NestedOperands(i, j int) Operands {
	start, end := op.segmentBounds(int(op.props.info.Def.Operands[i].SizesSlot), j)
	return op.OperandGroup(i)[start:end]
}

// ResultGroup returns the results of group i of the definition. The operation must be valid.
func (op *Operation) ResultGroup(i int) Results {
	def := op.props.info.Def
	start, end := op.groupBounds(def.Results, def.ResultSegments, op.NumResults(), i)
	return op.Results()[start:end]
}

func (op *Operation) groupBounds(groups []ValueDef, segments uint8, total, i int) (start, end int) {
	if segments != 0 {
		return op.segmentBounds(int(segments)-1, i)
	}
	if total == len(groups) {
		return i, i + 1
	}
	// Without segment sizes, the groups that vary share what the others leave.
	varying, before := 0, 0
	for j := range groups {
		if groups[j].Arity != Single {
			if varying++; j < i {
				before++
			}
		}
	}
	size := (total - len(groups) + varying) / max(varying, 1)
	if start = i + before*(size-1); groups[i].Arity == Single {
		return start, start + 1
	}
	return start, start + size
}

func (op *Operation) segmentBounds(slot, i int) (start, end int) {
	return op.Slot(slot).(*DenseArrayAttr).segment(i)
}

// Regions returns the regions, which must not be changed.
func (op *Operation) Regions() []*Region {
	if op.layout&isExtended == 0 {
		return nil
	}
	return unsafe.Slice(op.extended().regions, op.extended().numRegions)
}

// Region returns region i.
func (op *Operation) Region(i int) *Region { return op.Regions()[i] }

func (op *Operation) successors() []blockUse {
	if op.layout&isExtended == 0 {
		return nil
	}
	return unsafe.Slice(op.extended().successors, op.extended().numSuccessors)
}

// NumSuccessors returns the number of blocks that the operation may branch to.
func (op *Operation) NumSuccessors() int { return len(op.successors()) }

// Successor returns successor i.
func (op *Operation) Successor(i int) *Block { return op.successors()[i].block }

// Successors returns the successors in a new slice.
func (op *Operation) Successors() []*Block { return collect(op.NumSuccessors(), op.Successor) }

// SetSuccessor makes successor i refer to b.
func (op *Operation) SetSuccessor(i int, b *Block) { op.successors()[i].set(b) }

// Block returns the block that holds the operation, or nil.
func (op *Operation) Block() *Block { return op.block }

// ParentRegion returns the region that holds the operation, or nil.
func (op *Operation) ParentRegion() *Region {
	if op.block == nil {
		return nil
	}
	return op.block.region
}

// Parent returns the operation that holds this one, or nil for a root.
func (op *Operation) Parent() *Operation {
	if op.block == nil {
		return nil
	}
	return op.block.Parent()
}

// Contains reports whether other is op or is nested in it.
func (op *Operation) Contains(other *Operation) bool {
	for other != nil && other != op {
		other = other.Parent()
	}
	return other != nil
}

// Next returns the following operation in the block, or nil.
func (op *Operation) Next() *Operation { return op.next }

// Prev returns the preceding operation in the block, or nil.
func (op *Operation) Prev() *Operation { return op.prev }

// Order returns a number that ascends within the operation's block. It counts from 0, with gaps only where operations were
// removed, so it can index a table. Inserting an operation may change it.
func (op *Operation) Order() int {
	if !op.block.ordered {
		op.block.renumber()
	}
	return int(op.order)
}

// IsBefore reports whether op precedes other, which is in the same block.
func (op *Operation) IsBefore(other *Operation) bool {
	if !op.block.ordered {
		op.block.renumber()
	}
	return op.order < other.order
}

// Remove takes the operation out of its block, if any, and leaves it whole.
func (op *Operation) Remove() {
	b := op.block
	if b == nil {
		return
	}
	*b.nextField(op.prev), *b.prevField(op.next) = op.next, op.prev
	op.block, op.prev, op.next = nil, nil, nil
}

// Erase removes the operation and drops every use of a value or block that is made inside it. Its results must be unused.
func (op *Operation) Erase() {
	op.Remove()
	op.DropReferences()
}

// DropReferences clears the operands and successors of op and of all that it holds.
func (op *Operation) DropReferences() {
	for inner := range op.PreOrder() {
		for i := range inner.Operands() {
			inner.SetOperand(i, nil)
		}
		for i := range inner.successors() {
			inner.SetSuccessor(i, nil)
		}
	}
}
