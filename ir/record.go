package ir

// A RecordDef defines a dialect's attribute or type as a list of parameters. Every parameter is stored as an attribute,
// so one piece of code uniques, walks, parses and prints all records.
type RecordDef struct {
	Dialect, Mnemonic string
	Params            []ParamDef
	// Format is the declarative format of what follows the mnemonic, or "".
	Format string
	// Needs says which hand-written hooks the definition counts on.
	Needs Hooks
}

// ParamKind is what a parameter holds.
type ParamKind uint8

// The kinds of parameter, with how each is stored.
const (
	AttrParam   ParamKind = iota // any attribute
	TypeParam                    // a TypeAttr
	IntParam                     // an IntegerAttr of type i64
	UintParam                    // an IntegerAttr of type i64, read as unsigned
	BoolParam                    // an IntegerAttr of type i1
	StringParam                  // a StringAttr
	EnumParam                    // an IntegerAttr of type i64
)

// A ParamDef defines a parameter of a record.
type ParamDef struct {
	Name string
	Kind ParamKind
	// List makes the parameter an ArrayAttr of its kind.
	List bool
	// Optional says that the parameter may be left out of the text. It is then stored as nil, as is a value equal to its
	// default: see [ParamDef.Normalize].
	Optional bool
	// Default, if not nil, builds the default of an Optional parameter, in place of zero, false, or an empty list or string.
	Default func(*Context) Attribute
	// KeepZero marks an Optional integer with no default: zero differs from its absence.
	KeepZero bool
	// Bits is the width that an IntParam or a UintParam must fit in; 0 stands for 64.
	Bits uint8
	// Constraint, if not nil, restricts an AttrParam.
	Constraint *AttrConstraint
	// Enum names the values of an EnumParam, which is written as [EnumDef.Spelling] has it unless it is Bare.
	Enum *EnumDef
	// Bare says that an EnumParam is never in quotes: it is a keyword, or keywords with the separator between them.
	Bare bool
}

// Normalize returns how a value of the parameter is stored: as nil if it is the default of an Optional parameter.
func (p *ParamDef) Normalize(a Attribute) Attribute {
	if a != nil && p.Optional && p.isDefault(a) {
		return nil
	}
	return a
}

func (p *ParamDef) isDefault(a Attribute) bool {
	if p.Default != nil {
		return a == p.Default(a.Context())
	}
	switch a := a.(type) {
	case *ArrayAttr:
		return p.List && len(a.Elems()) == 0
	case *IntegerAttr:
		return p.Kind != AttrParam && !p.KeepZero && a.Uint64() == 0
	case *StringAttr:
		return p.Kind == StringParam && a.Value() == ""
	}
	return false
}

// A Record is the content of a [RecordAttr] or a [RecordType].
type Record struct {
	def    *RecordDef
	params attrList
}

// Def returns the definition.
func (r *Record) Def() *RecordDef { return r.def }

// DialectName implements [DialectElement].
func (r *Record) DialectName() string { return r.def.Dialect }

// Params returns the parameters, which must not be changed. It may allocate, which [Record.Param] does not.
func (r *Record) Params() []Attribute { return r.params.all() }

// Param returns parameter i, which is nil if it was left out.
func (r *Record) Param(i int) Attribute { return r.params.at(i) }

// Uint returns an integer, boolean or enum parameter, which is 0 if it was left out.
func (r *Record) Uint(i int) uint64 {
	if a, ok := r.params.at(i).(*IntegerAttr); ok {
		return a.Uint64()
	}
	return 0
}

// VisitParts implements [Composite].
func (r *Record) VisitParts(visit func(Element)) { visitAll(r.params.stored, visit) }

// A RecordAttr is an attribute that a [RecordDef] defines.
type RecordAttr struct {
	AttrBase
	Record
}

// A RecordType is a type that a [RecordDef] defines.
type RecordType struct {
	TypeBase
	Record
}

// RecordAttr returns the attribute with a value for each of def's parameters. It does not retain params.
func (c *Context) RecordAttr(def *RecordDef, params ...Attribute) *RecordAttr {
	return c.arena().RecordAttr(def, params...)
}

// RecordType returns the type with a value for each of def's parameters. It does not retain params.
func (c *Context) RecordType(def *RecordDef, params ...Attribute) *RecordType {
	key := make(Key, 0, 128).tag(tagRecordType).Text(def.Dialect).Text(def.Mnemonic).Attrs(params)
	return Unique(c, key, func() *RecordType {
		return &RecordType{Record: Record{def, packAttrs(make([]Attribute, 0, len(params)), len(params), params, nil)}}
	})
}

// EnumValue returns the value of an enum attribute: an integer, or a record whose one parameter is the value. It is 0 for nil.
func EnumValue(a Attribute) uint64 {
	switch a := a.(type) {
	case *IntegerAttr:
		return a.Uint64()
	case *RecordAttr:
		return a.Uint(0)
	}
	return 0
}
