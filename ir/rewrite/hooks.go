package rewrite

import (
	"sync"

	"github.com/goir-dev/goir/ir"
)

// OpHooks is what transformations know about the operations of one name, beyond their definition. Any hook may be nil.
type OpHooks struct {
	// Fold folds an operation with one result. That of a ConstantLike operation returns the constant, which without a
	// hook is the attribute "value". What follows from the traits Commutative, Idempotent, Involution and CastLike needs
	// no hook, and is tried when the hook does not replace the operation.
	Fold FoldFunc
	// FoldAll stands in for Fold where there may be more or fewer results than one. If it returns true, it has either
	// set every element of results, or set none and changed op in place.
	FoldAll func(op *ir.Operation, constants []ir.Attribute, results []Folded) bool
	// Canonicalize lists the canonicalization patterns. They are tried in order, after folding.
	Canonicalize []Func

	// Effects appends all that op itself does to memory, in place of what its definition says.
	Effects func(op *ir.Operation, dst []Effect) []Effect
	// Speculatable reports whether op, its regions aside, is free of undefined behaviour and ends, whatever its operands
	// turn out to be. It stands in for the traits AlwaysSpeculatable and RecursivelySpeculatable.
	Speculatable func(op *ir.Operation) bool

	// Call makes the operation a call. The callee is nil if the call is indirect.
	Call func(op *ir.Operation) (callee *ir.SymbolRefAttr, args ir.Operands)
	// LoopRegions makes the operation a loop, and returns the regions that it repeats.
	LoopRegions func(op *ir.Operation) []*ir.Region
	// Destinations returns, for each result, the tensor operand of which it is an updated copy with the same shape.
	Destinations func(op *ir.Operation) ir.Operands
	// MasksRegions says that the operation changes what those in its regions compute, so that an equal one outside
	// cannot replace them.
	MasksRegions bool
}

// DialectHooks is what transformations know about a dialect.
type DialectHooks struct {
	// Materialize builds the ConstantLike operation, of any dialect, for an attribute that one of this dialect's folders
	// returned. It returns nil, having built nothing, if there is none.
	Materialize func(b *ir.Builder, value ir.Attribute, t ir.Type, loc ir.Location) *ir.Operation
	// Inliner, if not nil, lets the dialect take part in inlining.
	Inliner *Inliner

	once  sync.Once
	fills []func(*DialectHooks)
	ops   []OpHooks
}

// Op returns the hooks of the operation at an index of the dialect's table, to be filled in.
func (h *DialectHooks) Op(index int) *OpHooks { return &h.ops[index] }

// An Inliner says what of a dialect may be inlined, and how. A nil Can hook refuses; the others are optional.
type Inliner struct {
	// CanInlineCall is asked of the dialect of call.
	CanInlineCall func(call, callee *ir.Operation) bool
	// CanInlineRegion is asked of the dialect of the operation that holds dest.
	CanInlineRegion func(dest, src *ir.Region) bool
	// CanInlineOp is asked of the dialect of each operation that would go into dest. The mapping takes the callee's
	// arguments to the call's operands.
	CanInlineOp func(op *ir.Operation, dest *ir.Region, m *ir.Mapping) bool
	// SkipRegions reports whether CanInlineOp has answered for all that op holds.
	SkipRegions func(op *ir.Operation) bool

	// Returned gives the values that the terminator of a callee's only block returns. Without the hook these are its
	// operands.
	Returned func(terminator *ir.Operation) ir.Operands
	// NeedsBranch, asked of the dialect of the operation that holds the call, reports whether the only block of a callee,
	// which ends in terminator, must be treated as one of several.
	NeedsBranch func(terminator *ir.Operation) bool
	// Branch is called, with b just before it, for each terminator of a callee with several blocks. For one that returns,
	// it builds a branch that passes the results to dest, and reports true; the terminator is then erased.
	Branch func(b *ir.Builder, terminator *ir.Operation, dest *ir.Block) bool

	// Argument and Result, asked of the dialect of callee, return what stands for an argument or a result of the call,
	// given its attributes, which may be nil.
	Argument, Result func(b *ir.Builder, call, callee *ir.Operation, v *ir.Value, attrs *ir.DictAttr) *ir.Value
	// Inlined, asked of the dialect of call, may change the copied blocks before their terminators are dealt with.
	Inlined func(b *ir.Builder, call *ir.Operation, blocks []*ir.Block)
}

var (
	dialectHooks ir.Extension[*DialectHooks]
	noDialect    DialectHooks
	noOp         OpHooks
)

// Attach has fill set the hooks of a dialect when a transformation first needs them, so that loading the dialect stays
// cheap. It may be called several times for one dialect, but not once its hooks are in use.
func Attach(d *ir.DialectInfo, fill func(*DialectHooks)) {
	h := dialectHooks.Get(&d.Extensions)
	if h == nil {
		h = new(DialectHooks)
		dialectHooks.Set(&d.Extensions, h)
	}
	h.fills = append(h.fills, fill)
}

// DialectHooksOf returns the hooks of op's dialect, which must not be changed. It never returns nil.
func DialectHooksOf(op *ir.Operation) *DialectHooks {
	d := op.Info().Dialect()
	if d == nil {
		return &noDialect
	}
	h := dialectHooks.Get(&d.Extensions)
	if h == nil {
		return &noDialect
	}
	h.once.Do(func() {
		h.ops = make([]OpHooks, len(d.Def.Ops))
		for _, fill := range h.fills {
			fill(h)
		}
	})
	return h
}

// HooksOf returns the hooks of op, which must not be changed. It never returns nil.
func HooksOf(op *ir.Operation) *OpHooks {
	if ops, i := DialectHooksOf(op).ops, op.Info().Index(); ops != nil && i >= 0 {
		return &ops[i]
	}
	return &noOp
}
