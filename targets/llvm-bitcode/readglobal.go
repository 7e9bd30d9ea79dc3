package bitcode

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// linkages undoes linkageCodes, and knows the numbers that are no longer written.
var linkages = [...]lir.Linkage{
	1: lir.Weak, 2: lir.Appending, 3: lir.Internal, 4: lir.LinkOnce, 7: lir.ExternWeak, 8: lir.Common, 9: lir.Private,
	10: lir.WeakODR, 11: lir.LinkOnceODR, 12: lir.AvailableExternally, 13: lir.Private, 14: lir.Private,
	16: lir.Weak, 17: lir.WeakODR, 18: lir.LinkOnce, 19: lir.LinkOnceODR,
}

// The linkages that became storage classes.
const (
	oldDLLImport = 5
	oldDLLExport = 6
)

// popSymbol takes the place and the length of a string in the string table.
func (m *moduleReader) popSymbol() string {
	offset, size := m.popOr(0), m.popOr(0)
	if total := uint64(len(m.stringTable)); offset > total || size > total-offset {
		m.failf("a name lies outside the string table")
	}
	return m.stringTable[offset:][:size]
}

// popName starts on the record of a global.
func (m *moduleReader) popName() string {
	m.settleLayout()
	if m.version < moduleVersion {
		return m.oldNames[uint64(len(m.globals))]
	}
	return m.popSymbol()
}

// entryOf returns the entry of a table that counts from one, or the zero value for zero.
func entryOf[T any](m *moduleReader, table []T, number uint64, what string) (entry T) {
	if m.below(number, len(table)+1, what) == 0 {
		return entry
	}
	return table[number-1]
}

func (m *moduleReader) comdat() {
	var name string
	if m.version == moduleVersion {
		name = m.popSymbol()
	}
	selection := m.placeOf(selectionCodes[:], m.pop(), "comdat selection")
	if m.version < moduleVersion {
		name = textOf(m.popList(m.pop()))
	}
	c := m.module.Comdat(name)
	c.Selection = lir.ComdatSelection(selection)
	m.comdats = append(m.comdats, c)
}

// define numbers a global that holds a value of the given type, and sets its linkage.
func (m *moduleReader) define(g *lir.Global, t typeID, linkage uint64) {
	m.globals = append(m.globals, valueEntry{value: g.Addr(), typ: wrapType(t)})
	g.Linkage = linkages[m.below(linkage, len(linkages), "linkage")]
	switch linkage {
	case oldDLLImport:
		g.Storage = lir.DLLImport
	case oldDLLExport:
		g.Storage = lir.DLLExport
	}
}

// await has a field set once the constants are known. The number counts from one.
func (m *moduleReader) await(field **lir.Constant, number uint64) {
	if number != 0 {
		m.initializers = append(m.initializers, initializer{field, number - 1})
	}
}

func (m *moduleReader) popVisibility(g *lir.Global) {
	if code := m.below(m.popOr(0), int(lir.Protected)+1, "visibility"); !g.Linkage.IsLocal() {
		g.Visibility = lir.Visibility(code)
	}
}

func (m *moduleReader) popStorage(g *lir.Global) {
	if code := m.below(m.popOr(uint64(g.Storage)), int(lir.DLLExport)+1, "storage class"); !g.Linkage.IsLocal() {
		g.Storage = lir.DLLStorage(code)
	}
}

func (m *moduleReader) popThreadLocal() lir.ThreadLocal {
	return lir.ThreadLocal(m.below(m.popOr(0), int(lir.LocalExec)+1, "thread-local model"))
}

func (m *moduleReader) popUnnamedAddr() lir.UnnamedAddr {
	return lir.UnnamedAddr(m.placeOf(unnamedAddrCodes[:], m.popOr(0), "kind of unnamed_addr"))
}

func (m *moduleReader) popDSOLocal(g *lir.Global) {
	g.DSOLocal = m.popOr(0) == 1 || g.IsImplicitlyDSOLocal()
}

// popComdat sets the comdat of g. Before there were comdats, the weak linkages implied one.
func (m *moduleReader) popComdat(g *lir.Global, linkage uint64) {
	if len(m.rest) > 0 {
		g.Comdat = entryOf(m, m.comdats, m.pop(), "comdat")
		return
	}
	isWeak := slices.Contains([]uint64{1, 4, 10, 11}, linkage)
	lacksComdats := func(system string) bool { return strings.Contains(m.module.Triple, system) }
	if isWeak && g.Name() != "" && !slices.ContainsFunc([]string{"-darwin", "-macos", "-ios", "-macho"}, lacksComdats) {
		g.Comdat = m.module.Comdat(g.Name())
	}
}

