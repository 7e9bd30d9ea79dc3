package asm

import (
	"strings"

	"github.com/goir-dev/goir/ir"
)

// Most aliases of debug information stand for a flat record: #dialect.name<key = value, key = value>, spaced as printers do it,
// where each value is an alias, a list of aliases, a string, a number, a keyword, distinct[N]<> or <>. Those are read here,
// straight from the bytes. Anything else, and anything wrong, is left to parse_record.go.

// A flatRecord is a kind of attribute by its spelling. Its format is nil if it cannot be flat.
type flatRecord struct {
	opening string // the name with its # and its <
	format  *recordFormat
	fields  []flatField
	values  []ir.Attribute // of the record being read
	// required is the number of parameters that must be given.
	required int
	// unhooked says that the dialect's hook is known to leave the mnemonic to the format.
	unhooked bool
}

// A flatField is a parameter of a flatRecord. Neighbouring records often agree in it, so it keeps what it was last read as.
type flatField struct {
	key      string // the name with its equals sign
	head     uint64 // the first word of the key
	headMask uint64 // the part of a word that the key fills
	param    *ir.ParamDef
	index    int

	text  string // from the key to the comma and space, or the >
	value ir.Attribute
}

// repeats reports whether the field is at offset i as it was last read.
func (f *flatField) repeats(src string, i int) bool {
	// The end is where they most often differ.
	last := len(f.text) - wordSize
	return last >= 0 && wordAt(src, i+last) == wordAt(f.text, last) && strings.HasPrefix(src[i:], f.text)
}

// flatAttr returns the flat record or location at offset i and its end, or nil. It may leave any token current.
func (p *Parser) flatAttr(i int) (value ir.Attribute, end int) {
	if byteAt(p.src, i) == '#' {
		return p.flatRecord(i)
	}
	if loc, end := p.flatLocation(i); loc != nil {
		return loc, end
	}
	return nil, 0
}

// findFlatRecord returns the kind of attribute whose name is at offset i.
func (p *Parser) findFlatRecord(i int) *flatRecord {
	if r := p.lastFlat; r != nil && strings.HasPrefix(p.src[i:], r.opening) {
		return r
	}
	end := nameEnd(p.src, i)
	if byteAt(p.src, end) != '<' {
		return nil
	}
	opening := p.src[i : end+1]
	if p.lastFlat = p.flatRecords[opening]; p.lastFlat == nil {
		if p.flatRecords == nil {
			p.flatRecords = map[string]*flatRecord{}
		}
		p.lastFlat = newFlatRecord(p.ctx, strings.Clone(opening))
		p.flatRecords[p.lastFlat.opening] = p.lastFlat
	}
	return p.lastFlat
}

// newFlatRecord returns the kind of attribute that starts with #dialect.mnemonic<. It is flat if its format is `<` struct(...) `>`.
func newFlatRecord(ctx *ir.Context, opening string) *flatRecord {
	r := &flatRecord{opening: opening}
	dialect, mnemonic, _ := strings.Cut(opening[1:len(opening)-1], ".")
	d := ctx.Dialect(dialect)
	if d == nil {
		return r
	}
	f := findRecordFormat(d, recordName{mnemonic, false})
	if f == nil || f.err != nil || len(f.steps) != 3 ||
		f.steps[0].token != Less || f.steps[1].kind != recordStruct || f.steps[2].token != Greater {
		return r
	}
	r.format, r.values, r.unhooked = f, make([]ir.Attribute, len(f.def.Params)), f.syntax.ParseAttr == nil
	r.fields = make([]flatField, len(f.steps[1].params))
	for i, index := range f.steps[1].params {
		param := &f.def.Params[index]
		key := param.Name + " = "
		mask := firstBytes(^uint64(0), min(len(key), wordSize))
		r.fields[i] = flatField{key: key, head: wordAt(key+"        ", 0) & mask, headMask: mask, param: param, index: index}
	}
	for i := range f.def.Params {
		if !f.def.Params[i].Optional {
			r.required++
		}
	}
	return r
}

