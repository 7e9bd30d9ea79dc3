package lir

import (
	"hash/maphash"
	"math/bits"
	"sync/atomic"
)

// symbolTable finds globals by name. It is read without a lock: a slot is written once, and a full table is replaced
// whole. Writers hold the module's lock.
type symbolTable struct {
	seed  maphash.Seed
	slots atomic.Pointer[symbolSlots]
	count int
}

// symbolSlots has open addressing, and a length that is a power of two.
type symbolSlots []symbolSlot

type symbolSlot struct {
	global atomic.Pointer[Global]
	hash   uint64 // written before global
}

// find returns the slot of a name with its global, or the free one where it belongs and nil.
func (s symbolSlots) find(name string, hash uint64) (*symbolSlot, *Global) {
	for i := hash; ; i++ {
		slot := &s[i&uint64(len(s)-1)]
		if g := slot.global.Load(); g == nil || slot.hash == hash && g.name == name {
			return slot, g
		}
	}
}

func (t *symbolTable) lookup(name string) *Global {
	slots := t.slots.Load()
	if slots == nil {
		return nil
	}
	_, g := slots.find(name, maphash.String(t.seed, name))
	return g
}

// add enters g, and reports false if its name is taken.
func (t *symbolTable) add(g *Global) bool {
	t.reserve(1)
	hash := maphash.String(t.seed, g.name)
	slot, taken := t.slots.Load().find(g.name, hash)
	if taken != nil {
		return false
	}
	slot.hash = hash
	slot.global.Store(g)
	t.count++
	return true
}

// reserve makes room for n more names.
func (t *symbolTable) reserve(n int) {
	if slots := t.slots.Load(); slots == nil || 4*(t.count+n) > 3*len(*slots) {
		t.rebuild(t.count+n, nil)
	}
}

// rebuild replaces the slots by enough for n names, and leaves out the globals that are removed.
func (t *symbolTable) rebuild(n int, removed map[*Global]bool) {
	const minSlots = 16
	var old symbolSlots
	if slots := t.slots.Load(); slots != nil {
		old = *slots
	}
	fresh := make(symbolSlots, max(minSlots, 1<<bits.Len(uint(n+n/3))))
	t.count = 0
	for i := range old {
		if g := old[i].global.Load(); g != nil && !removed[g] {
			slot, _ := fresh.find(g.name, old[i].hash)
			slot.hash = old[i].hash
			slot.global.Store(g)
			t.count++
		}
	}
	t.slots.Store(&fresh)
}
