package spirvx

import (
	"math/big"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
)

// attrBase is embedded in each of the dialect's attributes.
type attrBase struct{ ir.AttrBase }

// DialectName implements [ir.DialectElement].
func (*attrBase) DialectName() string { return dialectName }

// NextValue returns the item that stands for an operation's next SSA operand.
func NextValue(c *ir.Context) ir.Attribute { return c.Unit() }

// Literal returns the item for a number or an enumerant of one word or more, the low word first.
func Literal(c *ir.Context, words ...uint32) *ir.IntegerAttr {
	switch len(words) {
	case 1:
		return c.I32(int32(words[0]))
	case 2:
		return c.I64(int64(words[0]) | int64(words[1])<<32)
	}
	value := new(big.Int)
	for i := len(words) - 1; i >= 0; i-- {
		value.Or(value.Lsh(value, 32), big.NewInt(int64(words[i])))
	}
	return bigLiteral(c, 32*len(words), value)
}

func bigLiteral(c *ir.Context, width int, value *big.Int) *ir.IntegerAttr {
	return ir.NewIntegerBits(c.Int(width), num.FromBig(width, value))
}

// AppendLiteral appends the words of an item that [Literal] made.
func AppendLiteral(words []uint32, a *ir.IntegerAttr) []uint32 {
	switch width := ir.BitWidth(a.Type()); width {
	case 32:
		return append(words, uint32(a.Uint64()))
	case 64:
		return append(words, uint32(a.Uint64()), uint32(a.Uint64()>>32))
	default:
		value, mask := a.Value().Big(false), big.NewInt(1<<32-1)
		for i := range width / 32 {
			word := new(big.Int).Rsh(value, uint(32*i))
			words = append(words, uint32(word.And(word, mask).Uint64()))
		}
		return words
	}
}

// A ConstantAttr is the id of a plain constant: the one that a spirv.Constant of the same value and type defines.
type ConstantAttr struct {
	attrBase
	value ir.Attribute
	typ   ir.Type
}

// NewConstant returns the item for a constant.
func NewConstant(value ir.Attribute, t ir.Type) *ConstantAttr {
	key := make(ir.Key, 0, 32).Text("spirvx.constant").Element(value).Element(t)
	return ir.Unique(t.Context(), key, func() *ConstantAttr { return &ConstantAttr{value: value, typ: t} })
}

// Value returns the constant's value.
func (a *ConstantAttr) Value() ir.Attribute { return a.value }

// ValueType returns the constant's type.
func (a *ConstantAttr) ValueType() ir.Type { return a.typ }

// VisitParts implements [ir.Composite].
func (a *ConstantAttr) VisitParts(visit func(ir.Element)) {
	visit(a.value)
	visit(a.typ)
}

// A TextAttr is the id of an OpString. A module has one for each text.
type TextAttr struct {
	attrBase
	text *ir.StringAttr
}

// NewText returns the item for the OpString with a text.
func NewText(c *ir.Context, text string) *TextAttr {
	s := c.Str(text)
	return ir.Unique(c, make(ir.Key, 0, 32).Text("spirvx.text").Element(s), func() *TextAttr { return &TextAttr{text: s} })
}

// Value returns the text.
func (a *TextAttr) Value() string { return a.text.Value() }

// A LabelAttr is the id of the block that begins with the [KindLabel] that holds the same attribute.
type LabelAttr struct {
	attrBase
	number uint32
}

// NewLabel returns the item for the label with a number.
func NewLabel(c *ir.Context, number uint32) *LabelAttr {
	key := make(ir.Key, 0, 32).Text("spirvx.label").Int(int64(number))
	return ir.Unique(c, key, func() *LabelAttr { return &LabelAttr{number: number} })
}

// Number returns the label's number.
func (a *LabelAttr) Number() uint32 { return a.number }
