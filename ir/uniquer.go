package ir

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
)

const (
	shardBits    = 3
	nodePageSize = 512
)

// A uniquer is a hash set that is read without locks: a slot is written once, and a full table is replaced whole.
//
// A slot holds a hash above an ID. That is half the size of a hash and a pointer, and a large table is slow for the cache
// misses that it causes. Probing and growing touch no node in vain.
type uniquer struct {
	seed   maphash.Seed
	salt   uint64                      // the seed of a partsHash
	pages  atomic.Pointer[[]*nodePage] // the nodes in the tables, by ID
	shards [1 << shardBits]shard
	lastID atomic.Uint32
	paging sync.Mutex // held to add pages
	_      [52]byte   // keeps their writers off the cache line of what follows
}

type nodePage [nodePageSize]*node

type shard struct {
	table atomic.Pointer[[]uint64]
	_     [56]byte // keeps writers off the readers' cache line
	mutex sync.Mutex
	count int
	_     [48]byte
}

func (u *uniquer) init() {
	u.seed = maphash.MakeSeed()
	u.salt = maphash.String(u.seed, "salt")
	u.pages.Store(new([]*nodePage))
	for i := range u.shards {
		table := make([]uint64, 64)
		u.shards[i].table.Store(&table)
	}
}

func (u *uniquer) shard(hash uint32) *shard { return &u.shards[hash>>(32-shardBits)] }

// find returns the node with a hash that same accepts, or nil.
func (u *uniquer) find(hash uint32, same func(*node) bool) *node {
	table := *u.shard(hash).table.Load()
	for i, mask := hash, uint32(len(table)-1); ; i++ {
		slot := atomic.LoadUint64(&table[i&mask])
		if slot == 0 {
			return nil
		}
		if id := uint32(slot); uint32(slot>>32) == hash {
			if n := (*u.pages.Load())[id/nodePageSize][id%nodePageSize]; same(n) {
				return n
			}
		}
	}
}

// insert adds n and returns it, unless another goroutine has added one that same accepts.
func (u *uniquer) insert(hash uint32, same func(*node) bool, n *node) *node {
	page := u.page(int(n.id / nodePageSize))
	s := u.shard(hash)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if winner := u.find(hash, same); winner != nil {
		return winner
	}
	page[n.id%nodePageSize] = n
	table := *s.table.Load()
	if s.count++; 4*s.count > 3*len(table) {
		grown := make([]uint64, 2*len(table))
		for _, slot := range table {
			if slot != 0 {
				*freeSlot(grown, uint32(slot>>32)) = slot
			}
		}
		s.table.Store(&grown)
		table = grown
	}
	atomic.StoreUint64(freeSlot(table, hash), uint64(hash)<<32|uint64(n.id))
	return n
}

func freeSlot(table []uint64, hash uint32) *uint64 {
	i, mask := hash, uint32(len(table)-1)
	for table[i&mask] != 0 {
		i++
	}
	return &table[i&mask]
}

func (u *uniquer) page(index int) *nodePage {
	if pages := *u.pages.Load(); index < len(pages) {
		return pages[index]
	}
	u.paging.Lock()
	defer u.paging.Unlock()
	pages := *u.pages.Load()
	for len(pages) <= index {
		pages = append(pages, new(nodePage))
	}
	u.pages.Store(&pages)
	return pages[index]
}
