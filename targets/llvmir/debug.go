package llvmir

import (
	"errors"
	"strings"

	"github.com/goir-dev/goir/ir"
)

var errDebugInfo = errors.New("debug information cannot be exported to LLVM IR yet")

// exportLocation is called for each operation before it is exported. A location reaches LLVM IR only through a debug
// scope, so one that has a scope is refused and any other needs no work.
func (e *Exporter) exportLocation(op *ir.Operation) error {
	if kind := op.Loc().Kind(); kind == ir.UnknownLoc || kind == ir.FileLoc {
		return nil
	}
	if e.hasScope(op.Loc().Attr(op.Context())) {
		return errDebugInfo
	}
	return nil
}

// hasScope reports whether any part of a location, which may be nil, has a debug scope.
func (e *Exporter) hasScope(root *ir.LocationAttr) bool {
	for work := []*ir.LocationAttr{root}; root != nil && len(work) > 0; {
		loc := work[len(work)-1]
		if work = work[:len(work)-1]; len(loc.Children()) == 0 || e.plainLocs[loc] {
			continue
		}
		if scope, ok := loc.Metadata().(*ir.RecordAttr); ok && isDebugAttr(scope) {
			return true
		}
		e.plainLocs[loc] = true
		work = append(work, loc.Children()...)
	}
	return false
}

func isDebugAttr(a *ir.RecordAttr) bool {
	return a.Def().Dialect == "llvm" && strings.HasPrefix(a.Def().Mnemonic, "di_")
}
