package bitcode

import "github.com/goir-dev/goir/targets/llvmir/lir"

// plainValue returns the local that a #dbg_value describes, if it is defined by now and so needs no metadata.
func (w *functionWriter) plainValue(record *lir.Instruction) (lir.Local, bool) {
	if record.Op() != lir.DbgValue {
		return nil, false
	}
	v, ok := lir.ValueMetadata(record.Operands()[0]).(lir.Local)
	return v, ok && v.Index() < len(w.locals) && w.locals[v.Index()].number != 0
}

// findLocalMetadata lists the metadata of an instruction that belongs to the function. Later locals have no number yet.
func (w *functionWriter) findLocalMetadata(in *lir.Instruction) {
	if call := in.Call(); call != nil {
		w.wrapAll(in.Args())
		for _, bundle := range call.Bundles {
			w.wrapAll(bundle.Operands)
		}
	} else if op := in.Op(); op.IsDebugRecord() || op == lir.CatchPad || op == lir.CleanupPad {
		if _, ok := w.plainValue(in); !ok {
			w.wrapAll(in.Operands())
		}
	}
}

func (w *functionWriter) wrapAll(values []lir.Value) {
	for _, v := range values {
		if wrapper, ok := v.(*lir.MetadataValue); ok {
			w.wrap(wrapper.MD)
		}
	}
}

func (w *functionWriter) wrap(md lir.Metadata) {
	switch md := md.(type) {
	case *lir.ArgList:
		w.argLists.add(md)
		for _, v := range md.Values {
			w.wrap(v)
		}
	case lir.Local:
		if i := md.Index(); i < len(w.locals) && w.locals[i].metadata == 0 {
			w.wrapped = append(w.wrapped, md)
			w.locals[i].metadata = uint32(len(w.wrapped))
		}
	}
}

// metadataID returns the number of md. The function's locals follow the module's metadata, and its lists those.
func (w *functionWriter) metadataID(md lir.Metadata) uint64 {
	if reference := w.reference(md); reference != 0 {
		return reference - 1
	}
	switch md := md.(type) {
	case *lir.ArgList:
		return uint64(w.numMetadata()+len(w.wrapped)) + w.argLists.numbers[md]
	case lir.Local:
		if i := md.Index(); i < len(w.locals) {
			return uint64(w.numMetadata()) + uint64(w.locals[i].metadata) - 1
		}
	}
	w.failf("uses metadata that is missing or belongs to another function")
	return 0
}

func (w *functionWriter) localMetadata() {
	if len(w.wrapped)+len(w.argLists.items) == 0 {
		return
	}
	w.out.Begin(w.blocks.metadata)
	for _, v := range w.wrapped {
		if id := w.valueID(v); w.err == nil {
			w.out.Record(mdValue, w.typeID(v.Type()), id)
		}
	}
	for _, list := range w.argLists.items {
		for _, md := range list.Values {
			w.add(w.metadataID(md))
		}
		w.emit(mdArgList)
	}
	w.out.End()
}

// debugLocation gives the last instruction its location.
func (w *functionWriter) debugLocation(loc *lir.MDNode) {
	switch {
	case loc == w.location:
		w.out.Record(funcSameLocation)
		return
	case loc.Kind() != lir.DILocation:
		w.failf("has an instruction whose !dbg is no DILocation")
		return
	}
	w.location = loc
	// The slots hold the line, the column and three rare fields; and the scope and where it is inlined.
	ints, operands := loc.Ints(), loc.Operands()
	w.add(ints[0], ints[1], w.reference(operands[0]), w.reference(operands[1]))
	if ints[2]|ints[3]|ints[4] != 0 {
		w.add(ints[2:]...)
	}
	w.emit(funcLocation)
}

// debugRecord builds a debug record, and returns its code.
func (w *functionWriter) debugRecord(in *lir.Instruction) uint64 {
	fields := in.Operands()
	w.add(w.metadataID(in.Loc))
	if in.Op() == lir.DbgLabel {
		w.absolute(fields[0])
		return funcDbgLabel
	}
	w.absolute(fields[1], fields[2])
	if v, ok := w.plainValue(in); ok && w.valueID(v) < w.next {
		w.relative(v)
		return funcDbgPlainValue
	}
	w.absolute(fields[0])
	switch in.Op() {
	case lir.DbgDeclare:
		return funcDbgDeclare
	case lir.DbgDeclareValue:
		return funcDbgDeclareValue
	case lir.DbgAssign:
		w.absolute(fields[3], fields[5], fields[4])
		return funcDbgAssign
	}
	return funcDbgValue
}
