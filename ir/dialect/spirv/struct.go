package spirv

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/goir-dev/goir/ir"
)

// A StructDecoration decorates a structure as a whole.
type StructDecoration struct {
	Decoration Decoration
	// Value is the decoration's operand, or nil.
	Value ir.Attribute
}

// A MemberDecoration decorates one member of a structure.
type MemberDecoration struct {
	Member     int
	Decoration Decoration
	// Value is the decoration's operand, or nil.
	Value ir.Attribute
}

// A StructBody is the content of a structure.
type StructBody struct {
	Members []ir.Type
	// Offsets is empty, or has the byte offset of each member.
	Offsets           []uint32
	MemberDecorations []MemberDecoration
	Decorations       []StructDecoration
}

func (b StructBody) clone() StructBody {
	return StructBody{
		slices.Clone(b.Members), slices.Clone(b.Offsets),
		slices.Clone(b.MemberDecorations), slices.Clone(b.Decorations),
	}
}

func (b StructBody) equal(other StructBody) bool {
	return slices.Equal(b.Members, other.Members) && slices.Equal(b.Offsets, other.Offsets) &&
		slices.Equal(b.MemberDecorations, other.MemberDecorations) && slices.Equal(b.Decorations, other.Decorations)
}

// A StructType is a structure. A literal one is known by its body. An identified one is known by its name and is given
// its body once, later, so that it can point to itself. It is safe for concurrent use.
type StructType struct {
	typeBase
	name string
	body atomic.Pointer[StructBody]
}

// NewStructType returns the literal structure with a body, which it does not retain. The decorations are sorted.
func NewStructType(c *ir.Context, body StructBody) *StructType {
	body.MemberDecorations = sorted(body.MemberDecorations, func(a, b MemberDecoration) int {
		return cmp.Or(cmp.Compare(a.Member, b.Member), cmp.Compare(a.Decoration, b.Decoration))
	})
	body.Decorations = sorted(body.Decorations, func(a, b StructDecoration) int {
		return cmp.Compare(a.Decoration, b.Decoration)
	})
	key := make(ir.Key, 0, 128).Text("spirv.struct").Types(body.Members).Int(int64(len(body.Offsets)))
	for _, offset := range body.Offsets {
		key = key.Int(int64(offset))
	}
	for _, d := range body.MemberDecorations {
		key = key.Int(int64(d.Member)).Int(int64(d.Decoration)).Element(d.Value)
	}
	for _, d := range body.Decorations {
		key = key.Int(-1).Int(int64(d.Decoration)).Element(d.Value)
	}
	return ir.Unique(c, key, func() *StructType {
		t := new(StructType)
		t.SetBody(body)
		return t
	})
}

// sorted returns s if it is in order, and a sorted copy otherwise.
func sorted[T any](s []T, compare func(a, b T) int) []T {
	if slices.IsSortedFunc(s, compare) {
		return s
	}
	return slices.SortedStableFunc(slices.Values(s), compare)
}

// IdentifiedStructType returns the structure with a name, which is not empty. It has no members until
// [StructType.SetBody].
func IdentifiedStructType(c *ir.Context, name string) *StructType {
	key := make(ir.Key, 0, 64).Text("spirv.struct.identified").Text(name)
	return ir.Unique(c, key, func() *StructType { return &StructType{name: strings.Clone(name)} })
}

// SetBody gives the structure a body, which it does not retain. It returns false if the structure already has another.
func (t *StructType) SetBody(body StructBody) bool {
	if t.body.Load() == nil {
		if kept := body.clone(); t.body.CompareAndSwap(nil, &kept) {
			return true
		}
	}
	return t.body.Load().equal(body)
}

// Name returns the name of an identified structure, and "" for a literal one.
func (t *StructType) Name() string { return t.name }

// Body returns the content, whose slices must not be changed.
func (t *StructType) Body() StructBody {
	if body := t.body.Load(); body != nil {
		return *body
	}
	return StructBody{}
}

// Members returns the types of the members, which must not be changed.
func (t *StructType) Members() []ir.Type { return t.Body().Members }

// Len implements [CompositeType].
func (t *StructType) Len() int64 { return int64(len(t.Members())) }

// Member implements [CompositeType].
func (t *StructType) Member(i int) ir.Type { return t.Members()[i] }

// HasDecoration reports whether the structure as a whole has a decoration.
func (t *StructType) HasDecoration(decoration Decoration) bool {
	return slices.ContainsFunc(t.Body().Decorations, func(d StructDecoration) bool {
		return d.Decoration == decoration
	})
}

// VisitParts implements [ir.Composite].
func (t *StructType) VisitParts(visit func(ir.Element)) {
	body := t.Body()
	for _, member := range body.Members {
		visit(member)
	}
	for _, d := range body.MemberDecorations {
		if d.Value != nil {
			visit(d.Value)
		}
	}
	for _, d := range body.Decorations {
		if d.Value != nil {
			visit(d.Value)
		}
	}
}
