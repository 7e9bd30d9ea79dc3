package ir

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/goir-dev/goir/internal/num"
)

// A Context owns uniqued types and attributes, and knows the dialects. Its methods are safe for concurrent use; its
// fields must be set before it is shared.
type Context struct {
	// AllowUnregistered admits operations, types and attributes of dialects that the context does not know.
	AllowUnregistered bool
	// Threads limits the goroutines that work on one tree. Zero means one for each processor.
	Threads int
	// Limits bound what an input may ask for.
	Limits Limits
	// OnDiagnostic, if not nil, receives warnings and remarks. Errors are returned instead.
	OnDiagnostic func(*Diagnostic)

	uniquer  uniquer
	stringer atomic.Pointer[Stringer]
	dialects atomic.Pointer[[]*DialectInfo]

	mutex        sync.Mutex
	unregistered map[string]*OpInfo
	resources    map[string]*Resource

	smallIntegers [65]atomic.Pointer[IntegerType]
	floats        [num.NumFormats]*FloatType
	index         *IndexType
	unit          *UnitAttr
	bools         [2]*IntegerAttr
}

// NewContext returns a context that knows the given dialects.
func NewContext(dialects ...*Dialect) *Context {
	c := &Context{unregistered: map[string]*OpInfo{}, resources: map[string]*Resource{}}
	c.uniquer.init()
	c.dialects.Store(new([]*DialectInfo))
	c.initCommonElements()
	c.Register(dialects...)
	return c
}

// Register makes dialects, and those that they depend on, known. Each is loaded on its first use. Of two dialects with
// one name, the first stays.
func (c *Context) Register(dialects ...*Dialect) {
	for _, d := range dialects {
		c.mutex.Lock()
		added := c.findDialect(d.Name) == nil
		if added {
			all := append(slices.Clip(*c.dialects.Load()), &DialectInfo{Def: d, ctx: c})
			c.dialects.Store(&all)
		}
		c.mutex.Unlock()
		if added {
			c.Register(d.Depends...)
		}
	}
}

func (c *Context) findDialect(name string) *DialectInfo {
	for _, d := range *c.dialects.Load() {
		if d.Def.Name == name {
			return d
		}
	}
	return nil
}

// Dialect loads and returns the registered dialect of that name, or returns nil.
func (c *Context) Dialect(name string) *DialectInfo {
	d := c.findDialect(name)
	if d != nil {
		d.once.Do(d.load)
	}
	return d
}

// dialectOf returns the registered dialect that the name of an operation or attribute has as its prefix, or nil.
func (c *Context) dialectOf(name string) *DialectInfo {
	if prefix, _, ok := strings.Cut(name, "."); ok {
		return c.Dialect(prefix)
	}
	return nil
}

// DialectNames returns the names of the registered dialects, sorted.
func (c *Context) DialectNames() []string {
	var names []string
	for _, d := range *c.dialects.Load() {
		names = append(names, d.Def.Name)
	}
	slices.Sort(names)
	return names
}

// OpInfo returns the description of the operations with a full name such as "llvm.add". If no dialect defines the name,
// the description is that of an unregistered operation. A name without a dot belongs to no dialect.
func (c *Context) OpInfo(name string) *OpInfo {
	dialect := c.dialectOf(name)
	if dialect != nil {
		if info := dialect.Op(name); info != nil {
			return info
		}
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	info := c.unregistered[name]
	if info == nil {
		name = strings.Clone(name)
		info = c.newOpInfo(&OpDef{Name: name}, dialect, -1)
		c.unregistered[name] = info
	}
	return info
}

// Report passes a warning or remark to OnDiagnostic.
func (c *Context) Report(d *Diagnostic) {
	if c.OnDiagnostic != nil {
		c.OnDiagnostic(d)
	}
}

// A Stringer gives types, attributes and operations their text for messages. Package asm installs one as soon as it
// meets a context, which loading any dialect with a syntax does.
type Stringer struct {
	Element   func(Element) string
	Operation func(*Operation) string
}

// SetStringer installs the functions behind the String methods of the context's types, attributes and operations.
func (c *Context) SetStringer(s *Stringer) { c.stringer.Store(s) }
