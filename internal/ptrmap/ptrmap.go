// Package ptrmap is a hash table keyed by pointers. Numbering the values of a function is the inner loop of every
// writer, and this table does it without the general map's hashing and grouping.
package ptrmap

import (
	"math/bits"
	"unsafe"
)

const minSlots = 64

// Map maps non-nil pointers to heap objects to values. The zero Map is empty and ready to use.
type Map[K, V any] struct {
	slots []slot[K, V]
	count int
	shift uint8
}

type slot[K, V any] struct {
	key   *K
	value V
}

// find returns the slot that holds key, or the empty one where it belongs.
func (m *Map[K, V]) find(key *K) *slot[K, V] {
	// Keys escape to the heap by being stored, and the heap does not move, so an address is a stable hash.
	i := uint64(uintptr(unsafe.Pointer(key))) * 0x9E3779B97F4A7C15 >> (m.shift & 63)
	for mask := uint64(len(m.slots) - 1); ; i++ {
		if s := &m.slots[i&mask]; s.key == key || s.key == nil {
			return s
		}
	}
}

// Address returns the pointer in an interface value, to hash or compare it by without a call or a load. I must be an interface
// type, whose values point to the heap.
func Address[I any](value I) uintptr { return uintptr((*[2]unsafe.Pointer)(unsafe.Pointer(&value))[1]) }

// Get returns the value of key, and whether there is one.
func (m *Map[K, V]) Get(key *K) (value V, ok bool) {
	if m.count == 0 {
		return value, false
	}
	s := m.find(key)
	return s.value, s.key != nil
}

// Set gives key a value.
func (m *Map[K, V]) Set(key *K, value V) {
	if 2*m.count >= len(m.slots) {
		m.Reserve(max(2*m.count, 1))
	}
	s := m.find(key)
	if s.key == nil {
		s.key = key
		m.count++
	}
	s.value = value
}

// Len returns the number of keys.
func (m *Map[K, V]) Len() int { return m.count }

// Reserve makes room for n keys in all.
func (m *Map[K, V]) Reserve(n int) {
	if 2*n <= len(m.slots) {
		return
	}
	old := m.slots
	width := bits.Len(uint(max(2*n, minSlots) - 1))
	m.slots, m.shift = make([]slot[K, V], 1<<width), uint8(64-width)
	for _, s := range old {
		if s.key != nil {
			*m.find(s.key) = s
		}
	}
}

// Reset empties the map in time proportional to the number of keys that it held.
func (m *Map[K, V]) Reset() {
	switch {
	case m.count == 0:
	case len(m.slots) > 64*max(m.count, minSlots):
		*m = Map[K, V]{}
	default:
		clear(m.slots)
		m.count = 0
	}
}
