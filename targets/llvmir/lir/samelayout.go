package lir

// SameLayout reports whether, for the types that m may use, other gives the sizes, the field offsets and the kinds of
// pointer that m.Layout gives. No other goroutine may be making types.
func (m *Module) SameLayout(other *DataLayout) bool {
	types := m.IdentifiedStructs()
	for i := range m.ctx.types.shards {
		for _, t := range m.ctx.types.shards[i].values {
			if t != nil {
				types = append(types, t)
			}
		}
	}
	for _, t := range types {
		if m.Layout.IsSized(t) && !m.Layout.agreesOn(t, other) {
			return false
		}
	}
	return true
}

func (l *DataLayout) agreesOn(t *Type, other *DataLayout) bool {
	switch t.kind {
	case PointerKind:
		space := t.AddrSpace()
		if l.IsNonIntegral(space) != other.IsNonIntegral(space) || l.IndexWidth(space) != other.IndexWidth(space) {
			return false
		}
	case StructKind:
		for i := range t.members {
			if l.FieldOffset(t, i) != other.FieldOffset(t, i) {
				return false
			}
		}
	}
	return l.AllocSize(t) == other.AllocSize(t)
}
