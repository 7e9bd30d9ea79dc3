package bytecode

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// An elementTable holds a file's attributes and then its types. Entries may refer to one another in any order and to any
// depth, so they are decoded from a worklist, each after its parts, before any operation is read.
//
// File positions are the exception. There is about one for each operation, so they are left to the goroutine that reads it.
type elementTable struct {
	entries []tableEntry
	attrs   []ir.Attribute
	types   []ir.Type
}

type tableEntry struct {
	span
	dialect uint32
	encoded bool // in binary, rather than as text
	state   entryState
}

type entryState uint8

const (
	entryUnseen entryState = iota
	entryWaiting
	entryDecoded
)

func (f *file) readElements(index, content *cursor) {
	f.attrs = make([]ir.Attribute, index.count())
	f.types = make([]ir.Type, index.count())
	total := len(f.attrs) + len(f.types)
	f.entries = make([]tableEntry, 0, total)
	for len(f.entries) < total {
		dialect := uint32(index.index(len(f.dialects), "dialect"))
		for range index.atMost(index.uint(), uint64(total-len(f.entries))) {
			size, encoded := index.flagged()
			f.entries = append(f.entries, tableEntry{span: spanOf(content.stretch(size)), dialect: dialect, encoded: encoded})
		}
	}
	index.finish("the offsets of attributes and types")

	var work []int
	for i := range f.entries {
		if !f.isFilePosition(i) {
			work = f.decodeAll(append(work, i))
		}
	}
}

func (f *file) isFilePosition(i int) bool {
	e := &f.entries[i]
	return i < len(f.attrs) && e.encoded && e.start < e.end && f.data[e.start] == codeFileLoc<<1|1 &&
		f.dialects[e.dialect] == "builtin"
}

// decodeAll decodes the entries on a stack, and their parts. It returns the empty stack for reuse.
func (f *file) decodeAll(work []int) []int {
	for len(work) > 0 {
		i := work[len(work)-1]
		switch e := &f.entries[i]; e.state {
		case entryUnseen:
			e.state = entryWaiting
			if e.encoded {
				work = f.appendParts(work, i)
			}
		case entryWaiting:
			f.decode(i)
			e.state = entryDecoded
		case entryDecoded:
			work = work[:len(work)-1]
		}
	}
	return work
}

// The shapes of the builtin encodings, as far as their last reference to another entry. Beyond the letters of a
// [paramEncoding], T is a type, * is a count that repeats the next letter, and # is a count of pairs of it.
var (
	attrShapes = [...]string{
		codeArray: "*A", codeDict: "#A", codeTypedString: "UT", codeFlatSymbolRef: "A", codeSymbolRef: "A*A",
		codeTypeAttr: "T", codeInteger: "T", codeFloat: "T", codeCallSiteLoc: "AA", codeFileLoc: "A", codeFusedLoc: "*A",
		codeFusedLocWithMetadata: "*AA", codeNameLoc: "AA", codeDenseResource: "T", codeDenseArray: "T", codeDense: "T",
		codeDenseStrings: "T", codeSparse: "TAA", codeDistinct: "A", codeFileRangeLoc: "A",
	}
	typeShapes = [...]string{
		codeFunctionType: "*T*T", codeComplexType: "T", codeMemRefType: "*UTA", codeMemRefTypeWithSpace: "A*UTA",
		codeTensorType: "*UT", codeTensorTypeWithEncoding: "A*UT", codeTupleType: "*T", codeUnrankedMemRefType: "T",
		codeUnrankedMemRefTypeWithSpace: "AT", codeUnrankedTensorType: "T", codeVectorType: "*UT",
		codeScalableVectorType: "*B*UT",
	}
)

// shape reads the code of an encoded entry, and returns the shape of what follows.
func (f *file) shape(c *cursor, i int) string {
	dialect := f.dialects[f.entries[i].dialect]
	switch isAttr := i < len(f.attrs); {
	case dialect == "builtin" && isAttr:
		return attrShapes[c.index(len(attrShapes), "builtin attribute with the code")]
	case dialect == "builtin":
		return typeShapes[c.index(len(typeShapes), "builtin type with the code")]
	case !isAttr || recordEncodings(dialect) == nil:
		c.failf("an attribute or type of dialect '%s' has a binary encoding that is not known", dialect)
	}
	def, params := f.recordDef(c, dialect)
	if last := def.Params[len(params)-1]; last.List && last.Kind != ir.AttrParam {
		return params[:len(params)-1]
	}
	return params
}

