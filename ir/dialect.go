package ir

import (
	"hash/maphash"
	"math/bits"
	"strings"
	"sync"
	"sync/atomic"
)

// A Dialect defines a family of operations, types and attributes. It is static data that contexts share.
type Dialect struct {
	Name string
	// Depends lists the dialects that are registered along with this one.
	Depends []*Dialect
	// Ops defines the operations. An operation's place here is its [OpInfo.Index].
	Ops []OpDef
	// Attrs and Types define the attributes and types that are records.
	Attrs, Types []*RecordDef
	// AllowUnknownOps admits operations of this dialect that Ops does not define.
	AllowUnknownOps bool
	// Setup, if not nil, attaches hooks when a context loads the dialect. It must not ask the context for this dialect.
	Setup func(*DialectInfo)
}

// A DialectInfo is a dialect as one context has loaded it.
type DialectInfo struct {
	Extensions
	Def *Dialect

	// VerifyAttr, VerifyArgAttr and VerifyResultAttr, if not nil, check an attribute whose name has the dialect's prefix, on
	// any operation, or on an argument or result of any function.
	VerifyAttr       func(op *Operation, attr NamedAttr) error
	VerifyArgAttr    func(op *Operation, index int, attr NamedAttr) error
	VerifyResultAttr func(op *Operation, index int, attr NamedAttr) error
	// NewVerifier, if not nil, makes checks of the dialect's operations that remember what they have found.
	NewVerifier func() DialectVerifier

	ctx  *Context
	once sync.Once
	// An input uses few of a dialect's operations, so both tables are filled in on demand.
	ops    []atomic.Pointer[OpInfo]
	byName []atomic.Uint32 // a hash table of indices into ops, plus one; never more than half full
}

// A DialectVerifier checks operations of one dialect, on one goroutine and while the IR does not change. So it may keep what
// many operations would each have to work out.
type DialectVerifier interface {
	// Verify follows the operation's own hook of that name.
	Verify(op *Operation) error
	// VerifyRegions follows the operation's own hook of that name, if the operation has regions.
	VerifyRegions(op *Operation) error
}

func (d *DialectInfo) load() {
	d.ops = make([]atomic.Pointer[OpInfo], len(d.Def.Ops))
	d.byName = make([]atomic.Uint32, 2<<bits.Len(uint(len(d.ops))))
	if d.Def.Setup != nil {
		d.Def.Setup(d)
	}
}

// Context returns the context that loaded the dialect.
func (d *DialectInfo) Context() *Context { return d.ctx }

// Op returns the dialect's operation with a full name, or nil.
func (d *DialectInfo) Op(name string) *OpInfo {
	for i, mask := maphash.String(d.ctx.uniquer.seed, name), uint64(len(d.byName)-1); ; i++ {
		slot := &d.byName[i&mask]
		if slot.Load() == 0 {
			index := d.Def.indexOf(name)
			if index < 0 {
				return nil
			}
			slot.CompareAndSwap(0, uint32(index+1))
		}
		if index := int(slot.Load() - 1); d.Def.Ops[index].Name == name {
			return d.OpAt(index)
		}
	}
}

func (d *Dialect) indexOf(name string) int {
	for i := range d.Ops {
		if d.Ops[i].Name == name {
			return i
		}
	}
	return -1
}

// OpAt returns the operation that Def.Ops[index] defines.
func (d *DialectInfo) OpAt(index int) *OpInfo {
	slot := &d.ops[index]
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, d.ctx.newOpInfo(&d.Def.Ops[index], d, index))
	}
	return slot.Load()
}

// An OpInfo describes all operations of one name in one context: their definition, and the hooks that the dialect's
// Setup attached. Any hook may be nil.
type OpInfo struct {
	Extensions
	// Def is the definition. That of an unregistered operation has only a name.
	Def *OpDef

	// Verify checks what the definition cannot say. It runs once the definition holds, before the regions are verified.
	Verify func(*Operation) error
	// VerifyRegions runs after the operations in the regions are verified.
	VerifyRegions func(*Operation) error
	// VerifySymbolUses runs after everything in the enclosing symbol table is verified.
	VerifySymbolUses func(*Operation, *SymbolTables) error
	// SuccessorOperands returns what a branch passes to the arguments of its successor i.
	SuccessorOperands func(op *Operation, i int) Operands
	// InferResultTypes appends to s.Types the result types that follow from the rest of s.
	InferResultTypes func(s *OpState) error
	// AcceptsResultType reports whether a result may have a type other than the inferred one.
	AcceptsResultType func(inferred, actual Type) bool

	ctx         *Context
	dialect     *DialectInfo
	dialectName string
	index       int32
	id          uint32 // no other description or element of the context has it

	shapingSlots []uint8
	slots        atomic.Pointer[slotFacts]
	plain        atomic.Pointer[Properties]
}

