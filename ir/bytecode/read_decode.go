package bytecode

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// Entries may refer to one another in any order and to any depth, so they are decoded from a worklist, each after its
// parts. Goroutines share out runs of the table, and each decodes any part that it is the first to need. That spares the
// others only entries that are sound, so the fault that a run ends in does not depend on their number.

// entriesPerRun is how many entries a goroutine takes on at a time.
const entriesPerRun = 256

// An entryDecoder decodes entries on one goroutine.
type entryDecoder struct {
	*file
	c       cursor
	work    []int32
	waiting []bool // for each entry, whether its parts have been put on the worklist
	params  []ir.Attribute
}

// decodeEntries gives every entry its element.
func (f *file) decodeEntries() {
	runs := slices.Collect(slices.Chunk(f.entries, entriesPerRun))
	// Text can name structures and distinct attributes, whose first mention counts, so one goroutine reads all of it in
	// order. Meanwhile the others make the references to symbols, each while its name is in the cache, and then the other
	// strings.
	sideBySide(1+2*len(runs), f.ctx.Threads, f.newEntryDecoder, func(d *entryDecoder, job int) {
		switch {
		case job == 0:
			d.decodeText()
		case job <= len(runs):
			d.decodeReferences(runs[job-1])
		default:
			d.decodeStrings(runs[job-1-len(runs)])
		}
	})
	sideBySide(len(runs), f.ctx.Threads, f.newEntryDecoder, func(d *entryDecoder, run int) {
		for i := range runs[run] {
			d.decodeWithParts(int32(run*entriesPerRun + i))
		}
	})
}

func (f *file) newEntryDecoder() *entryDecoder {
	return &entryDecoder{file: f, waiting: make([]bool, len(f.entries))}
}

func (d *entryDecoder) decodeText() {
	for i := range d.entries {
		if e := &d.entries[i]; !e.encoded {
			d.decode(e)
			// MLIR numbers the distinct attributes of each text afresh, while Write gives them their numbers in the table.
			if d.producer != ownProducer {
				d.scope.ForgetDistincts()
			}
		}
	}
}

// isBuiltinAttr reports whether e is the binary encoding of a builtin attribute with a code.
func (f *file) isBuiltinAttr(e *tableEntry, code byte) bool {
	return e.encoded && f.hasCode(e.span, code) && f.isAttr(e) && f.dialects[e.dialect] == "builtin"
}

func (d *entryDecoder) decodeReferences(run []tableEntry) {
	for i := range run {
		if e := &run[i]; d.isBuiltinAttr(e, codeFlatSymbolRef) {
			d.c = d.open(span{e.start + 1, e.end})
			if name := d.part(&d.c, paramAttr); name != noEntry && d.isBuiltinAttr(&d.entries[name], codeString) {
				d.decode(&d.entries[name])
				d.decode(e)
			}
		}
	}
}

func (d *entryDecoder) decodeStrings(run []tableEntry) {
	for i := range run {
		if e := &run[i]; !e.decoded.Load() && d.isBuiltinAttr(e, codeString) {
			d.decode(e)
		}
	}
}

func (d *entryDecoder) decodeWithParts(entry int32) {
	for d.work = append(d.work, entry); len(d.work) > 0; {
		last := len(d.work) - 1
		switch i := d.work[last]; {
		case d.entries[i].decoded.Load():
			d.work = d.work[:last]
		case d.waiting[i]:
			d.decode(&d.entries[i])
		default:
			d.waiting[i] = true
			d.pushParts(&d.entries[i])
		}
	}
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
func (f *file) shape(c *cursor, e *tableEntry) string {
	dialect := f.dialects[e.dialect]
	switch isAttr := f.isAttr(e); {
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

// pushParts puts the entries that e refers to on the worklist, if they are yet to be decoded.
func (d *entryDecoder) pushParts(e *tableEntry) {
	d.c = d.open(e.span)
	c := &d.c
	for shape := d.shape(c, e); shape != ""; shape = shape[1:] {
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
			switch part := d.part(c, paramEncoding(shape[0])); {
			case part == noEntry || d.entries[part].decoded.Load():
			case d.waiting[part]:
				c.failf("an attribute or type is part of itself")
			default:
				d.work = append(d.work, part)
			}
		}
	}
}

// part reads one item of a shape, and returns the entry that it needs, or noEntry.
func (f *file) part(c *cursor, item paramEncoding) int32 {
	switch item {
	case 'T':
		return int32(f.firstType + c.index(len(f.types), "type"))
	case paramAttr:
		return f.entryNeeded(c, c.uint())
	case paramOptionalAttr, paramList:
		if i, present := c.flagged(); present {
			return f.entryNeeded(c, i)
		}
	case paramBool:
		c.byte()
	default:
		c.uint()
	}
	return noEntry
}

// entryNeeded returns the entry of the attribute with a number that c has just read or, for a file position, of its name.
func (f *file) entryNeeded(c *cursor, number uint64) int32 {
	i := c.within(number, f.numAttrs(), "attribute")
	if entry := f.places[i].entry; entry != noEntry {
		return entry
	}
	position := f.openPosition(i)
	return f.places[position.index(f.numAttrs(), "attribute")].entry
}

// decode gives an entry its element, unless another goroutine has done so. Its parts must have theirs.
func (d *entryDecoder) decode(e *tableEntry) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.decoded.Load() {
		return
	}
	d.c = d.open(e.span)
	c, dialect := &d.c, d.dialects[e.dialect]
	switch isAttr := d.isAttr(e); {
	case !e.encoded && isAttr:
		d.attrs[d.places[e.number].entry] = parseEntry(c, d.scope.ParseAttr)
	case !e.encoded:
		d.types[int(e.number)-d.numAttrs()] = parseEntry(c, d.scope.ParseType)
	case !isAttr:
		d.types[int(e.number)-d.numAttrs()] = d.builtinType(c)
	case dialect == "builtin":
		d.attrs[d.places[e.number].entry] = d.builtinAttr(c, int(e.number))
	default:
		d.attrs[d.places[e.number].entry] = d.record(c, dialect)
	}
	c.finish("an attribute or type")
	e.decoded.Store(true)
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
