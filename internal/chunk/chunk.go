// Package chunk makes many small slices with few allocations.
package chunk

import "slices"

// Cut takes n zero elements from a chunk, which it renews as need be. Appending to them leaves the chunk alone.
func Cut[T any](chunk *[]T, n int) []T {
	const chunkLen = 256
	if n > len(*chunk) {
		if n > chunkLen/4 {
			return make([]T, n)
		}
		// Growing keeps what the allocator rounds up.
		*chunk = slices.Grow([]T(nil), chunkLen)
		*chunk = (*chunk)[:cap(*chunk)]
	}
	taken := (*chunk)[:n:n]
	*chunk = (*chunk)[n:]
	return taken
}

// New returns a zero element of a chunk.
func New[T any](chunk *[]T) *T { return &Cut(chunk, 1)[0] }
