// Package lir is a small model of LLVM 22 IR, which the text and bitcode
// encodings share.
//
// A [Context] owns the types, constants, attribute sets and metadata. They are
// uniqued, so equal ones are the same pointer, and may be made from any
// goroutine. A [Module] holds globals and functions. A [Builder] fills function
// bodies, and folds constants as LLVM's IRBuilder does with its TargetFolder.
// Where an address sits in the lane of a vector, the folded form may differ from
// LLVM's; the value is the same.
//
// Values have no use lists, so function bodies share no mutable state: each
// goroutine takes its own Builder, and [Module.Finish] then puts what the
// builders declared in an order that does not depend on timing.
//
// The package checks nothing that LLVM's verifier checks. Operands must have
// the types that the language reference asks for.
//
// Numbers are [ir.Int] and [ir.Float].
//
// # Deferred bodies
//
// To import a large module in little memory, a reader can leave function bodies unread: give its option DeferBodies the
// function llvmir.SuitsDeferredBodies. The import then reads each body through [Module.NewBodyReader]. If the reader or the
// import returns [ErrDeferred], start again without the option.
package lir

import (
	"hash/maphash"
	"math"
	"sync"
	"sync/atomic"

	"github.com/goir-dev/goir/internal/num"
)

const recentScalarBits = 10

// Context owns everything that is uniqued. It is safe for concurrent use.
type Context struct {
	seed       maphash.Seed
	types      internTable[Type]
	constants  internTable[Constant]
	attrSets   internTable[AttrSet]
	nodes      internTable[MDNode]
	localNodes func() *localNodeTables // see findHome

	numTypes, numConstants, numAttrSets, numNodes atomic.Uint32
	numStructs                                    atomic.Uint32 // identified ones
	numHomes                                      atomic.Uint32
	numTemporaries                                atomic.Int32 // not yet replaced
	nodesHaveTypes                                atomic.Bool  // see noteOperand

	simpleTypes [FloatKind]*Type
	floatTypes  [num.NumFormats]*Type
	intTypes    [65]atomic.Pointer[Type]
	ptrType     *Type
	// recentScalars spares most numbers of up to 64 bits the lock of their table.
	recentScalars [1 << recentScalarBits]atomic.Pointer[Constant]

	mu            sync.Mutex // guards what follows, and every unresolved node
	structs       map[string]*Type
	structRenames int
	users         map[*MDNode][]*MDNode // of the unresolved nodes
	customKinds   []customKind
	kindsByName   map[string]MDKind
	numRanked     int
}

type localNodeTables [math.MaxUint8 + 1]internShard[MDNode]

// NewContext returns an empty context.
func NewContext() *Context {
	c := &Context{
		seed:        maphash.MakeSeed(),
		structs:     map[string]*Type{},
		users:       map[*MDNode][]*MDNode{},
		kindsByName: map[string]MDKind{},
		localNodes:  sync.OnceValue(func() *localNodeTables { return new(localNodeTables) }),
	}
	for kind := range c.simpleTypes {
		c.simpleTypes[kind] = c.internType(Type{kind: TypeKind(kind)})
	}
	for f := range c.floatTypes {
		c.floatTypes[f] = c.internType(Type{kind: FloatKind, n: uint64(f)})
	}
	c.ptrType = c.internType(Type{kind: PointerKind})
	return c
}

// Counts bounds the IDs that a context has given out, so that a side table can
// be a slice. IDs are nearly dense, but their order depends on timing.
type Counts struct{ Types, Constants, AttrSets, Nodes int }

// Counts returns a bound on the IDs of each kind.
func (c *Context) Counts() Counts {
	return Counts{int(c.numTypes.Load()), int(c.numConstants.Load()), int(c.numAttrSets.Load()), int(c.numNodes.Load())}
}
