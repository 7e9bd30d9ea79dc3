package lir

import (
	"strconv"
	"sync"
)

// Module is a translation unit. Its methods are safe for concurrent use, but
// they add to its lists in the order of the calls: while function bodies are
// built side by side, declare through the Builder.
type Module struct {
	ID, SourceFilename, Triple string
	// InlineAsm is the module-level assembly, with a newline after each line.
	InlineAsm string
	// Layout is never nil. Set it before anything is built.
	Layout *DataLayout

	// The lists are in the order of the output.
	Variables     []*Variable
	Aliases       []*Alias
	IFuncs        []*Alias
	Functions     []*Function
	NamedMetadata []*NamedMetadata

	// NewBodyReader is nil unless the module was read without the bodies of its functions. Such a module can only be
	// imported.
	NewBodyReader func() BodyReader

	ctx     *Context
	mu      sync.RWMutex
	symbols symbolTable
	comdats map[string]*Comdat
	named   map[string]*NamedMetadata
	renames int

	variables slab[Variable]
	functions slab[Function]
	arguments slab[Argument]
}

// NewModule returns an empty module, whose source file name is its id.
func NewModule(c *Context, id string) *Module {
	return &Module{
		ID: id, SourceFilename: id, Layout: c.defaultLayout(), ctx: c,
		symbols: symbolTable{seed: c.seed}, comdats: map[string]*Comdat{}, named: map[string]*NamedMetadata{},
	}
}

// Grow makes room for the names of n more globals.
func (m *Module) Grow(n int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.symbols.reserve(n)
}

// Context returns the context that owns the module's types and constants.
func (m *Module) Context() *Context { return m.ctx }

// Global is what variables, functions, aliases and ifuncs have in common.
type Global struct {
	Linkage     Linkage
	Visibility  Visibility
	Storage     DLLStorage
	ThreadLocal ThreadLocal
	UnnamedAddr UnnamedAddr
	// DSOLocal need not be set where the linkage or the visibility implies it.
	DSOLocal           bool
	Align              Align
	Section, Partition string
	Comdat             *Comdat
	// Pos is the offset of the name in the text that it was parsed from, just past the @; or zero.
	Pos uint32

	name      string
	valueType *Type
	addr      Constant
	attached  attachments
	function  *Function
	variable  *Variable
	alias     *Alias
}

// Variable is a global variable.
type Variable struct {
	Global
	Init                  *Constant // nil in a declaration
	IsConstant            bool
	ExternallyInitialized bool
	CodeModel             CodeModel
	Sanitizer             Sanitizer
	Attrs                 *AttrSet
}

// Sanitizer is a set of a variable's sanitizer marks.
type Sanitizer uint8

// The marks, with their bits in bitcode.
const (
	NoSanitizeAddress Sanitizer = 1 << iota
	NoSanitizeHWAddress
	SanitizeMemTag
	SanitizeAddressDynInit
)

// Alias is an alias or an ifunc.
type Alias struct {
	Global
	// Target is the aliasee, or the resolver of an ifunc.
	Target *Constant
	ifunc  bool
}

// IsIFunc reports whether a is an ifunc.
func (a *Alias) IsIFunc() bool { return a.ifunc }

// Comdat is a group of globals that the linker keeps or drops together. It is
// written only if a global uses it.
type Comdat struct {
	Name      string
	Selection ComdatSelection
}

// register names g, with a numeric suffix if the name is taken. The caller
// holds the lock.
func (m *Module) register(g *Global, name string, t *Type, addrSpace uint32) {
	g.name, g.valueType = name, t
	g.addr = Constant{typ: m.ctx.PointerType(addrSpace), kind: ConstGlobal, ref: g, id: m.ctx.numConstants.Add(1) - 1}
	if name == "" {
		return
	}
	for !m.symbols.add(g) {
		m.renames++
		g.name = name + "." + strconv.Itoa(m.renames)
	}
}

// NewVariable adds an external variable that holds a value of type t. Here and
// in the other constructors, a name that is taken gets a numeric suffix, and an
// empty one is printed as a number.
func (m *Module) NewVariable(name string, t *Type, addrSpace uint32) *Variable {
	m.mu.Lock()
	defer m.mu.Unlock()
	v := m.variables.new()
	v.variable = v
	m.register(&v.Global, name, t, addrSpace)
	m.Variables = append(m.Variables, v)
	return v
}

// NewAlias adds an alias, whose Target is still to be set.
func (m *Module) NewAlias(name string, t *Type, addrSpace uint32) *Alias {
	return m.newAlias(&m.Aliases, &Alias{}, name, t, addrSpace)
}

// NewIFunc adds an ifunc, whose Target is still to be set.
func (m *Module) NewIFunc(name string, t *Type, addrSpace uint32) *Alias {
	return m.newAlias(&m.IFuncs, &Alias{ifunc: true}, name, t, addrSpace)
}

