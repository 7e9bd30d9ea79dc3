// Package dlti is MLIR's dialect of data layouts and target descriptions. It has attributes only: lists of entries, each
// keyed by a string or a type.
package dlti

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// The names under which the dialect's attributes stand on an operation.
const (
	DataLayoutAttrName   = "dlti.dl_spec"
	TargetSystemAttrName = "dlti.target_system_spec"
	MapAttrName          = "dlti.map"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	asm.SetDialectSyntax(info, &asm.DialectSyntax{ParseAttr: parseAttr, Print: printAttr, VerifyRecord: verifyRecord})
	info.VerifyAttr = verifyDiscardableAttr
}
