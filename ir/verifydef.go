package ir

// verifyDefinition checks a registered operation against its definition, so that its typed view is safe to use.
func verifyDefinition(op *Operation) error {
	return verifySlots(op)
}

func verifySlots(op *Operation) error {
	if op.props.verified.Load() {
		return nil
	}
	for i := range op.info.Def.Attrs {
		def, a := &op.info.Def.Attrs[i], op.Slot(i)
		if a == nil && !def.Optional && def.Default == nil {
			return op.Errorf("requires attribute '%s'", def.Name)
		}
		if a != nil && def.Constraint != nil && !def.Constraint.Match(a) {
			return op.Errorf("attribute '%s' failed to satisfy constraint: %s", def.Name, def.Constraint.Summary)
		}
	}
	op.props.verified.Store(true)
	return nil
}

// verifyRegionTraits checks the traits that look at verified regions.
func verifyRegionTraits(op *Operation) error {
	want := op.info.Def.ImplicitTerminator
	for _, r := range op.Regions() {
		if want != "" && r.first != nil && r.first.last != nil && r.first.last.Name() != want {
			return op.Errorf("expects regions to end with '%s', found '%s'", want, r.first.last.Name())
		}
	}
	return nil
}
