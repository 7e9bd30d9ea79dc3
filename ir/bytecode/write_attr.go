package bytecode

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// encodeAttr appends the binary encoding of a, and reports whether it has one.
func (w *writer) encodeAttr(e *encoder, a ir.Attribute) bool {
	switch a := a.(type) {
	case *ir.StringAttr:
		if ir.Is[*ir.NoneType](a.Type()) {
			e.uint(codeString)
			e.uint(w.strings.number(a.Value()))
		} else {
			e.uint(codeTypedString)
			e.uint(w.strings.number(a.Value()))
			e.uint(w.typ(a.Type()))
		}
	case *ir.IntegerAttr:
		e.uint(codeInteger)
		e.uint(w.typ(a.Type()))
		e.bits(a.Value())
	case *ir.FloatAttr:
		e.uint(codeFloat)
		e.uint(w.typ(a.Type()))
		e.bits(a.Value().Bits())
	case *ir.UnitAttr:
		e.uint(codeUnit)
	case *ir.TypeAttr:
		e.uint(codeTypeAttr)
		e.uint(w.typ(a.Value()))
	case *ir.ArrayAttr:
		e.uint(codeArray)
		attrList(w, e, a.Elems())
	case *ir.DictAttr:
		e.uint(codeDict)
		e.count(a.Len())
		for _, entry := range a.Entries() {
			e.uint(w.attr(w.ctx.Str(entry.Name)))
			e.uint(w.attr(entry.Value))
		}
	case *ir.SymbolRefAttr:
		w.encodeSymbolRef(e, a.Path())
	case *ir.DistinctAttr:
		e.uint(codeDistinct)
		e.uint(w.attr(a.Referenced()))
	case *ir.LocationAttr:
		w.encodeLocation(e, a)
	case *ir.DenseArrayAttr:
		e.uint(codeDenseArray)
		e.uint(w.typ(a.Elem()))
		e.count(a.Len())
		e.blob(a.Data())
	case *ir.RecordAttr:
		return w.encodeRecord(e, &a.Record)
	case ir.ElementsAttr:
		return w.encodeElements(e, a)
	default:
		return false
	}
	return true
}

func (w *writer) encodeSymbolRef(e *encoder, path []*ir.StringAttr) {
	if len(path) == 1 {
		e.uint(codeFlatSymbolRef)
		e.uint(w.attr(path[0]))
		return
	}
	e.uint(codeSymbolRef)
	e.uint(w.attr(path[0]))
	e.count(len(path) - 1)
	for _, name := range path[1:] {
		e.uint(w.attr(w.ctx.SymbolRef(name.Value())))
	}
}

func (w *writer) encodeLocation(e *encoder, a *ir.LocationAttr) {
	switch a.Kind() {
	case ir.UnknownLoc:
		e.uint(codeUnknownLoc)
	case ir.FileLoc:
		r := a.Range()
		file := w.attr(w.ctx.Str(r.File))
		numbers := []uint32{r.Line, r.Column, r.EndLine, r.EndColumn}
		if r.Line == r.EndLine && r.Column == r.EndColumn {
			numbers = numbers[:2]
			e.uint(codeFileLoc)
			e.uint(file)
		} else {
			if r.Line == r.EndLine {
				numbers = slices.Delete(numbers, 2, 3)
			}
			e.uint(codeFileRangeLoc)
			e.uint(file)
			e.count(len(numbers))
		}
		for _, n := range numbers {
			e.uint(uint64(n))
		}
	case ir.NameLoc:
		e.uint(codeNameLoc)
		e.uint(w.attr(w.ctx.Str(a.Name())))
		e.uint(w.attr(a.Children()[0]))
	case ir.CallSiteLoc:
		e.uint(codeCallSiteLoc)
		e.uint(w.attr(a.Children()[0]))
		e.uint(w.attr(a.Children()[1]))
	case ir.FusedLoc:
		if a.Metadata() == nil {
			e.uint(codeFusedLoc)
			attrList(w, e, a.Children())
		} else {
			e.uint(codeFusedLocWithMetadata)
			attrList(w, e, a.Children())
			e.uint(w.attr(a.Metadata()))
		}
	}
}

