package asm

import "github.com/goir-dev/goir/ir"

// An aliasFinder collects the elements that get aliases. Their numbers follow the order in which the custom forms mention
// them, which only printing tells, so the finder prints with the text thrown away. It skips every operation that can be seen to
// mention nothing new, which is nearly all.
type aliasFinder struct {
	p        *Printer
	notes    idTable[elementNote]
	found    idTable[alias] // from 1
	numFound uint32
	stems    []*aliasStem
	named    map[aliasStem]*aliasStem
	recent   [32]*aliasStem // by the length of the name

	// distinct holds the distinct attributes that definitions spell, a run for each, and open those of the elements under way.
	distinct, open []*ir.DistinctAttr
	// strayDistinct says that one is part of an element that may be written in place, so that the runs are not complete.
	strayDistinct bool

	// deferring says that the current element was reached from the location of an operation.
	deferring bool
	// deepest is the greatest depth among the parts of the current element so far.
	deepest int32
	// redo says that the current element was visited before, and is visited again only to end its deferral.
	redo bool
	// behindScouts says that scouts have been through the current operation.
	behindScouts bool
	// surveyed says that the context has been surveyed, and finished that it holds nothing more to find.
	surveyed, finished bool
	// visited counts operations.
	visited int

	partsQuiet bool
	partLevels int
	checkPart  func(ir.Element)
}

// An elementNote is what the finder knows of an element.
type elementNote struct {
	depth    int32  // 0 if the element neither has nor mentions an alias
	place    uint32 // in found, from 1, or 0
	visited  bool
	deferred bool
	// quiet says that another mention would change nothing.
	quiet bool
}

func newAliasFinder(doc *document) *aliasFinder {
	f := &aliasFinder{named: map[aliasStem]*aliasStem{}}
	f.p = &Printer{doc: doc, finder: f}
	f.checkPart = func(part ir.Element) { f.partsQuiet = f.partsQuiet && f.quiet(part) }
	return f
}

// findAliases returns the aliases of the text of root, or nil if there are none.
func findAliases(doc *document, root *ir.Operation) *aliasTable {
	f := newAliasFinder(doc)
	if f.operation(root); f.numFound == 0 {
		return nil
	}
	found := make([]*alias, f.numFound)
	for i := range f.numFound {
		found[i] = f.found.at(i + 1)
	}
	table := newAliasTable(found, f.stems)
	if !f.strayDistinct {
		table.distinct = f.distinct
	}
	return table
}

// operations visits those from first to just before end.
func (f *aliasFinder) operations(first, end *ir.Operation) {
	// Nearly every location is new, so scouts would rule nothing out.
	if !f.behindScouts && !f.p.doc.opts.DebugInfo && manyIsolated(first, end) {
		f.scouted(first, end)
		return
	}
	for op := first; op != end && !f.finished; op = op.Next() {
		f.operation(op)
		if f.visited++; f.visited == fewestLines && !f.behindScouts {
			f.survey(f.visited)
		}
	}
}

func (f *aliasFinder) operation(op *ir.Operation) {
	f.p.trailingLocation(op.Loc(), true)
	if len(op.Regions()) > 0 || !f.quietOp(op) {
		f.p.buf = f.p.buf[:0]
		f.p.opBody(op)
	}
}

// genericOp visits the parts of an operation in MLIR's order, which is not that of the text.
func (f *aliasFinder) genericOp(op *ir.Operation) {
	for _, r := range op.Regions() {
		f.p.Region(r, 0)
	}
	f.p.OperandTypes(op.Operands())
	f.p.ResultTypes(op.Results())
	f.p.NamedAttrs(op.AppendAttrs(nil))
}

func (f *aliasFinder) quietAttrs(op *ir.Operation) bool {
	for _, a := range op.PresentSlots() {
		if !f.quietAttr(a) {
			return false
		}
	}
	for _, e := range op.Discardable().Entries() {
		if !f.quietAttr(e.Value) {
			return false
		}
	}
	return true
}

// notedQuietAttrs is [aliasFinder.quietAttrs], and remembers the answer under the ID of the operation's properties.
func (f *aliasFinder) notedQuietAttrs(op *ir.Operation, id uint32) bool {
	note := f.notes.at(id)
	note.quiet = note.quiet || f.quietAttrs(op)
	return note.quiet
}

func (f *aliasFinder) quietOp(op *ir.Operation) bool {
	if !f.notedQuietAttrs(op, op.Properties().ID()) {
		return false
	}
	for _, v := range op.Operands().All() {
		if v != nil && !f.quietType(v.Type()) {
			return false
		}
	}
	for _, v := range op.Results().All() {
		if !f.quietType(v.Type()) {
			return false
		}
	}
	return true
}

// quietAttr is [aliasFinder.quiet], mostly without the cost of converting an interface.
func (f *aliasFinder) quietAttr(a ir.Attribute) bool {
	switch a := a.(type) {
	case *ir.IntegerAttr, *ir.FloatAttr, *ir.SymbolRefAttr, *ir.UnitAttr:
		return true
	case *ir.StringAttr:
		return f.quietString(a)
	}
	return f.notes.get(a.ID()).quiet || f.quiet(a)
}

// quietType is [aliasFinder.quietAttr] for a type.
func (f *aliasFinder) quietType(t ir.Type) bool { return f.notes.get(t.ID()).quiet || f.quiet(t) }

// quietString makes no note, since most strings are mentioned once.
func (f *aliasFinder) quietString(a *ir.StringAttr) bool {
	f.partsQuiet = true
	a.VisitParts(f.checkPart)
	return f.partsQuiet
}

