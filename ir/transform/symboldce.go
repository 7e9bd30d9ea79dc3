package transform

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
)

// SymbolDCE returns the pass that erases the symbols that nothing live refers to and that cannot be seen from outside. It
// runs on a symbol table, and covers those within it.
func SymbolDCE() *pass.Pass {
	erased := &pass.Statistic{Name: "num-dce'd", Summary: "Number of symbols erased"}
	run := func(s *pass.State) error {
		root := s.Op()
		if !root.Has(ir.SymbolTableTrait) {
			return root.Errorf("was scheduled to run under SymbolDCE, but does not define a symbol table")
		}
		l := liveSymbols{live: map[*ir.Operation]bool{}, scopes: map[*ir.Operation]*symbolScope{}}
		if err := l.find(root); err != nil {
			return err
		}
		dead := 0
		for _, op := range l.candidates {
			if !l.live[op] {
				op.Erase()
				dead++
			}
		}
		if erased.Add(dead); dead == 0 {
			s.Unchanged()
		}
		return nil
	}
	return &pass.Pass{
		Name: "symbol-dce", Title: "SymbolDCE", Summary: "erase unused symbols that are not public",
		Statistics: []*pass.Statistic{erased}, Run: run,
	}
}

// liveSymbols finds the symbols that can be reached from those that must stay.
type liveSymbols struct {
	tables     ir.SymbolTables
	scopes     map[*ir.Operation]*symbolScope
	live       map[*ir.Operation]bool
	candidates []*ir.Operation // the symbols, in live tables, that may go if they are not live
	pending    []*ir.Operation // live operations, directly in a table, that have not been searched
	parts      []ir.Element
}

// A symbolScope is a live symbol table.
type symbolScope struct {
	table *ir.Operation
	// hidden says that nothing outside the pass's operation can refer to a symbol in the table.
	hidden bool
	// searched holds the attributes and types whose references into this table are already followed.
	searched map[ir.Element]bool
}

func definesSymbol(op *ir.Operation) bool { return op.Has(ir.Symbol) && op.SymbolName() != nil }

func (l *liveSymbols) find(root *ir.Operation) error {
	l.enter(root, root.Parent() == nil)
	for len(l.pending) > 0 {
		op := l.pending[len(l.pending)-1]
		l.pending = l.pending[:len(l.pending)-1]
		if err := l.search(op, l.scopes[op.Parent()]); err != nil {
			return err
		}
	}
	return nil
}

// enter makes a table live, and with it what the table must keep. hidden is that of the scope around it.
func (l *liveSymbols) enter(table *ir.Operation, hidden bool) {
	if l.scopes[table] != nil {
		return
	}
	hidden = hidden || !definesSymbol(table) || table.SymbolVisibility() == "private"
	l.scopes[table] = &symbolScope{table: table, hidden: hidden, searched: map[ir.Element]bool{}}
	for op := range table.Region(0).Ops() {
		visibility := op.SymbolVisibility()
		if definesSymbol(op) && (visibility == "private" || hidden && visibility != "public") {
			l.candidates = append(l.candidates, op)
		} else {
			l.keep(op)
		}
	}
}

func (l *liveSymbols) keep(op *ir.Operation) {
	if !l.live[op] {
		l.live[op], l.pending = true, append(l.pending, op)
	}
}

// search follows the references in top and all that it holds, up to nested tables.
func (l *liveSymbols) search(top *ir.Operation, scope *symbolScope) (err error) {
	top.Walk(func(op *ir.Operation) bool {
		if err == nil && op.Info().Dialect() == nil && len(op.Regions()) == 1 {
			err = top.PlainErrorf("operation contains potentially unknown symbol table, so the uses of symbols cannot be found").
				Notef(op.Loc(), "'%s' is of an unknown dialect and has one region", op.Name())
		}
		l.searchAttrs(op, scope)
		if op.Has(ir.SymbolTableTrait) {
			l.enter(op, scope.hidden)
			return false
		}
		return err == nil
	})
	return err
}

func (l *liveSymbols) searchAttrs(op *ir.Operation, scope *symbolScope) {
	if scope.searched[op.Properties()] {
		return
	}
	scope.searched[op.Properties()] = true
	push := func(e ir.Element) { l.parts = append(l.parts, e) }
	for _, a := range op.Slots() {
		push(a)
	}
	for _, entry := range op.Discardable().Entries() {
		push(entry.Value)
	}
	for len(l.parts) > 0 {
		e := l.parts[len(l.parts)-1]
		l.parts = l.parts[:len(l.parts)-1]
		switch e := e.(type) {
		case *ir.SymbolRefAttr:
			l.follow(e, scope)
		case ir.Composite:
			if !scope.searched[e] {
				scope.searched[e] = true
				e.VisitParts(push)
			}
		}
	}
}

// follow keeps the symbol that ref names, if there is one, and the tables on the way to it.
func (l *liveSymbols) follow(ref *ir.SymbolRefAttr, scope *symbolScope) {
	if l.tables.LookupIn(scope.table, ref) == nil {
		return
	}
	for i, name := range ref.Path() {
		op := l.tables.Table(scope.table).Lookup(name.Value())
		if l.keep(op); i < len(ref.Path())-1 {
			l.enter(op, scope.hidden)
			scope = l.scopes[op]
		}
	}
}
