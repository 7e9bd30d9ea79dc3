package lir

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/num"
)

// maxExpansion bounds the elements that folding will spell out for a constant,
// such as a zeroinitializer, whose size is only a number in its type.
const maxExpansion = 1 << 24

// DataSize returns the size in bytes of t as an element of a ConstData, or zero
// if t cannot be one: that takes an integer or float of 8, 16, 32 or 64 bits.
func DataSize(t *Type) int {
	if t.kind == IntKind || t.kind == FloatKind {
		if w := t.Width(); w == 8 || w == 16 || w == 32 || w == 64 {
			return w / 8
		}
	}
	return 0
}

// Data returns the array or fixed vector of type t whose elements are the given
// little-endian bytes, which it keeps. DataSize(t.Elem()) must not be zero.
func (c *Context) Data(t *Type, data string) *Constant {
	if strings.TrimLeft(data, "\x00") == "" {
		return c.Zero(t)
	}
	return c.internConstant(&Constant{typ: t, kind: ConstData, data: data})
}

// Bytes returns an array of i8. It adds no terminator.
func (c *Context) Bytes(data string) *Constant {
	return c.Data(c.ArrayType(c.IntType(8), uint64(len(data))), data)
}

// Aggregate returns the struct, array or fixed vector of type t with the given
// elements.
func (c *Context) Aggregate(t *Type, elems []*Constant) *Constant {
	zeros, undefs, poisons, scalars := 0, 0, 0, 0
	for _, e := range elems {
		switch e.kind {
		case ConstUndef:
			undefs++
		case ConstPoison:
			poisons++
		case ConstInt, ConstFloat:
			scalars++
		}
		if e.IsZero() {
			zeros++
		}
	}
	switch len(elems) {
	case zeros:
		return c.Zero(t)
	case undefs:
		return c.Undef(t)
	case poisons:
		return c.Poison(t)
	case scalars:
		if size := DataSize(elems[0].typ); size != 0 && t.kind != StructKind {
			data := make([]byte, 0, size*len(elems)+8)
			for _, e := range elems {
				data = binary.LittleEndian.AppendUint64(data, e.bits)[:len(data)+size]
			}
			return c.Data(t, string(data))
		}
	}
	return c.internConstant(&Constant{typ: t, kind: ConstAggregate, operands: elems})
}

// Splat returns the array or vector of type t whose every element is elem. If t
// is the type of elem, it returns elem. Unless elem is zero, undef or poison, or
// t is scalable, the result takes memory in proportion to t.Len().
func (c *Context) Splat(t *Type, elem *Constant) *Constant {
	switch {
	case t == elem.typ:
		return elem
	case elem.IsZero() || t.n == 0:
		return c.Zero(t)
	case elem.isUndefined():
		return c.internConstant(&Constant{typ: t, kind: elem.kind})
	case t.IsScalable():
		return c.internConstant(&Constant{typ: t, kind: ConstSplat, operands: []*Constant{elem}})
	case elem.kind <= ConstFloat && DataSize(elem.typ) != 0:
		return c.Data(t, strings.Repeat(string(elem.Int().AppendBytes(nil)), int(t.n)))
	}
	return c.Aggregate(t, slices.Repeat([]*Constant{elem}, int(t.n)))
}

// DataAt returns the bits of element i of a ConstData.
func (k *Constant) DataAt(i int) uint64 {
	switch k.typ.elem.Width() {
	case 8:
		return uint64(k.data[i])
	case 16:
		return uint64(binary.LittleEndian.Uint16([]byte(k.data[2*i:][:2])))
	case 32:
		return uint64(binary.LittleEndian.Uint32([]byte(k.data[4*i:][:4])))
	}
	return binary.LittleEndian.Uint64([]byte(k.data[8*i:][:8]))
}

// Element returns field or element i of k. It returns nil if there is none, or
// if k is an expression.
func (c *Context) Element(k *Constant, i uint64) *Constant {
	t := k.typ.At(i)
	if t == nil || i >= k.typ.Len() {
		return nil
	}
	switch k.kind {
	case ConstZero:
		return c.Zero(t)
	case ConstUndef, ConstPoison:
		return c.internConstant(&Constant{typ: t, kind: k.kind})
	case ConstAggregate:
		return k.operands[i]
	case ConstData:
		return c.scalar(t, num.FromUint64(t.Width(), k.DataAt(int(i))))
	case ConstSplat:
		return k.operands[0]
	}
	return nil
}

