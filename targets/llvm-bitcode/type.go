package bitcode

import "github.com/goir-dev/goir/targets/llvmir/lir"

func (w *moduleWriter) typeTable() {
	w.out.Begin(w.blocks.types)
	w.out.Record(typeCount, uint64(len(w.types)))
	for _, t := range w.types {
		if t.Name() != "" {
			w.out.Text(typeName, t.Name())
		}
		w.emit(w.typeRecord(t))
	}
	w.out.End()
}

// typeRecord builds the record of t, and returns its code.
func (w *moduleWriter) typeRecord(t *lir.Type) uint64 {
	switch t.Kind() {
	case lir.FloatKind:
		return floatTypeCodes[t.Format()]
	case lir.IntKind:
		w.add(uint64(t.Width()))
		return typeInt
	case lir.PointerKind:
		w.add(uint64(t.AddrSpace()))
		return typePointer
	case lir.ArrayKind:
		w.add(t.Len(), w.typeID(t.Elem()))
		return typeArray
	case lir.VectorKind:
		w.add(t.Len(), w.typeID(t.Elem()), bit(t.IsScalable()))
		return typeVector
	case lir.FuncKind:
		w.add(bit(t.IsVariadic()), w.typeID(t.Result()))
		w.members(t)
		return typeFunc
	case lir.TargetKind:
		w.add(uint64(len(t.Members())))
		w.members(t)
		for _, v := range t.IntParams() {
			w.add(uint64(v))
		}
		return typeTarget
	case lir.StructKind:
		w.add(bit(t.IsPacked()))
		w.members(t)
		if t.IsOpaque() {
			return typeOpaque
		} else if t.IsIdentified() {
			return typeIdentifiedStruct
		}
		return typeLiteralStruct
	}
	return simpleTypeCodes[t.Kind()]
}

func (w *moduleWriter) members(t *lir.Type) {
	for _, member := range t.Members() {
		w.add(w.typeID(member))
	}
}
