package ir

import (
	"iter"
	"unsafe"
)

// A Value is an SSA value: a result of an operation or an argument of a block. Its address is its identity, so it must
// not be copied.
type Value struct {
	typ      Type
	firstUse *Operand
	op       *Operation // nil for an argument
}

// An argument is the allocation behind every Value whose op is nil, which keeps results small.
type argument struct {
	Value
	block     *Block
	locAttr   *LocationAttr
	locOffset uint32
	index     uint32
}

func (v *Value) argument() *argument { return (*argument)(unsafe.Pointer(v)) }

// Type returns the value's type.
func (v *Value) Type() Type { return v.typ }

// SetType changes the value's type.
func (v *Value) SetType(t Type) { v.typ = t }

// DefiningOp returns the operation that v is a result of, or nil for an argument.
func (v *Value) DefiningOp() *Operation { return v.op }

// Index returns v's place among its operation's results or its block's arguments.
func (v *Value) Index() int {
	if v.op == nil {
		return int(v.argument().index)
	}
	return indexIn(v.op.Results(), v)
}

// indexIn returns the place of an element of list, which saves storing it.
func indexIn[T any](list []T, element *T) int {
	return int((uintptr(unsafe.Pointer(element)) - uintptr(unsafe.Pointer(unsafe.SliceData(list)))) / unsafe.Sizeof(*element))
}

// Block returns the block where v is defined, or nil.
func (v *Value) Block() *Block {
	if v.op != nil {
		return v.op.block
	}
	return v.argument().block
}

// Loc returns the location of the definition.
func (v *Value) Loc() Location {
	if v.op != nil {
		return v.op.Loc()
	}
	return Location{v.argument().locAttr, v.argument().locOffset}
}

// SetLoc changes the location of an argument, or of a result's operation.
func (v *Value) SetLoc(loc Location) {
	if v.op != nil {
		v.op.SetLoc(loc)
	} else {
		v.argument().locAttr, v.argument().locOffset = loc.attr, loc.offset
	}
}

// HasUses reports whether any operand refers to v.
func (v *Value) HasUses() bool { return v.firstUse != nil }

// HasOneUse reports whether exactly one operand refers to v.
func (v *Value) HasOneUse() bool { return v.firstUse != nil && v.firstUse.next == nil }

// Uses yields the operands that refer to v, the latest first. The one yielded may be changed.
func (v *Value) Uses() iter.Seq[*Operand] {
	return func(yield func(*Operand) bool) {
		for use := v.firstUse; use != nil; {
			next := use.next
			if !yield(use) {
				return
			}
			use = next
		}
	}
}

// ReplaceAllUsesWith makes every use of v refer to other.
func (v *Value) ReplaceAllUsesWith(other *Value) {
	for v != other && v.firstUse != nil {
		v.firstUse.Set(other)
	}
}

// An Operand is one use of a value, and a link in that value's list of uses. It must not be copied.
type Operand struct {
	value *Value
	next  *Operand
	back  **Operand
	owner *Operation
}

// Value returns the value used.
func (o *Operand) Value() *Value { return o.value }

// Owner returns the operation that uses the value.
func (o *Operand) Owner() *Operation { return o.owner }

// Index returns the operand's place in its operation.
func (o *Operand) Index() int { return indexIn(o.owner.Operands(), o) }

// Set makes the operand refer to v, or to nothing if v is nil.
func (o *Operand) Set(v *Value) {
	if o.value != nil {
		if *o.back = o.next; o.next != nil {
			o.next.back = o.back
		}
		o.value, o.next, o.back = nil, nil, nil
	}
	if v != nil {
		o.link(v)
	}
}

func (o *Operand) link(v *Value) {
	o.value, o.next, o.back = v, v.firstUse, &v.firstUse
	if o.next != nil {
		o.next.back = &o.next
	}
	v.firstUse = o
}

// Operands is a run of an operation's operands.
type Operands []Operand

// At returns the value of operand i.
func (r Operands) At(i int) *Value { return r[i].value }

// First returns the value of the first operand, or nil if there is none.
func (r Operands) First() *Value {
	if len(r) == 0 {
		return nil
	}
	return r[0].value
}

// All yields each value with its place in the run.
func (r Operands) All() iter.Seq2[int, *Value] {
	return func(yield func(int, *Value) bool) {
		for i := range r {
			if !yield(i, r[i].value) {
				return
			}
		}
	}
}

// Values returns the values in a new slice.
func (r Operands) Values() []*Value { return collect(len(r), r.At) }

// Types returns the types in a new slice.
func (r Operands) Types() []Type { return collect(len(r), func(i int) Type { return r[i].value.typ }) }

// Results is a run of an operation's results.
type Results []Value

// At returns result i.
func (r Results) At(i int) *Value { return &r[i] }

// First returns the first result, or nil if there is none.
func (r Results) First() *Value {
	if len(r) == 0 {
		return nil
	}
	return &r[0]
}

// All yields each value with its place in the run.
func (r Results) All() iter.Seq2[int, *Value] {
	return func(yield func(int, *Value) bool) {
		for i := range r {
			if !yield(i, &r[i]) {
				return
			}
		}
	}
}

// Values returns the values in a new slice.
func (r Results) Values() []*Value { return collect(len(r), r.At) }

// Types returns the types in a new slice.
func (r Results) Types() []Type { return collect(len(r), func(i int) Type { return r[i].typ }) }

// TypesOf returns the types of values in a new slice.
func TypesOf(values []*Value) []Type {
	return collect(len(values), func(i int) Type { return values[i].typ })
}

func collect[T any](n int, at func(int) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = at(i)
	}
	return all
}