// SplatValue returns the value of every element of the vector k, or nil if they
// differ or are undefined.
func (c *Context) SplatValue(k *Constant) *Constant {
	if k.typ.kind != VectorKind || k.isUndefined() {
		return nil
	}
	switch k.kind {
	case ConstAggregate:
		if slices.ContainsFunc(k.operands, func(e *Constant) bool { return e != k.operands[0] }) {
			return nil
		}
	case ConstData:
		if size := DataSize(k.typ.elem); k.data[size:] != k.data[:len(k.data)-size] {
			return nil
		}
	}
	return c.Element(k, 0)
}

// build returns the aggregate of type t whose elements element gives, or nil if
// one of them is nil or there are too many.
func (c *Context) build(t *Type, element func(i uint64) *Constant) *Constant {
	if t.IsScalable() || t.Len() > maxExpansion {
		return nil
	}
	elems := make([]*Constant, t.Len())
	for i := range elems {
		if elems[i] = element(uint64(i)); elems[i] == nil {
			return nil
		}
	}
	return c.Aggregate(t, elems)
}

// insertion is the result of a constant insertvalue that has not been worked
// out yet. Building each step of a chain would take quadratic time, and nothing
// but the next step looks at most of them.
type insertion struct {
	ctx      *Context
	typ      *Type
	previous *insertion // nil once result is known
	element  *Constant
	path     []int32
	result   *Constant
}

func (in *insertion) Type() *Type { return in.typ }

// AsConstant returns v as a constant, if it is one. Use it rather than a type
// assertion on what a Builder returns: a folded insertvalue becomes a *Constant
// only here, or when an instruction uses it.
func AsConstant(v Value) (*Constant, bool) {
	switch v := v.(type) {
	case *Constant:
		return v, true
	case *insertion:
		return v.force(), true
	}
	return nil, false
}

// draft is an aggregate that is being edited: a constant, or once opened, its parts.
type draft struct {
	constant *Constant
	parts    []draft
}

func (in *insertion) force() *Constant {
	if in.result != nil {
		return in.result
	}
	chain := make([]*insertion, 0, 32)
	first := in
	for ; first.result == nil; first = first.previous {
		chain = append(chain, first)
	}
	root := draft{constant: first.result}
	for _, step := range slices.Backward(chain) {
		d := &root
		for _, i := range step.path {
			d.open(in.ctx)
			d = &d.parts[i]
		}
		*d = draft{constant: step.element}
	}
	in.result, in.previous = root.close(in.ctx), nil
	return in.result
}

func (d *draft) open(c *Context) {
	if d.parts != nil {
		return
	}
	d.parts = make([]draft, d.constant.typ.Len())
	isUniform := d.constant.typ.kind != StructKind && len(d.constant.operands) == 0 && d.constant.kind != ConstData
	for i := range d.parts {
		if isUniform && i > 0 {
			d.parts[i] = d.parts[0]
		} else {
			d.parts[i].constant = c.Element(d.constant, uint64(i))
		}
	}
}

func (d *draft) close(c *Context) *Constant {
	if d.parts == nil {
		return d.constant
	}
	return c.build(d.constant.typ, func(i uint64) *Constant { return d.parts[i].close(c) })
}

// foldInsertValue returns nil unless both operands are constants.
func (b *Builder) foldInsertValue(aggregate, element Value, path []int32) Value {
	previous, pending := aggregate.(*insertion)
	base, constant := aggregate.(*Constant)
	if !pending && !constant {
		return nil
	}
	k, ok := AsConstant(element)
	if !ok {
		return nil
	}
	t := aggregate.Type()
	for _, i := range path {
		if t.Len() > maxExpansion || uint64(i) >= t.Len() {
			return nil
		}
		t = t.At(uint64(i))
	}
	if constant {
		previous = b.insertions.new()
		previous.result = base
	}
	in := b.insertions.new()
	in.ctx, in.typ, in.previous, in.element, in.path = b.ctx, aggregate.Type(), previous, k, path
	return in
}
