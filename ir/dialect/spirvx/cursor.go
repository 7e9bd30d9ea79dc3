package spirvx

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
)

// A cursor follows an operand list through the grammar. The parser, the printer and the verifier all ask it what the next
// item is.
type cursor struct {
	// pending is a stack of the lists of parameters that are yet to be met.
	pending []paramList
	// free says that the grammar knows nothing of the remaining items.
	free bool
}

type paramList struct {
	params      []spv.Param
	ofEnumerant bool
}

// An expectation is what the grammar says of one item. Its kind is KindRaw if that is nothing.
type expectation struct {
	spv.Param
	ofEnumerant bool
	// surplus says that the list should have ended.
	surplus bool
}

func (e expectation) category() spv.Category {
	if e.Kind == spv.KindRaw {
		return spv.CategoryLiteral
	}
	return e.Kind.Def().Category
}

// isNamed reports whether the item is a number that is spelled by name.
func (e expectation) isNamed() bool {
	category := e.category()
	return category == spv.CategoryValueEnum || category == spv.CategoryBitEnum ||
		e.Kind == spv.KindLiteralSpecConstantOpInteger
}

var (
	oneID      = [...]spv.Param{{Kind: spv.KindIDRef}}
	anyIDs     = [...]spv.Param{{Kind: spv.KindIDRef, Quantifier: spv.Repeated}}
	oneString  = [...]spv.Param{{Kind: spv.KindLiteralString}}
	opcodeOnly = [...]spv.Param{{Kind: spv.KindLiteralInteger, Name: "Opcode"}, {Kind: spv.KindRaw, Quantifier: spv.Repeated}}
)

func newCursor(params []spv.Param) cursor {
	return cursor{pending: append(make([]paramList, 0, 2), paramList{params: withoutResult(params)})}
}

func withoutResult(params []spv.Param) []spv.Param {
	for len(params) > 0 && (params[0].Kind == spv.KindIDResultType || params[0].Kind == spv.KindIDResult) {
		params = params[1:]
	}
	return params
}

func (k Kind) cursor() cursor {
	switch set, def := k.grammar(); {
	case k == KindRaw:
		return newCursor(opcodeOnly[:])
	case def == nil:
		return newCursor(oneID[:])
	case k.isUnknownExtended():
		return newCursor(withoutResult(def.Params)[1:])
	case strings.HasPrefix(set.Name, "NonSemantic."):
		// A later version of such a set may give an instruction more ids.
		c := newCursor(anyIDs[:])
		c.push(def.Params, false)
		return c
	default:
		return newCursor(def.Params)
	}
}

func (k Kind) isUnknownExtended() bool { return k.is(spv.OpExtInst, spv.OpExtInstWithForwardRefsKHR) }

func decorationCursor(kind uint32) cursor {
	if kind == DebugName {
		return newCursor(oneString[:])
	}
	if e := spv.KindDecoration.Enumerant(kind); e != nil {
		return newCursor(e.Params)
	}
	return cursor{free: true}
}

// next moves to the next item. The caller must then pass that item to met.
func (c *cursor) next() expectation {
	for !c.free && len(c.pending) > 0 {
		top := &c.pending[len(c.pending)-1]
		if len(top.params) == 0 {
			c.pending = c.pending[:len(c.pending)-1]
			continue
		}
		e := expectation{Param: top.params[0], ofEnumerant: top.ofEnumerant}
		if e.Quantifier != spv.Repeated {
			top.params = top.params[1:]
		}
		if e.category() != spv.CategoryComposite {
			return e
		}
		c.push(e.Kind.Def().Parts, e.ofEnumerant)
	}
	return expectation{surplus: !c.free}
}

func (c *cursor) push(params []spv.Param, ofEnumerant bool) {
	if len(params) > 0 {
		c.pending = append(c.pending, paramList{params, ofEnumerant})
	}
}

// met takes note of the parameters that an item brings with it.
func (c *cursor) met(e expectation, item ir.Attribute) {
	word, ok := wordOf(item)
	switch {
	case !ok:
	case e.category() == spv.CategoryValueEnum:
		c.pushEnumerant(e.Kind, word)
	case e.category() == spv.CategoryBitEnum:
		for word != 0 { // the parameters of the lowest bit come first, so they go on top
			highest := uint32(1) << (bits.Len32(word) - 1)
			c.pushEnumerant(e.Kind, highest)
			word &^= highest
		}
	case e.Kind == spv.KindLiteralSpecConstantOpInteger:
		if def := spv.Core().Instruction(word); def != nil {
			c.push(withoutResult(def.Params), false)
		} else {
			c.free = true
		}
	}
}

func (c *cursor) pushEnumerant(kind spv.Kind, value uint32) {
	if e := kind.Enumerant(value); e != nil {
		c.push(e.Params, true)
	} else {
		c.free = true
	}
}

// wordOf returns the value of a literal of one word.
func wordOf(item ir.Attribute) (uint32, bool) {
	if a, ok := item.(*ir.IntegerAttr); ok && ir.IsSignlessInt(a.Type(), 32) {
		return uint32(a.Uint64()), true
	}
	return 0, false
}

func isLiteral(item ir.Attribute) bool {
	a, ok := item.(*ir.IntegerAttr)
	if !ok {
		return false
	}
	width := ir.BitWidth(a.Type())
	return width > 0 && width%32 == 0 && ir.IsSignlessInt(a.Type(), width)
}

// check checks a whole list, whose NextValue items must number values.
func (c cursor) check(list []ir.Attribute, values int) error {
	used := 0
	for i, item := range list {
		e := c.next()
		if e.surplus {
			return fmt.Errorf("has %d operands, but takes only %d here", len(list), i)
		}
		if want := e.mismatch(item); want != "" {
			return fmt.Errorf("operand #%d (%s) must be %s", i, describe(e.Param), want)
		}
		if ir.Is[*ir.UnitAttr](item) {
			used++
		}
		c.met(e, item)
	}
	for i := len(c.pending) - 1; i >= 0 && !c.free; i-- {
		for _, p := range c.pending[i].params {
			if p.Quantifier == spv.One {
				return errors.New("lacks its operand " + describe(p))
			}
		}
	}
	if used != values {
		return fmt.Errorf("has %d SSA operands, but its list has places for %d", values, used)
	}
	return nil
}

func describe(p spv.Param) string {
	if p.Name != "" {
		return "'" + p.Name + "'"
	}
	return p.Kind.String()
}

// mismatch returns what the item should be, or "" if it is that.
func (e expectation) mismatch(item ir.Attribute) string {
	text, isString := item.(*ir.StringAttr)
	if id, ok := item.(*TextAttr); ok {
		text = id.text
	}
	if text != nil && strings.IndexByte(text.Value(), 0) >= 0 {
		return "free of zero bytes"
	}
	if symbol, ok := item.(*ir.SymbolRefAttr); ok && !symbol.IsFlat() {
		return "a symbol of this module"
	}
	_, isWord := wordOf(item)
	ok, want := isWord, "a number of one word"
	switch {
	case e.Kind == spv.KindRaw:
		ok, want = isID(item) || isString || isLiteral(item), "an id, a number or a string"
	case e.category() == spv.CategoryID:
		ok, want = isID(item), "a value, a type, a symbol, a constant, a string's id or a label"
	case e.Kind == spv.KindLiteralString:
		ok, want = isString, "a string"
	case e.Kind == spv.KindLiteralContextDependentNumber:
		ok, want = isLiteral(item), "a number"
	case e.isNamed():
		want = "a name or a number of one word"
	}
	if ok {
		return ""
	}
	return want
}