func (m *Module) newAlias(list *[]*Alias, a *Alias, name string, t *Type, addrSpace uint32) *Alias {
	m.mu.Lock()
	defer m.mu.Unlock()
	a.alias = a
	m.register(&a.Global, name, t, addrSpace)
	*list = append(*list, a)
	return a
}

// NewFunction adds an external function of the function type t, usually in
// Layout.ProgramAddrSpace. As in LLVM, a function with the name and the type of
// an intrinsic starts with that intrinsic's attributes.
func (m *Module) NewFunction(name string, t *Type, addrSpace uint32) *Function {
	m.mu.Lock()
	defer m.mu.Unlock()
	f := m.newFunction(name, t, addrSpace)
	m.place(f)
	return f
}

func (m *Module) place(f *Function) {
	if !f.placed {
		f.placed = true
		m.Functions = append(m.Functions, f)
	}
}

// Lookup returns the global with the given name, or nil.
func (m *Module) Lookup(name string) *Global { return m.symbols.lookup(name) }

// Comdat returns the comdat with the given name, which it adds if need be.
func (m *Module) Comdat(name string) *Comdat {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.comdats[name] == nil {
		m.comdats[name] = &Comdat{Name: name}
	}
	return m.comdats[name]
}

// AddNamedMetadata appends nodes to the list with the given name, which it adds
// if need be.
func (m *Module) AddNamedMetadata(name string, nodes ...*MDNode) *NamedMetadata {
	m.mu.Lock()
	defer m.mu.Unlock()
	list := m.named[name]
	if list == nil {
		list = &NamedMetadata{Name: name}
		m.named[name] = list
		m.NamedMetadata = append(m.NamedMetadata, list)
	}
	list.Nodes = append(list.Nodes, nodes...)
	return list
}

const moduleFlags = "llvm.module.flags"

// AddFlag adds a module flag. The behavior is LLVM's number: 1 is Error, 2 Warning.
func (m *Module) AddFlag(behavior uint32, key string, value Metadata) {
	m.AddNamedMetadata(moduleFlags, m.ctx.Tuple(m.ctx.Int64(m.ctx.IntType(32), int64(behavior)), MDString(key), value))
}

// Flag returns the value of a module flag, or nil.
func (m *Module) Flag(key string) Metadata {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if flags := m.named[moduleFlags]; flags != nil {
		for _, n := range flags.Nodes {
			if operands := n.Resolved().Operands(); len(operands) == 3 && operands[1] == MDString(key) {
				return operands[2]
			}
		}
	}
	return nil
}

// Finish appends the functions that builders declared, and orders the metadata
// kinds that they named, as if one builder had built the bodies in the order of
// Functions. Call it once they are all built, and before the module is written.
func (m *Module) Finish() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, f := range m.Functions {
		for _, declared := range f.declared {
			m.place(declared)
		}
		for _, kind := range f.kinds {
			m.ctx.rankKind(kind)
		}
		f.declared, f.kinds = nil, nil
	}
}

// Name returns the name of g, without the @.
func (g *Global) Name() string { return g.name }

// ValueType returns the type of what g holds; for a function, its function type.
func (g *Global) ValueType() *Type { return g.valueType }

// Addr returns the address of g, which is how it is used as a value.
func (g *Global) Addr() *Constant { return &g.addr }

// AddrSpace returns the address space of g.
func (g *Global) AddrSpace() uint32 { return g.addr.typ.AddrSpace() }

// AsFunction returns g as a function, or nil. g may be nil.
func (g *Global) AsFunction() *Function {
	if g == nil {
		return nil
	}
	return g.function
}

// AsVariable returns g as a variable, or nil. g may be nil.
func (g *Global) AsVariable() *Variable {
	if g == nil {
		return nil
	}
	return g.variable
}

// AsAlias returns g as an alias or an ifunc, or nil. g may be nil.
func (g *Global) AsAlias() *Alias {
	if g == nil {
		return nil
	}
	return g.alias
}

// IsImplicitlyDSOLocal reports whether the linkage or visibility implies dso_local.
func (g *Global) IsImplicitlyDSOLocal() bool {
	return g.Linkage.IsLocal() || g.Visibility != DefaultVisibility && g.Linkage != ExternWeak
}

// Metadata returns a node of the given kind that is attached to g, or nil.
func (g *Global) Metadata(kind MDKind) *MDNode { return g.attached.get(kind) }

// SetMetadata attaches node in place of those of its kind; nil removes them.
func (g *Global) SetMetadata(kind MDKind, node *MDNode) { g.attached.set(kind, node) }

// AddMetadata attaches node beside those of its kind.
func (g *Global) AddMetadata(kind MDKind, node *MDNode) { g.attached.add(kind, node) }

// AppendMetadata appends the attachments of g to dst, in the order of their kinds.
func (g *Global) AppendMetadata(dst []Attachment, c *Context) []Attachment {
	return g.attached.appendSorted(dst, c)
}