func (m *moduleReader) variable() {
	name, t, flags := m.popName(), m.popType(), m.pop()
	addrSpace := m.addrSpaceOf(flags >> 2)
	if flags&variableExplicitType == 0 {
		addrSpace, t = m.typeOf(t).AddrSpace(), m.pointee(t)
	}
	v := m.module.NewVariable(name, m.typeOf(t), addrSpace)
	v.IsConstant = flags&1 != 0
	m.await(&v.Init, m.pop())
	linkage := m.pop()
	m.define(&v.Global, t, linkage)
	v.Align, v.Section = m.alignOf(m.pop()), entryOf(m, m.sections, m.pop(), "section")
	m.popVisibility(&v.Global)
	v.ThreadLocal, v.UnnamedAddr, v.ExternallyInitialized = m.popThreadLocal(), m.popUnnamedAddr(), m.popOr(0) != 0
	m.popStorage(&v.Global)
	m.popComdat(&v.Global, linkage)
	v.Attrs = m.attrList(m.popOr(0)).Func
	m.popDSOLocal(&v.Global)
	v.Partition = m.popSymbol()
	v.Sanitizer = lir.Sanitizer(m.below(m.popOr(0), 2*int(lir.SanitizeAddressDynInit), "sanitizer mark"))
	v.CodeModel = lir.CodeModel(m.below(m.popOr(0), int(lir.LargeCodeModel)+1, "code model"))
}

func (m *moduleReader) function() {
	name, t := m.popName(), m.popType()
	if m.typeOf(t).Kind() == lir.PointerKind {
		t = m.pointee(t)
	}
	signature := m.signatureOf(t)
	m.spend(uint64(len(signature.Members())))
	const addrSpaceAt = 15
	addrSpace := m.module.Layout.ProgramAddrSpace
	if len(m.rest) > addrSpaceAt {
		addrSpace = m.addrSpaceOf(m.rest[addrSpaceAt])
	}
	f := m.module.NewFunction(name, signature, addrSpace)
	f.Conv = m.convOf(m.pop())
	if isDeclaration := m.pop() != 0; !isDeclaration {
		b := &body{fn: f, signature: t}
		m.defined, m.bodies[f] = append(m.defined, b), b
	}
	linkage := m.pop()
	m.define(&f.Global, t, linkage)
	f.Attrs = m.attrList(m.pop())
	f.Attrs.Params = slices.Clone(f.Attrs.Params)
	params := m.types[t].parts[1:]
	m.completeTypeAttrs(&f.Attrs, params)
	const x86Interrupt = 83 // its frame was passed by value without saying so
	if f.Conv == x86Interrupt && len(params) > 0 && m.hasTypedPointers {
		m.addPointeeAttr(&f.Attrs, lir.AttrByVal, 0, params)
	}
	f.Align, f.Section = m.alignOf(m.pop()), entryOf(m, m.sections, m.pop(), "section")
	m.popVisibility(&f.Global)
	f.GC, f.UnnamedAddr = entryOf(m, m.collectors, m.popOr(0), "garbage collector"), m.popUnnamedAddr()
	m.await(&f.Prologue, m.popOr(0))
	m.popStorage(&f.Global)
	m.popComdat(&f.Global, linkage)
	m.await(&f.Prefix, m.popOr(0))
	m.await(&f.Personality, m.popOr(0))
	m.popDSOLocal(&f.Global)
	m.popOr(0) // the address space
	f.Partition = m.popSymbol()
}

// alias reads an alias or an ifunc.
func (m *moduleReader) alias() {
	name, t := m.popName(), m.popType()
	var addrSpace uint32
	if m.in.Code == moduleOldAlias {
		addrSpace, t = m.typeOf(t).AddrSpace(), m.pointee(t)
	} else {
		addrSpace = m.addrSpaceOf(m.pop())
	}
	create := m.module.NewAlias
	if m.in.Code == moduleIFunc {
		create = m.module.NewIFunc
	}
	a := create(name, m.typeOf(t), addrSpace)
	m.initializers = append(m.initializers, initializer{&a.Target, m.pop()})
	m.define(&a.Global, t, m.pop())
	m.popVisibility(&a.Global)
	if !a.IsIFunc() {
		m.popStorage(&a.Global)
		a.ThreadLocal, a.UnnamedAddr = m.popThreadLocal(), m.popUnnamedAddr()
	}
	m.popDSOLocal(&a.Global)
	a.Partition = m.popSymbol()
}
