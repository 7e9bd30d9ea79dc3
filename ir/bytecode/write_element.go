package bytecode

import (
	"bytes"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// An elementList holds the attributes or the types of a file. An element gets its number when it is first mentioned and is
// encoded later, in its turn, so that no chain of elements is followed by recursion.
type elementList struct {
	data  encoder
	sizes dialectRuns
	// waiting, from head on, has the elements that have a number and no encoding yet.
	waiting []ir.Element
	head    int
	// assigned counts the numbers given out.
	assigned uint32
}

func (t *elementList) next() (ir.Element, bool) {
	if t.head == len(t.waiting) {
		t.waiting, t.head = t.waiting[:0], 0
		return nil, false
	}
	t.head++
	return t.waiting[t.head-1], true
}

// numberOf returns the cell of w.numbers for an ID. It is valid until the next call.
func (w *writer) numberOf(id uint32) *uint32 {
	if int(id) >= len(w.numbers) {
		w.numbers = roomy(w.numbers, int(id)+1-len(w.numbers))
		w.numbers = w.numbers[:cap(w.numbers)]
	}
	return &w.numbers[id]
}

func (w *writer) attr(a ir.Attribute) uint64 {
	n := w.numberOf(a.ID())
	if *n == 0 {
		w.attrs.waiting = append(w.attrs.waiting, a)
		*n = w.attrs.assign()
	}
	return uint64(*n - 1)
}

func (w *writer) typ(t ir.Type) uint64 {
	n := w.numberOf(t.ID())
	if *n == 0 {
		w.types.waiting = append(w.types.waiting, t)
		*n = w.types.assign()
	}
	return uint64(*n - 1)
}

// assign returns one more than the next free number, which it takes.
func (t *elementList) assign() uint32 {
	t.assigned++
	return t.assigned
}

// location returns the number of a location. A position in a source is encoded on the spot, without being made an
// attribute: nearly every operation has its own.
func (w *writer) location(loc ir.Location) uint64 {
	src, offset := loc.Source()
	if src == nil {
		if loc.Kind() != ir.UnknownLoc {
			return w.attr(loc.Attr(w.ctx))
		}
		if w.unknownLoc == nil {
			w.unknownLoc = w.ctx.UnknownLoc()
		}
		return w.attr(w.unknownLoc)
	}
	if loc != w.lastLoc {
		if src != w.lastSource {
			w.lastSource, w.lastFile = src, uint32(w.attr(w.ctx.Str(src.Name())))
		}
		w.encodeWaiting()
		line, column := src.LineColumn(offset)
		e := &w.attrs.data
		e.reserve()
		start := len(*e)
		e.uint(codeFileLoc)
		e.uint(uint64(w.lastFile))
		e.count(line)
		e.count(column)
		w.attrs.sizes.add(&w.dialects, "builtin", withFlag(uint64(len(*e)-start), true))
		w.lastLoc, w.lastLocNumber = loc, w.attrs.assign()-1
	}
	return uint64(w.lastLocNumber)
}

// encodeWaiting encodes the elements that have been mentioned, and those that they mention.
func (w *writer) encodeWaiting() {
	for len(w.attrs.waiting)+len(w.types.waiting) > 0 {
		for a, ok := w.attrs.next(); ok; a, ok = w.attrs.next() {
			w.attrs.data.reserve()
			start := len(w.attrs.data)
			w.endEntry(&w.attrs, a, start, w.encodeAttr(&w.attrs.data, a.(ir.Attribute)))
		}
		for t, ok := w.types.next(); ok; t, ok = w.types.next() {
			start := len(w.types.data)
			w.endEntry(&w.types, t, start, w.encodeType(&w.types.data, t.(ir.Type)))
		}
	}
}

// endEntry records the entry that begins at start. An element that was not encoded is stored as its text, in which a
// distinct attribute goes by its number in the table.
func (w *writer) endEntry(t *elementList, e ir.Element, start int, encoded bool) {
	if !encoded && w.err == nil {
		var err error
		t.data, err = asm.AppendElement(t.data, e, asm.Mentions{
			Distinct: func(a *ir.DistinctAttr) int { return int(w.attr(a)) },
			Resource: func(r *ir.Resource) { w.resource(r) },
		})
		if err != nil {
			w.failf("cannot be written: %v", err)
		}
		if bytes.IndexByte(t.data[start:], 0) >= 0 {
			w.failf("has a type or attribute with a zero byte in its text, which bytecode cannot hold")
		}
		t.data.byte(0)
	}
	dialect := "builtin"
	if d, ok := e.(ir.DialectElement); ok {
		dialect = d.DialectName()
	}
	t.sizes.add(&w.dialects, dialect, withFlag(uint64(len(t.data)-start), encoded))
}

func attrList[A ir.Attribute](w *writer, e *encoder, attrs []A) {
	e.count(len(attrs))
	for _, a := range attrs {
		e.uint(w.attr(a))
	}
}

func (w *writer) typeList(e *encoder, types []ir.Type) {
	e.count(len(types))
	for _, t := range types {
		e.uint(w.typ(t))
	}
}

func (w *writer) optionalAttr(e *encoder, a ir.Attribute) {
	if a == nil {
		e.uint(0)
	} else {
		e.flagged(w.attr(a), true)
	}
}

// encodeType appends the binary encoding of t, and reports whether it has one.
func (w *writer) encodeType(e *encoder, t ir.Type) bool {
	switch t := t.(type) {
	case *ir.IntegerType:
		e.uint(codeIntegerType)
		e.count(t.Width()<<2 | int(t.Signedness()))
	case *ir.IndexType:
		e.uint(codeIndexType)
	case *ir.NoneType:
		e.uint(codeNoneType)
	case *ir.FloatType:
		i := slices.Index(codedFloats[:], t.Format())
		if i < 0 {
			return false
		}
		e.count(codeBF16 + i)
	case *ir.FunctionType:
		e.uint(codeFunctionType)
		w.typeList(e, t.Inputs())
		w.typeList(e, t.Results())
	case *ir.ComplexType:
		e.uint(codeComplexType)
		e.uint(w.typ(t.Elem()))
	case *ir.TupleType:
		e.uint(codeTupleType)
		w.typeList(e, t.Types())
	case *ir.VectorType:
		if t.Scalable() {
			e.uint(codeScalableVectorType)
			e.count(t.Rank())
			for _, scalable := range t.ScalableDims() {
				e.bool(scalable)
			}
		} else {
			e.uint(codeVectorType)
		}
		w.shapeAndElem(e, t)
	case *ir.TensorType:
		if t.Ranked() {
			w.codeWithAttr(e, codeTensorType, codeTensorTypeWithEncoding, t.Encoding())
		} else {
			e.uint(codeUnrankedTensorType)
		}
		w.shapeAndElem(e, t)
	case *ir.MemRefType:
		if t.Ranked() {
			w.codeWithAttr(e, codeMemRefType, codeMemRefTypeWithSpace, t.MemorySpace())
			w.shapeAndElem(e, t)
			e.uint(w.attr(explicitLayout(t)))
		} else {
			w.codeWithAttr(e, codeUnrankedMemRefType, codeUnrankedMemRefTypeWithSpace, t.MemorySpace())
			w.shapeAndElem(e, t)
		}
	default:
		return false
	}
	return true
}

// codeWithAttr appends the code for a type without a, or the other code and a.
func (w *writer) codeWithAttr(e *encoder, without, with uint64, a ir.Attribute) {
	if a == nil {
		e.uint(without)
	} else {
		e.uint(with)
		e.uint(w.attr(a))
	}
}

func (w *writer) shapeAndElem(e *encoder, t ir.ShapedType) {
	if t.Ranked() {
		e.shape(t.Shape())
	}
	e.uint(w.typ(t.Elem()))
}

// explicitLayout returns the layout of t, with the identity as a map.
func explicitLayout(t *ir.MemRefType) ir.Attribute {
	if layout := t.Layout(); layout != nil {
		return layout
	}
	dims := make([]*ir.AffineExpr, t.Rank())
	for i := range dims {
		dims[i] = t.Context().AffineDim(i)
	}
	return t.Context().AffineMap(len(dims), 0, dims...)
}
