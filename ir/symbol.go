package ir

import (
	"sync"
	"sync/atomic"

	"github.com/goir-dev/goir/internal/ptrmap"
)

// The names of the attributes that make an operation a symbol.
const (
	SymbolNameAttr       = "sym_name"
	SymbolVisibilityAttr = "sym_visibility"
)

// SymbolName returns the name that op defines, or nil.
func (op *Operation) SymbolName() *StringAttr {
	name, _ := op.wellKnownAttr(symbolName).(*StringAttr)
	return name
}

// SymbolVisibility returns "public", "private" or "nested".
func (op *Operation) SymbolVisibility() string {
	if v, ok := op.wellKnownAttr(symbolVisibility).(*StringAttr); ok {
		return v.value
	}
	return "public"
}

// NearestSymbolTable returns op or its closest ancestor that is a symbol table. It returns nil if there is none, or if an
// unregistered operation that might be one comes first.
func (op *Operation) NearestSymbolTable() *Operation {
	for ; op != nil && !op.Has(SymbolTableTrait); op = op.Parent() {
		if op.props.info.dialect == nil && len(op.Regions()) == 1 {
			return nil
		}
	}
	return op
}

// A SymbolTable indexes the symbols that an operation directly holds. It does not follow later changes to the operation.
type SymbolTable struct {
	op      *Operation
	symbols ptrmap.Map[StringAttr, *Operation]
	clash   *Operation // the first symbol whose name was taken
}

// NewSymbolTable indexes the symbols in op's first region. Of two with one name, the first counts.
func NewSymbolTable(op *Operation) *SymbolTable {
	t := &SymbolTable{op: op}
	if len(op.Regions()) > 0 {
		children := 0
		for range op.Region(0).Ops() {
			children++
		}
		t.symbols.Reserve(children)
		for child := range op.Region(0).Ops() {
			if !t.Add(child) && t.clash == nil {
				t.clash = child
			}
		}
	}
	return t
}

// Add indexes op if it is a symbol. It returns false if the name is taken.
func (t *SymbolTable) Add(op *Operation) bool {
	name := op.SymbolName()
	if name == nil {
		return true
	}
	if t.find(name) != nil {
		return false
	}
	t.symbols.Set(name, op)
	return true
}

// Clash returns the first symbol whose name was already taken when the table was made, or nil.
func (t *SymbolTable) Clash() *Operation { return t.clash }

// Remove forgets the symbol op.
func (t *SymbolTable) Remove(op *Operation) {
	if name := op.SymbolName(); name != nil && t.find(name) == op {
		t.symbols.Set(name, nil)
	}
}

// Lookup returns the symbol with a name, or nil.
func (t *SymbolTable) Lookup(name string) *Operation { return t.find(t.op.Context().Str(name)) }

func (t *SymbolTable) find(name *StringAttr) *Operation {
	op, _ := t.symbols.Get(name)
	return op
}

// SymbolTables resolves references, indexing each table once. The zero value is ready, and is safe for concurrent use.
type SymbolTables struct {
	tables sync.Map                    // *Operation to *SymbolTable
	first  atomic.Pointer[SymbolTable] // most inputs have no other
}

// Table returns the index of the symbols in op.
func (s *SymbolTables) Table(op *Operation) *SymbolTable {
	if first := s.first.Load(); first != nil && first.op == op {
		return first
	}
	t, ok := s.tables.Load(op)
	if !ok {
		t, _ = s.tables.LoadOrStore(op, NewSymbolTable(op))
		s.first.CompareAndSwap(nil, t.(*SymbolTable))
	}
	return t.(*SymbolTable)
}

// LookupIn returns the symbol that ref names, starting in the symbol table op, or nil.
func (s *SymbolTables) LookupIn(op *Operation, ref *SymbolRefAttr) *Operation {
	for _, name := range ref.path {
		if op == nil || !op.Has(SymbolTableTrait) {
			return nil
		}
		op = s.Table(op).find(name)
	}
	return op
}

// Lookup returns the symbol that ref names, starting in the symbol table nearest to from, or nil.
func (s *SymbolTables) Lookup(from *Operation, ref *SymbolRefAttr) *Operation {
	return s.LookupIn(from.NearestSymbolTable(), ref)
}
