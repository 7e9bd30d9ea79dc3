package ir

import (
	"slices"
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

	ctx    *Context
	once   sync.Once
	ops    []OpInfo
	byName map[string]*OpInfo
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
	d.ops = make([]OpInfo, len(d.Def.Ops))
	d.byName = make(map[string]*OpInfo, len(d.ops))
	for i := range d.ops {
		info := &d.ops[i]
		info.Def, info.ctx, info.dialect, info.dialectName, info.index = &d.Def.Ops[i], d.ctx, d, d.Def.Name, i
		d.byName[info.Def.Name] = info
	}
	if d.Def.Setup != nil {
		d.Def.Setup(d)
	}
}

// Context returns the context that loaded the dialect.
func (d *DialectInfo) Context() *Context { return d.ctx }

// Op returns the dialect's operation with a full name, or nil.
func (d *DialectInfo) Op(name string) *OpInfo { return d.byName[name] }

// OpAt returns the operation that Def.Ops[index] defines.
func (d *DialectInfo) OpAt(index int) *OpInfo { return &d.ops[index] }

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

	ctx         *Context
	dialect     *DialectInfo
	dialectName string
	index       int

	defaultsOnce sync.Once
	defaults     []Attribute
	stored       []Attribute // the defaults that a new operation holds
	plain        atomic.Pointer[Properties]
	serial       atomic.Uint32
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
func (info *OpInfo) Index() int { return info.index }

// Default returns the value that the inherent attribute in a slot takes when it is not given, or nil.
func (info *OpInfo) Default(slot int) Attribute {
	info.defaultsOnce.Do(info.buildDefaults)
	return info.defaults[slot]
}

func (info *OpInfo) buildDefaults() {
	info.defaults, info.stored = make([]Attribute, len(info.Def.Attrs)), make([]Attribute, len(info.Def.Attrs))
	for i, def := range info.Def.Attrs {
		if def.Default != nil {
			if info.defaults[i] = def.Default(info.ctx); !def.Optional {
				info.stored[i] = info.defaults[i]
			}
		}
	}
}

// An Extension is a key under which a package attaches its own kind of hook, a T, to operations or dialects. The key is
// the address of a variable of this type.
type Extension[T any] struct{ _ byte }

// Extensions holds the hooks that packages have attached. It is safe for concurrent use.
type Extensions struct {
	list atomic.Pointer[[]extensionEntry]
}

type extensionEntry struct{ key, value any }

// Get returns the hook in x, or the zero T.
func (e *Extension[T]) Get(x *Extensions) (hook T) {
	if list := x.list.Load(); list != nil {
		for _, entry := range *list {
			if key, ok := entry.key.(*Extension[T]); ok && key == e {
				return entry.value.(T)
			}
		}
	}
	return hook
}

// Set attaches a hook to x, hiding any earlier one.
func (e *Extension[T]) Set(x *Extensions, hook T) {
	for {
		old, list := x.list.Load(), []extensionEntry{{e, hook}}
		if old != nil {
			list = slices.Concat(list, *old)
		}
		if x.list.CompareAndSwap(old, &list) {
			return
		}
	}
}