// flatRecord returns the record at offset i and its end, or nil.
func (p *Parser) flatRecord(i int) (value ir.Attribute, end int) {
	r := p.findFlatRecord(i)
	if r == nil || r.format == nil {
		return nil, 0
	}
	i += len(r.opening)
	if end = p.flatFields(r, i); end == 0 || byteAt(p.src, tokenStart(p.src, end)) == ':' {
		return nil, 0
	}
	f := r.format
	if !r.unhooked {
		// The dialect's hook comes first, as it does for any attribute.
		if p.seek(i - len("<")); f.syntax.ParseAttr(p, f.def.Mnemonic, nil) != nil {
			r.format = nil
			return nil, 0
		}
		r.unhooked = true
	}
	a := p.arena.RecordAttr(f.def, r.values...)
	if f.syntax.VerifyRecord != nil && f.syntax.VerifyRecord(&a.Record) != nil {
		return nil, 0
	}
	return a, end
}

// flatFields reads the values of r, in the order of the format, from offset i. It returns the offset after the '>', or zero.
func (p *Parser) flatFields(r *flatRecord, i int) int {
	clear(r.values)
	missing, word := r.required, wordAt(p.src, i)
	for n := range r.fields {
		field := &r.fields[n]
		if word&field.headMask != field.head {
			continue
		}
		if !field.repeats(p.src, i) {
			if len(field.key) > wordSize && !strings.HasPrefix(p.src[i:], field.key) {
				continue
			}
			if !p.readFlatField(field, i) {
				return 0
			}
		}
		if r.values[field.index] = field.value; !field.param.Optional {
			missing--
		}
		if i += len(field.text); p.src[i-1] == '>' {
			if missing > 0 {
				return 0
			}
			return i
		}
		word = wordAt(p.src, i)
	}
	return 0
}

// readFlatField sets the text and value of a field from its key at offset start on, and reports whether it could.
func (p *Parser) readFlatField(field *flatField, start int) bool {
	var value ir.Attribute
	param, end := field.param, start+len(field.key)
	if param.List {
		value, end = p.flatList(param, end)
	} else if value, end = p.flatValue(param, end); value != nil && !satisfies(value, param) {
		return false
	}
	switch {
	case value == nil:
		return false
	case strings.HasPrefix(p.src[end:], ", "):
		end += len(", ")
	case byteAt(p.src, end) == '>' && p.src[end-1] != '-':
		end++
	default:
		return false
	}
	// A number that does not start with a zero is no default, unless one is given. That spares a look at its attribute.
	if param.Default != nil || p.src[start+len(field.key)]-'1' > 8 {
		value = param.Normalize(value)
	}
	field.text, field.value = p.src[start:end], value
	return true
}

func satisfies(a ir.Attribute, param *ir.ParamDef) bool {
	c := param.Constraint
	return c == nil || c.Match == nil || c.Match(a)
}

// flatList returns the list of aliases at offset i and its end, or nil.
func (p *Parser) flatList(param *ir.ParamDef, i int) (list ir.Attribute, end int) {
	if param.Kind != ir.AttrParam {
		return nil, 0
	}
	for p.flatElems = p.flatElems[:0]; ; i = end + len(", ") {
		var elem ir.Attribute
		if elem, end = p.flatAlias(i); elem == nil || !satisfies(elem, param) {
			return nil, 0
		}
		if p.flatElems = append(p.flatElems, elem); !strings.HasPrefix(p.src[end:], ", #") {
			return p.ctx.Array(p.flatElems...), end
		}
	}
}

