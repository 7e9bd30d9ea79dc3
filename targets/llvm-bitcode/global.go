package bitcode

import "github.com/goir-dev/goir/targets/llvmir/lir"

// globals writes the module's own properties and a record for each global.
func (w *moduleWriter) globals() {
	m := w.module
	w.textIfSet(moduleTriple, m.Triple)
	w.textIfSet(moduleDataLayout, m.Layout.String())
	w.textIfSet(moduleAsm, m.InlineAsm)
	w.out.Text(moduleSourceFilename, m.SourceFilename)

	var sections, collectors list[string]
	var comdats list[*lir.Comdat]
	w.comdatNames = map[string]uint64{}
	writeSection := func(name string) { w.out.Text(moduleSection, name) }
	writeCollector := func(name string) { w.out.Text(moduleGC, name) }
	for _, g := range w.globalList {
		section, comdat := declare(&sections, g.Section, writeSection), declare(&comdats, g.Comdat, w.comdat)
		if v := g.AsVariable(); v != nil {
			w.variable(v, section, comdat)
		} else if f := g.AsFunction(); f != nil {
			w.function(f, section, comdat, declare(&collectors, f.GC, writeCollector))
		} else {
			w.alias(g.AsAlias())
		}
	}
}

// declare returns the number of item, counting from one, or zero for the zero item. It writes an item that is new.
func declare[T comparable](l *list[T], item T, write func(T)) uint64 {
	var none T
	if item == none {
		return 0
	}
	known := uint64(len(l.items))
	n := l.add(item)
	if n == known {
		write(item)
	}
	return n + 1
}

func (w *moduleWriter) textIfSet(code uint64, text string) {
	if text != "" {
		w.out.Text(code, text)
	}
}

// symbol adds the place and length of a name in the string table. A global shares the name of its comdat.
func (w *moduleWriter) symbol(name string) {
	offset, ok := w.comdatNames[name]
	if !ok && name != "" {
		offset, w.stringTable = uint64(len(w.stringTable)), append(w.stringTable, name...)
	}
	w.add(offset, uint64(len(name)))
}

func (w *moduleWriter) comdat(c *lir.Comdat) {
	w.symbol(c.Name)
	w.comdatNames[c.Name] = w.record[0]
	w.add(selectionCodes[c.Selection])
	w.emit(moduleComdat)
}

func dsoLocal(g *lir.Global) uint64 { return bit(g.DSOLocal || g.IsImplicitlyDSOLocal()) }

func (w *moduleWriter) variable(v *lir.Variable, section, comdat uint64) {
	w.symbol(v.Name())
	w.add(w.typeID(v.ValueType()), uint64(v.AddrSpace())<<2|variableExplicitType|bit(v.IsConstant),
		w.optionalID(v.Init), linkageCodes[v.Linkage], alignCode(v.Align), section)
	required := len(w.record)
	w.add(uint64(v.Visibility), uint64(v.ThreadLocal), unnamedAddrCodes[v.UnnamedAddr], bit(v.ExternallyInitialized),
		uint64(v.Storage), comdat, w.attrListID(&lir.AttrList{Func: v.Attrs}), dsoLocal(&v.Global))
	w.symbol(v.Partition)
	w.add(uint64(v.Sanitizer), uint64(v.CodeModel))
	for len(w.record) > required && w.record[len(w.record)-1] == 0 {
		w.record = w.record[:len(w.record)-1]
	}
	w.emit(moduleVariable)
}

func (w *moduleWriter) function(f *lir.Function, section, comdat, collector uint64) {
	w.symbol(f.Name())
	w.add(w.typeID(f.ValueType()), uint64(f.Conv), bit(len(f.Blocks) == 0), linkageCodes[f.Linkage],
		w.attrListID(&f.Attrs), alignCode(f.Align), section, uint64(f.Visibility), collector,
		unnamedAddrCodes[f.UnnamedAddr], w.optionalID(f.Prologue), uint64(f.Storage), comdat, w.optionalID(f.Prefix),
		w.optionalID(f.Personality), dsoLocal(&f.Global), uint64(f.AddrSpace()))
	w.symbol(f.Partition)
	w.emit(moduleFunction)
}

func (w *moduleWriter) alias(a *lir.Alias) {
	w.symbol(a.Name())
	w.add(w.typeID(a.ValueType()), uint64(a.AddrSpace()), w.constantID(a.Target), linkageCodes[a.Linkage],
		uint64(a.Visibility))
	code := uint64(moduleIFunc)
	if !a.IsIFunc() {
		code = moduleAlias
		w.add(uint64(a.Storage), uint64(a.ThreadLocal), unnamedAddrCodes[a.UnnamedAddr])
	}
	w.add(dsoLocal(&a.Global))
	w.symbol(a.Partition)
	w.emit(code)
}
