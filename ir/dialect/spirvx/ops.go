package spirvx

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
)

// A Kind is one of the dialect's operations.
type Kind int

// The kinds that are no instruction of the grammar. [CoreKind] and [ExtendedKind] give the others.
const (
	// KindNone is the kind of another dialect's operation.
	KindNone Kind = iota - 1
	// KindReference, spirvx.mlir.referenceof, gives a symbol's id as a value. Its list is that symbol.
	KindReference
	// KindLabel, spirvx.mlir.label, names the block that it begins. Its list is one [LabelAttr].
	KindLabel
	// KindRaw, spirvx.mlir.raw, is an instruction whose opcode the grammar lacks. Its list is the opcode and then any items.
	// If it has a result or is a symbol, the ids of the type and of the result come before those items.
	KindRaw
	firstCoreKind
)

// KindOf returns the kind of op, which may be nil.
func KindOf(op *ir.Operation) Kind {
	if op == nil || op.Info().DialectName() != dialectName {
		return KindNone
	}
	return Kind(op.Info().Index())
}

// CoreKind returns the operation for a core opcode, or KindNone if the grammar lacks it.
//
// The operations for OpExtInst and OpExtInstWithForwardRefsKHR are for extended instructions that the grammar lacks. They
// name their set as [Instruction.Set], so their list starts with the instruction's number.
func CoreKind(opcode uint16) Kind { return kindIn(spv.Core(), firstCoreKind, uint32(opcode)) }

// ExtendedKind returns the operation for an instruction of the set that is imported under a name, or KindNone if the
// grammar lacks it. The operation's list holds what follows the instruction's number.
func ExtendedKind(set string, number uint32) Kind {
	found, sets := spv.ExtendedSet(set), spv.ExtendedSets()
	for i := range sets {
		if &sets[i] == found {
			return kindIn(found, firstExtendedKinds[i], number)
		}
	}
	return KindNone
}

func kindIn(set *spv.Set, first Kind, opcode uint32) Kind {
	i, found := slices.BinarySearchFunc(set.Instructions, opcode, func(def spv.InstructionDef, opcode uint32) int {
		return cmp.Compare(def.Opcode, opcode)
	})
	if !found {
		return KindNone
	}
	return first + Kind(i)
}

// grammar returns the instruction that k stands for, and its set, or nils.
func (k Kind) grammar() (*spv.Set, *spv.InstructionDef) {
	if k < firstCoreKind {
		return nil, nil
	}
	set, first := spv.Core(), firstCoreKind
	for i := 0; i < len(firstExtendedKinds) && firstExtendedKinds[i] <= k; i++ {
		set, first = &spv.ExtendedSets()[i], firstExtendedKinds[i]
	}
	return set, &set.Instructions[k-first]
}

// IsExtended reports whether k is an instruction of an extended set.
func (k Kind) IsExtended() bool { return k >= firstExtendedKinds[0] }

// Number returns the opcode of a core instruction, or the number of an extended one in its set. It is 0 for other kinds.
func (k Kind) Number() uint32 {
	if _, def := k.grammar(); def != nil {
		return def.Opcode
	}
	return 0
}

// is reports whether k is the core instruction with one of the opcodes.
func (k Kind) is(opcodes ...spv.Op) bool {
	return k >= firstCoreKind && !k.IsExtended() && slices.Contains(opcodes, spv.Op(k.Number()))
}

// Defines reports whether the instruction has a result id, and whether that has a type. Both are false for the kinds that
// are not in the grammar.
func (k Kind) Defines() (result, typed bool) {
	_, def := k.grammar()
	switch {
	case k.IsExtended():
		return true, true
	case def == nil || len(def.Params) == 0:
		return false, false
	}
	typed = def.Params[0].Kind == spv.KindIDResultType
	return typed || def.Params[0].Kind == spv.KindIDResult, typed
}

// String returns the operation's name.
func (k Kind) String() string {
	if k == KindNone {
		return "none"
	}
	return opDefs[k].Name
}