// flatValue returns the value at offset i and its end, or nil.
func (p *Parser) flatValue(param *ir.ParamDef, i int) (value ir.Attribute, end int) {
	src := p.src
	switch c := byteAt(src, i); param.Kind {
	case ir.AttrParam, ir.StringParam:
		switch {
		case c == '"' && !mayBeStripped(param):
			if text, end := flatString(src, i); end > 0 {
				return p.ctx.Str(text), end
			}
		case param.Kind == ir.StringParam:
		case c == '#':
			return p.flatAlias(i)
		case !mayBeStripped(param):
			return p.flatDistinct(i)
		case strings.HasPrefix(src[i:], "<>"):
			return p.flatEmptyRecord(param.Constraint.Record, i), i + len("<>")
		}
	case ir.IntParam, ir.UintParam:
		if n, end := flatNumber(src, i); end > 0 && (param.Bits == 0 || n>>(param.Bits-1) == 0) {
			return p.paramInt(int64(n)), end
		}
	case ir.BoolParam:
		if end = skipClass(src, i, classBare); src[i:end] == "true" || src[i:end] == "false" {
			return p.ctx.Bool(c == 't'), end
		}
	case ir.EnumParam:
		return p.flatEnum(param, i)
	}
	return nil, 0
}

func (p *Parser) flatEnum(param *ir.ParamDef, i int) (value ir.Attribute, end int) {
	enum, n, ok := param.Enum, uint64(0), false
	switch c := byteAt(p.src, i); {
	case enum.IsBits() && (param.Bare || enum.Unquoted): // more cases may follow
	case classes[c]&classLetter != 0:
		end = skipClass(p.src, i, classBare)
		n, ok = enum.Lookup(p.src[i:end])
	case c == '"' && !param.Bare:
		var text string
		if text, end = flatString(p.src, i); end > 0 {
			n, ok = enum.Parse(text)
		}
	}
	if !ok {
		return nil, 0
	}
	return p.paramInt(int64(n)), end
}

// flatDistinct returns the distinct[N]<> at offset i and its end, or nil.
func (p *Parser) flatDistinct(i int) (value ir.Attribute, end int) {
	if !strings.HasPrefix(p.src[i:], "distinct[") {
		return nil, 0
	}
	id, end := flatNumber(p.src, i+len("distinct["))
	if end == 0 || !strings.HasPrefix(p.src[end:], "]<>") {
		return nil, 0
	}
	if a := p.file.distinct(id, p.ctx.Unit()); a.Referenced() == ir.Attribute(p.ctx.Unit()) {
		return a, end + len("]<>")
	}
	return nil, 0
}

// flatEmptyRecord returns what the <> at offset i means as a record of some kind, or nil.
func (p *Parser) flatEmptyRecord(def *ir.RecordDef, i int) (a ir.Attribute) {
	depth := p.depth
	err := try(func() {
		p.seek(i)
		a = p.StrippedAttr(def.Dialect, def.Mnemonic, nil)
	})
	if p.depth = depth; err != nil || p.prevEnd != i+len("<>") {
		return nil
	}
	return a
}

// flatAlias returns the value of the alias at offset i and its end, or nil. The caller must check what follows, since with a
// '<' the name is that of a dialect.
func (p *Parser) flatAlias(i int) (value ir.Attribute, end int) {
	if byteAt(p.src, i) != '#' {
		return nil, 0
	}
	return p.attrAlias(i)
}

// flatString returns the string without escapes whose quote is at offset i, and its end, or zero.
func flatString(src string, i int) (text string, end int) {
	for end = i + 1; end+wordSize <= len(src); end += wordSize {
		word := wordAt(src, end)
		if marks := markEither(word, '"', '\\') | markEither(word, '\n', '\n'); marks != 0 {
			if end += bytesBefore(marks); src[end] == '"' {
				return src[i+1 : end], end + 1
			}
			break
		}
	}
	return "", 0
}

// flatNumber returns the decimal number at offset i and its end, or zero. It stops before the number could overflow.
func flatNumber(src string, i int) (n uint64, end int) {
	const maxDigits = 18
	if value, digits := leadingNumber(wordAt(src, i)); digits > 0 && digits < wordSize {
		return uint64(value), i + digits
	}
	for end = i; end < i+maxDigits && byteAt(src, end)-'0' <= 9; end++ {
		n = 10*n + uint64(src[end]-'0')
	}
	if end == i {
		return 0, 0
	}
	return n, end
}

func mayBeStripped(param *ir.ParamDef) bool {
	return param.Constraint != nil && param.Constraint.Record != nil
}
