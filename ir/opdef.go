package ir

// An OpDef is the definition of an operation, as static data.
type OpDef struct {
	// Name is the full name, such as "llvm.add".
	Name string
	// Operands and Results define groups of values, in order.
	Operands, Results []ValueDef
	// Attrs defines the inherent attributes. An attribute's place here is its slot.
	Attrs      []AttrDef
	Regions    []RegionDef
	Successors []SuccessorDef
	Traits     Traits
	// OperandSegments and ResultSegments are the slots, plus one, of the arrays that give the size of each group, or 0.
	OperandSegments, ResultSegments uint8
	// Parents, if not empty, names the operations that may hold this one.
	Parents []string
	// ImplicitTerminator names the terminator that the custom form of a single block may leave out.
	ImplicitTerminator string
	// Relations tie types together. They are checked, and they give the types that a format does not spell.
	Relations []TypeRelation
	// Predicates are further conditions.
	Predicates []OpPredicate
	// Effects, if not empty, lists all that the operation itself does to memory.
	Effects []EffectDef
	// Format is the declarative assembly format, or "".
	Format string
	// DefaultDialect is the dialect whose prefix may be left out in the operation's regions, or "".
	DefaultDialect string
	// Needs says which hand-written hooks the definition counts on.
	Needs Hooks
}

// Slot returns the slot of the inherent attribute with a name, or -1.
func (d *OpDef) Slot(name string) int {
	for i := range d.Attrs {
		if d.Attrs[i].Name == name {
			return i
		}
	}
	return -1
}

// Arity is how many values, regions or successors a group has.
type Arity uint8

// The arities. A Nested group is a list of lists, whose sizes are in an attribute.
const (
	Single Arity = iota
	Optional
	Variadic
	Nested
)

// A ValueDef defines a group of operands or results.
type ValueDef struct {
	Name  string
	Arity Arity
	// SizesSlot is the slot of the array that gives the inner sizes of a Nested group.
	SizesSlot uint8
	// Type constrains each value; nil admits any type.
	Type *TypeConstraint
}

// A TypeConstraint is a set of types.
type TypeConstraint struct {
	// Summary describes the set in an error.
	Summary string
	Match   func(Type) bool
	// Build, if not nil, returns the set's only member.
	Build func(*Context) Type
	// Dialect and Mnemonic name the dialect type that all members are, if there is one: a format leaves that prefix out.
	Dialect, Mnemonic string
}

// An AttrDef defines an inherent attribute.
type AttrDef struct {
	Name string
	// Constraint is what the attribute must be; nil admits any attribute.
	Constraint *AttrConstraint
	// Optional says that the attribute may be absent.
	Optional bool
	// Default, if not nil, builds the value that stands for an attribute that is not given. Unless the attribute is
	// Optional, it is stored when the operation is made.
	Default func(*Context) Attribute
	// Native marks what MLIR holds as a plain property. It never shows in a custom form's attribute dictionary. It always
	// has a Default and is not Optional. Its slot holds what the generic form shows, and Constraint.Enum names its values.
	// A format spells them as keywords with the enum's separator between them (see [EnumDef.Text]).
	Native bool
	// Keyword, if not empty, makes a format spell a Native attribute as Keyword<values>, as in "overflow<nsw, nuw>". That
	// may be left out as a whole, and is not printed for the default, even outside an optional group.
	Keyword string
}

// AttrKind is the kind of attribute that a constraint admits, which decides its syntax in a format.
type AttrKind uint8

// The kinds of constrained attribute.
const (
	AnyAttrKind AttrKind = iota
	UnitAttrKind
	IntegerAttrKind
	FloatAttrKind
	StringAttrKind
	SymbolNameKind
	SymbolRefKind
	TypeAttrKind
	ArrayAttrKind
	DictAttrKind
	DenseArrayKind
	ElementsKind
	RecordKind
)

