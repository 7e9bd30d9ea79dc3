package bitcode

import (
	"slices"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// typeID is a place in the type table. Typed pointers that are one lir.Type have different IDs, and values carry
// theirs so that old records can ask for the pointee. The top bits count calls of wrapType.
type typeID uint32

const (
	wrapped typeID = 1 << 28
	noType         = ^typeID(0) // of a value that holds no pointer
)

// wrapType returns an ID for a pointer to t, or a vector of it, which the table need not have.
func wrapType(t typeID) typeID {
	if t >= noType-wrapped {
		return noType
	}
	return t + wrapped
}

type typeEntry struct {
	typ   *lir.Type
	parts []typeID // a typed pointer's pointee, an element, the fields, or a result and the parameters
	depth int
}

// typeAt returns an entry of the type table.
func (d *decoder) typeAt(id uint64) *lir.Type {
	if id >= uint64(len(d.types)) || d.types[id].typ == nil {
		d.failf("there is no type %d", id)
	}
	return d.types[id].typ
}

func (d *decoder) typeOf(t typeID) *lir.Type { return d.typeAt(uint64(t)) }

func (d *decoder) popType() typeID {
	id := d.pop()
	d.typeAt(id)
	return typeID(id)
}

// part returns part i of t; all the elements of an array or vector are part 0.
func (r *reader) part(t typeID, i uint64) typeID {
	switch {
	case t == noType:
	case t >= wrapped:
		return t - wrapped
	case i < uint64(len(r.types[t].parts)):
		return r.types[t].parts[i]
	}
	return noType
}

// pointee returns what a typed pointer points to.
func (d *decoder) pointee(t typeID) typeID {
	pointee := d.part(t, 0)
	if pointee >= wrapped || t < wrapped && d.typeOf(t).Kind() != lir.PointerKind {
		d.failf("the record needs a pointer with an element type")
	}
	return pointee
}

func (d *decoder) signatureOf(t typeID) *lir.Type {
	signature := d.typeOf(t)
	if signature.Kind() != lir.FuncKind {
		d.failf("%s is not a function type", typeString(signature))
	}
	return signature
}

func (m *moduleReader) typeBlock() {
	if m.types != nil {
		m.failf("the module has two type tables")
	}
	// A type may use a later identified struct, so those are made first.
	start, name := m.in.Fork(), ""
	for m.enter(); m.nextRecord(); {
		switch m.in.Code {
		case typeCount:
		case typeName:
			name = textOf(m.rest)
		case typeIdentifiedStruct, typeOpaque:
			m.types, name = append(m.types, typeEntry{typ: m.ctx.NewStruct(name)}), ""
		case typeTarget:
			name = ""
			fallthrough
		default:
			m.types = append(m.types, typeEntry{})
		}
	}
	m.below(uint64(len(m.types)), int(wrapped), "room for type")
	d := decoder{reader: m.reader, in: start}
	d.enter()
	for id := 0; d.nextRecord(); {
		if d.in.Code == typeName {
			name = textOf(d.rest)
		} else if d.in.Code != typeCount {
			m.types[id].typ = d.typeRecord(&m.types[id], name)
			id++
		}
	}
}

// popParts takes the n types that entry is made of.
func (d *decoder) popParts(entry *typeEntry, n int, allowed func(*lir.Type) bool) []*lir.Type {
	ids := d.popList(uint64(n))
	parts := make([]*lir.Type, n)
	entry.parts = slices.Grow(entry.parts, n)
	for i, id := range ids {
		if parts[i] = d.typeAt(id); !allowed(parts[i]) {
			d.failf("%s cannot be this part of a type", typeString(parts[i]))
		}
		entry.parts, entry.depth = append(entry.parts, typeID(id)), max(entry.depth, d.types[id].depth+1)
	}
	d.within(ir.LimitNesting, uint64(entry.depth))
	return parts
}

func isFirstClass(t *lir.Type) bool { return t.Kind() != lir.VoidKind && t.Kind() != lir.FuncKind }

func isResult(t *lir.Type) bool {
	return t.Kind() != lir.FuncKind && t.Kind() != lir.LabelKind && t.Kind() != lir.MetadataKind
}

func isField(t *lir.Type) bool { return isFirstClass(t) && isResult(t) && t.Kind() != lir.TokenKind }

func isLane(t *lir.Type) bool {
	return t.Kind() >= lir.FloatKind && t.Kind() <= lir.PointerKind || t.Kind() == lir.TargetKind
}

func (d *decoder) typeRecord(entry *typeEntry, name string) *lir.Type {
	switch c := d.ctx; d.in.Code {
	case typeInt:
		width := d.pop()
		if width == 0 || width > maxIntWidth {
			d.failf("an integer type has %d bits", width)
		}
		return c.IntType(int(width))
	case typeTypedPointer:
		d.hasTypedPointers, entry.parts = true, []typeID{typeID(d.below(d.pop(), len(d.types), "type"))}
		return c.PointerType(d.addrSpaceOf(d.popOr(0)))
	case typePointer:
		return c.PointerType(d.addrSpaceOf(d.pop()))
	case typeArray:
		n := d.pop()
		return c.ArrayType(d.popParts(entry, 1, isField)[0], n)
	case typeVector:
		n := d.pop()
		if n == 0 || n >= 1<<32 {
			d.failf("a vector type has %d elements", n)
		}
		return c.VectorType(d.popParts(entry, 1, isLane)[0], n, d.popOr(0) != 0)
	case typeFunc, typeOldFunc:
		variadic := d.pop() != 0
		if d.in.Code == typeOldFunc {
			d.pop() // attributes, which were never used
		}
		result := d.popParts(entry, 1, isResult)[0]
		return c.FuncType(result, d.popParts(entry, len(d.rest), isFirstClass), variadic)
	case typeLiteralStruct:
		packed := d.pop() != 0
		return c.StructType(d.popParts(entry, len(d.rest), isField), packed)
	case typeIdentifiedStruct:
		packed := d.pop() != 0
		if err := entry.typ.SetBody(d.popParts(entry, len(d.rest), isField), packed); err != nil {
			d.failf("%v", err)
		}
		return entry.typ
	case typeOpaque:
		return entry.typ
	case typeTarget:
		n := d.below(d.pop(), len(d.in.Operands), "room for type parameter")
		types := d.popParts(entry, int(n), func(*lir.Type) bool { return true })
		ints := make([]uint32, len(d.rest))
		for i, v := range d.rest {
			if ints[i] = uint32(v); v >= 1<<32 {
				d.failf("the parameter %d of a target type is too large", v)
			}
		}
		return c.TargetType(name, types, ints)
	}
	return d.simpleType()
}

func (d *decoder) simpleType() *lir.Type {
	switch c := d.ctx; d.in.Code {
	case typeVoid:
		return c.VoidType()
	case typeLabel:
		return c.LabelType()
	case typeMetadata:
		return c.MetadataType()
	case typeToken:
		return c.TokenType()
	case typeAMX:
		return c.AMXType()
	case typeMMX:
		return c.VectorType(c.IntType(64), 1, false)
	case 0: // the table has this for the formats that LLVM lacks
		d.failf("there is no kind of type 0")
	}
	return d.ctx.FloatType(num.Format(d.placeOf(floatTypeCodes[:], d.in.Code, "kind of type")))
}
