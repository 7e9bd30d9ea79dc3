package ir

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
	"unsafe"
)

const (
	shardBits = 3
	// maxUsers is the most elements that are listed under one of their parts.
	maxUsers = 8
)

// A uniquer is a set of elements that is read without locks.
//
// A large hash table is slow for its cache misses, above all when several goroutines add to it. So an element with parts is listed
// under the first of them, its owner, which its maker has just had in hand. Only if that list is full does it go in the table. There
// a slot is written once, and a full table is replaced whole.
type uniquer struct {
	seed   maphash.Seed
	salt   partsHash // the start of each
	_      [48]byte  // keeps writers off the readers' cache line
	shards [1 << shardBits]shard
	lastID atomic.Uint32
	_      [60]byte
}

type shard struct {
	table atomic.Pointer[[]tableSlot]
	_     [56]byte
	mutex sync.Mutex
	count int
	_     [48]byte
}

// A tableSlot has the hash of its node, so that probing and growing touch no node in vain.
type tableSlot struct {
	node atomic.Pointer[node]
	hash uint32
}

// A listing says where an element is to be found.
type listing struct {
	owner *node // may be nil
	hash  uint32
}

// listedUnder returns the listing of an element with a hash and some parts, any of which may be nil.
func listedUnder(parts []Attribute, hash partsHash) listing {
	if len(parts) == 0 || parts[0] == nil {
		return listing{nil, uint32(hash)}
	}
	return listing{parts[0].base(), uint32(hash)}
}

func (u *uniquer) init() {
	u.seed = maphash.MakeSeed()
	u.salt = partsHash(maphash.String(u.seed, "salt"))
	for i := range u.shards {
		table := make([]tableSlot, 32)
		u.shards[i].table.Store(&table)
	}
}

func (u *uniquer) shard(hash uint32) *shard { return &u.shards[hash>>(32-shardBits)] }

// find returns the node that same accepts, or nil.
func (u *uniquer) find(at listing, same func(*node) bool) *node {
	if at.owner != nil && at.owner.listed {
		users := at.owner.users.Load()
		if n := users.findSibling(at.hash, same); n != nil || users.hasRoom() {
			return n
		}
	}
	n, _ := probe(*u.shard(at.hash).table.Load(), at.hash, same)
	return n
}

// findSibling searches the list that starts at n, which may be nil.
func (n *node) findSibling(hash uint32, same func(*node) bool) *node {
	for n != nil && (n.tag != uint8(hash) || !same(n)) {
		n = n.sibling()
	}
	return n
}

// sibling returns the next node in a list of users, or nil.
func (n *node) sibling() *node { return (*node)(n.link) }

// hasRoom reports whether the list that starts at n, which may be nil, can take another node.
func (n *node) hasRoom() bool { return n == nil || n.rank+1 < maxUsers }

// probe returns the node with a hash that same accepts, or else the slot where that belongs.
func probe(table []tableSlot, hash uint32, same func(*node) bool) (*node, *tableSlot) {
	for i, mask := hash, uint32(len(table)-1); ; i++ {
		slot := &table[i&mask]
		if n := slot.node.Load(); n == nil || slot.hash == hash && same(n) {
			return n, slot
		}
	}
}

// insert adds n and returns it, unless another goroutine has added one that same accepts.
func (u *uniquer) insert(at listing, same func(*node) bool, n *node) *node {
	n.listed, n.tag = true, uint8(at.hash)
	for at.owner != nil && at.owner.listed {
		users := at.owner.users.Load()
		if winner := users.findSibling(at.hash, same); winner != nil {
			return winner
		}
		if n.link = nil; !users.hasRoom() {
			break
		}
		if users != nil {
			n.link, n.rank = unsafe.Pointer(users), users.rank+1
		}
		if at.owner.users.CompareAndSwap(users, n) {
			return n
		}
	}
	return u.shard(at.hash).insert(at.hash, same, n)
}

func (s *shard) insert(hash uint32, same func(*node) bool, n *node) *node {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	table := *s.table.Load()
	winner, slot := probe(table, hash, same)
	if winner != nil {
		return winner
	}
	slot.hash = hash
	slot.node.Store(n)
	if s.count++; 4*s.count > 3*len(table) {
		s.table.Store(grownTable(table))
	}
	return n
}

// grownTable returns a larger copy of a table that nobody writes to.
func grownTable(table []tableSlot) *[]tableSlot {
	// A plainSlot is a tableSlot before it is shared, when it needs no atomic stores.
	type plainSlot struct {
		node *node
		hash uint32
	}
	slots := make([]plainSlot, 2*len(table))
	for j := range table {
		if n := table[j].node.Load(); n != nil {
			i, mask := table[j].hash, uint32(len(slots)-1)
			for slots[i&mask].node != nil {
				i++
			}
			slots[i&mask] = plainSlot{n, table[j].hash}
		}
	}
	return (*[]tableSlot)(unsafe.Pointer(&slots))
}