// quiet reports whether a mention of e is sure to change nothing.
func (f *aliasFinder) quiet(e ir.Element) bool {
	const maxLevels = 8 // also ends the search in a cycle
	switch e := e.(type) {
	case *ir.IntegerAttr, *ir.FloatAttr, *ir.SymbolRefAttr, *ir.UnitAttr:
		return true // told without touching the element
	case *ir.StringAttr:
		return f.quietString(e)
	}
	note := f.notes.at(e.ID())
	if note.quiet || f.partLevels == maxLevels || f.suggestedAlias(e) != "" {
		return note.quiet
	}
	f.partsQuiet = true
	if whole, ok := e.(ir.Composite); ok {
		f.partLevels++
		whole.VisitParts(f.checkPart)
		f.partLevels--
	}
	note.quiet = f.partsQuiet
	return note.quiet
}

func (f *aliasFinder) visitLocation(a *ir.LocationAttr, deferred bool) {
	f.deferring = deferred
	f.visit(a, a.ID(), showType)
	f.deferring = false
}

// visit notes a mention of e.
func (f *aliasFinder) visit(e ir.Element, id uint32, form elementForm) {
	if a, ok := e.(*ir.DistinctAttr); ok && ir.Is[*ir.UnitAttr](a.Referenced()) {
		f.spellsDistinct(a)
		return
	}
	note := f.notes.at(id)
	switch {
	case !note.visited && !f.redo:
		f.firstVisit(e, id, form, note)
	case note.deferred && !f.deferring:
		if note.deferred, note.quiet = false, true; note.place > 0 {
			f.found.at(note.place).deferred = false
		}
		redo := f.redo
		f.redo = true
		f.visitParts(e, form)
		f.redo = redo
	}
	f.deepest = max(f.deepest, note.depth)
}

func (f *aliasFinder) firstVisit(e ir.Element, id uint32, form elementForm, note *elementNote) {
	note.visited, note.deferred, note.quiet = true, f.deferring, note.quiet || !f.deferring
	var a *alias
	if name := f.suggestedAlias(e); name != "" {
		f.numFound++
		a, note.place, note.depth = f.found.at(f.numFound), f.numFound, 1
		*a = alias{element: e, id: id, stem: f.stem(name, ir.Is[ir.Type](e)), deferred: f.deferring}
	}
	base := len(f.open)
	if deepest := f.visitParts(e, form); deepest > 0 {
		note.depth = deepest + 1
	}
	if a != nil {
		a.depth = note.depth
	}
	switch {
	case len(f.open) == base:
	case a == nil || a.stem.isType:
		f.strayDistinct = true
	default:
		a.distinct.start = int32(len(f.distinct))
		f.distinct = append(f.distinct, f.open[base:]...)
		a.distinct.end = int32(len(f.distinct))
	}
	f.open = f.open[:base]
}

// spellsDistinct notes that the text of the current element, if there is one, holds the number of a.
func (f *aliasFinder) spellsDistinct(a *ir.DistinctAttr) {
	if f.p.nesting > 0 && !f.redo {
		f.open = append(f.open, a)
	}
}

// visitParts visits what the text of e mentions, and returns the greatest depth there.
func (f *aliasFinder) visitParts(e ir.Element, form elementForm) int32 {
	switch e := e.(type) {
	case *ir.IntegerAttr, *ir.FloatAttr, *ir.SymbolRefAttr, *ir.DenseArrayAttr:
		return 0
	case *ir.LocationAttr:
		if e.Kind() == ir.FileLoc {
			return 0
		}
	}
	p := f.p
	outer, floor, start := f.deepest, p.cycles.floor, len(p.buf)
	f.deepest, p.cycles.floor = 0, len(p.cycles.open)
	if form != hideType {
		form = showType
	}
	// Each part is measured on its own, since it may turn out to have an alias.
	outermost := p.outermost
	p.outermost = start
	p.spell(e, form)
	p.outermost = outermost
	deepest := f.deepest
	f.deepest, p.cycles.floor, p.buf = outer, floor, p.buf[:start]
	return deepest
}

func (f *aliasFinder) stem(name string, isType bool) *aliasStem {
	recent := &f.recent[len(name)%len(f.recent)]
	if stem := *recent; stem != nil && stem.name == name && stem.isType == isType {
		return stem
	}
	key := aliasStem{name: name, isType: isType}
	stem := f.named[key]
	if stem == nil {
		clean := aliasStem{name: sanitizeName(name, "$_-"), isType: isType}
		if stem = f.named[clean]; stem == nil {
			stem = &clean
			f.stems = append(f.stems, stem)
		}
		f.named[key], f.named[clean] = stem, stem
	}
	*recent = stem
	return stem
}

// suggestedAlias returns the stem of e's alias, or "".
func (f *aliasFinder) suggestedAlias(e ir.Element) string {
	const longestPlainTuple = 16
	switch e := e.(type) {
	case *ir.LocationAttr:
		return "loc"
	case *ir.DistinctAttr:
		if !ir.Is[*ir.UnitAttr](e.Referenced()) {
			return "distinct"
		}
	case *ir.TupleType:
		if len(e.Types()) > longestPlainTuple {
			return "tuple"
		}
	case *ir.AffineMap:
		return "map"
	case *ir.IntegerSet:
		return "set"
	case ir.DialectElement:
		if hook := f.p.syntaxOfElement(e).Alias; hook != nil {
			return hook(e)
		}
	}
	return ""
}