// Info returns the operation's description in a context. It registers the dialect if need be.
func (k Kind) Info(c *ir.Context) *ir.OpInfo {
	d := c.Dialect(dialectName)
	if d == nil {
		c.Register(Dialect)
		d = c.Dialect(dialectName)
	}
	return d.OpAt(int(k))
}

// An Instruction is what an operation is made of. Only Kind is required.
type Instruction struct {
	Kind Kind
	// List is the operand list, and Values holds a value for each [NextValue] in it.
	List   []ir.Attribute
	Values []*ir.Value
	// Type is the type of the result or, if there is a Symbol, of that.
	Type ir.Type
	// Symbol names the result id of an instruction at module level.
	Symbol string
	// Set is the name under which the set of an extended instruction is imported.
	Set string
	// ForwardRefs makes an extended instruction an OpExtInstWithForwardRefsKHR.
	ForwardRefs bool
	Decorations *DecorationsAttr
}

// Fill resets s to describe the operation, for [ir.Builder.Create]. It retains none of in's slices.
func (in *Instruction) Fill(s *ir.OpState, c *ir.Context, loc ir.Location) {
	s.Reset(in.Kind.Info(c), loc)
	s.Operands = append(s.Operands, in.Values...)
	if len(in.List) > 0 {
		s.SetSlot(slotList, c.Array(in.List...))
	}
	if in.Symbol != "" {
		s.SetSlot(slotSymbol, c.Str(in.Symbol))
		if in.Type != nil && !ir.Is[*ir.NoneType](in.Type) {
			s.SetSlot(slotType, ir.NewTypeAttr(in.Type))
		}
	} else if in.Type != nil {
		s.Types = append(s.Types, in.Type)
	}
	if in.Set != "" {
		if set, _ := in.Kind.grammar(); set == nil || set.Name != in.Set {
			s.SetSlot(slotSet, c.Str(in.Set))
		}
	}
	if in.ForwardRefs && in.Kind.IsExtended() {
		s.SetSlot(slotForwardRefs, c.Unit())
	}
	if in.Decorations != nil {
		s.Attrs = append(s.Attrs, ir.NamedAttr{Name: DecorationsAttrName, Value: in.Decorations})
	}
}

// Create makes the operation at the builder's insertion point.
func (in *Instruction) Create(b *ir.Builder, loc ir.Location) *ir.Operation {
	var s ir.OpState
	in.Fill(&s, b.Context(), loc)
	return b.Create(&s)
}

// Op is a view of a valid operation of the dialect. Its symbol, if any, is [ir.Operation.SymbolName].
type Op struct{ Operation *ir.Operation }

// Kind returns which operation it is.
func (o Op) Kind() Kind { return Kind(o.Operation.Info().Index()) }

// List returns the operand list, which must not be changed.
func (o Op) List() []ir.Attribute {
	list, _ := o.Operation.Slot(slotList).(*ir.ArrayAttr)
	return list.Elems()
}

// SetList replaces the operand list.
func (o Op) SetList(list []ir.Attribute) {
	o.Operation.SetSlot(slotList, o.Operation.Context().Array(list...))
}

// Type returns the type of the result or of the symbol, which is none if the operation gives no type.
func (o Op) Type() ir.Type {
	if o.Operation.NumResults() > 0 {
		return o.Operation.Result(0).Type()
	}
	if t, ok := o.Operation.Slot(slotType).(*ir.TypeAttr); ok {
		return t.Value()
	}
	return o.Operation.Context().None()
}

// Set returns the name under which the set of an extended instruction is imported, and "" for other operations.
func (o Op) Set() string {
	if name, ok := o.Operation.Slot(slotSet).(*ir.StringAttr); ok {
		return name.Value()
	}
	if set, _ := o.Kind().grammar(); set != nil {
		return set.Name
	}
	return ""
}

// ForwardRefs reports whether an extended instruction is an OpExtInstWithForwardRefsKHR.
func (o Op) ForwardRefs() bool { return o.Operation.Slot(slotForwardRefs) != nil }
