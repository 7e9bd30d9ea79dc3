package wellformed

import (
	"fmt"

	"github.com/goir-dev/goir/ir"
)

const moduleName = "builtin.module"

// InherentSlot is def.Slot, and also knows the older spelling of the segment sizes.
func InherentSlot(def *ir.OpDef, name string) int {
	switch name {
	case "operand_segment_sizes":
		return int(def.OperandSegments) - 1
	case "result_segment_sizes":
		return int(def.ResultSegments) - 1
	}
	return def.Slot(name)
}

// DictSlot returns the slot that an entry of an operation's dictionary goes in, or -1 if it is discardable.
func DictSlot(def *ir.OpDef, name string) int {
	if slot := InherentSlot(def, name); slot >= 0 && (!def.Attrs[slot].Native || IsSegmentSizes(def, slot)) {
		return slot
	}
	return -1
}

// AddAttrs sorts the entries of an operation's dictionary into s: inherent ones by slot, the rest as discardable.
func AddAttrs(s *ir.OpState, dict *ir.DictAttr) {
	for _, entry := range dict.Entries() {
		if slot := DictSlot(s.Info.Def, entry.Name); slot >= 0 {
			s.SetSlot(slot, entry.Value)
		} else {
			s.Attrs = append(s.Attrs, entry)
		}
	}
}

// IsSegmentSizes reports whether a slot holds the sizes of the groups of operands or of results.
func IsSegmentSizes(def *ir.OpDef, slot int) bool {
	return slot+1 == int(def.OperandSegments) || slot+1 == int(def.ResultSegments)
}

// Regions checks that s has the regions that its definition requires. The builder would add what is missing, and hide the
// fault from the verifier.
func Regions(s *ir.OpState) error {
	if regions := s.Info.Def.Regions; len(s.Regions) < len(regions) && !regions[len(s.Regions)].Variadic {
		return fmt.Errorf("'%s' op requires %d regions", s.Info.Name(), len(regions))
	}
	return nil
}

// Root returns the root of a file whose top-level operations are in body. That is the only one if it is a module or
// noImplicitModule is set, and otherwise a new module at loc.
func Root(b *ir.Builder, body *ir.Block, loc ir.Location, noImplicitModule bool) (*ir.Operation, error) {
	if only := body.First(); only != nil && only == body.Last() && (noImplicitModule || only.Name() == moduleName) {
		only.Remove()
		return only, nil
	}
	if noImplicitModule {
		count := 0
		for range body.Ops() {
			count++
		}
		return nil, ir.Errorf(loc, "source must contain a single top-level operation, found: %d", count)
	}
	info := b.Context().OpInfo(moduleName)
	if !info.Registered() {
		return nil, ir.Errorf(loc, "an implicit module needs the builtin dialect, which is not registered")
	}
	module := b.Create(&ir.OpState{Info: info, Loc: loc})
	module.Region(0).Append(body)
	return module, nil
}