// appendParts appends the entries that entry i refers to and that are yet to be decoded.
func (f *file) appendParts(work []int, i int) []int {
	c := f.open(f.entries[i].span)
	for shape := f.shape(&c, i); shape != ""; shape = shape[1:] {
		count := 1
		switch shape[0] {
		case '*':
			count, shape = c.count(), shape[1:]
		case '#':
			count, shape = 2*c.count(), shape[1:]
		case byte(paramList):
			if count = 0; c.bool() {
				count = c.count()
			}
		}
		for range count {
			switch part := f.part(&c, paramEncoding(shape[0])); {
			case part < 0:
			case f.entries[part].state == entryWaiting:
				c.failf("an attribute or type is part of itself")
			case f.entries[part].state == entryUnseen:
				work = append(work, part)
			}
		}
	}
	return work
}

// part reads one item of a shape, and returns the entry that it refers to, or -1.
func (f *file) part(c *cursor, item paramEncoding) int {
	switch item {
	case 'T':
		return len(f.attrs) + c.index(len(f.types), "type")
	case paramAttr:
		return c.index(len(f.attrs), "attribute")
	case paramOptionalAttr, paramList:
		if i, present := c.flagged(); present {
			return c.within(i, len(f.attrs), "attribute")
		}
	case paramBool:
		c.byte()
	default:
		c.uint()
	}
	return -1
}

func (f *file) decode(i int) {
	e := &f.entries[i]
	c, dialect := f.open(e.span), f.dialects[e.dialect]
	switch isAttr := i < len(f.attrs); {
	case !e.encoded && isAttr:
		f.attrs[i] = parseEntry(&c, f.textScope().ParseAttr)
	case !e.encoded:
		f.types[i-len(f.attrs)] = parseEntry(&c, f.textScope().ParseType)
	case !isAttr:
		f.types[i-len(f.attrs)] = f.builtinType(&c)
	case dialect == "builtin":
		f.attrs[i] = f.builtinAttr(&c, i)
	default:
		f.attrs[i] = f.record(&c, dialect)
	}
	c.finish("an attribute or type")
}

// textScope returns the scope for an entry that is kept as text. MLIR numbers the distinct attributes of each such entry
// afresh, while [Write] gives them their numbers in the table.
func (f *file) textScope() *asm.Scope {
	if f.producer == ownProducer {
		return f.scope
	}
	return asm.NewScope(f.ctx)
}

// parseEntry reads an attribute or a type that is kept as text.
func parseEntry[E ir.Element](c *cursor, parse func(string) (E, error)) E {
	start, text := c.pos, c.terminated()
	e, err := parse(text)
	if err != nil {
		c.failAt(start, "%s, in %.200q", ir.Diagnostics(err)[0].Message, text)
	}
	return e
}

// attrAt returns the attribute with a number that c has just read.
func (f *file) attrAt(c *cursor, number uint64) ir.Attribute {
	i := c.within(number, len(f.attrs), "attribute")
	if a := f.attrs[i]; a != nil {
		return a
	}
	position := f.open(f.entries[i].span)
	position.pos++
	loc := f.filePosition(&position)
	position.finish("a location")
	return loc
}

func (f *file) attr(c *cursor) ir.Attribute { return f.attrAt(c, c.uint()) }

func (f *file) optionalAttr(c *cursor) ir.Attribute {
	if i, present := c.flagged(); present {
		return f.attrAt(c, i)
	}
	return nil
}

func (f *file) typ(c *cursor) ir.Type { return f.types[c.index(len(f.types), "type")] }

func (f *file) location(c *cursor) *ir.LocationAttr {
	return expect[*ir.LocationAttr](c, f.attr(c), "a location")
}

// name reads the number of a string attribute. That is never a file position, so it is in the table.
func (f *file) name(c *cursor) string {
	return expect[*ir.StringAttr](c, f.attrs[c.index(len(f.attrs), "attribute")], "a string attribute").Value()
}

// expect returns an element that c has just read as the kind that is described.
func expect[E ir.Element](c *cursor, e ir.Element, description string) E {
	kind, ok := e.(E)
	if !ok {
		c.failf("expected %s", description)
	}
	return kind
}

// list reads a count and that many items.
func list[T any](c *cursor, item func(*cursor) T) []T {
	items := make([]T, c.count())
	for i := range items {
		items[i] = item(c)
	}
	return items
}
