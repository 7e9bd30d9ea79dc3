package lir

import (
	"hash/maphash"
	"math/bits"
	"sync"
)

// hash is a running hash of the parts of a uniqued thing.
type hash uint64

func (h hash) word(v uint64) hash {
	hi, lo := bits.Mul64(uint64(h)^v^0x2D358DCCAA6C78A5, 0x9E3779B97F4A7C15)
	return hash(hi ^ lo)
}

func (h hash) text(c *Context, s string) hash {
	if s == "" {
		return h
	}
	return h.word(maphash.String(c.seed, s))
}

const shardBits = 4

// internTable is a hash set, split so that goroutines seldom meet at a lock.
type internTable[T any] struct {
	shards [1 << shardBits]internShard[T]
}

type internShard[T any] struct {
	mu sync.Mutex
	// Open addressing, in two arrays whose length is a power of two. A search for what is new reads only the smaller.
	tags   []uint32 // of the hashes; zero in a free slot
	values []*T
	used   int
	slab   slab[T]
}

func (t *internTable[T]) shard(h hash) *internShard[T] { return &t.shards[h>>(64-shardBits)] }

func (t *internTable[T]) intern(h hash, equal func(*T) bool, create func(*slab[T]) *T) *T {
	return t.shard(h).intern(h, equal, create)
}

// intern returns the entry that equal accepts. If there is none, it adds what
// create returns, which may come from the slab that it is given.
func (s *internShard[T]) intern(h hash, equal func(*T) bool, create func(*slab[T]) *T) *T {
	s.mu.Lock()
	defer s.mu.Unlock()
	if 4*s.used >= 3*len(s.tags) {
		s.grow()
	}
	tag, mask := max(uint32(h), 1), uint32(len(s.tags)-1)
	for i := tag & mask; ; i = (i + 1) & mask {
		if s.tags[i] == 0 {
			s.tags[i], s.values[i] = tag, create(&s.slab)
			s.used++
			return s.values[i]
		}
		if s.tags[i] == tag && equal(s.values[i]) {
			return s.values[i]
		}
	}
}

func (s *internShard[T]) grow() {
	tags, values, size := s.tags, s.values, 2*len(s.tags)
	if size < 1024 {
		size = max(8, 2*size)
	}
	s.tags, s.values = make([]uint32, size), make([]*T, size)
	mask := uint32(size - 1)
	for from, tag := range tags {
		if tag != 0 {
			i := tag & mask
			for s.tags[i] != 0 {
				i = (i + 1) & mask
			}
			s.tags[i], s.values[i] = tag, values[from]
		}
	}
}