// An AttrConstraint is a set of attributes.
type AttrConstraint struct {
	// Summary describes the set in an error.
	Summary string
	Match   func(Attribute) bool
	Kind    AttrKind
	// ValueType, if not nil, builds the type that every member has, which a format leaves out. For a dense array it is the
	// type of the elements.
	ValueType func(*Context) Type
	// Enum, if not nil, gives names to the values, and a format spells them as [EnumDef.Spelling] does. The members are
	// integers of ValueType. A record that wraps an enum has no Enum here, and is
	// spelled by its own format without its prefix. [AttrConstraint.EnumAttr] builds a member.
	Enum *EnumDef
	// Record is the definition of every member, for RecordKind.
	Record *RecordDef
	// Alternative, if not nil, defines a record that wraps Enum and may be given in place of the integer, which is stored.
	Alternative *RecordDef
}

// EnumAttr returns the member that holds a value of the constraint's enum, or of the enum that its record wraps.
func (a *AttrConstraint) EnumAttr(c *Context, value uint64) Attribute {
	if a.Record != nil {
		return c.RecordAttr(a.Record, c.I64(int64(value)))
	}
	return NewInteger(a.ValueType(c), int64(value))
}

// A RegionDef defines a region, or the trailing regions.
type RegionDef struct {
	Name     string
	Variadic bool
	// MinBlocks and MaxBlocks bound the number of blocks. A MaxBlocks of 0 is no bound.
	MinBlocks, MaxBlocks uint8
}

// A SuccessorDef defines a successor, or the trailing successors.
type SuccessorDef struct {
	Name     string
	Variadic bool
}

// FieldKind says what a [Field] refers to.
type FieldKind uint8

// The kinds of field.
const (
	OperandField FieldKind = iota
	ResultField
	AttrField
)

// A Field refers to an operand group, a result group or an attribute slot of a definition.
type Field struct {
	Kind  FieldKind
	Index uint8
}

// A TypeRelation says that the type of one field follows from that of another.
type TypeRelation struct {
	// Summary describes the relation in an error.
	Summary  string
	From, To Field
	// Transform, if not nil, maps the type of From to that of To; otherwise they are equal. It returns nil for a type that
	// it does not apply to.
	Transform func(Type) Type
	// Expand, if not nil, stands in for Transform where the one type of From gives all the types of the group To.
	Expand func(Type) []Type
	// Implied marks a relation that follows from the others: it serves inference, and needs no check.
	Implied bool
}

// An OpPredicate is a condition on a whole operation, checked once its fields meet their constraints.
type OpPredicate struct {
	// Summary describes the condition in an error.
	Summary string
	Holds   func(*Operation) bool
}

// EffectKind is a set of things that an operation may do to memory.
type EffectKind uint8

// The kinds of effect.
const (
	ReadEffect EffectKind = 1 << iota
	WriteEffect
	AllocateEffect
	FreeEffect
)

// An EffectDef is an effect that all operations of a name have.
type EffectDef struct {
	Kind EffectKind
	// Targeted says that the effect is only on what the field On refers to.
	Targeted bool
	On       Field
}

// Traits is a set of properties that all operations of a name have.
type Traits uint64

// The traits, named as in MLIR.
const (
	Terminator Traits = 1 << iota
	IsolatedFromAbove
	SymbolTableTrait
	Symbol
	NoTerminator
	SingleBlock
	GraphRegions
	NoRegionArguments
	ConstantLike
	Commutative
	ReturnLike
	NoMemoryEffect
	RecursiveMemoryEffects
	AlwaysSpeculatable
	FunctionLike
	SameTypeOperands
	SameOperandsAndResultType
	SameOperandsShape
	SameOperandsAndResultShape
	SameOperandsElementType
	SameOperandsAndResultElementType
	SameVariadicOperandSize
	Elementwise
	AffineScope
	AutomaticAllocationScope
	CallLike
	// OptionalSymbol qualifies Symbol: the operation may have no name.
	OptionalSymbol
	RecursivelySpeculatable
	Idempotent
	Involution
	CastLike
)

// Hooks is a set of kinds of hand-written hook.
type Hooks uint16

// The kinds of hook.
const (
	VerifyHook Hooks = 1 << iota
	VerifyRegionsHook
	VerifySymbolUsesHook
	SuccessorOperandsHook
	InferResultTypesHook
	SyntaxHook
)