func (w *writer) encodeElements(e *encoder, a ir.ElementsAttr) bool {
	switch a := a.(type) {
	case *ir.DenseAttr:
		e.uint(codeDense)
		e.uint(w.typ(a.Type()))
		if ir.BitWidth(a.ShapedType().Elem()) == 1 {
			e.blob(packBooleans(a))
		} else {
			e.blob(a.Data())
		}
	case *ir.DenseStringsAttr:
		e.uint(codeDenseStrings)
		e.uint(w.typ(a.Type()))
		e.uint(withFlag(0, a.IsSplat()))
		for _, s := range a.Values() {
			e.uint(w.strings.number(s))
		}
	case *ir.SparseAttr:
		e.uint(codeSparse)
		e.uint(w.typ(a.Type()))
		e.uint(w.attr(a.Indices()))
		e.uint(w.attr(a.Values()))
	case *ir.DenseResourceAttr:
		e.uint(codeDenseResource)
		e.uint(w.typ(a.Type()))
		e.count(w.resource(a.Resource()))
	default:
		return false
	}
	return true
}

// packBooleans returns one bit for each element or, for a splat, a byte of equal bits.
func packBooleans(a *ir.DenseAttr) []byte {
	data := a.Data()
	if a.IsSplat() {
		return []byte{-(data[0] & 1)}
	}
	packed := make([]byte, (len(data)+7)/8)
	for i, b := range data {
		packed[i/8] |= b & 1 << (i % 8)
	}
	return packed
}

// encodeRecord appends the dialect's encoding of r, unless there is none or it would lose a parameter.
func (w *writer) encodeRecord(e *encoder, r *ir.Record) bool {
	def := r.Def()
	encodings := recordEncodings(def.Dialect)
	code := slices.IndexFunc(encodings, func(c recordEncoding) bool { return c.mnemonic == def.Mnemonic })
	if code < 0 || !encodings[code].holds(r) {
		return false
	}
	e.count(code)
	for i, letter := range []byte(encodings[code].params) {
		param, value := &def.Params[i], r.Param(i)
		if value == nil && param.Default != nil {
			value = param.Default(w.ctx)
		}
		switch paramEncoding(letter) {
		case paramAttr:
			e.uint(w.attr(value))
		case paramOptionalAttr:
			w.optionalAttr(e, value)
		case paramUint:
			e.uint(ir.EnumValue(value))
		case paramOptionalUint:
			e.flagged(ir.EnumValue(value), value != nil)
		case paramBool:
			e.bool(ir.EnumValue(value) != 0)
		case paramString:
			text, _ := value.(*ir.StringAttr)
			e.uint(w.strings.number(text.Value()))
		case paramList:
			list, _ := value.(*ir.ArrayAttr)
			w.encodeParamList(e, param, list.Elems())
		}
	}
	return true
}

func (w *writer) encodeParamList(e *encoder, param *ir.ParamDef, elems []ir.Attribute) {
	if e.bool(len(elems) > 0); len(elems) == 0 {
		return
	}
	e.count(len(elems))
	for _, elem := range elems {
		if param.Kind == ir.AttrParam {
			w.optionalAttr(e, elem)
		} else {
			e.uint(ir.EnumValue(elem))
		}
	}
}

// holds reports whether r has every parameter that the encoding requires, and none that it has no place for.
func (c recordEncoding) holds(r *ir.Record) bool {
	for i := range r.Def().Params {
		value := r.Param(i)
		if i >= len(c.params) {
			if value != nil {
				return false
			}
		} else if value == nil && paramEncoding(c.params[i]) == paramAttr {
			return false
		}
	}
	return true
}
