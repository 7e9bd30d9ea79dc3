package lir

import "slices"

// Form says what a field holds.
type Form uint8

// The forms. Those before FormString are kept in Ints, the others in Operands.
const (
	FormUint Form = iota
	FormInt
	FormBool
	FormTag
	FormEncoding
	FormLanguage
	FormLanguageName
	FormCallingConv
	FormFlags
	FormSPFlags
	FormEmissionKind
	FormNameTableKind
	FormChecksumKind
	FormMacinfo
	FormFixedPointKind
	FormString   // an MDString, or nil for the empty string
	FormNode     // any metadata
	FormSize     // a node, or an unsigned constant whose zero says nothing
	FormBound    // a node, or a signed constant
	FormOptional // an unsigned constant, or nil
	FormEnumKind // likewise, with the names of DW_APPLE_ENUM_KIND
	FormWideInt  // a constant of any width
)

// FieldSpec describes one field of a kind of node.
type FieldSpec struct {
	Field Field
	Form  Form
	// Slot is the field's index in Ints or Operands.
	Slot uint8
	// Always is set if text shows the field even when it has its default.
	Always bool
	// Default is the value of an integer field that is not given.
	Default uint8
}

// IsOperand reports whether the field is kept in Operands rather than Ints.
func (s *FieldSpec) IsOperand() bool { return s.Form >= FormString }

// String returns the name of a specialised node in text.
func (k NodeKind) String() string { return nodeSpecs[k].name }

// Fields returns the kind's fields, in the order of text.
func (k NodeKind) Fields() []FieldSpec { return nodeSpecs[k].fields }

// Spec returns the description of a field, or nil if the kind has no such field.
func (k NodeKind) Spec(f Field) *FieldSpec {
	if place := fieldSlots[k][f].place; place > 0 {
		return &nodeSpecs[k].fields[place-1]
	}
	return nil
}

// A fieldSlot says where a field is in Fields, and in Operands or Ints. Each counts from one, and is zero if it is not there.
type fieldSlot struct{ place, operand, integer uint8 }

// fieldSlots is nodeSpecs, indexed by field.
var fieldSlots = func() (slots [NumNodeKinds][numFields]fieldSlot) {
	for kind := range NumNodeKinds {
		for i, spec := range kind.Fields() {
			if slot := &slots[kind][spec.Field]; spec.IsOperand() {
				slot.place, slot.operand = uint8(i+1), spec.Slot+1
			} else {
				slot.place, slot.integer = uint8(i+1), spec.Slot+1
			}
		}
	}
	return slots
}()

// FieldInit is a field with its value.
type FieldInit struct {
	field Field
	isInt bool
	n     uint64
	md    Metadata
}

// Uint gives the field an integer, an enumerator or flags. A field that is kept
// as an operand gets an i64 constant.
func (f Field) Uint(v uint64) FieldInit { return FieldInit{field: f, isInt: true, n: v} }

// Int is Uint for a signed value.
func (f Field) Int(v int64) FieldInit { return f.Uint(uint64(v)) }

// Bool gives the field a truth value.
func (f Field) Bool(v bool) FieldInit {
	if v {
		return f.Uint(1)
	}
	return f.Uint(0)
}

// Text gives the field a string.
func (f Field) Text(s string) FieldInit {
	if s == "" {
		return FieldInit{field: f}
	}
	return f.Ref(MDString(s))
}

// Ref gives the field a node or other metadata, which may be nil.
func (f Field) Ref(md Metadata) FieldInit { return FieldInit{field: f, md: md} }

// DI returns a debug-info node, uniqued unless distinct is set:
//
//	c.DI(DIFile, false, FieldFilename.Text("a.c"), FieldDirectory.Text("/src"))
//
// It panics if the kind has no such field: input never chooses a Field without
// asking NodeKind.Spec first.
func (c *Context) DI(kind NodeKind, distinct bool, values ...FieldInit) *MDNode {
	return c.NewNodeArena().DI(kind, distinct, values...)
}

func (k NodeKind) mustSpec(f Field) *FieldSpec {
	spec := k.Spec(f)
	if spec == nil {
		panic("lir: " + k.String() + " has no field " + f.String())
	}
	return spec
}

// maxColumn is the last column that LLVM records; a later one becomes zero.
const maxColumn = 1<<16 - 1

// Location returns a DILocation. inlinedAt may be nil.
func (c *Context) Location(line, column uint32, scope, inlinedAt *MDNode) *MDNode {
	return c.NewNodeArena().Location(line, column, scope, inlinedAt)
}

// Expression returns a DIExpression: DWARF operations, each with its arguments.
func (c *Context) Expression(elements ...uint64) *MDNode {
	return c.node(DIExpression, false, nil, slices.Clone(elements))
}

// GenericNode returns a GenericDINode, whose operands follow its header.
func (c *Context) GenericNode(distinct bool, tag uint64, header string, operands ...Metadata) *MDNode {
	return c.node(GenericDINode, distinct, append([]Metadata{FieldHeader.Text(header).md}, operands...), []uint64{tag})
}

// SetField changes an operand field of a distinct node.
func (c *Context) SetField(n *MDNode, f Field, md Metadata) {
	c.SetOperand(n, int(n.kind.mustSpec(f).Slot), md)
}

// Ref returns an operand field, or nil if n has no such field.
func (n *MDNode) Ref(f Field) Metadata {
	if slot := fieldSlots[n.kind][f].operand; slot > 0 {
		return n.Operands()[slot-1]
	}
	return nil
}

// Node returns a field that holds a node, or else nil.
func (n *MDNode) Node(f Field) *MDNode {
	node, _ := n.Ref(f).(*MDNode)
	return node
}

// Text returns a field that holds a string, or else "".
func (n *MDNode) Text(f Field) string {
	s, _ := n.Ref(f).(MDString)
	return string(s)
}

// Uint returns a field that holds an integer, or else zero.
func (n *MDNode) Uint(f Field) uint64 {
	if slot := fieldSlots[n.kind][f].integer; slot > 0 {
		return n.Ints()[slot-1]
	}
	if k, ok := n.Ref(f).(*Constant); ok && k.kind == ConstInt {
		return k.bits
	}
	return 0
}
