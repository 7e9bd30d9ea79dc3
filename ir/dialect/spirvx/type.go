package spirvx

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
)

// A Type is any type that a core instruction declares. A literal one is known by its opcode and body. An identified one is
// known by its opcode and name and is given its body once, later, so that it can contain a pointer to itself, or differ from
// another of the same shape. The name does not reach the binary. A Type is safe for concurrent use.
type Type struct {
	ir.TypeBase
	opcode spv.Op
	name   string
	body   atomic.Pointer[typeBody]
}

type typeBody struct {
	list        []ir.Attribute
	decorations *DecorationsAttr
}

// NewType returns the literal type with an operand list, which has no [NextValue] and is not retained, and with
// decorations, which may be nil.
func NewType(c *ir.Context, opcode uint16, list []ir.Attribute, decorations *DecorationsAttr) *Type {
	key := make(ir.Key, 0, 64).Text("spirvx.type").Int(int64(opcode)).Attrs(list)
	if decorations != nil {
		key = key.Element(decorations)
	}
	return ir.Unique(c, key, func() *Type {
		t := &Type{opcode: spv.Op(opcode)}
		t.SetBody(list, decorations)
		return t
	})
}

// IdentifiedType returns the type with an opcode and a name, which is not empty. It is empty until [Type.SetBody].
func IdentifiedType(c *ir.Context, opcode uint16, name string) *Type {
	key := make(ir.Key, 0, 64).Text("spirvx.type.identified").Int(int64(opcode)).Text(name)
	return ir.Unique(c, key, func() *Type { return &Type{opcode: spv.Op(opcode), name: strings.Clone(name)} })
}

// SetBody gives the type what [NewType] takes. It returns false if the type already has another body.
func (t *Type) SetBody(list []ir.Attribute, decorations *DecorationsAttr) bool {
	if t.body.Load() == nil && t.body.CompareAndSwap(nil, &typeBody{slices.Clone(list), decorations}) {
		return true
	}
	return slices.Equal(t.List(), list) && t.Decorations() == decorations
}

// DialectName implements [ir.DialectElement].
func (*Type) DialectName() string { return dialectName }

// Opcode returns the instruction that declares the type.
func (t *Type) Opcode() uint16 { return uint16(t.opcode) }

// Name returns the name of an identified type, and "" for a literal one.
func (t *Type) Name() string { return t.name }

// List returns the operand list, which must not be changed.
func (t *Type) List() []ir.Attribute {
	if body := t.body.Load(); body != nil {
		return body.list
	}
	return nil
}

// Decorations returns the decorations of the type and of its members, or nil.
func (t *Type) Decorations() *DecorationsAttr {
	if body := t.body.Load(); body != nil {
		return body.decorations
	}
	return nil
}

// VisitParts implements [ir.Composite].
func (t *Type) VisitParts(visit func(ir.Element)) {
	for _, item := range t.List() {
		visit(item)
	}
	t.Decorations().VisitParts(visit)
}
