package asm

import (
	"unsafe"

	"github.com/goir-dev/goir/ir"
)

// A nameTable maps values to their names. It is emptied for each function, which takes no time: a slot counts only if it
// is of the current era.
type nameTable struct {
	slots []nameSlot
	count int
	era   uint32
	// unusual holds the names that are more than a number.
	unusual []valueName
}

type nameSlot struct {
	value *ir.Value
	code  int32 // the name's number, or the complement of its place in unusual
	era   uint32
}

func (t *nameTable) reset() {
	// One huge function must not spread the values of all later ones over its table.
	const keptSlots = 1 << 13
	if t.era++; t.era == 0 || len(t.slots) > keptSlots && len(t.slots) > 64*t.count {
		t.slots = nil
	}
	t.count, t.unusual = 0, t.unusual[:0]
}

// find returns the slot that holds v, or the free one where it belongs. There must be slots.
func (t *nameTable) find(v *ir.Value) *nameSlot {
	for i, mask := uint64(uintptr(unsafe.Pointer(v)))*0x9E3779B97F4A7C15>>32, uint64(len(t.slots)-1); ; i++ {
		if s := &t.slots[i&mask]; s.value == v || s.era != t.era {
			return s
		}
	}
}

// code returns the code of v's name, if it has one.
func (t *nameTable) code(v *ir.Value) (int32, bool) {
	if t.count == 0 {
		return 0, false
	}
	s := t.find(v)
	return s.code, s.era == t.era
}

func (t *nameTable) name(code int32) valueName {
	if code < 0 {
		return t.unusual[^code]
	}
	return valueName{number: code, member: -1}
}

func (t *nameTable) set(v *ir.Value, name valueName) {
	if name.text == "" && name.member < 0 {
		t.setCode(v, name.number)
		return
	}
	t.setCode(v, ^int32(len(t.unusual)))
	t.unusual = append(t.unusual, name)
}

func (t *nameTable) setCode(v *ir.Value, code int32) {
	if 2*t.count >= len(t.slots) {
		t.grow()
	}
	s := t.find(v)
	if s.era != t.era {
		t.count++
	}
	*s = nameSlot{v, code, t.era}
}

func (t *nameTable) grow() {
	const fewestSlots = 64
	old := t.slots
	// New slots are of era 0.
	t.slots, t.era = make([]nameSlot, max(2*len(old), fewestSlots)), max(t.era, 1)
	for _, s := range old {
		if s.era == t.era {
			*t.find(s.value) = s
		}
	}
}
