package lir

import (
	"slices"
	"unsafe"
)

// largestChunk is the size in bytes at which a slab's chunks stop growing: with its header, a size class of Go's allocator.
const largestChunk = 32<<10 - 8

// slab cuts values from chunks that grow with use, so that small inputs stay
// cheap and large ones make few allocations.
type slab[T any] struct {
	chunk []T
	next  int // what precedes it in chunk is taken
	size  int // that the last new chunk was asked for
	// reused is what the last rewind made free, and taken counts the values since that are not in chunk.
	reused []T
	taken  int
}

func (s *slab[T]) take(n int) []T {
	start, end := s.next, s.next+n
	if end > len(s.chunk) {
		return s.takeFresh(n)
	}
	s.next = end
	return s.chunk[start:end:end]
}

func (s *slab[T]) new() *T {
	if i := s.next; uint(i) < uint(len(s.chunk)) {
		s.next++
		return &s.chunk[i]
	}
	return &s.takeFresh(1)[0]
}

// takeFresh is take from a new allocation. The first has no room to spare, as many slabs are used once.
func (s *slab[T]) takeFresh(n int) []T {
	if s.size = min(2*s.size+1, largestChunk/int(unsafe.Sizeof(s.chunk[0]))); n > s.size/2 {
		s.taken += n
		return make([]T, n)
	}
	chunk := slices.Grow([]T(nil), s.size)
	s.use(chunk[:cap(chunk)]) // with what the allocator rounded up
	return s.take(n)
}

func (s *slab[T]) use(chunk []T) { s.chunk, s.next, s.taken = chunk, 0, s.taken+s.next }

// reserve makes room for n values in one chunk.
func (s *slab[T]) reserve(n int) {
	if s.next+n > len(s.chunk) {
		s.use(make([]T, n))
	}
}

// putBack undoes the last take, which returned values.
func (s *slab[T]) putBack(values []T) {
	if n := len(values); n > 0 && s.next > 0 && &values[n-1] == &s.chunk[s.next-1] {
		clear(values)
		s.next -= n
	}
}

// rewind lets s hand out again what it has since the last call. The part that is reused grows with need, up to a bound.
func (s *slab[T]) rewind() {
	const maxReused = 1 << 13
	if taken, size := s.taken+s.next, len(s.reused); taken > size && size < maxReused {
		s.reused = make([]T, min(2*taken, maxReused))
	} else {
		clear(s.reused[:min(taken, size)])
	}
	s.chunk, s.next, s.taken = s.reused, 0, 0
}