func (c *Context) newOpInfo(def *OpDef, dialect *DialectInfo, index int) *OpInfo {
	info := &OpInfo{Def: def, ctx: c, dialect: dialect, index: int32(index), id: c.uniquer.lastID.Add(1)}
	if info.shapingSlots = def.shapingSlots(); dialect != nil {
		info.dialectName = dialect.Def.Name
	} else {
		info.dialectName, _, _ = strings.Cut(def.Name, ".")
	}
	return info
}

// Name returns the full name, such as "llvm.add".
func (info *OpInfo) Name() string { return info.Def.Name }

// Context returns the context that the description belongs to.
func (info *OpInfo) Context() *Context { return info.ctx }

// DialectName returns the name up to its first dot.
func (info *OpInfo) DialectName() string { return info.dialectName }

// Dialect returns the dialect, or nil if that is not registered.
func (info *OpInfo) Dialect() *DialectInfo { return info.dialect }

// Registered reports whether a dialect defines the operation.
func (info *OpInfo) Registered() bool { return info.index >= 0 }

// Index returns the operation's place in its dialect's table, or -1 if it is not registered.
func (info *OpInfo) Index() int { return int(info.index) }

// Default returns the value that the inherent attribute in a slot takes when it is not given, or nil.
func (info *OpInfo) Default(slot int) Attribute { return info.slotFacts().defaults[slot] }

// slotFacts is what follows from the definitions of an operation's attributes.
type slotFacts struct {
	defaults []Attribute
	stored   []Attribute // the defaults that a new operation holds
	// hasStored and required have a bit for each of the first 64 slots that has such a default, or that must be given.
	hasStored, required uint64
	// wellKnown holds the slot of each of wellKnownNames, or -1.
	wellKnown [len(wellKnownNames)]int
}

func (info *OpInfo) slotFacts() *slotFacts {
	if facts := info.slots.Load(); facts != nil {
		return facts
	}
	return info.findSlotFacts()
}

func (info *OpInfo) findSlotFacts() *slotFacts {
	n := len(info.Def.Attrs)
	both := make([]Attribute, 2*n)
	facts := &slotFacts{defaults: both[:n], stored: both[n:]}
	for i := range n {
		if def := &info.Def.Attrs[i]; def.Default != nil {
			if facts.defaults[i] = def.Default(info.ctx); !def.Optional {
				facts.stored[i] = facts.defaults[i]
				facts.hasStored |= 1 << uint(i)
			}
		} else if !def.Optional {
			facts.required |= 1 << uint(i)
		}
	}
	for i, name := range wellKnownNames {
		facts.wellKnown[i] = info.Def.Slot(name)
	}
	info.slots.CompareAndSwap(nil, facts)
	return info.slots.Load()
}

// An Extension is a key under which a package attaches its own kind of hook, a T, to operations or dialects. The key is
// the address of a variable of this type.
type Extension[T any] struct{ key byte }

// Extensions holds the hooks that packages have attached. It is safe for concurrent use.
type Extensions struct {
	latest atomic.Pointer[extensionEntry]
}

type extensionEntry struct {
	key  *byte
	hook any
	next *extensionEntry
}

// Get returns the hook in x, or the zero T.
func (e *Extension[T]) Get(x *Extensions) (hook T) {
	for entry := x.latest.Load(); entry != nil; entry = entry.next {
		if entry.key == &e.key {
			return entry.hook.(T)
		}
	}
	return hook
}

// Set attaches a hook to x, hiding any earlier one.
func (e *Extension[T]) Set(x *Extensions, hook T) {
	for entry := (&extensionEntry{key: &e.key, hook: hook}); ; {
		if entry.next = x.latest.Load(); x.latest.CompareAndSwap(entry.next, entry) {
			return
		}
	}
}
