package spirvx

import (
	"math"
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
)

const (
	// NoMember is the [Decoration.Member] of a decoration of the id as a whole.
	NoMember = -1
	// DebugName is the [Decoration.Kind] of an OpName or an OpMemberName, whose list is one literal string.
	DebugName = math.MaxUint32
)

// A Decoration is a decoration or a debug name, without its target.
type Decoration struct {
	// Member is the number of a structure's member, or NoMember.
	Member int
	// Kind is a value of SPIR-V's Decoration enum, or DebugName.
	Kind uint32
	// List is the operand list of what follows the kind. It has no [NextValue].
	List []ir.Attribute
}

// Opcode returns the instruction that applies d. Its operands are the target, the member if any, the kind unless that is
// DebugName, and the list.
func (d Decoration) Opcode() uint16 {
	whole, member := spv.OpDecorate, spv.OpMemberDecorate
	switch {
	case d.Kind == DebugName:
		whole, member = spv.OpName, spv.OpMemberName
	case slices.ContainsFunc(d.List, isID):
		whole, member = spv.OpDecorateId, spv.OpMemberDecorateIdEXT
	case len(d.List) > 0 && !slices.ContainsFunc(d.List, func(a ir.Attribute) bool { return !ir.Is[*ir.StringAttr](a) }):
		whole, member = spv.OpDecorateString, spv.OpMemberDecorateString
	}
	if d.Member == NoMember {
		return uint16(whole)
	}
	return uint16(member)
}

func isID(item ir.Attribute) bool {
	switch item.(type) {
	case *ir.UnitAttr, *ir.TypeAttr, *ir.SymbolRefAttr, *ConstantAttr, *TextAttr, *LabelAttr:
		return true
	}
	return false
}

// A DecorationsAttr is a list of decorations. A nil one reads as empty.
type DecorationsAttr struct {
	attrBase
	all []Decoration
}

// NewDecorations returns the attribute with the decorations in the order given, or nil if there are none. It does not
// retain them.
func NewDecorations(c *ir.Context, all ...Decoration) *DecorationsAttr {
	if len(all) == 0 {
		return nil
	}
	key := make(ir.Key, 0, 128).Text(DecorationsAttrName)
	for _, d := range all {
		key = key.Int(int64(d.Member)).Int(int64(d.Kind)).Attrs(d.List)
	}
	return ir.Unique(c, key, func() *DecorationsAttr {
		kept := slices.Clone(all)
		for i := range kept {
			kept[i].List = slices.Clone(kept[i].List)
		}
		return &DecorationsAttr{all: kept}
	})
}

// EmptyDecorations returns the attribute that lists no decoration. Like any other, it waives the spirv dialect's demand
// for an aliasing decoration.
func EmptyDecorations(c *ir.Context) *DecorationsAttr {
	return ir.Unique(c, make(ir.Key, 0, 32).Text(DecorationsAttrName), func() *DecorationsAttr { return new(DecorationsAttr) })
}

// DecorationsOf returns the decorations that an operation of any dialect has under [DecorationsAttrName], or nil.
func DecorationsOf(op *ir.Operation) *DecorationsAttr {
	a, _ := op.Discardable().Get(DecorationsAttrName).(*DecorationsAttr)
	return a
}

// All returns the decorations, which must not be changed.
func (a *DecorationsAttr) All() []Decoration {
	if a == nil {
		return nil
	}
	return a.all
}

// VisitParts implements [ir.Composite].
func (a *DecorationsAttr) VisitParts(visit func(ir.Element)) {
	for _, d := range a.All() {
		for _, item := range d.List {
			visit(item)
		}
	}
}
